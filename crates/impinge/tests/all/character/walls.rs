//! Sliding along walls, over seams and into corners.

use std::f32::consts::TAU;

use fastrand::Rng;
use impinge::d2::{D2, Vec2};
use impinge::d3::{D3, HeightField, Vec3};

use super::terrain::mesh_of_quads;
use super::*;

fn ring_points() -> impl DoubleEndedIterator<Item = Vec2> {
    (0..=64).map(|corner| Vec2::from_angle((corner % 64) as f32 * TAU / 64.0) * 10.0)
}

/// 64 single faces around a floor, with a capsule in the middle.
fn ring(faces_out: bool) -> Rig<D3> {
    let points: Vec<_> = if faces_out { ring_points().rev().collect() } else { ring_points().collect() };
    let panels = points
        .windows(2)
        .map(|ends| [(0, 0.0), (1, 0.0), (1, 3.0), (0, 3.0)].map(|(end, y)| [ends[end].x, y, ends[end].y]));
    let scenery = [Collider::new(mesh_of_quads(panels), SCENERY), D3::ground(&[[-20.0, 0.0], [20.0, 0.0]])];
    Rig::standing(Shape::capsule(1.8, 0.4).unwrap(), [0.0, 0.0], scenery)
}

/// The same from above.
fn flat_ring() -> Rig<D2> {
    let mut rig =
        Rig::new(D2::ball(0.4), Vec2::ZERO, [Collider::new(Shape::polyline(ring_points()).unwrap(), SCENERY)]);
    rig.character.is_floating = true;
    rig
}

fn push_around_in_the_ring(pushes: usize) {
    let (mut rng, mut flat) = (Rng::with_seed(1), flat_ring());
    for mut rig in [ring(false), ring(true)] {
        for _ in 0..pushes {
            let push = Vec2::from_angle(rng.f32() * TAU) * 0.01 * 500_f32.powf(rng.f32());
            let position = rig.go(Vec3::new(push.x, FALL, push.y)).position;
            assert!(position.with_y(0.0).length() <= 9.6 && (position.y - 0.9).abs() < SKIN, "{position}");
            assert!(flat.go(push).position.length() <= 9.6);
        }
    }
}

fn slide_around_the_ring(frames: usize) {
    let (mut rig, mut flat) = (ring(true), flat_ring());
    let (height, _) = (rig.walk(9.7, FALL).position.y, flat.walk(9.7, 0.0));
    let check = |from: Vec2, go: &mut dyn FnMut(Vec2) -> Vec2| {
        let out = from.normalize();
        let to = go((out + out.perp()) * 0.05);
        assert!((9.588 - SKIN..=9.6).contains(&to.length()) && (to - from).dot(out.perp()) > 0.025, "{from} to {to}");
    };
    let from_above = |position: Vec3| Vec2::new(position.x, position.z);
    for _ in 0..frames {
        check(flat.position(), &mut |push| flat.go(push).position);
        check(from_above(rig.position()), &mut |push| from_above(rig.go(Vec3::new(push.x, FALL, push.y)).position));
        assert_near!(rig.position().y, height, 1e-5);
    }
}

#[test]
fn nobody_escapes_from_a_ring_of_single_faces() {
    push_around_in_the_ring(5_000);
}

#[test]
fn sliding_around_a_ring_never_stalls() {
    slide_around_the_ring(3_000);
}

#[test]
#[ignore = "the long form"]
fn the_ring_holds_and_slides_in_full() {
    push_around_in_the_ring(400_000);
    slide_around_the_ring(40_000);
}

#[test]
fn the_join_of_two_height_fields_is_level() {
    let field = Shape::height_field(HeightField::new([5, 5], &[0.0; 25], [1.0, 1.0]).unwrap());
    for shape in D3::figures() {
        let fields = [-4.0, 0.0].map(|x| Collider::new(field.clone(), SCENERY).with_position([x, 0.0, -2.0]));
        let mut rig = Rig::<D3>::standing(shape, [-2.0, 0.0], fields);
        let height = rig.position().y;
        for _ in 0..400 {
            let ground = rig.go(Vec3::new(0.01, FALL, 0.002)).ground.unwrap();
            assert!(rig.position().y == height && ground.normal.distance(Vec3::Y) < 1e-6 && ground.cell.is_some());
        }
        assert_near!(rig.position().x, 2.0, 1e-3);
    }
}

