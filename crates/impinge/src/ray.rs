//! Rays.

use crate::space::{Space, Vector};
use crate::{Error, Result, limits};

/// A half-line with a length. It is checked when it is made, so casting it cannot fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<D: Space> {
    pub(crate) origin: D::Vector,
    pub(crate) direction: D::Vector,
    pub(crate) length: f32,
}

impl<D: Space> Ray<D> {
    /// A ray from `origin` along `direction`, which is normalised here. `length` may be infinite.
    #[inline]
    pub fn new(origin: impl Into<D::Vector>, direction: impl Into<D::Vector>, length: f32) -> Result<Self> {
        let (origin, direction) = (limits::coordinates("the ray's origin", origin.into())?, direction.into());
        for axis in 0..D::AXES {
            limits::require(direction[axis].is_finite(), "the ray's direction", direction[axis], "finite")?;
        }
        let Some((direction, _)) = direction.direction_and_length() else {
            return Err(Error::BadNumber { name: "the ray's direction", value: 0.0, expected: "non-zero" });
        };
        Ok(Self { origin, direction, length: limits::reach("the ray's length", length)? })
    }

    /// The ray that starts at `from` and ends at `to`, which must differ.
    pub fn between(from: impl Into<D::Vector>, to: impl Into<D::Vector>) -> Result<Self> {
        let (from, to) = (from.into(), limits::coordinates("the ray's end", to.into())?);
        Self::new(from, to - from, (to - from).length())
    }

    /// Where it starts.
    pub fn origin(&self) -> D::Vector {
        self.origin
    }

    /// Where it points, as a unit vector.
    pub fn direction(&self) -> D::Vector {
        self.direction
    }

    /// How far it reaches.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The point at `distance` along it.
    #[inline]
    pub fn point_at(&self, distance: f32) -> D::Vector {
        self.origin + self.direction * distance
    }
}
