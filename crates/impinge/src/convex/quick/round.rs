//! A ball against anything but a hull, two capsules, and in the plane a rectangle against those: one formula each.

use super::{Edges, Form, Near, Pair, is_straight, left_of, outside, ray, rects, to_local, to_world, within};
use crate::space::{Space, Vector, most};

/// From the point of a's core that is nearest to b's, the way to b's. That is zero if they meet.
#[derive(Clone, Copy)]
pub struct Between<V> {
    on_a: V,
    way: V,
    /// Of its length, which a formula may have sooner than the way.
    pub square: f32,
}

#[inline(always)]
pub fn between_cores<D: Space>(pair: &Pair<D>) -> Option<Between<D::Vector>> {
    let (offset, zero) = (pair.offset, -D::Vector::ZERO);
    let plain = |(on_a, way): (D::Vector, D::Vector)| Between { on_a, way, square: way.dot(way) };
    Some(match (pair.a.form, pair.b.form) {
        (Form::Point, Form::Point) => plain((zero, offset)),
        (Form::Point, Form::Segment { end, axis }) => {
            plain((zero, offset - axis * within(end.dot(axis), offset.dot(axis))))
        }
        (Form::Point, Form::Box { axes, half }) => {
            let way = outside(to_local::<D>(&axes, offset), half);
            Between { on_a: zero, way: to_world::<D>(&axes, way), square: way.dot(way) }
        }
        (Form::Point, Form::Cylinder { axis, half_height, radius }) => {
            let (along, across) = (offset.dot(axis), offset - axis * offset.dot(axis));
            let (up, out) = (along - within(half_height, along), most(across.length() - radius, 0.0));
            let way = axis * up + across * (out / most(across.length(), f32::MIN_POSITIVE));
            Between { on_a: zero, way, square: up * up + out * out }
        }
        (Form::Segment { end, axis }, Form::Segment { end: other_end, axis: other }) => {
            plain(between_segments([(axis, end.dot(axis)), (other, other_end.dot(other))], offset))
        }
        (Form::Segment { end, .. }, Form::Box { axes, half }) if D::AXES == 2 => {
            from_rect::<D>(end, offset, &axes, half)
        }
        _ => return None,
    })
}

/// The nearest point of a segment around the origin, and the way from there to one around `offset`. Each is its unit
/// axis and half its length.
#[inline(always)]
pub fn between_segments<V: Vector>([(a, half_a), (b, half_b)]: [(V, f32); 2], offset: V) -> (V, V) {
    // Seen down the first segment, which is then a point. That stays accurate when the two are nearly parallel.
    let (ahead, cosine) = (offset.dot(a), b.dot(a));
    let (seen_offset, seen_b) = (offset - a * ahead, b - a * cosine);
    let guess = within(half_b, seen_offset.dot(seen_b) / -seen_b.dot(seen_b));
    let on_a = within(half_a, ahead + cosine * guess);
    (a * on_a, (offset - a * on_a) - b * within(half_b, offset.dot(b) - cosine * on_a))
}

/// From a segment in the plane around the origin to a rectangle around `offset`.
#[inline(always)]
pub fn from_rect<D: Space>(
    own_end: D::Vector,
    offset: D::Vector,
    axes: &D::Axes<D::Vector>,
    half: D::Vector,
) -> Between<D::Vector> {
    let (middle, end) = (to_local::<D>(axes, -offset), to_local::<D>(axes, own_end));
    // The segment's line is nearest at the corner that faces it, or crosses the rectangle. The distance only grows from
    // there, so the segment is nearest at the place on it that is nearest to that one.
    let normal = left_of(end);
    let (height, reach) = (normal.dot(middle), normal.abs().dot(half));
    let target = D::Vector::from_fn(|axis| half[axis].copysign(normal[axis])) * within(1.0, height / reach);
    let share = within(1.0, (target - middle).dot(end) / end.dot(end));
    let way = outside(middle + end * share, half);
    Between { on_a: own_end * share, way: -to_world::<D>(axes, way), square: way.dot(way) }
}

