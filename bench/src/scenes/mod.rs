//! The scenes, each written once for both dimensions and for every contender.

mod draft;
mod game;
pub mod meshes;
pub mod models;
pub mod shapes;
pub mod worlds;

pub use draft::{Draft, Form, Random};
pub use game::{Churn, Crowd, Game, Setting};
