//! From a placed hull to the kernels of polygons and polyhedra, which work in its own space.

use glam::{Vec2, Vec3};

use super::polyhedron::Probe;
use super::{Edges, Entry, Form, Near, Pair, in_space, outside, polygon, polyhedron, to_local, to_world};
use crate::convex::hull::polygon::Polygon;
use crate::convex::hull::{Body, SAMPLE};
use crate::convex::{Hull, lower, magnitude};
use crate::lanes::wide;
use crate::space::{Space, Vector};

/// A hull, and where its axes lie.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PlacedHull<'a, D: Space> {
    pub axes: D::Axes<D::Vector>,
    pub scale: D::Vector,
    /// What its kernels measure from: a polyhedron's centre, or a polygon's own origin.
    pub centre: D::Vector,
    pub hull: &'a Hull,
}

impl<D: Space> PlacedHull<'_, D> {
    #[inline(always)]
    fn unrotate<V: Vector>(&self, world: D::Vector) -> V {
        in_space(to_local::<D>(&self.axes, world))
    }

    #[inline(always)]
    fn rotate<V: Vector>(&self, local: V) -> D::Vector {
        to_world::<D>(&self.axes, in_space(local))
    }

    #[inline(always)]
    pub fn contains(&self, point: D::Vector) -> bool {
        let (hull, point) = (self.hull, self.unrotate::<D::Vector>(point - self.centre) / self.scale);
        let slack = magnitude(hull.half) as f32 * f32::EPSILON;
        match &hull.body {
            // Beyond a very sharp corner, only the bounds say where it ends.
            Body::Polygon(Polygon { sides, .. }) if D::AXES == 2 => {
                let beyond = outside(point - lower(hull.middle), lower(hull.half));
                beyond.abs().max_element() <= 4.0 * slack + point.abs().max_element() * f32::EPSILON
                    && wide!(simd => polygon::is_within_sides(simd, sides, in_space(point), slack))
            }
            Body::Polyhedron(it) if D::AXES == 3 => {
                wide!(simd => polyhedron::is_within_planes(simd, &it.rows, in_space(point), slack))
            }
            _ => unreachable!("a hull has the dimension of its shape"),
        }
    }

    #[inline(always)]
    pub fn entry(&self, from: D::Vector, direction: D::Vector) -> Entry<D::Vector> {
        let local = |world| self.unrotate::<D::Vector>(world) / self.scale;
        let (from, direction, size) = (local(from - self.centre), local(direction), magnitude(self.hull.half) as f32);
        let found = match &self.hull.body {
            Body::Polygon(Polygon { sides, .. }) if D::AXES == 2 => {
                wide!(simd => polygon::entry(simd, sides, in_space(from), in_space(direction), size)).turned(in_space)
            }
            Body::Polyhedron(it) if D::AXES == 3 => {
                wide!(simd => polyhedron::entry(simd, &it.rows, in_space(from), in_space(direction), size))
                    .turned(in_space)
            }
            _ => unreachable!("a hull has the dimension of its shape"),
        };
        found.turned(|normal: D::Vector| self.rotate(normal / self.scale))
    }

    /// The gap to this hull, which is the pair's second shape, from a point or a segment.
    #[inline(always)]
    pub fn gap(&self, pair: &Pair<D>, reach: f32, edges: Option<&mut Edges<D>>) -> Option<Option<Near<D>>> {
        let (from, scale, noise) = (-(pair.offset + self.centre), self.scale, pair.noise);
        match &self.hull.body {
            Body::Polygon(Polygon { sides, corners }) if D::AXES == 2 && *corners <= SAMPLE => {
                let (middle, scale, mut side): (Vec2, Vec2, _) =
                    (self.unrotate(from), in_space(scale), [Vec2::ZERO; 2]);
                let (end, found) = match pair.a.form {
                    Form::Point => {
                        (D::Vector::ZERO, wide!(simd => polygon::from_point(simd, sides, middle, scale, noise)))
                    }
                    Form::Segment { end, .. } => {
                        let (segment, side) = ([middle, self.unrotate(end)], edges.is_some().then_some(&mut side));
                        (end, wide!(simd => polygon::from_segment(simd, sides, segment, scale, noise, side)))
                    }
                    _ => return None,
                };
                let Near { distance, normal, on_a } = found?;
                if let Some(edges) = edges {
                    *edges = Some([[-end, end + end], [self.rotate(side[0]), self.rotate(side[1])]]);
                }
                let on_a = if let Form::Point = pair.a.form { end } else { self.rotate(on_a) };
                Some(Some(Near { distance, normal: self.rotate(normal), on_a }))
            }
            Body::Polyhedron(it) if D::AXES == 3 && scale == D::Vector::splat(scale[0]) => {
                let (shrink, rows) = (1.0 / scale[0], &it.rows);
                let local = |world: D::Vector| self.unrotate::<Vec3>(world) * shrink;
                let (middle, reach, noise) = (local(from), reach * shrink, noise * shrink);
                let found = match pair.a.form {
                    _ if rows.edges().is_empty() => return None,
                    Form::Point => {
                        wide!(simd => polyhedron::nearest(simd, rows, Probe { middle, rod: None }, reach, noise))
                    }
                    Form::Segment { end, axis } => {
                        let rod = (self.unrotate(axis), end.dot(axis) * shrink);
                        wide!(simd => polyhedron::nearest(simd, rows, Probe { middle, rod: Some(rod) }, reach, noise))
                    }
                    _ => return None,
                };
                let Some(Near { distance, normal, on_a }) = found? else { return Some(None) };
                let (normal, on_a) = (self.rotate(normal), self.rotate(on_a * scale[0]));
                Some(Some(Near { distance: distance * scale[0], normal, on_a }))
            }
            _ => None,
        }
    }
}
