//! What the tests of every subject share.

mod checks;
mod shapes;

pub use checks::assert_same_on_every_instruction_set;
pub(crate) use checks::{assert_near, in_both};
pub use shapes::{Kit, corners, cube_mesh, flat_field, mesh};
