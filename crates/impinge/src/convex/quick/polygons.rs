//! Two cores of up to eight corners in the plane. The sides of a fill half of the lanes, and those of b the rest.
//!
//! Each side, less the other core's corner that reaches furthest behind it, is a side of their difference.

use fearless_simd::f32x8;
use glam::Vec2;

use super::approach::{Approach, Outcome, highest, pace};
use super::{Edges, Form, Near, Simple, in_space};
use crate::lanes::*;
use crate::space::{D2, Space, Vector};
use crate::tolerance;

const CORNERS: usize = LANES / 2;

/// The x and y at which each side starts, and at which it ends, anticlockwise. Spare lanes go round again.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    rows: [[f32; CORNERS]; 4],
    corners: usize,
}

/// A pair as the kernels take it.
struct Pair<'a> {
    rings: [&'a Ring; 2],
    /// Where each ring's own two axes lie in the world.
    axes: [[Vec2; 2]; 2],
    /// From a's origin to its ring's, and from there to b's ring's.
    centre: Vec2,
    offset: Vec2,
    radii: f32,
    noise: f32,
    room: f32,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    fn of<D: Space>(pair: &super::Pair<'a, D>) -> Option<Self> {
        let ((a, axes_a, centre), (b, axes_b, centre_b)) = (Ring::of(&pair.a)?, Ring::of(&pair.b)?);
        let (offset, super::Pair { radii, noise, room, .. }) =
            (in_space::<_, Vec2>(pair.offset) + centre_b - centre, *pair);
        Some(Self { rings: [a, b], axes: [axes_a, axes_b], centre, offset, radii, noise, room })
    }

    #[inline(always)]
    fn near<D: Space>(&self, near: Near<D2>) -> Near<D> {
        Near { distance: near.distance, normal: in_space(near.normal), on_a: in_space(self.centre + near.on_a) }
    }
}

#[inline(always)]
pub fn overlap<D: Space>(pair: &super::Pair<D>) -> Option<bool> {
    fn run(pair: &Pair) -> Option<f32> {
        wide!(simd => bound(simd, pair))
    }
    let excess = run(&Pair::of(pair)?)? - pair.radii;
    (excess.abs() > pair.room).then_some(excess < 0.0)
}

/// Between the cores.
#[inline(always)]
pub fn gap<D: Space>(pair: &super::Pair<D>, reach: f32, edges: Option<&mut Edges<D>>) -> Option<Option<Near<D>>> {
    fn run(pair: &Pair, reach: f32, edges: Option<&mut [[Vec2; 2]; 2]>) -> Option<Option<Near<D2>>> {
        wide!(simd => nearest(simd, pair, reach, edges))
    }
    let (pair, mut found) = (Pair::of(pair)?, [[Vec2::ZERO; 2]; 2]);
    let near = run(&pair, reach, edges.is_some().then_some(&mut found))?;
    if let Some(edges) = edges {
        let [[a, b], [c, d]] = found;
        let place = |point: Vec2| in_space(pair.centre + point);
        *edges = Some([[place(a), place(b)], [place(c), place(d)]]);
    }
    Some(near.map(|near| pair.near(near)))
}

#[inline(always)]
pub fn cast<D: Space>(pair: &super::Pair<D>, direction: D::Vector, length: f32) -> Option<Option<Near<D>>> {
    fn run(pair: &Pair, heading: Vec2, length: f32) -> Option<Option<Near<D2>>> {
        wide!(simd => first_touch(simd, pair, heading, length))
    }
    let (radius, pair) = (pair.a.radius, Pair::of(pair)?);
    Some(
        run(&pair, in_space(direction), length)?
            .map(|near| pair.near(Near { on_a: near.on_a + near.normal * radius, ..near })),
    )
}

