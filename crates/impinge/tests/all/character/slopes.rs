//! Slopes, and following the ground.

use impinge::d3::{D3, HeightField, Vec3};

use super::*;

/// A floor, and from the origin on a slope in many short pieces.
fn hill<D: Terrain>(degrees: f32, pieces: usize) -> Collider<D> {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let slope =
        (0..=pieces).map(|piece| 20.0 * piece as f32 / pieces as f32).map(|along| [along * cosine, along * sine]);
    D::ground(&[[-20.0, 0.0]].into_iter().chain(slope).collect::<Vec<_>>())
}

#[test]
fn walking_across_a_slope_keeps_its_speed_and_heading() {
    let heights: Vec<_> = (0..400).map(|sample| (sample % 20) as f32 * 0.7 + (sample as f32).sin() * 0.1).collect();
    let field = Shape::height_field(HeightField::new([20, 20], &heights, [1.0, 1.0]).unwrap());
    for shape in D3::figures().into_iter().chain([Shape::cylinder(1.8, 0.3).unwrap()]) {
        let mut rig = Rig::<D3>::new(shape, Vec3::new(3.0, 9.0, 3.0), [Collider::new(field.clone(), SCENERY)]);
        rig.walk(0.0, -9.0);
        for way in [Vec3::new(0.05, FALL, 0.08), Vec3::new(-0.06, FALL, -0.03)] {
            for _ in 0..100 {
                let (from, moved) = (rig.position(), rig.go(way));
                assert!(
                    moved.ground.is_some() && (moved.position - from - way).with_y(0.0).length() < 1e-3,
                    "{moved:?}"
                );
            }
        }
    }
}

