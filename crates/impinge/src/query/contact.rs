//! The contact of any two shapes, by the searches.

use arrayvec::ArrayVec;

use super::answers::MAX_CONTACT_POINTS;
use super::pressed::Pressed;
use super::spread::Pressures;
use super::{Contact, ContactPoint};
use crate::convex::{Gap, Pressure, lower, manifold, searched_gap};
use crate::shape::{Form, Geometry, Placed};
use crate::tolerance::DOUBT;

#[inline(never)]
pub fn in_general<D: Geometry>(a: &Placed<D>, b: &Placed<D>) -> Option<Contact<D>> {
    let slack = a.tolerance(b);
    // Where it is close, the test for overlap decides, so that the two always agree.
    let in_doubt = |distance: f64| (distance + slack).abs() <= DOUBT * slack;
    if a.shape.is_convex() && b.shape.is_convex() {
        let (first, second) = (a.envelope(), b.envelope());
        let gap = searched_gap(&first, &second, DOUBT * slack)?;
        if !(if in_doubt(gap.distance) { a.overlaps(b) } else { gap.distance < -slack }) {
            return None;
        }
        let mut points = Pressures(ArrayVec::new());
        manifold(&first, &second, &gap, slack, &mut |pressure| points.add(pressure));
        return Some(across(&mut points, &gap, 1.0));
    }
    // Between two sets of triangles that test is far quicker, so it goes first.
    let is_concave = |shape: &Placed<D>| matches!(shape.shape.0, Form::Concave(_));
    let is_asked_first =
        D::AXES == 3 && (is_concave(a) || is_concave(b)) && !a.shape.is_convex() && !b.shape.is_convex();
    if is_asked_first && !a.overlaps(b) {
        return None;
    }
    let mut pressed = Pressed::new(slack);
    pressed.gather(a, b, slack);
    // The depths from wide kernels are less exact.
    let may_be_clear = !is_asked_first && pressed.least_gap > -DOUBT * DOUBT * slack;
    if may_be_clear && (pressed.least_gap > (DOUBT - 1.0) * slack || !a.overlaps(b)) {
        return None;
    }
    if pressed.deepest.is_none() {
        pressed.gather(a, b, -DOUBT * slack);
    }
    pressed.points.keep(MAX_CONTACT_POINTS);
    pressed.deepest.map(|_| narrow(&pressed.points.0, 1.0))
}

/// The contact across the gap between two convex shapes, from the points of its manifold.
#[inline(always)]
pub fn across<D: Geometry>(points: &mut Pressures, gap: &Gap, sign: f32) -> Contact<D> {
    points.keep(2 * (D::AXES - 1));
    points.0[0].depth = gap.pressure().depth;
    narrow(&points.0[..points.0.len().min(2 * (D::AXES - 1))], sign)
}

#[inline(always)]
fn narrow<D: Geometry>(pressures: &[Pressure], sign: f32) -> Contact<D> {
    let narrow = |it: &Pressure| ContactPoint {
        point: lower(it.point),
        normal: lower::<D::Vector>(it.normal) * sign,
        depth: it.depth as f32,
    };
    let (first, at) = (narrow(&pressures[0]), |index: usize| pressures.get(index).map_or(ContactPoint::NONE, narrow));
    let points = [first, at(1), at(2), at(3), at(4), at(5), at(6), at(7)];
    Contact { normal: first.normal, depth: first.depth, points, count: pressures.len() as u8 }
}
