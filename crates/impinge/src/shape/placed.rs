//! Queries between shapes, with no world.
#![allow(unused_variables, missing_docs)]

use super::{Geometry, Shape};
use crate::Result;
use crate::aabb::Aabb;
use crate::frame::Frame;
use crate::hit::Hit;
use crate::query::{Contact, Separation};
use crate::ray::Ray;

#[derive(Clone, Copy, Debug)]
pub struct Placed<'a, D: Geometry> {
    pub(crate) shape: &'a Shape<D>,
    pub(crate) frame: Frame<D>,
}

impl<D: Geometry> Placed<'_, D> {
    pub fn with_scale(self, scale: impl Into<D::Vector>) -> Result<Self> {
        todo!()
    }
    pub(crate) fn check(&self) -> Result<()> {
        todo!()
    }
    pub(crate) fn extent(&self) -> (D::Vector, D::Vector) {
        todo!()
    }
    pub fn bounds(&self) -> Aabb<D> {
        todo!()
    }
    pub fn overlaps(&self, other: &Placed<'_, D>) -> bool {
        todo!()
    }
    pub fn contact(&self, other: &Placed<'_, D>) -> Option<Contact<D>> {
        todo!()
    }
    pub fn distance(&self, other: &Placed<'_, D>, max_distance: f32) -> Result<Option<Separation<D>>> {
        todo!()
    }
    pub fn cast(&self, motion: impl Into<D::Vector>, target: &Placed<'_, D>) -> Result<Option<Hit<D>>> {
        todo!()
    }
    pub(crate) fn sweep(&self, direction: D::Vector, length: f32, target: &Placed<'_, D>) -> Option<Hit<D>> {
        todo!()
    }
    pub fn cast_ray(&self, ray: Ray<D>) -> Option<Hit<D>> {
        todo!()
    }
    pub fn cast_ray_any(&self, ray: Ray<D>) -> bool {
        todo!()
    }
    pub fn cast_ray_all(&self, ray: Ray<D>, hits: &mut Vec<Hit<D>>) {
        todo!()
    }
    pub(crate) fn each_ray_hit(&self, ray: Ray<D>, visit: &mut dyn FnMut(Hit<D>)) {
        todo!()
    }
    pub fn contains(&self, point: impl Into<D::Vector>) -> Result<bool> {
        todo!()
    }
    pub fn closest_point(&self, point: impl Into<D::Vector>, max_distance: f32) -> Result<Option<Hit<D>>> {
        todo!()
    }
    pub fn outline(&self, line: impl FnMut(D::Vector, D::Vector)) {
        todo!()
    }
}
