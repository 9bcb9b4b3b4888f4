//! The same bits everywhere, rollback, and input that must break nothing.

mod bad_numbers;
mod calls;
mod golden;
mod hard_worlds;
#[cfg(feature = "serde")]
mod saved;
mod script;
