//! Where a shape stands, as users give it.

use crate::space::{Space, Vector};

/// A position and a rotation. The call that takes it checks it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
pub struct Pose<D: Space> {
    /// Where the shape's own origin is.
    pub position: D::Vector,
    /// An angle in 2D. A quaternion in 3D, which need not have unit length.
    pub rotation: D::Rotation,
}

impl<D: Space> Pose<D> {
    /// At the origin, unrotated.
    pub const IDENTITY: Self = Self { position: D::Vector::ZERO, rotation: D::NO_ROTATION };

    /// At `position`, unrotated.
    #[inline]
    pub fn at(position: impl Into<D::Vector>) -> Self {
        Self { position: position.into(), rotation: D::NO_ROTATION }
    }

    /// This pose with another rotation.
    #[must_use]
    #[inline]
    pub fn with_rotation(self, rotation: impl Into<D::Rotation>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }
}

impl<D: Space> Default for Pose<D> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Lets a bare position stand for an unrotated pose.
macro_rules! pose_from {
    ($($space:ident: $position:ty),*) => {$(
        impl From<$position> for Pose<crate::space::$space> {
            #[inline]
            fn from(position: $position) -> Self {
                Self::at(position)
            }
        }
    )*};
}
pose_from!(D2: glam::Vec2, D2: [f32; 2], D3: glam::Vec3, D3: [f32; 3]);