#[test]
fn a_corner_holds_a_character_still_and_lets_it_go() {
    for (degrees, distance) in [(30_f32, 1.9319), (120.0, 0.5774)] {
        let side = Vec2::from_angle((degrees / 2.0).to_radians()) * 12.0;
        let wall = |z: f32| [[0.0, 0.0, 0.0], [-side.x, 0.0, z], [-side.x, 3.0, z], [0.0, 3.0, 0.0]];
        let walls = Collider::new(mesh_of_quads([wall(side.y), wall(-side.y)]), SCENERY);
        let capsule = Shape::capsule(1.8, 0.5).unwrap();
        let mut rig = Rig::<D3>::standing(capsule, [-4.0, 0.0], [walls, D3::slab([-20.0, -1.0], [20.0, 0.0])]);
        let lines = D2::ground(&[[-side.x, side.y], [0.0, 0.0], [-side.x, -side.y]]);
        let mut flat = Rig::<D2>::new(D2::ball(0.5), Vec2::new(-4.0, 0.0), [lines]);
        flat.character.is_floating = true;

        let mut push = || (rig.go(Vec3::new(0.05, FALL, 0.01)), flat.walk(0.05, 0.01));
        let (rest, flat_rest) = (0..200).map(|_| push()).last().unwrap();
        assert_near!(rest.position.x, -distance, SKIN * distance / 0.5);
        assert_near!(flat_rest.position.x, -distance, SKIN * distance / 0.5);
        for (next, flat_next) in (0..50).map(|_| push()) {
            assert!(next.position == rest.position && next.ground.is_some() && next.wall && !next.crushed);
            assert!(flat_next.position == flat_rest.position && flat_next.wall);
        }
        assert_near!(rig.walk(-0.05, FALL).position.x, rest.position.x - 0.05, 1e-5);
        assert_near!(flat.walk(-0.05, 0.0).position.x, flat_rest.position.x - 0.05, 1e-5);
    }
}

#[test]
fn a_box_runs_through_a_corridor_of_tiles_that_it_just_fits() {
    let tiles = Shape::tiles([20, 3], [1.0, 1.0], |[_, row]| row != 1).unwrap();
    let mut rig = Rig::<D2>::new(D2::cube(1.0), Vec2::new(0.5, 1.5), [Collider::new(tiles, SCENERY)]);
    for frame in 0..150 {
        let moved = rig.walk(0.1, FALL);
        assert!(!moved.crushed && !moved.wall, "frame {frame}: {moved:?}");
        assert_eq!(moved.ground.unwrap().cell.unwrap()[1], 0);
    }
    assert!(rig.position().distance(Vec2::new(15.5, 1.5)) < 1e-3);
}

