//! Slow answers in `f64`, by other methods than the kernels'.

use glam::DVec3;

use super::*;

pub type Corners = [DVec3; 3];

pub fn in_world(data: &MeshData, frame: &Frame<D3>) -> Vec<Corners> {
    let place = |corner: [f32; 3]| {
        let along = |axis: usize| frame.basis[axis].as_dvec3() * f64::from(corner[axis]) * f64::from(frame.scale[axis]);
        frame.origin.as_dvec3() + along(0) + along(1) + along(2)
    };
    data.triangles().map(|corners| corners.map(place)).collect()
}

pub fn point_distance([a, b, c]: Corners, point: DVec3) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
        return normal.dot(point - a).abs();
    }
    let to_edge = |(from, to): (DVec3, DVec3)| {
        point.distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f64::INFINITY, f64::min)
}

/// The least of a convex function between 0 and 1.
fn least_of(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..28 {
        let (middle, step) = ((low + high) / 2.0, (high - low) / 50.0);
        if function(middle - step) < function(middle + step) { high = middle + step } else { low = middle - step }
    }
    function(low)
}

/// Whether a body that has moved by `shift` and grown by `growth` meets a triangle.
pub fn meets(body: &Body, shift: DVec3, growth: f64, corners: Corners) -> bool {
    let own = |corner: DVec3| {
        DVec3::from(body.basis.map(|axis| axis.as_dvec3().dot(corner - body.centre.as_dvec3() - shift)))
    };
    let (corners, half, radius) = (corners.map(own), body.half.as_dvec3(), f64::from(body.radius));
    if point_distance(corners, DVec3::ZERO) > half.length() + radius + 2.0 * growth.abs() {
        return false;
    }
    if body.half.x == 0.0 {
        return least_of(|share| point_distance(corners, half * (2.0 * share - 1.0))) <= radius + growth;
    }
    let mut polygon = corners.to_vec();
    for side in 0..6 {
        let outside = |point: DVec3| point[side / 2] * [1.0, -1.0][side % 2] - half[side / 2] - growth;
        let cut = |place: usize| {
            let (from, to) = (polygon[place], polygon[(place + 1) % polygon.len()]);
            let (before, after) = (outside(from), outside(to));
            [(before <= 0.0).then_some(from), (before * after < 0.0).then(|| from.lerp(to, before / (before - after)))]
        };
        polygon = (0..polygon.len()).flat_map(cut).flatten().collect();
    }
    !polygon.is_empty()
}

/// Where a ray crosses a triangle's plane, and how far inside the triangle that is.
pub fn ray_crossing(corners @ [a, b, c]: Corners, ray: &Ray) -> (f64, f64) {
    let (origin, direction, normal) =
        (ray.origin.as_dvec3(), ray.direction.as_dvec3(), (b - a).cross(c - a).normalize());
    let distance = normal.dot(a - origin) / normal.dot(direction);
    let inside = |edge: usize| {
        let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
        (to - from).normalize().cross(origin + direction * distance - from).dot(normal)
    };
    (distance, inside(0).min(inside(1)).min(inside(2)) * normal.dot(direction).abs())
}
