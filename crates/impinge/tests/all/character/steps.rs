//! Steps, stairs, cliffs and low ceilings.

use impinge::d3::{D3, Vec3};

use super::*;

/// A floor and a step at x = 0: as one surface, and as two boxes.
fn step_of<D: Terrain>(height: f32) -> [Vec<Collider<D>>; 2] {
    let surface = D::ground(&[[-9.0, 0.0], [0.0, 0.0], [0.0, height], [9.0, height]]);
    [vec![surface], vec![D::slab([-9.0, -1.0], [9.0, 0.0]), D::slab([0.0, 0.0], [9.0, height])]]
}

fn stairs<D: Terrain>(rise: f32, tread: f32) -> Collider<D> {
    let corners = (0..10).flat_map(|stair| [stair, stair + 1].map(|level| [stair as f32 * tread, level as f32 * rise]));
    D::ground(&[[-30.0, 0.0]].into_iter().chain(corners).chain([[30.0, 10.0 * rise]]).collect::<Vec<_>>())
}

#[test]
fn a_step_is_climbed_at_a_slant_and_beside_a_wall() {
    for shape in D3::figures().into_iter().chain([Shape::cylinder(1.8, 0.3).unwrap()]) {
        for (along, wall) in [(0.2, 19.0), (0.05, 0.31)] {
            let [mut scenery, _] = step_of::<D3>(0.25);
            scenery.push(Collider::new(D3::cube(2.0), SCENERY).with_position([0.0, 1.0, wall + 1.0]));
            let mut rig = Rig::standing(shape.clone(), [-0.4, 0.0], scenery);
            assert!((0..50).all(|_| rig.go(Vec3::new(0.02, FALL, along)).ground.is_some()));
            assert_near!(rig.position().x, 0.6, 0.02, "{shape:?}");
            assert_near!(rig.feet(), 0.25, SKIN);
        }
    }
}

