//! The points at which two overlapping convex shapes press on each other: one's face, clipped by the other's.

use arrayvec::ArrayVec;

use super::face::{Face, MAX_CORNERS};
use super::{Convex, Core, DVec3, Gap, larger, smaller};
use crate::tolerance;

/// One point of a contact.
#[derive(Clone, Copy, Debug)]
pub struct Pressure {
    /// Midway between the surfaces.
    pub point: DVec3,
    /// From a to b.
    pub normal: DVec3,
    pub depth: f64,
}

/// The points of a contact on their way to a visitor.
struct Offers<'a, V> {
    gap: &'a Gap,
    radii: [f64; 2],
    slack: f64,
    deepest: f64,
    visit: V,
}

impl<V: FnMut(Pressure)> Offers<'_, V> {
    /// Takes a point of a's core, and how far beyond it b's core is.
    #[inline(always)]
    fn offer(&mut self, on_a: DVec3, height: f64) {
        let (here, Pressure { normal, depth, .. }) = (self.radii[0] + self.radii[1] - height, self.gap.pressure());
        if here >= -self.slack {
            self.deepest = larger(self.deepest, here);
            let point = on_a + normal * (self.radii[0] - 0.5 * here);
            (self.visit)(Pressure { point, normal, depth: smaller(larger(here, 0.0), depth) });
        }
    }

    /// Adds the gap's own point if the faces did not hold it.
    #[inline(always)]
    fn finish(mut self) -> bool {
        let is_held = self.deepest >= -self.gap.distance - 2.0 * self.slack;
        if !is_held {
            (self.visit)(self.gap.pressure());
        }
        is_held
    }
}

/// Visits the points of the contact across `gap`. One of them is as deep as the gap says.
///
/// Returns false if that had to be the gap's own point, because the faces held none.
pub fn manifold(a: &Convex, b: &Convex, gap: &Gap, slack: f64, visit: &mut dyn FnMut(Pressure)) -> bool {
    let (normal, radii) = (gap.normal, [a.radius, b.radius]);
    if matches!(a.core, Core::Point) || matches!(b.core, Core::Point) {
        visit(gap.pressure());
        return false;
    }
    let (mut face_a, mut face_b) = (Face::new(), Face::new());
    a.face(normal, &mut face_a);
    b.face(-normal, &mut face_b);
    if let (&[a0, a1], &[b0, b1]) = (&face_a[..], &face_b[..]) {
        return manifold_of_edges([[a0, a1], [b0, b1]], radii, a.planar, gap, slack, visit);
    }

    // The face that lies flattest across the normal is the floor, and the other is clipped to what is over it.
    let (plane_a, plane_b) = (winding(&face_a), winding(&face_b));
    let flatness = |plane: DVec3| plane.dot(normal).abs() / larger(plane.length(), f64::MIN_POSITIVE);
    let (flat_a, flat_b) = (flatness(plane_a), flatness(plane_b));
    let a_is_floor = flat_a >= flat_b;
    let (floor, plane, other) =
        std::hint::select_unpredictable(a_is_floor, (&face_a, plane_a, &face_b), (&face_b, plane_b, &face_a));
    let (slope, down) = (plane * (1.0 / plane.dot(normal)), f64::from(u8::from(a_is_floor)));
    let mut offers = Offers { gap, radii, slack, deepest: f64::NEG_INFINITY, visit };
    if larger(flat_a, flat_b) > tolerance::SAME_NORMAL {
        clip(other, floor, normal * 1f64.copysign(plane.dot(normal)), &mut |corner| {
            let above = (corner - floor[0]).dot(slope);
            offers.offer(corner - normal * (above * down), above * (2.0 * down - 1.0));
        });
    }
    offers.finish()
}

/// As [`manifold`], where the face of each core is an edge.
#[inline(always)]
pub fn manifold_of_edges(
    [a, b]: [[DVec3; 2]; 2],
    radii: [f64; 2],
    planar: bool,
    gap: &Gap,
    slack: f64,
    visit: impl FnMut(Pressure),
) -> bool {
    let mut offers = Offers { gap, radii, slack, deepest: f64::NEG_INFINITY, visit };
    if planar || are_alongside(a[1] - a[0], b[1] - b[0]) {
        shared_stretch(a, b, gap.normal, &mut |on_a, height| offers.offer(on_a, height));
    }
    offers.finish()
}

