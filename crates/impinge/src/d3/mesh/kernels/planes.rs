//! A first look at triangles' planes, which settles most overlaps with a core at a third of the work.

use super::{Core, Triangles, Vectors};
use crate::lanes::*;
use crate::space::Vector;

/// The square of `across` above which what is added against underflow leaves its length as it is.
const LEAST_SQUARE: f32 = f32::MIN_POSITIVE / f32::EPSILON;

/// Each triangle's plane, seen from a core. Heights are in units of `across`.
pub struct Planes<F: Lanes> {
    /// On the front, and twice as long as the triangle's area.
    across: Vectors<F>,
    length: F,
    /// Of the first two edges together. The rounding in `across` goes by this, however thin the triangle is.
    edge_squares: F,
    /// A few tolerances.
    doubt: F,
    height: F,
    /// How far the core reaches towards the plane, leaving out its radius.
    reach: F,
}

impl<F: Lanes> Planes<F> {
    #[inline(always)]
    pub fn new(simd: F::Simd, core: &Core, triangles: &Triangles<F>) -> Self {
        let [first, second, _] = triangles.edges();
        let across = first.cross(second);
        Self {
            across,
            // A square that underflows must not make it seem shorter.
            length: (across.length_squared() + f32::MIN_POSITIVE).sqrt(),
            edge_squares: first.length_squared() + second.length_squared(),
            doubt: core.tolerance(simd, triangles) * 4.0,
            height: across.dot(triangles.0[0]),
            reach: across.abs().dot(WideOf::splat(simd, core.half)),
        }
    }

    /// The lanes whose planes the core surely stays clear of.
    #[inline(always)]
    pub fn are_clear(&self, core: &Core) -> F::Mask {
        let rounding = self.doubt * self.edge_squares + f32::MIN_POSITIVE;
        (self.height.abs() - self.reach).simd_gt(self.length * core.radius + rounding)
    }

    /// The lanes whose faces are surely deep in the core.
    ///
    /// On the way from the centre to the corner that faces a plane, the point nearest to it has a ball around it that
    /// is all within the shape. If that ball is deep in the triangle's face, so is the shape.
    #[inline(always)]
    pub fn are_deep(&self, simd: F::Simd, core: &Core, triangles: &Triangles<F>) -> F::Mask {
        let Self { across, length, edge_squares, doubt, height, reach } = *self;
        let (one, half) = (F::splat(simd, 1.0), Vectors::<F>::splat(simd, core.half));
        let share = (height.abs() / reach).least(one);
        let ball = (one - share) * Vector::min_element(core.half) + core.radius;
        let clearance = (height.abs() - reach).most(F::splat(simd, 0.0));
        let is_deep = (clearance + doubt * edge_squares).simd_lt(ball * length);

        // The point's weights on the three corners add up to the square of `across`.
        let point: Vectors<F> = each_axis!(axis => half[axis].copysign(across[axis] * height) * share);
        let ([first, _, third], sideways) = (triangles.edges(), (point - triangles.0[0]).cross(across));
        let (u, v) = (first.dot(sideways), third.dot(sideways));
        let least_weight = u.least(v).least(across.length_squared() - u - v);
        is_deep & least_weight.simd_gt(doubt * edge_squares.sqrt() * length + LEAST_SQUARE)
    }
}
