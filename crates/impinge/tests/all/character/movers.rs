//! Being carried, pushed and crushed, and getting out of overlap.

use impinge::d2::{D2, Vec2};
use impinge::d3::{D3, Quat, Vec3};

use super::*;
use crate::kit::cube_mesh;

#[test]
fn a_turntable_carries_it_round() {
    let mut rig = Rig::<D3>::new(D3::capsule(), Vec3::new(3.0, 0.9, 0.0), []);
    let table = rig.add(D3::slab([-9.0, -1.0], [9.0, 0.0]));
    rig.walk(0.0, FALL);
    for frame in 1..=200 {
        let turn = Quat::from_rotation_y(frame as f32 * 0.05);
        rig.world.set_rotation(table, turn).unwrap();
        let moved = rig.walk(0.0, FALL);
        assert!(moved.position.distance(turn * Vec3::new(3.0, 0.9, 0.0)) < SKIN && moved.ground.is_some());
        assert_near!(moved.turned, 0.05, 1e-4);
    }
}

#[test]
fn it_leaves_a_mass_of_tiles_and_a_solid_mesh() {
    let tiles = Shape::tiles([30, 6], [1.0, 1.0], |_| true).unwrap();
    let mut rig = Rig::<D2>::new(D2::capsule(), Vec2::new(12.3, 4.2), [Collider::new(tiles, SCENERY)]);
    assert!(rig.walk(0.0, 0.0).position.distance(Vec2::new(12.3, 6.9)) < SKIN);

    let solid = Shape::solid_mesh(cube_mesh(10.0)).unwrap();
    let mut rig = Rig::<D3>::new(D3::capsule(), Vec3::new(3.0, 1.0, 0.5), [Collider::new(solid, SCENERY)]);
    assert!(rig.walk(0.0, 0.0).position.distance(Vec3::new(5.3, 1.0, 0.5)) < SKIN);
}

