//! What a character refuses.

use impinge::Error;

use super::*;

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: impinge::Result<T>, word: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(word), "{message}");
}

in_both! {
    fn bad_numbers_are_named_and_change_nothing<D: Terrain>() {
        let mut rig = Rig::<D>::standing(D::capsule(), [0.0, 0.0], [D::slab([-9.0, -1.0], [9.0, 0.0])]);
        let (position, character) = (rig.position(), rig.character.clone());
        assert_names(Character::<D>::new(D::Vector::ZERO, SCENERY), "up");
        for bad in [f32::NAN, f32::INFINITY, -2e9] {
            assert_names(Character::<D>::new(D::x(bad), SCENERY), "up");
            assert_names(rig.character.move_and_slide(&mut rig.world, rig.id, D::x(bad)), "motion");
        }
        for bad in [f32::NAN, f32::INFINITY, -0.1, 2e9] {
            let settings = [
                (character.clone().with_max_slope(bad), "max_slope"),
                (character.clone().with_max_slope(45.0), "radians"),
                (character.clone().with_step_height(bad), "step_height"),
                (character.clone().with_snap_distance(bad), "snap_distance"),
                (character.clone().with_skin(bad), "skin"),
            ];
            for (mut character, name) in settings {
                assert_names(character.move_and_slide(&mut rig.world, rig.id, D::x(1.0)), name);
            }
        }
        assert_eq!((rig.position(), &rig.character), (position, &character));
    }

    fn extreme_settings_neither_hang_nor_let_it_through<D: Terrain>() {
        let values = [0.0_f32, 1e-30, 0.5, 1e9];
        for (setting, value) in (0..4).flat_map(|setting| values.map(|value| (setting, value))) {
            for shape in [D::capsule(), D::cube(1.0), D::ball(0.0), D::block(D::x(1.0))] {
                let room = D::ground(&[[-3.0, 0.0], [1.0, 0.0], [1.0, 0.2], [3.0, 0.5], [3.0, 4.0], [-3.0, 4.0], [-3.0, 0.0]]);
                let mut rig = Rig::<D>::new(shape.clone(), D::xy(0.0, 2.0), [room]);
                let character = rig.character.clone();
                rig.character = match setting {
                    0 => character.with_max_slope(value.min(1.57)),
                    1 => character.with_step_height(value),
                    2 => character.with_snap_distance(value),
                    _ => character.with_skin(value),
                };
                for (x, y) in [(0.0, -9.0), (9.0, -1.0), (1e-30, 0.0), (-9.0, 9.0), (0.0, -9.0), (-9.0, 0.0)] {
                    let position = rig.walk(x, y).position;
                    assert!(position[0].abs() < 3.0 && (0.0..4.0).contains(&position[1]), "{shape:?} {setting} {value}: {position:?}");
                }
            }
        }
    }

    fn stale_ids_and_concave_shapes_are_errors<D: Terrain>() {
        let mut rig = Rig::<D>::new(D::capsule(), D::x(0.0), []);
        let (strip, mut character) = (rig.add(D::ground(&[[0.0, 0.0], [1.0, 0.0]])), rig.character.clone());
        assert_eq!(character.compute(&rig.world, strip, D::x(1.0)), Err(Error::NotConvex));
        assert_eq!(character.has_room(&rig.world, rig.id, &rig.world.get(strip).unwrap().shape), Err(Error::NotConvex));

        let movement = character.compute(&rig.world, rig.id, D::x(1.0)).unwrap();
        assert_eq!(rig.position(), D::x(0.0));
        rig.world.remove(rig.id);
        assert_eq!(character.apply(&mut rig.world, &movement), Err(Error::StaleId(rig.id)));
        assert_eq!(character.move_and_slide(&mut rig.world, rig.id, D::x(1.0)), Err(Error::StaleId(rig.id)));
        assert_eq!(character, rig.character);
    }

    fn a_crowd_with_one_bad_move_stays_put<D: Terrain>() {
        let mut rig = Rig::<D>::new(D::capsule(), D::x(0.0), []);
        let (mut crowd, moves) = ([rig.character.clone(), rig.character.clone()], [(rig.id, D::x(1.0)), (rig.id, D::x(f32::NAN))]);
        assert_names(Character::move_crowd(&mut crowd, &mut rig.world, &moves, &mut Vec::new()), "motion");
        assert_names(Character::move_crowd(&mut crowd, &mut rig.world, &moves[..1], &mut Vec::new()), "number of moves");
        assert_eq!(rig.position(), D::x(0.0));
    }
}
