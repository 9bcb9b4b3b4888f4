//! The same calls give the same bits. `platforms/check` plays the same script on other platforms.

use super::script::golden_hash;
use crate::kit::assert_same_on_every_instruction_set;

/// Any change to a result changes it. If the change is meant, paste in the number that the test prints.
const GOLDEN_HASH: u64 = 0x830e7036ac338de6;

#[test]
fn scripted_games_give_the_golden_hash_on_every_instruction_set() {
    let hash = assert_same_on_every_instruction_set(|| vec![golden_hash()])[0];
    assert!(hash == GOLDEN_HASH, "results have changed: GOLDEN_HASH would now be {hash:#018x}");
}
