//! Boxes and small polygons, with one face of their difference to a lane.
//!
//! These kernels work in `f32` and without branches. Each answers only where rounding cannot change the verdict, and
//! leaves shapes that barely touch to the searches.

mod boxes;
mod polygons;

pub use polygons::Ring;

use super::{Convex, Core, DVec3, Gap, Impact, magnitude};
use crate::lanes::*;
use crate::tolerance;

/// The gap between the cores of a pair in [`Convex::order`], or `Some(None)` if it is wider than `reach`.
#[inline]
pub fn gap(a: &Convex, b: &Convex, reach: f64, needs_point: bool) -> Option<Option<Gap>> {
    match (&a.core, &b.core) {
        _ if a.planar => {
            let rings = (Ring::of(a)?, Ring::of(b)?);
            wide!(simd => polygons::gap(simd, &Pair::new(a, b, 0.0), rings, reach as f32, needs_point))
        }
        (Core::Segment { end }, Core::Box { .. }) => {
            let outside = wide!(simd => boxes::segment_gap(simd, &Pair::new(a, b, 0.0), *end));
            if outside.is_some() || needs_point { outside.map(Some) } else { boxes_depth(a, b, reach) }
        }
        (Core::Box { .. }, Core::Box { .. }) if !needs_point => boxes_depth(a, b, reach),
        _ => None,
    }
}

fn boxes_depth(a: &Convex, b: &Convex, reach: f64) -> Option<Option<Gap>> {
    wide!(simd => boxes::depth(simd, &Pair::new(a, b, 0.0), reach as f32))
}

/// Whether the gap between the cores of a pair in [`Convex::order`] is less than `limit`.
#[inline]
pub fn nearer_than(a: &Convex, b: &Convex, limit: f64) -> Option<bool> {
    let (pair, limit) = (Pair::new(a, b, 0.0), limit as f32);
    let distance = match (&a.core, &b.core) {
        _ if a.planar => {
            let rings = (Ring::of(a)?, Ring::of(b)?);
            wide!(simd => polygons::bound(simd, &pair, rings, limit))?
        }
        (Core::Segment { .. }, Core::Box { .. }) if limit > 0.0 => wide!(simd => boxes::segment_distance(simd, &pair)),
        (Core::Box { .. }, Core::Box { .. }) if limit <= 0.0 => wide!(simd => boxes::widest(simd, &pair)),
        _ => return None,
    };
    ((distance - limit).abs() > pair.room).then_some(distance < limit)
}

/// As [`cast`](super::cast), or `None` to leave it to that.
#[inline]
pub fn cast(a: &Convex, direction: DVec3, length: f32, b: &Convex, slack: f64) -> Option<Option<Impact>> {
    let found = match (&a.core, &b.core) {
        _ if a.planar => {
            let rings = (Ring::of(a)?, Ring::of(b)?);
            wide!(simd => polygons::cast(simd, &Pair::new(a, b, slack), rings, direction, length))
        }
        (Core::Box { .. }, Core::Box { .. }) => {
            wide!(simd => boxes::cast(simd, &Pair::new(a, b, slack), direction, length))
        }
        _ => None,
    };
    Some(found?.filter(|impact| impact.distance as f32 <= length))
}

struct Pair<'a> {
    a: &'a Convex<'a>,
    b: &'a Convex<'a>,
    /// From a's centre to b's.
    offset: DVec3,
    radii: f32,
    slack: f32,
    /// A length that is more than all rounding and the slack.
    room: f32,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    fn new(a: &'a Convex<'a>, b: &'a Convex<'a>, slack: f64) -> Self {
        let (offset, radii) = (b.centre - a.centre, a.radius + b.radius);
        let room = tolerance::beyond_doubt((a.size + b.size + radii) as f32, magnitude(offset) as f32) + slack as f32;
        Self { a, b, offset, radii: radii as f32, slack: slack as f32, room }
    }
}

/// The first lane that holds the highest number, and that number. There is no NaN.
#[inline(always)]
fn highest<S: Simd>(numbers: Floats<S>) -> (usize, f32) {
    let top = numbers.reduce_max() + 0.0;
    (numbers.simd_eq(top).to_bitmask().trailing_zeros() as usize % LANES, top)
}

/// The faces of a difference as something moves towards them. A lane with no face has a gap of minus infinity.
struct Approach<S: Simd> {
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
enum Outcome {
    Miss,
    /// Through this lane's face, after this distance.
    Enters(usize, f32),
    Unsure,
}

impl<S: Simd> Approach<S> {
    /// Each lane is a slab: `entry` and `exit` are when its two sides are crossed, and `pace` the time for a length.
    #[inline(always)]
    fn new(entry: Floats<S>, exit: Floats<S>, pace: Floats<S>, room: f32) -> Self {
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
    fn outcome(&self, length: f32) -> Outcome {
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
fn pace<S: Simd>(closing: Floats<S>) -> Floats<S> {
    let one = Floats::splat(closing.simd, 1.0);
    one / closing.abs().most(one * tolerance::STANDSTILL)
}
