//! Collision in the plane. Rotations are angles in radians, from +X towards +Y.

pub use crate::space::D2;
pub use glam::Vec2;

/// An axis-aligned rectangle.
pub type Aabb = crate::aabb::Aabb<D2>;
/// A position and an angle.
pub type Pose = crate::pose::Pose<D2>;
/// A half-line with a length.
pub type Ray = crate::ray::Ray<D2>;
/// Where a query met a shape, with no world.
pub type Hit = crate::hit::Hit<D2>;
