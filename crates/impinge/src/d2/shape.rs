//! Making and reading shapes in the plane.

use std::sync::Arc;

use super::polyline::Polyline;
use super::{Figure, Pose, Shape, Tiles, Vec2};
use crate::shape::{Form, checked_points};
use crate::{Error, Result, limits};

/// What a shape is. Making a shape from these values again gives one that answers with the same bits.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the function that each variant names")]
pub enum ShapeKind<'a> {
    /// From [`Shape::rect`].
    Rect { size: Vec2 },
    /// From [`Shape::circle`].
    Circle { radius: f32 },
    /// From [`Shape::capsule`].
    Capsule { height: f32, radius: f32 },
    /// From [`Shape::convex`]: only the corners, anticlockwise from the one with the least X and then Y.
    Convex { points: &'a [Vec2] },
    /// From [`Shape::polyline`].
    Polyline { points: &'a [Vec2] },
    /// From [`Shape::tiles`].
    Tiles(&'a Tiles),
    /// From [`Shape::compound`].
    Compound { children: &'a [(Shape, Pose)] },
}

impl Shape {
    /// A rectangle of this full width and height.
    pub fn rect(size: impl Into<Vec2>) -> Result<Self> {
        Self::of_box(size.into())
    }

    /// A filled circle.
    pub fn circle(radius: f32) -> Result<Self> {
        Self::of_ball(radius)
    }

    /// The convex polygon around any number of points, in any order. Three of them must not be on one line.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        Self::of_hull(checked_points(points)?)
    }

    /// A chain of two-sided segments with no inside. Repeat the first point to close it.
    ///
    /// A hit's `triangle` is the segment: number `i` runs from point `i` to the next.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        Ok(Self::of_concave(Figure::Polyline(Polyline::new(checked_points(points)?)?)))
    }

    /// A grid of `[columns, rows]`, whose solid tiles act as one shape with no inner edges.
    ///
    /// Cell `[0, 0]` has its lowest corner at the shape's origin, and the grid runs along +X and +Y.
    pub fn tiles(
        counts: [u32; 2],
        tile_size: impl Into<Vec2>,
        mut is_solid: impl FnMut([u32; 2]) -> bool,
    ) -> Result<Self> {
        Ok(Self::of_concave(Figure::Tiles(Tiles::new(counts, tile_size.into(), &mut is_solid)?)))
    }

    /// Fills or clears one tile. Clones of the shape keep the tiles that they had.
    pub fn set_tile(&mut self, cell: [u32; 2], solid: bool) -> Result<()> {
        let not_tiles = Error::BadShape("only a shape made by `Shape::tiles` has tiles to set");
        let ShapeKind::Tiles(tiles) = self.kind() else { return Err(not_tiles) };
        limits::cell(cell, tiles.counts())?;
        if tiles.is_solid(cell) != solid
            && let Form::Concave(figure) = &mut self.0
            && let Figure::Tiles(tiles) = Arc::make_mut(figure)
        {
            tiles.flip(cell);
        }
        Ok(())
    }

    /// What the shape is, and what it was made from.
    pub fn kind(&self) -> ShapeKind<'_> {
        match &self.0 {
            Form::Box { half } => ShapeKind::Rect { size: *half * 2.0 },
            Form::Ball { radius } => ShapeKind::Circle { radius: *radius },
            Form::Capsule { half_height, radius } => ShapeKind::Capsule { height: half_height * 2.0, radius: *radius },
            // Seen from the side, though nothing makes one in the plane.
            Form::Cylinder { half_height, radius } => ShapeKind::Rect { size: Vec2::new(*radius, *half_height) * 2.0 },
            Form::Hull(polytope) => ShapeKind::Convex { points: &polytope.vertices },
            Form::Concave(figure) => match &**figure {
                Figure::Polyline(polyline) => ShapeKind::Polyline { points: &polyline.points },
                Figure::Tiles(tiles) => ShapeKind::Tiles(tiles),
            },
            Form::Compound(compound) => ShapeKind::Compound { children: &compound.children },
        }
    }
}
