//! What cooking found out about a mesh.

use glam::Vec3;

/// What cooking made of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeshReport {
    /// The triangles that it was given.
    pub input_triangles: usize,
    /// Those that it dropped, because they have no area.
    pub dropped_triangles: usize,
    /// Those that remain.
    pub triangles: usize,
    /// The distinct vertices of those that remain.
    pub vertices: usize,
    /// The input's vertices that stood exactly on an earlier one.
    pub welded_vertices: usize,
    /// The edges that only one triangle has: borders, holes and cracks.
    pub open_edges: usize,
    /// The edges that three or more triangles have.
    pub non_manifold_edges: usize,
    /// Whether it has an inside: every edge has an even number of triangles.
    pub is_closed: bool,
    /// The bytes that it takes, all told.
    pub memory: usize,
}

/// The part of a report that cannot be read off the patches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Findings {
    pub vertices: u32,
    pub welded_vertices: u32,
    pub open_edges: u32,
    pub non_manifold_edges: u32,
    pub is_oriented: bool,
    pub leak: Option<Leak>,
}

/// The edges that keep a mesh from being closed: how many, and one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leak {
    pub edges: u32,
    pub edge: [Vec3; 2],
}
