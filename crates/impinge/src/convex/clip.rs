//! Where two faces lie over each other, four edges or corners at a time.

use fearless_simd::f64x4;

use super::quad::Quad;
use super::{DVec3, magnitude};
use crate::lanes::*;

/// A convex polygon, or an edge, seen along a direction.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub corners: &'a [DVec3],
    /// That direction, or its opposite: the corners go anticlockwise around it.
    pub up: DVec3,
}

impl Outline<'_> {
    /// Four corners from `first` on. Spare lanes go round again.
    #[inline(always)]
    fn four<S: Simd>(&self, simd: S, first: usize) -> Quad<S> {
        let mut four = [DVec3::ZERO; 4];
        let mut place = first;
        for corner in &mut four {
            place = if place == self.corners.len() { 0 } else { place };
            (*corner, place) = (self.corners[place], place + 1);
        }
        Quad::of(simd, four)
    }

    /// Visits how far two sets of points are inside each side, with `margin` added, to a scale for each side.
    #[inline(always)]
    fn each_side<S: Simd>(&self, simd: S, points: [Quad<S>; 2], margin: f64, mut visit: impl FnMut([f64x4<S>; 2])) {
        let mut from = self.corners[self.corners.len() - 1];
        for &to in self.corners {
            let inward = self.up.cross(to - from);
            let (origin, margin, inward) =
                (Quad::splat(simd, from), margin * magnitude(inward), Quad::splat(simd, inward));
            visit([points[0].minus(origin).dot(inward) + margin, points[1].minus(origin).dot(inward) + margin]);
            from = to;
        }
    }

    /// Visits the ends of the stretches of another outline's edges that are within this one, or within `margin` of it.
    #[inline(always)]
    pub fn cut<S: Simd>(&self, simd: S, other: &Self, margin: f64, mut visit: impl FnMut(Quad<S>, u64)) {
        // An edge has no second side that leads back, and so none that starts at its end.
        let (edges, is_open) = if other.corners.len() == 2 { (1, 1) } else { (other.corners.len(), 0) };
        for first in (0..edges).step_by(4) {
            let (from, to) = (other.four(simd, first), other.four(simd, first + 1));
            let (mut enter, mut leave, mut missing) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0), 0);
            self.each_side(
                simd,
                [from, to],
                margin,
                #[inline(always)]
                |[start, end]| {
                    let (share, starts_out, ends_out) = (start / (start - end), start.simd_lt(0.0), end.simd_lt(0.0));
                    enter = (starts_out & share.simd_gt(enter)).select(share, enter);
                    leave = (ends_out & share.simd_lt(leave)).select(share, leave);
                    missing |= (starts_out & ends_out).to_bitmask();
                },
            );
            let (kept, back) = (enter.simd_le(leave).to_bitmask() & !missing & lanes(edges - first), from.minus(to));
            visit(from.minus(back.times(enter)), kept);
            visit(from.minus(back.times(leave)), kept & (leave.simd_lt(1.0).to_bitmask() | is_open));
        }
    }

    /// Visits another outline's corners that are more than `margin` inside this one.
    #[inline(always)]
    pub fn holding<S: Simd>(&self, simd: S, other: &Self, margin: f64, mut visit: impl FnMut(Quad<S>, u64)) {
        for first in (0..other.corners.len()).step_by(4) {
            let (corners, mut inside) = (other.four(simd, first), lanes(other.corners.len() - first));
            self.each_side(
                simd,
                [corners; 2],
                -margin,
                #[inline(always)]
                |[depth, _]| inside &= depth.simd_gt(0.0).to_bitmask(),
            );
            visit(corners, inside);
        }
    }
}

/// The first so many of four lanes, as bits.
#[inline(always)]
fn lanes(count: usize) -> u64 {
    (1 << count.min(4)) - 1
}
