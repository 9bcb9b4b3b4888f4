//! Picking the few triangles that matter out of leaves, so that a kernel runs on full registers, and seldom.

use bytemuck::cast_slice;
use glam::Vec3;

use super::Surface;
use super::kernels::Triangles;
use super::leaves::{Leaves, Patchwork};
use super::patch::Patch;
use crate::d3::{Aabb, D3};
use crate::lanes::*;
use crate::tree::{Probe, STOP, walk};

/// So many triangles are sooner taken than looked at.
const FEW: usize = 6;

/// Triangles in their surface's own space, in the order in which a walk came to them. Spare lanes are all zero.
pub struct Hand<F: Lanes> {
    pub triangles: Triangles<F>,
    pub numbers: F::Bits,
    count: usize,
}

impl<F: Lanes> Hand<F> {
    #[inline(always)]
    fn empty(simd: F::Simd) -> Self {
        Self { triangles: Triangles::splat(simd, [Vec3::ZERO; 3]), numbers: F::Bits::splat(simd, 0), count: 0 }
    }

    /// Those in use.
    #[inline(always)]
    pub fn lanes(&self) -> F::Mask {
        let simd = self.numbers.token();
        F::from_bits(lane_numbers_of::<F>(simd) - self.count as u32).is_sign_negative()
    }

    /// Takes as many of these lanes as there is room for, and returns the rest.
    #[inline(always)]
    fn take(&mut self, simd: F::Simd, patch: &Patch<'_>, lanes: u64) -> u64 {
        let kept = self.count;
        let (lanes, left) = pour::<F>(simd, lanes, &mut self.count);
        let numbers = cast_slice(&patch.padded_numbers()[..LANES]);
        let [[numbers]] = lookup::<F, 1, 1>(
            simd,
            LANES,
            [lanes],
            #[inline(always)]
            |first| [register(simd, numbers, first)],
        );
        self.add(&patch.triangles_in(lanes), numbers.to_bits(), kept);
        left
    }

    /// Fills the lanes in use from `kept` on. Selecting would become a masked store, which can be very slow.
    #[inline(always)]
    fn add(&mut self, triangles: &Triangles<F>, numbers: F::Bits, kept: usize) {
        let lanes = lane_numbers_of::<F>(numbers.token());
        let is_new = (lanes - self.count as u32) & !(lanes - kept as u32);
        let lanes = F::Bits::splat(numbers.token(), 0) - (is_new >> 31);
        for (old, new) in self.triangles.0.iter_mut().zip(triangles.0) {
            *old = each_axis!(axis => F::from_bits(old[axis].to_bits() | new[axis].to_bits() & lanes));
        }
        self.numbers |= numbers & lanes;
    }
}

/// What a walk carries from leaf to leaf.
struct Dealer<'a, S: Simd> {
    leaves: &'a Leaves,
    bounds: Aabb,
    hand: Hand<Native<S>>,
}

/// Adds the triangles of a leaf that meet the bounds, or else those that were `left` last time. Returns those left now.
///
/// As part of a walk, this would take twice the instructions, to move the hand in and out of registers.
#[simd]
#[inline(never)]
fn deal<S: Simd>(simd: S, dealer: &mut Dealer<S>, leaf: u32, left: u64) -> u64 {
    dealer.leaves.with_patch(
        simd,
        leaf,
        [0.0; 2],
        #[inline(always)]
        |patch| {
            let lanes = if left != 0 {
                left
            } else if patch.lanes < 1 << FEW {
                patch.lanes
            } else {
                patch.meeting(simd, &dealer.bounds)
            };
            if lanes == 0 { 0 } else { dealer.hand.take(simd, patch, lanes) }
        },
    )
}

impl Patch<'_> {
    /// The lanes whose bounds meet a box, as bits: those whose corners are not all beyond one of its sides.
    #[inline(always)]
    fn meeting<S: Simd>(&self, simd: S, bounds: &Aabb) -> u64 {
        let [a, b, c] = self.rate_corners(
            simd,
            [0, 1, 2],
            #[inline(always)]
            |vertices| {
                let mut sides = S::u32s::splat(simd, 0);
                for (axis, along) in vertices.into_iter().enumerate() {
                    sides |= mask_bits::<S>(along.simd_lt(bounds.min[axis]), 1 << axis);
                    sides |= mask_bits::<S>(along.simd_gt(bounds.max[axis]), 8 << axis);
                }
                sides.cast_signed()
            },
        );
        (a & b & c).simd_eq(0).to_bitmask() & self.lanes
    }
}

impl Surface {
    /// Goes as [`walk`] does, and visits the triangles whose bounds meet the box `reach(limit)`, and a few more.
    ///
    /// How many come at once depends on the instruction set, so the visitor's result must not.
    #[inline(always)]
    pub(super) fn each_hand<S: Simd>(
        &self,
        simd: S,
        probe: &impl Probe<D3>,
        limit: f32,
        reach: impl Fn(f32) -> Aabb,
        visit: impl FnMut(&Hand<Native<S>>, f32) -> f32,
    ) {
        self.each_hand_of(simd, Native::<S>::LEN, probe, limit, reach, visit);
    }

    /// Whether `test` holds for any of the triangles whose bounds meet a box. It is asked early, since it may end the
    /// walk.
    #[inline(always)]
    pub(super) fn any_hand<S: Simd>(
        &self,
        simd: S,
        probe: &impl Probe<D3>,
        bounds: Aabb,
        test: impl Fn(&Hand<Native<S>>) -> bool,
    ) -> bool {
        let mut found = false;
        self.each_hand_of(
            simd,
            4,
            probe,
            f32::INFINITY,
            |_| bounds,
            #[inline(always)]
            |hand, limit| {
                found = test(hand);
                if found { STOP } else { limit }
            },
        );
        found
    }

    /// A hand is visited once it holds `enough`.
    #[inline(always)]
    fn each_hand_of<S: Simd, P: Probe<D3>>(
        &self,
        simd: S,
        enough: usize,
        probe: &P,
        mut limit: f32,
        reach: impl Fn(f32) -> Aabb,
        mut visit: impl FnMut(&Hand<Native<S>>, f32) -> f32,
    ) {
        let bounds = reach(limit);
        let mut dealer = Dealer { leaves: &self.leaves, bounds, hand: Hand::empty(simd) };
        self.each_leaf(
            simd,
            probe,
            &bounds,
            limit,
            #[inline(always)]
            |leaf, _| {
                let mut left = deal(simd, &mut dealer, leaf, 0);
                while dealer.hand.count >= enough {
                    limit = visit(&dealer.hand, limit);
                    (dealer.hand, dealer.bounds) = (Hand::empty(simd), reach(limit));
                    if left != 0 && limit >= 0.0 {
                        left = deal(simd, &mut dealer, leaf, left);
                    }
                }
                limit
            },
        );
        if dealer.hand.count > 0 {
            visit(&dealer.hand, limit);
        }
    }

    /// As [`walk`]. Under a small box, a grid's tiles are found sooner without the tree.
    #[inline(always)]
    fn each_leaf<S: Simd, P: Probe<D3>>(
        &self,
        simd: S,
        probe: &P,
        bounds: &Aabb,
        mut limit: f32,
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        if let (Leaves::Grid(grid), false) = (&self.leaves, P::ORDERED)
            && let Some(window) = grid.window(simd, bounds)
        {
            for place in set_bits(window.tiles) {
                limit = visit(window.tile(place), limit);
                if limit < 0.0 {
                    break;
                }
            }
        } else {
            walk(simd, self, probe, limit, visit);
        }
    }
}
