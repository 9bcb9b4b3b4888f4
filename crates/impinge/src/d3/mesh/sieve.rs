//! A wide first look at how near triangles can be to any convex shape, so that few need the exact search.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::kernels::{Core, Slab, Span, Triangles, Vectors};
use crate::lanes::*;
use crate::tolerance;

/// The most points in a sieve.
pub const SIEVE_POINTS: usize = 32;

/// A convex shape in a surface's frame, scaled as in the world: the hull of some points, widened by a disc and a ball.
pub struct Sieve {
    pub scale: Vec3,
    pub centre: Vec3,
    /// From the centre.
    pub points: ArrayVec<Vec3, SIEVE_POINTS>,
    /// The disc's axis, as long as its radius.
    pub disc: Vec3,
    /// It also covers the rounding near the shape.
    pub radius: f32,
    /// The unit direction that it moves in, if it does.
    pub direction: Option<Vec3>,
}

impl Sieve {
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
        Core::POINT.gaps(simd, &triangles, None, Mask::splat(simd, false)).0.normal,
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
