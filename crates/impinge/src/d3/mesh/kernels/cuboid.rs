//! A box against sixteen triangles, by the thirteen axes that can part them.

use glam::Vec3;

use super::slabs::{Parting, Slab, Span};
use super::{Core, Touch, Triangles, Vectors, least_lane};
use crate::lanes::*;
use crate::space::{Vector, least, most};
use crate::tolerance;

/// Calls `visit(slab, its axis's length)`.
#[inline(always)]
fn each_edge_slab<S: Simd>(triangles: &Triangles<S>, half: Vectors<S>, mut visit: impl FnMut((Slab<S>, Floats<S>))) {
    for edge in 0..3 {
        visit(Slab::of_edge(triangles, edge, 0, half));
        visit(Slab::of_edge(triangles, edge, 1, half));
        visit(Slab::of_edge(triangles, edge, 2, half));
    }
}

/// The widest gap. It stops early if no lane's can be `limit` or less.
#[simd]
pub fn full_parting<S: Simd>(simd: S, core: &Core, triangles: &Triangles<S>, lanes: Mask<S>, limit: f32) -> Parting<S> {
    let (mut parting, half, boxes) = (Parting::new(simd), Wide::splat(simd, core.half), triangles.boxes());
    parting.consider(Slab::of_face(triangles, triangles.normal(), half));
    let face = parting;
    for axis in 0..3 {
        parting.consider(Slab::of_side(&boxes, axis, half));
    }
    if (lanes & parting.gap.simd_le(limit)).any_true() {
        each_edge_slab(
            triangles,
            half,
            #[inline(always)]
            |(slab, length)| parting.consider(slab.divided(length)),
        );
    }
    // Where the plane is as good a way out as any, its normal wins: so seams leave no trace in normals.
    let is_flush = (parting.gap - face.gap).simd_le(core.tolerance(simd, triangles));
    Parting { gap: parting.gap, normal: face.normal.or_else(is_flush, parting.normal) }
}

#[simd]
pub fn overlaps<S: Simd>(simd: S, core: &Core, triangles: &Triangles<S>, lanes: Mask<S>, side_gaps: Floats<S>) -> bool {
    let (half, limit) = (Wide::splat(simd, core.half), -core.tolerance(simd, triangles));
    let mut gap = side_gaps - limit;
    each_edge_slab(
        triangles,
        half,
        #[inline(always)]
        |(slab, length)| gap = (slab.gap() - limit * length).most(gap),
    );
    gap = (Slab::of_face(triangles, triangles.normal(), half).gap() - limit).most(gap);
    (lanes & gap.simd_lt(0.0)).any_true()
}

#[simd]
pub fn nearest<S: Simd>(simd: S, core: &Core, triangles: &Triangles<S>, lanes: u64, limit: f32) -> Option<Touch> {
    let lanes = Mask::from_bitmask(simd, lanes);
    let parting = full_parting(simd, core, triangles, lanes, limit);
    resting_touch(core, triangles, &parting, lanes & parting.gap.simd_le(limit))
}

#[inline(always)]
fn resting_touch<S: Simd>(
    core: &Core,
    triangles: &Triangles<S>,
    parting: &Parting<S>,
    lanes: Mask<S>,
) -> Option<Touch> {
    let lane = least_lane(parting.gap, lanes)?;
    let (distance, normal) = (parting.gap[lane], parting.normal.lane(lane));
    Some(Touch { lane, distance, point: resting_point(core, triangles.lane(lane), distance, normal), normal })
}

#[inline]
pub fn resting_point(core: &Core, corners: [Vec3; 3], gap: f32, normal: Vec3) -> Vec3 {
    common_point(corners, core.half + (most(gap, 0.0) + core.least_tolerance()), normal)
}

