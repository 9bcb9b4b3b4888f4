//! One update: from the poses of this moment to enters and exits.

use super::clock::Stamp;
use super::index::{Forest, Search, Share};
use super::narrow::{Findings, Judge};
use super::pairs::key;
use super::store::{Class, Store};
use super::{Dim, Events, ExitReason, Pair, World, radix};
use crate::space::Space;
use crate::{Layer, LayerMask, LayerMatrix};

/// Idle colliders are looked for once in this many frames.
const REST_PERIOD: u64 = 16;

/// The working memory of updates.
#[derive(Debug, Default)]
pub struct Workshop<D: Space> {
    workers: Vec<Worker<D>>,
    lists: [Vec<u64>; 2],
}

/// Finds one share of the pairs.
#[derive(Debug, Default)]
struct Worker<D: Space> {
    search: Search,
    findings: Findings<D>,
    spare: Vec<u64>,
}

/// What all workers read.
struct Scene<'a, D: Dim> {
    store: &'a Store<D>,
    forest: &'a Forest<D>,
    matrix: &'a LayerMatrix,
    overlapped: &'a [u64],
}

impl<D: Dim> Worker<D> {
    fn find(&mut self, scene: &Scene<'_, D>, share: Share) {
        let mut judge = Judge::new(scene.store, scene.matrix, scene.overlapped, &mut self.findings);
        self.search.run(scene.forest, scene.matrix, share, &mut |pairs| judge.consider(pairs));
        judge.finish();

        let Findings { overlapping, crossings, .. } = &mut self.findings;
        key::sort(overlapping, &mut self.spare, scene.store.tags.len());
        crossings.sort_unstable_by_key(|crossing| crossing.pair);
        // A pair that crossed and came out again enters now, and exits at the next update.
        let crossed = crossings.iter().filter(|crossing| crossing.goes_in).map(|crossing| crossing.pair);
        self.spare.clear();
        self.spare
            .extend(crossed.filter(|pair| overlapping.binary_search(pair).is_err()).map(|pair| pair | key::ENDING));
        radix::merge_into(overlapping, &self.spare);
    }
}

impl<D: Dim> World<D> {
    pub(super) fn run_update(&mut self, events: &mut Events<D>) {
        if self.matrix == self.seen_matrix {
            self.rest_idle_colliders();
        } else {
            self.wake_for_matrix();
        }
        if !self.pairs.woken.is_empty() {
            self.pairs.wake(&mut self.workshop.0.lists, self.store.tags.len());
        }
        self.refit();
        self.find_pairs();
        self.report(events);
        self.store.finish_frame();
    }

    fn rest_idle_colliders(&mut self) {
        let Self { store, pairs, workshop, .. } = self;
        if !store.clock.frame.is_multiple_of(REST_PERIOD) && !self.has_just_filled {
            return;
        }
        let (clock, tags) = (store.clock, &mut store.tags);
        let rests = |slot: usize| {
            clock.is_idle(tags[slot].stamp).then(|| {
                tags[slot].stamp = Stamp::RESTING;
                store.classes[slot].layer
            })
        };
        if self.index.edit().rest(rests, &mut workshop.0.lists[0]) {
            pairs.rest(|slot| tags[slot].stamp == Stamp::RESTING, &mut workshop.0.lists, tags.len());
        }
    }

    /// Resting pairs are never looked at, so for each pair of layers that has changed, the smaller layer wakes.
    fn wake_for_matrix(&mut self) {
        let mut counts = [0; Layer::COUNT];
        self.store.living().for_each(|slot| counts[self.store.classes[slot].layer.index()] += 1);
        let mut waking = LayerMask::NONE;
        for a in LayerMask::ALL.iter() {
            for b in LayerMask::from_bits(self.matrix.row(a).bits() ^ self.seen_matrix.row(a).bits()).iter() {
                waking = waking | std::cmp::min_by_key(a, b, |layer| (counts[layer.index()], *layer));
            }
        }
        for slot in 0..self.store.tags.len() {
            if self.store.is_alive(slot) && waking.contains(self.store.classes[slot].layer) {
                self.touch(slot);
            }
        }
        self.seen_matrix.clone_from(&self.matrix);
    }

    fn refit(&mut self) {
        let forest = self.index.edit();
        // A level that has just been loaded rests at the next update, without waiting for the period.
        self.has_just_filled = std::mem::take(&mut forest.newcomers) > forest.active / 2;
        forest.regroup(&self.store, &self.matrix, &mut self.workshop.0.lists[0]);
        forest.refit(&self.store, self.store.swept > 0);
        self.index.settle();
    }

    fn find_pairs(&mut self) {
        let Self { store, matrix, pairs, .. } = self;
        let forest = self.index.get(store);
        let scene = Scene { store, forest, matrix, overlapped: &pairs.active };
        let Workshop { workers, lists: [exited, _] } = &mut self.workshop.0;
        workers.resize_with(1, Worker::default);
        workers[0].find(&scene, Share { index: 0, count: 1 });
        pairs.replace(&mut workers[0].findings.overlapping, exited);
    }

    fn report(&self, events: &mut Events<D>) {
        let (store, Workshop { workers, lists: [exited, _] }) = (&self.store, &self.workshop.0);
        events.clear();
        events.exited.extend(exited.iter().map(|&pair| {
            let slots = key::slots(pair);
            Pair { reason: Some(self.exit_reason(slots)), ..Pair::new(slots.map(|slot| store.former_info(slot))) }
        }));
        let entered = &self.pairs.entered;
        events.entered.extend(entered.iter().map(|&pair| Pair::new(key::slots(pair).map(|slot| store.info(slot)))));
        for crossing in &workers[0].findings.crossings {
            if let Ok(index) = entered.binary_search_by_key(&crossing.pair, |pair| pair & !key::ENDING) {
                events.entered[index].impact = Some(crossing.impact);
            }
        }
    }

    #[inline]
    fn exit_reason(&self, slots: [usize; 2]) -> ExitReason {
        let store = &self.store;
        let [a, b] = slots.map(|slot| store.classes[slot]);
        if !slots.iter().all(|&slot| store.is_alive(slot)) {
            ExitReason::Removed
        } else if a.has(Class::DISABLED) || b.has(Class::DISABLED) {
            ExitReason::Disabled
        } else if self.matrix.collides(a.layer, b.layer) {
            ExitReason::Parted
        } else if slots.map(|slot| store.former_info(slot).layer) != [a.layer, b.layer] {
            ExitReason::LayerChanged
        } else {
            ExitReason::MatrixChanged
        }
    }
}
