//! The ways from each vertex of a large hull, along which a search climbs.

use super::quickhull::spanning;
use super::surface::Surface;
use crate::convex::DVec3;

#[derive(Clone, Debug)]
pub struct Ways {
    /// The vertices that a climb may start from.
    pub starts: Vec<u32>,
    /// Each vertex's neighbours and faces, from `first_link` of that vertex to that of the next.
    links: Vec<Link>,
    first_link: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    neighbour: u32,
    pub face: u32,
}

impl Ways {
    pub fn new(vertices: &[DVec3], surface: &Surface) -> Self {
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
        // A climb cannot leave the middle of the face that is lowest, so not every start may lie in one face.
        let starts = (0..count as u32).step_by(count.isqrt() / 4).chain(spanning(vertices).0).collect();
        Self { starts, links, first_link }
    }

    #[inline]
    pub fn links(&self, vertex: usize) -> &[Link] {
        &self.links[self.first_link[vertex] as usize..self.first_link[vertex + 1] as usize]
    }

    /// The vertex that is furthest along a direction, from one of the starts.
    pub fn climb(&self, vertices: &[DVec3], start: usize, direction: DVec3) -> usize {
        let mut vertex = self.starts[start] as usize;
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
}
