//! Contacts as a solver needs them.

use impinge::generic::{Pose, Shape, Vector};
use impinge::glam::{Quat, Vec3};
use impinge::{d2, d3};

use super::{assert_at, assert_near};
use crate::kit::{Kit, assert_same_on_every_instruction_set, cube_mesh, flat_field, in_both, mesh};

in_both! {
    fn a_box_on_a_box_has_a_point_at_each_corner<D: Kit>() {
        let (floor, block, up) = (D::cube(10.0), D::cube(1.0), D::Vector::unit(1));
        let contact = floor.at(Pose::at(up * -5.0)).unwrap().contact(&block.at(Pose::at(up * 0.4)).unwrap()).unwrap();
        assert_eq!(contact.points().len(), 1 << (D::AXES - 1));
        for point in contact.points() {
            assert_at(point.normal, up);
            assert_near(point.depth, 0.1);
            assert_at(point.point.abs(), D::Vector::splat(0.5) - up * 0.45);
        }
    }

    fn capsules_side_by_side_touch_at_both_ends<D: Kit>() {
        let capsule = Shape::<D>::capsule(3.0, 0.5).unwrap();
        let beside = capsule.at(Pose::at(D::x(0.9) + D::Vector::unit(1) * 0.5)).unwrap();
        let contact = capsule.at(Pose::IDENTITY).unwrap().contact(&beside).unwrap();
        let [first, second] = contact.points() else { panic!("{contact:?}") };
        assert_near((first.point - second.point).length(), 1.5);
        assert_at(contact.normal, D::x(1.0));
    }

    fn a_capsule_that_lies_over_an_edge_is_held_there_and_at_its_end<D: Kit>() {
        let (capsule, up) = (Shape::<D>::capsule(2.0, 0.5).unwrap(), D::Vector::unit(1));
        for (wall, side) in [D::cube(2.0), D::block_as_hull(D::Vector::splat(2.0))].iter().flat_map(|it| [(it, 1.0), (it, -1.0)]) {
            // The second is so deep that the capsule's axis is inside.
            for depth in [0.1, 0.6] {
                let capsule = capsule.at(Pose::at(D::x(1.5 - depth) + up * (0.8 * side))).unwrap();
                let contact = wall.at(Pose::IDENTITY).unwrap().contact(&capsule).unwrap();
                let [first, second] = contact.points() else { panic!("{contact:?}") };
                assert_at(contact.normal, D::x(1.0));
                assert_near(second.depth, depth);
                assert_near((first.point[1] + second.point[1]) * side, 1.3);
            }
        }
    }

    fn shapes_on_one_spot_have_a_way_out<D: Kit>() {
        let hull = D::hull((0..=D::AXES).map(D::Vector::unit).collect());
        for shape in [D::ball(0.5), D::cube(1.0), Shape::capsule(2.0, 0.5).unwrap(), hull] {
            let here = shape.at(Pose::IDENTITY).unwrap();
            let contact = here.contact(&here).unwrap();
            let moved = |share: f32| shape.at(Pose::at(contact.normal * contact.depth * share)).unwrap();
            assert!(here.overlaps(&moved(0.999)) && !here.overlaps(&moved(1.0)));
        }
    }
}

#[test]
fn boxes_touch_at_the_same_points_as_their_hulls() {
    let (rng, mut compared) = (&mut fastrand::Rng::with_seed(3), [0; 5]);
    for trial in 0..3000 {
        let halves = [(); 2].map(|()| d3::D3::any_vector(rng, 0.3, 0.7));
        let boxes = halves.map(|half| d3::Shape::cuboid(half * 2.0).unwrap());
        let hulls = halves.map(|half| d3::D3::block_as_hull(half * 2.0));
        // Every other pair is almost face to face.
        let tilt = Quat::from_scaled_axis(d3::D3::any_vector(rng, -1.0, 1.0) * [3.0, 0.02][trial % 2]);
        let pose =
            d3::Pose::at(d3::D3::any_vector(rng, -1.0, 1.0)).with_rotation(tilt * Quat::from_rotation_y(rng.f32()));
        let contact = |[a, b]: &[d3::Shape; 2]| a.at([0.0; 3]).unwrap().contact(&b.at(pose).unwrap());
        let (Some(found), Some(expected)) = (contact(&boxes), contact(&hulls)) else { continue };
        assert_eq!(found.points().len(), expected.points().len(), "{trial}");
        for point in found.points() {
            let is_same =
                |other: &d3::ContactPoint| point.point.distance(other.point) + (point.depth - other.depth).abs() < 1e-3;
            assert!(expected.points().iter().any(is_same), "{trial}: {found:?} {expected:?}");
        }
        compared[found.points().len()] += 1;
    }
    assert!(compared[1..].iter().all(|count| *count > 20), "{compared:?}");
}