in_both! {
    fn the_step_limit_holds_at_every_frame_rate<D: Terrain>() {
        for shape in D::figures().into_iter().chain([Shape::capsule(1.8, 0.5).unwrap()]) {
            for (height, is_climbed) in [(0.25, true), (0.3, true), (0.35, false)] {
                for (rate, scenery) in [30, 60, 144, 300, 2000].into_iter().zip(step_of::<D>(height).into_iter().cycle()) {
                    let mut rig = Rig::standing(shape.clone(), [-1.0, 0.0], scenery);
                    rig.character = rig.character.with_step_height(0.0);
                    let rest = rig.walk(1.0, FALL).position;
                    rig.character = rig.character.with_step_height(0.3);
                    for _ in 0..rate * 6 / 10 {
                        assert!(rig.walk(1.0 / rate as f32, -9.8 / (rate * rate) as f32).ground.is_some());
                        assert!(is_climbed || (rig.position() - rest).length() < SKIN);
                    }
                    assert_near!(rig.feet(), if is_climbed { height } else { 0.0 }, SKIN, "{shape:?} at {rate}");
                }
            }
        }
    }

    fn stairs_are_taken_up_and_down_at_full_speed<D: Terrain>() {
        for shape in D::figures() {
            for (rise, tread, speed) in [(0.18, 0.28, 0.03), (0.18, 0.28, 0.5), (0.25, 0.2, 0.1), (0.33, 0.6, 1.25_f32)] {
                let mut rig = Rig::<D>::standing(shape.clone(), [-1.0, 0.0], [stairs(rise, tread)]);
                let frames = (7.5 / speed).round() as usize;
                for (way, x, y) in [(speed, 6.5, 10.0 * rise), (-speed, -1.0, 0.0)] {
                    for _ in 0..frames {
                        let moved = rig.walk(way, FALL);
                        assert!(moved.ground.is_some() && !moved.wall, "{shape:?} {rise} {way}: {moved:?}");
                    }
                    assert_near!(rig.position()[0], x, 0.05, "{shape:?} {rise} {way}");
                    assert_near!(rig.feet(), y, SKIN);
                }
            }
        }
    }

    fn it_can_stop_anywhere_on_stairs<D: Terrain>() {
        let mut rig = Rig::<D>::standing(D::capsule(), [-0.4, 0.0], [stairs(0.25, 0.4)]);
        for _ in 0..40 {
            let rest = rig.walk(0.02, FALL).position;
            let moved = rig.walk_for(3, 0.0, FALL);
            assert!(moved.position == rest && moved.ground.unwrap().normal[1] >= 50_f32.to_radians().cos() - 1e-3);
        }
    }

    fn low_things_of_any_form_are_stepped_over<D: Terrain>() {
        let things = [
            D::ground(&[[0.0, 0.0], [0.0, 0.25]]),
            D::ground(&[[-0.15, 0.0], [0.0, 0.28], [0.15, 0.0]]),
            Collider::new(D::ball(0.15), SCENERY).with_position(D::xy(0.0, 0.15)),
        ];
        for (shape, thing) in D::figures().into_iter().flat_map(|shape| things.clone().map(|thing| (shape.clone(), thing))) {
            let mut rig = Rig::<D>::standing(shape.clone(), [-1.0, 0.0], [D::slab([-9.0, -1.0], [9.0, 0.0]), thing.clone()]);
            assert_near!(rig.walk_for(100, 0.02, FALL).position[0], 1.0, 0.1, "{shape:?} over {thing:?}");
        }
    }

    fn a_sill_under_a_low_lintel_is_no_obstacle<D: Terrain>() {
        for shape in D::figures() {
            let door = [D::slab([-9.0, -1.0], [9.0, 0.0]), D::slab([0.0, 0.0], [0.2, 0.14]), D::slab([0.0, 1.97], [0.2, 3.0])];
            let mut rig = Rig::<D>::standing(shape, [-1.0, 0.0], door);
            assert_near!(rig.walk_for(100, 0.02, FALL).position[0], 1.0, 0.1);
        }
    }

    fn it_is_not_pulled_round_the_edge_of_a_cliff<D: Terrain>() {
        let mut rig = Rig::<D>::standing(D::capsule(), [-0.5, 0.0], [D::slab([-9.0, -9.0], [0.0, 0.0])]);
        rig.walk_until_grounded_is(false, 0.02, 0.0);
        assert!(rig.feet() > -0.14 && rig.position()[0] < 0.28, "{:?}", rig.position());
    }

    fn a_jump_finds_no_hold_on_a_narrow_moulding<D: Terrain>() {
        let wall = [D::slab([-9.0, -1.0], [9.0, 0.0]), D::slab([0.0, 0.0], [1.0, 9.0]), D::slab([-0.04, 0.9], [0.0, 1.0])];
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(-0.31, 2.5), wall);
        rig.walk_until_grounded_is(true, 0.05, FALL);
        assert_near!(rig.feet(), 0.0, SKIN);
    }

    fn it_stands_up_only_where_there_is_room<D: Terrain>() {
        let scenery = [D::slab([-9.0, -1.0], [9.0, 0.0]), D::slab([1.0, 1.2], [3.0, 2.0])];
        let mut rig = Rig::<D>::standing(D::capsule(), [0.0, 0.0], scenery);
        rig.add(D::slab([4.0, 1.2], [9.0, 1.3]).one_way(D::xy(0.0, 1.0)));
        assert!(rig.walk(2.0, FALL).wall);
        assert!(rig.character.try_set_shape(&mut rig.world, rig.id, &Shape::capsule(1.0, 0.3).unwrap()).unwrap());
        assert_near!(rig.position()[1], 0.5, SKIN);

        let crouched = rig.walk(1.3, FALL);
        assert!(!crouched.wall && !rig.character.has_room(&rig.world, rig.id, &D::capsule()).unwrap());
        assert!(!rig.character.try_set_shape(&mut rig.world, rig.id, &D::capsule()).unwrap());
        assert_eq!(rig.position(), crouched.position);
        rig.walk(3.0, FALL);
        assert!(rig.character.try_set_shape(&mut rig.world, rig.id, &D::capsule()).unwrap());
        assert!(rig.walk(0.0, FALL).ground.is_some());
        assert_near!(rig.feet(), 0.0, SKIN);
    }
}
