//! A wide first look at how near triangles can be to any convex shape, so that few need the exact search.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::kernels::{self, Slab, Span, Triangles, Vectors};
use crate::convex::{Axes, Convex, Core, DVec3, lift, lower};
use crate::d3::D3;
use crate::frame::Frame;
use crate::lanes::*;
use crate::query::{LocalSearch, Scope, axes_of};
use crate::tolerance;

/// The most points in a sieve.
const MAX_POINTS: usize = 32;

/// A convex shape in a surface's frame, scaled as in the world: the hull of some points, widened by a disc and a ball.
pub struct Sieve {
    scale: Vec3,
    centre: Vec3,
    /// From the centre.
    points: ArrayVec<Vec3, MAX_POINTS>,
    /// The disc's axis, as long as its radius.
    disc: Vec3,
    /// It also covers the rounding near the shape.
    radius: f32,
    /// The unit direction that it moves in, if it does.
    direction: Option<Vec3>,
}

impl Sieve {
    /// The shape that a search is around. A hull with too many vertices stands in as its own bounds.
    pub fn around(frame: &Frame<D3>, search: &LocalSearch<D3>) -> Self {
        let (Convex { core, centre, radius, .. }, mesh_axes) = (*search.around, axes_of(frame));
        let turned = |world: DVec3| lower::<Vec3>(mesh_axes.to_local(world));
        let spanned = |axes: Axes, scale: DVec3| {
            let [x, y, z] = [0, 1, 2].map(|axis| turned(axes.0[axis] * scale[axis]));
            move |point: Vec3| x * point.x + y * point.y + z * point.z
        };
        let corners =
            (0..8).map(|corner| Vec3::from([1, 2, 4].map(|axis| if corner & axis == 0 { -1.0 } else { 1.0 })));
        let (mut points, mut disc) = (ArrayVec::new(), Vec3::ZERO);
        match core {
            Core::Point => points.push(Vec3::ZERO),
            Core::Segment { end } => points.extend([turned(end), -turned(end)]),
            Core::Triangle(corners) => points.extend(corners.map(turned)),
            Core::Box { axes, half } => points.extend(corners.map(spanned(axes, half))),
            Core::Cylinder { axis, half_height, radius } => {
                points.extend([turned(axis * half_height), -turned(axis * half_height)]);
                disc = turned(axis * radius);
            }
            Core::Hull { hull, axes, scale } if hull.vertices.len() <= MAX_POINTS => {
                points.extend(hull.vertices.iter().map(|&vertex| lower(vertex)).map(spanned(axes, scale)));
            }
            Core::Hull { hull, axes, scale } => {
                let (middle, half) = (lower::<Vec3>(hull.middle - hull.centre), lower::<Vec3>(hull.half));
                points.extend(corners.map(|corner| middle + corner * half).map(spanned(axes, scale)));
            }
        }
        let direction =
            if let Scope::Along(local) = search.scope { Some(lower(local * lift(frame.scale))) } else { None };
        let (centre, radius) = (turned(centre - lift(frame.origin)), (radius + 4.0 * search.slack) as f32);
        Self { scale: frame.scale, centre, points, disc, radius, direction }
    }

    #[inline(always)]
    fn slab<S: Simd>(
        &self,
        simd: S,
        triangles: &Triangles<Floats<S>>,
        radius: Floats<S>,
        axis: Vectors<Floats<S>>,
    ) -> Slab<Floats<S>> {
        let (mut back, mut front) = (Floats::splat(simd, f32::INFINITY), Floats::splat(simd, f32::NEG_INFINITY));
        for &point in &self.points {
            let along = axis.dot(Wide::splat(simd, point));
            (back, front) = (back.least(along), front.most(along));
        }
        let width = axis.cross(Wide::splat(simd, self.disc)).length_squared().sqrt() + radius;
        Slab::along(triangles, axis, [back, front]).widened(width)
    }
}

/// The least that the shape can move before it meets each triangle, or NaN if it never does. If it stands still, the
/// least that their gap can be.
///
/// Any axis gives a bound. These are the face's normal, the way from the triangle to the centre, and for a moving
/// shape the ways past each edge.
#[simd]
pub fn lower_bounds<S: Simd>(simd: S, sieve: &Sieve, triangles: &Triangles<Floats<S>>) -> Floats<S> {
    let (scale, centre) = (Wide::splat(simd, sieve.scale), Wide::splat(simd, sieve.centre));
    let triangles = triangles.map(
        #[inline(always)]
        |corner| corner * scale - centre,
    );
    let radius = triangles.0[0].abs().max_element() * tolerance::TREE_SLACK + sieve.radius;
    let face = sieve.slab(simd, &triangles, radius, triangles.normal());
    let nearest = sieve.slab(
        simd,
        &triangles,
        radius,
        kernels::Core::POINT.gaps(simd, &triangles, None, Mask::splat(simd, false)).0.normal,
    );
    let Some(direction) = sieve.direction else {
        return face.gap().most(nearest.gap().most(Floats::splat(simd, f32::MIN)));
    };

    let (mut span, heading, zero) = (Span::new(simd), Wide::splat(simd, direction), Floats::splat(simd, 0.0));
    span.clip(face, face.axis.dot(heading), zero);
    span.clip(nearest, nearest.axis.dot(heading), zero);
    for edge in triangles.edges() {
        let axis = edge.cross(heading).unit();
        span.clip(sieve.slab(simd, &triangles, radius, axis), axis.dot(heading), zero);
    }
    span.is_open(f32::MAX).select(span.touch, Floats::splat(simd, f32::NAN))
}
