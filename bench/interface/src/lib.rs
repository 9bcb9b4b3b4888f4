//! The scenes and questions that every contender is given. `peers/peer.h` lays out the same types for C++.
//!
//! A scene in two dimensions lies in the plane z = 0.

mod list;
mod scene;

pub use list::List;
pub use scene::{Body, Kind, LAYERS, Pose, Purpose, Rotation, Scene, Shape};

/// What changes in one frame.
#[repr(C)]
#[derive(Default)]
pub struct Frame {
    /// One for each mover.
    pub positions: List<[f32; 3]>,
    /// One for each mover, or none if nothing turns.
    pub rotations: List<Rotation>,
    /// Movers that are removed, and inserted again at their new position. Their old pairs need no exit.
    pub respawned: List<u32>,
}

/// Two bodies that began or ceased to overlap. Pairs of still bodies may be left out.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Event {
    /// Their places in the scene's list, in either order.
    pub bodies: [u32; 2],
    /// Whether they began to.
    pub entered: bool,
}

/// The answer to a query that finds nothing.
pub const MISS: f32 = -1.0;

/// What is asked. Every answer is one number, but points and normals are computed too.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The distance to the first hit.
    Ray,
    /// The same, with all rays handed over at once.
    RayBatch,
    /// 1 if the ray hits anything.
    RayAny,
    /// How many bodies the ray hits.
    RayAll,
    /// How far the shape travels.
    Cast,
    /// The same, with all casts handed over at once.
    CastBatch,
    /// 1 if the shape overlaps anything.
    Overlap,
    /// How many bodies the shape overlaps.
    OverlapAll,
    /// The gap between the shapes.
    Distance,
    /// The depth of the contact manifold.
    Contact,
    /// How many bodies contain the point.
    Contain,
    /// The distance to the closest point.
    Closest,
    /// How far a character gets sideways in one move. It starts afresh from the pose wherever `target` is 0.
    Walk,
    /// Gives the first mesh the second's vertices, and then its own again, and answers as `Ray`.
    Refit,
    /// Saves the world, and answers 0.
    Snapshot,
}

/// One question. Each task reads the fields that it needs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// Where the ray, the point or the shape starts.
    pub pose: Pose,
    /// A unit vector.
    pub direction: [f32; 3],
    /// How far the ray or the shape may go, or the closest point may be.
    pub length: f32,
    /// The shape that is cast or tested.
    pub shape: u32,
    /// The body that is asked about, in a scene with no world.
    pub target: u32,
    /// The layers that are asked about, in a world.
    pub layers: u32,
}

/// The highest step of a character. Every controller is set to this and the next three.
pub const STEP: f32 = 0.4;
/// Its longest snap to the ground.
pub const SNAP: f32 = 0.2;
/// The gap that it keeps to walls.
pub const SKIN: f32 = 0.02;
/// Its steepest slope, in radians.
pub const SLOPE: f32 = std::f32::consts::FRAC_PI_4;

/// Answers a list of queries each time that it is called. This is what is timed.
pub type Run<'a> = Box<dyn FnMut(&mut [f32]) + 'a>;

/// A library with a scene loaded.
pub trait Contender {
    /// Moves the movers and finds what changed.
    fn frame(&mut self, frame: &Frame) -> &[Event];

    /// Gets ready to answer. `None` if the library has no such query.
    fn prepare<'a>(&'a mut self, task: Task, queries: &'a [Query]) -> Option<Run<'a>>;
}

/// A run that answers one query at a time.
pub fn each<'a>(queries: &'a [Query], mut answer: impl FnMut(&Query) -> f32 + 'a) -> Option<Run<'a>> {
    Some(Box::new(move |answers| answers.iter_mut().zip(queries).for_each(|(slot, query)| *slot = answer(query))))
}

/// The same, with a ray or a pose for each query that is made before the clock starts.
pub fn each_with<'a, T: 'a>(
    queries: &'a [Query],
    make: impl Fn(&Query) -> T,
    mut answer: impl FnMut(&Query, &T) -> f32 + 'a,
) -> Option<Run<'a>> {
    let made: Vec<_> = queries.iter().map(make).collect();
    Some(Box::new(move |answers| {
        answers.iter_mut().zip(queries.iter().zip(&made)).for_each(|(slot, (query, made))| *slot = answer(query, made));
    }))
}
