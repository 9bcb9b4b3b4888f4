//! Shapes that are about as thin as rounding, and rays that graze.

use fastrand::Rng;
use impinge::d2::{self, D2, Vec2};
use impinge::d3::{D3, Pose, Quat, Ray, Shape, Vec3};
use impinge::generic::{self, Vector};

use super::oracle::{Solid, least_gap};
use super::zoo::{Kind, Specimen, Zoo, wide};
use super::{assert_at, assert_near};
use crate::kit::{Kit, corners, cube_mesh};

/// Between two powers of ten.
fn power(rng: &mut Rng, low: f32, high: f32) -> f32 {
    10f32.powf(low + (high - low) * rng.f32())
}

#[test]
fn nothing_passes_through_a_line_in_the_plane() {
    let rng = &mut Rng::with_seed(1);
    let line = d2::Shape::polyline([[0.0, -1.0], [0.0, 1.0]]).unwrap();
    for trial in 0..1000 {
        let (radius, angle) = (power(rng, -9.0, -5.0) * (trial % 2) as f32, D2::any_rotation(rng));
        let (wire, dot) = (d2::Shape::capsule(2.0, radius).unwrap(), d2::Shape::circle(radius).unwrap());
        let (across, pose) = (Vec2::from_angle(angle), d2::Pose::IDENTITY.with_rotation(angle));
        let way = across.rotate(Vec2::from_angle(2.0 * rng.f32() - 1.0));
        let from = across.perp() * (rng.f32() - 0.5) - way * 3.0;
        let (wire, dot) = (wire.at(pose).unwrap(), dot.at(from).unwrap());
        let casts = [wire, line.at(pose).unwrap()].map(|target| dot.cast(way * 9.0, &target).unwrap());
        for hit in casts.into_iter().chain([wire.cast_ray(d2::Ray::new(from, way, 9.0).unwrap())]) {
            assert_near(hit.unwrap().distance, 3.0);
            assert_at(hit.unwrap().normal, -across);
        }
    }
}

#[test]
fn a_ray_enters_the_side_of_a_capsule_at_any_slope() {
    let (rng, pipe) = (&mut Rng::with_seed(2), Shape::capsule(20.0, 0.5).unwrap());
    for _ in 0..1000 {
        let (turn, slope) = (D3::any_rotation(rng).normalize(), power(rng, -5.0, -2.0));
        let [from, to] = [-12.0, 12.0].map(|along| turn * Vec3::new(0.5 - slope * along, along, 0.0));
        let hit = pipe.at(Pose::IDENTITY.with_rotation(turn)).unwrap().cast_ray(Ray::between(from, to).unwrap());
        assert!(hit.is_some_and(|hit| (hit.distance - 12.0).abs() * slope < 1e-5), "{slope} {hit:?}");
    }
}

#[test]
fn wires_that_are_almost_parallel_meet_where_they_cross() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..3000 {
        let (radius, turn) = (power(rng, -4.6, -3.0), D3::any_rotation(rng).normalize());
        let (wire, tilt) = (Shape::capsule(2.0, radius).unwrap(), Quat::from_rotation_z(power(rng, -4.5, -2.5)));
        let a = wire.at(Pose::at(turn * Vec3::new(0.0, 1.8 * rng.f32() - 0.9, 0.3)).with_rotation(turn)).unwrap();
        let hit = a.cast(turn * -Vec3::Z, &wire.at(Pose::IDENTITY.with_rotation(turn * tilt)).unwrap()).unwrap();
        assert!(hit.is_some_and(|hit| (hit.distance - (0.3 - 2.0 * radius)).abs() < 8e-6), "{radius} {hit:?}");
    }
}

#[test]
fn the_nearest_point_of_a_sliver_is_on_it() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..1000 {
        let sliver = d2::Shape::convex([[0.0, -0.5], [0.0, 0.5], [power(rng, -14.0, -8.0), 0.1]]).unwrap();
        let point = Vec2::new(power(rng, -4.5, -2.0) * [1.0, -1.0][rng.usize(..2)], 0.8 * rng.f32() - 0.4);
        let nearest = sliver.at([0.0; 2]).unwrap().closest_point(point, 1.0).unwrap().unwrap();
        assert!(nearest.point.distance(point * Vec2::Y) < 1e-6, "{point} {nearest:?}");
    }
}

