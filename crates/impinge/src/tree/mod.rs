//! Trees of bounds, sixteen to a node.

mod block;
mod fixed;
mod plan;
mod probes;
mod split;
#[cfg(test)]
mod tests;
mod walk;
mod wave;

pub use block::{Block, Boxes, BoxesOf};
pub use fixed::{Link, Tree};
pub use plan::Plan;
pub use probes::{Path, Probe, Region, Vicinity};
pub use split::Item;
pub use walk::{Child, MAX_DEPTH, Nodes, STOP, walk};
pub use wave::{Arrival, Picks, WAVE, Wave};
