//! A point, a segment or a line against a polyhedron, in its own space and from its centre.

use fearless_simd::f32x8;
use glam::Vec3;

use super::{Entry, NOTHING, Near};
use crate::convex::highest::Highest;
use crate::convex::hull::rows::{Numbers, Rows, Vectors, vectors};
use crate::convex::wide_segments::{Segments, unit_share};
use crate::lanes::*;
use crate::space::{D3, Vector, least, most};
use crate::tolerance;

/// The normals and heights of a block of planes.
#[inline(always)]
fn planes<S: Simd>(simd: S, rows: &[Numbers; 4]) -> (Vectors<S>, f32x8<S>) {
    (vectors(simd, rows), f32x8::load_array_ref(simd, &rows[3]))
}

/// The normal that was offered with the highest score, and that score.
#[inline(always)]
fn winning_plane<S: Simd>(scores: Highest<f32x8<S>, 3>) -> (Vec3, f32) {
    let (score, normal) = scores.winner();
    (normal.into(), score)
}

/// Where a line enters what is no more than `slack` above any plane, and when it leaves.
#[inline(always)]
fn passage<S: Simd>(simd: S, rows: &Rows, from: Vec3, direction: Vec3, slack: f32) -> (Entry<Vec3>, f32) {
    let (start, heading) = (Vectors::splat(simd, from), Vectors::splat(simd, direction));
    let (never, always) = (f32x8::splat(simd, f32::NEG_INFINITY), f32x8::splat(simd, f32::INFINITY));
    let (mut enter, mut leave, mut least_below) = (Highest::new(simd), always, always);
    for rows in rows.planes() {
        let (normal, height) = planes(simd, rows);
        let (below, rising) = (height - normal.dot(start) + slack, normal.dot(heading));
        let (crossing, level) = (below / rising, rising.simd_eq(0.0));
        enter.offer(rising.simd_lt(0.0).select(crossing, never), normal.0);
        let never_in = level & below.simd_lt(0.0);
        leave = leave.least(rising.simd_gt(0.0).select(crossing, never_in.select(never, always)));
        least_below = least_below.least(below);
    }
    let ((normal, distance), leave) = (winning_plane(enter), leave.reduce_min());
    (Entry { meets: distance <= leave, distance, normal, starts_inside: least_below.reduce_min() > 0.0 }, leave)
}

#[inline(always)]
pub fn entry<S: Simd>(simd: S, rows: &Rows, from: Vec3, direction: Vec3, size: f32) -> Entry<Vec3> {
    let (entry, leave) = passage(simd, rows, from, direction, NOTHING);
    // Rounding must not let a ray through a hull that has no thickness.
    let closing =
        most(-Vector::dot(entry.normal, direction), tolerance::GRAZING * Vector::max_element(direction.abs()));
    let slack = tolerance::BOUNDS_SLACK * (size + Vector::max_element(from.abs()));
    if entry.meets || (entry.distance - leave) * closing > slack {
        return entry;
    }
    let (meets, distance) = near_miss(rows, from, direction, slack, entry.distance);
    Entry { meets, distance, ..entry }
}

/// Whether a line comes within `slack` of a hull, and the nearest to `distance` at which it is there.
#[cold]
fn near_miss(rows: &Rows, from: Vec3, direction: Vec3, slack: f32, distance: f32) -> (bool, f32) {
    let (entry, leave) = wide!(simd => passage(simd, rows, from, direction, slack));
    (entry.meets, least(distance, leave))
}

/// Whether a point is no more than `slack` above any plane.
#[inline(always)]
pub fn is_within_planes<S: Simd>(simd: S, rows: &Rows, point: Vec3, slack: f32) -> bool {
    !heights(simd, rows, Probe { middle: point, rod: None }).simd_gt(slack).any_true()
}

/// A point, or a segment around it of this unit axis and half length.
#[derive(Clone, Copy)]
pub struct Probe {
    pub middle: Vec3,
    pub rod: Option<(Vec3, f32)>,
}

impl Probe {
    /// How high above each plane it is at its lowest.
    #[inline(always)]
    fn above<S: Simd>(&self, simd: S, rows: &[Numbers; 4]) -> f32x8<S> {
        let (normal, mut height) = planes(simd, rows);
        if let Some((axis, half)) = self.rod {
            height += normal.dot(Vectors::splat(simd, axis * half)).abs();
        }
        normal.dot(Vectors::splat(simd, self.middle)) - height
    }

    /// The gap along the shortest of ways, each of which was offered with the place on the axis where it starts.
    #[inline(always)]
    fn shortest<S: Simd>(&self, ways: Highest<f32x8<S>, 4>) -> (Near<D3>, Vec3) {
        let (square, [x, y, z, place]) = ways.winner();
        let (way, distance) = (Vec3::new(x, y, z), square.abs().sqrt());
        (Near { distance, normal: way / distance, on_a: self.rod.map_or(Vec3::ZERO, |(axis, _)| axis * place) }, way)
    }
}

