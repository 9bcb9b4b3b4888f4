//! Many rays against one surface.

use super::Surface;
use super::leaves::{Leaves, Patchwork};
use super::rays::{Aim, First, Stance};
use crate::d3::{D3, Hit, Ray};
use crate::frame::Frame;
use crate::lanes::*;
use crate::tree::{Arrival, Picks, WAVE, Wave};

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
    for arrival in arrivals {
        let (leaf, ray, aim) = (arrival.target, arrival.walk() as u16, &aims[arrival.walk()]);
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
    /// Calls `visit(place, hit)` with what [`cast_ray`](Self::cast_ray) gives, for each ray that hits, in no set order.
    /// With `any_will_do`, a hit need not be the nearest.
    pub fn cast_rays(&self, frame: &Frame<D3>, rays: &[Ray], any_will_do: bool, visit: &mut dyn FnMut(usize, Hit)) {
        wide!(simd => {
            let (frame, mut wave) = (Stance::of(simd, frame), Wave::new(simd, &self.tree));
            let (mut aims, mut firsts, mut places) = ([Aim::default(); WAVE], [First::within(0.0); WAVE], [0; WAVE]);
            let mut waiting = rays.iter().enumerate();
            loop {
                for (turn, (place, ray)) in (0..wave.ended().len()).zip(&mut waiting) {
                    let (walk, local) = (wave.ended()[turn] % WAVE, self.local_ray(simd, frame, ray));
                    (aims[walk], firsts[walk], places[walk]) = (local.aim, First::within(ray.length), place);
                    wave.probes[walk] = local.path;
                    wave.start(simd, walk, &self.tree, ray.length);
                }
                if wave.is_over() {
                    return;
                }
                wave.step(simd);
                if self.is_large {
                    wave.at_nodes().iter().for_each(|arrival| self.tree.prefetch(simd, arrival.target));
                    wave.at_leaves().iter().for_each(|arrival| self.leaves.prefetch(simd, arrival.target));
                }

                let mut found = Picks::new();
                wave.ended().iter().for_each(|&walk| found.push_if(firsts[walk % WAVE].is_found(), walk as u8));
                for walk in found.items().iter().map(|&walk| usize::from(walk) % WAVE) {
                    visit(places[walk], self.ray_hit(frame, &rays[places[walk]], &firsts[walk]));
                }

                match &self.leaves {
                    Leaves::Mesh { patches, .. } => cross_leaves(simd, patches, wave.at_leaves(), &aims, &mut firsts),
                    Leaves::Grid(grid) => cross_leaves(simd, grid, wave.at_leaves(), &aims, &mut firsts),
                }
                for turn in 0..wave.at_leaves().len() {
                    let walk = wave.at_leaves()[turn].walk();
                    wave.limit(walk, firsts[walk].distance(), any_will_do & firsts[walk].is_found());
                }
            }
        });
    }
}
