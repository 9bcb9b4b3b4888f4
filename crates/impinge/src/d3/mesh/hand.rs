//! Picking the few triangles that matter out of leaves, so that a kernel runs on full registers, and seldom.

use bytemuck::cast_slice;
use glam::Vec3;

use super::Surface;
use super::kernels::Triangles;
use super::patch::{Patch, places};
use super::surface::Leaves;
use crate::d3::{Aabb, D3};
use crate::lanes::*;
use crate::tree::{Probe, walk};

/// Triangles in their surface's own space, in the order in which a walk came to them.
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

    /// Takes as many of the listed triangles as there is room for.
    #[inline(always)]
    fn take(&mut self, simd: F::Simd, patch: &Patch<'_>, list: &mut LaneList) {
        let (kept, lanes) = (self.lanes(), list.pour::<F>(simd, &mut self.count));
        let tables = [cast_slice(patch.padded_codes()), cast_slice(patch.padded_numbers())];
        let [[codes], [numbers]] = lookup::<F, 2, 1>(simd, tables, LANES, [lanes]);
        let new: Triangles<F> = patch.triangles_of(simd, codes.to_bits());
        for corner in 0..3 {
            self.triangles.0[corner] = self.triangles.0[corner].or_else(kept, new.0[corner]);
        }
        self.numbers = select_bits::<F>(kept, self.numbers, numbers.to_bits());
    }
}

impl Patch<'_> {
    /// The lanes whose bounds meet a box, as bits: those whose corners are not all beyond one of its sides.
    #[inline(always)]
    pub fn meeting<S: Simd>(&self, simd: S, bounds: &Aabb) -> u64 {
        let [a, b, c] = places::<Floats<S>>(Ints::load_array_ref(simd, self.codes()));
        let beyond = common_bits(
            simd,
            self.vertices,
            a | b << 8 | c << 16,
            #[inline(always)]
            |first| {
                let mut sides = Ints::splat(simd, 0);
                for axis in 0..3 {
                    let along = Floats::from_slice(simd, &self.column(axis)[first..first + LANES]);
                    sides |= along.simd_lt(bounds.min[axis]).to_vector().cast_unsigned() & 1 << axis;
                    sides |= along.simd_gt(bounds.max[axis]).to_vector().cast_unsigned() & 8 << axis;
                }
                sides
            },
        );
        beyond.simd_eq(0).to_bitmask() & self.lanes
    }
}

impl Surface {
    /// Goes as [`walk`] does, and visits the triangles whose bounds meet the box `reach(limit)`.
    ///
    /// How many come at once depends on the instruction set, so the visitor's result must not.
    #[inline(always)]
    pub(super) fn each_hand<S: Simd, P: Probe<D3>>(
        &self,
        simd: S,
        probe: &P,
        mut limit: f32,
        reach: impl Fn(f32) -> Aabb,
        mut visit: impl FnMut(&Hand<Native<S>>, f32) -> f32,
    ) {
        let (mut hand, mut bounds, mut scratch) = (Hand::<Native<S>>::empty(simd), reach(limit), None);
        let (first_bounds, first_limit) = (bounds, limit);
        self.each_leaf(
            simd,
            probe,
            &first_bounds,
            first_limit,
            #[inline(always)]
            |leaf, _| {
                let patch = self.leaves.open(simd, leaf, [0.0; 2], &mut scratch);
                let mut list = LaneList::of(patch.meeting(simd, &bounds));
                while !list.is_empty() {
                    hand.take(simd, &patch, &mut list);
                    if hand.count == Native::<S>::LEN {
                        (limit, hand.count) = (visit(&hand, limit), 0);
                        if limit < 0.0 {
                            break;
                        }
                        bounds = reach(limit);
                    }
                }
                limit
            },
        );
        if hand.count > 0 {
            visit(&hand, limit);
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
