//! Whether a surface goes on beyond the place where one of its triangles pushes a shape out.

use glam::Vec3;

use super::{Core, Triangles, Vectors, capsule};
use crate::lanes::*;
use crate::space::{Vector, least, most};
use crate::tolerance;

/// A place on a triangle's edge, where it pushes along `normal`.
pub struct Spot {
    pub point: Vec3,
    normal: Vec3,
    /// The edge's ends, or twice the corner that the point is at.
    ends: [Vec3; 2],
    /// How far along the normal the triangle goes on from the point.
    top: f32,
    /// How near another triangle must come to meet it there.
    pub reach: f32,
    /// The slope that rounding in the normal can give to what is level.
    blur: f32,
}

impl Spot {
    /// `place` is as in [`Touches`](super::solid::Touches).
    #[inline(always)]
    pub fn new(core: &Core, corners: &[Vec3; 3], (point, place): (Vec3, f32), (normal, gap): (Vec3, f32)) -> Self {
        let [a, b, c] = [corners[0] - point, corners[1] - point, corners[2] - point];
        let size = Vector::max_element(Vector::max(Vector::max(a.abs(), b.abs()), c.abs()));
        // A round shape's normal is the way from its axis, which is the less sure the shorter it is.
        let from_axis = gap + core.radius;
        let wobble = least(tolerance::BOUNDS_SLACK * size / from_axis, tolerance::FLAT_EDGE);
        let blur = tolerance::SAME_NORMAL as f32 + if core.radius > 0.0 { most(wobble, 0.0) } else { 0.0 };
        let first = place as usize;
        Self {
            point,
            normal,
            ends: [corners[first % 3], corners[(first + usize::from(place > first as f32)) % 3]],
            top: most(most(Vector::dot(normal, a), Vector::dot(normal, b)), Vector::dot(normal, c)),
            reach: 2.0 * (blur * size + core.least_tolerance()),
            blur,
        }
    }

    /// Whether one of these triangles meets it, and goes on from there further along its normal.
    #[inline(always)]
    pub fn is_overtopped<F: Lanes>(&self, simd: F::Simd, triangles: &Triangles<F>, lanes: F::Mask) -> bool {
        let seen = triangles.seen_from(WideOf::splat(simd, self.point));
        let ([a, b, c], boxes) = (seen.heights(WideOf::splat(simd, self.normal)), seen.boxes());
        let rises = lanes & (a.most(b).most(c) - self.top).simd_gt(seen.reach() * self.blur);
        // Mostly it is a neighbour that has the same corners.
        if (rises & has_corner(triangles, self.ends[0]) & has_corner(triangles, self.ends[1])).any_true() {
            return true;
        }
        let near = rises & boxes.min.most(-boxes.max).max_element().simd_le(self.reach);
        near.any_true() && {
            let gaps = capsule::gaps(simd, &Core::POINT, &seen, F::Mask::splat(simd, false)).0.gap;
            (near & gaps.simd_le(self.reach)).any_true()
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
