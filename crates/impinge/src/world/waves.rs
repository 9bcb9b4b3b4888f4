//! Many rays or casts through the world's trees at once.

use std::cell::Cell;

use super::index::{Course, Errands};
use super::queries::Query;
use super::{Dim, Filter, World, WorldHit};
use crate::ray::Ray;
use crate::tree::{STOP, WAVE};

/// Each query that waits has the place of its answer, and the distance of any hit that it must beat.
struct Batch<'a, D: Dim, Waiting, Visit> {
    waiting: Waiting,
    under_way: [Option<(usize, Query<'a, D>)>; WAVE],
    visit: Visit,
}

impl<'a, D: Dim, Waiting, Visit> Errands<D> for Batch<'a, D, Waiting, Visit>
where
    Waiting: Iterator<Item = (usize, Query<'a, D>, Option<f32>)>,
    Visit: FnMut(usize, &Query<'a, D>, usize, f32) -> f32,
{
    fn start(&mut self, walk: usize) -> Option<Course<D>> {
        let (place, query, limit) = self.waiting.next()?;
        let course = self.under_way[walk].insert((place, query)).1.course();
        Some(Course { limit: limit.unwrap_or(course.limit), ..course })
    }

    fn visit(&mut self, walk: usize, slot: usize, limit: f32) -> f32 {
        let (place, query) = self.under_way[walk].as_ref().expect("the walk has started");
        (self.visit)(*place, query, slot, limit)
    }
}

impl<D: Dim> World<D> {
    /// Replaces each hit by its query's first one, if that comes before it.
    #[inline]
    pub(super) fn improve_hits<'a>(
        &self,
        queries: impl Iterator<Item = Query<'a, D>>,
        filter: &Filter<'_>,
        hits: &mut [Option<WorldHit<D>>],
    ) {
        let hits = Cell::from_mut(hits).as_slice_of_cells();
        let limit = |place: usize| hits[place].get().map(|hit| hit.distance);
        let waiting = queries.enumerate().map(|(place, query)| (place, query, limit(place)));
        self.visit_each(hits.len(), waiting, filter, |place, query, slot, limit| {
            self.improve_hit(query, slot, limit, &hits[place])
        });
    }

    /// Sets the answer of each ray that is blocked.
    pub(super) fn block_rays(&self, rays: &[Ray<D>], filter: &Filter<'_>, blocked: &mut [bool]) {
        let blocked = Cell::from_mut(blocked).as_slice_of_cells();
        let open = rays.iter().enumerate().filter(|(place, _)| !blocked[*place].get());
        let waiting = open.map(|(place, &ray)| (place, Query::Ray(ray), None));
        self.visit_each(rays.len(), waiting, filter, |place, _, slot, limit| {
            blocked[place].set(self.store.placed(slot).cast_ray_any(rays[place]));
            if blocked[place].get() { STOP } else { limit }
        });
    }

    /// Calls `visit(place, query, slot, limit)` as [`visit`](Self::visit) would, for each of about `count` queries.
    #[inline]
    fn visit_each<'a>(
        &self,
        count: usize,
        waiting: impl Iterator<Item = (usize, Query<'a, D>, Option<f32>)>,
        filter: &Filter<'_>,
        mut visit: impl FnMut(usize, &Query<'a, D>, usize, f32) -> f32,
    ) {
        let visit = |place, query: &Query<'a, D>, slot, limit| {
            if filter.passes(&self.store, slot) { visit(place, query, slot, limit) } else { limit }
        };
        let (forest, mut batch) = (self.index.get(&self.store), Batch { waiting, under_way: [None; WAVE], visit });
        if count >= WAVE && forest.gains_from_waves(filter.layers) {
            return forest.visit_together(filter.layers, &mut batch);
        }
        while let Some(course) = batch.start(0) {
            forest.visit(course.probe(), filter.layers, course.limit, &mut |slot, limit| batch.visit(0, slot, limit));
        }
    }
}
