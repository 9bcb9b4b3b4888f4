//! A copy of each query for each common kind of shape, in which it shrinks to that one formula.
//!
//! In one function for all kinds, choosing the formula and saving registers take as long as the formula itself.

use super::Form::{Ball, Box, Capsule, Cylinder};
use super::{Geometry, Placed};
use crate::hit::Hit;
use crate::query::{self, Contact, Separation};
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

/// Declares a function whose body is compiled in place for the first pattern, and apart for each of the others.
macro_rules! by_kind {
    ($forms:expr, [$first:pat, $($kind:pat),*], $name:ident $parameters:tt -> $result:ty, $arguments:tt => $body:expr) => {
        #[inline(always)]
        pub fn $name<D: Geometry> $parameters -> $result {
            match $forms {
                $first => $body,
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

macro_rules! by_pair {
    ($name:ident($a:ident, $b:ident $(, $argument:ident: $type:ty)*) -> $result:ty => $body:expr) => {
        by_kind!(
            (&$a.shape.0, &$b.shape.0),
            [
                (Ball { .. }, Ball { .. }),
                (Ball { .. }, Capsule { .. }), (Capsule { .. }, Ball { .. }), (Capsule { .. }, Capsule { .. }),
                (Ball { .. }, Box { .. }), (Box { .. }, Ball { .. }), (Box { .. }, Box { .. }),
                (Capsule { .. }, Box { .. }), _
            ],
            $name($a: &Placed<D>, $b: &Placed<D> $(, $argument: $type)*) -> $result, ($a, $b $(, $argument)*) => $body
        );
    };
}

macro_rules! by_shape {
    ($name:ident($shape:ident $(, $argument:ident: $type:ty)*) -> $result:ty => $body:expr) => {
        by_kind!(
            &$shape.shape.0, [Ball { .. }, Capsule { .. }, Box { .. }, Cylinder { .. }, _],
            $name($shape: &Placed<D> $(, $argument: $type)*) -> $result, ($shape $(, $argument)*) => $body
        );
    };
}

by_pair!(overlaps(a, b) -> bool => query::overlaps(a, b));
by_pair!(contact(a, b) -> Option<Contact<D>> => query::contact(a, b));
by_pair!(distance(a, b, reach: f32) -> Option<Separation<D>> => query::distance(a, b, reach));
by_pair!(sweep(a, b, along: Two, z: f32, length: f32) -> Option<Hit<D>> => query::sweep(a, join(along, z), length, b));
by_shape!(closest_point(shape, point: Two, z: f32, reach: f32) -> Option<Hit<D>> => {
    query::closest_point(shape, join(point, z), reach)
});
by_shape!(cast_ray(shape, origin: Two, direction: Two, rest: Two, length: f32) -> Option<Hit<D>> => {
    query::cast_ray(shape, &Ray { origin: join(origin, rest.0), direction: join(direction, rest.1), length })
});
