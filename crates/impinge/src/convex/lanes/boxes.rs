//! A box or a segment against a box in space, in the frame of the second.

use glam::Vec3;

use super::{Approach, Outcome, Pair, highest, pace};
use crate::convex::{Axes, Core, DVec3, Gap, Impact, lift, manifold, unit};
use crate::lanes::*;
use crate::space::{D3, Vector};
use crate::tolerance;

/// A box, as the other sees it.
struct Seen {
    axes: Axes,
    own_half: Vec3,
    /// From the other's centre.
    centre: Vec3,
    /// Its unit axes, and how far it reaches along each. A segment has only the first.
    sides: [Vec3; 3],
    half: Vec3,
}

impl Seen {
    #[inline(always)]
    fn new(pair: &Pair) -> Self {
        let Core::Box { axes, half: own_half } = pair.b.core else { unreachable!("the second shape is a box") };
        let seen = |world: DVec3| axes.to_local(world).as_vec3();
        let (sides, half) = match &pair.a.core {
            Core::Box { axes: Axes([x, y, z]), half } => ([seen(*x), seen(*y), seen(*z)], half.as_vec3()),
            Core::Segment { end } => ([seen(unit(*end)), Vec3::ZERO, Vec3::ZERO], Vec3::X * end.length() as f32),
            _ => unreachable!("the first shape is a box or a segment"),
        };
        Self { axes, own_half: own_half.as_vec3(), centre: seen(-pair.offset), sides, half }
    }

    /// The fifteen unit axes that can part two boxes, and how far apart the centres are along each when they touch.
    /// That is very far in a lane that has no axis.
    #[inline(always)]
    fn axes<S: Simd>(&self, simd: S) -> (Wide<S, D3>, Floats<S>) {
        // Lanes 0 to 2 are the faces of one, 3 to 5 those of the other, and 6 to 14 each pair of edges.
        const fn ones(lanes: u16) -> Row {
            let (mut row, mut lane) = ([0.0; LANES], 0);
            while lane < LANES {
                row[lane] = (lanes >> lane & 1) as f32;
                lane += 1;
            }
            Row(row)
        }
        const OWN_FACES: [Row; 3] = [ones(1), ones(2), ones(4)];
        const OTHER_FACES: Row = ones(0b111 << 3);
        const OWN_EDGES: [Row; 3] = [ones(0b111 << 6), ones(0b111 << 9), ones(0b111 << 12)];
        const SIDES: u64 = 0b001_001_001_001 << 3;

        let [x, y, z] =
            [Wide::splat(simd, self.sides[0]), Wide::splat(simd, self.sides[1]), Wide::splat(simd, self.sides[2])];
        let side: Wide<S, D3> =
            x.or_else(Mask::from_bitmask(simd, SIDES), y.or_else(Mask::from_bitmask(simd, SIDES << 1), z));
        let axis =
            Wide::load(simd, &OWN_EDGES).cross(side) + side * OTHER_FACES.load(simd) + Wide::load(simd, &OWN_FACES);
        let square = axis.length_squared();
        let is_axis = square.simd_gt(tolerance::STANDSTILL);
        let inverse = is_axis.select(Floats::splat(simd, 1.0) / square.sqrt(), Floats::splat(simd, 0.0));
        let other = axis.dot(x).abs() * self.half.x + axis.dot(y).abs() * self.half.y + axis.dot(z).abs() * self.half.z;
        let reach = (axis.abs().dot(Wide::splat(simd, self.own_half)) + other) * inverse;
        (axis * inverse, is_axis.select(reach, Floats::splat(simd, f32::INFINITY)))
    }

    /// From the box to the nearest point of a segment, and where along the segment that is, from -1 to 1.
    ///
    /// The slope of the squared distance rises along the segment, and is straight between the places where it crosses
    /// a face's plane. Those places bracket its zero.
    #[inline(always)]
    fn towards_segment<S: Simd>(&self, simd: S) -> (Vec3, f32) {
        let (end, half, one) = (self.sides[0] * self.half.x, self.own_half, Floats::splat(simd, 1.0));
        let [low, high] = [-half - self.centre, half - self.centre];
        let (mut over, mut under) = ([-1.0; LANES], [1.0; LANES]);
        over[..7].copy_from_slice(&[low.x, low.y, low.z, high.x, high.y, high.z, 1.0]);
        under[..6].copy_from_slice(&[end.x, end.y, end.z, end.x, end.y, end.z]);
        let places = (Floats::load_array_ref(simd, &over) / Floats::load_array_ref(simd, &under)).most(-one).least(one);
        let (points, bound) =
            (Wide::<S, D3>::splat(simd, self.centre) + Wide::splat(simd, end) * places, Wide::splat(simd, half));
        let slopes = (points - points.most(-bound).least(bound)).dot(Wide::splat(simd, end));
        let falls = slopes.simd_lt(0.0);
        let (before, after) = (highest(falls.select(places, -one)), highest(falls.select(-one, -places)));
        let slope = |place: f32| self.outside(self.centre + end * place).dot(end);
        let (falling, rising) = (slope(before.1), slope(-after.1));
        let share = if falling < rising { (falling / (falling - rising)).clamp(0.0, 1.0) } else { 0.0 };
        let place = before.1 + (-after.1 - before.1) * share;
        (self.outside(self.centre + end * place), place)
    }

