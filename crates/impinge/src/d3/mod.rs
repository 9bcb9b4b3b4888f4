//! Collision in space. Rotations are quaternions.

mod concave;
mod merge;
pub(crate) mod mesh;
mod shape;

pub use crate::space::D3;
pub(crate) use concave::Figure;
pub use glam::{Quat, Vec3};
pub use merge::{IndexGroup, MeshData, MeshFault, Part, SubMesh};
pub use mesh::{Cooked, CookedAs, CookedFault, HeightField, Mesh, MeshReport};
pub use shape::ShapeKind;

/// An axis-aligned box.
pub type Aabb = crate::aabb::Aabb<D3>;
/// A position and a quaternion.
pub type Pose = crate::pose::Pose<D3>;
/// A half-line with a length.
pub type Ray = crate::ray::Ray<D3>;
/// Where a query met a shape, with no world.
pub type Hit = crate::hit::Hit<D3>;
/// A shape around its own origin.
pub type Shape = crate::shape::Shape<D3>;
/// A shape with a pose and a scale, for queries with no world.
pub type PlacedShape<'a> = crate::shape::Placed<'a, D3>;
/// How two shapes overlap.
pub type Contact = crate::query::Contact<D3>;
/// One point of a [`Contact`].
pub type ContactPoint = crate::query::ContactPoint<D3>;
/// The gap between two shapes.
pub type Separation = crate::query::Separation<D3>;
/// A shape on a layer, and where it stands.
pub type Collider = crate::world::Collider<D3>;
/// Colliders on layers.
pub type World = crate::world::World<D3>;
/// The enters and exits of one update.
pub type Events = crate::world::Events<D3>;
/// Two colliders in an event.
pub type Pair = crate::world::Pair<D3>;
/// Where a swept collider first touched another.
pub type Impact = crate::world::Impact<D3>;
/// Where a ray met a collider.
pub type RayHit = crate::world::WorldHit<D3>;
/// Where a moving shape met a collider.
pub type ShapeHit = crate::world::WorldHit<D3>;
/// The nearest point of a collider.
pub type PointHit = crate::world::WorldHit<D3>;
/// Moves a collider without passing into anything.
pub type Character = crate::character::Character<D3>;
/// What a character's move did.
pub type Movement = crate::character::Movement<D3>;
/// What a character stands on.
pub type Ground = crate::character::Ground<D3>;
