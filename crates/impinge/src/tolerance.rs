//! Every tolerance in the library. Lengths scale with the shapes and with the spacing of floats where they stand.

use std::ops::{Add, Mul};

/// How deep two shapes must be in each other to overlap rather than touch.
///
/// `size` is the sum of their largest half extents, and `coordinate` the largest magnitude in their positions.
/// Takes `f32` or a wide vector of them.
#[inline(always)]
pub fn overlap<T: Add<Output = T> + Mul<f32, Output = T>>(size: T, coordinate: T) -> T {
    size * (4.0 * f32::EPSILON) + coordinate * f32::EPSILON
}

/// The share of a magnitude by which bounds grow, so that rounding never leaves part of a shape outside them.
pub const BOUNDS_SLACK: f32 = 4.0 * f32::EPSILON;

/// The same for a tree's boxes and probes, which also cover the rounding in a query's path.
pub const TREE_SLACK: f32 = 2.0 * BOUNDS_SLACK;

/// How far a quaternion's squared length may be from 1 before it is normalised. Bases are exact for any length.
pub const UNIT_QUATERNION: f32 = 1e-3;

/// The cosine between two scaled axes above which they count as sheared, and the share by which two scale factors
/// may differ and still count as equal.
pub const DISTORTION: f32 = 1e-5;
