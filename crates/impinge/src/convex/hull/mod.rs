//! Convex polygons and polyhedra of any size.

mod kernels;
mod quickhull;
mod ring;
mod surface;

use glam::Vec3;
use kernels::{Planes, Points};
use surface::{Face, Surface, Wrap};

use super::quick::{Entry, Ring};
use super::{DVec3, larger, magnitude, smaller};
use crate::lanes::wide;
use crate::{Error, Result};

/// Up to this many vertices are all compared at once. Among more, the search starts from a sample and climbs.
const SAMPLE: usize = 128;

/// Among more points than this, most are likely to be inside, and dropping those first pays.
const FEW: usize = 32;

/// The convex hull of some points, in its own space.
#[derive(Clone, Debug)]
pub struct Hull {
    /// From `centre`.
    pub vertices: Vec<DVec3>,
    /// The edges between faces.
    pub edges: Vec<[u32; 2]>,
    /// The two faces at each edge. None for a polygon.
    pub edge_faces: Vec<[u32; 2]>,
    /// The surface, anticlockwise from outside. None in the plane.
    pub triangles: Vec<[u32; 3]>,
    /// A small polygon, as its kernel takes it.
    pub ring: Option<Ring>,
    /// The mean of the vertices.
    pub centre: DVec3,
    /// The middle and the half extents of the bounds.
    pub middle: DVec3,
    pub half: DVec3,
    /// How far the centre is from the nearest face.
    pub thickness: f64,
    /// The largest half extent.
    size: f32,
    faces: Vec<Face>,
    corners: Vec<u32>,
    /// Each vertex's neighbours and faces, from `first_link` of that vertex to that of the next.
    links: Vec<Link>,
    first_link: Vec<u32>,
    sample: Vec<u32>,
    sample_points: Vec<Points>,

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
        if points.len() > FEW {
            Wrap::around(points, planar)?.keep_corners(points);
        }
        points.sort_unstable_by(|a, b| {
            a.x.total_cmp(&b.x).then_with(|| a.y.total_cmp(&b.y)).then_with(|| a.z.total_cmp(&b.z))
        });
        // Building from the sorted vertices alone makes the result independent of the other points, and of the order.
        loop {
            let wrap = Wrap::around(points, planar)?;
            if !wrap.keep_corners(points) {
                return Ok(Self::of_surface(points, Surface::new(points, &wrap, planar)));
            }
        }
    }

    fn of_surface(points: &[DVec3], surface: Surface) -> Self {
        let count = points.len();
        let centre = points.iter().fold(DVec3::ZERO, |sum, point| sum + *point) / count as f64;
        let vertices: Vec<DVec3> = points.iter().map(|point| *point - centre).collect();
        let (low, high) = points.iter().fold((points[0], points[0]), |(low, high), p| (low.min(*p), high.max(*p)));

        // A counting sort, which leaves each vertex's count as where its links start.
        let mut first_link = vec![0; count + 1];
        surface.links.iter().for_each(|[from, ..]| first_link[*from as usize] += 1);
        (1..=count).for_each(|vertex| first_link[vertex] += first_link[vertex - 1]);
        let mut links = vec![Link { neighbour: 0, face: 0 }; surface.links.len()];
        for &[from, neighbour, face] in &surface.links {
            first_link[from as usize] -= 1;
            links[first_link[from as usize] as usize] = Link { neighbour, face };
        }

        let mut sample = Vec::new();
        let sample_points = if count > SAMPLE {
            // A climb cannot leave the middle of the face that is lowest, so not every start may lie in one face.
            sample.extend((0..count as u32).step_by(count.isqrt() / 4).chain(surface.spanning.into_iter().flatten()));
            kernels::pack_points(&sample.iter().map(|at| vertices[*at as usize]).collect::<Vec<_>>())
        } else {
            kernels::pack_points(&vertices)
        };

        let height = |normal: DVec3, corner: &u32| normal.dot(vertices[*corner as usize]);
        let of_faces = surface.faces.iter().map(|Face { normal, corners }| {
            let corners = surface.corners[corners.clone()].iter();
            (*normal, corners.map(|corner| height(*normal, corner)).fold(f64::NEG_INFINITY, larger))
        });
        let planes: Vec<(DVec3, f64)> =
            of_faces.chain(surface.bevels.iter().map(|(normal, corner)| (*normal, height(*normal, corner)))).collect();
        let starts = surface.edges.iter().map(|[from, _]| vertices[*from as usize].truncate().as_vec2().to_array());
        Self {
            ring: surface.triangles.is_empty().then(|| Ring::new(starts)).flatten(),
            first_link,
            links,
            sample_points,
            planes: kernels::pack_planes(&planes),
            corners: surface.corners,
            thickness: planes.iter().map(|plane| larger(plane.1, 0.0)).fold(f64::MAX, smaller),
            edges: surface.edges,
            edge_faces: surface.edge_faces,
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

    /// Each face's unit normal, and how far along it the face is from the centre.
    #[inline(always)]
    pub fn face_planes(&self) -> impl ExactSizeIterator<Item = (Vec3, f32)> {
        (0..self.faces.len()).map(|face| kernels::plane(&self.planes, face))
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
            let normal = self.faces[link.face as usize].normal * shrink;
            let along = normal.dot(direction);
            let signed_square = along * along.abs() / normal.length_squared();
            if signed_square > most {
                (best, most) = (link.face, signed_square);
            }
        }
        &self.corners[self.faces[best as usize].corners.clone()]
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
