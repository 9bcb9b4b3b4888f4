//! Separating axes between triangles and a convex shape: mostly an unrotated box, which may be as thin as a point.

use super::{Triangles, Vectors};
use crate::convex::wide_segments::unit_share;
use crate::lanes::*;
use crate::space::{D3, Vector};
use crate::tolerance;
use crate::tree::BoxesOf;

/// Along an axis, the two overlap while the box's centre is between `low` and `high`. An axis that does not exist,
/// such as one across parallel edges, has NaN for its length, and changes nothing.
#[derive(Clone, Copy)]
pub struct Slab<F: Lanes> {
    pub axis: Vectors<F>,
    pub low: F,
    pub high: F,
}

impl<F: Lanes> Slab<F> {
    /// Along any unit axis, on which the shape reaches from `back` to `front`.
    #[inline(always)]
    pub fn along(triangles: &Triangles<F>, axis: Vectors<F>, [back, front]: [F; 2]) -> Self {
        let [a, b, c] = triangles.heights(axis);
        Self { axis, low: a.least(b).least(c) - front, high: a.most(b).most(c) - back }
    }

    /// Along one of the box's own axes.
    #[inline(always)]
    pub fn of_side(boxes: &BoxesOf<F, D3>, axis: usize, half: Vectors<F>) -> Self {
        let (low, high) = (boxes.min[axis] - half[axis], boxes.max[axis] + half[axis]);
        Self { axis: WideOf::splat(low.token(), Vector::unit(axis)), low, high }
    }

    #[inline(always)]
    pub fn of_face(triangles: &Triangles<F>, normal: Vectors<F>, half: Vectors<F>) -> Self {
        let (plane, reach) = (normal.dot(triangles.0[0]), normal.abs().dot(half));
        Self { axis: normal, low: plane - reach, high: plane + reach }
    }

    /// Across one of the triangles' edges and one of the box's axes. This axis is no unit: its length comes second.
    #[inline(always)]
    pub fn of_edge(triangles: &Triangles<F>, edge: usize, axis: usize, half: Vectors<F>) -> (Self, F) {
        let (from, to, apex) = (triangles.0[edge], triangles.0[(edge + 1) % 3], triangles.0[(edge + 2) % 3]);
        let (i, j) = ((axis + 1) % 3, (axis + 2) % 3);
        let (u, v) = (from[j] - to[j], to[i] - from[i]);
        let square = u * u + v * v;
        let length = square.simd_ge(f32::MIN_POSITIVE).select(square, F::splat(u.token(), f32::NAN)).sqrt();
        let (base, tip) = (from[i] * u + from[j] * v, apex[i] * u + apex[j] * v);
        let (reach, zero) = (half[i] * u.abs() + half[j] * v.abs(), F::splat(u.token(), 0.0));
        let axis = WideOf([[zero, u, v], [v, zero, u], [u, v, zero]][axis]);
        (Self { axis, low: base.least(tip) - reach, high: base.most(tip) + reach }, length)
    }

    #[inline(always)]
    pub fn divided(self, length: F) -> Self {
        let inverse = length.recip();
        Self { axis: self.axis * inverse, low: self.low * inverse, high: self.high * inverse }
    }

    #[inline(always)]
    pub fn gap(&self) -> F {
        self.low.most(-self.high)
    }

    #[inline(always)]
    pub fn widened(self, radius: F) -> Self {
        Self { axis: self.axis, low: self.low - radius, high: self.high + radius }
    }
}

/// The widest gap along the axes so far. Below zero, it is the shortest way out.
#[derive(Clone, Copy)]
pub struct Parting<F: Lanes> {
    pub gap: F,
    /// Towards the box.
    pub normal: Vectors<F>,
}

impl<F: Lanes> Parting<F> {
    #[inline(always)]
    pub fn new(simd: F::Simd) -> Self {
        Self { gap: F::splat(simd, f32::NEG_INFINITY), normal: WideOf::splat(simd, glam::Vec3::Y) }
    }

    #[inline(always)]
    pub fn consider(&mut self, slab: Slab<F>) {
        self.offer(slab.gap(), (-slab.axis).or_else(slab.low.simd_gt(-slab.high), slab.axis));
    }

