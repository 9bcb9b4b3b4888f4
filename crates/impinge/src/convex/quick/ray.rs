//! A line against one convex shape. The direction is a unit vector, and `from` is measured from the shape's origin.

use std::hint::select_unpredictable;

use fearless_simd::f32x4;
use glam::Vec3;

use super::{Form, Simple, in_space, left_of, within};
use crate::convex::highest::highest;
use crate::lanes::*;
use crate::space::{Arithmetic, Space, Vector, least, most};
use crate::tolerance;

/// Where a line enters a shape.
#[derive(Clone, Copy)]
pub struct Entry<V> {
    /// Whether it does at all. One that only touches the surface does.
    pub meets: bool,
    /// Negative if that is behind the start.
    pub distance: f32,
    /// Outward, at any length, though [`Self::unit_normal`] is quickest if that is near one.
    pub normal: V,
    /// Whether the start is inside, and not only on the surface.
    pub starts_inside: bool,
}

impl<V: Vector> Entry<V> {
    pub const MISS: Self = Self { meets: false, distance: 0.0, normal: V::ZERO, starts_inside: false };

    #[inline(always)]
    pub fn hits(&self, length: f32) -> bool {
        self.meets & (self.distance >= 0.0) & (self.distance <= length)
    }

    /// `None` if the normal has no length.
    #[inline(always)]
    pub fn unit_normal(&self) -> Option<V> {
        let square = self.normal.dot(self.normal);
        if (square - 1.0).abs() < tolerance::NEARLY_UNIT {
            return Some(self.normal * (1.5 - 0.5 * square));
        }
        (square > 0.0 && square < f32::INFINITY).then(|| self.normal / square.sqrt())
    }

    /// The same, with its normal in another space.
    #[inline(always)]
    pub fn turned<W>(self, turn: impl FnOnce(V) -> W) -> Entry<W> {
        Entry {
            meets: self.meets,
            distance: self.distance,
            normal: turn(self.normal),
            starts_inside: self.starts_inside,
        }
    }
}

impl<D: Space> Simple<'_, D> {
    #[inline(always)]
    pub fn entry(&self, from: D::Vector, direction: D::Vector) -> Entry<D::Vector> {
        match self.form {
            Form::Point => ball(from, direction, self.radius),
            Form::Segment { end, axis } => capsule(from, direction, axis, end.dot(axis), self.radius),
            Form::Box { axes, half } => narrow!(simd => {
                let rows = across_lanes::<_, D>(simd, &axes);
                let line = [rows.dot(WideOf::splat(simd, from)), rows.dot(WideOf::splat(simd, direction))];
                cuboid(line, half, |axis| axes[axis])
            }),
            Form::Cylinder { axis, half_height, radius } => cylinder(from, direction, axis, half_height, radius),
            Form::Hull(hull) => hull.entry(from, direction),
        }
    }
}

#[inline(always)]
pub fn ball<V: Vector>(from: V, direction: V, radius: f32) -> Entry<V> {
    // Measuring from the nearest point of the line keeps a far ray accurate.
    let middle = -from.dot(direction);
    let entry = ball_beside(from + direction * middle, middle, direction, radius);
    Entry { starts_inside: from.dot(from) < radius * radius, ..entry }
}

/// A ball that the line is `nearest` to after `middle`.
#[inline(always)]
fn ball_beside<V: Vector>(nearest: V, middle: f32, direction: V, radius: f32) -> Entry<V> {
    let room = radius * radius - nearest.dot(nearest);
    let (half, inverse) = (room.abs().sqrt(), 1.0 / radius);
    let normal = nearest * inverse - direction * inverse * facing(half, middle);
    Entry { meets: room >= 0.0, distance: middle - half, normal, starts_inside: false }
}

/// Half a chord, or where the line only touches, enough of one that rounding cannot tip the normal away from it.
#[inline(always)]
fn facing(half: f32, middle: f32) -> f32 {
    most(half, middle * tolerance::BOUNDS_SLACK)
}