/// A hull of points that are turned before it is made, so that they are rounded, and how far a point is from it.
fn turned_hull(points: impl Iterator<Item = Vec3>, turn: Quat) -> (Shape, impl Fn(Vec3) -> f32) {
    let points: Vec<Vec3> = points.map(|point| turn * point).collect();
    let solid = [Solid::around(points.iter().copied().map(wide).collect())];
    let gap = move |point| least_gap(&[Solid::around(vec![wide(point)])], &solid, false).0 as f32;
    (Shape::convex(points).unwrap(), gap)
}

fn box_corners(half: Vec3) -> impl Iterator<Item = Vec3> {
    corners(-half, half)
}

#[test]
fn a_flat_hull_with_doubled_corners_is_whole() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..300 {
        let turn = D3::any_rotation(rng).normalize();
        let (sheet, _) = turned_hull(box_corners(Vec3::new(0.5, power(rng, -7.5, -6.5), 0.4)), turn);
        for inside in box_corners(Vec3::new(0.49, 0.0, 0.39)) {
            let point = turn * (inside + Vec3::Y * 0.1);
            assert_near(sheet.at([0.0; 3]).unwrap().closest_point(point, 1.0).unwrap().unwrap().distance, 0.1);
        }
    }
}

#[test]
fn a_needle_ends_at_its_tip() {
    let rng = &mut Rng::with_seed(6);
    for _ in 0..300 {
        let (turn, width) = (D3::any_rotation(rng).normalize(), power(rng, -5.0, -3.5));
        let (needle, _) = turned_hull(box_corners(Vec3::new(width, 0.0, width)).chain([Vec3::Y]), turn);
        let (needle, beyond) = (needle.at([0.0; 3]).unwrap(), turn * Vec3::Y * 1.0001);
        assert!(!needle.contains(beyond).unwrap());
        assert_eq!(needle.cast_ray(Ray::new(beyond - turn * Vec3::X, turn * Vec3::X, 9.0).unwrap()), None);
    }
}

#[test]
fn a_far_ray_along_a_face_of_a_hull_stops_on_the_hull() {
    let (rng, mut hits) = (&mut Rng::with_seed(7), 0);
    for _ in 0..300 {
        let turn = D3::any_rotation(rng).normalize();
        let (cube, gap) = turned_hull(box_corners(Vec3::splat(0.5)), turn);
        let way = turn * Vec3::new(1.0, -power(rng, -4.0, -2.0), 0.0).normalize();
        let ray = Ray::new(turn * Vec3::Y * (0.5 + 0.005 * rng.f32()) - way * 1e4, way, 2e4).unwrap();
        let hit = cube.at([0.0; 3]).unwrap().cast_ray(ray);
        assert!(hit.is_none_or(|hit| gap(hit.point) < 0.02), "{hit:?}");
        hits += usize::from(hit.is_some());
    }
    assert!(hits > 15, "{hits}");
}

#[test]
fn equal_boxes_that_are_almost_flush_rest_on_four_corners() {
    let (rng, cube) = (&mut Rng::with_seed(8), D3::cube(1.0));
    for _ in 0..20_000 {
        let (turn, tilt) = (D3::any_rotation(rng).normalize(), Quat::from_rotation_x(power(rng, -7.0, -5.0)));
        let offset = Vec3::new(0.99, power(rng, -7.0, -5.0), power(rng, -7.0, -5.0));
        let below = cube.at(Pose::IDENTITY.with_rotation(turn)).unwrap();
        let contact = below.contact(&cube.at(Pose::at(turn * offset).with_rotation(turn * tilt)).unwrap()).unwrap();
        assert_eq!(contact.points().len(), 4, "{turn} {tilt} {offset}");
    }
}

