//! One convex shape moved at another: a ray against their difference (van den Bergen).

use super::difference::{Difference, Vertex};
use super::distance::{MAX_STEPS, nearer_than};
use super::quick::Pair;
use super::simplex::Simplex;
use super::{Convex, DVec3, Gap, larger, lower, searched_gap, smaller};
use crate::space::{D2, D3, Space};
use crate::tolerance;

/// Where something that moves first meets a shape.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub distance: f64,
    /// On the shape that was hit.
    pub point: DVec3,
    /// It faces what moved.
    pub normal: DVec3,
    pub started_inside: bool,
}

/// Moves a by up to `length` along a unit direction, to where it first touches b.
///
/// It is a hit only if going on would take a more than `slack` deep into b, so sliding along b never is. `length` only
/// cuts the search short: it has no part in the answer.
pub fn cast(a: &Convex, direction: DVec3, length: f32, b: &Convex, slack: f64) -> Option<Impact> {
    fn quickly<D: Space>(a: &Convex, direction: DVec3, length: f32, b: &Convex, slack: f64) -> Option<Option<Impact>> {
        let ((first, second), sign) = if a.rank() > b.rank() { ((b, a), -1.0) } else { ((a, b), 1.0) };
        Some(Pair::<D>::of(first, second, slack)?.cast(lower(direction * sign), length)?.map(|near| {
            let Gap { distance, normal, point_a } = near.at(first.centre);
            let point = point_a + direction * (distance * larger(sign, 0.0));
            Impact { distance, point, normal: normal * -sign, started_inside: false }
        }))
    }
    let found = if a.planar { quickly::<D2> } else { quickly::<D3> }(a, direction, length, b, slack);
    found.unwrap_or_else(|| searched_cast(a, direction, length, b, slack))
}

/// As [`cast`], for a pair that the formulas have left.
pub fn searched_cast(a: &Convex, direction: DVec3, length: f32, b: &Convex, slack: f64) -> Option<Impact> {
    let mut difference = Difference::new(a, b);
    let (radii, start) = (a.radius + b.radius, difference.offset);
    let mut simplex = Simplex::default();
    let mut nearest = difference.first_guess();
    let mut distance = nearest.length();
    let (mut travelled, mut normal) = (0.0, DVec3::ZERO);
    for step in 0..MAX_STEPS {
        let mut vertex = difference.lowest(nearest);
        // Nothing touches before a crosses the plane through this vertex. Both numbers are times `distance`.
        let (clearance, closing) = (vertex.at.dot(nearest) - radii * distance, direction.dot(nearest));
        let advances = clearance > difference.noise * distance;
        // A vertex that is level with the simplex would only make it degenerate.
        let is_lower = step == 0 || vertex.at.dot(nearest) < distance * (distance - difference.noise);
        if advances {
            if closing <= tolerance::SLIDING * distance {
                return None;
            }
            let advance = clearance / closing;
            travelled += advance;
            if travelled as f32 > length {
                return None;
            }
            normal = nearest * (1.0 / distance);
            difference.offset = start - direction * travelled;
            simplex.shift(direction * -advance);
            vertex.at -= direction * advance;
        }
        if is_lower {
            simplex.add(vertex);
        }
        let before = distance;
        nearest = simplex.reduce(a.planar);
        distance = nearest.length();
        if distance - radii <= 2.0 * difference.accuracy || (step > 0 && !advances && distance >= before) {
            break;
        }
    }

    let point = if travelled > 0.0 {
        if distance > larger(0.5 * radii, 1e4 * difference.accuracy) {
            normal = nearest * (1.0 / distance);
        }
        let motion = direction * travelled;
        match on_a(&simplex, nearest, 4.0 * difference.accuracy) {
            Some(on_a) => a.centre + motion + on_a + normal * a.radius,
            None => searched_gap(&a.moved(motion), b, f64::INFINITY)?.point_b(),
        }
    } else {
        let gap = searched_gap(a, b, f64::INFINITY)?;
        if gap.distance < -slack {
            return Some(Impact { distance: 0.0, point: gap.point_b(), normal: -gap.normal, started_inside: true });
        }
        normal = gap.normal;
        gap.point_b()
    };
    let closing = direction.dot(normal);
    let hits = closing > tolerance::SLIDING && goes_deep(difference, &simplex, direction, closing, slack);
    hits.then_some(Impact { distance: travelled, point, normal: -normal, started_inside: false })
}

/// The point of a's core at the touch, which rounding may have left just inside a tetrahedron. `None` if the simplex is
/// too thin to say, to within `error`.
#[inline]
fn on_a(simplex: &Simplex, nearest: DVec3, error: f64) -> Option<DVec3> {
    let weights = if let [a, b, c, d] = simplex.vertices() {
        let volume = |p: DVec3, q: DVec3, r: DVec3| p.dot((q - p).cross(r - p)).abs();
        let volumes =
            [volume(b.at, c.at, d.at), volume(a.at, c.at, d.at), volume(a.at, b.at, d.at), volume(a.at, b.at, c.at)];
        let share = 1.0 / volumes.iter().sum::<f64>();
        volumes.map(|volume| volume * share)
    } else {
        let [u, v, w] = simplex.weights();
        [u, v, w, 0.0]
    };
    let blend = |(at, on_a): (DVec3, DVec3), (vertex, weight): (&Vertex, f64)| {
        (at + vertex.at * weight, on_a + vertex.on_a * weight)
    };
    let (at, on_a) = simplex.vertices().iter().zip(weights).fold((DVec3::ZERO, DVec3::ZERO), blend);
    (at.distance_squared(nearest) <= error * error).then_some(on_a)
}

/// Whether the line through a touch passes more than `slack` deep through the difference.
#[inline]
fn goes_deep(mut difference: Difference, simplex: &Simplex, direction: DVec3, closing: f64, slack: f64) -> bool {
    let (a, b) = (difference.a, difference.b);
    let radii = a.radius + b.radius;
    // Coordinates may be too coarse for a small shape, but that must not let it through a seam.
    let slack = smaller(slack, 0.25 * smaller(a.size + a.radius, b.size + b.radius));
    let inner = difference.thickness() - slack;
    if 0.5 * radii * closing * closing > slack
        || difference.offset.cross(direction).length_squared() < inner * inner.abs()
    {
        return true;
    }
    // Mostly the line passes well inside the simplex, as seen along it.
    let side = |from: DVec3, to: DVec3| {
        let side = (to - from).cross(direction);
        let inward = side.dot(from);
        (inward * inward > slack * slack * side.length_squared()).then_some(inward > 0.0)
    };
    let pierced = match simplex.vertices() {
        [p, q] if a.planar => {
            let (left, right) = (p.at.cross(direction).z, q.at.cross(direction).z);
            smaller(left, right) < -slack && larger(left, right) > slack
        }
        [p, q, r] if !a.planar => {
            let first = side(p.at, q.at);
            first.is_some() && first == side(q.at, r.at) && first == side(r.at, p.at)
        }
        _ => false,
    };
    difference.smear = direction * (4.0 * (a.size + b.size + radii));
    pierced || nearer_than(&difference, radii - slack + 4.0 * difference.noise)
}
