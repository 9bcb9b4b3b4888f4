//! The contact of two shapes that the formulas know.

use arrayvec::ArrayVec;

use super::contact::{across, in_general};
use super::simple::{Ordered, as_named, pair, sign};
use super::spread::Pressures;
use super::{Contact, ContactPoint};
use crate::convex::quick::{Near, Pair, each_corner, left_of, shared_stretch};
use crate::convex::{Offers, are_alongside, lift, manifold};
use crate::shape::{Form, Geometry, Placed};
use crate::space::{Vector, least, most};
use crate::tolerance;

#[inline(always)]
pub fn contact<D: Geometry>(ordered @ (first, second, exchanged): Ordered<D>) -> Option<Contact<D>> {
    let [a, b] = as_named(ordered);
    let (mut edges, has_faces) = (None, !matches!(first.shape.0, Form::Ball { .. }));
    let Some(pair) = pair(first, second) else { return in_general(a, b) };
    let Some(near) = pair.gap(pair.room, has_faces.then_some(&mut edges)) else { return in_general(a, b) };
    let (near, sign) = (near.filter(|near| near.distance <= pair.room)?, sign(exchanged));
    if near.distance >= -pair.room {
        return in_general(a, b);
    }
    let (origin, depth, slack) = (first.frame.origin, -near.distance, pair.point_error());
    let at = Placing::<D> { origin, normal: near.normal, sign };
    match edges {
        Some(edges) if D::AXES == 2 => {
            let level = left_of(near.normal);
            let [(deeper, lower), (other, higher)] = shared_stretch(edges, near.normal, level);
            let ([own_radius, radii], depths) = (pair.radii(), |height: f32| pair.radii()[1] - height);
            let is_held = depths(lower) >= depth - 2.0 * slack;
            // Where the cores themselves overlap, the formula's own point is only a guess.
            if depth >= radii && !is_held {
                return in_general(a, b);
            }
            let deepest = at.point([near.on_a, deeper + near.normal * own_radius][usize::from(is_held)], depth);
            let second = at.point(other + near.normal * own_radius, least(most(depths(higher), 0.0), depth));
            let apart = second.point - deepest.point;
            let is_apart = apart.dot(apart) > tolerance::SAME_POINT as f32 * depth * depth;
            Some(Contact::at_either(deepest, second, is_apart & (depths(higher) >= -slack)))
        }
        Some([[_, along_a], [_, along_b]]) if !are_alongside(lift(along_a), lift(along_b)) => {
            Some(Contact::at(at.point(near.on_a, depth)))
        }
        _ if has_faces && D::AXES == 3 => between_faces(first, second, &pair, &near, sign),
        _ => Some(Contact::at(at.point(near.on_a, depth))),
    }
}

/// From the formulas' points to the user's.
struct Placing<D: Geometry> {
    origin: D::Vector,
    normal: D::Vector,
    sign: f32,
}

impl<D: Geometry> Placing<D> {
    #[inline(always)]
    fn point(&self, on_a: D::Vector, depth: f32) -> ContactPoint<D> {
        ContactPoint {
            point: self.origin + (on_a - self.normal * (0.5 * depth)),
            normal: self.normal * self.sign,
            depth,
        }
    }
}

/// The contact of two shapes that clearly overlap. A negative `sign` exchanges them.
#[inline(never)]
fn between_faces<D: Geometry>(
    a: &Placed<D>,
    b: &Placed<D>,
    pair: &Pair<D>,
    near: &Near<D>,
    sign: f32,
) -> Option<Contact<D>> {
    let (origin, slack, mut points) = (lift(a.frame.origin), pair.point_error().into(), Pressures(ArrayVec::new()));
    let (gap, add) = (near.at(origin), &mut |pressure| points.add(pressure));
    let mut offers = Offers::new(&gap, [0.0; 2], slack, add);
    let is_held = match each_corner(pair, near.normal, |on_a, height| offers.offer(origin + lift(on_a), height.into()))
    {
        Some(()) => offers.finish(),
        None => manifold(&a.envelope(), &b.envelope(), &gap, slack, add),
    };
    if is_held || near.distance > -pair.radii()[1] {
        Some(across(&mut points, &gap, sign))
    } else if sign < 0.0 {
        in_general(b, a)
    } else {
        in_general(a, b)
    }
}