impl Ring {
    const POINT: Self = Self::of_few(&[[0.0; 2]]);
    const SEGMENT: Self = Self::of_few(&[[-1.0, 0.0], [1.0, 0.0]]);
    const SQUARE: Self = Self::of_few(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]);

    /// `None` if there are too many corners.
    pub fn new(corners: impl ExactSizeIterator<Item = [f32; 2]>) -> Option<Self> {
        (corners.len() <= CORNERS).then(|| Self::of_few(&corners.collect::<arrayvec::ArrayVec<_, CORNERS>>()))
    }

    const fn of_few(corners: &[[f32; 2]]) -> Self {
        let (mut rows, mut lane) = ([[0.0; CORNERS]; 4], 0);
        while lane < CORNERS {
            [rows[0][lane], rows[1][lane]] = corners[lane % corners.len()];
            [rows[2][lane], rows[3][lane]] = corners[(lane + 1) % corners.len()];
            lane += 1;
        }
        Self { rows, corners: corners.len() }
    }

    /// A shape's ring, where its axes lie, and where its origin is.
    #[inline(always)]
    fn of<'a, D: Space>(shape: &Simple<'a, D>) -> Option<(&'a Self, [Vec2; 2], Vec2)> {
        let (ring, axes, stretch, centre) = match &shape.form {
            Form::Point => return Some((&Self::POINT, [Vec2::ZERO; 2], Vec2::ZERO)),
            Form::Segment { end } => return Some((&Self::SEGMENT, [in_space(*end), Vec2::ZERO], Vec2::ZERO)),
            Form::Box { axes, half } => (&Self::SQUARE, axes, half, Vec2::ZERO),
            Form::Hull { hull, axes, scale, centre } => (hull.ring.as_ref()?, axes, scale, in_space(*centre)),
            Form::Cylinder { .. } => return None,
        };
        // A box with no area lacks the sides that close its ends.
        (stretch[0] * stretch[1] > 0.0)
            .then(|| (ring, [in_space(axes[0] * stretch[0]), in_space(axes[1] * stretch[1])], centre))
    }
}

type Vectors<S> = Wide<S, D2>;

/// All points are from their own shape's centre, and negated in a's half, so that adding two gives a difference.
struct Sides<S: Simd> {
    start: Vectors<S>,
    along: Vectors<S>,
    /// The other core's corner.
    corner: Vectors<S>,
    /// Where the side of the difference starts.
    at: Vectors<S>,
    /// From a to b. Zero for a side with no length.
    normal: Vectors<S>,
    /// Minus infinity for a side with no length.
    gap: Floats<S>,
}

#[inline(always)]
fn halves<S: Simd>(simd: S, of_a: f32, of_b: f32) -> Floats<S> {
    f32x8::splat(simd, of_a).combine(f32x8::splat(simd, of_b))
}

impl<S: Simd> Sides<S> {
    #[inline(always)]
    fn new(simd: S, pair: &Pair) -> Self {
        let ([ring_a, ring_b], [axes_a, axes_b]) = (pair.rings, pair.axes);
        macro_rules! place {
            ($row:expr) => {{
                let x = f32x8::load_array_ref(simd, &ring_a.rows[$row]).combine(f32x8::load_array_ref(simd, &ring_b.rows[$row]));
                let y = f32x8::load_array_ref(simd, &ring_a.rows[$row + 1]).combine(f32x8::load_array_ref(simd, &ring_b.rows[$row + 1]));
                each_axis!(axis => x * halves(simd, -axes_a[0][axis], axes_b[0][axis]) + y * halves(simd, -axes_a[1][axis], axes_b[1][axis]))
            }};
        }
        let (start, end): (Vectors<S>, Vectors<S>) = (place!(0), place!(2));
        let (along, turn) = (end - start, |[x, y]: [Vec2; 2]| (x.x * y.y - x.y * y.x).signum());
        let inward: Vectors<S> = WideOf([-along[1], along[0]]) * halves(simd, turn(axes_a), turn(axes_b));

        let rows = start.store();
        let (mut corner, mut lowest) = (start, Floats::splat(simd, f32::INFINITY));
        for index in 0..ring_a.corners.max(ring_b.corners).min(CORNERS) {
            let next: Vectors<S> = each_axis!(axis => halves(simd, rows[axis].0[CORNERS + index], rows[axis].0[index]));
            let height = next.dot(inward);
            (corner, lowest) = (next.or_else(height.simd_lt(lowest), corner), height.least(lowest));
        }

        let square = along.length_squared();
        let has_length = square.simd_gt(f32::MIN_POSITIVE);
        let normal = inward * has_length.select(Floats::splat(simd, 1.0) / square.sqrt(), Floats::splat(simd, 0.0));
        let at = start + corner + Wide::splat(simd, pair.offset);
        let gap = has_length.select(at.dot(normal), Floats::splat(simd, f32::NEG_INFINITY));
        Self { start, along, corner, at, normal, gap }
    }

