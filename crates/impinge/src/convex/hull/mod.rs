//! Convex polygons and polyhedra of any size.

pub mod polygon;
mod polyhedron;
mod quickhull;
mod ring;
pub mod rows;
mod surface;
mod wrap;

use glam::{Vec2, Vec3};
pub use polyhedron::Polyhedron;
pub use surface::Edge;

use self::polygon::Sides;
use super::{DVec3, lift};
use crate::lanes::*;
use crate::space::Vector;
use crate::{Error, Result};

/// Up to this many vertices are all compared at once. Among more, the search starts from a sample and climbs.
pub const SAMPLE: usize = 128;

const ON_ONE_LINE: Error = Error::BadShape("a convex shape needs three points that are not on one line");

/// How many sides, vertices, planes or edges the kernels take at a time. Most hulls have few.
pub const BLOCK: usize = 8;

/// The convex hull of some points, in its own space.
#[derive(Clone, Debug)]
pub struct Hull {
    /// From `centre`. In the plane they go anticlockwise.
    pub vertices: Vec<DVec3>,
    /// The mean of the vertices.
    pub centre: DVec3,
    /// The middle and the half extents of the bounds.
    pub middle: DVec3,
    pub half: DVec3,
    /// How far the centre is from the nearest face.
    pub thickness: f64,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub enum Body {
    Polygon(Vec<Sides>),
    Polyhedron(Box<Polyhedron>),
}

impl Hull {
    /// The hull of points that are within the limits. Leaves only its vertices, sorted, which give this very hull again.
    #[inline(always)]
    pub fn new<V: Vector>(points: &mut Vec<V>) -> Result<Self> {
        if points.is_empty() {
            return Err(Error::BadShape("a convex shape needs points, but has none"));
        }
        // Adding zero leaves one kind of zero.
        points.iter_mut().for_each(|point| *point += V::ZERO);
        if V::AXES == 3 {
            let (vertices, surface) = wrap::surface(points)?;
            return Ok(Self::of(vertices, |vertices| {
                let (polyhedron, thickness) = Polyhedron::new(vertices, surface);
                (Body::Polyhedron(Box::new(polyhedron)), thickness)
            }));
        }
        *points = ring::ring(points, |point| Vec2::new(point[0], point[1]));
        if points.len() < 3 {
            return Err(ON_ONE_LINE);
        }
        let vertices = points.iter().copied().map(lift).collect();
        points.sort_unstable_by(ring::order);
        Ok(Self::of(vertices, |vertices| (Body::Polygon(polygon::sides(vertices)), polygon::thickness(vertices))))
    }

    #[inline(always)]
    fn of(mut vertices: Vec<DVec3>, body: impl FnOnce(&[DVec3]) -> (Body, f64)) -> Self {
        let grow = |(sum, low, high): (DVec3, DVec3, DVec3), at: &DVec3| (sum + *at, low.min(*at), high.max(*at));
        let (sum, low, high) = vertices.iter().fold((DVec3::ZERO, vertices[0], vertices[0]), grow);
        let centre = sum / vertices.len() as f64;
        vertices.iter_mut().for_each(|vertex| *vertex -= centre);
        if vertices.capacity() > 2 * vertices.len() {
            vertices.shrink_to_fit();
        }
        let (body, thickness) = body(&vertices);
        Self { vertices, centre, middle: (low + high) * 0.5, half: (high - low) * 0.5, thickness, body }
    }

    /// The vertex that is furthest along a direction, to the accuracy of an `f32`.
    #[inline(always)]
    pub fn furthest<S: Simd>(&self, simd: S, direction: DVec3) -> usize {
        match &self.body {
            Body::Polygon(sides) => polygon::furthest(simd, sides, &self.vertices, direction),
            Body::Polyhedron(polyhedron) => polyhedron.furthest(simd, &self.vertices, direction),
        }
    }

    /// Visits the corners of the face at the furthest vertex that, after scaling, best faces a direction.
    #[inline(always)]
    pub fn facing<S: Simd>(&self, simd: S, direction: DVec3, scale: DVec3, visit: impl FnOnce(&[u32])) {
        let vertex = self.furthest(simd, direction * scale);
        match &self.body {
            Body::Polygon(_) => {
                let way = |end: usize| ((self.vertices[end] - self.vertices[vertex]) * scale).truncate().as_vec2();
                let ends = polygon::beside(vertex, self.vertices.len()).map(|end| (end as u32, way(end)));
                visit(&[vertex as u32, polygon::flatter(ends, direction.truncate().as_vec2())]);
            }
            Body::Polyhedron(polyhedron) => visit(polyhedron.facing(vertex, direction, scale)),
        }
    }

    /// Visits the ends of each edge between two faces, or in the plane of each side.
    pub fn each_edge(&self, mut visit: impl FnMut(DVec3, DVec3)) {
        let mut visit =
            |from: usize, to: usize| visit(self.centre + self.vertices[from], self.centre + self.vertices[to]);
        match &self.body {
            Body::Polygon(_) => (0..self.vertices.len()).for_each(|from| visit(from, (from + 1) % self.vertices.len())),
            Body::Polyhedron(_) => self.edges().iter().for_each(|it| visit(it.ends[0] as usize, it.ends[1] as usize)),
        }
    }

    #[inline(always)]
    fn polyhedron(&self) -> Option<&Polyhedron> {
        if let Body::Polyhedron(polyhedron) = &self.body { Some(polyhedron) } else { None }
    }

    /// The surface, anticlockwise from outside. None in the plane.
    pub fn triangles(&self) -> &[[u32; 3]] {
        self.polyhedron().map_or(&[], |it| it.surface.triangles())
    }

    /// The edges between faces. None in the plane.
    #[inline(always)]
    pub fn edges(&self) -> &[Edge] {
        self.polyhedron().map_or(&[], |it| &it.surface.edges)
    }

    /// Each face's unit normal, and how far along it the face is from the centre. None in the plane.
    #[inline(always)]
    pub fn face_planes(&self) -> impl ExactSizeIterator<Item = (Vec3, f32)> {
        let faces = self.polyhedron().map_or(0, |it| it.surface.faces.len());
        (0..faces).map(|face| self.polyhedron().map_or_else(Default::default, |it| it.rows.plane(face)))
    }
}
