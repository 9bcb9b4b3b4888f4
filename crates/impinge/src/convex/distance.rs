//! The gap between two convex shapes, by the search of Gilbert, Johnson and Keerthi.

use super::depth::deepest;
use super::difference::Difference;
use super::nearest::closed_form;
use super::simplex::Simplex;
use super::{Convex, DVec3, lanes};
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

    #[inline(always)]
    pub fn reversed_if(&self, exchanged: bool) -> Self {
        let (sign, across) = std::hint::select_unpredictable(exchanged, (-1.0, self.distance), (1.0, 0.0));
        Self { distance: self.distance, normal: self.normal * sign, point_a: self.point_a + self.normal * across }
    }

    /// The gap between two shapes, from this one between their cores.
    #[inline(always)]
    fn with_radii(self, a: &Convex, b: &Convex) -> Self {
        Self { distance: self.distance - (a.radius + b.radius), point_a: self.point_a + self.normal * a.radius, ..self }
    }
}

/// The gap between two shapes, or `None` if it is found early to be wider than `reach`.
pub fn gap(a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    measure(a, b, reach, true)
}

/// As [`gap`], but quicker where flat faces overlap, whose `point_a` it leaves to the manifold.
pub fn gap_for_manifold(a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    measure(a, b, reach, false)
}

/// The gap of a pair in [`Convex::order`], if a formula gives it.
#[inline(always)]
pub fn formula_gap(a: &Convex, b: &Convex) -> Option<Gap> {
    closed_form(a, b).map(|cores| cores.with_radii(a, b))
}

fn measure(a: &Convex, b: &Convex, reach: f64, needs_point: bool) -> Option<Gap> {
    let exchanged = a.order(b).is_gt();
    let (a, b) = std::hint::select_unpredictable(exchanged, (b, a), (a, b));
    let reach = reach + a.radius + b.radius;
    let cores = match closed_form(a, b).map(Some).or_else(|| lanes::gap(a, b, reach, needs_point)) {
        Some(cores) => cores?,
        None => searched_gap(a, b, reach)?,
    };
    Some(cores.with_radii(a, b).reversed_if(exchanged))
}

fn searched_gap(a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    let (difference, mut simplex) = (Difference::new(a, b), Simplex::default());
    // A hull's vertices are compared in `f32`, so a parting plane may be that far off.
    let margin = difference.accuracy + f64::from(tolerance::BOUNDS_SLACK) * (a.size + b.size);
    match search(&difference, &mut simplex, 0.0, reach + margin) {
        Found::Beyond => None,
        Found::Inside => Some(deepest(&difference, &simplex, None)),
        Found::Nearest(nearest) => {
            let distance = nearest.length();
            Some(Gap { distance, normal: nearest * (1.0 / distance), point_a: a.centre + simplex.on_a() })
        }
    }
}

/// Whether it takes a translation of more than `depth` to part two shapes.
pub fn overlap(a: &Convex, b: &Convex, depth: f64) -> bool {
    let (a, b) = std::hint::select_unpredictable(a.order(b).is_gt(), (b, a), (a, b));
    let limit = a.radius + b.radius - depth;
    match closed_form(a, b) {
        Some(cores) => cores.distance < limit,
        None => lanes::nearer_than(a, b, limit).unwrap_or_else(|| nearer_than(&Difference::new(a, b), limit)),
    }
}

/// Whether the gap between the cores is less than `limit`, which may be negative.
pub fn nearer_than(difference: &Difference, limit: f64) -> bool {
    let mut simplex = Simplex::default();
    match search(difference, &mut simplex, limit, limit) {
        Found::Beyond => false,
        Found::Nearest(nearest) => nearest.length() < limit,
        Found::Inside => limit > 0.0 || deepest(difference, &simplex, Some(-limit)).distance < limit,
    }
}

enum Found {
    /// The set's nearest point, or one that is near enough.
    Nearest(DVec3),
    /// The whole set is too far away to matter.
    Beyond,
    /// The origin is in the set, or on it. The simplex holds it too.
    Inside,
}

/// Walks towards the origin until the nearest point is known, or known to be within `near` or beyond `far`.
fn search(difference: &Difference, simplex: &mut Simplex, near: f64, far: f64) -> Found {
    let mut nearest = if difference.offset == DVec3::ZERO { DVec3::Y } else { difference.offset };
    let mut distance = nearest.length();
    for step in 0..MAX_STEPS {
        let vertex = difference.lowest(nearest);
        // No point of the set is nearer than `floor / distance`.
        let floor = vertex.at.dot(nearest);
        if floor > far * distance {
            return Found::Beyond;
        }
        if step > 0 && distance * (distance - difference.accuracy) <= floor {
            return Found::Nearest(nearest);
        }
        simplex.add(vertex);
        let next = simplex.reduce(difference.a.planar);
        let next_distance = next.length();
        if next_distance <= difference.noise {
            return Found::Inside;
        }
        if next_distance < near {
            return Found::Nearest(next);
        }
        if step > 0 && next_distance >= distance {
            // Only rounding stops the progress. Without a parting plane, the search for the depth decides.
            return if floor > 0.0 { Found::Nearest(next) } else { Found::Inside };
        }
        (nearest, distance) = (next, next_distance);
    }
    Found::Nearest(nearest)
}
