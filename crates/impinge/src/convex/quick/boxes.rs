//! A box or a segment against a box in space, in the frame of the second.

use fearless_simd::f32x8;
use glam::Vec3;

use super::approach::{Approach, pace};
use super::round::between_segments;
use super::{Form, Near, Pair, in_space, is_straight, outside, to_local, to_world};
use crate::convex::highest::highest;
use crate::lanes::*;
use crate::space::{D3, Space, Vector};
use crate::tolerance;

/// The first shape, as the box sees it.
struct Seen {
    axes: [Vec3; 3],
    own_half: Vec3,
    /// From the box's centre.
    centre: Vec3,
    /// Its axes, and how far it reaches along each. A segment has only the first.
    sides: [Vec3; 3],
    half: Vec3,
}

impl Seen {
    #[inline(always)]
    fn new<D: Space>(pair: &Pair<D>) -> Option<Self> {
        let Form::Box { axes, half: own_half } = &pair.b.form else { return None };
        #[inline(always)]
        fn seen<D: Space>(axes: &D::Axes<D::Vector>, world: D::Vector) -> Vec3 {
            in_space(to_local::<D>(axes, world))
        }
        let (sides, half) = match &pair.a.form {
            Form::Box { axes: own, half } => {
                ([seen::<D>(axes, own[0]), seen::<D>(axes, own[1]), seen::<D>(axes, own[D::AXES - 1])], in_space(*half))
            }
            Form::Segment { end, axis } if pair.a.size > 0.0 => {
                ([seen::<D>(axes, *axis), Vec3::ZERO, Vec3::ZERO], Vec3::X * end.dot(*axis))
            }
            _ => return None,
        };
        let centre = seen::<D>(axes, -pair.offset);
        let axes = D3::axes(|axis| in_space(axes[axis % D::AXES]));
        Some(Self { axes, own_half: in_space(*own_half), centre, sides, half })
    }

    #[inline(always)]
    fn in_world<V: Vector>(&self, local: Vec3) -> V {
        in_space(to_world::<D3>(&self.axes, local))
    }

    /// How far along each of its axes the first shape's furthest corner is, in a direction.
    #[inline(always)]
    fn corner(&self, direction: Vec3) -> Vec3 {
        self.half.copysign(to_local::<D3>(&self.sides, direction))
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
        let other = axis.dot(x).abs() * self.half.x + axis.dot(y).abs() * self.half.y + axis.dot(z).abs() * self.half.z;
        let touching = axis.abs().dot(Wide::splat(simd, self.own_half)) + other;
        let is_axis = axis.length_squared().simd_gt(tolerance::STANDSTILL);
        let inverse = is_axis.select(axis.length_squared().sqrt().recip(), Floats::splat(simd, 0.0));
        (axis * inverse, is_axis.select(touching * inverse, Floats::splat(simd, f32::INFINITY)))
    }

    /// From the box to the nearest point of a segment, and where along the segment that is, from -1 to 1.
    ///
    /// The slope of the squared distance rises along the segment, and is straight between the places where it crosses
    /// a face's plane. Those places bracket its zero.
    #[inline(always)]
    fn towards_segment<S: Simd>(&self, simd: S) -> (Vec3, f32) {
        let (end, half, one) = (self.sides[0] * self.half.x, self.own_half, f32x8::splat(simd, 1.0));
        let [low, high] = [-half - self.centre, half - self.centre];
        let over = f32x8::load_array(simd, [low.x, low.y, low.z, high.x, high.y, high.z, 1.0, -1.0]);
        let under = f32x8::load_array(simd, [end.x, end.y, end.z, end.x, end.y, end.z, 1.0, 1.0]);
        let (places, along) = ((over / under).most(-one).least(one), WideOf::<f32x8<S>, D3>::splat(simd, end));
        let (points, bound) = (WideOf::splat(simd, self.centre) + along * places, WideOf::splat(simd, half));
        let slopes = (points - points.most(-bound).least(bound)).dot(along);
        let falls = slopes.simd_lt(0.0);
        let (before, after) =
            (falls.select(places, -one).reduce_max() + 0.0, falls.select(one, places).reduce_min() + 0.0);
        let slope = |place: f32| Vector::dot(outside(self.centre + end * place, half), end);
        let (falling, rising) = (slope(before), slope(after));
        let share = if falling < rising { (falling / (falling - rising)).clamp(0.0, 1.0) } else { 0.0 };
        let place = before + (after - before) * share;
        (outside(self.centre + end * place, half), place)
    }