in_both! {
    fn gravity_alone_causes_no_drift_on_a_slope<D: Terrain>() {
        for shape in D::figures() {
            let mut rig = Rig::<D>::new(shape, D::xy(5.0, 9.0), [hill(45.0, 7)]);
            let rest = rig.walk(0.0, -9.0).position;
            assert_eq!(rest[0], 5.0);
            for moved in (0..600).map(|_| rig.walk(0.0, FALL)) {
                assert_eq!(moved.position, rest);
                assert!((moved.ground.unwrap().normal - D::xy(-0.70710677, 0.70710677)).length() < 1e-4);
            }
        }
    }

    fn walking_at_a_steep_slope_gains_no_height<D: Terrain>() {
        for shape in D::figures() {
            for (degrees, pieces, speed) in [(60.0, 1, 0.05), (60.0, 400, 0.05), (52.0, 100, 0.3), (85.0, 300, 0.003)] {
                let mut rig = Rig::<D>::standing(shape.clone(), [-0.6, 0.0], [hill(degrees, pieces)]);
                for _ in 0..150 {
                    assert!(rig.walk(speed, FALL).ground.is_some());
                    assert_near!(rig.feet(), 0.0, SKIN, "{shape:?} on {degrees} in {pieces}");
                }
                assert!(rig.walk(speed, FALL).wall);
            }
        }
    }

    fn a_steep_slope_is_slid_down_even_when_pushed_against<D: Terrain>() {
        for (shape, push) in D::figures().into_iter().zip([0.0, 0.1, 0.1]).chain([(D::capsule(), 0.1)]) {
            let mut rig = Rig::<D>::new(shape, D::xy(3.0, 7.0), [hill(60.0, 30)]);
            let (mut rise, mut frames) = (0.0, 0);
            while rig.feet() > SKIN {
                let (before, moved) = (rig.feet(), rig.walk(push, rise - 0.003));
                rise = moved.clip_velocity(D::xy(push, rise - 0.003))[1];
                frames += 1;
                assert!(rig.feet() < before && moved.ground.is_some() == (rig.feet() < SKIN) && frames < 90, "{moved:?}");
            }
        }
    }

    fn it_keeps_to_the_ground_over_crests_unless_it_jumps<D: Terrain>() {
        let ground = || [D::ground(&[[-9.0, 0.0], [0.0, 0.0], [3.0, 3.0], [4.0, 3.0], [7.0, 0.0], [9.0, 2.0], [11.0, 0.0], [40.0, 0.0]])];
        for shape in D::figures() {
            for speed in [0.02_f32, 0.2, 1.5] {
                let (mut rig, frames) = (Rig::<D>::standing(shape.clone(), [-1.0, 0.0], ground()), (15.0 / speed).round());
                for _ in 0..frames as usize {
                    let moved = rig.walk(speed, 0.0);
                    assert!(moved.ground.is_some() && !moved.wall, "{shape:?} at {speed}: {moved:?}");
                }
                assert_near!(rig.position()[0], 14.0, 0.01);
                assert!(rig.walk(speed, 0.05).ground.is_none());
            }
        }
        let mut rig = Rig::<D>::standing(D::capsule(), [3.5, 3.0], ground());
        rig.character.snap_distance = Some(0.0);
        assert!(rig.walk_for(10, 0.2, 0.0).ground.is_none());
        assert_near!(rig.feet(), 3.0, SKIN);
    }

    fn at_speed_it_follows_a_slope_down_but_not_a_drop<D: Terrain>() {
        for (foot, is_followed) in [([5.0, -5.0], true), ([0.0, -0.6], false)] {
            let [_, block, _] = D::figures();
            let mut rig = Rig::<D>::standing(block, [0.25, 0.0], [D::ground(&[[-9.0, 0.0], [0.0, 0.0], foot, [9.0, foot[1]]])]);
            assert_eq!(rig.walk(0.59, 0.0).ground.is_some(), is_followed);
        }
    }

    fn wedged_between_steep_slopes_it_stands_and_can_jump<D: Terrain>() {
        for shape in D::figures() {
            let mut rig = Rig::<D>::new(shape, D::xy(0.5, 6.0), [D::ground(&[[-3.0, 8.0], [0.0, 0.0], [3.0, 9.0]])]);
            let moved = rig.walk_for(200, 0.0, FALL);
            assert!((moved.ground.unwrap().normal - D::xy(0.0, 1.0)).length() < 1e-3);
            assert_near!(rig.walk(0.0, 0.5).position[1], moved.position[1] + 0.5, 1e-5);
        }
    }

    fn a_sloping_roof_stops_a_walk_without_jitter<D: Terrain>() {
        for shape in D::figures() {
            let mut rig = Rig::<D>::standing(shape, [0.0, 0.0], [D::ground(&[[-9.0, 0.0], [9.0, 0.0], [-9.0, 4.0]])]);
            let rest = rig.walk_for(100, 0.05, FALL).position;
            assert!((0..20).all(|_| rig.walk(0.05, FALL).position == rest) && !rig.overlaps_scenery());
            assert_near!(rig.walk(-0.05, FALL).position[0], rest[0] - 0.05, 1e-5);
        }
    }

    fn up_may_point_anywhere<D: Terrain>() {
        let (sine, cosine) = 2_f32.sin_cos();
        let turned = |x: f32, y: f32| D::xy(x * cosine - y * sine, x * sine + y * cosine);
        for shape in D::figures() {
            let ground = D::ground(&[[-9.0, 0.0], [1.0, 0.0], [1.0, 0.3], [3.0, 0.3], [5.0, 1.3], [7.0, 1.3], [7.0, 2.0]]);
            let mut rig = Rig::<D>::new(shape, turned(0.0, 0.9), [ground.with_rotation(D::tilt(2.0))]);
            rig.world.set_rotation(rig.id, D::tilt(2.0)).unwrap();
            rig.character.up = turned(0.0, 5.0);
            assert!((0..200).all(|_| rig.go(turned(0.05, FALL)).ground.is_some()));
            assert!((rig.position() - turned(6.7, 2.2)).length() < 2.0 * SKIN);
        }
    }
}
