//! Whether a surface goes on beyond the place where one of its triangles pushes a shape out.

use glam::Vec3;

use super::{Core, Handful, Triangles, Vectors, capsule};
use crate::lanes::*;
use crate::space::D3;
use crate::tolerance;
use crate::tree::BoxesOf;

/// A place on each triangle's edge, where it pushes along `normals`.
pub struct Spots<F: Lanes> {
    pub points: Vectors<F>,
    /// The edge's ends, or twice the corner that the point is at.
    ends: [Vectors<F>; 2],
    normals: Vectors<F>,
    /// How far along the normal the triangle goes.
    tops: F,
    /// How near another triangle must come to meet it there.
    pub reaches: F,
    /// The slope that rounding in the normal can give to what is level.
    blurs: F,
}

/// Triangles that may meet a spot.
pub struct Neighbours<F: Lanes> {
    pub handful: Handful<F>,
    boxes: BoxesOf<F, D3>,
    sizes: F,
}

impl<F: Lanes> Neighbours<F> {
    #[inline(always)]
    pub fn new(handful: Handful<F>) -> Self {
        let boxes = handful.triangles.boxes();
        Self { handful, boxes, sizes: (boxes.max - boxes.min).max_element() }
    }
}

impl<F: Lanes> Spots<F> {
    #[inline(always)]
    pub fn new(
        core: &Core,
        own: &Neighbours<F>,
        points: Vectors<F>,
        ends: [Vectors<F>; 2],
        normals: Vectors<F>,
        gaps: F,
    ) -> Self {
        let simd = gaps.token();
        let ([a, b, c], mut blurs) =
            (own.handful.triangles.heights(normals), F::splat(simd, tolerance::SAME_NORMAL as f32));
        if core.radius > 0.0 {
            // A round shape's normal is the way from its axis, which is the less sure the shorter it is.
            let wobble = own.sizes * tolerance::BOUNDS_SLACK / (gaps + core.radius);
            blurs += wobble.least(F::splat(simd, tolerance::FLAT_EDGE)).most(F::splat(simd, 0.0));
        }
        let reaches = (blurs * own.sizes + core.least_tolerance()) * 2.0;
        Self { points, ends, normals, tops: a.most(b).most(c), reaches, blurs }
    }

    /// Whether one of some triangles meets a lane's spot, and goes on from there further along its normal.
    #[inline(always)]
    pub fn is_overtopped(&self, lane: usize, others: &Neighbours<F>) -> bool {
        let (simd, Handful { triangles, lanes, .. }) = (self.tops.token(), &others.handful);
        let [a, b, c] = triangles.heights(WideOf::splat(simd, self.normals.lane(lane)));
        let rises = *lanes & (a.most(b).most(c) - self.tops[lane]).simd_gt(others.sizes * self.blurs[lane]);
        let point = WideOf::splat(simd, self.points.lane(lane));
        let near =
            rises & (others.boxes.min - point).most(point - others.boxes.max).max_element().simd_le(self.reaches[lane]);
        if !near.any_true() {
            return false;
        }
        // Mostly it is a neighbour that has the same corners.
        let [from, to] = [self.ends[0].lane(lane), self.ends[1].lane(lane)];
        (near & has_corner(triangles, from) & has_corner(triangles, to)).any_true() || {
            let gaps =
                capsule::gaps(simd, &Core::POINT, &triangles.seen_from(point), None, F::Mask::splat(simd, false)).0.gap;
            (near & gaps.simd_le(self.reaches[lane])).any_true()
        }
    }
}

#[inline(always)]
fn has_corner<F: Lanes>(Triangles([a, b, c]): &Triangles<F>, corner: Vec3) -> F::Mask {
    #[inline(always)]
    fn is_at<F: Lanes>(points: &Vectors<F>, corner: Vec3) -> F::Mask {
        points[0].simd_eq(corner.x) & points[1].simd_eq(corner.y) & points[2].simd_eq(corner.z)
    }
    is_at(a, corner) | is_at(b, corner) | is_at(c, corner)
}
