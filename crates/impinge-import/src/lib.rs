//! Reads model files into meshes for Impinge's colliders.
//!
//! ```no_run
//! let model = impinge_import::load("fence.fbx", &Default::default())?; // named sub-meshes and materials
//! let merged = model.merge()?; // vertices, indices, parts
//! # Ok::<(), impinge_import::Error>(())
//! ```
//!
//! Each format is a cargo feature, on by default: `fbx`, `obj`, `gltf` and `stl`. The first two need a C compiler.
#![forbid(unsafe_code)]
// What the formats share is not all needed by each of them.
#![cfg_attr(not(all(feature = "fbx", feature = "obj", feature = "gltf", feature = "stl")), allow(unused))]

mod builder;
mod choice;
mod cooked;
mod error;
mod files;
mod format;
mod limits;
mod load;
mod model;
mod options;
mod shared_vertices;
mod text;

#[cfg(feature = "fbx")]
mod fbx;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "stl")]
mod stl;
#[cfg(any(feature = "fbx", feature = "obj"))]
mod ufbx_mesh;

pub use error::{Cause, Error, Result};
pub use format::Format;
pub use limits::{Limit, Limits};
pub use load::{load, load_bytes, load_bytes_with, load_cooked};
pub use model::Model;
pub use options::{Handedness, Options, Units, UpAxis};
pub use text::printable;
