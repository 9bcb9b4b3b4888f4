//! Colliders that move further in a frame than they and the character are thick.

use impinge::ColliderId;
use impinge::d3::{D3, Quat, Vec3};

use super::*;

fn floor<D: Terrain>() -> Collider<D> {
    D::slab([-200.0, -1.0], [200.0, 0.0])
}

/// A thin box and a bare surface, each facing the origin from x = -1.
fn walls<D: Terrain>() -> [Collider<D>; 2] {
    [D::slab([-1.05, -9.0], [-1.0, 29.0]), D::ground(&[[-1.0, -9.0], [-1.0, 29.0]])]
}

fn beside_a_wall<D: Terrain>() -> (Rig<D>, ColliderId) {
    let mut rig = Rig::<D>::standing(D::capsule(), [0.0, 0.0], [floor()]);
    let wall = rig.add(walls()[0].clone());
    rig.walk(0.0, FALL);
    (rig, wall)
}

#[test]
fn a_door_that_swings_in_one_frame_takes_it_round() {
    for angle in [0.6, 1.5, 3.0] {
        let mut rig = Rig::<D3>::new(D3::capsule(), Vec3::new(3.0, 0.9, -0.5), [floor()]);
        let leaf = Collider::new(D3::block(Vec3::new(40.0, 4.0, 0.05)), SCENERY).with_offset(Pose::at(Vec3::X * 20.0));
        let door = rig.add(leaf);
        rig.walk(0.0, FALL);
        rig.world.set_rotation(door, Quat::from_rotation_y(angle)).unwrap();
        let moved = rig.walk(0.0, FALL);
        let seen = Quat::from_rotation_y(-angle) * moved.position;
        assert!(!moved.crushed && (2.9..4.0).contains(&seen.x), "{angle}: {seen}");
        assert_near!(seen.z, -0.325, 2.0 * SKIN, "{angle}");
    }
}