#[test]
fn a_ray_along_the_axis_of_a_capsule_meets_its_tip() {
    let rng = &mut Rng::with_seed(9);
    for trial in 0..4000 {
        let (radius, away) = (power(rng, -4.0, -0.5), 1.5 + 50.0 * rng.f32());
        let (angle, turn) = (D2::any_rotation(rng), [Quat::IDENTITY, D3::any_rotation(rng).normalize()][trial % 2]);
        let (flat, solid) = (d2::Shape::capsule(2.0, radius).unwrap(), Shape::capsule(2.0, radius).unwrap());
        let ray = d2::Ray::between(Vec2::from_angle(angle).perp() * away, Vec2::ZERO).unwrap();
        let hit = flat.at(d2::Pose::IDENTITY.with_rotation(angle)).unwrap().cast_ray(ray);
        assert_near(hit.unwrap().distance, away - 1.0);
        let ray = Ray::between(turn * Vec3::Y * away, Vec3::ZERO).unwrap();
        let hit = solid.at(Pose::IDENTITY.with_rotation(turn)).unwrap().cast_ray(ray);
        assert_near(hit.unwrap().distance, away - 1.0);
    }
}

#[test]
fn no_point_is_cast_through_a_flat_hull() {
    let (rng, dot) = (&mut Rng::with_seed(10), Shape::sphere(0.0).unwrap());
    for _ in 0..5000 {
        let turn = D3::any_rotation(rng).normalize();
        let (sheet, _) = turned_hull(box_corners(Vec3::new(0.5, 0.0, 0.4)), turn);
        let (aim, way) = (D3::any_vector(rng, -0.3, 0.3).with_y(0.0), D3::any_vector(rng, -1.0, 1.0).with_y(0.5));
        let hit = dot.at(turn * (aim - way)).unwrap().cast(turn * way * 2.0, &sheet.at([0.0; 3]).unwrap()).unwrap();
        assert_near(hit.unwrap().distance, way.length());
        assert!(hit.unwrap().normal.distance(turn * -Vec3::Y) < 1e-3, "{hit:?}");
    }
}

#[test]
fn a_point_that_starts_beside_a_sliver_is_not_cast_through_it() {
    let corners = [
        [-0.088_793_07, 0.024_586_966],
        [0.108_642_59, -0.030_083_334],
        [-0.207_824_42, 0.057_546_966],
        [-0.435_019_58, 0.120_457_724],
        [0.324_289_2, -0.089_796_28],
    ];
    let (sliver, dot) = (d2::Shape::convex(corners).unwrap(), d2::Shape::circle(0.0).unwrap());
    let sliver = sliver.at(d2::Pose::at([0.115_264_654, 0.235_449_21]).with_rotation(4.527_229)).unwrap();
    assert!(dot.at([0.0; 2]).unwrap().cast([0.277_771_92, 0.716_380_95], &sliver).unwrap().is_some());
}

#[test]
fn a_corner_on_an_almost_straight_side_does_not_change_a_distance() {
    let (rng, plank) = (&mut Rng::with_seed(11), d2::Shape::rect([0.8, 0.1]).unwrap());
    for _ in 0..3000 {
        let bump = [0.4 * rng.f32() - 0.2, power(rng, -12.0, -8.0)];
        let floor = d2::Shape::convex([[-0.5, 0.0], bump, [0.5, 0.0], [0.0, -0.5]]).unwrap();
        let (angle, tilt) = (D2::any_rotation(rng), power(rng, -4.0, -3.0) * [1.0, -1.0][rng.usize(..2)]);
        let above = Vec2::from_angle(angle).perp() * (0.05 + 0.4 * tilt.abs() + 5e-5);
        let plank = plank.at(d2::Pose::at(above).with_rotation(angle + tilt)).unwrap();
        let found = floor.at(d2::Pose::IDENTITY.with_rotation(angle)).unwrap().distance(&plank, 1.0).unwrap();
        assert!((found.unwrap().distance - 5e-5).abs() < 3e-6, "{found:?}");
    }
}

#[test]
fn cylinders_on_almost_one_axis_press_within_them() {
    let (rng, rod) = (&mut Rng::with_seed(12), Shape::cylinder(1.0, 0.25).unwrap());
    let barrel = Shape::cylinder(1.0, 0.5).unwrap();
    for _ in 0..100 {
        let (turn, tilt) = (D3::any_rotation(rng).normalize(), Quat::from_rotation_z(power(rng, -5.0, -2.0)));
        let rod = rod.at(Pose::IDENTITY.with_rotation(turn)).unwrap();
        let contact = rod.contact(&barrel.at(Pose::IDENTITY.with_rotation(turn * tilt)).unwrap()).unwrap();
        for point in contact.points() {
            let on_rod = point.point + point.normal * (0.5 * point.depth);
            assert!(rod.closest_point(on_rod, 0.05).unwrap().is_some(), "{contact:?}");
        }
    }
}

