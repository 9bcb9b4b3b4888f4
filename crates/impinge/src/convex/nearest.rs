//! Gaps between cores that need no search.

use super::simplex::{on_segment, on_triangle};
use super::{Axes, Convex, Core, DVec3, Gap, across, larger, largest_axis, unit};
use crate::tolerance;

/// The gap between the cores of a pair in [`Convex::order`], if a formula gives it.
#[inline(always)]
pub fn closed_form(a: &Convex, b: &Convex) -> Option<Gap> {
    let offset = b.centre - a.centre;
    let (on_a, between) = match (&a.core, &b.core) {
        (Core::Point, Core::Point) => (DVec3::ZERO, offset),
        (Core::Point, Core::Segment { end }) => (DVec3::ZERO, on_segment(offset - *end, offset + *end).0),
        (Core::Point, Core::Triangle(corners)) => (DVec3::ZERO, on_triangle(corners.map(|at| at + offset)).0),
        (Core::Point, Core::Box { axes, half }) => {
            let (distance, normal) = from_box(axes, *half, -offset, a.planar);
            return Some(Gap { distance, normal: -normal, point_a: a.centre });
        }
        (Core::Point, Core::Cylinder { axis, half_height, radius }) => {
            // A slice through the axis and the point is a rectangle.
            let outward = unit(axis.cross(offset).cross(*axis));
            let slice = Axes([if outward == DVec3::ZERO { across(*axis) } else { outward }, *axis, DVec3::ZERO]);
            let (distance, normal) = from_box(&slice, DVec3::new(*radius, *half_height, 0.0), -offset, true);
            return Some(Gap { distance, normal: -normal, point_a: a.centre });
        }
        (Core::Segment { end: end_a }, Core::Segment { end: end_b }) => between_segments(*end_a, offset, *end_b),
        _ => return None,
    };
    // Cores that meet have no direction between them.
    let distance = between.length();
    let apart = distance > tolerance::SEARCH_NOISE * (a.size + b.size);
    apart.then(|| Gap { distance, normal: between * (1.0 / distance), point_a: a.centre + on_a })
}

/// How far a point is outside a box around the origin, negative inside, and the outward normal there.
#[inline(always)]
fn from_box(axes: &Axes, half: DVec3, point: DVec3, planar: bool) -> (f64, DVec3) {
    let local = axes.to_local(point);
    let excess = local.abs() - half;
    let outside = DVec3::new(larger(excess.x, 0.0), larger(excess.y, 0.0), larger(excess.z, 0.0));
    let distance = outside.length();
    if distance > 0.0 {
        return (distance, axes.to_world(outside.copysign(local)) * (1.0 / distance));
    }
    let axis = largest_axis(if planar { excess.with_z(f64::NEG_INFINITY) } else { excess });
    (excess[axis], axes.0[axis] * 1f64.copysign(local[axis]))
}

/// The nearest point of a segment around the origin, and the way from there to one around `offset`.
#[inline(always)]
fn between_segments(a: DVec3, offset: DVec3, b: DVec3) -> (DVec3, DVec3) {
    let share = |over: f64, under: f64| if under > 0.0 { (over / under).clamp(-1.0, 1.0) } else { 0.0 };
    let normal = a.cross(b);
    let along_a = share(offset.cross(b).dot(normal), normal.length_squared());
    let along_b = share((a * along_a - offset).dot(b), b.length_squared());
    let on_b = offset + b * along_b;
    let on_a = a * share(on_b.dot(a), a.length_squared());
    (on_a, on_b - on_a)
}

impl Convex<'_> {
    /// Whether a point is in the shape or on it.
    #[inline]
    pub fn contains(&self, point: DVec3) -> bool {
        if let Core::Hull { hull, axes, scale } = &self.core {
            return hull.contains(axes.to_local(point - self.centre) / *scale);
        }
        let point = Convex::point(point, self.planar);
        closed_form(&point, self).is_none_or(|gap| gap.distance <= self.radius)
    }
}
