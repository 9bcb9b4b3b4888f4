//! Hands out the triangles around a body, for callers that test them many times.

use glam::Vec3;

use super::bodies::Placement;
use super::kernels::Triangles;
use super::patch::Patch;
use super::{Body, Surface};
use crate::d3::{Aabb, D3};
use crate::frame::Frame;
use crate::lanes::*;
use crate::tree::{Region, walk};

impl Surface {
    /// Visits the triangles whose bounds meet `within`, as lanes of patches. Both are in the body's frame.
    #[inline(always)]
    pub fn each_patch<S: Simd>(
        &self,
        simd: S,
        frame: &Frame<D3>,
        body: &Body,
        within: &Aabb,
        mut visit: impl FnMut(&Triangles<Floats<S>>, u64, &Patch<'_>),
    ) {
        let (placement, mut scratch) = (Placement::new(self, frame, body), None);
        let half = placement.body.extents_to_world(within.size() * 0.5) + Vec3::splat(placement.slack);
        let centre = placement.body.origin + placement.body.rotate(within.centre());
        walk(
            simd,
            self,
            &Region::new(&Aabb::around(centre / frame.scale, half / frame.scale)),
            0.0,
            #[inline(always)]
            |leaf, limit| {
                let patch = self.leaves.open(simd, leaf, [0.0; 2], &mut scratch);
                let triangles = placement.triangles(simd, &patch);
                let lanes = patch.lanes & triangles.boxes().grown().overlapping(within);
                if lanes != 0 {
                    visit(&triangles, lanes, &patch);
                }
                limit
            },
        );
    }
}
