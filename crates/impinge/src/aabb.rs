//! Axis-aligned bounds.

use crate::space::{Space, Vector};

/// The points between `min` and `max` on every axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb<D: Space> {
    /// The lowest corner.
    pub min: D::Vector,
    /// The highest corner.
    pub max: D::Vector,
}

impl<D: Space> Aabb<D> {
    /// Bounds that hold nothing, and change nothing in a union.
    #[inline]
    pub fn empty() -> Self {
        Self { min: D::Vector::splat(f32::INFINITY), max: D::Vector::splat(f32::NEG_INFINITY) }
    }

    /// The smallest bounds that hold all the points.
    pub fn of_points(points: impl IntoIterator<Item = impl Into<D::Vector>>) -> Self {
        points.into_iter().map(Into::into).fold(Self::empty(), |all, point| all.union(&Self { min: point, max: point }))
    }

    #[inline]
    pub(crate) fn around(centre: D::Vector, half: D::Vector) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// Whether they hold nothing, not even one point.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.size().min_element() < 0.0
    }

    /// The middle.
    #[inline]
    pub fn centre(&self) -> D::Vector {
        (self.min + self.max) * 0.5
    }

    /// The full extent along each axis.
    #[inline]
    pub fn size(&self) -> D::Vector {
        self.max - self.min
    }

    /// The smallest bounds that hold both.
    #[must_use]
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the two share more than a border.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..D::AXES)
            .fold(true, |all, axis| all & (self.min[axis] < other.max[axis]) & (self.max[axis] > other.min[axis]))
    }
}
