//! Convex hulls of awkward and of many points.

use fastrand::Rng;
use impinge::d3::{D3, Mesh, Quat, Ray, Shape, ShapeKind, Vec3};
use impinge::generic::{self, Pose, Vector};
use impinge::{Error, d2};

use super::assert_near;
use crate::world::{Kit, in_both};

#[test]
fn four_points_in_a_plane_make_a_flat_shape_that_rays_hit() {
    let rng = &mut Rng::with_seed(5);
    for trial in 0..300 {
        let turn = if trial == 0 { Quat::IDENTITY } else { D3::any_rotation(rng).normalize() };
        let warp = [0.0, 1e-6, 1e-5][trial % 3];
        let corners = [[-1.0, 0.0, -1.0], [1.0, warp, -1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0]];
        let sheet = Shape::convex(corners.map(|corner| turn * Vec3::from(corner))).unwrap();
        for (x, height) in [(0.0, 5.0), (0.999, -5.0), (1.001, 5.0)] {
            let ray = Ray::new(turn * Vec3::new(x, height, 0.3), turn * Vec3::Y * -height, 9.0).unwrap();
            let hit = sheet.at([0.0; 3]).unwrap().cast_ray(ray);
            assert_eq!(hit.is_some(), x < 1.0, "{trial} {x}");
            hit.inspect(|hit| assert_near(hit.distance, 5.0));
        }
    }
}

#[test]
fn points_on_a_line_are_refused() {
    for count in 0..5 {
        assert!(matches!(Shape::convex((0..count).map(|at| [at as f32; 3])), Err(Error::BadShape(_))));
        assert!(matches!(d2::Shape::convex((0..count).map(|at| [at as f32; 2])), Err(Error::BadShape(_))));
    }
    assert!(matches!(Shape::convex([[0.0, f32::NAN, 0.0]]), Err(Error::BadNumber { .. })));
}

#[test]
fn hulls_of_grids_are_closed_hold_their_points_and_rebuild_alike() {
    let rng = &mut Rng::with_seed(6);
    for trial in 0..200 {
        let turn = if trial % 2 == 0 { Quat::IDENTITY } else { D3::any_rotation(rng).normalize() };
        let points: Vec<Vec3> = (0..10 + trial).map(|_| turn * (D3::any_vector(rng, 0.0, 4.0).floor() * 0.3)).collect();
        let hull = Shape::convex(points.clone()).unwrap();
        let placed = hull.at([0.0; 3]).unwrap();
        assert!(points.iter().all(|point| placed.closest_point(*point, 1e-6).unwrap().is_some()));
        let ShapeKind::Convex { points: vertices } = hull.kind() else { panic!() };
        assert_eq!(format!("{:?}", Shape::convex(vertices.to_vec()).unwrap()), format!("{hull:?}"));
        let faces = Mesh::new(&hull.hull_mesh().unwrap()).unwrap();
        assert!(faces.report().is_closed, "{trial}");
    }
}

in_both! {
    fn a_hull_of_many_points_on_a_sphere_acts_like_the_sphere<D>() {
        let rng = &mut Rng::with_seed(7);
        let mut any_direction = || D::any_vector(rng, -1.0, 1.0).direction_and_length().unwrap().0;
        let points: Vec<D::Vector> = (0..5000).map(|_| any_direction()).collect();
        let (hull, wall) = (D::hull(points.clone()), D::cube(10.0));
        let hull = hull.at(Pose::IDENTITY).unwrap();
        for _ in 0..200 {
            let direction = any_direction();
            let hit = hull.cast_ray(generic::Ray::new(direction * 3.0, -direction, 9.0).unwrap()).unwrap();
            assert!((1.9999..2.02).contains(&hit.distance) && hit.normal.dot(direction) > 0.98, "{hit:?}");
            let far = hull.closest_point(direction * 50.0, f32::INFINITY).unwrap().unwrap().distance;
            assert!(points.iter().all(|point| (*point - direction * 50.0).length() >= far - 1e-5) && far >= 48.9999);
        }
        let contact = hull.contact(&wall.at(Pose::at(D::x(5.5))).unwrap()).unwrap();
        assert_near(contact.depth, points.iter().map(|point| point[0]).fold(0.0, f32::max) - 0.5);
    }
}