#[test]
fn a_capsule_presses_on_the_rim_of_a_thin_hull() {
    let (rng, pole) = (&mut Rng::with_seed(13), Shape::capsule(4.0, 0.4).unwrap());
    let mut pressed = 0;
    for _ in 0..3000 {
        let squash = Vec3::new(1.0, power(rng, -6.0, -3.0), 1.0);
        let points = [squash; 6].map(|squash| D3::any_vector(rng, -0.5, 0.5) * squash);
        let (plate, gap) = turned_hull(points.into_iter(), Quat::IDENTITY);
        let pole = pole.at(D3::any_vector(rng, -0.8, 0.8)).unwrap();
        for point in plate.at([0.0; 3]).unwrap().contact(&pole).iter().flat_map(|contact| contact.points()) {
            assert!(gap(point.point + point.normal * (0.5 * point.depth)) < 1e-5, "{point:?}");
            pressed += 1;
        }
    }
    assert!(pressed > 1000, "{pressed}");
}

#[test]
fn the_normal_faces_a_ray_that_only_grazes() {
    fn run<D: Zoo>(rng: &mut Rng) {
        let mut hits = 0;
        for kind in D::KINDS.iter().cycle().take(10_000) {
            let specimen = Specimen::<D>::new(*kind, 1.0, D::any_vector(rng, -1.0, 1.0), rng);
            let (shape, way) = (specimen.placed(), D::any_vector(rng, -1.0, 1.0));
            let touch = shape.closest_point(D::any_vector(rng, -3.0, 3.0), 9.0).unwrap().unwrap();
            let way = way - touch.normal * way.dot(touch.normal);
            let Ok(ray) = generic::Ray::new(touch.point - way * power(rng, -2.0, 0.0), way, 9.0) else { continue };
            let (hit, rounding) =
                (shape.cast_ray(ray), if matches!(kind, Kind::Hull | Kind::FlatHull) { 0.0 } else { 2e-6 });
            assert!(hit.is_none_or(|hit| hit.normal.dot(ray.direction()) <= rounding), "{kind:?} {hit:?}");
            hits += usize::from(hit.is_some());
        }
        assert!(hits > 1000, "{hits}");
    }
    run::<D2>(&mut Rng::with_seed(14));
    run::<D3>(&mut Rng::with_seed(15));
}

#[test]
fn a_far_ray_along_the_axis_hits_a_thin_shape() {
    for shape in [Shape::cylinder(2.0, 1e-3), Shape::capsule(2.0, 1e-3), Shape::cuboid([1e-3, 2.0, 1e-3])] {
        let ray = Ray::new([0.0, 1e6, 0.0], [0.0, -1.0, 0.0], f32::INFINITY).unwrap();
        let hit = shape.unwrap().at([0.0; 3]).unwrap().cast_ray(ray).unwrap();
        assert_eq!((hit.distance, hit.normal), (999_999.0, Vec3::Y));
    }
}

#[test]
fn a_tiny_cube_mesh_is_as_far_as_its_centre() {
    let cube = Shape::mesh(cube_mesh(1e-10));
    let hit = cube.at([0.0; 3]).unwrap().closest_point([1.0, -2.0, 3.0], f32::INFINITY).unwrap().unwrap();
    assert_near(hit.distance, 3.741_657);
}

#[test]
fn the_nearest_point_from_afar_is_on_the_ball() {
    let (ball, rng) = (Shape::sphere(0.01).unwrap(), &mut Rng::with_seed(1));
    for _ in 0..100 {
        let from = D3::any_vector(rng, -1e6, 1e6);
        let hit = ball.at([0.0; 3]).unwrap().closest_point(from, f32::INFINITY).unwrap().unwrap();
        assert!(hit.point.as_dvec3().distance(from.as_dvec3().normalize() * 0.01) < 1e-8, "{hit:?}");
    }
}