/// The line enters the capsule where it enters the ball at the place on the axis beside which it enters the tube.
#[inline(always)]
pub fn capsule<V: Vector>(from: V, direction: V, axis: V, half: f32, radius: f32) -> Entry<V> {
    // Seen along the line, with lengths times the sine between it and the axis. A miss then waits for no quotient.
    let (middle, cosine) = (-from.dot(direction), axis.dot(direction));
    let (nearest, seen) = (from + direction * middle, axis - direction * cosine);
    // Rounding leaves a little of both along the line, which these products drop.
    let turned = |way: V| in_space::<_, Vec3>(way).cross(in_space(direction));
    let (across, offset) = (turned(seen), turned(nearest));
    let (sine_square, ahead, aside) = if V::AXES == 2 {
        (across.z * across.z, across.z * offset.z, 0.0)
    } else {
        (across.dot(across), across.dot(offset), across.dot(in_space(nearest)))
    };
    let (room, beyond) = (radius * radius * sine_square - aside * aside, most(ahead.abs() - half * sine_square, 0.0));
    if beyond * beyond > room {
        return Entry::MISS;
    }
    // A line along the axis enters at the near end, even if it runs within the surface.
    let place =
        if sine_square > tolerance::STANDSTILL { (ahead - cosine * room.sqrt()) / sine_square } else { -cosine * half };
    let place = within(half, place);
    let beside = nearest - seen * place;
    let mut entry = ball_beside(beside, middle + cosine * place, direction, radius);
    // Rounding may hide that ball from a line that grazes the tube, or from any line if it is small enough.
    let is_thin = V::AXES == 2 && radius < tolerance::beyond_doubt_nearby(half + middle.abs(), 1.0);
    if (!entry.meets || is_thin) && place.abs() < half && sine_square > tolerance::STANDSTILL {
        entry = on_tube(entry, beside, [from, direction, axis], half, radius);
    }
    let starts_inside = entry.distance < 0.0 && {
        let outward = from - axis * within(half, from.dot(axis));
        outward.dot(outward) < radius * radius
    };
    Entry { starts_inside, ..entry }
}

/// Mends the entry of a line that passes `beside` a point of a capsule's axis.
#[inline(always)]
fn on_tube<V: Vector>(entry: Entry<V>, beside: V, [from, direction, axis]: [V; 3], half: f32, radius: f32) -> Entry<V> {
    let reach = radius + tolerance::BOUNDS_SLACK * (from.abs().max_element() + half + radius);
    let side = left_of(axis) * -1f32.copysign(left_of(axis).dot(direction));
    let normal = if V::AXES == 2 { side } else { entry.normal };
    Entry { meets: beside.dot(beside) <= reach * reach, normal, ..entry }
}

#[inline(always)]
fn cylinder<V: Vector>(from: V, direction: V, axis: V, half_height: f32, radius: f32) -> Entry<V> {
    // Seen down the axis: when the line is nearest to it, and for how long before and after that it is in the tube.
    let (at, speed) = (from.dot(axis), direction.dot(axis));
    let (start, heading) = (from - axis * at, direction - axis * speed);
    let inverse = 1.0 / most(heading.dot(heading), f32::MIN_POSITIVE);
    let middle = -start.dot(heading) * inverse;
    let nearest = start + heading * middle;
    let room = radius * radius - nearest.dot(nearest);
    if room < 0.0 {
        return Entry::MISS;
    }
    let (half, (cap_enters, cap_leaves)) = ((room * inverse).sqrt(), slab(at, speed, half_height.copysign(speed)));
    let distance = most(cap_enters, middle - half);
    // One or zero. A branch here would be a guess.
    let by_side = 0.5 + 0.5f32.copysign(middle - half - distance);
    let outward =
        (nearest - heading * facing(least(half, f32::MAX), middle)) * (by_side / most(radius, f32::MIN_POSITIVE));
    Entry {
        meets: distance <= least(cap_leaves, middle + half),
        distance,
        normal: outward - axis * (1.0 - by_side).copysign(speed),
        starts_inside: distance < 0.0 && at.abs() < half_height && start.dot(start) < radius * radius,
    }
}

