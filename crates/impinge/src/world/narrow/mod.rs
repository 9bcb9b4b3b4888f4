//! Decides which of the pairs with overlapping bounds really overlap.

mod kernels;
mod route;
mod swept;

use kernels::{Solids, Verdict};
use route::Test;
pub use swept::Crossing;

use super::index::{Candidates, Spans};
use super::pairs::key;
use super::store::{Class, Store, ask_for};
use super::{radix, room};
use crate::LayerMatrix;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;

/// How many pairs gather for one test before it runs.
const BATCH: usize = 256;
/// Below this many pairs, testing each alone is quicker than testing a register of them.
const FEW: usize = 4;

/// The first slots and the second slots of the pairs that wait for a test.
type Queue = [[u32; 2 * BATCH]; 2];

/// What one search for pairs has found, and its working memory.
#[derive(Debug, Default)]
pub struct Findings<D: Space> {
    /// In no set order.
    pub pairs: Vec<u64>,
    pub crossings: Vec<Crossing<D>>,
    /// How many pairs were queued for tests.
    pub tested: usize,
    /// The candidates that have a swept collider.
    swept: Vec<u64>,
    spare: Vec<u64>,
    queues: Vec<Queue>,
}

pub struct Judge<'a, D: Geometry> {
    store: &'a Store<D>,
    matrix: &'a LayerMatrix,
    findings: &'a mut Findings<D>,
    waiting: [usize; Test::ALL.len()],
}

impl<'a, D: Geometry> Judge<'a, D> {
    pub fn new(store: &'a Store<D>, matrix: &'a LayerMatrix, findings: &'a mut Findings<D>) -> Self {
        findings.pairs.clear();
        findings.swept.clear();
        findings.tested = 0;
        findings.queues.resize_with(Test::ALL.len(), bytemuck::Zeroable::zeroed);
        Self { store, matrix, findings, waiting: Default::default() }
    }

    pub fn consider(&mut self, candidates: Candidates<'_>) {
        if candidates.layers_meet && self.store.is_all_bounds() {
            room::make_room(&mut self.findings.pairs, candidates.pairs.len());
            return self.findings.pairs.extend(candidates.iter().map(|[(a, _), (b, _)]| key::of(a, b)));
        }
        self.findings.tested += candidates.pairs.len();
        let matrix = self.matrix;
        for pairs in candidates.pairs.chunks(BATCH) {
            let candidates = Candidates { pairs, ..candidates };
            if candidates.layers_meet && !self.store.has_pair_rules() {
                self.enqueue(candidates, |_, _| true);
            } else if !self.store.has_pair_rules() {
                self.enqueue(candidates, |_, [(_, a), (_, b)]| matrix.collides(a.layer, b.layer));
            } else {
                let store = self.store;
                self.enqueue(candidates, |swept, pair| apply_rules(store, matrix, swept, pair));
            }
            if self.waiting.iter().any(|&count| count >= BATCH) {
                self.run_tests(BATCH);
            }
        }
    }

    /// `overlapped` is the last update's pairs, which do not sweep.
    pub fn finish(mut self, overlapped: &[u64]) {
        if self.findings.tested > 0 {
            self.run_tests(1);
        }
        let Findings { pairs, crossings, swept, spare, .. } = self.findings;
        crossings.clear();
        if swept.is_empty() {
            return;
        }
        key::sort(swept, spare, self.store.tags.len());
        let mut overlapped = radix::Finder(overlapped);
        let fresh = swept.iter().filter(|&&pair| !overlapped.finds(pair));
        crossings.extend(fresh.filter_map(|&pair| swept::crossing(self.store, pair)));

        // A pair that crossed and came out again enters now, and exits at the next update.
        key::sort(pairs, spare, self.store.tags.len());
        let mut overlapping = radix::Finder(pairs);
        let passed = crossings.iter().filter(|crossing| crossing.goes_in && !overlapping.finds(crossing.pair));
        swept.clear();
        swept.extend(passed.map(|crossing| crossing.pair | key::ENDING));
        radix::merge_into(pairs, swept);
    }

    #[inline(never)]
    fn enqueue(&mut self, candidates: Candidates<'_>, is_wanted: impl Fn(&mut Vec<u64>, [(u32, &Class); 2]) -> bool) {
        let (Findings { queues, swept, .. }, mut waiting) = (&mut *self.findings, self.waiting);
        let queues: &mut [Queue; Test::ALL.len()] = queues.first_chunk_mut().expect("sized by `new`");
        for pair @ [(a, first), (b, second)] in candidates.iter() {
            // The simpler kind comes first.
            let (test, side) = (Test::of(first.kind, second.kind) as usize, usize::from(second.kind < first.kind));
            let place = waiting[test] % (2 * BATCH);
            (queues[test][side][place], queues[test][1 - side][place]) = (a, b);
            waiting[test] += usize::from(is_wanted(swept, pair));
        }
        self.waiting = waiting;
    }

