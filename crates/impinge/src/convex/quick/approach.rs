//! The faces of a difference, one to a lane, and a ray through them.

use crate::lanes::*;
use crate::tolerance;

/// The first lane that holds the highest number, and that number. There is no NaN.
#[inline(always)]
pub fn highest<S: Simd>(numbers: Floats<S>) -> (usize, f32) {
    let top = numbers.reduce_max() + 0.0;
    (numbers.simd_eq(top).to_bitmask().trailing_zeros() as usize % LANES, top)
}

/// The faces of a difference as something moves towards them. A lane with no face has a gap of minus infinity.
pub struct Approach<S: Simd> {
    /// When it is within `room` of being behind them all, and when it is `room` deep behind them all, soonest.
    near: f32,
    deep: f32,
    /// When it is no longer.
    near_until: f32,
    deep_until: f32,
    /// When it crosses each face inward.
    crossings: Floats<S>,
}

/// What an [`Approach`] comes to.
pub enum Outcome {
    Miss,
    /// Through this lane's face, after this distance.
    Enters(usize, f32),
    Unsure,
}

impl<S: Simd> Approach<S> {
    /// Each lane is a slab: `entry` and `exit` are when its two sides are crossed, and `pace` the time for a length.
    #[inline(always)]
    pub fn new(entry: Floats<S>, exit: Floats<S>, pace: Floats<S>, room: f32) -> Self {
        let margin = pace * room;
        Self {
            near: (entry - margin).reduce_max(),
            deep: (entry + margin).reduce_max(),
            near_until: (exit + margin).reduce_min(),
            deep_until: (exit - margin).reduce_min(),
            crossings: entry,
        }
    }

    #[inline(always)]
    pub fn outcome(&self, length: f32) -> Outcome {
        if (self.near > self.near_until) | (self.near > length) | (self.near_until < 0.0) {
            return Outcome::Miss;
        }
        let (lane, distance) = highest(self.crossings);
        if (self.near > 0.0) & (self.deep < self.deep_until) {
            Outcome::Enters(lane, distance)
        } else {
            Outcome::Unsure
        }
    }
}

/// The time that it takes to close a length at each speed, which stays finite.
#[inline(always)]
pub fn pace<S: Simd>(closing: Floats<S>) -> Floats<S> {
    let one = Floats::splat(closing.simd, 1.0);
    one / closing.abs().most(one * tolerance::STANDSTILL)
}
