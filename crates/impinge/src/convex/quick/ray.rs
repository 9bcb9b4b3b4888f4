//! A line against one convex shape. The direction is a unit vector, and `from` is measured from the shape's origin.

use std::hint::select_unpredictable;

use fearless_simd::f32x4;
use glam::Vec3;

use super::{Form, Simple, in_space};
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
    let nearest = from + direction * middle;
    let room = radius * radius - nearest.dot(nearest);
    let (half, starts_inside) = (room.abs().sqrt(), from.dot(from) < radius * radius);
    let normal = nearest * (1.0 / radius) - direction * (1.0 / radius) * half;
    Entry { meets: room >= 0.0, distance: middle - half, normal, starts_inside }
}

/// A line against an endless tube around a unit axis.
struct Tube<V> {
    /// The start and the direction, along the axis and across it.
    along: [f32; 2],
    across: [V; 2],
    /// When the line is nearest to the axis, and for how long before and after that it is in the tube.
    middle: f32,
    half: f32,
    meets: bool,
}

#[inline(always)]
fn tube<V: Vector>(from: V, direction: V, axis: V, radius: f32) -> Tube<V> {
    let along = [from.dot(axis), direction.dot(axis)];
    let across = [from - axis * along[0], direction - axis * along[1]];
    let inverse = 1.0 / most(across[1].dot(across[1]), f32::MIN_POSITIVE);
    let middle = -across[0].dot(across[1]) * inverse;
    let nearest = across[0] + across[1] * middle;
    let room = radius * radius - nearest.dot(nearest);
    Tube { along, across, middle, half: (room * inverse).abs().sqrt(), meets: room >= 0.0 }
}

/// Whether a line clearly misses a capsule. With no quotient or root to wait for, that is known early.
///
/// The capsule is seen along the line, with all lengths times the sine between the line and its axis.
#[inline(always)]
fn passes_by<V: Vector>(from: V, direction: V, axis: V, half: f32, radius: f32) -> bool {
    let (cosine, sideways) = (direction.dot(axis), in_space::<_, Vec3>(axis).cross(in_space(direction)));
    let (sine_square, margin) =
        (sideways.length_squared(), tolerance::beyond_doubt(half, from.abs().max_element() * 2.0));
    let aside = most(sideways.dot(in_space(from)).abs() - margin, 0.0);
    let beyond = most((from.dot(axis) - cosine * from.dot(direction)).abs() - (half * sine_square + margin), 0.0);
    beyond * beyond + aside * aside > radius * radius * (1.0 + tolerance::TIE) * sine_square
}

/// The line enters the capsule where it enters the ball at the place on the axis beside which it enters the tube.
#[inline(always)]
pub fn capsule<V: Vector>(from: V, direction: V, axis: V, half: f32, radius: f32) -> Entry<V> {
    if passes_by(from, direction, axis, half, radius) {
        return Entry::MISS;
    }
    let Tube { along: [at, speed], across, middle, half: inside, .. } = tube(from, direction, axis, radius);
    // A line along the axis enters at the near end, even if it runs within the surface.
    let enters = if across[1] == V::ZERO { -(at.abs() + half) } else { middle - inside };
    let on_axis = |at: f32| from - axis * least(most(at, -half), half);
    let entry = ball(on_axis(at + speed * enters), direction, radius);
    Entry { starts_inside: on_axis(at).dot(on_axis(at)) < radius * radius, ..entry }
}

#[inline(always)]
fn cylinder<V: Vector>(from: V, direction: V, axis: V, half_height: f32, radius: f32) -> Entry<V> {
    let Tube { along: [at, speed], across, middle, half, meets } = tube(from, direction, axis, radius);
    if !meets {
        return Entry::MISS;
    }
    let (cap_enters, cap_leaves) = slab(at, speed, half_height.copysign(speed));
    let distance = most(cap_enters, middle - half);
    // One or zero. A branch here would be a guess.
    let by_side = 0.5 + 0.5f32.copysign(middle - half - distance);
    let outward = (across[0] + across[1] * distance) * (by_side / most(radius, f32::MIN_POSITIVE));
    Entry {
        meets: distance <= least(cap_leaves, middle + half),
        distance,
        normal: outward - axis * (1.0 - by_side).copysign(speed),
        starts_inside: (at.abs() < half_height) & (across[0].dot(across[0]) < radius * radius),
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
    let across = b - a * b.dot(a);
    let normal: V = in_space(in_space::<_, Vec3>(a).cross(in_space(across)));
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
