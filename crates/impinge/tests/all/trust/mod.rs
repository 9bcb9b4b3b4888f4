//! The same bits everywhere, rollback, and input that must break nothing.

mod bad_numbers;
mod calls;
mod far_away;
mod golden;
mod hard_worlds;
mod rollback;
#[cfg(feature = "serde")]
mod saved;
mod script;

/// Two of the kinds that `Stage::shape` makes in 3D.
const MESH: usize = 5;
const HEIGHT_FIELD: usize = 7;
