//! A game that is restored from a snapshot goes on as the original does.

use super::script::{Digest, Play, Stage};
use crate::kit::in_both;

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
        assert_eq!(found, expected, "step {step}");
    }
}

in_both! {
    fn a_clone_replays_with_the_same_results<D: Stage>() {
        replay_from::<D>(|original, copy| {
            let mut world = std::mem::replace(copy, original.clone()).world;
            world.clone_from(&original.world);
            copy.world = world;
        });
    }
}
