//! Where a shape stands, as users give it.

use glam::Quat;

use crate::space::{D2, D3, Space, Vector};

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
    pub fn with_rotation(self, rotation: impl IntoRotation<D>) -> Self {
        Self { rotation: rotation.into_rotation(), ..self }
    }
}

/// An angle in radians in 2D. In 3D, a `Quat` or anything that converts into one.
// With `Into<f32>` for a bound, the compiler could not tell that a bare `1.5` is an `f32`.
pub trait IntoRotation<D: Space> {
    #[doc(hidden)]
    fn into_rotation(self) -> D::Rotation;
}

impl IntoRotation<D2> for f32 {
    #[inline]
    fn into_rotation(self) -> f32 {
        self
    }
}

impl<Q: Into<Quat>> IntoRotation<D3> for Q {
    #[inline]
    fn into_rotation(self) -> Quat {
        self.into()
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
        impl From<$position> for Pose<$space> {
            #[inline]
            fn from(position: $position) -> Self {
                Self::at(position)
            }
        }
    )*};
}
pose_from!(D2: glam::Vec2, D2: [f32; 2], D3: glam::Vec3, D3: [f32; 3]);
