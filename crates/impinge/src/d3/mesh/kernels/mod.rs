//! Queries against many triangles, one to a lane. A lane's result never depends on the other lanes.

mod capsule;
mod cuboid;
mod cylinder;
mod hull;
mod planes;
mod ray;
mod seams;
mod slabs;
mod solid;
mod triangles;

pub use cylinder::Cylinder;
use glam::Vec3;
pub use hull::Polyhedron;
use planes::Planes;
pub use ray::{Crossing, Encounters, Shear};
pub use seams::{Neighbours, Spots};
pub use slabs::{Parting, Slab, Span};
pub use solid::{FACE_TILT, Solid, doubtful_lanes, touches};
pub use triangles::{Handful, Triangles, Vectors, is_normal, stored_corners, stored_vector};

use crate::lanes::*;
use crate::space::Vector;
use crate::tolerance;

/// A sphere, a capsule along Y or a box, at the origin and unrotated. Kernels take triangles in its frame.
#[derive(Clone, Copy, Debug)]
pub struct Core {
    pub half: Vec3,
    /// Zero for a box.
    pub radius: f32,
    /// The longest that a triangle is. All share one tolerance, or a slide from a large one would catch on a small one.
    pub grain: f32,
    /// The largest magnitude in the positions that the triangles' corners were worked out from.
    pub coordinate: f32,
}

/// The triangle that a core meets first, or lies nearest to or deepest in. Of equals, the lowest.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub triangle: u32,
    /// How far the core travels or the gap reaches. Below zero, it is how deep the two overlap.
    pub distance: f32,
    /// On the triangle.
    pub point: Vec3,
    /// Towards the core.
    pub normal: Vec3,
}

impl Core {
    pub const POINT: Self = Self { half: Vec3::ZERO, radius: 0.0, grain: 0.0, coordinate: 0.0 };

    /// Whether any of these lanes is deeper in it than the tolerance.
    #[inline(always)]
    pub fn overlaps<F: Lanes>(&self, simd: F::Simd, triangles: &Triangles<F>, lanes: F::Mask) -> bool {
        let planes = Planes::new(simd, self, triangles);
        let lanes = lanes & !planes.are_clear(self);
        if !lanes.any_true() {
            return false;
        }
        if (lanes & planes.are_deep(simd, self, triangles)).any_true() {
            return true;
        }
        let gaps = self.side_gaps(simd, triangles);
        let lanes = lanes & gaps.simd_lt(self.radius);
        if !lanes.any_true() {
            false
        } else if self.is_box() {
            cuboid::overlaps(simd, self, triangles, lanes, gaps)
        } else if self.is_sphere() {
            capsule::overlaps::<F, true>(simd, self, triangles, lanes)
        } else {
            capsule::overlaps::<F, false>(simd, self, triangles, lanes)
        }
    }

    /// For a point: the nearest triangle, if it is within `limit`.
    #[inline(always)]
    pub fn nearest<F: Lanes>(&self, simd: F::Simd, handful: &Handful<F>, limit: f32) -> Option<Touch> {
        let lanes = handful.lanes & self.within(simd, &handful.triangles, limit);
        if lanes.any_true() { capsule::nearest_to_point(simd, self, handful, lanes, limit) } else { None }
    }

    /// The first touch within `limit` along a unit direction, among the triangles that the core would go on to
    /// overlap. If it overlaps some from the start, the deepest of those. Only they count if `limit` is negative.
    #[inline(always)]
    pub fn sweep<F: Lanes>(&self, simd: F::Simd, handful: &Handful<F>, direction: Vec3, limit: f32) -> Option<Touch> {
        if self.is_box() {
            cuboid::sweep(simd, self, handful, direction, limit)
        } else if self.is_sphere() {
            capsule::sweep::<F, true>(simd, self, handful, direction, limit)
        } else {
            capsule::sweep::<F, false>(simd, self, handful, direction, limit)
        }
    }

    /// Every lane's gap, and for a capsule the triangle's nearest point. For a box that stands clear, it is the widest
    /// gap along any of the axes that can part the two, which may be less than their distance.
    ///
    /// A caller that has kept [`Triangles::across`] hands it in.
    #[inline(always)]
    pub fn gaps<F: Lanes>(
        &self,
        simd: F::Simd,
        triangles: &Triangles<F>,
        across: Option<&(Vectors<F>, F)>,
        lanes: F::Mask,
    ) -> (Parting<F>, Vectors<F>) {
        if self.is_box() {
            (cuboid::full_parting(simd, self, triangles, lanes, f32::INFINITY), triangles.0[0])
        } else {
            capsule::gaps(simd, self, triangles, across, lanes)
        }
    }