/// The sides of two segments or rectangles that best face each other along a normal.
#[inline(always)]
pub fn facing<D: Space>(pair: &Pair<D>, normal: D::Vector) -> Edges<D> {
    #[inline(always)]
    fn side<D: Space>(form: &Form<D>, direction: D::Vector) -> Option<[D::Vector; 2]> {
        match *form {
            Form::Segment { end, .. } => Some([-end, end + end]),
            Form::Box { axes, half } if D::AXES == 2 => Some(rects::side::<D>((&axes, half), direction)),
            _ => None,
        }
    }
    let (a, [start, along]) = (side(&pair.a.form, normal)?, side(&pair.b.form, -normal)?);
    Some([a, [pair.offset + start, along]])
}

impl<V: Vector> Between<V> {
    #[inline(always)]
    pub fn on_b(self) -> V {
        self.on_a + self.way
    }

    /// `None` if the way is too short to have a good direction.
    #[inline(always)]
    pub fn near<D: Space<Vector = V>>(self, pair: &Pair<D>) -> Option<Near<D>> {
        let distance = self.square.sqrt();
        (self.square > pair.sure_gap() * pair.sure_gap()).then_some(Near {
            distance,
            normal: self.way / distance,
            on_a: self.on_a,
        })
    }
}

/// The gap between the cores.
#[inline(always)]
pub fn gap<D: Space>(pair: &Pair<D>) -> Option<Near<D>> {
    if let Some(near) = between_cores(pair)?.near(pair) {
        return Some(near);
    }
    let (Form::Point, Form::Box { axes, half }) = (pair.a.form, pair.b.form) else { return None };
    let (local, on_a) = (to_local::<D>(&axes, pair.offset), D::Vector::ZERO);
    let excess = local.abs() - half;
    let axis = (1..D::AXES).fold(0, |best, axis| if excess[axis] > excess[best] { axis } else { best });
    let by_face = Near { distance: excess[axis], normal: axes[axis] * 1f32.copysign(local[axis]), on_a };
    (excess[axis] <= 0.0 || is_straight(outside(local, half))).then_some(by_face)
}

/// A ball at a ball, a capsule or a box, or in space a capsule at a capsule, is a ray at their difference.
#[inline(always)]
pub fn cast<D: Space>(pair: &Pair<D>, direction: D::Vector) -> Option<Option<Near<D>>> {
    let (from, radius, between) = (-pair.offset, pair.radii, between_cores(pair)?);
    // A ray can slip through a difference that is no thicker than rounding.
    if between.square <= (radius + pair.room) * (radius + pair.room) || radius <= pair.room {
        return None;
    }
    let entry = match (pair.a.form, pair.b.form) {
        (Form::Segment { end, axis }, Form::Segment { end: other_end, axis: other }) => {
            ray::rounded_parallelogram(from, direction, [(axis, end.dot(axis)), (other, other_end.dot(other))], radius)
        }
        (_, Form::Segment { end, axis }) => ray::capsule(from, direction, axis, end.dot(axis), radius),
        (_, Form::Box { axes, half }) => {
            ray::rounded_box(to_local::<D>(&axes, from), to_local::<D>(&axes, direction), half, radius)?
                .turned(|normal| to_world::<D>(&axes, normal))
        }
        _ => ray::ball(from, direction, radius),
    };
    if !entry.meets || entry.distance < 0.0 {
        return Some(None);
    }
    let normal = -entry.unit_normal()?;
    let (closing, mut on_a) = (normal.dot(direction), normal * pair.a.radius);
    if let (Form::Segment { .. }, offset) = (pair.a.form, pair.offset - direction * entry.distance) {
        on_a += between_cores(&Pair { offset, ..*pair })?.on_a;
    }
    (0.5 * radius * closing * closing > pair.room).then_some(Some(Near { distance: entry.distance, normal, on_a }))
}
