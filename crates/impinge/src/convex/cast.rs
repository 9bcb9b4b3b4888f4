//! One convex shape moved at another: a ray against their difference (van den Bergen).

use super::difference::{Difference, Vertex};
use super::distance::{MAX_STEPS, nearer_than};
use super::quick::Pair;
use super::simplex::Simplex;
use super::{Convex, DVec3, Gap, larger, lower, searched_gap, smaller, unit};
use crate::lanes::*;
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

impl Impact {
    /// Of a shape that starts in the other, given the gap from it.
    #[inline]
    pub fn from_inside(gap: &Gap) -> Self {
        Self { distance: 0.0, point: gap.point_b(), normal: -gap.normal, started_inside: true }
    }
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
    let (mut difference, radii) = (Difference::new(a, b), a.radius + b.radius);
    let mut simplex = Simplex::ORIGIN;
    let Touch { travelled, mut normal, nearest } =
        wide!(simd => advance(simd, &difference, &mut simplex, direction, length))?;
    difference.offset -= direction * travelled;

    let point = if travelled > 0.0 {
        if nearest.length() > larger(0.5 * radii, 1e4 * difference.accuracy) {
            normal = nearest;
        }
        normal = unit(normal);
        let motion = direction * travelled;
        // A simplex may be too thin to say where in it the touch is.
        let blend = simplex.blend(difference.offset);
        if (blend.at + difference.offset).distance(nearest) <= 4.0 * difference.accuracy {
            a.centre + motion + blend.on_a + normal * a.radius
        } else {
            searched_gap(&a.moved(motion), b, f64::INFINITY)?.point_b()
        }
    } else {
        let gap = searched_gap(a, b, f64::INFINITY)?;
        if gap.distance < -slack {
            return Some(Impact::from_inside(&gap));
        }
        normal = gap.normal;
        gap.point_b()
    };
    let closing = direction.dot(normal);
    let hits = closing > tolerance::SLIDING && goes_deep(difference, &simplex, direction, closing, slack);
    hits.then_some(Impact { distance: travelled, point, normal: -normal, started_inside: false })
}

/// How a search for the first touch ends.
struct Touch {
    travelled: f64,
    /// Of the last plane that a came up to, at any length.
    normal: DVec3,
    /// The way from a's core to b's.
    nearest: DVec3,
}

/// The simplex is left without the offset between the two.
#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    difference: &Difference,
    simplex: &mut Simplex,
    direction: DVec3,
    length: f32,
) -> Option<Touch> {
    let (radii, mut offset) = (difference.a.radius + difference.b.radius, difference.offset);
    let mut nearest = difference.first_guess();
    let mut distance = nearest.length();
    // Nothing predicts which steps advance, so the others write to a spare place.
    let (mut travelled, mut normals) = (0.0, [DVec3::ZERO; 2]);
    for step in 0..MAX_STEPS {
        let (on_a, on_b) = difference.supports(simd, nearest);
        let vertex = Vertex { at: on_b - on_a, on_a };
        // Nothing touches before a crosses the plane through this vertex. All three numbers are times `distance`.
        let (clearance, closing) = ((vertex.at + offset).dot(nearest) - radii * distance, direction.dot(nearest));
        let (excess, sliding) = (clearance - difference.noise * distance, tolerance::SLIDING * distance);
        if smaller(excess, sliding - closing) > 0.0 {
            // A hull's vertices are compared in `f32`, so the last step may have gone just through a thin one.
            let overshoot = f64::from(tolerance::BOUNDS_SLACK) * (difference.a.size + difference.b.size);
            if distance < overshoot && travelled > 0.0 {
                break;
            }
            return None;
        }
        travelled += larger(clearance.copysign(excess), 0.0) * (1.0 / larger(closing, sliding));
        if travelled as f32 > length {
            return None;
        }
        (normals[usize::from(excess > 0.0)], offset) = (nearest, difference.offset - direction * travelled);
        nearest = simplex.step(simd, step, vertex, Some(offset), difference.noise);
        let (before, touch) = (std::mem::replace(&mut distance, nearest.length()), radii + 2.0 * difference.accuracy);
        if nearest.length_squared() <= touch * touch || (step > 0 && larger(excess, before - distance) <= 0.0) {
            break;
        }
    }
    Some(Touch { travelled, normal: normals[1], nearest })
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
    let [p, q, r] = simplex.triangle().map(|vertex| vertex + difference.offset);
    let pierced = if a.planar {
        let [p, q, r] = [p, q, r].map(|vertex| vertex.cross(direction).z);
        smaller(smaller(p, q), r) < -slack && larger(larger(p, q), r) > slack
    } else {
        let first = side(p, q);
        first.is_some() && first == side(q, r) && first == side(r, p)
    };
    difference.smear = Some(direction * (4.0 * (a.size + b.size + radii)));
    pierced || nearer_than(&difference, radii - slack + 4.0 * difference.noise)
}
