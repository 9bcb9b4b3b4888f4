//! How large a shape is where it stands, and whether it may stand there at that scale.

use super::{Concave, Form, Geometry, Placed};
use crate::aabb::Aabb;
use crate::space::{Vector, most};
use crate::{Error, Result, limits, tolerance};

/// What a shape adds to [`tolerance::overlap`].
#[derive(Clone, Copy)]
pub struct Measure {
    pub size: f32,
    pub coordinate: f32,
}

impl Measure {
    /// How deep the two shapes must be in each other to overlap.
    #[inline]
    pub fn tolerance(self, other: Self) -> f32 {
        tolerance::overlap(self.size + other.size, most(self.coordinate, other.coordinate))
    }
}

impl<D: Geometry> Placed<'_, D> {
    /// The smallest box along the world's axes around a box, ball, capsule or cylinder. For any other shape, the one
    /// around its own bounds.
    pub fn bounds(&self) -> Aabb<D> {
        let (offset, half) = self.exact_extent();
        Aabb::around(self.frame.origin + offset, half)
    }

    /// The middle of the bounds from the frame's origin, and their half extents.
    #[inline(always)]
    pub(crate) fn extent(&self) -> (D::Vector, D::Vector) {
        let (offset, half) = self.exact_extent();
        match self.shape.0 {
            Form::Box { .. } | Form::Ball { .. } | Form::Capsule { .. } | Form::Cylinder { .. } => (offset, half),
            _ => (offset, half + (half + D::Vector::splat(offset.abs().max_element())) * tolerance::BOUNDS_SLACK),
        }
    }

    #[inline]
    fn exact_extent(&self) -> (D::Vector, D::Vector) {
        let frame = &self.frame;
        if let Some((half, radius)) = self.shape.rounded_box() {
            return (D::Vector::ZERO, frame.extents_to_world(half) + D::Vector::splat(radius * frame.scale[0]));
        }
        if let Form::Cylinder { half_height, radius } = self.shape.0 {
            let (up, across) = (frame.basis[1], |axis: usize| frame.basis[axis] * frame.basis[axis]);
            let rim = D::Vector::from_fn(|axis| (across(0) + across(D::AXES - 1))[axis].sqrt());
            return (D::Vector::ZERO, up.abs() * (half_height * frame.scale[1]) + rim * (radius * frame.scale[0]));
        }
        let (centre, half) = self.own_extent();
        (frame.rotate(frame.scale * centre), frame.extents_to_world(half))
    }

    /// The middle and the half extents of the bounds in the shape's own space.
    #[inline(always)]
    pub(crate) fn own_extent(&self) -> (D::Vector, D::Vector) {
        let bounds = match &self.shape.0 {
            Form::Box { half } => return (D::Vector::ZERO, *half),
            Form::Ball { radius } => return (D::Vector::ZERO, D::Vector::splat(*radius)),
            Form::Capsule { half_height, radius } | Form::Cylinder { half_height, radius } => {
                return (D::Vector::ZERO, D::Vector::from_fn(|axis| if axis == 1 { *half_height } else { *radius }));
            }
            Form::Hull(polytope) => polytope.bounds,
            Form::Concave(concave) => concave.bounds(),
            Form::Compound(compound) => compound.tree.bounds(),
        };
        (bounds.centre(), bounds.size() * 0.5)
    }

    #[inline(always)]
    pub(crate) fn measure(&self) -> Measure {
        let (scale, coordinate) = (self.frame.scale, self.frame.origin.abs().max_element());
        let (centre, half) = self.own_extent();
        // The rounding in a rotation grows with the whole shape. Without one, only a piece's own size counts.
        if let Form::Concave(concave) = &self.shape.0
            && self.frame.is_unrotated()
        {
            let away = most(((centre.abs() - half) * scale).max_element(), 0.0);
            return Measure { size: (concave.grain() * scale).max_element(), coordinate: coordinate + away };
        }
        Measure { size: (half * scale).max_element(), coordinate: coordinate + (centre.abs() * scale).max_element() }
    }

    /// How deep it must be in another shape to overlap it.
    #[inline(always)]
    pub(crate) fn tolerance(&self, other: &Placed<D>) -> f64 {
        self.measure().tolerance(other.measure()).into()
    }

    /// Refuses a scale that would squash a round shape, shear a child or make the shape too large.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.frame.scale == D::Vector::ONE { Ok(()) } else { D::check_scale(self) }
    }

    pub(super) fn check_scale(&self) -> Result<()> {
        let scale = self.frame.scale;
        let differ = |a: f32, b: f32| (a - b).abs() > tolerance::DISTORTION * a;
        match &self.shape.0 {
            Form::Ball { radius } | Form::Capsule { radius, .. }
                if *radius > 0.0 && differ(scale.max_element(), scale.min_element()) =>
            {
                return Err(Error::BadScale("squash a round shape: give every axis the same factor"));
            }
            Form::Cylinder { radius, .. } if *radius > 0.0 && differ(scale[0], scale[D::AXES - 1]) => {
                return Err(Error::BadScale("squash a cylinder: give X and Z the same factor"));
            }
            Form::Compound(compound) if scale.max_element() != scale.min_element() => {
                compound.members.iter().try_for_each(|member| member.within(&self.frame)?.check_scale())?;
            }
            _ => {}
        }
        let (centre, half) = self.own_extent();
        limits::coordinates("the scaled shape's reach", (centre.abs() + half) * scale).map(drop)
    }
}
