//! Random walks through heaps of every kind of shape.

use fastrand::Rng;
use impinge::InstructionSet;

use super::junkyard::{Wanderer, junkyard};
use super::*;

fn wander<D: Terrain>(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let shapes = D::figures()
            .into_iter()
            .chain([D::ball(0.4), D::hull((0..9).map(|_| D::any_vector(&mut rng, -0.6, 0.6)).collect())]);
        let shape = shapes.cycle().nth(seed as usize % 5).unwrap();
        let (mut rig, mut wanderer) =
            (Rig::<D>::new(shape, D::xy(0.0, 6.0), junkyard(&mut rng)), Wanderer::<D>::new(seed));
        if seed % 3 == 0 {
            rig.world.set_rotation(rig.id, D::any_rotation(&mut rng)).unwrap();
        }
        let mut airborne_and_still = 0;
        for frame in 0..600 {
            let (from, moved) = (rig.position(), rig.go(wanderer.wish()));
            wanderer.react(&moved);
            let centre = rig.world.placed(rig.id).unwrap().bounds().centre();
            let [x, y] = [centre[0], centre[1]];
            assert!(
                !rig.overlaps_scenery() && !moved.crushed && x.abs() < 8.0 && (-1.0..8.0).contains(&y),
                "seed {seed}, frame {frame}: {moved:?}"
            );
            let hangs = moved.ground.is_none() && (moved.position - from).length() < 1e-4;
            airborne_and_still = if hangs { airborne_and_still + 1 } else { 0 };
            assert!(airborne_and_still < 30, "seed {seed}, frame {frame}: {moved:?}");
        }
    }
}

in_both! {
    fn wanderers_never_overlap_escape_or_hang<D: Terrain>() {
        wander::<D>(0..15);
    }

    #[ignore = "the long form"]
    fn wanderers_never_overlap_escape_or_hang_in_full<D: Terrain>() {
        wander::<D>(0..3000);
    }

    fn the_bits_do_not_depend_on_the_instruction_set_or_the_trees<D: Terrain>() {
        for shape in D::figures() {
            let mut start = Rig::<D>::new(shape, D::xy(0.0, 6.0), junkyard(&mut Rng::with_seed(4)));
            let run = |rig: &mut Rig<D>, stirs: bool| {
                let (mut wanderer, ids) = (Wanderer::<D>::new(4), rig.world.iter().map(|(id, _)| id).collect::<Vec<_>>());
                let frames = (0..300).map(|frame| {
                    for is_enabled in [false, true].into_iter().filter(|_| stirs) {
                        rig.world.set_enabled(ids[frame * 7 % ids.len()], is_enabled).unwrap();
                    }
                    let moved = rig.go(wanderer.wish());
                    wanderer.react(&moved);
                    moved
                });
                frames.collect::<Vec<_>>()
            };
            start.walk(0.0, -9.0);
            let expected = run(&mut start.clone(), false);
            for set in InstructionSet::available() {
                set.select().unwrap();
                assert!(run(&mut start.clone(), true) == expected, "{set}");
            }
        }
    }

    fn a_move_allocates_nothing<D: Terrain>() {
        for shape in D::figures() {
            let mut rig = Rig::<D>::new(shape, D::xy(0.0, 6.0), junkyard(&mut Rng::with_seed(5)));
            let mut wanderer = Wanderer::<D>::new(5);
            let mut frames = |count| for _ in 0..count {
                let moved = rig.character.move_and_slide(&mut rig.world, rig.id, wanderer.wish()).unwrap();
                wanderer.react(&moved);
            };
            frames(100);
            assert_eq!(allocation_counter::measure(|| frames(500)).count_total, 0);
        }
    }
}
