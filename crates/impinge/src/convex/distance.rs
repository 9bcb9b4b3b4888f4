//! The gap between two convex shapes, by the search of Gilbert, Johnson and Keerthi.

use std::hint::select_unpredictable;

use super::depth::deepest;
use super::difference::{Difference, Vertex};
use super::quick::Pair;
use super::simplex::Simplex;
use super::{Convex, Core, DVec3};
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
        found.unwrap_or_else(|| search_gap(a, b, reach))
    })
}

/// As [`gap`], for a pair that the formulas have left.
pub fn searched_gap(a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    in_order(a, b, |a, b| search_gap(a, b, reach))
}

#[inline(always)]
fn in_order(a: &Convex, b: &Convex, gap: impl FnOnce(&Convex, &Convex) -> Option<Gap>) -> Option<Gap> {
    let exchanged = a.order(b).is_gt();
    let (a, b) = select_unpredictable(exchanged, (b, a), (a, b));
    let (sign, gap) = (select_unpredictable(exchanged, -1.0, 1.0), gap(a, b)?);
    Some(Gap { normal: gap.normal * sign, point_a: select_unpredictable(exchanged, gap.point_b(), gap.point_a), ..gap })
}

fn search_gap(a: &Convex, b: &Convex, reach: f64) -> Option<Gap> {
    if let Some(gap) = super::box_triangle::overlap_gap(a, b) {
        return Some(gap);
    }
    let (difference, mut simplex, radii) = (Difference::new(a, b), Simplex::default(), a.radius + b.radius);
    // A hull's vertices are compared in `f32`, so a parting plane may be that far off.
    let margin = difference.accuracy + f64::from(tolerance::BOUNDS_SLACK) * (a.size + b.size);
    let cores = match search(&difference, &mut simplex, 0.0, reach + radii + margin) {
        Found::Beyond => return None,
        Found::Inside => deepest(&difference, &simplex, None),
        Found::Nearest(nearest) => {
            let distance = nearest.length();
            Gap { distance, normal: nearest * (1.0 / distance), point_a: a.centre + simplex.on_a() }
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
pub fn nearer_than(difference: &Difference, limit: f64) -> bool {
    let inner = difference.thickness() + limit;
    if difference.offset.length_squared() < inner * inner.abs() {
        return true;
    }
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
    if let (Core::Point, Core::Triangle(corners), DVec3::ZERO) =
        (&difference.a.core, &difference.b.core, difference.smear)
    {
        corners.iter().for_each(|corner| simplex.add(Vertex { at: difference.offset + *corner, on_a: DVec3::ZERO }));
        let nearest = simplex.reduce(false);
        return if nearest.length() > difference.noise { Found::Nearest(nearest) } else { Found::Inside };
    }
    let mut nearest = difference.first_guess();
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