    /// How far along each side the point nearest to `point` is, from 0 to 1.
    #[inline(always)]
    fn shares(&self, simd: S, point: Vec2) -> Floats<S> {
        let share = (Wide::splat(simd, point) - self.at).dot(self.along) / self.along.length_squared();
        crate::convex::wide_segments::unit_share(share)
    }

    /// The points of a and of b, from their centres, that make a point of a lane's side.
    #[inline(always)]
    fn points(&self, lane: usize, share: f32) -> (Vec2, Vec2) {
        let (own, other) = (self.start.lane(lane) + self.along.lane(lane) * share, self.corner.lane(lane));
        let (on_a, on_b) = std::hint::select_unpredictable(lane < CORNERS, (own, other), (other, own));
        (-on_a, on_b)
    }

    /// The distance, the normal and the point of a, between cores that are well apart.
    #[inline(always)]
    fn outside(&self, simd: S, pair: &Pair, widest: f32) -> Option<(f32, Vec2, Vec2)> {
        let shares = self.shares(simd, Vec2::ZERO);
        let nearest = self.at + self.along * shares;
        let (lane, square) = highest(-nearest.length_squared());
        let (distance, share) = ((-square).sqrt(), shares[lane]);
        let (points, on_side) = (self.points(lane, share), (share > 0.0) & (share < 1.0) & (self.gap[lane] > 0.0));
        let normal =
            std::hint::select_unpredictable(on_side, self.normal.lane(lane), nearest.lane(lane) * (1.0 / distance));
        let is_apart = (widest > pair.noise) & (on_side | (distance > tolerance::SURE_DIRECTION * pair.noise));
        (is_apart & self.face_each_other(simd, points, normal, tolerance::SURE_POINT * pair.noise))
            .then_some((distance, normal, points.0))
    }

    /// The side of each core that best faces the other, from a's centre.
    #[inline(always)]
    fn facing(&self, simd: S, pair: &Pair, normal: Vec2) -> [[Vec2; 2]; 2] {
        let facing = self.normal.dot(Wide::splat(simd, normal));
        let (a, b) = (highest(facing + halves(simd, 0.0, -4.0)).0, highest(facing + halves(simd, -4.0, 0.0)).0);
        let (start_a, start_b) = (-self.start.lane(a), pair.offset + self.start.lane(b));
        [[start_a, start_a - self.along.lane(a)], [start_b, start_b + self.along.lane(b)]]
    }

    /// Whether two points are the furthest that their cores reach towards each other. Parallel sides can pick corners
    /// that leave a stretch of the difference out, and this finds that.
    #[inline(always)]
    fn face_each_other(&self, simd: S, (on_a, on_b): (Vec2, Vec2), normal: Vec2, error: f32) -> bool {
        let floor = halves(simd, -Vector::dot(on_a, normal), Vector::dot(on_b, normal)) - error;
        self.start.dot(Wide::splat(simd, normal)).simd_lt(floor).to_bitmask() == 0
    }
}

/// A number that is on the same side of the radii as the gap between the cores, and no further from them.
#[inline(always)]
fn bound<S: Simd>(simd: S, pair: &Pair) -> Option<f32> {
    let sides = Sides::new(simd, pair);
    let widest = sides.gap.reduce_max();
    if pair.radii == 0.0 {
        return widest.is_finite().then_some(widest);
    }
    let distance = (sides.at + sides.along * sides.shares(simd, Vec2::ZERO)).length_squared().reduce_min().sqrt();
    let bound = std::hint::select_unpredictable((widest > -pair.noise) & (widest < pair.radii), distance, widest);
    if widest.is_finite() & ((bound < pair.radii) | (widest >= pair.radii)) {
        return Some(bound);
    }
    sides.outside(simd, pair, widest).map(|(distance, ..)| distance)
}