in_both! {
    fn it_leaves_deep_overlap_by_the_shortest_way<D: Terrain>() {
        let mut rig = Rig::<D>::new(D::ball(0.5), D::xy(0.8, 0.3), [Collider::new(D::cube(2.0), SCENERY)]);
        let moved = rig.walk(0.0, 0.0);
        assert!((moved.position - D::xy(1.5, 0.3)).length() < SKIN && !moved.crushed);

        let planks: Vec<_> = (-20..=20).map(|x| [x as f32 * 0.1, 0.0]).collect();
        let blocks = (-9..9).map(|x| D::slab([x as f32 * 0.4, -3.0], [x as f32 * 0.4 + 0.4, 0.0]));
        for (shape, depth) in D::figures().into_iter().flat_map(|shape| [(shape.clone(), 0.1), (shape, 0.8)]) {
            for scenery in [vec![D::ground(&planks)], blocks.clone().collect()] {
                let mut rig = Rig::<D>::new(shape.clone(), D::xy(0.03, 0.9 - depth), scenery);
                let moved = rig.walk(0.0, 0.0);
                assert!((moved.position - D::xy(0.03, 0.9)).length() < 0.02 && !moved.crushed, "{shape:?} {moved:?}");
            }
        }
    }

    fn a_room_too_low_crushes_it_and_does_not_let_it_out<D: Terrain>() {
        let room = [D::ground(&[[-9.0, 0.0], [9.0, 0.0]]), D::ground(&[[-9.0, 1.5], [9.0, 1.5]])];
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 0.75), room);
        assert!(rig.walk(0.0, FALL).crushed && rig.walk(0.0, 1.0).crushed);
        assert_near!(rig.position()[1], 0.75, SKIN);
        assert!(!rig.walk_for(12, 1.0, 0.0).crushed);
    }

    fn a_wall_pushes_it_and_then_crushes_it<D: Terrain>() {
        for shape in D::figures() {
            for (speed, updates_first) in [(0.01, false), (0.13, true), (0.5, false), (0.5, true)] {
                let scenery = [D::slab([-9.0, -1.0], [9.0, 0.0]), D::ground(&[[3.0, 0.0], [3.0, 4.0]])];
                let mut rig = Rig::<D>::standing(shape.clone(), [0.0, 0.0], scenery);
                let (wall, mut face) = (rig.add(D::slab([-0.85, 0.0], [-0.8, 4.0])), -0.8);
                while face < 2.6 {
                    face += speed;
                    rig.shift(wall, D::x(speed));
                    if updates_first {
                        rig.world.update(&mut Events::new());
                    }
                    let moved = rig.walk(0.0, FALL);
                    assert_near!(moved.position[0], (face + 0.3).clamp(0.0, 2.7), 2.0 * SKIN, "{shape:?} at {speed}");
                    assert!(moved.crushed == (face > 2.4) || (face - 2.4).abs() < SKIN, "{face}: {moved:?}");
                    assert!(face < -0.29 || moved.hits().iter().any(|hit| hit.collider.id == wall));
                }
                rig.shift(wall, D::x(-1.0));
                assert!(!rig.walk(0.0, FALL).crushed && !rig.overlaps_scenery());
            }
        }
    }

    fn a_lift_crushes_it_against_the_roof<D: Terrain>() {
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 0.9), [D::ground(&[[-9.0, 3.0], [9.0, 3.0]])]);
        let lift = rig.add(D::slab([-2.0, -1.0], [2.0, 0.0]));
        rig.walk(0.0, FALL);
        for frame in 1..=25 {
            rig.shift(lift, D::xy(0.0, 0.07));
            let moved = rig.walk(0.0, FALL);
            assert!(moved.crushed == (frame > 17) && moved.position[1] < 2.1, "{frame}: {moved:?}");
        }
    }

    fn platforms_carry_it_at_any_speed<D: Terrain>() {
        for shape in D::figures() {
            for motion in [D::xy(0.03, 0.0), D::xy(0.0, 2.5), D::xy(0.4, -1.0), D::xy(-7.0, 0.1)] {
                let mut rig = Rig::<D>::new(shape.clone(), D::xy(0.0, 0.9), []);
                let cabin = [D::slab([-1.0, -0.2], [1.0, 0.0]), D::slab([-1.2, 0.0], [-1.0, 2.0]), D::slab([-1.0, 2.0], [1.0, 2.2])];
                let cabin = cabin.map(|part| rig.add(part));
                rig.walk(0.0, FALL);
                for frame in 1..=20 {
                    cabin.iter().for_each(|part| rig.shift(*part, motion));
                    let moved = rig.walk(0.01, FALL);
                    let expected = D::xy(0.0, 0.9) + (motion + D::x(0.01)) * frame as f32;
                    assert!((moved.position - expected).length() < SKIN && (moved.carried - motion).length() < 1e-4, "{moved:?}");
                    assert_eq!(moved.ground.unwrap().collider.id, cabin[0]);
                }
            }
        }
    }

    fn a_seesaw_keeps_it_on_the_ground<D: Terrain>() {
        for shape in D::figures() {
            let mut rig = Rig::<D>::new(shape, D::xy(2.0, 0.9), []);
            let plank = rig.add(D::slab([-5.0, -0.2], [5.0, 0.0]));
            for frame in 0..200 {
                rig.world.set_rotation(plank, D::tilt((frame as f32 * 0.05).sin() * 0.5)).unwrap();
                assert!(rig.walk(0.0, FALL).ground.is_some() && !rig.overlaps_scenery());
            }
        }
    }

    fn a_wall_stops_it_while_its_platform_goes_on<D: Terrain>() {
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 0.9), [D::ground(&[[1.0, 0.1], [1.0, 4.0]])]);
        let belt = rig.add(D::slab([-9.0, -1.0], [9.0, 0.0]));
        rig.walk(0.0, FALL);
        rig.shift(belt, D::x(3.0));
        let moved = rig.walk(0.0, FALL);
        assert!(moved.wall && !moved.crushed);
        assert_near!(moved.position[0], 0.7, SKIN);
    }

    fn teleports_and_shifts_of_origin_carry_nobody<D: Terrain>() {
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 0.9), []);
        let platform = rig.add(D::slab([-9.0, -1.0], [9.0, 0.0]));
        let rest = rig.walk(0.0, FALL).position;
        rig.world.teleport(platform, Pose::at(D::xy(2.0, -0.5))).unwrap();
        assert_eq!(rig.walk(0.0, FALL).position, rest);

        rig.world.shift_origin(D::xy(100.0, 0.0)).unwrap();
        let moved = rig.walk(0.0, FALL);
        assert_eq!((moved.position, moved.carried), (rest - D::x(100.0), D::Vector::ZERO));
        rig.shift(platform, D::x(0.5));
        rig.world.shift_origin(D::xy(-100.0, 0.0)).unwrap();
        assert_eq!(rig.walk(0.0, FALL).carried, D::x(0.5));

        // Nor does the ground follow a character that has been teleported off it.
        rig.shift(platform, D::x(0.5));
        rig.world.teleport(rig.id, Pose::at(D::xy(0.0, 1.2))).unwrap();
        assert_eq!(rig.walk(0.0, 0.0).position, D::xy(0.0, 1.2));
    }
}
