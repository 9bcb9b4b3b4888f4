//! A collider as the game describes it.

use crate::Layer;
use crate::pose::{IntoRotation, Pose};
use crate::shape::{Geometry, Shape};
use crate::space::Vector;

/// A shape on a layer, and where it stands. `World::insert` checks it.
///
/// A point of the shape is at `position + rotation * (scale * (offset * point))`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider<D: Geometry> {
    /// What it looks like.
    pub shape: Shape<D>,
    /// What kind of thing it is.
    pub layer: Layer,
    /// Where its object is.
    pub position: D::Vector,
    /// How its object is turned.
    pub rotation: D::Rotation,
    /// How its object is stretched. A negative factor mirrors it.
    pub scale: D::Vector,
    /// Where the shape stands within its object.
    pub offset: Pose<D>,
    /// Any number, such as the object's index or address. Events and hits carry it.
    pub user_data: u64,
    /// Colliders of one owner never pair.
    pub owner: Option<u64>,
    /// A trigger makes events, but blocks no character, and queries skip it unless they ask for it.
    pub is_trigger: bool,
    /// Whether updates also test the path that it took since the last one.
    pub is_swept: bool,
    /// A disabled collider makes no events, and no query finds it.
    pub is_enabled: bool,
    /// If set, it blocks only characters that come from the side to which this local direction points.
    pub one_way: Option<D::Vector>,
}

impl<D: Geometry> Collider<D> {
    /// An enabled, solid collider at the origin.
    #[inline]
    pub fn new(shape: Shape<D>, layer: Layer) -> Self {
        Self {
            shape,
            layer,
            position: D::Vector::ZERO,
            rotation: D::NO_ROTATION,
            scale: D::Vector::ONE,
            offset: Pose::IDENTITY,
            user_data: 0,
            owner: None,
            is_trigger: false,
            is_swept: false,
            is_enabled: true,
            one_way: None,
        }
    }

    /// Sets [`position`](Self::position).
    #[must_use]
    #[inline]
    pub fn with_position(self, position: impl Into<D::Vector>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Sets [`rotation`](Self::rotation).
    #[must_use]
    #[inline]
    pub fn with_rotation(self, rotation: impl IntoRotation<D>) -> Self {
        Self { rotation: rotation.into_rotation(), ..self }
    }

    /// Sets the position and the rotation.
    #[must_use]
    #[inline]
    pub fn with_pose(self, pose: Pose<D>) -> Self {
        Self { position: pose.position, rotation: pose.rotation, ..self }
    }

    /// Sets [`scale`](Self::scale).
    #[must_use]
    #[inline]
    pub fn with_scale(self, scale: impl Into<D::Vector>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Sets [`offset`](Self::offset), to a position or a pose.
    #[must_use]
    #[inline]
    pub fn with_offset(self, offset: impl Into<Pose<D>>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets [`user_data`](Self::user_data).
    #[must_use]
    #[inline]
    pub fn with_user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Sets [`owner`](Self::owner).
    #[must_use]
    #[inline]
    pub fn with_owner(self, owner: u64) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// Sets [`is_trigger`](Self::is_trigger).
    #[must_use]
    #[inline]
    pub fn trigger(self) -> Self {
        Self { is_trigger: true, ..self }
    }

    /// Sets [`is_swept`](Self::is_swept), so that it cannot tunnel.
    #[must_use]
    #[inline]
    pub fn swept(self) -> Self {
        Self { is_swept: true, ..self }
    }

    /// Clears [`is_enabled`](Self::is_enabled).
    #[must_use]
    #[inline]
    pub fn disabled(self) -> Self {
        Self { is_enabled: false, ..self }
    }

    /// Sets [`one_way`](Self::one_way). For a platform, `normal` is up.
    #[must_use]
    #[inline]
    pub fn one_way(self, normal: impl Into<D::Vector>) -> Self {
        Self { one_way: Some(normal.into()), ..self }
    }
}
