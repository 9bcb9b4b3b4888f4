//! Trees of bounds, sixteen to a node.

mod block;

pub use block::{Block, Boxes};