/// The gap from a probe, which ends at a vertex, straight down on the plane that it is highest above, or at an edge.
#[inline(always)]
pub fn nearest<S: Simd>(simd: S, rows: &Rows, probe: Probe, reach: f32, noise: f32) -> Option<Option<Near<D3>>> {
    if reach < f32::INFINITY && heights(simd, rows, probe).simd_gt(reach + noise).any_true() {
        return Some(None);
    }
    let ((near, way), sure_gap) = (to_vertices(simd, rows, probe), tolerance::SURE_DIRECTION * noise);
    let all_the_way = near.distance * (near.distance - tolerance::SURE_POINT * noise);
    if near.distance > sure_gap && is_parted(simd, rows, probe, way, all_the_way) {
        return Some(Some(near));
    }

    let mut above = Highest::new(simd);
    for rows in rows.planes() {
        above.offer(probe.above(simd, rows), planes(simd, rows).0.0);
    }
    let (outward, height) = winning_plane(above);
    let on_a = probe.rod.map_or(Vec3::ZERO, |(axis, half)| axis * -half.copysign(Vector::dot(axis, outward)));
    let by_face = Near { distance: height, normal: -outward, on_a };
    if probe.rod.is_none() && height < -noise {
        return Some(Some(by_face));
    } else if height > noise {
        // Only a foot that is clearly off the face proves that an edge is nearer.
        let off_face = heights(simd, rows, Probe { middle: probe.middle + on_a - outward * height, rod: None });
        if !off_face.simd_gt(tolerance::OFF_FACE * noise).any_true() {
            return (!off_face.simd_gt(tolerance::SURE_POINT * noise).any_true()).then_some(Some(by_face));
        }
    }

    let (near, way) = to_edges(simd, rows, probe);
    let is_apart = height > noise || (probe.rod.is_some() && is_parted(simd, rows, probe, way, noise * near.distance));
    (is_apart && near.distance > sure_gap).then_some(Some(near))
}

#[inline(always)]
fn to_vertices<S: Simd>(simd: S, rows: &Rows, probe: Probe) -> (Near<D3>, Vec3) {
    let mut ways = Highest::new(simd);
    for rows in rows.points() {
        let (mut way, mut place) = (vectors(simd, rows) - Vectors::splat(simd, probe.middle), f32x8::splat(simd, 0.0));
        if let Some((axis, half)) = probe.rod {
            let (axis, half) = (Vectors::splat(simd, axis), f32x8::splat(simd, half));
            place = way.dot(axis).most(-half).least(half);
            way = way - axis * place;
        }
        ways.offer(-way.length_squared(), [way[0], way[1], way[2], place]);
    }
    probe.shortest(ways)
}

#[inline(always)]
fn to_edges<S: Simd>(simd: S, rows: &Rows, probe: Probe) -> (Near<D3>, Vec3) {
    let mut ways = Highest::new(simd);
    for rows in rows.edges() {
        let (start, along) = (vectors(simd, rows) - Vectors::splat(simd, probe.middle), vectors(simd, &rows[3..]));
        let (place, way) = match probe.rod {
            Some((axis, half)) => {
                Segments { start, along }.nearest_to(Vectors::splat(simd, axis), f32x8::splat(simd, half))
            }
            None => (f32x8::splat(simd, 0.0), start + along * unit_share(start.dot(along) / -along.length_squared())),
        };
        ways.offer(-way.length_squared(), [way[0], way[1], way[2], place]);
    }
    probe.shortest(ways)
}

/// How high the whole probe is above some plane, with the highest of all in one of the lanes.
#[inline(always)]
fn heights<S: Simd>(simd: S, rows: &Rows, probe: Probe) -> f32x8<S> {
    let mut highest = f32x8::splat(simd, f32::NEG_INFINITY);
    for rows in rows.planes() {
        highest = highest.most(probe.above(simd, rows));
    }
    highest
}

/// Whether every vertex is more than `margin` further along `way` than the whole probe is.
#[inline(always)]
fn is_parted<S: Simd>(simd: S, rows: &Rows, probe: Probe, way: Vec3, margin: f32) -> bool {
    let mut lowest = f32x8::splat(simd, f32::INFINITY);
    for rows in rows.points() {
        lowest =
            lowest.least((vectors(simd, rows) - Vectors::splat(simd, probe.middle)).dot(Vectors::splat(simd, way)));
    }
    let front = probe.rod.map_or(margin, |(axis, half)| Vector::dot(axis, way).abs() * half + margin);
    !lowest.simd_le(front).any_true()
}
