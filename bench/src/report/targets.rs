//! What each kind of row has to reach.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Frames,
    Games,
    Sweeps,
    Overlaps,
    Rays,
    RayBatches,
    Characters,
    Cooking,
    Loading,
    Other,
    Threads,
    SmallThreads,
    Growth,
    MeshMemory,
    WorldMemory,
    Import,
}

impl Group {
    /// Whether its rivals are other libraries, and not Impinge itself or a limit.
    pub fn has_peers(self) -> bool {
        use Group::{Growth, Loading, MeshMemory, SmallThreads, Threads, WorldMemory};
        !matches!(self, Loading | Threads | SmallThreads | Growth | MeshMemory | WorldMemory)
    }
}

/// The least ratio for each row of a group, and for their geometric mean. Zero asks for nothing.
pub struct Target {
    pub label: &'static str,
    pub group: Group,
    /// Which rivals count.
    pub against: fn(&str) -> bool,
    pub each: f64,
    pub mean: f64,
}

const fn target(label: &'static str, group: Group, against: fn(&str) -> bool, each: f64, mean: f64) -> Target {
    Target { label, group, against, each, mean }
}

fn is_embree(rival: &str) -> bool {
    rival.starts_with("Embree")
}

/// A row shows its ratio for the first target of its group.
pub const TARGETS: [Target; 16] = [
    target("Frames", Group::Frames, |_| true, 2.0, 4.0),
    target("Frames of other games", Group::Games, |_| true, 2.0, 2.0),
    target("Sweeps against meshes", Group::Sweeps, |_| true, 2.0, 3.0),
    target("Overlaps against meshes", Group::Overlaps, |_| true, 0.0, 2.0),
    target("Single rays", Group::Rays, |rival| !is_embree(rival), 0.0, 2.0),
    target("Single rays, beside Embree", Group::Rays, is_embree, 0.0, 1.0),
    target("Batched rays, beside Embree", Group::RayBatches, is_embree, 0.0, 1.5),
    target("Character move", Group::Characters, |_| true, 5.0, 5.0),
    // Parry builds only a tree: it neither welds nor marks edges.
    target("Cooking", Group::Cooking, |rival| rival != "Rapier", 0.0, 1.5),
    target("Loading, beside cooking", Group::Loading, |_| true, 0.0, 10.0),
    target("Every other query and shape", Group::Other, |rival| !is_embree(rival), 1.0, 2.0),
    target("Two threads, beside one", Group::Threads, |_| true, 1.6, 1.6),
    target("Two threads on small jobs, beside one", Group::SmallThreads, |_| true, 0.95, 0.95),
    target("A million movers, beside 15 times 100,000", Group::Growth, |_| true, 1.0, 1.0),
    target("Bytes a triangle, beside 40", Group::MeshMemory, |rival| rival == "limit", 0.0, 1.0),
    target("Bytes a collider, beside 256", Group::WorldMemory, |rival| rival == "limit", 1.0, 1.0),
];