#[simd]
pub fn sweep<S: Simd>(
    simd: S,
    core: &Core,
    triangles: &Triangles<S>,
    lanes: u64,
    direction: Vec3,
    limit: f32,
) -> Option<Touch> {
    let (heading, tolerance, zero) =
        (Wide::splat(simd, direction), core.tolerance(simd, triangles), Floats::splat(simd, 0.0));
    // Anything thinner could pass through a triangle without ever overlapping it.
    let half = Wide::splat(simd, core.half).most(Wide([tolerance * 2.0; 3]));

    let (mut span, boxes, lanes) = (Span::new(simd), triangles.boxes(), Mask::from_bitmask(simd, lanes));
    for axis in 0..3 {
        span.clip(Slab::of_side(&boxes, axis, half), heading[axis], tolerance);
    }
    if !(lanes & span.is_open(limit)).any_true() {
        return None;
    }
    let face = Slab::of_face(triangles, triangles.normal(), half);
    let face_speed = face.axis.dot(heading);
    span.clip(face, face_speed, tolerance);
    if !(lanes & span.is_open(limit)).any_true() {
        return None;
    }
    each_edge_slab(
        triangles,
        half,
        #[inline(always)]
        |(slab, length)| span.clip(slab, slab.axis.dot(heading), tolerance * length),
    );

    let (mut is_hit, distance) = (lanes & span.is_open(limit), span.touch.most(zero));
    let is_rising = face_speed.simd_gt(0.0);
    let face_gap = is_rising.select(face.low, -face.high) - face_speed.abs() * distance;
    let mut normal = (-face.axis).or_else(is_rising, face.axis).or_else(face_gap.simd_ge(-tolerance), span.normal);

    let starts_deep = is_hit & span.entry.simd_le(0.0);
    if starts_deep.any_true() {
        let parting = full_parting(simd, core, triangles, starts_deep, f32::INFINITY);
        let inside = resting_touch(core, triangles, &parting, starts_deep & parting.gap.simd_lt(-tolerance));
        if inside.is_some() {
            return inside;
        }
        // Only the added thickness is in. A flat box within the plane is on neither side of it, and may go either way.
        let is_closing = parting.normal.dot(heading).simd_lt(0.0) & parting.gap.simd_ne(0.0);
        is_hit &= is_closing | !starts_deep;
        normal = parting.normal.or_else(starts_deep, normal);
    }

    let lane = least_lane(distance, is_hit)?;
    let (shift, normal, [a, b, c]) = (direction * distance[lane], normal.lane(lane), triangles.lane(lane));
    let normal = normal / Vector::length(normal);
    let point = common_point([a - shift, b - shift, c - shift], half.lane(lane) + tolerance[lane], normal) + shift;
    Some(Touch { lane, distance: distance[lane], point, normal })
}

/// A point of a triangle that lies in a box which reaches it.
fn common_point(corners: [Vec3; 3], half: Vec3, normal: Vec3) -> Vec3 {
    for edge in 0..3 {
        let (from, along) = (corners[edge], corners[(edge + 1) % 3] - corners[edge]);
        let (mut entry, mut exit) = (0.0, 1.0);
        for axis in 0..3 {
            let side = half[axis].copysign(along[axis]);
            entry = most((-side - from[axis]) / along[axis], entry);
            exit = least((side - from[axis]) / along[axis], exit);
        }
        if entry <= exit {
            return from + along * ((entry + exit) * 0.5);
        }
    }
    // No edge enters the box, so all of the plane that is in the box belongs to the triangle.
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let across = (b - a).cross(c - a);
    let length = across.length();
    let (face, plane) = if length > 0.0 {
        ((across / length).as_vec3(), (across.dot(a) / length) as f32)
    } else {
        (normal, Vector::dot(normal, corners[0]))
    };
    let tip =
        Vec3::from_fn(
            |axis| if face[axis].abs() > tolerance::BOUNDS_SLACK { half[axis].copysign(face[axis]) } else { 0.0 },
        );
    tip * (plane / most(Vector::dot(tip, face), f32::MIN_POSITIVE))
}
