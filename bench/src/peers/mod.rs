//! The peers. Each is a shared library, compiled on first use and kept.

mod compile;
mod foreign;
mod recipes;

use std::sync::Arc;

use anyhow::Result;
use interface::{Contender, Kind, Scene, Task};

use crate::Options;
use foreign::Library;

/// A peer's name, its library, which of the library's contenders it is, and how far off its distances may be.
/// Box2D and Box3D stop shapes up to four slops (20 mm) short; the others' searches stop at about a millimetre, and
/// Jolt and PhysX round the vertices of meshes or height fields.
const PEERS: [(&str, &str, u32, f64); 9] = [
    ("PhysX", "physx", 0, 0.005),
    ("Box2D", "box2d", 0, 0.02),
    ("Box3D", "box3d", 0, 0.02),
    ("Jolt", "jolt", 0, 0.005),
    ("Rapier", "rust", 0, 0.005),
    ("broccoli", "rust", 1, 0.001),
    ("double-loop", "rust", 2, 0.005),
    ("Embree", "embree", 0, 0.001),
    ("Embree-16", "embree", 1, 0.001),
];

pub struct Peer {
    pub name: &'static str,
    pub slack: f64,
    variant: u32,
    library: Library,
}

pub fn names() -> [&'static str; PEERS.len()] {
    PEERS.map(|(name, ..)| name)
}

/// The peers that were asked for.
pub fn open(options: &Options) -> Result<Vec<Peer>> {
    let mut peers = Vec::new();
    for (name, library, variant, slack) in PEERS {
        let is_wanted = options.peers.is_empty() || options.peers.iter().any(|wanted| wanted == name);
        if is_wanted
            && !(options.only_impinge || options.list)
            && let Some(file) = compile::library(library, options)?
        {
            peers.push(Peer { name, slack, variant, library: Library::open(&file)? });
        }
    }
    Ok(peers)
}

impl Peer {
    /// `None` if the peer cannot hold the scene.
    pub fn load(&self, scene: &Arc<Scene>) -> Option<Box<dyn Contender>> {
        self.library.load(scene, self.variant)
    }

    /// `None` for a library's second and later contenders.
    pub fn version(&self) -> Option<String> {
        (self.variant == 0).then(|| self.library.version())
    }

    /// The share of its answers that may be wrong. With more, it was not asked the same question, and the row fails.
    pub fn allowance(&self, task: Task, scene: &Scene) -> f64 {
        let has = |kinds: &[Kind]| scene.shapes.iter().any(|shape| kinds.contains(&shape.kind));
        let has_triangles = has(&[Kind::Mesh, Kind::HeightField]);
        match (self.name, task) {
            // Its rays pass through triangles from behind.
            ("Box3D", Task::Ray | Task::RayBatch) if has_triangles => 0.7,
            // It keeps a face unless a pair of edges is a tenth shallower.
            ("Box3D", Task::Contact) if has(&[Kind::Box, Kind::Hull]) => 0.03,
            // Its contacts with triangles are one-sided, and a manifold may lack the deepest point.
            ("PhysX", Task::Contact) => 0.35,
            // Its capsule sweep misses some starts inside, and height fields from below.
            ("PhysX", Task::Cast) if has_triangles => 0.2,
            // Parry misses some pieces of shapes that have many.
            ("Rapier", Task::Cast | Task::Contact | Task::Distance) if has(&[Kind::Tiles]) => 0.15,
            ("Rapier", Task::Cast | Task::Distance) if has(&[Kind::HeightField, Kind::Compound]) => 0.05,
            _ => 0.01,
        }
    }
}
