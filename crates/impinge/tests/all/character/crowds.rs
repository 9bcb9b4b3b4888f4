//! Characters among characters.

use fastrand::Rng;

use super::junkyard::{Wanderer, junkyard};
use super::*;

in_both! {
    fn a_character_blocks_another_and_is_not_nudged<D: Terrain>() {
        for shape in D::figures() {
            let mut rig = Rig::<D>::standing(shape.clone(), [0.0, 0.0], [D::slab([-9.0, -1.0], [9.0, 0.0])]);
            let other = rig.add(Collider::new(shape, PLAYER).with_position(D::xy(2.0, 0.9)));
            rig.character.blocked_by = SCENERY | PLAYER;
            let mut bystander = rig.character.clone().with_skin(0.01);
            for _ in 0..100 {
                assert_eq!(bystander.move_and_slide(&mut rig.world, other, D::xy(0.0, FALL)).unwrap().position[0], 2.0);
                rig.walk(0.05, FALL);
            }
            assert!(rig.walk(0.05, FALL).hits().iter().any(|hit| hit.collider.id == other));
            assert_near!(rig.position()[0], 1.4, SKIN);
        }
    }

    fn a_crowd_moves_as_its_members_would_in_turn<D: Terrain>() {
        for blocked_by in [SCENERY.mask(), SCENERY | PLAYER] {
            let mut world = Rig::<D>::new(D::ball(0.1), D::x(99.0), junkyard(&mut Rng::with_seed(6))).world;
            let places = (0..70).map(|member| D::xy((member % 14) as f32 - 6.5, 4.0 + (member / 14) as f32 * 0.7));
            let mut insert = |place| world.insert(Collider::new(D::ball(0.2), PLAYER).with_position(place)).unwrap();
            let ids: Vec<_> = places.map(&mut insert).collect();
            let mut wanderers: Vec<_> = (0..70).map(Wanderer::<D>::new).collect();
            let mut crowd = vec![Character::<D>::new(D::xy(0.0, 1.0), blocked_by).unwrap(); 70];
            let (mut twin, mut singles, mut movements) = (world.clone(), crowd.clone(), Vec::new());
            for _ in 0..80 {
                let moves: Vec<_> = ids.iter().zip(&mut wanderers).map(|(id, wanderer)| (*id, wanderer.wish())).collect();
                Character::move_crowd(&mut crowd, &mut world, &moves, &mut movements).unwrap();
                for (member, &(id, motion)) in moves.iter().enumerate() {
                    assert_eq!(singles[member].move_and_slide(&mut twin, id, motion).unwrap(), movements[member]);
                    wanderers[member].react(&movements[member]);
                }
                world.update(&mut Events::new());
                twin.update(&mut Events::new());
            }
            assert_eq!(crowd, singles);
        }
    }
}
