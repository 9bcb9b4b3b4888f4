//! Finding the highest of many scores.

use crate::lanes::*;

/// The first lane that holds the highest number, and that number, whose zero may have either sign. There is no NaN.
#[inline(always)]
pub fn highest<F: Lanes>(numbers: F) -> (usize, f32) {
    let top = numbers.reduce_max();
    (numbers.simd_eq(top).to_bitmask().trailing_zeros() as usize % F::LEN, top)
}

/// The highest score in each lane so far, and `N` numbers that came with it.
pub struct Highest<F: Lanes, const N: usize> {
    pub score: F,
    with: [F; N],
}

impl<F: Lanes, const N: usize> Highest<F, N> {
    #[inline(always)]
    pub fn new(simd: F::Simd) -> Self {
        Self { score: F::splat(simd, f32::NEG_INFINITY), with: [F::splat(simd, 0.0); N] }
    }

    /// The earlier offer wins a tie.
    #[inline(always)]
    pub fn offer(&mut self, score: F, with: [F; N]) {
        let is_higher = score.simd_gt(self.score);
        for (kept, offered) in self.with.iter_mut().zip(with) {
            *kept = is_higher.select(offered, *kept);
        }
        self.score = score.most(self.score);
    }

    /// The winner's lane, its score, and what came with it.
    #[inline(always)]
    pub fn winner(&self) -> (usize, f32, [f32; N]) {
        let ((lane, score), mut with) = (highest(self.score), [0.0; N]);
        for (number, kept) in with.iter_mut().zip(self.with) {
            *number = kept[lane];
        }
        (lane, score, with)
    }
}

/// An index in every lane, to offer with a score. `f32::to_bits` gives it back.
#[inline(always)]
pub fn tag<F: Lanes>(simd: F::Simd, index: usize) -> F {
    F::from_bits(F::Bits::splat(simd, index as u32))
}
