//! Many rays against one surface.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Surface;
use super::kernels::Encounters;
use super::leaves::{Leaves, Patchwork};
use super::rays::{Aim, First, Stance};
use crate::d3::{D3, Ray};
use crate::frame::Frame;
use crate::lanes::*;
use crate::shape::VisitHits;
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
    encounters: &mut Encounters,
) {
    let mut candidates = Picks::<Candidates>::new();
    for arrival in arrivals {
        let (leaf, ray, aim) = (arrival.target(), arrival.walk() as u16, &aims[arrival.walk()]);
        let lanes = leaves.with_patch(
            simd,
            leaf,
            aim.rim,
            #[inline(always)]
            |patch| aim.shear.candidates(simd, patch),
        );
        candidates.push_if(lanes != 0, Candidates { leaf, ray, lanes: lanes as u16 });
    }
    // A ray with more lanes to try goes to the back of the queue.
    let (mut taken, mut tried) = (0, [(0, 0, 0, 0); LANES]);
    while candidates.get(taken).is_some() {
        let mut count = 0;
        while let Some(Candidates { leaf, ray, lanes }) = candidates.get(taken).filter(|_| count < LANES) {
            let (aim, lane) = (&aims[usize::from(ray) % WAVE], lanes.trailing_zeros() as usize % LANES);
            leaves.with_patch(
                simd,
                leaf,
                aim.rim,
                #[inline(always)]
                |patch| {
                    encounters.set(count, &aim.shear, patch, lane);
                    tried[count] = (patch.number(lane), leaf, lane as u16, ray);
                },
            );
            let lanes = lanes & (lanes - 1);
            candidates.push_if(lanes != 0, Candidates { leaf, ray, lanes });
            (count, taken) = (count + 1, taken + 1);
        }
        for (&(triangle, leaf, lane, ray), order) in tried[..count].iter().zip(encounters.orders()) {
            firsts[usize::from(ray) % WAVE].offer(First::new(order, triangle, leaf, lane.into()));
        }
    }
}

/// Visits the hits of up to sixteen rays, which come as their places and their first crossings.
#[simd]
#[inline(never)]
fn report<S: Simd>(
    _simd: S,
    surface: &Surface,
    stance: Stance<'_>,
    rays: &[Ray],
    found: &[(usize, First)],
    visit: &mut VisitHits<'_, D3>,
) {
    let (mut corners, mut normals, mut hits) = (Columns::<9>::ZEROS, Columns::ZEROS, ArrayVec::<_, LANES>::new());
    for (lane, (place, first)) in (0..LANES).zip(found) {
        corners.set(lane, bytemuck::cast(surface.corners_of(first)));
        normals.set(lane, rays[*place].direction.into());
        hits.push((*place, surface.hit_without_normal(&rays[*place], first)));
    }
    for lane in 0..LANES {
        normals.set(lane, stance.normal(bytemuck::cast(corners.get(lane)), normals.get(lane).into()).into());
    }
    for (lane, (_, hit)) in (0..LANES).zip(&mut hits) {
        hit.normal = Vec3::from(normals.get(lane));
    }
    visit(&hits);
}

impl Surface {
    /// Visits what [`cast_ray`](Self::cast_ray) gives, for each ray that hits, in no set order. With
    /// `any_will_do`, a hit need not be the nearest.
    pub fn cast_rays(&self, frame: &Frame<D3>, rays: &[Ray], any_will_do: bool, visit: &mut VisitHits<'_, D3>) {
        wide!(simd => self.cast_in_waves(simd, frame, rays, any_will_do, visit));
    }

    #[inline(always)]
    fn cast_in_waves<S: Simd>(
        &self,
        simd: S,
        frame: &Frame<D3>,
        rays: &[Ray],
        any_will_do: bool,
        visit: &mut VisitHits<'_, D3>,
    ) {
        let (stance, mut wave) = (Stance::of(simd, frame), Wave::new(&self.tree));
        let (mut aims, mut firsts, mut places) = ([Aim::default(); WAVE], [First::within(0.0); WAVE], [0; WAVE]);
        let (mut found, mut count) = ([(0, First::within(0.0)); 2 * WAVE], 0);
        let (mut waiting, mut encounters) = (rays.iter().enumerate(), Encounters::NONE);
        loop {
            for (walk, (place, ray)) in wave.ended().zip(&mut waiting) {
                let local = self.local_ray(simd, stance, ray);
                (aims[walk], firsts[walk], places[walk]) = (local.aim, First::within(ray.length), place);
                wave.probes[walk] = local.path;
                wave.start(walk, &self.tree, ray.length);
            }
            if wave.is_over() {
                return report(simd, self, stance, rays, &found[..count], visit);
            }
            wave.step(simd);
            if self.is_large {
                wave.at_nodes().iter().for_each(|arrival| self.tree.prefetch(simd, arrival.target()));
                wave.at_leaves().iter().for_each(|arrival| self.leaves.prefetch(simd, arrival.target()));
            }

            for walk in wave.ended() {
                found[count % (2 * WAVE)] = (places[walk], firsts[walk]);
                count += usize::from(firsts[walk].is_found());
            }
            while count >= LANES {
                count -= LANES;
                report(simd, self, stance, rays, &found[count..][..LANES], visit);
            }

            let arrivals = wave.at_leaves();
            match &self.leaves {
                Leaves::Mesh { patches, .. } => {
                    cross_leaves(simd, patches, arrivals, &aims, &mut firsts, &mut encounters)
                }
                Leaves::Grid(grid) => cross_leaves(simd, grid, arrivals, &aims, &mut firsts, &mut encounters),
            }
            for (walk, first) in firsts.iter().enumerate() {
                wave.limit(walk, first.distance(), any_will_do & first.is_found());
            }
        }
    }
}
