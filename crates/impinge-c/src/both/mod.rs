//! Compiled once for each dimension. The parent supplies `D`, `VecN`, `RotationN` and `symbol!`.

mod answers;
mod batches;
mod changes;
mod character;
mod collider;
mod events;
mod queries;
pub mod shape;
pub mod world;

use super::{D, RotationN, VecN, rotation_in, rotation_out};

type Vector = <D as impinge::generic::Space>::Vector;
