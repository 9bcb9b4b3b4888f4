//! How deep a box is in a triangle, by the thirteen axes that can part them. On a mesh, this pair is the commonest
//! that would otherwise need the whole search for depth.

use super::{Convex, Core, DVec3, Gap, larger, smaller};
use crate::tolerance;

/// The gap between a box and a triangle, in either order, if they clearly overlap and are deepest at one clear point.
#[inline]
pub fn overlap_gap(a: &Convex, b: &Convex) -> Option<Gap> {
    match (&a.core, &b.core) {
        (Core::Box { .. }, Core::Triangle(_)) => from_box(a, b),
        (Core::Triangle(_), Core::Box { .. }) => from_box(b, a).map(|gap| gap.reversed()),
        _ => None,
    }
}

fn from_box(cuboid: &Convex, triangle: &Convex) -> Option<Gap> {
    let (Core::Box { axes, half }, Core::Triangle(corners)) = (cuboid.core, triangle.core) else { return None };
    let corners = corners.map(|corner| axes.to_local(corner + (triangle.centre - cuboid.centre)));
    let edges = [corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]];
    let face = edges[0].cross(edges[1]);

    // Axis 0 is the face's, the next three are the box's, and then come three for each edge.
    let axis = |number: usize| match number {
        0 => face,
        1..4 => DVec3::AXES[number - 1],
        _ => edges[(number - 4) / 3].cross(DVec3::AXES[(number - 4) % 3]),
    };
    let (mut least_square, mut best) = (f64::INFINITY, (0, 0.0));
    for number in 0..13 {
        let axis = axis(number);
        let ([a, b, c], reach) = (corners.map(|corner| corner.dot(axis)), axis.abs().dot(half));
        let (low, high) = (smaller(smaller(a, b), c), larger(larger(a, b), c));
        let depth = reach - larger(low, -high);
        if depth < 0.0 {
            return None;
        }
        // An axis across parallel edges gives NaN.
        let square = depth * depth / axis.length_squared();
        (least_square, best) = std::hint::select_unpredictable(
            square < least_square,
            (square, (number, low + high)),
            (least_square, best),
        );
    }
    let (number, depth) = (best.0, least_square.sqrt());
    let normal = axis(number) * (1f64.copysign(best.1) / axis(number).length());

    // With the triangle pushed out, the two touch. Where that is not at the expected point, faces or edges lie along
    // each other, and the search takes over.
    let (corners, tip) = (corners.map(|corner| corner + normal * depth), half.copysign(normal));
    let point = match number {
        0 => tip,
        1..4 => corners.into_iter().min_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)))?,
        _ => {
            let (edge, side) = ((number - 4) / 3, (number - 4) % 3);
            let sideways = normal.cross(DVec3::AXES[side]);
            corners[edge] + edges[edge] * ((tip - corners[edge]).dot(sideways) / edges[edge].dot(sideways))
        }
    };
    let noise = tolerance::SEARCH_NOISE * (cuboid.size + triangle.size);
    let is_within = |edge: usize| {
        let inward = face.cross(edges[edge]);
        inward.dot(point - corners[edge]) >= -noise * inward.length()
    };
    let is_clear = depth > noise && point.abs().cmple(half + noise).all() && (0..3).all(is_within);
    (is_clear && face != DVec3::ZERO && cuboid.radius + triangle.radius == 0.0).then(|| Gap {
        distance: -depth,
        normal: axes.to_world(normal),
        point_a: cuboid.centre + axes.to_world(point),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convex::{Axes, gap};

    #[test]
    fn the_depth_parts_the_two_and_no_less_does() {
        let (mut rng, mut found) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let [turn, half, a, b, c, other_way] =
                [(); 6].map(|()| DVec3::from([(); 3].map(|()| rng.f64() * 2.0 - 1.0)));
            let axes = Axes(DVec3::AXES.map(|axis| glam::DQuat::from_scaled_axis(turn * 3.0) * axis));
            let cuboid =
                Convex { core: Core::Box { axes, half: half.abs() }, size: 1.0, ..Convex::point(DVec3::ZERO, false) };
            let triangle = Convex::triangle([a, b, c].map(|corner| corner * 2.0));
            let Some(deepest) = overlap_gap(&cuboid, &triangle) else { continue };
            found += 1;
            let distance = |a: &Convex, b: &Convex| gap(a, b, f64::INFINITY).unwrap().distance;
            let parted = triangle.moved(deepest.normal * (0.01 - deepest.distance));
            assert!((distance(&cuboid, &parted) - 0.01).abs() < 1e-6);
            assert!(distance(&cuboid, &triangle.moved(other_way.normalize() * deepest.distance * 0.99)) < 0.0);
            assert!(distance(&triangle, &Convex::point(deepest.point_b(), false)) < 1e-6);
        }
        assert!(found > 500, "{found}");
    }
}
