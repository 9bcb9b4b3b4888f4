//! The faces of a difference, one to a lane, and a ray through them.

use crate::lanes::*;
use crate::space::{least, most};
use crate::tolerance;

/// The faces of a difference as something moves towards them.
pub struct Approach<F: Lanes> {
    /// When it is within `room` of being behind them all, and when it is `room` deep behind them all, soonest.
    near: F,
    deep: F,
    /// When it is no longer.
    near_until: F,
    deep_until: F,
    room: f32,
}

impl<F: Lanes> Approach<F> {
    #[inline(always)]
    pub fn new(simd: F::Simd, room: f32) -> Self {
        let never = F::splat(simd, f32::INFINITY);
        Self { near: -never, deep: -never, near_until: never, deep_until: never, room }
    }

    /// Each lane is a slab: `entry` and `exit` are when its two sides are crossed, and `pace` the time for a length.
    #[inline(always)]
    pub fn add(&mut self, entry: F, exit: F, pace: F) {
        let margin = pace * self.room;
        (self.near, self.deep) = ((entry - margin).most(self.near), (entry + margin).most(self.deep));
        self.near_until = (exit + margin).least(self.near_until);
        self.deep_until = (exit - margin).least(self.deep_until);
    }

    /// Whether it enters within `length`, from a clear start.
    #[inline(always)]
    pub fn enters(&self, length: f32) -> Option<bool> {
        let near = self.near.reduce_max();
        if most(near, 0.0) > least(self.near_until.reduce_min(), length) {
            return Some(false);
        }
        ((near > 0.0) & (self.deep.reduce_max() < self.deep_until.reduce_min())).then_some(true)
    }
}

/// The time that it takes to close a length at each speed, which stays finite.
#[inline(always)]
pub fn pace<F: Lanes>(closing: F) -> F {
    let one = F::splat(closing.token(), 1.0);
    one / closing.abs().most(one * tolerance::STANDSTILL)
}
