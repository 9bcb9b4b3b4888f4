//! The largest input that Impinge takes. Anything past these is an [`Error`].

use crate::space::Vector;
use crate::{Error, Result};

/// The largest magnitude of a coordinate, size or motion. Its fourth power, which kernels reach, fits an `f32`.
pub const MAX_COORDINATE: f32 = 1e9;
/// The smallest magnitude of a scale factor.
pub const MIN_SCALE: f32 = 1e-6;
/// The largest magnitude of a scale factor.
pub const MAX_SCALE: f32 = 1e6;
/// The most colliders in one world.
pub const MAX_COLLIDERS: usize = 1 << 26;
/// The most triangles in one mesh.
pub const MAX_TRIANGLES: usize = 1 << 28;
/// The most points that one convex shape or polyline is made from.
pub const MAX_POINTS: usize = 1 << 24;
/// The most tiles in one grid.
pub const MAX_TILES: usize = 1 << 30;
/// The most shapes in one compound, counting those in compounds within it.
pub const MAX_CHILDREN: usize = 1 << 20;
/// How deep compounds may be within each other.
pub const MAX_NESTING: usize = 32;
/// The most shapes that the compounds in one saved value may, together, take over from compounds within them.
pub const MAX_SAVED_NESTED_CHILDREN: usize = 1 << 22;
/// The most cells along one side of a height field.
pub const MAX_HEIGHT_FIELD_SIDE: usize = 1 << 20;

/// Passes `value` on if it is `valid`, and otherwise names it in an error.
#[inline]
pub(crate) fn require(valid: bool, name: &'static str, value: f32, expected: &'static str) -> Result<f32> {
    if valid { Ok(value) } else { Err(Error::BadNumber { name, value, expected }) }
}

#[inline]
pub(crate) fn is_coordinate(value: f32) -> bool {
    value.abs() <= MAX_COORDINATE
}

/// Checks a position, offset or motion.
#[inline]
pub(crate) fn coordinates<V: Vector>(name: &'static str, vector: V) -> Result<V> {
    // Magnitudes sort like their bits, and NaN comes last, so one test serves every axis.
    if (0..V::AXES).map(|axis| vector[axis].to_bits() << 1).fold(0, u32::max) <= MAX_COORDINATE.to_bits() << 1 {
        return Ok(vector);
    }
    let value = vector.fold(|first, next| if is_coordinate(first) { next } else { first });
    Err(Error::BadNumber { name, value, expected: "between -1e9 and 1e9" })
}

/// Checks a radius, height or side.
#[inline]
pub(crate) fn size(name: &'static str, value: f32) -> Result<f32> {
    require((0.0..=MAX_COORDINATE).contains(&value), name, value, "between 0 and 1e9")
}

/// Checks how far a query looks, which may be infinitely far.
#[inline]
pub(crate) fn reach(name: &'static str, value: f32) -> Result<f32> {
    require(value >= 0.0, name, value, "zero or more")
}

pub(crate) fn scale<V: Vector>(scale: V) -> Result<V> {
    for axis in 0..V::AXES {
        let valid = (MIN_SCALE..=MAX_SCALE).contains(&scale[axis].abs());
        require(valid, "scale", scale[axis], "between 1e-6 and 1e6 in magnitude")?;
    }
    Ok(scale)
}

pub(crate) fn count(what: &'static str, count: usize, limit: usize) -> Result<()> {
    (count <= limit).ok_or(Error::TooMany { what, count: count as u64, limit: limit as u64 })
}

/// Checks a column and a row of a grid.
pub(crate) fn cell(cell: [u32; 2], counts: [u32; 2]) -> Result<()> {
    (cell[0] < counts[0] && cell[1] < counts[1]).ok_or(Error::BadCell { cell, counts })
}
