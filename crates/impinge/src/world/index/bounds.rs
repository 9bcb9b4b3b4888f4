//! The bounds of colliders, sixteen at a time.

use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;
use crate::tolerance;
use crate::tree::Boxes;
use crate::world::store::{NOBODY, Span, Store};

pub type Slots = [u32; LANES];

/// Sixteen [`Span`]s in registers.
#[derive(Clone, Copy)]
pub struct Spans<S: Simd, D: Space> {
    pub position: Wide<S, D>,
    pub previous: Wide<S, D>,
    pub offset: Wide<S, D>,
    pub half: Wide<S, D>,
}

impl<S: Simd, D: Geometry> Spans<S, D> {
    #[inline(always)]
    pub fn gather(simd: S, store: &Store<D>, slots: &Slots) -> Self {
        let spans = &store.spans[..];
        let by_axis = D::axes(
            #[inline(always)]
            |axis| {
                gather(
                    simd,
                    #[inline(always)]
                    |lane| &spans[slots[lane] as usize].0[axis],
                )
            },
        );
        Self::from_fn(
            #[inline(always)]
            |axis, field| by_axis[axis][field],
        )
    }

    #[inline(always)]
    pub fn splat(simd: S, span: &Span<D>) -> Self {
        Self::from_fn(
            #[inline(always)]
            |axis, field| Floats::splat(simd, span.0[axis][field]),
        )
    }

    #[inline(always)]
    fn from_fn(number: impl Fn(usize, usize) -> Floats<S>) -> Self {
        Self {
            position: each_axis!(axis => number(axis, Span::<D>::POSITION)),
            previous: each_axis!(axis => number(axis, Span::<D>::PREVIOUS)),
            offset: each_axis!(axis => number(axis, Span::<D>::OFFSET)),
            half: each_axis!(axis => number(axis, Span::<D>::HALF)),
        }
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
        let is_padded = self.half[0].is_sign_negative();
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
        let moved = store.clock.moved();
        let lanes =
            (0..LANES).fold(0, |bits, lane| bits | u64::from(store.tags[slots[lane] as usize].stamp == moved) << lane);
        let position = spans.previous.or_else(Mask::from_bitmask(simd, lanes), spans.position);
        let before = Spans { position, ..spans }.bounds();
        boxes = Boxes { min: boxes.min.least(before.min), max: boxes.max.most(before.max) };
    }
    let is_spare = Ints::load_array_ref(simd, slots).simd_eq(NOBODY);
    let infinity: Wide<S, D> = each_axis!(_axis => Floats::splat(simd, f32::INFINITY));
    Boxes { min: infinity.or_else(is_spare, boxes.min), max: (-infinity).or_else(is_spare, boxes.max) }
}
