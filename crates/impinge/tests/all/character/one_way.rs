//! One-way platforms.

use super::*;

/// A floor, and at a height of 2 a platform: of separate boxes, or of one thin surface.
fn levels<D: Terrain>() -> [Vec<Collider<D>>; 2] {
    let boxes = (-4..4).map(|x| D::slab([x as f32, 1.8], [x as f32 + 1.0, 2.0])).collect();
    [boxes, vec![D::ground(&[[-4.0, 2.0], [0.0, 2.0], [4.0, 2.0]])]].map(|platform: Vec<_>| {
        let platform = platform.into_iter().map(|part| part.one_way(D::xy(0.0, 1.0)));
        platform.chain([D::slab([-9.0, -1.0], [9.0, 0.0])]).collect()
    })
}

in_both! {
    fn it_jumps_up_through_stands_on_and_drops_through<D: Terrain>() {
        for shape in D::figures() {
            for (scenery, x) in levels::<D>().into_iter().flat_map(|level| [0.0, 0.1, 0.5].map(|x| (level.clone(), x))) {
                let mut rig = Rig::standing(shape.clone(), [x, 0.0], scenery);
                assert!((0..19).all(|_| rig.walk(0.0, 0.1).hits().is_empty()));
                rig.walk_for(50, 0.0, FALL);
                assert_near!(rig.feet(), 0.0, SKIN, "too low a jump falls back");

                rig.walk(0.0, 2.5);
                rig.walk(0.0, -5.0);
                rig.walk_for(10, 0.1, FALL);
                assert!(rig.walk_for(10, -0.1, FALL).ground.is_some());
                assert_near!(rig.feet(), 2.0, SKIN);

                rig.character.drop_through();
                assert!((0..20).all(|_| rig.walk(0.0, -0.001).ground.is_none()));
                rig.walk_for(50, 0.0, FALL);
                rig.character.drop_through();
                assert!(rig.walk(0.0, FALL).ground.is_some());
                assert!((rig.position() - D::xy(x, 0.9)).length() < SKIN, "{shape:?} {:?}", rig.position());
            }
        }
    }

    fn rising_past_the_top_is_no_landing<D: Terrain>() {
        for (shape, gap) in D::figures().into_iter().zip([0.0036, 0.001, -0.002]) {
            let [scenery, _] = levels::<D>();
            let mut rig = Rig::standing(shape, [0.5, 0.0], scenery);
            assert!(rig.walk(0.0, 2.0 + gap - rig.feet()).ground.is_none());
        }
    }

    fn dropping_through_one_platform_lands_on_the_next<D: Terrain>() {
        let platforms = [0.0, -0.3].map(|y| D::ground(&[[-4.0, y], [4.0, y]]).one_way(D::xy(0.0, 1.0)));
        let mut rig = Rig::<D>::standing(D::capsule(), [0.0, 0.0], platforms);
        rig.character.drop_through();
        rig.walk(0.0, -5.0);
        assert_near!(rig.feet(), -0.3, SKIN);
    }

    fn a_one_way_door_turns_with_its_collider<D: Terrain>() {
        for shape in D::figures() {
            let door = D::slab([-3.0, -0.1], [3.0, 0.1]).one_way(D::xy(0.0, 1.0)).with_rotation(D::tilt(std::f32::consts::FRAC_PI_2));
            let mut rig = Rig::<D>::new(shape, D::x(2.0), [door]);
            assert_near!(rig.walk_for(40, -0.1, 0.0).position[0], -2.0, SKIN);
            assert_near!(rig.walk(9.0, 0.0).position[0], -0.4, SKIN);
        }
    }

    fn a_one_way_ramp_is_walked_up_and_under<D: Terrain>() {
        let ramp = D::ground(&[[0.0, 0.0], [4.0, 3.0], [8.0, 3.0]]).one_way(D::xy(0.0, 1.0));
        for (shape, (x, way, y)) in D::figures().into_iter().flat_map(|shape| [(shape.clone(), (-1.0, 0.07, 3.0)), (shape, (6.0, -0.07, 0.0))]) {
            let mut rig = Rig::<D>::standing(shape, [x, 0.0], [ramp.clone(), D::slab([-9.0, -1.0], [9.0, 0.0])]);
            assert!((0..100).all(|_| rig.walk(way, FALL).ground.is_some()));
            assert!((rig.position() - D::xy(5.0 - x, y + 0.9)).length() < 2.0 * SKIN, "{:?}", rig.position());
        }
    }

    fn a_rising_platform_catches_only_those_above_it<D: Terrain>() {
        for (start, is_caught) in [(-0.5, true), (0.5, false)] {
            let mut rig = Rig::<D>::standing(D::capsule(), [0.0, 0.0], [D::slab([-9.0, -1.0], [9.0, 0.0])]);
            let lift = rig.add(D::slab([-2.0, start - 0.1], [2.0, start]).one_way(D::xy(0.0, 1.0)));
            for _ in 0..20 {
                rig.shift(lift, D::xy(0.0, 0.15));
                rig.walk(0.0, FALL);
            }
            assert_near!(rig.feet(), if is_caught { 2.5 } else { 0.0 }, SKIN);
        }
    }
}
