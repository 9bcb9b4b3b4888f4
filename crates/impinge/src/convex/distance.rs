//! The gap between two convex shapes, by the search of Gilbert, Johnson and Keerthi.

use std::hint::select_unpredictable;

use super::depth::deepest;
use super::difference::{Difference, Vertex};
use super::quick::Pair;
use super::simplex::Simplex;
use super::{Convex, DVec3, unit};
use crate::lanes::*;
use crate::space::{D2, D3, Space};
use crate::tolerance;

/// Far more steps than a search takes: about 5 between polyhedra, and 25 on a cylinder.
pub const MAX_STEPS: usize = 128;

/// Where two convex shapes, a and b, are nearest to each other, or deepest in each other.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Negative if they overlap: then it is the shortest translation that parts them.
    pub distance: f64,
    /// The unit direction from a to b.
    pub normal: DVec3,
    /// On a's surface.
    pub point_a: DVec3,
}

impl Gap {
    /// On b's surface.
    #[inline]
    pub fn point_b(&self) -> DVec3 {
        self.point_a + self.normal * self.distance
    }

    /// The same gap with a and b exchanged.
    #[inline]
    pub fn reversed(&self) -> Self {
        Self { distance: self.distance, normal: -self.normal, point_a: self.point_b() }
    }
}

/// The gap between two shapes, or `None` if it is found early to be wider than `reach`.
pub fn gap(a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    fn quickly<D: Space>(a: &Convex, b: &Convex, reach: f64) -> Option<Option<Gap>> {
        Some(Pair::<D>::of(a, b, 0.0)?.gap(reach as f32, None)?.map(|near| near.at(a.centre)))
    }
    in_order(a, b, |a, b| {
        let found = if a.planar { quickly::<D2>(a, b, reach) } else { quickly::<D3>(a, b, reach) };
        found.unwrap_or_else(|| searched_gap(a, b, reach))
    })
}

/// As [`gap`], from a triangle to a point. If the point is in the triangle, the normal is zero.
pub fn triangle_gap([a, b, c]: [DVec3; 3], point: DVec3) -> Gap {
    let corners = [a, b, c].map(|corner| Vertex { at: point - corner, on_a: DVec3::ZERO });
    let way = wide!(simd => Simplex::of_triangle(simd, corners).1);
    Gap { distance: way.length(), normal: unit(way), point_a: point - way }
}

/// As [`gap`], for a pair that the formulas have left.
pub fn searched_gap(a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    wide!(simd => in_order(a, b, #[inline(always)] |a, b| search_gap(simd, a, b, reach)))
}

#[inline(always)]
fn in_order(a: &Convex, b: &Convex, gap: impl FnOnce(&Convex, &Convex) -> Option<Gap>) -> Option<Gap> {
    let exchanged = a.order(b).is_gt();
    let (a, b) = select_unpredictable(exchanged, (b, a), (a, b));
    let (turned, gap) = (f64::from(u8::from(exchanged)), gap(a, b)?);
    Some(Gap {
        normal: gap.normal * (1.0 - 2.0 * turned),
        point_a: gap.point_a + gap.normal * (gap.distance * turned),
        ..gap
    })
}

#[inline(always)]
fn search_gap<S: Simd>(simd: S, a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    let (difference, mut simplex, radii) = (Difference::new(a, b), Simplex::ORIGIN, a.radius + b.radius);
    // A hull's vertices are compared in `f32`, so a parting plane may be that far off.
    let margin = difference.accuracy + f64::from(tolerance::BOUNDS_SLACK) * (a.size + b.size);
    let cores = match search(simd, &difference, &mut simplex, 0.0, reach + radii + margin) {
        Found::Beyond => return None,
        Found::Inside => deepest(&difference, &simplex, None),
        Found::Nearest(nearest) => {
            let distance = nearest.length();
            Gap { distance, normal: nearest / distance, point_a: a.centre + simplex.blend(DVec3::ZERO).on_a }
        }
    };
    Some(Gap { distance: cores.distance - radii, point_a: cores.point_a + cores.normal * a.radius, ..cores })
}

/// Whether it takes a translation of more than `depth` to part two shapes.
pub fn overlap(a: &Convex, b: &Convex, depth: f64) -> bool {
    fn quickly<D: Space>(a: &Convex, b: &Convex, depth: f64) -> Option<bool> {
        Pair::<D>::of(a, b, depth)?.overlap()
    }
    let (a, b) = if a.rank() > b.rank() { (b, a) } else { (a, b) };
    let found = if a.planar { quickly::<D2>(a, b, depth) } else { quickly::<D3>(a, b, depth) };
    found.unwrap_or_else(|| searched_overlap(a, b, depth))
}

/// As [`overlap`], for a pair that the formulas have left.
pub fn searched_overlap(a: &Convex, b: &Convex, depth: f64) -> bool {
    let (a, b) = select_unpredictable(a.order(b).is_gt(), (b, a), (a, b));
    nearer_than(&Difference::new(a, b), a.radius + b.radius - depth)
}

/// Whether the gap between the cores is less than `limit`, which may be negative.
#[inline(always)]
pub fn nearer_than(difference: &Difference, limit: f64) -> bool {
    let inner = difference.thickness() + limit;
    if difference.offset.length_squared() < inner * inner.abs() {
        return true;
    }
    wide!(simd => is_found_within(simd, difference, limit))
}

#[inline(always)]
fn is_found_within<S: Simd>(simd: S, difference: &Difference, limit: f64) -> bool {
    let mut simplex = Simplex::ORIGIN;
    match search(simd, difference, &mut simplex, limit, limit) {
        Found::Beyond => false,
        Found::Nearest(nearest) => nearest.length() < limit,
        Found::Inside => {
            limit > 0.0
                || simplex.is_deeper_than(-limit)
                || deepest(difference, &simplex, Some(-limit)).distance < limit
        }
    }
}

enum Found {
    /// The set's nearest point, or one that is near enough.
    Nearest(DVec3),
    /// The whole set is too far away to matter.
    Beyond,
    /// The origin is in the set, or on it, and so it is in the simplex.
    Inside,
}

/// Walks towards the origin until the nearest point is known, or known to be within `near` or beyond `far`.
#[inline(always)]
fn search<S: Simd>(simd: S, difference: &Difference, simplex: &mut Simplex, near: f64, far: f64) -> Found {
    let (mut nearest, mut first) = (difference.first_guess(), 0);
    // For a yes or no, a vertex deep inside is a good start, and the set's centre is one for free.
    if near == far && nearest == difference.offset {
        simplex.step(simd, 0, Vertex { at: nearest, on_a: DVec3::ZERO }, None, 0.0);
        first = 1;
    }
    let mut distance = nearest.length();
    for step in first..MAX_STEPS {
        let vertex = difference.lowest(simd, nearest);
        // No point of the set is nearer than `floor / distance`.
        let floor = vertex.at.dot(nearest);
        if floor > far * distance {
            return Found::Beyond;
        }
        if step > 0 && distance * (distance - difference.accuracy) <= floor {
            break;
        }
        let before = distance;
        nearest = simplex.step(simd, step, vertex, None, difference.noise);
        distance = nearest.length();
        // Only rounding stops the progress. Without a parting plane, the search for the depth then decides.
        let is_stuck = step > 0 && distance >= before;
        if distance <= difference.noise || (is_stuck && floor <= 0.0) {
            return Found::Inside;
        } else if distance < near || is_stuck {
            break;
        }
    }
    Found::Nearest(nearest)
}
