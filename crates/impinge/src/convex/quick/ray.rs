//! A line against one convex shape. The direction is a unit vector, and `from` is measured from the shape's origin.

use std::hint::select_unpredictable;

use super::{Form, Simple, to_local, to_world};
use crate::space::{Space, Vector, least, most};

/// Where a line enters a shape.
#[derive(Clone, Copy)]
pub struct Entry<V> {
    /// Whether it does at all. One that only touches the surface does.
    pub meets: bool,
    /// Negative if that is behind the start.
    pub distance: f32,
    /// Outward, at any length.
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
            Form::Box { axes, half } => cuboid(to_local::<D>(&axes, from), to_local::<D>(&axes, direction), half)
                .turned(|normal| to_world::<D>(&axes, normal)),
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
    Entry { meets: room >= 0.0, distance: middle - half, normal: nearest - direction * half, starts_inside }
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

/// The line enters the capsule where it enters the ball at the place on the axis beside which it enters the tube.
#[inline(always)]
pub fn capsule<V: Vector>(from: V, direction: V, axis: V, half: f32, radius: f32) -> Entry<V> {
    let Tube { along: [at, speed], across, middle, half: inside, meets } = tube(from, direction, axis, radius);
    if !meets {
        return Entry::MISS;
    }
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
    let (cap_enters, cap_leaves) = slab(at, speed, half_height);
    let by_cap = one_if(cap_enters > middle - half);
    let distance = most(cap_enters, middle - half);
    Entry {
        meets: distance <= least(cap_leaves, middle + half),
        distance,
        normal: axis * (-speed * by_cap) + (across[0] + across[1] * distance) * (1.0 - by_cap),
        starts_inside: (at.abs() < half_height) & (across[0].dot(across[0]) < radius * radius),
    }
}

/// A factor to choose by, where a branch would be a guess.
#[inline(always)]
fn one_if(condition: bool) -> f32 {
    f32::from_bits(u32::from(condition).wrapping_neg() & 1f32.to_bits())
}

/// When a line enters and leaves what is within `half` of a plane. One that runs within a side gives NaN, which
/// `most` and `least` pass over as their first argument.
#[inline(always)]
fn slab(at: f32, speed: f32, half: f32) -> (f32, f32) {
    let (far, pace) = (half.copysign(speed), 1.0 / speed);
    ((-far - at) * pace, (far - at) * pace)
}

#[inline(always)]
fn cuboid<V: Vector>(from: V, direction: V, half: V) -> Entry<V> {
    let enters = V::from_fn(|axis| most(slab(from[axis], direction[axis], half[axis]).0, f32::NEG_INFINITY));
    let leaves = V::from_fn(|axis| least(slab(from[axis], direction[axis], half[axis]).1, f32::INFINITY));
    let (distance, mut untaken) = (enters.max_element(), 1.0);
    let normal = V::from_fn(|axis| {
        let is_entered = untaken * one_if(enters[axis] >= distance);
        untaken -= is_entered;
        is_entered.copysign(-direction[axis])
    });
    Entry {
        meets: distance <= leaves.min_element(),
        distance,
        normal,
        starts_inside: (from.abs() - half).max_element() < 0.0,
    }
}

/// A box grown by a radius: the box around that, and then the capsules along the edges beside where the line enters it
/// (Ericson). `None` if the start is in that box.
#[inline(always)]
pub fn rounded_box<V: Vector>(from: V, direction: V, half: V, radius: f32) -> Option<Entry<V>> {
    let around = cuboid(from, direction, half + V::splat(radius));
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
