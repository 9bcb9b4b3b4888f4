//! What a character keeps from one move to the next.

use crate::ColliderId;
use crate::space::Space;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory<D: Space> {
    pub id: ColliderId,
    pub position: D::Vector,
}
