//! A convex hull, with the vertices that it is read back as.

use crate::Result;
use crate::aabb::Aabb;
use crate::convex::{Hull, lift, lower};
use crate::space::Space;

#[derive(Debug)]
pub struct Polytope<D: Space> {
    pub hull: Hull,
    /// In the order of the hull's own.
    pub vertices: Vec<D::Vector>,
    pub bounds: Aabb<D>,
}

impl<D: Space> Polytope<D> {
    pub fn new(points: &[D::Vector]) -> Result<Self> {
        let mut points = points.iter().copied().map(lift).collect();
        let hull = Hull::new(&mut points, D::AXES == 2)?;
        let vertices: Vec<D::Vector> = points.into_iter().map(lower).collect();
        Ok(Self { hull, bounds: Aabb::of_points(vertices.iter().copied()), vertices })
    }
}
