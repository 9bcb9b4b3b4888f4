//! One update: from the poses of this moment to enters and exits.

use super::clock::Stamp;
use super::events::Entry;
use super::index::{Refit, RollCall, Roster, Search, Share};
use super::narrow::{Findings, Judge};
use super::pairs::{Borders, Changes, key};
use super::store::{Class, ask_for};
use super::{Dim, Events, ExitReason, World};
use crate::lanes::wide;
use crate::space::Space;
use crate::{Layer, LayerMask, parallel};

/// Idle colliders are looked for once in this many frames.
const REST_PERIOD: u64 = 16;
/// How many active colliders and tested pairs, together, are worth a thread.
const WORKER_SHARE: usize = 24_576;

/// The working memory of updates.
#[derive(Debug, Default)]
pub struct Workshop<D: Space> {
    workers: Vec<Worker<D>>,
    /// One for each worker.
    changes: Vec<Changes>,
    roll_call: RollCall<D>,
    lists: [Vec<u64>; 2],
}

/// Finds one share of the pairs.
#[derive(Debug, Default)]
// Workers write their own fields all the time, so no two share a cache line.
#[repr(align(128))]
struct Worker<D: Space> {
    search: Search,
    findings: Findings<D>,
}

impl<D: Space> Workshop<D> {
    /// How many workers so many active colliders, and the last update's pairs, have work for.
    fn wanted(&self, active: usize) -> usize {
        let shares = (active + self.workers.iter().map(|worker| worker.findings.tested).sum::<usize>()) / WORKER_SHARE;
        if shares < 2 { 1 } else { parallel::threads().min(shares).min(parallel::MAX_SHARES) }
    }

    #[inline]
    fn hire(&mut self, count: usize) {
        if self.workers.len() != count {
            self.workers.resize_with(count, Worker::default);
            self.changes.resize_with(count, Changes::default);
        }
    }
}

impl<D: Dim> World<D> {
    pub(super) fn run_update(&mut self, events: &mut Events<D>) {
        if !std::mem::take(&mut self.has_lent_matrix) || self.matrix == self.seen_matrix {
            self.rest_idle_colliders();
        } else {
            self.wake_for_matrix();
        }
        if !self.pairs.woken.is_empty() {
            self.pairs.wake(&mut self.workshop.0.lists, self.store.tags.len());
        }
        let forest = self.index.edit();
        // A level that has just been loaded rests at the next update, without waiting for the period.
        self.has_just_filled = std::mem::take(&mut forest.newcomers) > forest.active / 2;
        if let Some(roster) = forest.roster(&self.store) {
            self.find_few_pairs(&roster);
        } else {
            self.refit_trees();
            self.find_pairs();
        }
        self.compare_pairs();
        self.report(events);
        self.store.finish_frame();
        self.leaps.finish_frame();
    }

