//! The bounds of colliders, sixteen at a time.

use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;
use crate::tolerance;
use crate::tree::Boxes;
use crate::world::store::{NOBODY, OFF_CENTRE, PADDED, Store};

pub type Slots = [u32; LANES];

/// Colliders' positions and extents, in registers.
#[derive(Clone, Copy)]
pub struct Spans<F: Lanes, D: Space> {
    position: WideOf<F, D>,
    offset: WideOf<F, D>,
    /// With its flags.
    half: WideOf<F, D>,
}

impl<F: Lanes, D: Geometry> Spans<F, D> {
    #[inline(always)]
    pub fn gather(simd: F::Simd, store: &Store<D>, slots: &[u32]) -> Self {
        Self::around(simd, store, slots, [store.positions.gather(simd, slots), store.halves.gather(simd, slots)])
    }

    /// For colliders whose positions and half extents are at hand.
    #[inline(always)]
    fn around(simd: F::Simd, store: &Store<D>, slots: &[u32], [position, half]: [WideOf<F, D>; 2]) -> Self {
        let offset = if half[OFF_CENTRE].is_sign_negative().any_true() {
            store.offsets.gather_or_zero(simd, slots)
        } else {
            each_axis!(_axis => F::splat(simd, 0.0))
        };
        Self { position, offset, half }
    }

    /// One collider in every lane.
    #[inline(always)]
    pub fn splat(simd: F::Simd, store: &Store<D>, slot: usize) -> Self {
        Self {
            position: WideOf::splat(simd, store.position(slot)),
            offset: WideOf::splat(simd, store.offsets.get_or_zero(slot)),
            half: WideOf::splat(simd, store.halves[slot]),
        }
    }

    /// Of the bounds. Exact for aligned boxes, and padded against rounding for the rest.
    #[inline(always)]
    pub fn corners(&self) -> [WideOf<F, D>; 2] {
        let (centre, mut half) = (self.position + self.offset, self.half.abs());
        let is_padded = self.half[PADDED].is_sign_negative();
        if is_padded.any_true() {
            let magnitude = self.position.abs() + self.offset.abs() + half;
            let padded: WideOf<F, D> = each_axis!(axis => half[axis] + magnitude[axis] * tolerance::BOUNDS_SLACK);
            half = padded.or_else(is_padded, half);
        }
        [centre - half, centre + half]
    }
}

/// The middles of the colliders' bounds.
#[inline(always)]
pub fn centres_of<F: Lanes, D: Geometry>(
    simd: F::Simd,
    store: &Store<D>,
    slots: &[u32],
    any_off_centre: bool,
) -> WideOf<F, D> {
    let positions = store.positions.gather(simd, slots);
    if any_off_centre { positions + store.offsets.gather_or_zero(simd, slots) } else { positions }
}

/// The bounds of the colliders in `slots`. With `paths`, they hold all that each has passed since the last update.
#[inline(always)]
pub fn bounds_of<S: Simd, D: Geometry>(
    simd: S,
    store: &Store<D>,
    slots: &Slots,
    positions_and_halves: [Wide<S, D>; 2],
    paths: bool,
) -> Boxes<S, D> {
    let spans = Spans::around(simd, store, slots, positions_and_halves);
    let [mut min, mut max] = spans.corners();
    if paths {
        let mut moved = 0;
        for (lane, &slot) in slots.iter().enumerate() {
            moved |= u64::from(store.tags[slot as usize].stamp == store.clock.moved()) << lane;
        }
        let position = store.previous.gather(simd, slots).or_else(Mask::from_bitmask(simd, moved), spans.position);
        let before = Spans { position, ..spans }.corners();
        (min, max) = (min.least(before[0]), max.most(before[1]));
    }
    let is_spare = Ints::load_array_ref(simd, slots).simd_eq(NOBODY);
    let infinity: Wide<S, D> = each_axis!(_axis => Floats::splat(simd, f32::INFINITY));
    Boxes { min: infinity.or_else(is_spare, min), max: (-infinity).or_else(is_spare, max) }
}
