//! A point, a segment or a line against a polyhedron, in its own space and from its centre.

use fearless_simd::f32x8;
use glam::Vec3;

use super::{Entry, Near};
use crate::convex::highest::{Highest, tag};
use crate::convex::hull::BLOCK;
use crate::convex::hull::rows::{Numbers, Rows, Vectors, vectors};
use crate::convex::wide_segments::{Segments, unit_share};
use crate::lanes::*;
use crate::space::{D3, Vector, most};
use crate::tolerance;

/// The normals and heights of a block of planes.
#[inline(always)]
fn planes<S: Simd>(simd: S, rows: &[Numbers; 4]) -> (Vectors<S>, f32x8<S>) {
    (vectors(simd, rows), f32x8::load_array_ref(simd, &rows[3]))
}

/// The normal of the plane with the highest score, among scores that were tagged with their blocks.
#[inline(always)]
fn winning_plane<S: Simd>(rows: &Rows, scores: &Highest<f32x8<S>, 1>) -> (Vec3, f32) {
    let (lane, score, [block]) = scores.winner();
    (rows.plane(block.to_bits() as usize * BLOCK + lane).0, score + 0.0)
}

#[inline(always)]
pub fn entry<S: Simd>(simd: S, rows: &Rows, from: Vec3, direction: Vec3, size: f32) -> Entry<Vec3> {
    let (start, heading) = (Vectors::splat(simd, from), Vectors::splat(simd, direction));
    let (never, always) = (f32x8::splat(simd, f32::NEG_INFINITY), f32x8::splat(simd, f32::INFINITY));
    let (mut enter, mut leave, mut least_below) = (Highest::new(simd), always, always);
    for (block, rows) in rows.planes().iter().enumerate() {
        let (normal, height) = planes(simd, rows);
        let (below, rising) = (height - normal.dot(start), normal.dot(heading));
        let (crossing, level) = (below / rising, rising.simd_eq(0.0));
        enter.offer(rising.simd_lt(0.0).select(crossing, never), [tag(simd, block)]);
        let never_in = level & below.simd_lt(0.0);
        leave = leave.least(rising.simd_gt(0.0).select(crossing, never_in.select(never, always)));
        least_below = least_below.least(below);
    }
    let (normal, distance) = winning_plane(rows, &enter);
    // Rounding must not let a ray through a hull that has no thickness.
    let closing = most(-Vector::dot(normal, direction), 1e-3 * Vector::max_element(direction.abs()));
    let slack = tolerance::BOUNDS_SLACK * (size + Vector::max_element(from.abs()));
    let meets = (distance - leave.reduce_min()) * closing <= slack;
    Entry { meets, distance, normal, starts_inside: least_below.reduce_min() > 0.0 }
}

/// Whether a point is no more than `slack` above any plane.
#[inline(always)]
pub fn is_within_planes<S: Simd>(simd: S, rows: &Rows, point: Vec3, slack: f32) -> bool {
    let (point, mut highest) = (Vectors::splat(simd, point), f32x8::splat(simd, f32::NEG_INFINITY));
    for rows in rows.planes() {
        let (normal, height) = planes(simd, rows);
        highest = highest.most(normal.dot(point) - height);
    }
    !highest.simd_gt(slack).any_true()
}

/// The gap from a point, or from a segment that reaches `end` to each side of it. That is either straight down to the
/// plane that it is highest above, or to an edge.
#[inline(always)]
pub fn nearest<S: Simd>(
    simd: S,
    rows: &Rows,
    (middle, end): (Vec3, Option<Vec3>),
    reach: f32,
    noise: f32,
) -> Option<Option<Near<D3>>> {
    let (centre, mut above) = (Vectors::splat(simd, middle), Highest::new(simd));
    for (block, rows) in rows.planes().iter().enumerate() {
        let (normal, height) = planes(simd, rows);
        let height = if let Some(end) = end { height + normal.dot(Vectors::splat(simd, end)).abs() } else { height };
        above.offer(normal.dot(centre) - height, [tag(simd, block)]);
    }
    let (outward, height) = winning_plane(rows, &above);
    if height > reach + noise {
        return Some(None);
    }
    let lowest = end.map_or(Vec3::ZERO, |end| end * -1f32.copysign(Vector::dot(end, outward)));
    let by_face = Near { distance: height, normal: -outward, on_a: lowest };
    let foot = middle + lowest - outward * height;
    if (end.is_none() && height < -noise)
        || (height > noise && is_within_planes(simd, rows, foot, tolerance::SURE_FOOT * noise))
    {
        return Some(Some(by_face));
    }

    let (way, on_a) = to_edges(simd, rows, middle, end);
    let distance = Vector::length(way);
    let is_apart = height > noise || end.is_some_and(|end| is_parted(simd, rows, middle, end, way, noise * distance));
    let is_sure = is_apart && distance > tolerance::SURE_DIRECTION * noise;
    is_sure.then_some(Some(Near { distance, normal: way / distance, on_a }))
}

/// The shortest way to an edge, and where it starts, from `middle`.
#[inline(always)]
fn to_edges<S: Simd>(simd: S, rows: &Rows, middle: Vec3, end: Option<Vec3>) -> (Vec3, Vec3) {
    let (centre, mut nearest) = (Vectors::splat(simd, middle), Highest::new(simd));
    for rows in rows.edges() {
        let start = vectors(simd, rows) - centre;
        let along = vectors(simd, &rows[3..]);
        let (on_a, on_edge) = match end {
            Some(end) => Segments { start: Vectors::splat(simd, -end), along: Vectors::splat(simd, end + end) }
                .closest(Segments { start, along }),
            None => (
                Vectors::splat(simd, Vec3::ZERO),
                start + along * unit_share(start.dot(along) / -along.length_squared()),
            ),
        };
        let way = on_edge - on_a;
        nearest.offer(
            -way.length_squared(),
            [way[0], way[1], way[2], on_a.dot(Vectors::splat(simd, end.unwrap_or_default()))],
        );
    }
    let (_, _, [x, y, z, along]) = nearest.winner();
    let on_a = end.map_or(Vec3::ZERO, |end| end * (along / most(Vector::dot(end, end), f32::MIN_POSITIVE)));
    (Vec3::new(x, y, z), on_a)
}

/// Whether every vertex is more than `margin` further along `way` than the whole segment is.
#[inline(always)]
fn is_parted<S: Simd>(simd: S, rows: &Rows, middle: Vec3, end: Vec3, way: Vec3, margin: f32) -> bool {
    let (direction, mut lowest) = (Vectors::splat(simd, way), f32x8::splat(simd, f32::INFINITY));
    for points in rows.points() {
        lowest = lowest.least(vectors(simd, points).dot(direction));
    }
    !lowest.simd_le(Vector::dot(middle, way) + Vector::dot(end, way).abs() + margin).any_true()
}
