//! Whether a path crosses a triangle, in `f64` and without the library's queries, so that it can judge them.

use impinge::d3::{Aabb, Vec3};

pub type Triangle = [Vec3; 3];

/// Halves the path until it is one segment, and each time keeps the triangles around it.
pub fn crosses(path: &[Vec3], triangles: &[Triangle]) -> bool {
    let around = Aabb::of_points(path.iter().copied());
    let is_near =
        |[a, b, c]: &&Triangle| a.min(*b).min(*c).cmple(around.max).all() && a.max(*b).max(*c).cmpge(around.min).all();
    let near: Vec<Triangle> = triangles.iter().filter(is_near).copied().collect();
    match path {
        _ if near.is_empty() => false,
        [] | [_] => false,
        [from, to] => near.iter().any(|triangle| pierces(*from, *to, triangle)),
        _ => crosses(&path[..=path.len() / 2], &near) || crosses(&path[path.len() / 2..], &near),
    }
}

fn pierces(from: Vec3, to: Vec3, triangle: &Triangle) -> bool {
    let [a, b, c] = triangle.map(|corner| corner.as_dvec3() - from.as_dvec3());
    let (along, normal) = (to.as_dvec3() - from.as_dvec3(), (b - a).cross(c - a));
    let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(along));
    let is_inside = sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0);
    is_inside && (0.0..=1.0).contains(&(normal.dot(a) / normal.dot(along)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_through_the_triangle_crosses_it() {
        let wall = [[Vec3::new(0.0, 0.0, -1.0), Vec3::new(0.0, 0.0, 1.0), Vec3::new(0.0, 2.0, 0.0)]];
        let path =
            |z: f32, points: i32| (0..points).map(|x| Vec3::new(x as f32 * 0.3 - 2.0, 1.0, z)).collect::<Vec<_>>();
        assert!(crosses(&path(0.4, 20), &wall) && crosses(&path(-0.4, 8), &wall));
        assert!(!crosses(&path(0.6, 20), &wall) && !crosses(&path(0.0, 7), &wall));
    }
}
