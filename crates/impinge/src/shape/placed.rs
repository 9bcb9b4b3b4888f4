//! Queries between shapes, with no world.

use super::entries::split;
use super::{Geometry, Shape};
use crate::frame::Frame;
use crate::hit::Hit;
use crate::query::{self, Contact, Separation};
use crate::ray::Ray;
use crate::space::Vector;
use crate::{Result, limits};

/// A shape with a pose and a scale, made by [`Shape::at`].
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a, D: Geometry> {
    pub(crate) shape: &'a Shape<D>,
    pub(crate) frame: Frame<D>,
}

impl<D: Geometry> Placed<'_, D> {
    /// The shape stretched along its own axes, and mirrored where a factor is negative. Scales multiply.
    ///
    /// # Errors
    /// A factor is outside the limits, or the scale would squash a round shape or shear a rotated child.
    #[inline]
    pub fn with_scale(self, scale: impl Into<D::Vector>) -> Result<Self> {
        let scaled = Self { frame: self.frame.scaled(limits::scale(scale.into())?), ..self };
        limits::scale(scaled.frame.scale)?;
        scaled.check().map(|()| scaled)
    }

    /// Whether the two are in each other. Touching is not overlapping.
    #[inline]
    pub fn overlaps(&self, other: &Placed<'_, D>) -> bool {
        D::overlaps(self, other)
    }

    /// How the two overlap, or `None` if they do not. The normal points from this shape to the other.
    #[inline]
    pub fn contact(&self, other: &Placed<'_, D>) -> Option<Contact<D>> {
        D::contact(self, other)
    }

    /// The gap between the two, or `None` if it is wider than `max_distance`, which may be infinite.
    #[inline]
    pub fn distance(&self, other: &Placed<'_, D>, max_distance: f32) -> Result<Option<Separation<D>>> {
        Ok(D::distance(self, other, limits::reach("max_distance", max_distance)?))
    }

    /// Where this shape, moved by `motion`, first runs into `target`.
    ///
    /// Sliding along the target, or moving away from it, is no hit. If the two overlap at the start, the hit is at
    /// distance 0 with `started_inside`, and its normal leads out.
    #[inline]
    pub fn cast(&self, motion: impl Into<D::Vector>, target: &Placed<'_, D>) -> Result<Option<Hit<D>>> {
        let Some((direction, length)) = limits::coordinates("motion", motion.into())?.direction_and_length() else {
            return self.standing(target);
        };
        Ok(self.sweep(direction, length, target))
    }

    /// [`Self::cast`] with no motion. It is apart, so that the other hits are written straight to their place.
    #[cold]
    #[inline(never)]
    fn standing(&self, target: &Placed<'_, D>) -> Result<Option<Hit<D>>> {
        Ok(self.sweep(D::Vector::unit(1), 0.0, target).filter(|hit| hit.started_inside))
    }

    /// [`Self::cast`] along a unit direction. A shorter length may remove the hit, but never changes it.
    #[inline]
    pub(crate) fn sweep(&self, direction: D::Vector, length: f32, target: &Placed<'_, D>) -> Option<Hit<D>> {
        let (along, z) = split(direction);
        D::sweep(self, target, along, z, length)
    }

    /// Where a ray first meets the shape.
    #[inline]
    pub fn cast_ray(&self, ray: Ray<D>) -> Option<Hit<D>> {
        let ((origin, origin_z), (direction, z)) = (split(ray.origin), split(ray.direction));
        D::cast_ray(self, origin, direction, (origin_z, z), ray.length)
    }

    /// Whether a ray meets the shape at all.
    #[inline]
    pub fn cast_ray_any(&self, ray: Ray<D>) -> bool {
        D::cast_ray_any(self, &ray)
    }

    /// Refills `hits` with every place where a ray enters the shape or crosses its surface, nearest first.
    pub fn cast_ray_all(&self, ray: Ray<D>, hits: &mut Vec<Hit<D>>) {
        hits.clear();
        self.each_ray_hit(ray, &mut |hit| hits.push(hit));
        hits.sort_unstable_by(query::nearest_first);
    }

    /// The hits of [`Self::cast_ray_all`], in no order.
    #[inline]
    pub(crate) fn each_ray_hit(&self, ray: Ray<D>, visit: &mut dyn FnMut(Hit<D>)) {
        D::each_ray_hit(self, &ray, visit);
    }

    /// Whether a point is in the shape or on its border. Meshes, height fields and polylines have no inside.
    #[inline]
    pub fn contains(&self, point: impl Into<D::Vector>) -> Result<bool> {
        Ok(D::contains(self, limits::coordinates("the point", point.into())?))
    }

    /// The point of the shape that is nearest to `point`, or `None` if it is further than `max_distance`.
    ///
    /// A point inside is its own nearest point, with `started_inside`, and the normal leads out.
    #[inline]
    pub fn closest_point(&self, point: impl Into<D::Vector>, max_distance: f32) -> Result<Option<Hit<D>>> {
        Ok(self
            .nearest_to(limits::coordinates("the point", point.into())?, limits::reach("max_distance", max_distance)?))
    }

    /// [`Self::closest_point`] for numbers that have been checked.
    #[inline]
    pub(crate) fn nearest_to(&self, point: D::Vector, reach: f32) -> Option<Hit<D>> {
        let (point, z) = split(point);
        D::closest_point(self, point, z, reach)
    }

    /// Calls `line(from, to)` for each line of a wireframe of the shape, in world space.
    pub fn outline(&self, mut line: impl FnMut(D::Vector, D::Vector)) {
        D::outline(self, &mut line);
    }
}
