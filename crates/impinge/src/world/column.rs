//! A vector for each slot.

use std::ops::{Deref, DerefMut};

use super::lazy::clone_by_field;
use super::room;
use crate::lanes::*;
use crate::space::{Space, Vector};

/// So many zero vectors follow the last slot's, so that one load of four numbers fetches any.
const SPARE: usize = 2;
/// About how many bytes a core keeps near it.
const CACHE: usize = 512 * 1024;

/// The vectors lie end to end. Updates read them in spatial order, which is random order in memory, and then what
/// counts is how many pages they fill.
#[derive(Debug)]
pub struct Column<D: Space> {
    vectors: Vec<D::Vector>,
}
clone_by_field!(Column<D: Space> { vectors });

impl<D: Space> Column<D> {
    pub fn new() -> Self {
        Self { vectors: Vec::new() }
    }

    /// Fills it with zeros as far as this slot, and on to a multiple of sixteen.
    #[inline]
    pub fn reach(&mut self, slot: usize) {
        room::lengthen(&mut self.vectors, (slot + 1).next_multiple_of(LANES) + SPARE, D::Vector::ZERO);
    }

    #[inline]
    pub fn get_or_zero(&self, slot: usize) -> D::Vector {
        self.get(slot).copied().unwrap_or(D::Vector::ZERO)
    }

    #[inline(always)]
    pub fn gather<F: Lanes>(&self, simd: F::Simd, slots: &[u32]) -> WideOf<F, D> {
        let last = self.first_spare();
        self.gather_by(
            simd,
            #[inline(always)]
            |lane| Some(slots[lane] as usize).filter(|&slot| slot <= last).expect("the slot exists"),
        )
    }

    /// For a column that may be too short, but is not empty.
    #[inline(always)]
    pub fn gather_or_zero<F: Lanes>(&self, simd: F::Simd, slots: &[u32]) -> WideOf<F, D> {
        let last = self.first_spare();
        self.gather_by(
            simd,
            #[inline(always)]
            |lane| last.min(slots[lane] as usize),
        )
    }

    /// The vectors of sixteen slots in a row.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> Wide<S, D> {
        assert!(first.saturating_add(LANES) <= self.first_spare());
        self.gather_by(
            simd,
            #[inline(always)]
            |lane| first + lane,
        )
    }

    #[inline(always)]
    fn first_spare(&self) -> usize {
        self.len().checked_sub(SPARE).expect("it reaches a slot")
    }

    #[inline(always)]
    fn gather_by<F: Lanes>(&self, simd: F::Simd, slot: impl Fn(usize) -> usize) -> WideOf<F, D> {
        let vectors = &self.vectors[..];
        let rows = gather::<F>(
            simd,
            #[inline(always)]
            |lane| D::numbers(&vectors[slot(lane)..][..SPARE]).first_chunk().expect("two vectors have four numbers"),
        );
        each_axis!(axis => rows[axis])
    }

    /// Asks for some slots' vectors, ahead of need, if they may be far away.
    #[inline(always)]
    pub fn ask_for<S: Simd>(&self, simd: S, slots: &[u32]) {
        if size_of_val(&self[..]) <= CACHE {
            return;
        }
        for &slot in slots {
            let first = self.as_ptr().wrapping_add(slot as usize).cast::<f32>();
            prefetch(simd, first, 1);
            prefetch(simd, first.wrapping_add(3), 1);
        }
    }

    /// Writes to each cache line, and changes nothing. Once another core has read a line, the next write must wait for
    /// that core to give it up. Here many such waits overlap, and in the setters they would not.
    pub fn reclaim(&mut self) {
        let one = std::hint::black_box(1.0);
        self.iter_mut().step_by(size_of::<Row>() / size_of::<D::Vector>()).for_each(|vector| vector[0] *= one);
    }
}

impl<D: Space> Deref for Column<D> {
    type Target = [D::Vector];

    #[inline(always)]
    fn deref(&self) -> &[D::Vector] {
        &self.vectors
    }
}

impl<D: Space> DerefMut for Column<D> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [D::Vector] {
        &mut self.vectors
    }
}
