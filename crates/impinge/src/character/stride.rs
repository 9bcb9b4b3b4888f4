//! One move, from start to end.
#![allow(unused_variables)]

use super::{Character, Movement};
use crate::shape::Shape;
use crate::world::World;
use crate::{ColliderId, Dim, Result};

pub fn stride<D: Dim>(world: &World<D>, character: &Character<D>, slot: usize, motion: D::Vector) -> Movement<D> {
    todo!()
}

pub fn room<D: Dim>(
    world: &World<D>,
    character: &Character<D>,
    id: ColliderId,
    shape: &Shape<D>,
) -> Result<Option<D::Vector>> {
    todo!()
}