    #[inline(always)]
    fn outside(&self, point: Vec3) -> Vec3 {
        point - Vector::min(Vector::max(point, -self.own_half), self.own_half)
    }
}

/// The widest gap along any axis: the depth if they overlap, and otherwise at most their distance.
#[inline(always)]
pub(super) fn widest<S: Simd>(simd: S, pair: &Pair) -> f32 {
    let seen = Seen::new(pair);
    let (axes, reach) = seen.axes(simd);
    (axes.dot(Wide::splat(simd, seen.centre)).abs() - reach).reduce_max()
}

/// Zero if the segment meets the box.
#[inline(always)]
pub(super) fn segment_distance<S: Simd>(simd: S, pair: &Pair) -> f32 {
    Vector::length(Seen::new(pair).towards_segment(simd).0)
}

/// If the segment is well outside the box.
#[inline(always)]
pub(super) fn segment_gap<S: Simd>(simd: S, pair: &Pair, end: DVec3) -> Option<Gap> {
    let seen = Seen::new(pair);
    let (outside, place) = seen.towards_segment(simd);
    let distance = Vector::length(outside);
    (distance > tolerance::SURE_DIRECTION * pair.room).then(|| {
        let normal = seen.axes.to_world(lift(outside)) * (-1.0 / f64::from(distance));
        Gap { distance: distance.into(), normal, point_a: pair.a.centre + end * f64::from(place) }
    })
}

/// If they overlap, or are further apart than `reach`. `point_a` is only in the right plane.
#[inline(always)]
pub(super) fn depth<S: Simd>(simd: S, pair: &Pair, reach: f32) -> Option<Option<Gap>> {
    let seen = Seen::new(pair);
    let (axes, touching) = seen.axes(simd);
    let along = axes.dot(Wide::splat(simd, seen.centre));
    let (lane, distance) = highest(along.abs() - touching);
    if distance > reach + pair.room {
        return Some(None);
    }
    (distance < -pair.room).then(|| {
        let normal = seen.axes.to_world(lift(axes.lane(lane) * -along[lane].signum()));
        Some(Gap { distance: distance.into(), normal, point_a: pair.a.centre + pair.a.support(normal) })
    })
}

#[inline(always)]
pub(super) fn cast<S: Simd>(simd: S, pair: &Pair, direction: DVec3, length: f32) -> Option<Option<Impact>> {
    let seen = Seen::new(pair);
    let (axes, reach) = seen.axes(simd);
    let closing = axes.dot(Wide::splat(simd, seen.axes.to_local(direction).as_vec3()));
    let forward = Floats::splat(simd, 1.0).copysign(closing);
    let (ahead, pace) = (-axes.dot(Wide::splat(simd, seen.centre)) * forward, pace(closing));
    match Approach::new((ahead - reach) * pace, (ahead + reach) * pace, pace, pair.room).outcome(length) {
        Outcome::Miss => Some(None),
        Outcome::Enters(lane, _) => {
            Some(Some(impact(pair, direction, seen.axes.to_world(lift(axes.lane(lane) * forward[lane])))))
        }
        Outcome::Unsure => None,
    }
}

/// The impact of two boxes that touch across a unit normal from a to b.
fn impact(pair: &Pair, direction: DVec3, normal: DVec3) -> Impact {
    let (on_a, on_b) = (pair.a.support(normal), pair.b.support(-normal));
    let distance = (pair.offset + on_b - on_a).dot(normal) / direction.dot(normal);
    let moved = pair.a.moved(direction * distance);
    let mut deepest = (f64::NEG_INFINITY, moved.centre + on_a);
    // Pressed together a little, the points that really touch are the deepest.
    let press = f64::from(pair.room);
    let (pressed, gap) =
        (moved.moved(normal * press), Gap { distance: -press, normal, point_a: deepest.1 + normal * press });
    manifold(&pressed, pair.b, &gap, 0.1 * press, &mut |it| {
        deepest = if it.depth > deepest.0 { (it.depth, it.point - normal * (0.5 * it.depth)) } else { deepest };
    });
    Impact { distance, point: deepest.1, normal: -normal, started_inside: false }
}
