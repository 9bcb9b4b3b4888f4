//! The flat part of a core that faces a direction.

use arrayvec::ArrayVec;

use super::hull::polygon::beside;
use super::{Convex, Core, DVec3, across, largest_axis, unit};
use crate::lanes::wide;
use crate::tolerance;

/// A larger face is stood for by this many of its corners.
pub const MAX_CORNERS: usize = 12;

/// A point, an edge or a convex polygon, in the world.
pub type Face = ArrayVec<DVec3, MAX_CORNERS>;

impl Convex<'_> {
    /// Fills `face` with the corners, in order, of the face that holds the support and best faces a unit direction.
    pub fn face(&self, direction: DVec3, face: &mut Face) {
        let mut add = |corner: DVec3| face.push(self.centre + corner);
        match &self.core {
            Core::Point => add(DVec3::ZERO),
            Core::Segment { end } => [-*end, *end].into_iter().for_each(add),
            Core::Triangle(corners) => corners.iter().copied().for_each(add),
            Core::Box { axes, half } => {
                let local = axes.to_local(direction);
                let axis = largest_axis(local.abs());
                let middle = axes.0[axis] * half[axis].copysign(local[axis]);
                let side = |axis: usize| axes.0[axis] * half[axis];
                if self.planar {
                    [middle - side(1 - axis), middle + side(1 - axis)].into_iter().for_each(add);
                } else {
                    let (u, v) = (side((axis + 1) % 3), side((axis + 2) % 3));
                    [middle - u - v, middle + u - v, middle + u + v, middle - u + v].into_iter().for_each(add);
                }
            }
            Core::Cylinder { axis, half_height, radius } => {
                let (along, outward) = (axis.dot(direction), unit(axis.cross(direction).cross(*axis)));
                let cap = *axis * half_height.copysign(along);
                if along * along < 0.5 {
                    return [outward * *radius - cap, outward * *radius + cap].into_iter().for_each(add);
                }
                // An octagon in the cap, with a corner at the lowest point of the rim.
                let u = if outward == DVec3::ZERO { across(*axis) } else { outward } * *radius;
                let (v, slant) = (axis.cross(u), std::f64::consts::FRAC_1_SQRT_2);
                let half_turn = [u, (u + v) * slant, v, (v - u) * slant];
                half_turn.into_iter().chain(half_turn.map(|corner| -corner)).for_each(|corner| add(cap + corner));
            }
            Core::Hull { hull, axes, scale } => {
                let place = |corners: &[u32]| {
                    for corner in corners.iter().step_by(corners.len().div_ceil(MAX_CORNERS)) {
                        add(axes.to_world(hull.vertex(*corner as usize) * *scale));
                    }
                };
                wide!(simd => hull.facing(simd, axes.to_local(direction), *scale, place));
                if face.len() > 3 && is_edge_on(face, direction) {
                    keep_tip(face, direction);
                }
            }
        }
    }
}

/// A normal that a polygon's corners go anticlockwise around. Zero for an edge.
#[inline(always)]
pub fn winding(face: &Face) -> DVec3 {
    (face[face.len() / 3] - face[0]).cross(face[2 * face.len() / 3] - face[0])
}

#[inline(always)]
fn is_edge_on(face: &Face, direction: DVec3) -> bool {
    let normal = winding(face);
    normal.dot(direction) * normal.dot(direction) < tolerance::EDGE_ON * tolerance::EDGE_ON * normal.length_squared()
}

/// Leaves the furthest corner and its neighbours. More corners are only nearly in one plane, and along a direction
/// that almost lies in it, they are far from it.
#[cold]
fn keep_tip(face: &mut Face, direction: DVec3) {
    let height = |corner: &usize| face[*corner].dot(direction);
    let tip = (0..face.len()).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
    let [before, after] = beside(tip, face.len());
    *face = [before, tip, after].map(|corner| face[corner]).into_iter().collect();
}
