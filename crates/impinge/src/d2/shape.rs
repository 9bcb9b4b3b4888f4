//! Making and reading shapes in the plane.
#![allow(unused_variables)]

use super::{Shape, Vec2};
use crate::Result;

impl Shape {
    /// A rectangle of this full width and height.
    pub fn rect(size: impl Into<Vec2>) -> Result<Self> {
        Self::of_box(size.into())
    }

    /// A filled circle.
    pub fn circle(radius: f32) -> Result<Self> {
        Self::of_ball(radius)
    }

    /// The convex polygon around any number of points, in any order.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        todo!()
    }

    /// A chain of two-sided segments with no inside. Repeat the first point to close it.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        todo!()
    }

    /// A grid.
    pub fn tiles(counts: [u32; 2], tile_size: impl Into<Vec2>, is_solid: impl FnMut([u32; 2]) -> bool) -> Result<Self> {
        todo!()
    }

    /// Fills or clears one tile.
    pub fn set_tile(&mut self, cell: [u32; 2], solid: bool) -> Result<()> {
        todo!()
    }
}
