//! Collision for people who write their own game engines, in 2D and 3D.
//!
//! Start in [`d2`] or [`d3`], which have the same names. A `Shape` is geometry, and `Shape::at` places it for queries
//! with no world. A `World` holds colliders on [`Layer`]s, reports which pairs begin and cease to overlap, and answers
//! queries. A `Character` moves one of them without passing into anything.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `parallel` | Large updates, batches, crowds and cooking run on the caller's rayon pool, with the same results |
//! | `serde` | Saving and loading worlds, colliders, shapes and characters |
//! | `mint` | Conversions between glam's vectors and mint's |
#![forbid(unsafe_code)]

pub mod d2;
pub mod d3;
pub mod limits;

mod aabb;
mod angle;
mod character;
mod compiled_here;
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
#[cfg(feature = "serde")]
mod saved;
mod shape;
mod space;
mod tolerance;
mod tree;
mod world;

pub use error::{Error, Result};
pub use glam;
pub use lanes::InstructionSet;
pub use layer::{Layer, LayerMask, LayerMatrix};
pub use pose::IntoRotation;
pub use world::{ColliderId, ColliderInfo, Destination, Dim, Entered, Events, ExitReason, Filter, Impact, Pair, Pairs};

/// The types behind [`d2`] and [`d3`], for code that is written once for both. `D` is [`Dim`].
pub mod generic {
    pub use crate::aabb::Aabb;
    pub use crate::character::{Character, Ground, Movement};
    pub use crate::hit::Hit;
    pub use crate::pose::Pose;
    pub use crate::query::{Contact, ContactPoint, Separation};
    pub use crate::ray::Ray;
    pub use crate::shape::{Geometry, Placed as PlacedShape, Shape};
    pub use crate::space::{Space, Vector};
    pub use crate::world::{Collider, World};
}
