//! Collision in the plane. Rotations are angles in radians, from +X towards +Y.

mod concave;
mod polyline;
mod shape;
mod tiles;

pub use crate::space::D2;
pub(crate) use concave::Figure;
pub use glam::Vec2;
#[cfg(feature = "serde")]
pub(crate) use polyline::Polyline;
pub use shape::ShapeKind;
pub use tiles::Tiles;

/// An axis-aligned rectangle.
pub type Aabb = crate::aabb::Aabb<D2>;
/// A position and an angle.
pub type Pose = crate::pose::Pose<D2>;
/// A half-line with a length.
pub type Ray = crate::ray::Ray<D2>;
/// Where a query met a shape, with no world.
pub type Hit = crate::hit::Hit<D2>;
/// A shape around its own origin.
pub type Shape = crate::shape::Shape<D2>;
/// A shape with a pose and a scale, for queries with no world.
pub type PlacedShape<'a> = crate::shape::Placed<'a, D2>;
/// How two shapes overlap.
pub type Contact = crate::query::Contact<D2>;
/// One point of a [`Contact`].
pub type ContactPoint = crate::query::ContactPoint<D2>;
/// The gap between two shapes.
pub type Separation = crate::query::Separation<D2>;
/// A shape on a layer, and where it stands.
pub type Collider = crate::world::Collider<D2>;
/// Colliders on layers.
pub type World = crate::world::World<D2>;
/// The enters and exits of one update.
pub type Events = crate::world::Events<D2>;
/// Two colliders in an event.
pub type Pair = crate::world::Pair<D2>;
/// Where a swept collider first touched another.
pub type Impact = crate::world::Impact<D2>;
/// Where a ray met a collider.
pub type RayHit = crate::world::WorldHit<D2>;
/// Where a moving shape met a collider.
pub type ShapeHit = crate::world::WorldHit<D2>;
/// The nearest point of a collider.
pub type PointHit = crate::world::WorldHit<D2>;
/// Moves a collider without passing into anything.
pub type Character = crate::character::Character<D2>;
/// What a character's move did.
pub type Movement = crate::character::Movement<D2>;
/// What a character stands on.
pub type Ground = crate::character::Ground<D2>;
