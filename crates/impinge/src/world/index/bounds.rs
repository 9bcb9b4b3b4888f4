//! The bounds of colliders, sixteen at a time.

use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;
use crate::tolerance;
use crate::tree::Boxes;
use crate::world::store::{HALF, NOBODY, OFF_CENTRE, OFFSET, PADDED, POSITION, PREVIOUS, Store, Twin};

pub type Slots = [u32; LANES];

/// Asks for the records of some slots, ahead of need.
#[inline(always)]
pub fn ask_for<S: Simd, T>(simd: S, records: &[T], slots: &[u32]) {
    for &slot in slots {
        prefetch(simd, records.as_ptr().wrapping_add(slot as usize), 1);
    }
}

/// Colliders' positions and extents, in registers.
#[derive(Clone, Copy)]
pub struct Spans<F: Lanes, D: Space> {
    position: WideOf<F, D>,
    offset: WideOf<F, D>,
    /// With its flags.
    half: WideOf<F, D>,
}

#[inline(always)]
fn gather_twins<'a, F: Lanes, D: Space>(simd: F::Simd, twin: impl Fn(usize) -> &'a Twin<D>) -> [WideOf<F, D>; 2] {
    // The first two axes, and the last two, which in 2D are the same.
    macro_rules! two_axes {
        ($chunk:ident) => {
            gather::<F>(
                simd,
                #[inline(always)]
                |lane| twin(lane).0.as_ref().as_flattened().$chunk().expect("there are at least two axes"),
            )
        };
    }
    let first = two_axes!(first_chunk);
    let last = if D::AXES == 2 { first } else { two_axes!(last_chunk) };
    [each_axis!(axis => [first[0], first[2], last[2]][axis]), each_axis!(axis => [first[1], first[3], last[3]][axis])]
}

#[inline(always)]
fn gather_trails<F: Lanes, D: Geometry>(simd: F::Simd, store: &Store<D>, slots: &[u32]) -> [WideOf<F, D>; 2] {
    let tags = &store.tags[..];
    gather_twins::<F, D>(
        simd,
        #[inline(always)]
        |lane| &tags[slots[lane] as usize].trail,
    )
}

impl<F: Lanes, D: Geometry> Spans<F, D> {
    #[inline(always)]
    pub fn gather(simd: F::Simd, store: &Store<D>, slots: &[u32]) -> Self {
        let spans = &store.spans[..];
        let span = gather_twins::<F, D>(
            simd,
            #[inline(always)]
            |lane| &spans[slots[lane] as usize],
        );
        let offset = if span[HALF][OFF_CENTRE].is_sign_negative().any_true() {
            gather_trails::<F, D>(simd, store, slots)[OFFSET]
        } else {
            each_axis!(_axis => F::splat(simd, 0.0))
        };
        Self { position: span[POSITION], offset, half: span[HALF] }
    }

    /// One collider in every lane.
    #[inline(always)]
    pub fn splat(simd: F::Simd, store: &Store<D>, slot: usize) -> Self {
        let (span, offset) = (&store.spans[slot], WideOf::splat(simd, store.tags[slot].trail.get(OFFSET)));
        Self { position: WideOf::splat(simd, span.get(POSITION)), offset, half: WideOf::splat(simd, span.get(HALF)) }
    }

    #[inline(always)]
    pub fn centre(&self) -> WideOf<F, D> {
        self.position + self.offset
    }

    /// Of the bounds. Exact for aligned boxes, and padded against rounding for the rest.
    #[inline(always)]
    pub fn corners(&self) -> [WideOf<F, D>; 2] {
        let (centre, half) = (self.centre(), self.half.abs());
        let magnitude = self.position.abs() + self.offset.abs() + half;
        let is_padded = self.half[PADDED].is_sign_negative();
        let padded: WideOf<F, D> = each_axis!(axis => half[axis] + magnitude[axis] * tolerance::BOUNDS_SLACK);
        let half = padded.or_else(is_padded, half);
        [centre - half, centre + half]
    }
}

/// The bounds of the colliders in `slots`. With `paths`, they hold all that each has passed since the last update.
#[inline(always)]
pub fn bounds_of<S: Simd, D: Geometry>(simd: S, store: &Store<D>, slots: &Slots, paths: bool) -> Boxes<S, D> {
    let spans = Spans::<Floats<S>, D>::gather(simd, store, slots);
    let [mut min, mut max] = spans.corners();
    if paths {
        let mut moved = 0;
        for (lane, &slot) in slots.iter().enumerate() {
            moved |= u64::from(store.tags[slot as usize].stamp == store.clock.moved()) << lane;
        }
        let position = gather_trails::<Floats<S>, D>(simd, store, slots)[PREVIOUS]
            .or_else(Mask::from_bitmask(simd, moved), spans.position);
        let before = Spans { position, ..spans }.corners();
        (min, max) = (min.least(before[0]), max.most(before[1]));
    }
    let is_spare = Ints::load_array_ref(simd, slots).simd_eq(NOBODY);
    let infinity: Wide<S, D> = each_axis!(_axis => Floats::splat(simd, f32::INFINITY));
    Boxes { min: infinity.or_else(is_spare, min), max: (-infinity).or_else(is_spare, max) }
}
