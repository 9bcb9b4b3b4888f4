//! Collision in space. Rotations are quaternions.

pub use crate::space::D3;
pub use glam::{Quat, Vec3};

/// An axis-aligned box.
pub type Aabb = crate::aabb::Aabb<D3>;
/// A position and a quaternion.
pub type Pose = crate::pose::Pose<D3>;
/// A half-line with a length.
pub type Ray = crate::ray::Ray<D3>;
/// Where a query met a shape, with no world.
pub type Hit = crate::hit::Hit<D3>;
