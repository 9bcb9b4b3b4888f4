//! The concave shapes of the plane.

use super::polyline::Polyline;
use super::{Aabb, D2, Hit, PlacedShape, Ray, Tiles, Vec2};
use crate::convex::{Convex, DVec3};
use crate::frame::Frame;
use crate::query::{LocalSearch, Piece, keep_nearest};
use crate::shape::{Concave, VisitPiece};
use crate::tree::STOP;

#[derive(Clone, Debug)]
pub enum Figure {
    Polyline(Polyline),
    Tiles(Tiles),
}

impl Figure {
    /// Visits a ray's hits. The visitor returns how far the ray goes from then on.
    #[inline]
    fn trace(&self, frame: &Frame<D2>, ray: Ray, visit: &mut dyn FnMut(Hit, f32) -> f32) {
        match self {
            Self::Polyline(polyline) => polyline.trace(frame, ray, visit),
            Self::Tiles(tiles) => tiles.trace(frame, ray, visit),
        }
    }
}

impl Concave<D2> for Figure {
    #[inline]
    fn bounds(&self) -> Aabb {
        match self {
            Self::Polyline(polyline) => polyline.tree.bounds(),
            Self::Tiles(tiles) => tiles.bounds(),
        }
    }

    #[inline]
    fn grain(&self) -> Vec2 {
        match self {
            Self::Polyline(polyline) => polyline.tree.bounds().size() * 0.5,
            Self::Tiles(tiles) => tiles.tile_size() * 0.5,
        }
    }

    fn each_piece(&self, frame: &Frame<D2>, search: &LocalSearch<D2>, limit: f32, visit: &mut VisitPiece<'_, 'static>) {
        match self {
            Self::Polyline(polyline) => {
                search
                    .visit(&polyline.tree, limit, &mut |segment, limit| visit(&polyline.piece(frame, segment), limit));
            }
            Self::Tiles(tiles) => tiles.search(search, limit, |cell, limit| visit(&tiles.piece(frame, cell), limit)),
        }
    }

    fn cast_ray(&self, frame: &Frame<D2>, ray: Ray) -> Option<Hit> {
        let mut best: Option<Hit> = None;
        self.trace(frame, ray, &mut |hit, _| {
            keep_nearest(&mut best, hit);
            if hit.started_inside { STOP } else { hit.distance }
        });
        best
    }

    fn each_ray_hit(&self, frame: &Frame<D2>, ray: Ray, visit: &mut dyn FnMut(Hit)) {
        self.trace(frame, ray, &mut |hit, length| {
            visit(hit);
            length
        });
    }

    fn contains(&self, frame: &Frame<D2>, point: Vec2) -> bool {
        matches!(self, Self::Tiles(tiles) if tiles.contains(frame, point))
    }

    fn face_under(&self, frame: &Frame<D2>, piece: &Piece, other: &Convex) -> (DVec3, DVec3) {
        match (self, piece.label.cell) {
            (Self::Tiles(tiles), Some(cell)) => tiles.way_out(frame, cell, other),
            _ => piece.face_towards(other.centre),
        }
    }

    #[inline]
    fn wide_overlap(&self, frame: &Frame<D2>, other: &PlacedShape<'_>) -> Option<bool> {
        if let Self::Tiles(tiles) = self { tiles.overlaps(frame, other) } else { None }
    }

    fn outline(&self, frame: &Frame<D2>, line: &mut dyn FnMut(Vec2, Vec2)) {
        let mut local = |from, to| line(frame.point_to_world(from), frame.point_to_world(to));
        match self {
            Self::Polyline(polyline) => polyline.points.windows(2).for_each(|ends| local(ends[0], ends[1])),
            Self::Tiles(tiles) => tiles.outline(&mut local),
        }
    }
}
