//! Making and reading shapes in space.
#![allow(unused_variables)]

use super::{Shape, Vec3};
use crate::Result;

impl Shape {
    /// A box of this full width, height and depth.
    pub fn cuboid(size: impl Into<Vec3>) -> Result<Self> {
        Self::of_box(size.into())
    }

    /// A filled sphere.
    pub fn sphere(radius: f32) -> Result<Self> {
        Self::of_ball(radius)
    }

    /// A cylinder along Y.
    pub fn cylinder(height: f32, radius: f32) -> Result<Self> {
        todo!()
    }

    /// The convex hull of any number of points.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        todo!()
    }
}
