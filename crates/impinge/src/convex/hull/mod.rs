//! Convex polygons and polyhedra of any size.

mod kernels;
mod quickhull;
mod ring;
mod surface;

use glam::Vec3;
use kernels::{Planes, Points};
use surface::{Face, Surface};

use super::quick::{Entry, Ring};
use super::{DVec3, larger, magnitude};
use crate::lanes::wide;
use crate::{Error, Result, tolerance};

/// Up to this many vertices are all compared at once. Among more, the search starts from a sample and climbs.
const SAMPLE: usize = 128;

/// The convex hull of some points, in its own space.
#[derive(Clone, Debug)]
pub struct Hull {
    /// From `centre`.
    pub vertices: Vec<DVec3>,
    /// The edges between faces.
    pub edges: Vec<[u32; 2]>,
    /// The surface, anticlockwise from outside. None in the plane.
    pub triangles: Vec<[u32; 3]>,
    /// A small polygon, as its kernel takes it.
    pub ring: Option<Box<Ring>>,
    /// The mean of the vertices.
    pub centre: DVec3,
    /// The middle and the half extents of the bounds.
    pub middle: DVec3,
    pub half: DVec3,
    /// The largest half extent.
    size: f32,
    faces: Vec<Face>,
    /// Each vertex's neighbours and faces, from `first_link` of that vertex to that of the next.
    links: Vec<Link>,
    first_link: Vec<u32>,
    sample: Vec<u32>,
    sample_points: Vec<Points>,
    normals: Vec<DVec3>,
    planes: Vec<Planes>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    neighbour: u32,
    face: u32,
}

impl Hull {
    /// The hull of points that are within the limits. Leaves only its vertices, which give this very hull again.
    pub fn new(points: &mut Vec<DVec3>, planar: bool) -> Result<Self> {
        if points.is_empty() {
            return Err(Error::BadShape("a convex shape needs points, but has none"));
        }
        // Adding zero leaves one kind of zero to sort.
        points.iter_mut().for_each(|point| *point += DVec3::ZERO);
        points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
        points.dedup();
        // Building again from the vertices alone makes the result independent of the points inside.
        loop {
            let flatness =
                tolerance::COPLANAR * points.iter().map(|point| magnitude(*point - points[0])).fold(0.0, larger);
            let surface = Surface::around(points, planar, flatness)?;
            let mut used = vec![false; points.len()];
            surface.links.iter().for_each(|[from, ..]| used[*from as usize] = true);
            if used.iter().all(|used| *used) {
                return Ok(Self::of_surface(points, surface));
            }
            *points = points.iter().zip(used).filter_map(|(point, used)| used.then_some(*point)).collect();
        }
    }

    fn of_surface(points: &[DVec3], mut surface: Surface) -> Self {
        let count = points.len();
        let centre = points.iter().fold(DVec3::ZERO, |sum, point| sum + *point) / count as f64;
        let vertices: Vec<DVec3> = points.iter().map(|point| *point - centre).collect();
        let (low, high) = points.iter().fold((points[0], points[0]), |(low, high), p| (low.min(*p), high.max(*p)));

        surface.links.sort_unstable();
        let first_link = (0..=count as u32).map(|vertex| surface.links.partition_point(|link| link[0] < vertex) as u32);
        let mut sample: Vec<u32> = (0..count as u32).collect();
        if count > SAMPLE {
            // A climb cannot leave the middle of the face that is lowest, so not every start may lie in one face.
            sample = sample.into_iter().step_by(count.isqrt() / 4).chain(surface.spanning).collect();
        }

        let corners: Vec<_> = surface
            .faces
            .iter()
            .map(|side| vertices[side.corners[0] as usize].truncate().as_vec2().to_array())
            .collect();
        let height = |normal: DVec3, corner: &u32| normal.dot(vertices[*corner as usize]);
        let of_faces = surface.faces.iter().map(|Face { normal, corners }| {
            (*normal, corners.iter().map(|corner| height(*normal, corner)).fold(f64::NEG_INFINITY, larger))
        });
        let planes: Vec<(DVec3, f64)> =
            of_faces.chain(surface.bevels.iter().map(|(normal, corner)| (*normal, height(*normal, corner)))).collect();
        Self {
            ring: Ring::new(&corners).filter(|_| surface.triangles.is_empty()).map(Box::new),
            first_link: first_link.collect(),
            links: surface.links.iter().map(|&[_, neighbour, face]| Link { neighbour, face }).collect(),
            sample_points: kernels::pack_points(&sample.iter().map(|at| vertices[*at as usize]).collect::<Vec<_>>()),
            normals: planes.iter().map(|plane| plane.0).collect(),
            planes: kernels::pack_planes(&planes),
            edges: surface.edges,
            triangles: surface.triangles,
            faces: surface.faces,
            middle: (low + high) * 0.5,
            half: (high - low) * 0.5,
            size: magnitude(high - low) as f32 * 0.5,
            vertices,
            centre,
            sample,
        }
    }

    #[inline]
    fn links(&self, vertex: usize) -> &[Link] {
        &self.links[self.first_link[vertex] as usize..self.first_link[vertex + 1] as usize]
    }

    /// The vertex that is furthest along a direction, to the accuracy of an `f32`.
    #[inline]
    pub fn furthest(&self, direction: DVec3) -> usize {
        let narrow = direction.as_vec3();
        let start = wide!(simd => kernels::furthest(simd, &self.sample_points, narrow));
        if self.vertices.len() <= SAMPLE { start } else { self.climb(self.sample[start] as usize, direction) }
    }

    fn climb(&self, mut vertex: usize, direction: DVec3) -> usize {
        let mut height = self.vertices[vertex].dot(direction);
        loop {
            let from = vertex;
            for link in self.links(from) {
                let next = self.vertices[link.neighbour as usize].dot(direction);
                if next > height {
                    (vertex, height) = (link.neighbour as usize, next);
                }
            }
            if vertex == from {
                return vertex;
            }
        }
    }

    /// The corners of the face at the furthest vertex that, after scaling, best faces a direction.
    pub fn facing(&self, direction: DVec3, scale: DVec3) -> &[u32] {
        let shrink = DVec3::ONE / scale;
        let (mut best, mut most) = (0, f64::NEG_INFINITY);
        for link in self.links(self.furthest(direction * scale)) {
            let normal = self.normals[link.face as usize] * shrink;
            let along = normal.dot(direction);
            let signed_square = along * along.abs() / normal.length_squared();
            if signed_square > most {
                (best, most) = (link.face, signed_square);
            }
        }
        &self.faces[best as usize].corners
    }

    /// Whether a point, measured from the centre, is in the hull or on it.
    pub fn contains(&self, point: Vec3) -> bool {
        wide!(simd => kernels::height(simd, &self.planes, point)) <= self.size * f32::EPSILON
    }

    /// Where a line enters the hull. It starts at `from`, measured from the centre, and its direction has any length.
    pub fn entry(&self, from: Vec3, direction: Vec3) -> Entry<Vec3> {
        wide!(simd => kernels::entry(simd, &self.planes, from, direction, self.size))
    }
}