in_both! {
    fn separate_flush_tiles_never_catch_a_box<D: Terrain>() {
        for (size, up) in [(1.0, 1.0), (32.0, 1.0), (0.16, 1.0), (1.0, -1.0), (32.0, -1.0)] {
            let at = |x: f32, y: f32| D::xy(x, y * up) * size;
            let tiles = (0..20).map(|tile| Collider::new(D::cube(size), SCENERY).with_position(at(tile as f32 + 0.5, -0.5)));
            let mut rig = Rig::<D>::new(D::cube(size), at(0.5, 0.5), tiles);
            rig.character.up = D::xy(0.0, up);
            for _ in 0..150 {
                let moved = rig.go(at(0.1, -0.05));
                assert!(moved.hits().iter().all(|hit| hit.normal == D::xy(0.0, up)) && !moved.wall, "{moved:?}");
                assert_eq!(moved.ground.unwrap().normal, D::xy(0.0, up));
            }
            assert!((rig.position() - at(15.5, 0.5)).length() < 0.0025 * size, "{:?}", rig.position());
        }
    }

    fn a_wall_of_separate_blocks_never_catches_a_fall_or_a_jump<D: Terrain>() {
        for (shape, rise) in D::figures().into_iter().flat_map(|shape| [(shape.clone(), 0.07), (shape, -0.07)]) {
            let blocks = (-10..10).map(|row| D::slab([1.0, row as f32], [2.0, row as f32 + 1.0]));
            let mut rig = Rig::<D>::new(shape, D::xy(0.6, 0.0), blocks);
            let moved = rig.walk_for(100, 0.05, rise);
            assert!(moved.wall && moved.ground.is_none() && !moved.ceiling);
            assert_near!(moved.position[1], rise * 100.0, 1e-3);
        }
    }

    fn hits_and_velocities_follow_what_was_met<D: Terrain>() {
        let mut rig = Rig::<D>::standing(D::capsule(), [0.0, 0.0], [D::slab([-9.0, -1.0], [9.0, 0.0])]);
        let wall = rig.add(D::ground(&[[2.0, 0.0], [2.0, 9.0]]).with_user_data(7));
        rig.add(D::slab([-9.0, 3.0], [9.0, 4.0]));
        let moved = rig.walk(5.0, FALL);
        let [floor, hit] = moved.hits() else { panic!("{moved:?}") };
        assert_eq!((floor.distance, hit.collider.id, hit.collider.user_data), (0.0, wall, 7));
        assert!(hit.normal == D::xy(-1.0, 0.0) && hit.triangle.is_some() && moved.wall && !moved.ceiling);
        assert_near!(hit.distance, 1.7, SKIN);
        assert_near!(hit.point[0], 2.0, 1e-5);
        assert_eq!(moved.clip_velocity(D::xy(3.0, -2.0)), D::Vector::ZERO);
        assert_eq!(moved.clip_velocity(D::xy(-3.0, 2.0)), D::xy(-3.0, 2.0));

        let moved = rig.walk(-1.0, 5.0);
        assert!(moved.ceiling && !moved.wall && moved.ground.is_none());
        assert_near!(moved.position[0], 0.7, SKIN);
        assert_near!(moved.position[1], 2.1, SKIN);
        assert!((moved.clip_velocity(D::xy(-3.0, 2.0)) - D::xy(-3.0, 0.0)).length() < 1e-6);
    }

    fn any_length_of_motion_arrives_or_is_stopped<D: Terrain>() {
        for shape in D::figures().into_iter().chain([D::ball(0.0), D::ball(0.001)]) {
            for length in [1e-4, 1.0, 1e3, 1e6, 9e8] {
                let mut rig = Rig::<D>::new(shape.clone(), D::xy(0.0, 0.0), []);
                assert_near!(rig.walk(length, 0.0).position[0], length, length * 1e-6, "{shape:?}");
                let mut rig = Rig::<D>::new(shape.clone(), D::xy(0.0, 0.0), [D::ground(&[[300.0, -9.0], [300.0, 9.0]])]);
                let moved = rig.walk(length, 0.0);
                assert!(moved.wall == (length > 300.0) && moved.position[0] < 300.0, "{shape:?} {length} {moved:?}");
            }
        }
    }

    fn far_from_the_origin_and_on_vast_faces_it_still_walks<D: Terrain>() {
        for (shape, x) in D::figures().into_iter().flat_map(|shape| [(shape.clone(), 0.0), (shape, 20_000.0)]) {
            let scenery = [D::ground(&[[-5e4, 0.0], [5e4, 0.0]]), D::ground(&[[x + 4.0, 0.0], [x + 4.0, 3.0]])];
            let mut rig = Rig::<D>::standing(shape, [x, 0.0], scenery);
            assert!((0..100).all(|_| rig.walk(0.0625, FALL).ground.is_some()) && !rig.overlaps_scenery());
            assert_near!(rig.position()[0] - x, 3.7, 0.03);
        }
    }

    fn triggers_other_layers_and_its_owner_do_not_block<D: Terrain>() {
        let wall = |x| D::slab([x, -9.0], [x + 0.1, 9.0]);
        let mut elsewhere = wall(3.0);
        elsewhere.layer = Layer::new(9);
        let scenery = [wall(1.0).trigger(), wall(2.0).with_owner(5), elsewhere, wall(4.0).disabled(), wall(5.0).with_owner(6)];
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 0.0), scenery);
        rig.world.set_owner(rig.id, Some(5)).unwrap();
        assert_near!(rig.walk(9.0, 0.0).position[0], 4.7, SKIN);
    }

    fn offsets_scales_turns_and_compounds_count<D: Terrain>() {
        let members = [(D::cube(1.0), -3.0), (D::strip(&[[0.0, -1.0], [0.0, 3.0]]), 3.0)];
        let compound = Shape::compound(members.map(|(shape, x)| (shape, Pose::at(D::x(x))))).unwrap();
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 0.0), [Collider::new(compound, SCENERY).with_scale(D::Vector::splat(2.0))]);
        rig.world.set_offset(rig.id, Pose::at(D::xy(0.0, 0.5))).unwrap();
        rig.world.set_scale(rig.id, D::Vector::splat(2.0)).unwrap();
        rig.world.set_rotation(rig.id, D::tilt(TAU / 4.0)).unwrap();
        rig.character.is_floating = true;
        // It lies along X, from 2.8 before its position to 0.8 after.
        for (motion, x, part) in [(9.0, 5.2, 1), (-19.0, -2.2, 0)] {
            let moved = rig.walk(motion, 0.0);
            assert_near!(moved.position[0], x, SKIN);
            assert_eq!(moved.hits()[0].part, Some(part));
        }
    }
}
