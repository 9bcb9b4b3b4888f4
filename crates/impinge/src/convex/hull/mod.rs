//! Convex polygons and polyhedra of any size.

pub mod polygon;
mod polyhedron;
mod quickhull;
mod ring;
pub mod rows;
mod surface;
mod ways;
mod wrap;

use glam::{Vec2, Vec3};
pub use polyhedron::Polyhedron;
pub use surface::Edge;

use self::polygon::Polygon;
use super::{DVec3, lift, lower};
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
    /// A polyhedron's, from `centre`. See [`Self::vertex`] for both dimensions.
    pub vertices: Vec<DVec3>,
    /// The mean of the vertices.
    pub centre: DVec3,
    /// The middle and the half extents of the bounds.
    pub middle: DVec3,
    pub half: DVec3,
    /// How far the centre is from the nearest face. In the plane it is taken as zero.
    pub thickness: f64,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub enum Body {
    Polygon(Polygon),
    Polyhedron(Box<Polyhedron>),
}

impl Hull {
    /// The hull of points that are within the limits. Leaves only its vertices, which give this very hull again.
    #[inline(always)]
    pub fn of_polygon(points: &mut Vec<Vec2>) -> Result<Self> {
        prepare(points)?;
        ring::ring(points, |point| point);
        if points.len() < 3 {
            return Err(ON_ONE_LINE);
        }
        let [centre, middle, half] = measure(points);
        Ok(Self {
            vertices: Vec::new(),
            centre,
            middle,
            half,
            thickness: 0.0,
            body: Body::Polygon(Polygon::new(points)),
        })
    }

    /// As [`Self::of_polygon`].
    #[inline(always)]
    pub fn of_polyhedron(points: &mut Vec<Vec3>) -> Result<Self> {
        prepare(points)?;
        let ((mut vertices, surface), [centre, middle, half]) = (wrap::surface(points)?, measure(points));
        vertices.iter_mut().for_each(|vertex| *vertex -= centre);
        trim(&mut vertices);
        let (polyhedron, thickness) = Polyhedron::new(&vertices, surface);
        Ok(Self { vertices, centre, middle, half, thickness, body: Body::Polyhedron(polyhedron) })
    }

    /// From `centre`.
    #[inline(always)]
    pub fn vertex(&self, vertex: usize) -> DVec3 {
        match &self.body {
            Body::Polygon(polygon) => polygon.corner(vertex) - self.centre,
            Body::Polyhedron(_) => self.vertices[vertex],
        }
    }

    pub fn all_vertices(&self) -> impl Iterator<Item = DVec3> {
        let count = if let Body::Polygon(polygon) = &self.body { polygon.corners } else { self.vertices.len() };
        (0..count).map(|vertex| self.vertex(vertex))
    }

    /// The vertex that is furthest along a direction, to the accuracy of an `f32`.
    #[inline(always)]
    pub fn furthest<S: Simd>(&self, simd: S, direction: DVec3) -> usize {
        match &self.body {
            Body::Polygon(polygon) => polygon.furthest(simd, self.centre, direction),
            Body::Polyhedron(polyhedron) => polyhedron.furthest(simd, &self.vertices, direction),
        }
    }

    /// Visits the corners of the face at the furthest vertex that, after scaling, best faces a direction.
    #[inline(always)]
    pub fn facing<S: Simd>(&self, simd: S, direction: DVec3, scale: DVec3, visit: impl FnOnce(&[u32])) {
        let vertex = self.furthest(simd, direction * scale);
        match &self.body {
            Body::Polygon(polygon) => {
                let way = |end: usize| lower((polygon.corner(end) - polygon.corner(vertex)) * scale);
                let ends = polygon::beside(vertex, polygon.corners).map(|end| (end as u32, way(end)));
                visit(&[vertex as u32, polygon::flatter(ends, lower(direction))]);
            }
            Body::Polyhedron(polyhedron) => visit(polyhedron.facing(simd, (vertex, self), direction, scale)),
        }
    }

    /// Visits the vertices at the ends of each edge between two faces, or in the plane of each side.
    pub fn each_edge(&self, mut visit: impl FnMut(usize, usize)) {
        match self.body {
            Body::Polygon(Polygon { corners, .. }) => (0..corners).for_each(|from| visit(from, (from + 1) % corners)),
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

#[inline(always)]
fn prepare<V: Vector>(points: &mut [V]) -> Result<()> {
    // Adding zero leaves one kind of zero.
    points.iter_mut().for_each(|point| *point += V::ZERO);
    if points.is_empty() { Err(Error::BadShape("a convex shape needs points, but has none")) } else { Ok(()) }
}

/// The mean of some points, and the middle and the half extents of their bounds.
#[inline(always)]
fn measure<V: Vector>(points: &[V]) -> [DVec3; 3] {
    let grow = |(sum, low, high): (DVec3, V, V), at: &V| (sum + lift(*at), low.min(*at), high.max(*at));
    let (sum, low, high) = points.iter().fold((DVec3::ZERO, points[0], points[0]), grow);
    [sum / points.len() as f64, (lift(low) + lift(high)) * 0.5, (lift(high) - lift(low)) * 0.5]
}

/// Gives back the room of the points that were dropped, where that is worth an allocation.
#[inline(always)]
pub fn trim<T>(vertices: &mut Vec<T>) {
    if vertices.capacity() > 2 * vertices.len() + BLOCK {
        vertices.shrink_to_fit();
    }
}