in_both! {
    fn a_wall_pushes_it_at_any_speed<D: Terrain>() {
        for (shape, wall) in D::figures().into_iter().flat_map(|shape| walls::<D>().map(|wall| (shape.clone(), wall))) {
            for (speed, steps, updates_first) in [(0.8, 1, false), (3.0, 1, true), (3.0, 30, false), (40.0, 1, false)] {
                let mut rig = Rig::<D>::standing(shape.clone(), [0.0, 0.0], [floor()]);
                let wall = rig.add(wall.clone());
                for frame in 1..=4 {
                    (0..steps).for_each(|_| rig.shift(wall, D::x(speed / steps as f32)));
                    if updates_first {
                        rig.world.update(&mut Events::new());
                    }
                    let moved = rig.walk(0.0, FALL);
                    assert_near!(moved.position[0], speed * frame as f32 - 0.7, 2.0 * SKIN, "{shape:?} at {speed}");
                    assert!(!moved.crushed && moved.ground.is_some() && !rig.overlaps_scenery());
                    assert!(moved.hits().iter().any(|hit| hit.collider.id == wall));
                }
            }
        }
    }

    fn against_a_second_wall_it_is_crushed_once_and_stays_inside<D: Terrain>() {
        for (shape, speed) in D::figures().into_iter().flat_map(|shape| [3.6, 4.0, 9.0].map(|speed| (shape.clone(), speed))) {
            let mut rig = Rig::<D>::standing(shape, [0.0, 0.0], [floor(), D::ground(&[[3.0, 0.0], [3.0, 4.0]])]);
            let wall = rig.add(walls()[0].clone());
            rig.shift(wall, D::x(speed));
            let moved = rig.walk(0.0, FALL);
            assert!(moved.crushed, "{speed}: {moved:?}");
            assert_near!(moved.position[0], 2.7, 2.0 * SKIN);
            assert!(speed < 9.0 || !rig.walk(0.0, FALL).crushed);
        }
    }

    fn walls_that_cross_crush_it<D: Terrain>() {
        let (mut rig, left) = beside_a_wall::<D>();
        let right = rig.add(D::slab([1.0, 0.0], [1.05, 4.0]));
        rig.shift(left, D::x(5.0));
        rig.shift(right, D::x(-5.0));
        assert!(rig.walk(0.0, FALL).crushed);
    }

    fn it_is_pushed_all_the_way_up_a_slope<D: Terrain>() {
        let mut rig = Rig::<D>::standing(D::capsule(), [0.0, 0.0], [D::ground(&[[-9.0, 0.0], [1.0, 0.0], [21.0, 20.0]])]);
        let wall = rig.add(walls()[0].clone());
        rig.shift(wall, D::x(9.0));
        let moved = rig.walk(0.0, FALL);
        assert!(!moved.crushed && !rig.overlaps_scenery(), "{moved:?}");
        assert_near!(moved.position[0], 8.3, 2.0 * SKIN);
    }

    fn a_platform_from_below_picks_it_up_unless_it_is_one_way_downward<D: Terrain>() {
        for (side, feet) in [(1.0, 10.0), (-1.0, 0.0)] {
            let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 0.9), []);
            let platform = rig.add(D::slab([-2.0, -5.1], [2.0, -5.0]).one_way(D::xy(0.0, side)));
            rig.walk(0.0, 0.0);
            rig.shift(platform, D::xy(0.0, 15.0));
            rig.walk(0.0, 0.0);
            assert_near!(rig.feet(), feet, 2.0 * SKIN);
        }
    }

    fn a_turning_bar_does_not_pass_it<D: Terrain>() {
        let mut rig = Rig::<D>::new(D::ball(0.3), D::xy(3.0, 1.0), []);
        let bar = rig.add(D::slab([-9.0, -0.02], [9.0, 0.02]));
        rig.walk(0.0, 0.0);
        rig.world.set_rotation(bar, D::tilt(std::f32::consts::FRAC_PI_2)).unwrap();
        assert_near!(rig.walk(0.0, 0.0).position[0], -0.32, 2.0 * SKIN);
    }

    fn what_has_no_path_or_does_not_block_pushes_nobody<D: Terrain>() {
        let changes: [fn(&mut Rig<D>, ColliderId); 7] = [
            |rig, wall| rig.world.teleport(wall, Pose::at(D::x(5.0))).unwrap(),
            |rig, wall| rig.shift(wall, D::xy(9.0, 200.0)),
            |rig, wall| [9.0, -9.0].into_iter().for_each(|way| rig.shift(wall, D::x(way))),
            |rig, wall| {
                rig.shift(wall, D::x(9.0));
                rig.world.teleport(wall, Pose::at(D::x(5.0))).unwrap();
            },
            |rig, wall| {
                rig.shift(wall, D::x(9.0));
                rig.world.remove(wall);
                rig.add(D::slab([5.0, 0.0], [6.0, 4.0]));
            },
            |rig, wall| {
                rig.shift(wall, D::x(9.0));
                rig.world.set_layer(wall, PLAYER).unwrap();
            },
            |rig, wall| {
                rig.shift(wall, D::x(9.0));
                rig.world.teleport(rig.id, Pose::at(rig.position())).unwrap();
            },
        ];
        for (number, change) in changes.into_iter().enumerate() {
            let (mut rig, wall) = beside_a_wall::<D>();
            let rest = rig.position();
            change(&mut rig, wall);
            let moved = rig.walk(0.0, FALL);
            assert!(moved.position == rest && !moved.crushed, "{number}: {moved:?}");
        }
    }

    fn it_may_walk_into_the_wake_of_a_wall<D: Terrain>() {
        for updates in [false, true] {
            let mut rig = Rig::<D>::standing(D::capsule(), [-3.0, 0.0], [floor()]);
            let wall = rig.add(walls()[0].clone());
            rig.shift(wall, D::x(9.0));
            for frame in 1..=3 {
                let moved = rig.character.move_and_slide(&mut rig.world, rig.id, D::xy(3.0, FALL)).unwrap();
                assert_near!(moved.position[0], 3.0 * frame as f32 - 3.0, SKIN);
                if updates {
                    rig.world.update(&mut Events::new());
                }
            }
        }
    }

    fn a_leap_outlasts_a_clone_a_save_and_a_shift_of_origin<D: Terrain>() {
        let (mut rig, wall) = beside_a_wall::<D>();
        rig.shift(wall, D::x(9.0));
        rig.world.shift_origin(D::x(20.0)).unwrap();
        #[cfg(feature = "serde")]
        let world = postcard::from_bytes(&postcard::to_allocvec(&rig.world).unwrap()).unwrap();
        #[cfg(not(feature = "serde"))]
        let world = rig.world.clone();
        let (mut clone, mut loaded) = (rig.clone(), Rig { world, ..rig.clone() });
        let moved = rig.walk(0.0, FALL);
        assert_near!(moved.position[0], -11.7, 2.0 * SKIN);
        assert_eq!([clone.walk(0.0, FALL), loaded.walk(0.0, FALL)], [moved; 2]);
    }
}
