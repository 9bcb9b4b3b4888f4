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

/// Sixteen colliders' positions and extents, in registers.
#[derive(Clone, Copy)]
pub struct Spans<S: Simd, D: Space> {
    position: Wide<S, D>,
    offset: Wide<S, D>,
    /// With its flags.
    half: Wide<S, D>,
}

#[inline(always)]
fn gather_twins<'a, S: Simd, D: Space>(simd: S, twin: impl Fn(usize) -> &'a Twin<D>) -> [Wide<S, D>; 2] {
    // The first two axes, and the last two, which in 2D are the same.
    macro_rules! two_axes {
        ($chunk:ident) => {
            gather(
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
fn gather_trails<S: Simd, D: Geometry>(simd: S, store: &Store<D>, slots: &Slots) -> [Wide<S, D>; 2] {
    let tags = &store.tags[..];
    gather_twins(
        simd,
        #[inline(always)]
        |lane| &tags[slots[lane] as usize].trail,
    )
}

impl<S: Simd, D: Geometry> Spans<S, D> {
    #[inline(always)]
    pub fn gather(simd: S, store: &Store<D>, slots: &Slots) -> Self {
        let spans = &store.spans[..];
        let span = gather_twins(
            simd,
            #[inline(always)]
            |lane| &spans[slots[lane] as usize],
        );
        let offset = if span[HALF][OFF_CENTRE].is_sign_negative().any_true() {
            gather_trails(simd, store, slots)[OFFSET]
        } else {
            each_axis!(_axis => Floats::splat(simd, 0.0))
        };
        Self { position: span[POSITION], offset, half: span[HALF] }
    }

    /// One collider in every lane.
    #[inline(always)]
    pub fn splat(simd: S, store: &Store<D>, slot: usize) -> Self {
        let (span, offset) = (&store.spans[slot], Wide::splat(simd, store.tags[slot].trail.get(OFFSET)));
        Self { position: Wide::splat(simd, span.get(POSITION)), offset, half: Wide::splat(simd, span.get(HALF)) }
    }

    #[inline(always)]
    pub fn centre(&self) -> Wide<S, D> {
        self.position + self.offset
    }

    /// Exact for aligned boxes, and padded against rounding for the rest.
    #[inline(always)]
    pub fn bounds(&self) -> Boxes<S, D> {
        let (centre, half) = (self.centre(), self.half.abs());
        let magnitude = self.position.abs() + self.offset.abs() + half;
        let is_padded = self.half[PADDED].is_sign_negative();
        let half = each_axis!(axis => half[axis] + magnitude[axis] * tolerance::BOUNDS_SLACK).or_else(is_padded, half);
        Boxes { min: centre - half, max: centre + half }
    }
}

/// The bounds of the colliders in `slots`. With `paths`, they hold all that each has passed since the last update.
#[inline(always)]
pub fn bounds_of<S: Simd, D: Geometry>(simd: S, store: &Store<D>, slots: &Slots, paths: bool) -> Boxes<S, D> {
    let spans = Spans::gather(simd, store, slots);
    let mut boxes = spans.bounds();
    if paths {
        let mut moved = 0;
        for (lane, &slot) in slots.iter().enumerate() {
            moved |= u64::from(store.tags[slot as usize].stamp == store.clock.moved()) << lane;
        }
        let position =
            gather_trails(simd, store, slots)[PREVIOUS].or_else(Mask::from_bitmask(simd, moved), spans.position);
        let before = Spans { position, ..spans }.bounds();
        boxes = Boxes { min: boxes.min.least(before.min), max: boxes.max.most(before.max) };
    }
    let is_spare = Ints::load_array_ref(simd, slots).simd_eq(NOBODY);
    let infinity: Wide<S, D> = each_axis!(_axis => Floats::splat(simd, f32::INFINITY));
    Boxes { min: infinity.or_else(is_spare, boxes.min), max: (-infinity).or_else(is_spare, boxes.max) }
}
