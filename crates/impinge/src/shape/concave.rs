//! What queries need of a shape that is made of many convex pieces.

use std::fmt::Debug;

use super::{Geometry, Placed};
use crate::aabb::Aabb;
use crate::convex::{Convex, DVec3, Gap};
use crate::frame::Frame;
use crate::hit::Hit;
use crate::query::{LocalSearch, Piece};
use crate::ray::Ray;

/// A polyline, tiles, a mesh or a height field. Everything but a search is in the world, where it stands at `frame`.
pub trait Concave<D: Geometry>: Clone + Debug + Send + Sync {
    /// In its own space.
    fn bounds(&self) -> Aabb<D>;

    /// The half extents that its rounding errors follow.
    fn grain(&self) -> D::Vector;

    /// Visits the pieces that a search may reach within `limit`. The visitor returns the limit from then on.
    fn each_piece(&self, frame: &Frame<D>, search: &LocalSearch<D>, limit: f32, visit: &mut VisitPiece<'_, 'static>);

    fn cast_ray(&self, frame: &Frame<D>, ray: Ray<D>) -> Option<Hit<D>>;

    fn cast_ray_any(&self, frame: &Frame<D>, ray: Ray<D>) -> bool {
        self.cast_ray(frame, ray).is_some()
    }

    /// Whether [`cast_rays`](Self::cast_rays) may be called. It is then quicker than casting them one by one.
    fn gains_from_batches(&self) -> bool {
        false
    }

    /// Visits each ray that hits. With `any_will_do`, a hit need not be the nearest.
    fn cast_rays(&self, _: &Frame<D>, _: &[Ray<D>], _any_will_do: bool, _visit: &mut VisitHits<'_, D>) {
        unreachable!("this shape takes no batches")
    }

    fn each_ray_hit(&self, frame: &Frame<D>, ray: Ray<D>, visit: &mut dyn FnMut(Hit<D>));

    fn contains(&self, frame: &Frame<D>, point: D::Vector) -> bool;

    /// Its triangles, if it is made of them.
    fn triangles(&self) -> Option<&crate::d3::mesh::Surface> {
        None
    }

    /// Whether it has an inside that its pieces only surround.
    fn is_shell(&self) -> bool {
        false
    }

    /// The outward normal of the surface behind a piece on which `other` lies, and a point of that surface.
    fn face_under(&self, _frame: &Frame<D>, piece: &Piece, other: &Convex) -> (DVec3, DVec3) {
        piece.face_towards(other.centre)
    }

    fn outline(&self, frame: &Frame<D>, line: &mut dyn FnMut(D::Vector, D::Vector));

    /// The answer of a wide kernel or another short cut, if there is one for `other`.
    fn wide_overlap(&self, _frame: &Frame<D>, _other: &Placed<'_, D>) -> Option<bool> {
        None
    }

    /// As [`wide_overlap`](Self::wide_overlap), also where the pieces in doubt need the tolerance for their searches.
    fn wide_overlap_by(&self, frame: &Frame<D>, other: &Placed<'_, D>, _slack: f64) -> Option<bool> {
        self.wide_overlap(frame, other)
    }

    /// Visits the pieces that are in a convex shape or all but touch it, each with its gap, if a wide kernel can.
    fn wide_gaps(&self, _: &Frame<D>, _other: &Placed<'_, D>, _wanted: Gaps, _visit: &mut VisitGap<'_>) -> bool {
        false
    }

    /// Visits the pairs of pieces that may touch, until `visit` returns false, if a wide kernel can find them.
    fn wide_pairs(&self, _: &Frame<D>, _other: &Self, _other_frame: &Frame<D>, _visit: &mut VisitPair<'_>) -> bool {
        false
    }

    /// Whether there is a wide kernel that sweeps `mover`. As part of the answer, this would cost a copy of the hit.
    fn has_wide_sweep(&self, _mover: &Placed<'_, D>) -> bool {
        false
    }

    /// That kernel's answer.
    fn wide_sweep(&self, _frame: &Frame<D>, _mover: &Placed<'_, D>, _along: D::Vector, _length: f32) -> Option<Hit<D>> {
        None
    }

    /// The answer of a wide kernel for the nearest point of the surface, if there is one.
    fn wide_closest_point(&self, _frame: &Frame<D>, _point: D::Vector, _reach: f32) -> Option<Option<Hit<D>>> {
        None
    }
}

/// Takes a piece and the limit so far, and returns the limit from then on, or [`STOP`](crate::tree::STOP).
pub type VisitPiece<'v, 'a> = dyn FnMut(&Piece<'a>, f32) -> f32 + 'v;

/// Which gaps a caller wants.
#[derive(Clone, Copy)]
pub struct Gaps {
    /// The widest. It is negative, or a few tolerances.
    pub limit: f64,
    /// Whether the pieces' `seams` must be right. Seams that cannot change a contact are then left out.
    pub finds_seams: bool,
}

/// Takes a piece and the gap from it.
pub type VisitGap<'v> = dyn FnMut(&Piece<'static>, &Gap) + 'v;

/// Takes two pieces, and returns whether to go on.
pub type VisitPair<'v> = dyn FnMut(&Piece<'static>, &Piece<'static>) -> bool + 'v;

/// Takes some hits, each with its ray's place in a batch.
pub type VisitHits<'a, D> = dyn FnMut(&[(usize, Hit<D>)]) + 'a;
