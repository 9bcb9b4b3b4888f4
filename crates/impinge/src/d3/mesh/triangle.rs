//! One triangle of a surface, and what is known about its edges.

use glam::Vec3;

use super::kernels::Triangles;
use crate::lanes::*;
use crate::tolerance;

/// A triangle in its surface's own, unscaled space. Its front is the side from which it runs counter-clockwise.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    /// Its number in the input.
    pub index: u32,
    /// Edge `k` runs from corner `k` to the next.
    pub edges: [Edge; 3],
}

/// How a triangle meets its neighbours along one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge(u8);

impl Edge {
    /// How many bits it takes of a triangle's marks, where the first edge's are lowest.
    pub const BITS: u32 = 4;
    const HIDDEN_IN_FRONT: u8 = 1;
    const HIDDEN_BEHIND: u8 = 2;
    /// No other triangle has it.
    pub const OPEN: u8 = 4;
    /// Three or more have it.
    pub const NON_MANIFOLD: u8 = 8;

    /// The three in a triangle's marks.
    #[inline(always)]
    pub(super) fn of_marks(marks: u32) -> [Self; 3] {
        let edge = |edge: u32| Self((marks >> (edge * Self::BITS)) as u8 % (1 << Self::BITS));
        [edge(0), edge(1), edge(2)]
    }

    /// The marks of a triangle with these.
    pub(super) fn marks(edges: [Self; 3]) -> u32 {
        edges.iter().rfold(0, |bits, edge| bits << Self::BITS | u32::from(edge.0))
    }

    /// Whether something on that side can meet the edge itself. It cannot where the surface goes on flat, or bends
    /// towards it.
    #[inline]
    pub fn is_exposed(self, front: bool) -> bool {
        !self.is(if front { Self::HIDDEN_IN_FRONT } else { Self::HIDDEN_BEHIND })
    }

    #[inline]
    pub(super) fn is(self, kind: u8) -> bool {
        self.0 & kind != 0
    }
}

/// [`mark_hidden_edges`] for one triangle.
pub fn marked(marks: u32, corners: [Vec3; 3], beyond: [Vec3; 3]) -> u32 {
    wide!(simd => {
        let (corners, beyond) = (Triangles::splat(simd, corners), Triangles::splat(simd, beyond));
        mark_hidden_edges(simd, &[marks; LANES], &corners, &beyond)[0]
    })
}

/// Notes in `marks` which edges are hidden. `beyond` holds the far corner of the neighbour across each edge, or the
/// edge's own first corner where there is none.
#[simd]
pub fn mark_hidden_edges<S: Simd>(
    simd: S,
    marks: &[u32; LANES],
    triangles: &Triangles<Floats<S>>,
    beyond: &Triangles<Floats<S>>,
) -> [u32; LANES] {
    let (mut marks, normal, edges) = (Ints::load_array_ref(simd, marks), triangles.normal(), triangles.edges());
    for (edge, along) in edges.into_iter().enumerate() {
        let wing = beyond.0[edge] - triangles.0[edge];
        let inward = normal.cross(along).dot(wing) / along.length_squared().sqrt();
        let rise = normal.dot(wing);
        let is_level = rise.abs().simd_le(inward.abs() * tolerance::FLAT_EDGE);
        let goes_on = is_level & inward.simd_lt(0.0);
        let shift = edge as u32 * Edge::BITS;
        for (bends, mark) in [(rise.simd_gt(0.0), Edge::HIDDEN_IN_FRONT), (rise.simd_lt(0.0), Edge::HIDDEN_BEHIND)] {
            let mark = u32::from(mark) << shift;
            marks = (goes_on | (bends & !is_level)).select(marks | mark, marks & !mark);
        }
    }
    marks.to_array()
}
