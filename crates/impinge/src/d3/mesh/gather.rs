//! Hands out the triangles around a body, for callers that test them many times.

use glam::Vec3;

use super::kernels::{Handful, Triangles};
use super::placement::Placement;
use super::{Body, Surface};
use crate::d3::{Aabb, D3};
use crate::frame::{Frame, extents_to_world, to_world};
use crate::lanes::*;
use crate::tree::Region;

impl Surface {
    /// Visits the triangles whose bounds meet a box, and perhaps more. Both are in the body's frame, and the
    /// visitor also gets the same triangles in the surface's own space.
    #[inline(always)]
    pub fn each_handful<S: Simd>(
        &self,
        simd: S,
        frame: &Frame<D3>,
        body: &Body,
        (middle, half): (Vec3, Vec3),
        mut visit: impl FnMut(&Handful<Native<S>>, &Triangles<Native<S>>),
    ) {
        let placement = Placement::new(simd, self, frame, body);
        let half = extents_to_world::<D3>(&placement.basis, half) + Vec3::splat(placement.slack());
        let centre = placement.centre + to_world::<D3>(&placement.basis, middle);
        let bounds = Aabb::around(centre / frame.scale, half / frame.scale);
        self.each_hand(
            simd,
            &Region::exact(bounds),
            0.0,
            |_| bounds,
            #[inline(always)]
            |hand, limit| {
                visit(&placement.handful(simd, hand), &hand.triangles);
                limit
            },
        );
    }
}
