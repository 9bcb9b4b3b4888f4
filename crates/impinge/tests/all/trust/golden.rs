//! The same calls give the same bits. `platforms/check` plays the same script on other platforms.

use impinge::InstructionSet;

use super::script::{Digest, Play, Stage, golden_hash};

/// Any change to a result changes it. If the change is meant, paste in the number that the test prints.
const GOLDEN_HASH: u64 = 0x7f301b7e4167a360;

#[test]
fn scripted_games_give_the_golden_hash_on_every_instruction_set() {
    let play = |instructions: InstructionSet| {
        instructions.select().unwrap();
        (instructions, golden_hash())
    };
    let hashes: Vec<_> = InstructionSet::available().map(play).collect();
    assert!(hashes.iter().all(|(_, hash)| *hash == hashes[0].1), "instruction sets disagree: {hashes:x?}");
    assert!(hashes[0].1 == GOLDEN_HASH, "results have changed: GOLDEN_HASH would now be {:#018x}", hashes[0].1);
}

/// Plays a game, and beside it copies that were restored at every point of a frame. They must never part.
pub fn replay_from<D: Stage>(mut restore: impl FnMut(&Play<D>, &mut Play<D>)) {
    let (mut original, mut copy) = (Play::<D>::new(5, 0.0), Play::<D>::new(6, 50.0));
    for step in 0..1200 {
        // Some copies last long enough for their colliders to rest, and most only a few frames.
        if step % 400 < 200 && step % 7 == 0 {
            restore(&original, &mut copy);
        }
        let (mut expected, mut found) = (Digest::default(), Digest::default());
        original.step(&mut expected);
        copy.step(&mut found);
        assert_eq!(found, expected, "step {step} in {}D", D::AXES);
    }
}

#[test]
fn a_clone_replays_with_the_same_results() {
    fn restore<D: Stage>(original: &Play<D>, copy: &mut Play<D>) {
        let mut world = std::mem::replace(copy, original.clone()).world;
        world.clone_from(&original.world);
        copy.world = world;
    }
    replay_from::<impinge::d2::D2>(restore);
    replay_from::<impinge::d3::D3>(restore);
}
