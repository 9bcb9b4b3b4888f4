//! Numbers and vectors in `f64`, with the same bits on every platform.

use std::hint::select_unpredictable;

use glam::DVec3;

use crate::space::Vector;
pub use crate::space::{least as smaller, most as larger};

/// A user's vector in `f64` and in space.
#[inline(always)]
pub fn lift<V: Vector>(vector: V) -> DVec3 {
    DVec3::new(vector[0].into(), vector[1].into(), if V::AXES == 3 { vector[2].into() } else { 0.0 })
}

/// The way back from [`lift`].
#[inline(always)]
pub fn lower<V: Vector>(vector: DVec3) -> V {
    V::from_fn(|axis| vector[axis] as f32)
}

/// The largest component, whatever its sign.
#[inline(always)]
pub fn magnitude(vector: DVec3) -> f64 {
    larger(larger(vector.x.abs(), vector.y.abs()), vector.z.abs())
}

/// The axis of the largest component. The first wins a tie.
#[inline(always)]
pub fn largest_axis(vector: DVec3) -> usize {
    select_unpredictable(vector.z > larger(vector.x, vector.y), 2, usize::from(vector.y > vector.x))
}

/// The vector at unit length, or zero.
#[inline(always)]
pub fn unit(vector: DVec3) -> DVec3 {
    let square = vector.length_squared();
    if square > 0.0 { vector * (1.0 / square.sqrt()) } else { DVec3::ZERO }
}

/// A unit vector across a vector that is not zero. In the plane, the one to its right.
#[inline]
pub fn across(vector: DVec3) -> DVec3 {
    unit(vector.cross(if vector.z.abs() > larger(vector.x.abs(), vector.y.abs()) { DVec3::X } else { DVec3::Z }))
}
