//! A copy of each query for each common kind of shape, in which it shrinks to that one formula.
//!
//! In one function for all kinds, choosing the formula and saving registers take as long as the formula itself.

use super::Form::{Ball, Box, Capsule, Cylinder, Hull};
use super::{Geometry, Placed};
use crate::hit::Hit;
use crate::query::{self, Contact, Separation, by_kind, in_order};
use crate::ray::Ray;
use crate::space::Vector;

/// Two components, which are passed in registers. A `Vec3` goes through memory, and reading it back in other pieces
/// than it was written in stalls for as long as the shortest queries take.
pub type Two = (f32, f32);

#[inline(always)]
pub fn split<V: Vector>(vector: V) -> (Two, f32) {
    ((vector[0], vector[1]), vector[V::AXES - 1])
}

#[inline(always)]
fn join<V: Vector>((x, y): Two, z: f32) -> V {
    V::from_fn(|axis| [x, y, z][axis])
}

/// Declares a function whose body is compiled apart for each pattern.
macro_rules! for_each_kind {
    ($forms:expr, [$($kind:pat),*], $name:ident $parameters:tt -> $result:ty, $arguments:tt => $body:expr) => {
        #[inline(always)]
        fn $name<D: Geometry> $parameters -> $result {
            match $forms {
                $($kind => {
                    #[inline(never)]
                    #[allow(unreachable_patterns, reason = "the last pattern takes everything")]
                    fn only<D: Geometry> $parameters -> $result {
                        match $forms {
                            $kind => $body,
                            _ => unreachable!("the caller has matched the kind"),
                        }
                    }
                    only $arguments
                })*
            }
        }
    };
}

/// The body takes the two shapes in the order that `$order` gives, and whether that exchanged them.
macro_rules! by_pair {
    ($name:ident($order:ident => $pair:ident $(, $argument:ident: $type:ty)*) -> $result:ty => $body:expr) => {
        #[inline(always)]
        pub fn $name<D: Geometry>(a: &Placed<D>, b: &Placed<D> $(, $argument: $type)*) -> $result {
            for_each_kind!(
                (&a.shape.0, &b.shape.0),
                [
                    (Ball { .. }, Capsule { .. }), (Ball { .. }, Box { .. }), (Ball { .. }, Hull(_)),
                    (Capsule { .. }, Capsule { .. }), (Capsule { .. }, Box { .. }), (Capsule { .. }, Hull(_)),
                    (Box { .. }, Box { .. }), (Box { .. }, Hull(_)), (Hull(_), Hull(_)), _
                ],
                ordered(a: &Placed<D>, b: &Placed<D>, exchanged: bool $(, $argument: $type)*) -> $result,
                (a, b, exchanged $(, $argument)*) => { let $pair = (a, b, exchanged); $body }
            );
            if let (Ball { .. }, Ball { .. }) = (&a.shape.0, &b.shape.0) {
                let $pair = (a, b, false);
                return $body;
            }
            let (a, b, exchanged) = $order(a, b);
            ordered(a, b, exchanged $(, $argument)*)
        }
    };
}

/// The body is compiled in place for the kind in brackets: the first in 2D, the second in 3D. With more than one, every
/// call would pay for a table of jumps.
macro_rules! by_shape {
    ($name:ident[$flat:pat, $deep:pat]($shape:ident $(, $argument:ident: $type:ty)*) -> $result:ty => $body:expr) => {
        #[inline(always)]
        pub fn $name<D: Geometry>($shape: &Placed<D> $(, $argument: $type)*) -> $result {
            for_each_kind!(
                &$shape.shape.0, [Ball { .. }, Capsule { .. }, Box { .. }, Cylinder { .. }, Hull(_), _],
                apart($shape: &Placed<D> $(, $argument: $type)*) -> $result, ($shape $(, $argument)*) => $body
            );
            if let (2, $flat) | (3, $deep) = (D::AXES, &$shape.shape.0) {
                return $body;
            }
            // Keeps the call behind a branch of its own, and out of the other's selects and tables.
            std::hint::cold_path();
            apart($shape $(, $argument)*)
        }
    };
}

by_pair!(overlaps(by_kind => pair) -> bool => query::overlaps(pair));
by_pair!(contact(by_kind => pair) -> Option<Contact<D>> => query::contact(pair));
by_pair!(distance(in_order => pair, reach: f32) -> Option<Separation<D>> => query::distance(pair, reach));
by_pair!(sweep(by_kind => pair, along: Two, z: f32, length: f32) -> Option<Hit<D>> => {
    query::sweep(pair, join(along, z), length)
});
by_shape!(closest_point[Box { .. }, Ball { .. }](shape, point: Two, z: f32, reach: f32) -> Option<Hit<D>> => {
    query::closest_point(shape, join(point, z), reach)
});
by_shape!(cast_ray[Ball { .. }, Ball { .. }](shape, origin: Two, direction: Two, rest: Two, length: f32) -> Option<Hit<D>> => {
    query::cast_ray(shape, &Ray { origin: join(origin, rest.0), direction: join(direction, rest.1), length })
});
