//! A box against many triangles, by the thirteen axes that can part them.

use glam::Vec3;

use super::slabs::{Parting, Slab, Span};
use super::{Core, Handful, Touch, Triangles, Vectors};
use crate::lanes::*;
use crate::space::{Vector, least, most};
use crate::tolerance;

/// Calls `visit(slab, its axis's length)`.
#[inline(always)]
fn each_edge_slab<F: Lanes>(triangles: &Triangles<F>, half: Vectors<F>, mut visit: impl FnMut((Slab<F>, F))) {
    for edge in 0..3 {
        visit(Slab::of_edge(triangles, edge, 0, half));
        visit(Slab::of_edge(triangles, edge, 1, half));
        visit(Slab::of_edge(triangles, edge, 2, half));
    }
}

/// The widest gap. It stops early if no lane's can be `limit` or less.
#[simd]
pub fn full_parting<F: Lanes>(
    simd: F::Simd,
    core: &Core,
    triangles: &Triangles<F>,
    lanes: F::Mask,
    limit: f32,
) -> Parting<F> {
    let (mut parting, half, boxes) = (Parting::new(simd), WideOf::splat(simd, core.half), triangles.boxes());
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
    parting.or_face(&face, core.tolerance(simd, triangles))
}

#[simd]
pub fn overlaps<F: Lanes>(simd: F::Simd, core: &Core, triangles: &Triangles<F>, lanes: F::Mask, side_gaps: F) -> bool {
    let (half, limit) = (WideOf::splat(simd, core.half), -core.tolerance(simd, triangles));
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

#[inline(always)]
fn resting_touch<F: Lanes>(core: &Core, handful: &Handful<F>, parting: &Parting<F>, lanes: F::Mask) -> Option<Touch> {
    let lane = handful.least(parting.gap, lanes)?;
    let (distance, normal) = (parting.gap[lane], parting.normal.lane(lane));
    Some(Touch {
        triangle: handful.numbers[lane],
        distance,
        point: resting_point(core, handful.triangles.lane(lane), distance, normal),
        normal,
    })
}

#[inline]
pub fn resting_point(core: &Core, corners: [Vec3; 3], gap: f32, normal: Vec3) -> Vec3 {
    common_point(corners, core.half + (most(gap, 0.0) + core.least_tolerance()), normal)
}

#[simd]
pub fn sweep<F: Lanes>(simd: F::Simd, core: &Core, handful: &Handful<F>, direction: Vec3, limit: f32) -> Option<Touch> {
    let (triangles, only_inside, limit) = (&handful.triangles, limit < 0.0, most(limit, 0.0));
    let (heading, tolerance, zero) =
        (WideOf::splat(simd, direction), core.tolerance(simd, triangles), F::splat(simd, 0.0));
    // Anything thinner could pass through a triangle without ever overlapping it.
    let half = WideOf::splat(simd, core.half).most(WideOf([tolerance * 2.0; 3]));

    let (mut span, boxes, lanes) = (Span::new(simd), triangles.boxes(), handful.lanes);
    for axis in 0..3 {
        span.clip(Slab::of_side(&boxes, axis, half), heading[axis], tolerance);
    }
    if !(lanes & span.is_open(limit)).any_true() {
        return None;
    }
    let face = Slab::of_face(triangles, triangles.normal(), half);
    let face_speed = face.axis.dot(heading);
    span.clip(face, face_speed, tolerance);
    let (lanes, mut parting) = (lanes & span.is_open(limit), Parting::new(simd));
    let may_start_deep = lanes & span.entry.simd_le(0.0);
    if may_start_deep.any_true() {
        parting = full_parting(simd, core, triangles, may_start_deep, f32::INFINITY);
        let inside = resting_touch(core, handful, &parting, may_start_deep & parting.gap.simd_lt(-tolerance));
        if inside.is_some() {
            return inside;
        }
    }
    if only_inside || !lanes.any_true() {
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
        // Only the added thickness is in. A flat box within the plane is on neither side of it, and may go either way.
        let is_closing = parting.normal.dot(heading).simd_lt(0.0) & parting.gap.simd_ne(0.0);
        is_hit &= is_closing | !starts_deep;
        normal = parting.normal.or_else(starts_deep, normal);
    }

    let lane = handful.least(distance, is_hit)?;
    let (shift, normal, [a, b, c]) = (direction * distance[lane], normal.lane(lane), triangles.lane(lane));
    let normal = normal / Vector::length(normal);
    let point = common_point([a - shift, b - shift, c - shift], half.lane(lane) + tolerance[lane], normal) + shift;
    Some(Touch { triangle: handful.numbers[lane], distance: distance[lane], point, normal })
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
