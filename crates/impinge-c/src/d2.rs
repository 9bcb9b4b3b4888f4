//! What only the plane has.

use std::convert::{identity as rotation_in, identity as rotation_out};

use impinge::d2::{D2 as D, Shape, Vec2 as Vector};

use self::both::shape::ShapeN;
use self::both::world::WorldN;
use crate::common::{Id, checked_id};
use crate::pointer::{In, Out, given};
use crate::status::{Status, guard};

macro_rules! symbol {
    ($name:ident) => {
        concat!("impinge2_", stringify!($name))
    };
}

#[path = "both/mod.rs"]
mod both;

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct VecN {
    /// Along X.
    pub x: f32,
    /// Along Y.
    pub y: f32,
}

impl From<VecN> for Vector {
    #[inline]
    fn from(vector: VecN) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Vector> for VecN {
    #[inline]
    fn from(vector: Vector) -> Self {
        Self { x: vector.x, y: vector.y }
    }
}

/// An angle in radians, from +X towards +Y.
pub type RotationN = f32;

/// A rectangle of this full width and height.
#[unsafe(export_name = symbol!(shape_rect))]
pub extern "C" fn shape_rect(size: VecN, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::rect(size)?))))
}

/// A filled circle.
#[unsafe(export_name = symbol!(shape_circle))]
pub extern "C" fn shape_circle(radius: f32, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::circle(radius)?))))
}

/// A chain of two-sided segments through points that are stride bytes apart, or packed if that is 0.
#[unsafe(export_name = symbol!(shape_polyline))]
pub extern "C" fn shape_polyline(
    points: In<VecN>,
    count: usize,
    stride: usize,
    result: Out<Option<Box<ShapeN>>>,
) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::polyline(points.strided(count, stride, "points")?)?))))
}

/// A grid along +X and +Y, with no inner edges. solid has one byte a tile, row by row: not 0 where it is solid.
#[unsafe(export_name = symbol!(shape_tiles))]
pub extern "C" fn shape_tiles(
    columns: u32,
    rows: u32,
    tile_size: VecN,
    solid: In<u8>,
    result: Out<Option<Box<ShapeN>>>,
) -> Status {
    guard(|| {
        result.create(|| {
            let solid = solid.bytes((columns as usize).saturating_mul(rows as usize), "solid")?;
            let is_solid = |[column, row]: [u32; 2]| solid[row as usize * columns as usize + column as usize] != 0;
            Ok(ShapeN(Shape::tiles([columns, rows], tile_size, is_solid)?))
        })
    })
}

/// Fills or clears one tile of a collider. Others that share its shape keep the tile as it was.
#[unsafe(export_name = symbol!(world_set_tile))]
pub extern "C" fn world_set_tile(world: Option<&mut WorldN>, id: Id, column: u32, row: u32, solid: bool) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_tile(checked_id(id)?, [column, row], solid)?))
}