    /// A point that two boxes share when the first has come to `centre`, and touches across a lane's axis.
    #[inline(always)]
    fn meeting(&self, centre: Vec3, lane: usize, normal: Vec3) -> (Vec3, f32) {
        let (mut corner, mut own_corner) = (self.corner(normal), self.own_half.copysign(-normal));
        let mut point = if lane < 3 { centre + to_world::<D3>(&self.sides, corner) } else { own_corner };
        if let Some(edges) = lane.checked_sub(6) {
            let (own, other) = (edges / 3 % 3, edges % 3);
            (own_corner, corner) = (own_corner - Vec3::AXES[own] * own_corner, corner - Vec3::AXES[other] * corner);
            let offset = centre + to_world::<D3>(&self.sides, corner) - own_corner;
            let edges = [(Vec3::AXES[own], self.own_half[own]), (self.sides[other], self.half[other])];
            point = own_corner + between_segments(edges, offset).0;
        }
        // Between parallel faces, that corner may be beside the other box.
        let off_first = |point: Vec3| outside(to_local::<D3>(&self.sides, point - centre), self.half);
        point -= to_world::<D3>(&self.sides, off_first(point));
        point -= outside(point, self.own_half);
        (point, Vector::max_element(off_first(point).abs()))
    }
}

/// The widest gap, and its axis from the first shape to the box.
fn widest_axis(seen: &Seen) -> (f32, Vec3) {
    wide!(simd => {
        let (axes, touching) = seen.axes(simd);
        let along = axes.dot(Wide::splat(simd, seen.centre));
        let (lane, distance) = highest(along.abs() - touching);
        (distance + 0.0, axes.lane(lane) * -1f32.copysign(along[lane]))
    })
}

fn towards_segment(seen: &Seen) -> (Vec3, f32) {
    wide!(simd => seen.towards_segment(simd))
}

/// A segment's point that is nearest to a box, and the way from the box to there, in the box's frame.
#[inline(always)]
pub fn from_segment<D: Space>(pair: &Pair<D>) -> Option<(D::Vector, Vec3)> {
    let Form::Segment { end, .. } = pair.a.form else { return None };
    let (way, place) = towards_segment(&Seen::new(pair)?);
    Some((end * place, way))
}

#[inline]
pub fn gap<D: Space>(pair: &Pair<D>, reach: f32, needs_point: bool) -> Option<Option<Near<D>>> {
    if needs_point && matches!(pair.a.form, Form::Box { .. }) {
        return None;
    }
    let seen = Seen::new(pair)?;
    if let Some((on_a, way)) = from_segment(pair) {
        let distance = Vector::length(way);
        if distance > pair.sure_gap() || (distance > pair.noise && is_straight(way)) {
            return Some(Some(Near { distance, normal: seen.in_world(way * (-1.0 / distance)), on_a }));
        } else if needs_point {
            return None;
        }
    }
    let (distance, normal) = widest_axis(&seen);
    if distance > reach + pair.noise {
        return Some(None);
    }
    let on_a = seen.in_world(to_world::<D3>(&seen.sides, seen.corner(normal)));
    (distance < -pair.noise).then_some(Some(Near { distance, normal: seen.in_world(normal), on_a }))
}

pub fn cast<D: Space>(pair: &Pair<D>, direction: D::Vector, length: f32) -> Option<Option<Near<D>>> {
    let seen = Seen::new(pair)?;
    let heading = to_local::<D3>(&seen.axes, in_space(direction));
    let Some((lane, distance, normal)) = approach(&seen, heading, length, pair.room)? else { return Some(None) };
    let centre = seen.centre + heading * distance;
    let (point, error) = seen.meeting(centre, lane, normal);
    let near = Near { distance, normal: seen.in_world(normal), on_a: seen.in_world(point - centre) };
    (error < pair.point_error()).then_some(Some(near))
}

/// The lane of the axis that is entered, after what distance, and that axis from the first box to the second.
fn approach(seen: &Seen, heading: Vec3, length: f32, room: f32) -> Option<Option<(usize, f32, Vec3)>> {
    wide!(simd => {
        let (axes, touching) = seen.axes(simd);
        let closing = axes.dot(Wide::splat(simd, heading));
        let forward = Floats::splat(simd, 1.0).copysign(closing);
        let (ahead, pace) = (-axes.dot(Wide::splat(simd, seen.centre)) * forward, pace(closing));
        let (mut approach, entry) = (Approach::new(simd, room), (ahead - touching) * pace);
        approach.add(entry, (ahead + touching) * pace, pace);
        if !approach.enters(length)? {
            return Some(None);
        }
        let (lane, distance) = highest(entry);
        Some(Some((lane, distance, (axes * forward).lane(lane))))
    })
}
