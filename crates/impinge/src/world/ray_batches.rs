//! Many rays against a world. The meshes that most of them reach, such as the level, take them all at once.

use arrayvec::ArrayVec;

use super::queries::{Query, beats};
use super::{Dim, Filter, World, WorldHit};
use crate::aabb::Aabb;
use crate::hit::Hit;
use crate::ray::Ray;
use crate::shape::{Concave, Form};
use crate::space::Vector;
use crate::tree::{Region, STOP};

/// How many rays are sent ahead to find such meshes, at the least and at most, and how many colliders each looks at.
const SCOUTS: [usize; 2] = [4, 12];
const SCOUTED_COLLIDERS: usize = 32;
/// Fewer rays than this do not repay the scouts.
const SMALLEST_BATCH: usize = 32;

/// The slots of the meshes that take all rays at once.
type Shared = ArrayVec<usize, 4>;

impl<D: Dim> World<D> {
    pub(super) fn first_ray_hits(&self, rays: &[Ray<D>], filter: &Filter<'_>, hits: &mut [Option<WorldHit<D>>]) {
        hits.fill(None);
        let shared = self.shared_meshes(rays, filter);
        for &slot in &shared {
            let info = self.store.info(slot);
            self.cast_together(slot, rays, false, |place, hit| {
                if beats(hit.distance, slot, hits[place]) {
                    hits[place] = Some(hit.on(info));
                }
            });
        }
        self.with_others(&shared, filter, |others| {
            self.improve_hits(rays.iter().copied().map(Query::Ray), others, hits)
        });
    }

    pub(super) fn blocked_rays(&self, rays: &[Ray<D>], filter: &Filter<'_>, blocked: &mut [bool]) {
        blocked.fill(false);
        let shared = self.shared_meshes(rays, filter);
        for &slot in &shared {
            self.cast_together(slot, rays, true, |place, _| blocked[place] = true);
        }
        self.with_others(&shared, filter, |others| self.block_rays(rays, others, blocked));
    }

    /// Some of the meshes that over a third of the scouts reach. The choice changes no answer.
    fn shared_meshes(&self, rays: &[Ray<D>], filter: &Filter<'_>) -> Shared {
        let mut reached = ArrayVec::<usize, { SCOUTS[1] * SCOUTED_COLLIDERS }>::new();
        let count = (rays.len() / SMALLEST_BATCH).clamp(SCOUTS[0], SCOUTS[1]);
        if D::AXES == 3 && rays.len() >= SMALLEST_BATCH {
            for ray in rays.iter().step_by(rays.len() / count).take(count) {
                let mut left = SCOUTED_COLLIDERS;
                self.visit(Query::Ray(*ray).course().probe(), filter, ray.length, |slot, limit| {
                    reached.extend(self.concave(slot).is_some_and(Concave::gains_from_batches).then_some(slot));
                    left -= 1;
                    if left == 0 { STOP } else { limit }
                });
            }
        }
        reached.sort_unstable();
        let popular = reached.chunk_by(usize::eq).filter(|scouts| scouts.len() > count / 3);
        popular.map(|scouts| scouts[0]).take(Shared::new().capacity()).collect()
    }

    /// Calls `cast` with a filter that leaves out the shared meshes, unless the layers hold nothing else.
    fn with_others(&self, shared: &Shared, filter: &Filter<'_>, cast: impl FnOnce(&Filter<'_>)) {
        if shared.is_empty() {
            return cast(filter);
        }
        let everywhere = Region::new(&Aabb::<D>::around(D::Vector::ZERO, D::Vector::splat(f32::MAX)));
        let (on_layers, mut found) = (Filter::new(filter.layers).with_triggers(), false);
        self.visit((D::Vector::ZERO, |_| everywhere), &on_layers, 0.0, |slot, limit| {
            found = !shared.contains(&slot);
            if found { STOP } else { limit }
        });
        let is_other = |slot: usize| !shared.contains(&slot) && filter.passes(&self.store, slot);
        if found {
            cast(&on_layers.with_predicate(&|collider| is_other(collider.id.index())));
        }
    }

    fn cast_together(&self, slot: usize, rays: &[Ray<D>], any_will_do: bool, mut visit: impl FnMut(usize, &Hit<D>)) {
        let concave = self.concave(slot).expect("only concave shapes are shared");
        concave.cast_rays(&self.store.placed(slot).frame, rays, any_will_do, &mut |hits| {
            hits.iter().for_each(|(place, hit)| visit(*place, hit))
        });
    }

    fn concave(&self, slot: usize) -> Option<&D::Concave> {
        if let Form::Concave(concave) = &self.store.bodies[slot].shape.0 { Some(concave) } else { None }
    }
}
