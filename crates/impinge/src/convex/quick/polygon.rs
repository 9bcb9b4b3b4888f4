//! A point, a segment or a line against a polygon, in its own space and from its centre.

use fearless_simd::f32x8;
use glam::Vec2;

use super::{Entry, Near};
use crate::convex::highest::Highest;
use crate::convex::hull::BLOCK;
use crate::convex::hull::polygon::{Octet, Sides};
use crate::convex::wide_segments::unit_share;
use crate::lanes::*;
use crate::space::{D2, least, most};
use crate::tolerance;

#[inline(always)]
fn cross<S: Simd>(a: Octet<S>, b: Octet<S>) -> f32x8<S> {
    a[0] * b[1] - a[1] * b[0]
}

/// Where the stretched sides start, from `origin`, and the ways to their ends.
#[inline(always)]
fn placed<S: Simd>(simd: S, sides: &Sides, origin: Vec2, scale: Vec2) -> (Octet<S>, Octet<S>) {
    let (starts, scale) = (sides.starts(simd), Octet::splat(simd, scale));
    (starts * scale - Octet::splat(simd, origin), (sides.ends(simd) - starts) * scale)
}

/// The gap from a point to the polygon as stretched by `scale`.
#[inline(always)]
pub fn from_point<S: Simd>(simd: S, blocks: &[Sides], point: Vec2, scale: Vec2, noise: f32) -> Option<Near<D2>> {
    let (mut nearest, mut outside) = (Highest::new(simd), 0);
    for sides in blocks {
        let (start, along) = placed(simd, sides, point, scale);
        let way = start + along * unit_share(start.dot(along) / -along.length_squared());
        nearest.offer(-way.length_squared(), [way[0], way[1], along[0], along[1]]);
        outside |= cross(start, along).simd_lt(0.0).to_bitmask();
    }
    let (_, square, [x, y, along_x, along_y]) = nearest.winner();
    let (way, distance, on_a) = (Vec2::new(x, y), square.abs().sqrt(), Vec2::ZERO);
    if outside != 0 && distance > tolerance::SURE_DIRECTION * noise {
        return Some(Near { distance, normal: way / distance, on_a });
    }
    let normal = Vec2::new(-along_y, along_x) / Vec2::new(along_x, along_y).length();
    let is_sure = way.perp_dot(normal).abs() <= tolerance::SURE_POINT * noise && distance > noise;
    is_sure.then_some(Near { distance: if outside != 0 { distance } else { -distance }, normal, on_a })
}

/// The gap from a segment, as its middle and the way to an end, to the polygon as stretched by `scale`, if the two are
/// well apart. Within `reach`, `facing` gets the start of the side that faces the segment, and the way to its end.
#[inline(always)]
pub fn from_segment<S: Simd>(
    simd: S,
    blocks: &[Sides],
    [middle, end]: [Vec2; 2],
    scale: Vec2,
    [reach, noise]: [f32; 2],
    facing: Option<&mut [Vec2; 2]>,
) -> Option<Near<D2>> {
    let (ends, one, mut nearest) = (Octet::splat(simd, end), f32x8::splat(simd, 1.0), Highest::new(simd));
    let (mut beyond_side, mut all_left, mut all_right) = (0, u64::MAX, u64::MAX);
    for sides in blocks {
        let (start, along) = placed(simd, sides, middle, scale);
        let share = (start.dot(ends) * (1.0 / end.length_squared())).most(-one).least(one);
        let (way, per_square) = (start - ends * share, -along.length_squared().recip());
        nearest.offer(-way.length_squared(), [way[0], way[1], share]);
        for (from, share) in [(start + ends, -one), (start - ends, one)] {
            let way = from + along * unit_share(from.dot(along) * per_square);
            nearest.offer(-way.length_squared(), [way[0], way[1], share]);
        }
        beyond_side |= (cross(start, along) + cross(ends, along).abs()).simd_lt(0.0).to_bitmask();
        all_left &= cross(ends, start).simd_gt(0.0).to_bitmask();
        all_right &= cross(ends, start).simd_lt(0.0).to_bitmask();
    }
    // Either of these is all eight bits only if the segment's own line parts the two.
    if beyond_side | (all_left + 1) >> BLOCK | (all_right + 1) >> BLOCK == 0 {
        return None;
    }
    let (_, square, [x, y, share]) = nearest.winner();
    let (way, distance) = (Vec2::new(x, y), square.abs().sqrt());
    if let Some(facing) = facing.filter(|_| distance <= reach) {
        let mut best = Highest::new(simd);
        for sides in blocks {
            let (start, along) = placed(simd, sides, middle, scale);
            let score = cross(along, Octet::splat(simd, way)) * along.length_squared().sqrt().recip();
            best.offer(score, [start[0], start[1], along[0], along[1]]);
        }
        let (_, _, [x, y, along_x, along_y]) = best.winner();
        *facing = [Vec2::new(x, y), Vec2::new(along_x, along_y)];
    }
    (distance > tolerance::SURE_DIRECTION * noise).then_some(Near {
        distance,
        normal: way / distance,
        on_a: end * share,
    })
}

/// Whether a point is no more than `slack` outside any side.
#[inline(always)]
pub fn is_within_sides<S: Simd>(simd: S, blocks: &[Sides], point: Vec2, slack: f32) -> bool {
    let (point, mut outside) = (Octet::splat(simd, point), 0);
    for sides in blocks {
        let along = sides.ends(simd) - sides.starts(simd);
        outside |= cross(along, sides.starts(simd) - point).simd_gt(along.abs().max_element() * slack).to_bitmask();
    }
    outside == 0
}

/// Two sides judge the corner that they share alike, so no line passes between them.
#[inline(always)]
pub fn entry<S: Simd>(simd: S, blocks: &[Sides], from: Vec2, direction: Vec2) -> Entry<Vec2> {
    let (origin, heading) = (Octet::splat(simd, from), Octet::splat(simd, direction));
    let (mut crossed, mut has_left, mut has_right) = ([usize::MAX; 2], false, false);
    for (block, sides) in blocks.iter().enumerate() {
        let (start, end) = (cross(heading, sides.starts(simd) - origin), cross(heading, sides.ends(simd) - origin));
        let is_met = start.least(end).simd_le(0.0) & start.most(end).simd_ge(0.0);
        for (side, is_way) in crossed.iter_mut().zip([start.simd_gt(end), start.simd_lt(end)]) {
            let lanes = (is_met & is_way).to_bitmask();
            *side = std::hint::select_unpredictable(lanes != 0, block * BLOCK + lanes.trailing_zeros() as usize, *side);
        }
        (has_left, has_right) = (has_left | start.simd_gt(0.0).any_true(), has_right | start.simd_lt(0.0).any_true());
    }
    let (Some(entered), Some(left)) = (blocks.get(crossed[0] / BLOCK), blocks.get(crossed[1] / BLOCK)) else {
        return Entry::MISS;
    };
    let crossing = |sides: &Sides, side: usize| {
        let (start, end, along) =
            (sides.start(side) - from, sides.end(side) - from, sides.end(side) - sides.start(side));
        // A line that runs almost within a side must still cross it between its ends.
        let [first, second] = [start, end].map(|corner| corner.dot(direction) / direction.length_squared());
        least(most(start.perp_dot(along) / direction.perp_dot(along), least(first, second)), most(first, second))
    };
    let distance = crossing(entered, crossed[0]);
    let starts_inside = distance < 0.0 && has_left && has_right && crossing(left, crossed[1]) > 0.0;
    Entry { meets: true, distance, normal: (entered.start(crossed[0]) - entered.end(crossed[0])).perp(), starts_inside }
}
