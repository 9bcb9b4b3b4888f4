//! Finding the highest of many scores.

use fearless_simd::{f32x4, f32x8};

use crate::lanes::*;

/// The first lane that holds the highest number, and that number, whose zero may have either sign. There is no NaN.
#[inline(always)]
pub fn highest<F: Lanes>(numbers: F) -> (usize, f32) {
    let top = numbers.reduce_max();
    (numbers.simd_eq(top).to_bitmask().trailing_zeros() as usize % F::LEN, top)
}

/// The highest score in each lane so far, and `N` numbers that came with it.
#[derive(Clone, Copy)]
pub struct Highest<F: Lanes, const N: usize> {
    score: F,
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

    #[inline(always)]
    fn map<G: Lanes>(self, change: impl Fn(F) -> G) -> Highest<G, N> {
        let score = change(self.score);
        let mut with = [score; N];
        for (new, old) in with.iter_mut().zip(self.with) {
            *new = change(old);
        }
        Highest { score, with }
    }
}

impl<S: Simd, const N: usize> Highest<f32x8<S>, N> {
    /// The highest score of all, and what came with it. Lane 0 wins a tie.
    ///
    /// Lanes play off in registers, in a third of the time that finding the lane and then reading it takes.
    #[inline(always)]
    pub fn winner(self) -> (f32, [f32; N]) {
        macro_rules! moved {
            ($all:expr, $row:ident: $type:ty => $moved:expr) => {
                $all.map(
                    #[inline(always)]
                    |$row: $type| $moved,
                )
            };
        }
        let (mut left, high) =
            (moved!(self, row: f32x8<S> => row.split().0), moved!(self, row: f32x8<S> => row.split().1));
        left.offer(high.score, high.with);
        let far = moved!(left, row: f32x4<S> => row.rotate_elements_left::<2>());
        left.offer(far.score, far.with);
        let next = moved!(left, row: f32x4<S> => row.rotate_elements_left::<1>());
        left.offer(next.score, next.with);
        let mut with = [0.0; N];
        for (number, row) in with.iter_mut().zip(left.with) {
            *number = row[0];
        }
        (left.score[0], with)
    }
}

/// The numbers from `first` on, to offer with scores. `f32::to_bits` gives one back.
#[inline(always)]
pub fn places<S: Simd>(simd: S, first: usize) -> f32x8<S> {
    f32x8::from_bits(lane_numbers_of::<f32x8<S>>(simd) + first as u32)
}