#[test]
fn a_sphere_sunk_in_a_ramp_keeps_its_contact_across_the_diagonal() {
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, -2.0, 4.0], [4.0, -2.0, 0.0]];
    let (ramp, sphere) = (d3::Shape::mesh(mesh(&corners, &[[0, 1, 2], [0, 2, 3]])), d3::Shape::sphere(0.5).unwrap());
    let up = Vec3::new(0.447_213_6, 0.894_427_2, 0.0);
    for step in -200..=200 {
        let centre = Vec3::new(2.0, -1.0, 2.0 + step as f32 * 0.002) + up * 0.49;
        let contact = ramp.at([0.0; 3]).unwrap().contact(&sphere.at(centre).unwrap()).unwrap();
        assert_eq!(contact.points().len(), 1);
        assert_near(contact.depth, 0.01);
        assert_at(contact.normal, up);
    }
}

#[test]
fn every_convex_shape_sunk_in_level_ground_is_pushed_straight_up() {
    let prism =
        (0..12).map(|at| [(at as f32 * 1.05).cos() * 0.4, (at / 6) as f32 - 0.5, (at as f32 * 1.05).sin() * 0.4]);
    let shapes = [
        d3::Shape::cuboid([1.0; 3]),
        d3::Shape::cuboid([0.02, 1.0, 0.02]),
        d3::Shape::capsule(1.0, 0.02),
        d3::Shape::cylinder(1.0, 0.4),
        d3::Shape::convex(prism),
    ];
    let ground = flat_field();
    for (shape, step) in
        shapes.iter().flat_map(|shape| (0..200).map(move |step| (shape.as_ref().unwrap(), step as f32)))
    {
        let pose =
            d3::Pose::at([2.0 + step * 0.0125, 0.45, 3.0 + step * 0.005]).with_rotation(Quat::from_rotation_y(step));
        let contact = shape.at(pose).unwrap().contact(&ground.at([0.0; 3]).unwrap()).unwrap();
        assert_near(contact.depth, 0.05);
        contact.points().iter().for_each(|point| assert_at(point.normal, Vec3::NEG_Y));
    }
}

#[test]
fn a_box_that_is_a_hair_off_level_is_held_up_at_every_corner() {
    let (ground, block) = (flat_field(), d3::Shape::cuboid([1.0; 3]).unwrap());
    for step in (0..200).map(|step| step as f32) {
        let turn = Quat::from_rotation_y(step) * Quat::from_rotation_x(0.002) * Quat::from_rotation_z(0.001);
        let centre = Vec3::new(2.0 + step * 0.0125, 0.48, 3.0 + step * 0.005);
        let block = block.at(d3::Pose::at(centre).with_rotation(turn)).unwrap();
        let contact = ground.at([0.0; 3]).unwrap().contact(&block).unwrap();
        contact.points().iter().for_each(|point| assert_at(point.normal, Vec3::Y));
        for [x, z] in [[0.5, 0.5], [0.5, -0.5], [-0.5, 0.5], [-0.5, -0.5]] {
            let corner = centre + turn * Vec3::new(x, -0.5, z);
            assert!(contact.points().iter().any(|point| point.point.distance(corner) < 0.4), "{step}: {contact:?}");
        }
    }
}

#[test]
fn a_box_in_a_corner_has_points_on_the_floor_and_on_the_wall() {
    let (room, block) = (d3::Shape::mesh(cube_mesh(10.0)), d3::Shape::cuboid([1.0; 3]).unwrap());
    let contact = room.at([0.0; 3]).unwrap().contact(&block.at([4.52, -4.55, 0.3]).unwrap()).unwrap();
    let count = |normal: Vec3| contact.points().iter().filter(|point| point.normal.abs_diff_eq(normal, 1e-4)).count();
    assert!(count(Vec3::Y) >= 3 && count(Vec3::NEG_X) >= 3, "{contact:?}");
    assert_eq!(count(Vec3::Y) + count(Vec3::NEG_X), contact.points().len());
    assert_near(contact.depth, 0.05);
}

#[test]
fn a_box_that_leans_into_a_ledge_is_pushed_back_and_not_up() {
    let (ledge, block) = (d3::Shape::mesh(cube_mesh(2.0)), d3::Shape::cuboid([1.0, 3.0, 1.0]).unwrap());
    for step in 0..100 {
        let turn = Quat::from_rotation_z(0.02) * Quat::from_rotation_y(step as f32 * 1e-4);
        let pose = d3::Pose::at([1.49, 1.0, step as f32 * 0.028 - 1.4]).with_rotation(turn);
        let contact = ledge.at([0.0; 3]).unwrap().contact(&block.at(pose).unwrap()).unwrap();
        assert!(contact.depth < 0.02 && contact.normal.x > 0.99, "{contact:?}");
    }
}

