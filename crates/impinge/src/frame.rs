//! Where a shape stands, as kernels take it.

use crate::pose::Pose;
use crate::space::{Rotor, Space, Vector};
use crate::{Error, Result, limits, tolerance};

/// The map `world = origin + basis * (scale * local)`.
#[derive(Clone, Copy, Debug)]
pub struct Frame<D: Space> {
    pub origin: D::Vector,
    /// Where each local axis points. Orthonormal, and a reflection if the user's scale mirrors.
    pub basis: D::Axes<D::Vector>,
    /// Positive on every axis.
    pub scale: D::Vector,
}

impl<D: Space> Frame<D> {
    #[inline(always)]
    pub fn new(origin: D::Vector, rotor: Rotor) -> Self {
        // In the plane, asking would take longer than it can save.
        let basis = if D::AXES == 3 && rotor == D::NO_ROTOR { D::axes(D::Vector::unit) } else { Self::basis_of(rotor) };
        Self { origin, basis, scale: D::Vector::ONE }
    }

    /// For a rotor that is known to turn. Asking again would slow a frame in which all turn by a quarter.
    #[inline(always)]
    pub fn basis_of(rotor: Rotor) -> D::Axes<D::Vector> {
        let columns = D::basis(rotor, 1.0);
        D::axes(|column| D::Vector::from_fn(|row| columns[column][row]))
    }

    /// Checks a user's pose.
    #[inline(always)]
    pub fn of(pose: Pose<D>) -> Result<Self> {
        Ok(Self::new(limits::coordinates("position", pose.position)?, D::rotor(pose.rotation)?))
    }

    /// This frame with its local axes stretched, and flipped where `scale` is negative.
    #[inline]
    pub fn scaled(self, scale: D::Vector) -> Self {
        let basis = D::axes(|axis| self.basis[axis] * scale[axis].signum());
        Self { origin: self.origin, basis, scale: self.scale * scale.abs() }
    }

    /// The frame of a child that stands at `local` within this one. An error if the child would be sheared.
    #[inline]
    pub fn child(&self, local: &Self) -> Result<Self> {
        let origin = self.point_to_world(local.origin);
        if self.scale == D::Vector::splat(self.scale[0]) {
            let basis = D::axes(|axis| self.rotate(local.basis[axis]));
            return Ok(Self { origin, basis, scale: local.scale * self.scale[0] });
        }
        let stretch = D::Vector::from_fn(|axis| (self.scale * local.basis[axis]).length());
        let axes = D::axes(|axis| self.scale * local.basis[axis] / stretch[axis]);
        // Rounding in a quarter turn is magnified by the ratio between the factors.
        let allowed = tolerance::DISTORTION + tolerance::BOUNDS_SLACK * stretch.max_element() / stretch.min_element();
        if (0..D::AXES).any(|axis| axes[axis].dot(axes[(axis + 1) % D::AXES]).abs() > allowed) {
            return Err(Error::BadScale("shear a rotated child or offset"));
        }
        Ok(Self { origin, basis: D::axes(|axis| self.rotate(axes[axis])), scale: local.scale * stretch })
    }

    /// Whether every local axis lies along the world axis of the same name.
    #[inline]
    pub fn is_unrotated(&self) -> bool {
        (0..D::AXES).all(|axis| self.basis[axis].abs() == D::Vector::unit(axis))
    }

    /// A local direction in the world, unscaled.
    #[inline(always)]
    pub fn rotate(&self, local: D::Vector) -> D::Vector {
        to_world::<D>(&self.basis, local)
    }

    /// A world direction along the local axes, unscaled.
    #[inline(always)]
    pub fn unrotate(&self, world: D::Vector) -> D::Vector {
        to_local::<D>(&self.basis, world)
    }

    #[inline(always)]
    pub fn point_to_world(&self, local: D::Vector) -> D::Vector {
        self.origin + self.rotate(self.scale * local)
    }

    #[inline(always)]
    pub fn point_to_local(&self, world: D::Vector) -> D::Vector {
        self.unrotate(world - self.origin) / self.scale
    }

    /// The half extents, along the world's axes, of a local box with these half extents.
    #[inline(always)]
    pub fn extents_to_world(&self, half: D::Vector) -> D::Vector {
        extents_to_world::<D>(&self.basis, half * self.scale)
    }
}

/// The half extents, along the world's axes, of a box with these half extents along some axes.
#[inline(always)]
pub fn extents_to_world<D: Space>(axes: &D::Axes<D::Vector>, half: D::Vector) -> D::Vector {
    (1..D::AXES).fold(axes[0].abs() * half[0], |sum, axis| sum + axes[axis].abs() * half[axis])
}

/// A direction in the world, given its parts along some axes.
#[inline(always)]
pub fn to_world<D: Space>(axes: &D::Axes<D::Vector>, local: D::Vector) -> D::Vector {
    (1..D::AXES).fold(axes[0] * local[0], |sum, axis| sum + axes[axis] * local[axis])
}

/// A direction's parts along some perpendicular unit axes.
#[inline(always)]
pub fn to_local<D: Space>(axes: &D::Axes<D::Vector>, world: D::Vector) -> D::Vector {
    D::Vector::from_fn(|axis| axes[axis].dot(world))
}
