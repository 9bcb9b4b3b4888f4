//! What rays, casts and closest-point queries find.

use crate::ray::Ray;
use crate::space::Space;

/// Where a query met a shape. `C` says whose shape: a collider in a world, or `()` with no world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<D: Space, C = ()> {
    /// The collider that was hit.
    pub collider: C,
    /// How far the ray or the shape travelled, or how far away the closest point is.
    pub distance: f32,
    /// The point on the shape that was hit, in world space.
    pub point: D::Vector,
    /// The unit normal there. It faces the query.
    pub normal: D::Vector,
    /// A mesh's triangle, by its index in the merged input; a height field's triangle; or a polyline's segment.
    pub triangle: Option<u32>,
    /// A mesh's part, or a compound's child.
    pub part: Option<u32>,
    /// The column and row in a tile grid or a height field.
    pub cell: Option<[u32; 2]>,
    /// Whether the query began inside the shape. The distance is then 0.
    pub started_inside: bool,
}

impl<D: Space> Hit<D> {
    /// A hit from outside on a shape of one piece.
    #[inline]
    pub(crate) fn new(distance: f32, point: D::Vector, normal: D::Vector) -> Self {
        Self { collider: (), distance, point, normal, triangle: None, part: None, cell: None, started_inside: false }
    }

    /// The hit of a ray that starts inside.
    #[inline]
    pub(crate) fn from_inside(ray: &Ray<D>) -> Self {
        Self { started_inside: true, ..Self::new(0.0, ray.origin, -ray.direction) }
    }

    #[inline]
    pub(crate) fn on<C>(self, collider: C) -> Hit<D, C> {
        let Self { distance, point, normal, triangle, part, cell, started_inside, .. } = self;
        Hit { collider, distance, point, normal, triangle, part, cell, started_inside }
    }
}