impl Gap {
    /// Its one deepest point.
    #[inline(always)]
    pub fn pressure(&self) -> Pressure {
        let (normal, depth) = (self.normal, larger(-self.distance, 0.0));
        Pressure { point: self.point_a + normal * (0.5 * self.distance), normal, depth }
    }
}

fn are_alongside(a: DVec3, b: DVec3) -> bool {
    let sine = tolerance::ALONGSIDE;
    a.cross(b).length_squared() <= sine * sine * a.length_squared() * b.length_squared()
}

/// Visits both ends of the stretch of one edge that is under the other, looking along `normal`, and the heights there.
#[inline(always)]
fn shared_stretch([a0, a1]: [DVec3; 2], [b0, b1]: [DVec3; 2], normal: DVec3, visit: &mut impl FnMut(DVec3, f64)) {
    let (edge_a, edge_b, offset) = (a1 - a0, b1 - b0, b0 - a0);
    let (rise_a, rise_b) = (edge_a.dot(normal), edge_b.dot(normal));
    let level = edge_a - normal * rise_a;
    let (square, from, along) = (level.length_squared(), offset.dot(level), edge_b.dot(level));
    let (low, high) = (larger(smaller(from, from + along), 0.0), smaller(larger(from, from + along), square));
    // An edge that stands on end has only its lower end, which is the gap's own point.
    let steepest = tolerance::ALONGSIDE * tolerance::ALONGSIDE;
    let both_lie = (square > steepest * rise_a * rise_a) & (along * along > steepest * square * rise_b * rise_b);
    if (low < high) & both_lie {
        let (per_a, per_b) = (1.0 / square, rise_b / along);
        for place in [low, high] {
            visit(a0 + edge_a * (place * per_a), offset.dot(normal) + (place - from) * per_b - place * per_a * rise_a);
        }
    }
}

/// A normal that a polygon's corners go anticlockwise around. Zero for an edge.
fn winding(face: &Face) -> DVec3 {
    (face[face.len() / 3] - face[0]).cross(face[2 * face.len() / 3] - face[0])
}

/// Visits the corners of the part of `face` that is over `floor`, whose corners go anticlockwise around `up`.
#[inline(always)]
fn clip(face: &Face, floor: &Face, up: DVec3, visit: &mut impl FnMut(DVec3)) {
    let (mut first, mut second) = (Polygon::new(), Polygon::new());
    let (mut kept, mut spare) = (&mut first, &mut second);
    kept.extend(face.iter().copied());
    let mut from = floor[floor.len() - 1];
    for &to in floor {
        let inward = up.cross(to - from);
        if kept.iter().fold(false, |any, corner| any | ((*corner - from).dot(inward) < 0.0)) {
            cut(kept, from, inward, spare);
            (kept, spare) = (spare, kept);
        }
        from = to;
    }
    kept.iter().copied().for_each(visit);
}

/// Each cut adds a corner at most, and the spare room is for rounding.
type Polygon = ArrayVec<DVec3, { 3 * MAX_CORNERS }>;

/// The part of a polygon, an edge or a point that is on the inner side of a plane.
#[inline(always)]
fn cut(polygon: &Polygon, origin: DVec3, inward: DVec3, kept: &mut Polygon) {
    kept.clear();
    let Some(&last) = polygon.last() else { return };
    let (mut from, mut from_side) = (last, (last - origin).dot(inward));
    for (index, &to) in polygon.iter().enumerate() {
        let to_side = (to - origin).dot(inward);
        // An edge has no second side that leads back.
        if from_side * to_side < 0.0 && (polygon.len() > 2 || index == 1) {
            _ = kept.try_push(from + (to - from) * (from_side / (from_side - to_side)));
        }
        if to_side >= 0.0 {
            _ = kept.try_push(to);
        }
        (from, from_side) = (to, to_side);
    }
}