    #[inline(always)]
    pub fn offer(&mut self, gap: F, normal: Vectors<F>) {
        self.normal = normal.or_else(gap.simd_gt(self.gap), self.normal);
        self.gap = gap.most(self.gap);
    }

    /// Where the plane is as good a way out as any, its normal wins: so seams leave no trace in normals.
    #[inline(always)]
    pub fn or_face(self, face: &Self, tolerance: F) -> Self {
        Self { gap: self.gap, normal: face.normal.or_else((self.gap - face.gap).simd_le(tolerance), self.normal) }
    }
}

/// When a moving box is within all the slabs so far.
#[derive(Clone, Copy)]
pub struct Span<F: Lanes> {
    /// When it first touches. It may be in the past.
    pub touch: F,
    /// When it is first in by more than the margin.
    pub entry: F,
    /// When it last is.
    pub exit: F,
    /// Of the slab that it touches last.
    pub normal: Vectors<F>,
}

impl<F: Lanes> Span<F> {
    #[inline(always)]
    pub fn new(simd: F::Simd) -> Self {
        let (never, zero) = (F::splat(simd, f32::MAX), F::splat(simd, 0.0));
        Self { touch: -never, entry: -never, exit: never, normal: WideOf([zero; 3]) }
    }

    /// `speed` is how fast the box moves along the slab's axis.
    #[inline(always)]
    pub fn clip(&mut self, slab: Slab<F>, speed: F, margin: F) {
        let (is_rising, inverse) = (speed.simd_gt(0.0), speed.abs().recip());
        let (near, far) = (is_rising.select(slab.low, -slab.high), is_rising.select(slab.high, -slab.low));
        let touch = near * inverse;
        self.normal = (-slab.axis).or_else(is_rising, slab.axis).or_else(touch.simd_gt(self.touch), self.normal);
        self.touch = touch.most(self.touch);
        // At rest exactly on the margin, these are NaN. The next float makes that a slide, as it is to an overlap test.
        self.entry = (((near + margin) + f32::MIN_POSITIVE) * inverse).most(self.entry);
        self.exit = (((far - margin) - f32::MIN_POSITIVE) * inverse).least(self.exit);
    }

    /// The lanes that are touched by `limit`, and overlapped at some time from now on.
    #[inline(always)]
    pub fn is_open(&self, limit: f32) -> F::Mask {
        self.touch.simd_le(limit) & self.entry.simd_le(self.exit) & self.exit.simd_gt(0.0)
    }
}

/// The part of an edge that is inside all the planes so far, in shares of its length.
#[derive(Clone, Copy)]
pub struct Stretch<F: Lanes> {
    pub entry: F,
    pub exit: F,
}

impl<F: Lanes> Stretch<F> {
    #[inline(always)]
    pub fn whole(simd: F::Simd) -> Self {
        Self { entry: F::splat(simd, 0.0), exit: F::splat(simd, 1.0) }
    }

    /// The edge starts at the height `from`, and climbs by `rise`.
    #[inline(always)]
    pub fn keep_below(&mut self, from: F, rise: F, height: F) {
        let (crossing, falls) = ((height - from) / rise, rise.is_sign_negative());
        self.entry = falls.select(crossing.most(self.entry), self.entry);
        self.exit = falls.select(self.exit, crossing.least(self.exit));
    }

    #[inline(always)]
    pub fn keep_within(&mut self, from: F, rise: F, half: F) {
        let (side, inverse) = (half.copysign(rise), rise.recip());
        self.entry = ((-side - from) * inverse).most(self.entry);
        self.exit = ((side - from) * inverse).least(self.exit);
    }

    /// Where it touches, and a number that is positive if it is empty. That is its middle, unless it is only a corner
    /// that the slack has drawn out.
    #[inline(always)]
    pub fn touch(&self) -> [F; 2] {
        let (middle, miss) = (unit_share((self.entry + self.exit) * 0.5), self.entry - self.exit);
        let is_short = miss.simd_gt(-tolerance::CORNER_SHARE);
        let share = (is_short & self.exit.simd_eq(1.0)).select(self.exit, middle);
        [(is_short & self.entry.simd_eq(0.0)).select(self.entry, share), miss]
    }
}
