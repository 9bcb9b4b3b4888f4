//! A convex hull, with the vertices that it is read back as.

use std::sync::Arc;

use crate::Result;
use crate::aabb::Aabb;
use crate::convex::{Hull, lower, trim};
use crate::space::{Space, Vector};

#[derive(Debug)]
pub struct Polytope<D: Space> {
    pub hull: Hull,
    /// In the order of the hull's own.
    pub vertices: Vec<D::Vector>,
    pub bounds: Aabb<D>,
    /// The hull's centre, and how far it reaches from the origin along each axis.
    pub centre: D::Vector,
    pub reach: D::Vector,
}

impl<D: Space> Polytope<D> {
    /// `wrap` is the dimension's way to make a hull.
    #[inline(always)]
    pub fn new(
        mut vertices: Vec<D::Vector>,
        wrap: impl FnOnce(&mut Vec<D::Vector>) -> Result<Hull>,
    ) -> Result<Arc<Self>> {
        let hull = wrap(&mut vertices)?;
        trim(&mut vertices);
        let bounds = Aabb::<D> { min: lower(hull.middle - hull.half), max: lower(hull.middle + hull.half) };
        Ok(Arc::new(Self { centre: lower(hull.centre), reach: bounds.max.max(-bounds.min), hull, bounds, vertices }))
    }
}
