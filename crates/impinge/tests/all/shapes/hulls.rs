//! Convex hulls of awkward and of many points.

use std::assert_matches;

use fastrand::Rng;
use impinge::d3::{D3, Mesh, Quat, Ray, Shape, ShapeKind, Vec3};
use impinge::generic::{self, Pose, Vector};
use impinge::{Error, d2};

use super::assert_near;
use super::oracle::Solid;
use super::trial::Trial;
use super::zoo::{Kind, Specimen, Zoo, wide};
use crate::kit::{Kit, in_both};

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
        assert_matches!(Shape::convex((0..count).map(|at| [at as f32; 3])), Err(Error::BadShape(_)));
        assert_matches!(d2::Shape::convex((0..count).map(|at| [at as f32; 2])), Err(Error::BadShape(_)));
    }
    assert_matches!(Shape::convex([[0.0, f32::NAN, 0.0]]), Err(Error::BadNumber { .. }));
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

#[test]
fn hulls_of_clouds_depend_on_their_vertices_alone() {
    let rng = &mut Rng::with_seed(8);
    for count in (4..300).step_by(3) {
        let mut points: Vec<Vec3> = (0..count).map(|_| D3::any_vector(rng, -1.0, 2.0)).collect();
        let (hull, polygon) =
            (Shape::convex(points.clone()).unwrap(), d2::Shape::convex(points.iter().map(|at| at.truncate())).unwrap());
        let (ShapeKind::Convex { points: vertices }, d2::ShapeKind::Convex { points: corners }) =
            (hull.kind(), polygon.kind())
        else {
            panic!()
        };
        assert!(vertices.is_sorted_by_key(|vertex| vertex.x));
        for (index, from) in corners.iter().enumerate() {
            let side = (corners[(index + 1) % corners.len()] - *from).as_dvec2();
            assert!(points.iter().all(|point| side.perp_dot(point.truncate().as_dvec2() - from.as_dvec2()) >= -1e-6));
        }
        assert_eq!(format!("{:?}", d2::Shape::convex(corners.to_vec()).unwrap()), format!("{polygon:?}"));
        rng.shuffle(&mut points);
        for again in [points, vertices.to_vec()] {
            assert_eq!(format!("{:?}", Shape::convex(again).unwrap()), format!("{hull:?}"));
        }
    }
}

/// Points on an ellipsoid, which may be far from its own origin, under any scale. With how far it reaches.
fn round_hull<D: Zoo>(count: usize, position: D::Vector, rng: &mut Rng) -> (Specimen<D>, f32) {
    let (half, middle) = (D::any_vector(rng, 0.2, 0.5), D::any_vector(rng, -4.0, 4.0) * f32::from(rng.bool()));
    let on_ball = |_| D::any_vector(rng, -1.0, 1.0).direction_and_length().unwrap().0;
    let points: Vec<D::Vector> = (0..count).map(on_ball).map(|point| middle + point * half).collect();
    let (shape, mut solid) = (D::hull(points.clone()), Solid::around(Vec::new()));
    solid.points = points.into_iter().map(wide).collect();
    shape.at(Pose::IDENTITY).unwrap().outline(|from, to| solid.edges.push(wide(to) - wide(from)));
    let scale = [D::Vector::ONE, D::Vector::splat(-1.5), D::any_vector(rng, 0.5, 1.5)][rng.usize(..3)];
    let pose = Pose::IDENTITY.with_rotation(D::any_rotation(rng));
    let mut hull = Specimen { shape, pose, scale, own_solids: vec![solid] };
    hull.pose.position = position - hull.placed().bounds().centre();
    (hull, 1.5 * (1.0 + middle.length()))
}

fn round_hulls_agree_with_brute_force<D: Zoo>(counts: &[usize], trials: usize) {
    let rng = &mut Rng::with_seed(9);
    for (&count, trial) in counts.iter().flat_map(|count| (0..trials).map(move |trial| (count, trial))) {
        let place = D::any_vector(rng, -1.0, 1.0) * rng.f32() * 1.5;
        let (a, size) = match [Kind::Ball, Kind::Capsule, Kind::Box, Kind::Hull][trial % 4] {
            Kind::Hull => round_hull::<D>(count.min(if D::AXES == 2 { 33 } else { 5 }), place, rng),
            kind => (Specimen::new(kind, 1.0, place, rng), 1.0),
        };
        let (b, reach) = round_hull::<D>(count, D::Vector::ZERO, rng);
        let (it, motion) = (Trial::of(a, b, [size, reach]), D::any_vector(rng, -0.5, 0.5) - place);
        let faults: Vec<String> = it.faults(motion, [(); 2].map(|()| D::any_vector(rng, -1.0, 1.0))).collect();
        assert!(faults.is_empty(), "{count} points, trial {trial}: {faults:?}");
    }
}

/// The counts lie on both sides of each at which another kernel takes over.
#[test]
fn polygons_of_any_number_of_corners_agree_with_brute_force() {
    round_hulls_agree_with_brute_force::<d2::D2>(&[8, 9, 17, 32, 33, 128, 129], 120);
}

#[test]
fn polyhedra_of_any_number_of_vertices_agree_with_brute_force() {
    round_hulls_agree_with_brute_force::<D3>(&[8, 9, 17], 48);
    round_hulls_agree_with_brute_force::<D3>(&[44, 45], 10);
    round_hulls_agree_with_brute_force::<D3>(&[129], 3);
}

#[test]
fn what_is_straight_above_a_face_is_nearest_to_that_face() {
    let rng = &mut Rng::with_seed(11);
    for _ in 0..300 {
        let hull = Shape::convex((0..12).map(|_| D3::any_vector(rng, -0.5, 0.5))).unwrap();
        let (faces, placed) = (hull.hull_mesh().unwrap(), hull.at([0.0; 3]).unwrap());
        for (corners, height) in faces.indices.iter().flat_map(|it| [0.01, 1.0, 3.0, 10.0].map(|height| (it, height))) {
            let [a, b, c] = corners.map(|corner| wide(Vec3::from(faces.vertices[corner as usize])));
            let above = (a + b + c) / 3.0 + (b - a).cross(c - a).normalize() * height;
            let found = placed.closest_point(above.as_vec3(), f32::INFINITY).unwrap().unwrap();
            assert!((f64::from(found.distance) - height).abs() < 2e-6 * (1.0 + height), "{found:?} {height}");
        }
    }
}

#[test]
fn no_ray_passes_between_flush_polygons() {
    let (rng, block) =
        (&mut Rng::with_seed(10), d2::Shape::convex([[0.0, 0.0], [0.7, 0.0], [0.7, 0.3], [0.0, 0.3]]).unwrap());
    for _ in 0..2000 {
        let (angle, corner) = (rng.f32() * 7.0, d2::D2::any_vector(rng, -1.0, 1.0));
        let along = d2::Vec2::from_angle(angle);
        let ray = d2::Ray::new(corner - along * 3.0, along, 9.0).unwrap();
        let hits = |place| block.at(d2::Pose::at(place).with_rotation(angle)).unwrap().cast_ray(ray).is_some();
        assert!(hits(corner) || hits(corner - along.perp() * 0.3), "{angle} {corner}");
    }
}

in_both! {
    fn a_hull_of_many_points_on_a_sphere_acts_like_the_sphere<D: Kit>() {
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
