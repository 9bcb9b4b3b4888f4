//! The points at which two overlapping convex shapes press on each other: one's face, clipped by the other's.

use arrayvec::ArrayVec;

use super::face::{Face, MAX_CORNERS};
use super::{Convex, DVec3, Gap, larger, smaller, unit};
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

/// Each cut adds a corner at most, and the spare room is for rounding.
type Polygon = ArrayVec<DVec3, { 3 * MAX_CORNERS }>;

/// Visits the points of the contact across `gap`. One of them is as deep as the gap says.
pub fn manifold(a: &Convex, b: &Convex, gap: &Gap, slack: f64, visit: &mut dyn FnMut(Pressure)) {
    let (normal, depth) = (gap.normal, larger(-gap.distance, 0.0));
    let (mut face_a, mut face_b) = (Face::new(), Face::new());
    a.face(normal, &mut face_a);
    b.face(-normal, &mut face_b);
    let mut deepest = f64::NEG_INFINITY;

    if face_a.len() > 1 && face_b.len() > 1 {
        // The face that lies flattest across the normal is the floor, and the other is clipped to what is over it.
        let (plane_a, plane_b) = (plane(&face_a, normal), plane(&face_b, -normal));
        let merit = |face: &Face, plane: DVec3| plane.dot(normal).abs() + if face.len() > 2 { 1.0 } else { 0.0 };
        let (floor, plane, up, floor_radius, other) = if merit(&face_a, plane_a) >= merit(&face_b, plane_b) {
            (&face_a, plane_a, normal, a.radius, &face_b)
        } else {
            (&face_b, plane_b, -normal, b.radius, &face_a)
        };
        let slope = plane.dot(up);
        if slope > tolerance::SAME_NORMAL && (floor.len() > 2 || a.planar || parallel(floor, other)) {
            clip(other, floor, plane, up, &mut |corner| {
                let height = (corner - floor[0]).dot(plane) / slope;
                let here = a.radius + b.radius - height;
                if here >= -slack {
                    deepest = larger(deepest, here);
                    let point = corner + up * (floor_radius - height - 0.5 * here);
                    visit(Pressure { point, normal, depth: smaller(larger(here, 0.0), depth) });
                }
            });
        }
    }
    if deepest < depth - slack {
        visit(Pressure { point: gap.point_a + normal * (0.5 * gap.distance), normal, depth });
    }
}

/// A face's unit normal on the side of `up`. An edge has the one that is nearest to `up`.
fn plane(face: &Face, up: DVec3) -> DVec3 {
    let edge = face[1] - face[0];
    let normal = unit(if face.len() == 2 { edge.cross(up).cross(edge) } else { winding(face) });
    normal * 1f64.copysign(normal.dot(up))
}

/// A normal that a polygon's corners go anticlockwise around.
fn winding(face: &Face) -> DVec3 {
    (face[face.len() / 3] - face[0]).cross(face[2 * face.len() / 3] - face[0])
}

fn parallel(a: &Face, b: &Face) -> bool {
    let (a, b, sine) = (a[1] - a[0], b[1] - b[0], tolerance::ALONGSIDE);
    a.cross(b).length_squared() <= sine * sine * a.length_squared() * b.length_squared()
}

/// Visits the corners of the part of `face` that is over `floor`, looking along `up`.
fn clip(face: &Face, floor: &Face, plane: DVec3, up: DVec3, visit: &mut dyn FnMut(DVec3)) {
    let (mut first, mut second) = (Polygon::new(), Polygon::new());
    let (mut kept, mut spare) = (&mut first, &mut second);
    kept.extend(face.iter().copied());
    let turn = if floor.len() > 2 { 1f64.copysign(winding(floor).dot(plane)) } else { 0.0 };
    let mut from = floor[floor.len() - 1];
    for &to in floor {
        let edge = to - from;
        let inward = if floor.len() > 2 { up.cross(edge) * turn } else { edge - up * edge.dot(up) };
        cut(kept, from, inward, spare);
        (kept, spare, from) = (spare, kept, to);
    }
    kept.iter().copied().for_each(visit);
}

/// The part of a polygon, an edge or a point that is on the inner side of a plane.
#[inline]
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
