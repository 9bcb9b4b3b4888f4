//! A point, a segment or a line against a polygon, in its own space.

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
    let (square, [x, y, along_x, along_y]) = nearest.winner();
    let (way, distance, on_a) = (Vec2::new(x, y), square.abs().sqrt(), Vec2::ZERO);
    if outside != 0 && distance > tolerance::SURE_DIRECTION * noise {
        return Some(Near { distance, normal: way / distance, on_a });
    }
    let normal = Vec2::new(-along_y, along_x) / Vec2::new(along_x, along_y).length();
    // The far side of a sliver may seem as near as the one that faces the point.
    let sign = if outside != 0 { 1.0 } else { -1.0 };
    let is_sure = way.perp_dot(normal).abs() <= tolerance::SURE_POINT * noise && way.dot(normal) * sign > noise;
    is_sure.then_some(Near { distance: distance * sign, normal, on_a })
}

/// The gap from a segment, as its middle and the way to an end, to the polygon as stretched by `scale`.
///
/// `facing` gets the start of the side with the widest gap, and the way to its end. Only then may the two overlap.
#[inline(always)]
pub fn from_segment<S: Simd>(
    simd: S,
    blocks: &[Sides],
    [middle, end]: [Vec2; 2],
    scale: Vec2,
    noise: f32,
    facing: Option<&mut [Vec2; 2]>,
) -> Option<Near<D2>> {
    let (ends, one, mut nearest) = (Octet::splat(simd, end), f32x8::splat(simd, 1.0), Highest::new(simd));
    let (mut widest, mut beyond_side, mut left, mut right) = (Highest::new(simd), 0, one * f32::MIN, one * f32::MAX);
    for sides in blocks {
        let (start, along) = placed(simd, sides, middle, scale);
        let share = (start.dot(ends) * (1.0 / end.length_squared())).most(-one).least(one);
        let (way, per_square) = (start - ends * share, along.length_squared().recip());
        nearest.offer(-way.length_squared(), [way[0], way[1], share]);
        for (from, share) in [(start + ends, -one), (start - ends, one)] {
            let way = from + along * unit_share(from.dot(along) * -per_square);
            nearest.offer(-way.length_squared(), [way[0], way[1], share]);
        }
        let (gap, aside) = (cross(along, start) - cross(ends, along).abs(), cross(ends, start));
        (beyond_side, left, right) =
            (beyond_side | gap.simd_gt(0.0).to_bitmask(), aside.most(left), aside.least(right));
        if facing.is_some() {
            widest.offer(gap * gap.abs() * per_square, [start[0], start[1], along[0], along[1]]);
        }
    }
    let (left, right) = (left.reduce_max(), right.reduce_min());
    let are_apart = (beyond_side != 0) | (most(right, -left) > 0.0);
    if let Some(facing) = facing {
        let (signed_square, [x, y, along_x, along_y]) = widest.winner();
        *facing = [Vec2::new(x, y), Vec2::new(along_x, along_y)];
        if !are_apart {
            let (by_side, by_line) = (signed_square.abs().sqrt(), least(-right, left) / end.length());
            let (depth, across) = if by_line < by_side {
                (by_line, end * 1f32.copysign(left + right + 0.0))
            } else {
                (by_side, facing[1])
            };
            let normal = across.perp() / across.length();
            return (depth > noise && normal.is_finite()).then_some(Near {
                distance: -depth,
                normal,
                on_a: Vec2::ZERO,
            });
        }
    }
    let (square, [x, y, share]) = nearest.winner();
    let (way, distance) = (Vec2::new(x, y), square.abs().sqrt());
    (are_apart && distance > tolerance::SURE_DIRECTION * noise).then_some(Near {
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
pub fn entry<S: Simd>(simd: S, blocks: &[Sides], from: Vec2, direction: Vec2, size: f32) -> Entry<Vec2> {
    let (origin, heading) = (Octet::splat(simd, from), Octet::splat(simd, direction));
    let (mut left, mut right) = (f32x8::splat(simd, f32::MIN), f32x8::splat(simd, f32::MAX));
    for sides in blocks {
        let aside = cross(heading, sides.starts(simd) - origin);
        (left, right) = (aside.most(left), aside.least(right));
    }
    // A line that misses only by rounding is moved up to the polygon, or it could pass between two that are flush.
    let (left, right) = (left.reduce_max(), right.reduce_min());
    let shift = most(right, least(left, 0.0));
    if shift.abs() > tolerance::BOUNDS_SLACK * (size + from.abs().max_element()) * direction.abs().max_element() {
        return Entry::MISS;
    }
    let mut crossed = [usize::MAX; 2];
    for (block, sides) in blocks.iter().enumerate() {
        let (start, end) =
            (cross(heading, sides.starts(simd) - origin) - shift, cross(heading, sides.ends(simd) - origin) - shift);
        let is_met = start.least(end).simd_le(0.0) & start.most(end).simd_ge(0.0);
        for (side, is_way) in crossed.iter_mut().zip([start.simd_gt(end), start.simd_lt(end)]) {
            let lanes = (is_met & is_way).to_bitmask();
            *side = std::hint::select_unpredictable(lanes != 0, block * BLOCK + lanes.trailing_zeros() as usize, *side);
        }
    }
    let (Some(entered), Some(leaves)) = (blocks.get(crossed[0] / BLOCK), blocks.get(crossed[1] / BLOCK)) else {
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
    let starts_inside = distance < 0.0 && left > 0.0 && right < 0.0 && crossing(leaves, crossed[1]) > 0.0;
    Entry { meets: true, distance, normal: (entered.start(crossed[0]) - entered.end(crossed[0])).perp(), starts_inside }
}
