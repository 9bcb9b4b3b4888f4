//! Collision for people who write their own game engines, in 2D and 3D.
#![forbid(unsafe_code)]

pub mod d2;
pub mod d3;
pub mod limits;

mod aabb;
mod convex;
mod error;
mod frame;
mod hit;
mod lanes;
mod layer;
mod parallel;
mod pose;
mod query;
mod ray;
mod shape;
mod space;
mod tolerance;
mod tree;

pub use error::{Error, Result};
pub use glam;
pub use lanes::InstructionSet;
pub use layer::{Layer, LayerMask, LayerMatrix};