    fn rest_idle_colliders(&mut self) {
        let Self { store, pairs, workshop, .. } = self;
        if !store.clock.frame.is_multiple_of(REST_PERIOD) && !self.has_just_filled {
            return;
        }
        let forest = self.index.edit();
        // Where nearly all have moved, looking would cost more than the rest could save.
        if store.clock.movers > forest.active - forest.active / 8 {
            return;
        }
        let (clock, tags) = (store.clock, &mut store.tags);
        let rests = |slot: usize| {
            clock.is_idle(tags[slot].stamp).then(|| {
                tags[slot].stamp = Stamp::RESTING;
                store.classes[slot].layer
            })
        };
        if forest.rest(rests, &mut workshop.0.lists[0]) {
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

    fn refit_trees(&mut self) {
        let forest = self.index.edit();
        forest.regroup(&self.store, &self.matrix, &mut self.workshop.0.lists[0]);
        let workers = self.workshop.0.wanted(forest.active);
        self.workshop.0.hire(workers);
        forest.refit(Refit { store: &self.store, paths: self.store.swept > 0, workers });
        self.index.settle();
        self.store.measured.clear();
        self.store.has_measured_many = false;
    }

    fn find_few_pairs(&mut self, roster: &Roster) {
        self.index.put_off();
        self.workshop.0.hire(1);
        let Workshop { workers, roll_call, .. } = &mut self.workshop.0;
        let mut judge = Judge::new(&self.store, &self.matrix, &mut workers[0].findings);
        judge.consider(roster.candidates(&self.store, &self.matrix, roll_call));
        judge.finish(&self.pairs.active);
    }

    fn find_pairs(&mut self) {
        let Self { store, matrix, pairs, .. } = self;
        let forest = self.index.get(store);
        let workers = &mut self.workshop.0.workers;
        let (count, borders) = (workers.len(), Borders::of(&pairs.active, workers.len()));
        parallel::each_chunk_mut(workers, 1, |index, worker| {
            let Worker { search, findings } = &mut worker[0];
            let mut judge = Judge::new(store, matrix, findings);
            search.run(forest, matrix, Share { index, count }, |candidates| judge.consider(candidates));
            judge.finish(&pairs.active);
            borders.group(&mut findings.pairs);
        });
    }

    fn compare_pairs(&mut self) {
        let Self { store, pairs, .. } = self;
        let (Workshop { workers, changes, lists: [joined, _], .. }, slot_count) =
            (&mut self.workshop.0, store.tags.len());
        let found = if let [worker] = &mut workers[..] {
            changes[0].find(&pairs.active, &mut worker.findings.pairs, slot_count);
            &mut worker.findings.pairs
        } else {
            let (borders, found) =
                (Borders::of(&pairs.active, workers.len()), workers.iter().map(|worker| &worker.findings.pairs[..]));
            parallel::join(
                || store.positions.reclaim(),
                || Changes::find_in_shares(changes, &borders, &pairs.active, found, joined, slot_count),
            );
            joined
        };
        pairs.replace(found, &mut changes[0].entered);
    }

    fn report(&self, events: &mut Events<D>) {
        let (store, Workshop { workers, changes, .. }) = (&self.store, &self.workshop.0);
        let (entered, exited) = (&self.pairs.entered, &changes[0].exited);
        events.restart(entered.len(), exited.len());
        self.describe(exited, &mut events.exited, |[a, b]| {
            Entry::new(store.former_info(a), store.former_info(b), Some(self.exit_reason(a, b)))
        });
        self.describe(entered, &mut events.entered, |[a, b]| Entry::new(store.info(a), store.info(b), None));
        for crossing in workers.iter().flat_map(|worker| &worker.findings.crossings) {
            if let Ok(index) = entered.binary_search_by_key(&crossing.pair, |pair| pair & !key::ENDING) {
                events.entered[index].impact = events.impacts.len() as u32;
                events.impacts.push(crossing.impact);
            }
        }
    }

    #[inline]
    fn describe(&self, pairs: &[u64], entries: &mut Vec<Entry>, entry: impl Fn([usize; 2]) -> Entry) {
        for pairs in pairs.chunks(64) {
            if self.store.is_large() {
                wide!(simd => for &pair in pairs {
                    let slots = key::slots(pair).map(|slot| slot as u32);
                    ask_for(simd, &self.store.tags, &slots);
                    ask_for(simd, &self.store.classes, &slots);
                });
            }
            entries.extend(pairs.iter().map(|&pair| entry(key::slots(pair))));
        }
    }

    #[inline]
    fn exit_reason(&self, a: usize, b: usize) -> ExitReason {
        let store = &self.store;
        let (first, second) = (store.classes[a], store.classes[b]);
        if !store.is_alive(a) || !store.is_alive(b) {
            ExitReason::Removed
        } else if first.has(Class::DISABLED) || second.has(Class::DISABLED) {
            ExitReason::Disabled
        } else if self.matrix.collides(first.layer, second.layer) {
            ExitReason::Parted
        } else if store.former_info(a).layer != first.layer || store.former_info(b).layer != second.layer {
            ExitReason::LayerChanged
        } else {
            ExitReason::MatrixChanged
        }
    }
}
