//! A ray against one convex shape. A ray that only touches the surface hits, unless it starts on it.

use super::{Axes, Convex, Core, DVec3, Impact, larger, smaller, unit};

/// The stretch of a line that is in a shape.
#[derive(Clone, Copy)]
pub struct Chord {
    pub enter: f64,
    pub leave: f64,
    /// The outward normal where it enters, at any length.
    pub normal: DVec3,
    /// Whether the line lies in the surface.
    pub grazes: bool,
}

impl Chord {
    const WHOLE: Self = Self { enter: f64::NEG_INFINITY, leave: f64::INFINITY, normal: DVec3::ZERO, grazes: false };

    /// The stretch that is in both.
    #[inline(always)]
    fn and(self, other: Self) -> Option<Self> {
        let later = if other.enter > self.enter { other } else { self };
        let (leave, grazes) = (smaller(self.leave, other.leave), self.grazes | other.grazes);
        (later.enter <= leave).then_some(Self { leave, grazes, ..later })
    }

    /// The stretch that is in either, of two parts of one convex shape.
    #[inline(always)]
    fn or(this: Option<Self>, other: Option<Self>) -> Option<Self> {
        let (Some(a), Some(b)) = (this, other) else { return this.or(other) };
        let earlier = if b.enter < a.enter { b } else { a };
        Some(Self { leave: larger(a.leave, b.leave), grazes: a.grazes | b.grazes, ..earlier })
    }
}

impl Convex<'_> {
    /// Where a ray along a unit direction first meets the shape. Segments and triangles have kernels of their own.
    #[inline]
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, length: f32) -> Option<Impact> {
        let from = origin - self.centre;
        let chord = match &self.core {
            Core::Point => round(from, direction, self.radius),
            Core::Segment { end } => capsule(from, direction, *end, self.radius),
            Core::Triangle(_) => None,
            Core::Box { axes, half } => through_box(axes, *half, from, direction, self.planar),
            Core::Cylinder { axis, half_height, radius } => {
                tube(from, direction, *axis, *radius)?.and(slab(from, direction, *axis, *half_height)?)
            }
            Core::Hull { hull, axes, scale } => {
                let shrink = DVec3::ONE / *scale;
                let chord = hull.chord(axes.to_local(from) * shrink, axes.to_local(direction) * shrink)?;
                Some(Chord { normal: axes.to_world(chord.normal * shrink), ..chord })
            }
        }?;
        if chord.enter < 0.0 {
            let inside = Impact { distance: 0.0, point: origin, normal: -direction, started_inside: true };
            return (chord.leave > 0.0 && !chord.grazes).then_some(inside);
        }
        let (distance, normal) = (chord.enter + 0.0, unit(chord.normal));
        let normal = if normal == DVec3::ZERO { -direction } else { normal };
        let point = origin + direction * distance;
        (distance as f32 <= length).then_some(Impact { distance, point, normal, started_inside: false })
    }
}

/// A ball around the origin. The direction has any length.
#[inline(always)]
fn round(from: DVec3, direction: DVec3, radius: f64) -> Option<Chord> {
    let square = direction.length_squared();
    if square == 0.0 {
        let room = radius * radius - from.length_squared();
        return (room >= 0.0).then_some(Chord { grazes: room == 0.0, ..Chord::WHOLE });
    }
    // Measuring from the nearest point of the line keeps a far ray accurate.
    let inverse = 1.0 / square;
    let middle = -from.dot(direction) * inverse;
    let room = radius * radius - (from + direction * middle).length_squared();
    (room >= 0.0).then(|| {
        let half = (room * inverse).sqrt();
        Chord { enter: middle - half, leave: middle + half, normal: from + direction * (middle - half), grazes: false }
    })
}

/// An endless cylinder around a unit axis.
#[inline(always)]
fn tube(from: DVec3, direction: DVec3, axis: DVec3, radius: f64) -> Option<Chord> {
    let chord = round(axis.cross(from), axis.cross(direction), radius)?;
    Some(Chord { normal: chord.normal.cross(axis), ..chord })
}

/// What lies between two planes across a unit axis.
#[inline(always)]
fn slab(from: DVec3, direction: DVec3, axis: DVec3, half: f64) -> Option<Chord> {
    let (at, speed) = (from.dot(axis), direction.dot(axis));
    if speed == 0.0 {
        return (at.abs() <= half).then_some(Chord { grazes: at.abs() == half, ..Chord::WHOLE });
    }
    let (far, inverse) = (half.copysign(speed), 1.0 / speed);
    Some(Chord { enter: (-far - at) * inverse, leave: (far - at) * inverse, normal: axis * -speed, grazes: false })
}

#[inline(always)]
fn through_box(axes: &Axes, half: DVec3, from: DVec3, direction: DVec3, planar: bool) -> Option<Chord> {
    let side = |axis: usize| slab(from, direction, axes.0[axis], half[axis]);
    let chord = side(0)?.and(side(1)?)?;
    if planar { Some(chord) } else { chord.and(side(2)?) }
}

#[inline(always)]
fn capsule(from: DVec3, direction: DVec3, end: DVec3, radius: f64) -> Option<Chord> {
    let half = end.length();
    let axis = end * (1.0 / half);
    let tube = tube(from, direction, axis, radius)?;
    let shaft = slab(from, direction, axis, half).and_then(|slab| tube.and(Chord { grazes: false, ..slab }));
    Chord::or(Chord::or(round(from - end, direction, radius), round(from + end, direction, radius)), shaft)
}
