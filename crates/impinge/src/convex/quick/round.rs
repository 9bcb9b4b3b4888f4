//! A ball against anything but a hull, two capsules, and in the plane a rectangle against those: one formula each.

use super::{Form, Near, Pair, is_straight, outside, ray, to_local, to_world};
use crate::space::{Space, Vector, least, most};

/// Clamps to between -1 and 1. The NaN of a segment with no length becomes -1.
#[inline(always)]
fn signed_share(share: f32) -> f32 {
    least(most(share, -1.0), 1.0)
}

/// The point of a's core that is nearest to b's, and the way from there to b's. That is zero if they meet.
#[inline(always)]
pub fn between_cores<D: Space>(pair: &Pair<D>) -> Option<(D::Vector, D::Vector)> {
    let (offset, zero) = (pair.offset, D::Vector::ZERO);
    Some(match (pair.a.form, pair.b.form) {
        (Form::Point, Form::Point) => (zero, offset),
        (Form::Point, Form::Segment { end }) => (zero, offset - end * signed_share(offset.dot(end) / end.dot(end))),
        (Form::Point, Form::Box { axes, half }) => {
            (zero, to_world::<D>(&axes, outside(to_local::<D>(&axes, offset), half)))
        }
        (Form::Point, Form::Cylinder { axis, half_height, radius }) => {
            let (along, (outward, across)) = (offset.dot(axis), away_from_axis(axis, offset));
            (
                zero,
                axis * (along - least(most(along, -half_height), half_height)) + outward * most(across - radius, 0.0),
            )
        }
        (Form::Segment { end: a }, Form::Segment { end: b }) => between_segments(a, offset, b),
        (Form::Segment { end }, Form::Box { axes, half }) if D::AXES == 2 => {
            let (share, way) = from_rect(to_local::<D>(&axes, -offset), to_local::<D>(&axes, end), half);
            (end * share, -to_world::<D>(&axes, way))
        }
        _ => return None,
    })
}

/// The nearest point of a segment around the origin, and the way from there to one around `offset`.
#[inline(always)]
pub fn between_segments<V: Vector>(a: V, offset: V, b: V) -> (V, V) {
    // Seen down the first segment, which is then a point. That stays accurate when the two are nearly parallel.
    let (per_a, per_b) = (1.0 / a.dot(a), 1.0 / b.dot(b));
    let (offset_share, b_share) = (offset.dot(a) * per_a, b.dot(a) * per_a);
    let (seen_offset, seen_b) = (offset - a * offset_share, b - a * b_share);
    let guess = signed_share(-seen_offset.dot(seen_b) / seen_b.dot(seen_b));
    let on_a = a * signed_share(offset_share + b_share * guess);
    let back = offset - on_a;
    (on_a, back - b * signed_share(back.dot(b) * per_b))
}

/// Where along a segment in the plane it is nearest to a rectangle around the origin, and the way from that to there.
#[inline(always)]
fn from_rect<V: Vector>(middle: V, end: V, half: V) -> (f32, V) {
    // The segment's line is nearest at the corner that faces it, or crosses the rectangle. The distance only grows from
    // there, so the segment is nearest at the place on it that is nearest to that one.
    let normal = V::from_fn(|axis| if axis == 0 { -end[1] } else { end[0] });
    let (height, reach) = (normal.dot(middle), normal.abs().dot(half));
    let target = V::from_fn(|axis| half[axis].copysign(normal[axis])) * signed_share(height / reach);
    let share = signed_share((target - middle).dot(end) / end.dot(end));
    (share, outside(middle + end * share, half))
}

/// The side of a segment or a rectangle that best faces a direction.
#[inline(always)]
pub fn facing<D: Space>(form: &Form<D>, direction: D::Vector) -> Option<[D::Vector; 2]> {
    match *form {
        Form::Segment { end } => Some([-end, end]),
        Form::Box { axes, half } if D::AXES == 2 => {
            let local = to_local::<D>(&axes, direction);
            let (x, y) = (axes[0] * half[0].copysign(local[0]), axes[1] * half[1].copysign(local[1]));
            Some([x + y, (x - y) * (local[0].abs() - local[1].abs()).signum()])
        }
        _ => None,
    }
}

/// The unit direction and the distance of a point from a unit axis. The direction is zero on the axis.
#[inline(always)]
fn away_from_axis<V: Vector>(axis: V, point: V) -> (V, f32) {
    let across = point - axis * point.dot(axis);
    let distance = across.length();
    (across * (1.0 / most(distance, f32::MIN_POSITIVE)), distance)
}

/// The gap between the cores.
#[inline(always)]
pub fn gap<D: Space>(pair: &Pair<D>) -> Option<Near<D>> {
    let (on_a, between) = between_cores(pair)?;
    let distance = between.length();
    let near = Near { distance, normal: between * (1.0 / distance), on_a };
    if distance > pair.sure_gap() {
        return Some(near);
    }
    let (Form::Point, Form::Box { axes, half }) = (pair.a.form, pair.b.form) else { return None };
    let local = to_local::<D>(&axes, pair.offset);
    let excess = local.abs() - half;
    let axis = (1..D::AXES).fold(0, |best, axis| if excess[axis] > excess[best] { axis } else { best });
    let by_face = Near { distance: excess[axis], normal: axes[axis] * local[axis].signum(), on_a };
    (excess[axis] <= 0.0 || is_straight(outside(local, half))).then_some(by_face)
}

/// Axes and half extents.
type Rect<'a, D> = (&'a <D as Space>::Axes<<D as Space>::Vector>, <D as Space>::Vector);

/// The widest gap across any side of two rectangles.
#[inline(always)]
pub fn between_rects<D: Space>((a, half_a): Rect<D>, (b, half_b): Rect<D>, offset: D::Vector) -> f32 {
    let (cos, sin) = (a[0].dot(b[0]).abs(), a[0].dot(b[1]).abs());
    let gaps = |axes, own: D::Vector, other: D::Vector| {
        to_local::<D>(axes, offset).abs()
            - own
            - D::Vector::from_fn(|axis| other[axis] * cos + other[1 - axis % 2] * sin)
    };
    gaps(a, half_a, half_b).max(gaps(b, half_b, half_a)).max_element()
}

/// A ball at a ball, a capsule or a box is a ray at that shape, grown by the ball.
#[inline(always)]
pub fn cast<D: Space>(pair: &Pair<D>, direction: D::Vector) -> Option<Option<Near<D>>> {
    let (from, radius, (_, between)) = (-pair.offset, pair.radii, between_cores(pair)?);
    if between.dot(between) <= (radius + pair.room) * (radius + pair.room) {
        return None;
    }
    let entry = match pair.b.form {
        Form::Segment { end } => ray::capsule(from, direction, end, radius),
        Form::Box { axes, half } => {
            let entry = ray::rounded_box(to_local::<D>(&axes, from), to_local::<D>(&axes, direction), half, radius)?;
            ray::Entry { normal: to_world::<D>(&axes, entry.normal), ..entry }
        }
        _ => ray::ball(from, direction, radius),
    };
    if !entry.hits(f32::INFINITY) {
        return Some(None);
    }
    let normal = entry.normal * (-1.0 / entry.normal.length());
    let closing = normal.dot(direction);
    let goes_deep = 0.5 * radius * closing * closing > pair.room;
    goes_deep.then_some(Some(Near { distance: entry.distance, normal, on_a: normal * pair.a.radius }))
}