    /// Runs each test for which at least `enough` pairs wait.
    fn run_tests(&mut self, enough: usize) {
        let Findings { pairs: overlapping, queues, .. } = self.findings;
        for (test, queue) in Test::ALL.into_iter().zip(queues) {
            let count = self.waiting[test as usize];
            if count < enough {
                continue;
            }
            self.waiting[test as usize] = 0;
            room::make_room(overlapping, count + LANES);
            let pairs = queue[0][..count].iter().zip(&queue[1]).map(|(&a, &b)| key::of(a, b));
            match test {
                // Unless bounds hold paths, an aligned box's bounds are the box.
                Test::Aligned if self.store.swept == 0 => overlapping.extend(pairs),
                _ if test == Test::General || count < FEW => one_by_one(self.store, queue, count, overlapping),
                _ => {
                    queue.iter_mut().for_each(|side| side[count..count.next_multiple_of(LANES)].fill(0));
                    wide!(simd => run_wide(simd, test, self.store, queue, count, overlapping));
                }
            }
        }
    }
}

/// Whether a pair may make events. It lists one that must also be swept.
#[inline(always)]
fn apply_rules<D: Geometry>(
    store: &Store<D>,
    matrix: &LayerMatrix,
    swept: &mut Vec<u64>,
    [(a, first), (b, second)]: [(u32, &Class); 2],
) -> bool {
    let have_one_owner = || {
        first.flags & second.flags & Class::OWNED != 0
            && store.extras(a as usize).owner == store.extras(b as usize).owner
    };
    let is_wanted = !have_one_owner() & matrix.collides(first.layer, second.layer);
    if (first.flags | second.flags) & Class::SWEPT != 0 && is_wanted {
        swept.push(key::of(a, b));
    }
    is_wanted
}

fn overlaps<D: Geometry>(store: &Store<D>, pair: u64) -> bool {
    let [a, b] = key::slots(pair);
    store.placed(a).overlaps(&store.placed(b))
}

/// The second collider is the more complex, and often the same level again.
fn one_by_one<D: Geometry>(store: &Store<D>, [firsts, seconds]: &Queue, count: usize, overlapping: &mut Vec<u64>) {
    let mut done = 0;
    for run in seconds[..count].chunk_by(u32::eq) {
        let second = store.placed(run[0] as usize);
        for &first in &firsts[done..][..run.len()] {
            let is_overlap = store.placed(first as usize).overlaps(&second);
            // Cutting back leaves no branch to mispredict.
            overlapping.push(key::of(first, run[0]));
            overlapping.truncate(overlapping.len() - usize::from(!is_overlap));
        }
        done += run.len();
    }
}

#[simd]
fn run_wide<S: Simd, D: Geometry>(
    simd: S,
    test: Test,
    store: &Store<D>,
    [firsts, seconds]: &Queue,
    count: usize,
    overlapping: &mut Vec<u64>,
) {
    let (width, mut asked) = (Native::<S>::LEN, if store.is_large() { 0 } else { count });
    for (start, (a, b)) in (0..count).step_by(width).zip(firsts.chunks_exact(width).zip(seconds.chunks_exact(width))) {
        // Asking for a few at a time lets the waits overlap with the tests.
        let ahead = count.min(start + 3 * width);
        if asked < ahead {
            for slots in [&firsts[asked..ahead], &seconds[asked..ahead]] {
                store.positions.ask_for(simd, slots);
                ask_for(simd, &store.solids, slots);
            }
            asked = ahead;
        }
        let verdict: Verdict<Native<S>> = if test == Test::Aligned {
            kernels::aligned(&Spans::gather(simd, store, a), &Spans::gather(simd, store, b))
        } else {
            let (a, b) = (Solids::gather(simd, store, a), Solids::gather(simd, store, b));
            match test {
                Test::RoundRound => kernels::round_round(&a, &b),
                Test::RoundBox => kernels::round_box(&a, &b),
                _ => kernels::box_box(&a, &b),
            }
        };
        let used = (1 << width.min(count - start)) - 1;
        let mut lanes = verdict.overlap.to_bitmask() & used;
        for lane in set_bits((!(verdict.overlap | verdict.apart)).to_bitmask() & used) {
            lanes |= u64::from(overlaps(store, key::of(a[lane % width], b[lane % width]))) << lane;
        }
        // Writing all and cutting back leaves no branch to mispredict.
        let (mut kept, mut next) = ([0; LANES], 0);
        for lane in 0..width {
            kept[next % LANES] = key::of(a[lane], b[lane]);
            next += (lanes >> lane & 1) as usize;
        }
        overlapping.extend_from_slice(&kept[..width]);
        overlapping.truncate(overlapping.len() - width + next);
    }
}