#[inline(always)]
fn nearest<S: Simd>(simd: S, pair: &Pair, reach: f32, edges: Option<&mut [[Vec2; 2]; 2]>) -> Option<Option<Near<D2>>> {
    let sides = Sides::new(simd, pair);
    let (face, widest) = highest(sides.gap);
    if widest > reach + pair.noise {
        return Some(None);
    }
    let (distance, normal, on_a) = if widest < -pair.noise && widest.is_finite() {
        let share = sides.shares(simd, Vec2::ZERO)[face];
        if edges.is_none() && (share == 0.0 || share == 1.0) {
            return None;
        }
        (widest, sides.normal.lane(face), sides.points(face, share).0)
    } else {
        sides.outside(simd, pair, widest)?
    };
    if let Some(edges) = edges {
        *edges = sides.facing(simd, pair, normal);
    }
    Some(Some(Near { distance, normal, on_a }))
}

#[inline(always)]
fn first_touch<S: Simd>(simd: S, pair: &Pair, heading: Vec2, length: f32) -> Option<Option<Near<D2>>> {
    let sides = Sides::new(simd, pair);
    let (closing, gap) = (sides.normal.dot(Wide::splat(simd, heading)), sides.gap - pair.radii);
    if (closing.simd_le(0.0) & gap.simd_ge(0.0)).to_bitmask() != 0 {
        return Some(None);
    }
    let (pace, closes, never) = (pace(closing), closing.simd_gt(0.0), Floats::splat(simd, f32::INFINITY));
    let approach = Approach::new(closes.select(gap * pace, -never), closes.select(never, -gap * pace), pace, pair.room);
    let (mut lane, mut distance) = match approach.outcome(length) {
        Outcome::Miss => return Some(None),
        Outcome::Enters(lane, distance) => (lane, distance),
        Outcome::Unsure => return None,
    };
    let mut share = sides.shares(simd, heading * distance)[lane];
    let mut normal = sides.normal.lane(lane);
    if pair.radii > 0.0 && (share == 0.0 || share == 1.0) {
        // Past the end of its side, the path can only meet the circle around that corner.
        let corner = sides.at.lane(lane) + sides.along.lane(lane) * share;
        let (ahead, aside) = (Vector::dot(corner, heading), corner.x * heading.y - corner.y * heading.x);
        let clearance = aside.abs() - pair.radii;
        if clearance > -(tolerance::SURE_DIRECTION * pair.noise + pair.room) {
            let side = Vec2::new(heading.y, -heading.x) * aside.signum();
            let passes = clearance > pair.room
                && sides.face_each_other(simd, sides.points(lane, share), side, tolerance::SURE_POINT * pair.noise);
            return passes.then_some(None);
        }
        let half_chord = (pair.radii * pair.radii - aside * aside).sqrt();
        normal = (Vec2::new(heading.y, -heading.x) * aside + heading * half_chord) * (1.0 / pair.radii);
        distance = ahead - half_chord;
    } else if share == 0.0 || share == 1.0 {
        // Of two parallel sides, it may be on the other's stretch.
        let shares = sides.shares(simd, heading * distance);
        (lane, _) =
            highest(-(sides.at + sides.along * shares - Wide::splat(simd, heading * distance)).length_squared());
        share = shares[lane];
    }
    let points = sides.points(lane, share);
    let left = points.1 + pair.offset - points.0 - heading * distance - normal * pair.radii;
    let is_sure = Vector::length(left) < tolerance::SURE_POINT * pair.noise
        && sides.face_each_other(simd, points, normal, tolerance::SURE_POINT * pair.noise);
    is_sure.then_some(Some(Near { distance, normal, on_a: points.0 }))
}
