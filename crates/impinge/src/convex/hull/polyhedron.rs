//! A hull in space: its faces, and the ways between its vertices.

use super::quickhull::spanning;
use super::rows::{Rows, Vectors, vectors};
use super::surface::Surface;
use super::{BLOCK, SAMPLE};
use crate::convex::highest::{Highest, tag};
use crate::convex::{DVec3, larger, smaller};
use crate::lanes::*;

/// With more edges than this, a search is quicker than trying them all.
const MAX_WIDE_EDGES: usize = 128;

#[derive(Clone, Debug)]
pub struct Polyhedron {
    pub surface: Surface,
    /// The points are a sample of a large hull's vertices, and its edges are left out.
    pub rows: Rows,
    /// Each vertex's neighbours and faces, from `first_link` of that vertex to that of the next.
    links: Vec<Link>,
    first_link: Vec<u32>,
    sample: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    neighbour: u32,
    face: u32,
}

impl Polyhedron {
    /// With how far the origin is from the nearest face.
    pub fn new(vertices: &[DVec3], surface: Surface) -> (Self, f64) {
        let (count, triangles) = (vertices.len(), surface.triangles());

        // A counting sort, which leaves each vertex's count as where its links start.
        let mut first_link = vec![0; count + 1];
        triangles.as_flattened().iter().for_each(|from| first_link[*from as usize] += 1);
        (1..=count).for_each(|vertex| first_link[vertex] += first_link[vertex - 1]);
        let mut links = vec![Link { neighbour: 0, face: 0 }; 3 * triangles.len()];
        for (triangle, &[a, b, c]) in (0..).zip(triangles) {
            for (from, neighbour) in [(a, b), (b, c), (c, a)] {
                first_link[from as usize] -= 1;
                links[first_link[from as usize] as usize] = Link { neighbour, face: surface.face_of(triangle) };
            }
        }

        let mut sample = Vec::new();
        if count > SAMPLE {
            // A climb cannot leave the middle of the face that is lowest, so not every start may lie in one face.
            sample.extend((0..count as u32).step_by(count.isqrt() / 4).chain(spanning(vertices).0));
        }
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
        let wide_edges = if edges.len() <= MAX_WIDE_EDGES && count <= SAMPLE { edges.len() } else { 0 };
        let rows = Rows::new(
            [if count > SAMPLE { sample.len() } else { count }, faces.len() + bevels.len(), wide_edges],
            |place| at(sample.get(place).copied().unwrap_or(place as u32)),
            plane,
            |edge| [at(edges[edge].ends[0]), at(edges[edge].ends[1]) - at(edges[edge].ends[0])],
        );
        (Self { surface, rows, links, first_link, sample }, larger(thickness, 0.0))
    }

    #[inline]
    fn links(&self, vertex: usize) -> &[Link] {
        &self.links[self.first_link[vertex] as usize..self.first_link[vertex + 1] as usize]
    }

    #[inline(always)]
    pub(super) fn furthest<S: Simd>(&self, simd: S, vertices: &[DVec3], direction: DVec3) -> usize {
        let along = Vectors::splat(simd, direction.as_vec3());
        // Most hulls are small, and every step of a search waits for this answer.
        if let Some([first, second]) = self.rows.few_points() {
            let (first, second) = (vectors(simd, first).dot(along), vectors(simd, second).dot(along));
            let top = first.most(second).reduce_max();
            let lanes = first.simd_eq(top).to_bitmask() | second.simd_eq(top).to_bitmask() << BLOCK;
            return lanes.trailing_zeros() as usize % (2 * BLOCK);
        }
        let mut highest = Highest::new(simd);
        for (block, points) in self.rows.points().iter().enumerate() {
            highest.offer(vectors(simd, points).dot(along), [tag(simd, block)]);
        }
        let (lane, _, [block]) = highest.winner();
        let found = block.to_bits() as usize * BLOCK + lane;
        if self.sample.is_empty() { found } else { self.climb(vertices, self.sample[found] as usize, direction) }
    }

    fn climb(&self, vertices: &[DVec3], mut vertex: usize, direction: DVec3) -> usize {
        let mut height = vertices[vertex].dot(direction);
        loop {
            let from = vertex;
            for link in self.links(from) {
                let next = vertices[link.neighbour as usize].dot(direction);
                if next > height {
                    (vertex, height) = (link.neighbour as usize, next);
                }
            }
            if vertex == from {
                return vertex;
            }
        }
    }

    /// The corners of the face at a vertex that, after scaling, best faces a direction.
    pub(super) fn facing(&self, vertex: usize, direction: DVec3, scale: DVec3) -> &[u32] {
        let shrink = DVec3::ONE / scale;
        let (mut best, mut most) = (0, f64::NEG_INFINITY);
        for link in self.links(vertex) {
            let normal = self.surface.faces[link.face as usize].normal * shrink;
            let along = normal.dot(direction);
            let signed_square = along * along.abs() / normal.length_squared();
            best = std::hint::select_unpredictable(signed_square > most, link.face, best);
            most = larger(signed_square, most);
        }
        self.surface.corners(&self.surface.faces[best as usize])
    }
}
