//! Worlds that are blended between two snapshots.

use impinge::generic::{Pose, Ray};
use impinge::{LayerMatrix, d2, d3};

use super::{A, Kit, Scene, in_both};

in_both! {
    fn a_snapshot_between_two_ticks_blends_all_but_teleports<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::none());
        let [runner, jumper, leaver] = [0.0, 100.0, 200.0].map(|x| scene.add(D::ball(1.0), A, x));
        let past = scene.world.clone();
        scene.world.set_position(runner, D::x(8.0)).unwrap();
        scene.world.teleport(jumper, Pose::<D>::at(D::x(150.0))).unwrap();
        scene.world.remove(leaver);
        scene.world.shift_origin(D::x(64.0)).unwrap();
        let between = past.interpolated(&scene.world, 0.25).unwrap();
        assert_eq!([runner, jumper, leaver].map(|id| between.position(id).unwrap()), [2.0, 100.0, 200.0].map(D::x));
        let ray = Ray::<D>::new(D::x(-5.0), D::x(1.0), 50.0).unwrap();
        assert_eq!(between.cast_ray(ray, A).map(|hit| hit.distance), Some(6.0));
    }
}

#[test]
fn rotations_blend_the_short_way_round() {
    let mut world = d3::World::new(LayerMatrix::none());
    let id = world.insert(d3::Collider::new(d3::Shape::cuboid([1.0; 3]).unwrap(), A)).unwrap();
    let past = world.clone();
    world.set_rotation(id, -d3::Quat::from_rotation_y(2.0)).unwrap();
    let rotation = past.interpolated(&world, 0.25).unwrap().pose(id).unwrap().rotation;
    assert!(rotation.abs_diff_eq(d3::Quat::from_rotation_y(0.5), 1e-5), "{rotation}");

    let mut world = d2::World::new(LayerMatrix::none());
    let id = world.insert(d2::Collider::new(d2::Shape::rect([1.0; 2]).unwrap(), A).with_rotation(3.0)).unwrap();
    let past = world.clone();
    world.set_rotation(id, -3.0).unwrap();
    assert!((past.interpolated(&world, 0.5).unwrap().pose(id).unwrap().rotation - std::f32::consts::PI).abs() < 1e-5);
}
