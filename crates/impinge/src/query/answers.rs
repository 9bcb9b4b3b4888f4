//! What contact and distance queries find.

use crate::space::{Space, Vector};

/// The most points in one [`Contact`].
pub const MAX_CONTACT_POINTS: usize = 8;

/// How two shapes, a and b, overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<D: Space> {
    /// The unit direction from a to b at the deepest point.
    pub normal: D::Vector,
    /// How far b must move along `normal` to part the two there.
    pub depth: f32,
    pub(crate) points: [ContactPoint<D>; MAX_CONTACT_POINTS],
    pub(crate) count: u8,
}

impl<D: Space> Contact<D> {
    /// A contact of one point.
    #[inline(always)]
    pub(crate) fn at(deepest: ContactPoint<D>) -> Self {
        Self::at_either(deepest, ContactPoint::NONE, false)
    }

    /// A contact of one point or two.
    #[inline(always)]
    pub(crate) fn at_either(deepest: ContactPoint<D>, second: ContactPoint<D>, has_second: bool) -> Self {
        let (second, none) = ([ContactPoint::NONE, second][usize::from(has_second)], ContactPoint::NONE);
        let points = [deepest, second, none, none, none, none, none, none];
        Self { normal: deepest.normal, depth: deepest.depth, points, count: 1 + u8::from(has_second) }
    }

    /// Where they press on each other: one to eight points, the deepest first.
    pub fn points(&self) -> &[ContactPoint<D>] {
        &self.points[..self.count.into()]
    }
}

/// One point of a [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint<D: Space> {
    /// Midway between the two surfaces, in world space.
    pub point: D::Vector,
    /// The unit direction from a to b. All points between two convex shapes share it.
    pub normal: D::Vector,
    /// How deep the shapes are in each other here, along `normal`.
    pub depth: f32,
}

impl<D: Space> ContactPoint<D> {
    /// What fills the places that a contact does not use.
    pub(crate) const NONE: Self = Self { point: D::Vector::ZERO, normal: D::Vector::ZERO, depth: 0.0 };
}

/// The gap between two shapes, a and b.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation<D: Space> {
    /// How wide it is: 0 if they touch or overlap.
    pub distance: f32,
    /// The point of a that is nearest to b, in world space.
    pub point_a: D::Vector,
    /// The point of b that is nearest to a, in world space.
    pub point_b: D::Vector,
    /// The unit direction from a to b.
    pub normal: D::Vector,
}
