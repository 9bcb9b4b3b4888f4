//! A point against a shape.

use super::distance::{width, with_rounding};
use super::{Label, Leaf, Scope, keep_nearest};
use crate::convex::quick::{Form, Pair, Simple};
use crate::convex::{Convex, Gap, Impact, gap, lift, searched_gap};
use crate::hit::Hit;
use crate::shape::{Concave, Geometry, Placed};
use crate::space::{Vector, most};
use crate::tolerance;
use crate::tree::STOP;

#[inline]
pub fn contains<D: Geometry>(shape: &Placed<D>, point: D::Vector) -> bool {
    if let Some(simple) = shape.simple() {
        return simple.contains(point - shape.frame.origin);
    }
    let spot = || Convex::point(lift(point), D::AXES == 2);
    shape.each_leaf(spot, Scope::Touching, 0.0, &mut |leaf, limit| {
        let inside = match leaf.concave() {
            Some(concave) => concave.contains(&leaf.placed.frame, point),
            None => D::contains(&leaf.placed, point),
        };
        if inside { STOP } else { limit }
    }) < 0.0
}

#[inline(always)]
pub fn closest_point<D: Geometry>(shape: &Placed<D>, point: D::Vector, reach: f32) -> Option<Hit<D>> {
    let Some(simple) = shape.simple() else { return in_general(shape, point, reach) };
    if let Form::Point = simple.form {
        // Seen from a ball's centre, it takes fewer steps, and a far point's rounding stays out of the answer.
        let (centre, way) = (shape.frame.origin, point - shape.frame.origin);
        let (distance, normal) = (way.length() - simple.radius, way / way.length());
        if distance > tolerance::beyond_doubt(0.0, 0.0) {
            return (distance <= reach).then_some(Hit::new(distance, centre + normal * simple.radius, normal));
        }
        std::hint::cold_path();
    }
    let pair = Pair::new(Simple::POINT, simple, shape.frame.origin - point, 0.0);
    if let Some((near, way)) = pair.apart() {
        return (near.distance <= reach).then_some(Hit::new(near.distance, point + way, -near.normal));
    }
    let Some(near) = pair.gap(reach, None) else {
        return in_general(shape, point, reach);
    };
    near.filter(|near| near.distance <= reach).map(|near| {
        let distance = most(near.distance, 0.0);
        Hit { started_inside: near.distance < 0.0, ..Hit::new(distance, point + near.normal * distance, -near.normal) }
    })
}

#[inline(never)]
fn in_general<D: Geometry>(shape: &Placed<D>, point: D::Vector, reach: f32) -> Option<Hit<D>> {
    let spot = || Convex::point(lift(point), D::AXES == 2);
    if shape.shape.is_convex() {
        let gap = searched_gap(&spot(), &shape.envelope(), with_rounding(reach))?;
        return Some(hit(&gap, Label::default())).filter(|hit| hit.distance <= reach);
    }
    let mut best: Option<Hit<D>> = None;
    shape.each_leaf(spot, Scope::Near, reach, &mut |leaf, limit| {
        let found = match leaf.concave() {
            Some(concave) => on_concave(leaf, concave, point, limit).filter(|hit| hit.distance <= limit),
            None => leaf.placed.nearest_to(point, limit),
        };
        found.map_or(limit, |hit| keep_nearest(&mut best, Hit { part: leaf.part.or(hit.part), ..hit }))
    });
    best
}

fn on_concave<D: Geometry>(leaf: &Leaf<D>, concave: &D::Concave, point: D::Vector, reach: f32) -> Option<Hit<D>> {
    let (frame, spot) = (&leaf.placed.frame, Convex::point(lift(point), D::AXES == 2));
    let inside = concave.is_shell() && concave.contains(frame, point);
    if let Some(found) = concave.wide_closest_point(frame, point, if inside { f32::INFINITY } else { reach }) {
        let hit = found?;
        let from_inside = Hit { distance: 0.0, point, normal: -hit.normal, started_inside: true, ..hit };
        return Some(if inside && hit.distance > 0.0 { from_inside } else { hit });
    }
    let mut best: Option<Hit<D>> = None;
    leaf.each_piece(&spot, Scope::Near, reach, &mut |piece, limit| {
        let Some(mut gap) = gap(&spot, &piece.convex, with_rounding(limit)) else { return limit };
        if gap.distance <= 0.0 && leaf.is_seam(piece, spot.centre, -gap.normal, 0.0) {
            let (normal, surface) = concave.face_under(frame, piece, &spot);
            gap = Gap { distance: (spot.centre - surface).dot(normal), normal: -normal, ..gap };
        }
        limit.min(keep_nearest(&mut best, hit(&gap, piece.label)))
    });
    best
}

/// The hit across a gap from a point to a shape.
#[inline]
fn hit<D: Geometry>(gap: &Gap, label: Label) -> Hit<D> {
    let (distance, started_inside) = (width(gap).into(), gap.distance < 0.0);
    let point = if started_inside { gap.point_a } else { gap.point_b() };
    label.hit(&Impact { distance, point, normal: -gap.normal, started_inside })
}