/// When a line enters and leaves what is between a plane's two sides, the `far` one of which has the sign of its speed.
/// One that runs within a side gives NaN, which `most` and `least` pass over as their first argument.
#[inline(always)]
fn slab<T: Arithmetic>(at: T, speed: T, far: T) -> (T, T) {
    ((-far - at) / speed, (far - at) / speed)
}

/// The line is in the box's frame. `axis` gives each of that frame's axes as the normal should have it.
#[inline(always)]
fn cuboid<S: Simd, V: Vector>([from, direction]: [f32x4<S>; 2], half: V, axis: impl Fn(usize) -> V) -> Entry<V> {
    let (half, never) = (by_axis(from.token(), half), f32x4::splat(from.token(), f32::MAX));
    let (enters, leaves) = slab(from, direction, half.copysign(direction));
    let (entered, distance) = highest(enters.most(-never));
    Entry {
        meets: !leaves.simd_lt(distance).any_true(),
        distance,
        normal: axis(entered % V::AXES) * -1f32.copysign(direction[entered]),
        starts_inside: from.abs().simd_lt(half).all_true(),
    }
}

/// A parallelogram in space, grown by a radius: a flat face, or else the capsules around it. Each pair of sides is its
/// unit axis and half its length. The start is outside.
#[inline(always)]
pub fn rounded_parallelogram<V: Vector>(from: V, direction: V, sides: [(V, f32); 2], radius: f32) -> Entry<V> {
    let [(a, half_a), (b, half_b)] = sides;
    // Unlike a difference, these products are across the first side however nearly parallel the two are.
    let normal = in_space::<_, Vec3>(a).cross(in_space(b - a * b.dot(a)));
    let (normal, across): (V, V) = (in_space(normal), in_space(normal.cross(in_space(a))));
    let (normal, per_square) = (normal / normal.length(), 1.0 / across.dot(across));
    let (distance, _) = slab(from.dot(normal), direction.dot(normal), radius.copysign(direction.dot(normal)));
    let point = from + direction * distance;
    let along_b = point.dot(across) * per_square;
    if most(along_b.abs() - half_b, (point.dot(a) - along_b * b.dot(a)).abs() - half_a) <= 0.0
        && across.dot(across) > tolerance::PARALLEL_EDGES * tolerance::PARALLEL_EDGES
    {
        return Entry {
            meets: true,
            distance,
            normal: normal * -1f32.copysign(direction.dot(normal)),
            starts_inside: false,
        };
    }
    let mut first = Entry { distance: f32::INFINITY, ..Entry::MISS };
    for (axis, half, aside) in [(a, half_a, b * half_b), (b, half_b, a * half_a)] {
        for from in [from - aside, from + aside] {
            let entry = capsule(from, direction, axis, half, radius);
            if entry.meets && entry.distance < first.distance {
                first = entry;
            }
        }
    }
    first
}

/// A box grown by a radius: the box around that, and then the capsules along the edges beside where the line enters it
/// (Ericson). `None` if the start is in that box.
#[inline(always)]
pub fn rounded_box<V: Vector>(from: V, direction: V, half: V, radius: f32) -> Option<Entry<V>> {
    let around =
        narrow!(simd => cuboid([by_axis(simd, from), by_axis(simd, direction)], half + V::splat(radius), V::unit));
    if !around.hits(f32::INFINITY) {
        return ((from.abs() - half).max_element() > radius).then_some(around);
    }
    let point = from + direction * around.distance;
    let beyond = (0..V::AXES).fold(0_u32, |bits, axis| bits | u32::from(point[axis].abs() > half[axis]) << axis);
    if beyond & beyond.wrapping_sub(1) == 0 {
        return Some(around);
    }
    let corner = V::from_fn(|axis| half[axis].copysign(point[axis]));
    if V::AXES == 2 {
        return Some(ball(from - corner, direction, radius));
    }
    let mut first = Entry { meets: false, distance: f32::INFINITY, ..around };
    for axis in (0..3).filter(|axis| beyond | 1 << axis == 0b111) {
        let entry = capsule(from - (corner - V::unit(axis) * corner), direction, V::unit(axis), half[axis], radius);
        first = select_unpredictable(entry.meets & (entry.distance < first.distance), entry, first);
    }
    Some(first)
}
