//! The concave shapes of space.

use super::{Aabb, D3, Hit, Ray, Vec3};
use crate::frame::Frame;
use crate::query::LocalSearch;
use crate::shape::{Concave, VisitPiece};

#[derive(Clone, Debug)]
pub enum Figure {}

impl Concave<D3> for Figure {
    fn bounds(&self) -> Aabb {
        match *self {}
    }
    fn each_piece(&self, _: &Frame<D3>, _: &LocalSearch<D3>, _: f32, _: &mut VisitPiece<'_, 'static>) {}
    fn cast_ray(&self, _: &Frame<D3>, _: Ray) -> Option<Hit> {
        match *self {}
    }
    fn each_ray_hit(&self, _: &Frame<D3>, _: Ray, _: &mut dyn FnMut(Hit)) {}
    fn contains(&self, _: &Frame<D3>, _: Vec3) -> bool {
        match *self {}
    }
    fn outline(&self, _: &Frame<D3>, _: &mut dyn FnMut(Vec3, Vec3)) {}
}
