//! A hull in space: its surface, and the searches for a vertex and a face.

use fearless_simd::{f32x8, mask32x8};

use super::rows::{Rows, Vectors, vectors};
use super::surface::Surface;
use super::ways::Ways;
use super::{BLOCK, Hull, SAMPLE};
use crate::convex::highest::{Highest, places};
use crate::convex::{DVec3, larger, magnitude, smaller};
use crate::lanes::*;
use crate::tolerance;

/// With more edges than this, a search is quicker than trying them all.
const MAX_WIDE_EDGES: usize = 128;

#[derive(Clone, Debug)]
pub struct Polyhedron {
    pub surface: Surface,
    /// For a large hull, the points are where climbs start, and the edges are left out.
    pub rows: Rows,
    /// Only a large hull has them.
    ways: Option<Box<Ways>>,
}

impl Polyhedron {
    /// With how far the origin is from the nearest face.
    #[inline]
    pub fn new(vertices: &[DVec3], surface: Surface) -> (Box<Self>, f64) {
        let ways = (vertices.len() > SAMPLE).then(|| Box::new(Ways::new(vertices, &surface)));
        let (Surface { faces, edges, bevels, .. }, mut thickness) = (&surface, f64::MAX);
        let at = |vertex: u32| vertices[vertex as usize];
        let plane = |plane: usize| {
            let (normal, corners) = match faces.get(plane) {
                Some(face) => (face.normal, surface.corners(face)),
                None => (bevels[plane - faces.len()].0, std::slice::from_ref(&bevels[plane - faces.len()].1)),
            };
            // A triangle's corners are all equally high.
            let corners = if corners.len() > 3 { corners } else { &corners[..1] };
            let height = corners.iter().map(|corner| normal.dot(at(*corner))).fold(f64::NEG_INFINITY, larger);
            thickness = smaller(thickness, height);
            (normal, height)
        };
        let wide_edges = if edges.len() <= MAX_WIDE_EDGES && ways.is_none() { edges.len() } else { 0 };
        let rows = Rows::new(
            [ways.as_ref().map_or(vertices.len(), |ways| ways.starts.len()), faces.len() + bevels.len(), wide_edges],
            |place| at(ways.as_ref().map_or(place as u32, |ways| ways.starts[place])),
            plane,
            |edge| [at(edges[edge].ends[0]), at(edges[edge].ends[1]) - at(edges[edge].ends[0])],
        );
        (Box::new(Self { surface, rows, ways }), larger(thickness, 0.0))
    }

    #[inline(always)]
    pub(super) fn furthest<S: Simd>(&self, simd: S, vertices: &[DVec3], direction: DVec3) -> usize {
        let along = Vectors::splat(simd, direction.as_vec3());
        // Most hulls are small, and every step of a search waits for this answer.
        if let Some([first, second]) = self.rows.few_points() {
            let (first, second) = (vectors(simd, first).dot(along), vectors(simd, second).dot(along));
            let top = first.most(second).reduce_max();
            let lanes = first.simd_eq(top).to_bitmask() | second.simd_eq(top).to_bitmask() << hidden_shift(BLOCK);
            return lanes.trailing_zeros() as usize % (2 * BLOCK);
        }
        let mut highest = Highest::new(simd);
        for (block, points) in self.rows.points().iter().enumerate() {
            highest.offer(vectors(simd, points).dot(along), [places(simd, block * BLOCK)]);
        }
        let found = highest.winner().1[0].to_bits() as usize;
        self.ways.as_ref().map_or(found, |ways| ways.climb(vertices, found, direction))
    }

    /// The corners of the face at one of the hull's vertices that, after scaling, best faces a direction.
    #[inline(always)]
    pub(super) fn facing<S: Simd>(
        &self,
        simd: S,
        (vertex, hull): (usize, &Hull),
        direction: DVec3,
        scale: DVec3,
    ) -> &[u32] {
        let (faces, mut best) = (&self.surface.faces, Highest::new(simd));
        let (direction, shrink) =
            (Vectors::splat(simd, direction.as_vec3()), Vectors::splat(simd, scale.as_vec3().recip()));
        macro_rules! offer {
            ($normals:expr, $is_there:expr, $faces:expr) => {{
                let along = ($normals * shrink).dot(direction);
                let signed_square = along * along.abs() / ($normals * shrink).length_squared();
                best.offer($is_there.select(signed_square, f32x8::splat(simd, f32::MIN)), [$faces]);
            }};
        }
        if let Some(ways) = &self.ways {
            for link in ways.links(vertex) {
                let normal = Vectors::splat(simd, faces[link.face as usize].normal.as_vec3());
                offer!(normal, mask32x8::splat(simd, true), f32x8::splat(simd, f32::from_bits(link.face)));
            }
        } else {
            let (point, slack) = (
                Vectors::splat(simd, hull.vertices[vertex].as_vec3()),
                tolerance::IN_FACE * magnitude(hull.half) as f32,
            );
            for (block, rows) in self.rows.planes()[..faces.len().div_ceil(BLOCK)].iter().enumerate() {
                let (normals, numbers) = (vectors(simd, rows), places(simd, block * BLOCK));
                let is_in = (f32x8::load_array_ref(simd, &rows[3]) - normals.dot(point)).simd_le(slack);
                offer!(normals, is_in & numbers.to_bits().simd_lt(faces.len() as u32), numbers);
            }
        }
        self.surface.corners(&faces[best.winner().1[0].to_bits() as usize])
    }
}
