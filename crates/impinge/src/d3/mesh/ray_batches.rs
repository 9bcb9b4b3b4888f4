//! Many rays against one surface.

use super::Surface;
use super::leaves::{Leaves, Patchwork};
use super::rays::{Aim, First, Stance};
use crate::d3::{D3, Hit, Ray};
use crate::frame::Frame;
use crate::lanes::*;
use crate::tree::{Arrival, Picks, STOP, WAVE, Wave};

/// A ray, a leaf, and the lanes there that it may cross.
#[derive(Clone, Copy, Default)]
struct Candidates {
    leaf: u32,
    ray: u16,
    lanes: u16,
}

/// Offers each ray's crossings in the leaf that it has come to, with no branch on how many it has.
#[simd]
#[inline(never)]
fn cross_leaves<S: Simd>(
    simd: S,
    leaves: &impl Patchwork,
    arrivals: &[Arrival],
    aims: &[Aim; WAVE],
    firsts: &mut [First; WAVE],
) {
    let mut candidates = Picks::<Candidates>::new();
    for &Arrival { target: leaf, walk: ray, .. } in arrivals {
        let aim = &aims[usize::from(ray) % WAVE];
        let lanes = leaves.with_patch(
            simd,
            leaf,
            aim.rim,
            #[inline(always)]
            |patch| aim.shear.candidates(simd, patch),
        );
        candidates.push_if(lanes != 0, Candidates { leaf, ray, lanes: lanes as u16 });
    }
    while !candidates.is_empty() {
        candidates.retain(
            #[inline(always)]
            |Candidates { leaf, ray, lanes }| {
                let (ray, lane) = (usize::from(*ray) % WAVE, lanes.trailing_zeros() as usize % LANES);
                leaves.with_patch(
                    simd,
                    *leaf,
                    aims[ray].rim,
                    #[inline(always)]
                    |patch| {
                        firsts[ray].offer(*leaf, patch, &aims[ray].shear.crossing(patch, lane));
                    },
                );
                *lanes &= *lanes - 1;
                *lanes != 0
            },
        );
    }
}

impl Surface {
    /// Calls `visit(place, hit)` with what [`cast_ray`](Self::cast_ray) gives, for each ray that hits. With
    /// `any_will_do`, a hit need not be the nearest.
    pub fn cast_rays(&self, frame: &Frame<D3>, rays: &[Ray], any_will_do: bool, visit: &mut dyn FnMut(usize, Hit)) {
        wide!(simd => {
            let (frame, mut wave) = (Stance::of(simd, frame), Wave::new(simd));
            for (start, rays) in (0..).step_by(WAVE).zip(rays.chunks(WAVE)) {
                let (firsts, mut found) = (self.first_crossings(simd, &mut wave, frame, rays, any_will_do), Picks::new());
                for (ray, first) in firsts[..rays.len()].iter().enumerate() {
                    found.push_if(first.is_found(), ray);
                }
                for &ray in found.take() {
                    visit(start + ray, self.ray_hit(frame, &rays[ray], &firsts[ray]));
                }
            }
        });
    }

    #[inline(always)]
    fn first_crossings<S: Simd>(
        &self,
        simd: S,
        wave: &mut Wave<S>,
        frame: Stance<'_>,
        rays: &[Ray],
        any_will_do: bool,
    ) -> [First; WAVE] {
        let filler = self.local_ray(simd, frame, &rays[0]);
        let (mut paths, mut aims) = ([filler.path; WAVE], [filler.aim; WAVE]);
        let (mut firsts, mut limits) = ([First::within(0.0); WAVE], [0.0; WAVE]);
        for (place, ray) in rays.iter().enumerate().take(WAVE) {
            let local = self.local_ray(simd, frame, ray);
            (paths[place], aims[place]) = (local.path, local.aim);
            (firsts[place], limits[place]) = (First::within(ray.length), ray.length);
        }

        let foresee = |leaf| self.leaves.prefetch(simd, leaf);
        wave.walk(
            simd,
            &self.tree,
            &paths[..rays.len()],
            &mut limits,
            foresee,
            #[inline(always)]
            |arrivals, limits| {
                match &self.leaves {
                    Leaves::Mesh { patches, .. } => cross_leaves(simd, patches, arrivals, &aims, &mut firsts),
                    Leaves::Grid(grid) => cross_leaves(simd, grid, arrivals, &aims, &mut firsts),
                }
                for arrival in arrivals {
                    let ray = usize::from(arrival.walk) % WAVE;
                    limits[ray] = if any_will_do && firsts[ray].is_found() { STOP } else { firsts[ray].distance() };
                }
            },
        );
        firsts
    }
}
