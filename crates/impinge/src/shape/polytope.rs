//! A convex hull, with the vertices that it is read back as.

use std::sync::Arc;

use crate::Result;
use crate::aabb::Aabb;
use crate::convex::{Hull, lower};
use crate::space::{Space, Vector};

#[derive(Debug)]
pub struct Polytope<D: Space> {
    pub hull: Hull,
    /// Sorted, which in space is the order of the hull's own.
    pub vertices: Vec<D::Vector>,
    pub bounds: Aabb<D>,
    /// The hull's centre, and how far it reaches from the origin along each axis.
    pub centre: D::Vector,
    pub reach: D::Vector,
}

impl<D: Space> Polytope<D> {
    pub fn new(mut vertices: Vec<D::Vector>) -> Result<Arc<Self>> {
        let hull = Hull::new(&mut vertices)?;
        if vertices.capacity() > 2 * vertices.len() {
            vertices.shrink_to_fit();
        }
        let bounds = Aabb::<D> { min: lower(hull.middle - hull.half), max: lower(hull.middle + hull.half) };
        Ok(Arc::new(Self { centre: lower(hull.centre), reach: bounds.max.max(-bounds.min), hull, bounds, vertices }))
    }
}
