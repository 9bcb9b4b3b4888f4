//! Sending a player through a model: at it from all sides, and everywhere that it can get to.

mod arena;
mod crossing;
mod explore;
mod gap;
mod player;
mod siege;

pub use arena::Arena;
pub use explore::{Exploration, Limits, Stage, explore};
pub use gap::Gap;
pub use player::{Player, PlayerFlags};
pub use siege::{Fate, Walk, besiege};
