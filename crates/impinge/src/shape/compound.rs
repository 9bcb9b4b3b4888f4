//! Shapes made of shapes.

use super::{Geometry, Shape};
use crate::Result;
use crate::pose::Pose;

#[derive(Debug)]
pub struct Compound<D: Geometry> {
    pub children: Vec<(Shape<D>, Pose<D>)>,
}

impl<D: Geometry> Compound<D> {
    pub fn new(children: Vec<(Shape<D>, Pose<D>)>) -> Result<Self> {
        Ok(Self { children })
    }
}
