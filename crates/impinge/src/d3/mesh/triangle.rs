//! One triangle of a surface, and what is known about its edges.

use glam::Vec3;

use super::kernels::Triangles;
use super::patch::{EDGE_BITS, EDGES_SHIFT};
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
    const HIDDEN_IN_FRONT: u8 = 1;
    const HIDDEN_BEHIND: u8 = 2;
    /// No other triangle has it.
    pub const OPEN: u8 = 4;
    /// Three or more have it.
    pub const NON_MANIFOLD: u8 = 8;

    /// The three in a patch's code.
    #[inline(always)]
    pub(super) fn of_code(code: u32) -> [Self; 3] {
        let edge = |edge: u32| Self((code >> (EDGES_SHIFT + edge * EDGE_BITS)) as u8 % (1 << EDGE_BITS));
        [edge(0), edge(1), edge(2)]
    }

    /// Three edges' bits, the first's lowest.
    pub(super) fn bits(edges: [Self; 3]) -> u32 {
        edges.iter().rfold(0, |bits, edge| bits << EDGE_BITS | u32::from(edge.0))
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
pub fn marked(code: u32, corners: [Vec3; 3], beyond: [Vec3; 3]) -> u32 {
    wide!(simd => mark_hidden_edges(simd, &[code; LANES], &Triangles::splat(simd, corners), &Triangles::splat(simd, beyond))[0])
}

/// Marks in `codes` which edges are hidden. `beyond` holds the far corner of the neighbour across each edge, or the
/// edge's own first corner where there is none.
#[simd]
pub fn mark_hidden_edges<S: Simd>(
    simd: S,
    codes: &[u32; LANES],
    triangles: &Triangles<Floats<S>>,
    beyond: &Triangles<Floats<S>>,
) -> [u32; LANES] {
    let (mut codes, normal, edges) = (Ints::load_array_ref(simd, codes), triangles.normal(), triangles.edges());
    for (edge, along) in edges.into_iter().enumerate() {
        let wing = beyond.0[edge] - triangles.0[edge];
        let inward = normal.cross(along).dot(wing) / along.length_squared().sqrt();
        let rise = normal.dot(wing);
        let is_level = rise.abs().simd_le(inward.abs() * tolerance::FLAT_EDGE);
        let goes_on = is_level & inward.simd_lt(0.0);
        let shift = EDGES_SHIFT + edge as u32 * EDGE_BITS;
        for (bends, mark) in [(rise.simd_gt(0.0), Edge::HIDDEN_IN_FRONT), (rise.simd_lt(0.0), Edge::HIDDEN_BEHIND)] {
            let mark = u32::from(mark) << shift;
            codes = (goes_on | (bends & !is_level)).select(codes | mark, codes & !mark);
        }
    }
    codes.to_array()
}