#[test]
fn joints_of_polylines_and_tiles_push_nothing_sideways() {
    let floors = [
        d2::Shape::polyline((0..9).map(|x| [x as f32, 2.0])).unwrap(),
        d2::Shape::polyline((0..9).map(|x| [x as f32, 2.0 - 0.001 * (x as f32 - 4.0).powi(2)])).unwrap(),
        d2::Shape::tiles([8, 2], [1.0; 2], |_| true).unwrap(),
    ];
    for shape in [d2::Shape::rect([1.0; 2]), d2::Shape::rect([0.02, 1.0]), d2::Shape::circle(0.5)].map(Result::unwrap) {
        for (floor, step) in floors.iter().flat_map(|floor| (0..800).map(move |step| (floor, step as f32))) {
            let contact = floor.at([0.0; 2]).unwrap().contact(&shape.at([2.0 + step * 0.005, 2.45]).unwrap()).unwrap();
            assert!(contact.points().iter().all(|point| point.normal.y > 0.999 && point.depth < 0.0501), "{contact:?}");
        }
    }
}

#[test]
fn a_small_cylinder_inside_a_large_one_overlaps() {
    let (small, large) = (d3::Shape::cylinder(0.2, 0.1).unwrap(), d3::Shape::cylinder(30.0, 5.0).unwrap());
    for x in [0.0, 1e-3, 1.0] {
        let (small, large) = (small.at([x, 0.0, 0.0]).unwrap(), large.at([0.0; 3]).unwrap());
        assert!(small.overlaps(&large) && large.overlaps(&small));
        assert_near(small.contact(&large).unwrap().depth, 5.1 - x);
        assert_eq!(small.distance(&large, 0.0).unwrap().unwrap().distance, 0.0);
    }
}

#[test]
fn a_solid_mesh_has_an_inside_and_a_mesh_has_none() {
    let (solid, hollow) = (d3::Shape::solid_mesh(cube_mesh(100.0)).unwrap(), d3::Shape::mesh(cube_mesh(100.0)));
    let (solid, hollow) = (solid.at([0.0; 3]).unwrap(), hollow.at([0.0; 3]).unwrap());
    let sphere = d3::Shape::sphere(1.0).unwrap();
    for x in [-50.5, -50.0, -49.5, -20.0] {
        let contact = solid.contact(&sphere.at([x, 1.0, 2.0]).unwrap()).unwrap();
        assert_at(contact.normal, Vec3::NEG_X);
        assert_near(contact.depth, 51.0 + x);
    }
    let inside = sphere.at([-20.0, 0.0, 0.0]).unwrap();
    assert!(!hollow.overlaps(&inside) && inside.cast([1.0, 0.0, 0.0], &solid).unwrap().unwrap().started_inside);
    assert!(solid.overlaps(&solid));
}

/// Kernels take as many triangles at once as a register holds, which must not show.
#[test]
fn every_instruction_set_gives_the_same_bits_on_dense_ground() {
    assert_same_on_every_instruction_set(|| {
        let rng = &mut fastrand::Rng::with_seed(3);
        let heights: Vec<f32> = (0..40 * 40).map(|_| rng.u32(..3) as f32 * 0.04).collect();
        let mut any = || Vec3::from([(); 3].map(|()| rng.f32() - 0.5));
        let ground = d3::Shape::height_field(d3::HeightField::new([40; 2], &heights, [0.1; 2]).unwrap());
        let shapes = [
            d3::Shape::sphere(0.5),
            d3::Shape::capsule(1.2, 0.2),
            d3::Shape::cuboid([1.0, 0.5, 0.7]),
            d3::Shape::cylinder(0.8, 0.4),
            d3::Shape::convex([(); 14].map(|()| any())),
        ];
        let ground = ground.at([-2.0, 0.0, -2.0]).unwrap();
        let answer = |shape: &impinge::Result<d3::Shape>| {
            let pose = d3::Pose::at(any() + Vec3::Y * 0.4).with_rotation(Quat::from_scaled_axis(any() * 4.0));
            let shape = shape.as_ref().unwrap().at(pose).unwrap();
            format!("{:?}", (shape.contact(&ground), shape.distance(&ground, 9.0), shape.cast(any(), &ground)))
        };
        shapes.iter().cycle().take(300).map(answer).collect::<Vec<_>>()
    });
}