    /// Where it touches the triangles in these lanes, given what [`gaps`](Self::gaps) found.
    #[inline(always)]
    pub fn touching_points<F: Lanes>(
        &self,
        triangles: &Triangles<F>,
        lanes: u64,
        parting: &Parting<F>,
        mut nearest: Vectors<F>,
    ) -> Vectors<F> {
        for lane in set_bits(if self.is_box() { lanes } else { 0 }) {
            let point = cuboid::resting_point(self, triangles.lane(lane), parting.gap[lane], parting.normal.lane(lane));
            nearest = WideOf::splat(nearest[0].token(), point)
                .or_else(F::Mask::from_bitmask(nearest[0].token(), 1 << lane), nearest);
        }
        nearest
    }

    /// The tolerance for the triangles close by.
    #[inline(always)]
    pub fn least_tolerance(&self) -> f32 {
        tolerance::overlap(self.size() + self.grain, self.coordinate)
    }

    #[inline(always)]
    fn tolerance<F: Lanes>(&self, simd: F::Simd, triangles: &Triangles<F>) -> F {
        let reach = triangles.0[0].abs().max_element().most(F::splat(simd, self.grain));
        tolerance::overlap(reach + self.size(), F::splat(simd, self.coordinate))
    }

    #[inline(always)]
    pub fn size(&self) -> f32 {
        Vector::max_element(self.half) + self.radius
    }

    #[inline(always)]
    fn is_box(&self) -> bool {
        self.half.x != 0.0 || self.half.z != 0.0
    }

    #[inline(always)]
    fn is_sphere(&self) -> bool {
        self.half.y == 0.0 && !self.is_box()
    }

    /// The widest gap along its own axes, leaving out its radius.
    #[inline(always)]
    fn side_gaps<F: Lanes>(&self, simd: F::Simd, triangles: &Triangles<F>) -> F {
        let boxes = triangles.boxes();
        (boxes.min.most(-boxes.max) - WideOf::splat(simd, self.half)).max_element()
    }

    /// The lanes whose bounds come within `limit` on every axis, give or take the tolerance.
    #[inline(always)]
    pub fn within<F: Lanes>(&self, simd: F::Simd, triangles: &Triangles<F>, limit: f32) -> F::Mask {
        let gaps = self.side_gaps(simd, triangles);
        (gaps * (1.0 - tolerance::TREE_SLACK)).simd_le(limit + self.radius + self.least_tolerance())
    }
}

/// Whether a point is surely on the inner side of all three edges. `across` is a normal on the front.
#[inline(always)]
fn is_over_face<F: Lanes>(triangles: &Triangles<F>, across: Vectors<F>, point: Vectors<F>, tolerance: F) -> F::Mask {
    let mut is_over = F::Mask::splat(tolerance.token(), true);
    for (corner, edge) in triangles.0.into_iter().zip(triangles.edges()) {
        is_over &= across.cross(edge).dot(point - corner).simd_gt(inside_margin(across, edge, tolerance));
    }
    is_over
}

/// How far along `across.cross(edge)` a point is surely on the inner side of an edge. Without it, rounding would draw
/// out a sliver's tip.
#[inline(always)]
fn inside_margin<F: Lanes>(across: Vectors<F>, edge: Vectors<F>, tolerance: F) -> F {
    edge.abs().max_element() * (across.abs().max_element() * (tolerance * 0.5))
}

/// The lowest of the lanes where `values` is least.
#[inline(always)]
pub fn least_lane<F: Lanes>(values: F, lanes: F::Mask) -> Option<usize> {
    if !lanes.any_true() {
        return None;
    }
    let winners = lanes & values.simd_eq(least_value(values, lanes));
    Some(winners.to_bitmask().trailing_zeros() as usize % F::LEN)
}

#[inline(always)]
fn least_value<F: Lanes>(values: F, lanes: F::Mask) -> f32 {
    lanes.select(values, F::splat(values.token(), f32::INFINITY)).reduce_min()
}
