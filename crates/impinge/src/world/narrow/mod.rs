//! Decides which of the pairs with overlapping bounds really overlap.

mod kernels;
mod swept;

use kernels::Solids;
pub use swept::Crossing;

use super::index::{Slots, Spans};
use super::pairs::key;
use super::store::{Class, Kind, Store};
use crate::LayerMatrix;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;

/// How many pairs gather for one test before it runs.
const BATCH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    RoundRound,
    RoundBox,
    Aligned,
    BoxBox,
    General,
}

impl Test {
    const ALL: [Self; 5] = [Self::RoundRound, Self::RoundBox, Self::Aligned, Self::BoxBox, Self::General];

    /// By the [`Kind`] of each side.
    const FOR: [[Self; 4]; 4] = [
        [Self::RoundRound, Self::RoundBox, Self::RoundBox, Self::General],
        [Self::RoundBox, Self::Aligned, Self::BoxBox, Self::General],
        [Self::RoundBox, Self::BoxBox, Self::BoxBox, Self::General],
        [Self::General; 4],
    ];
}

/// The first slots and the second slots of the pairs that wait for a test. A round shape comes first.
type Queue = [[u32; 2 * BATCH]; 2];

/// What one search for pairs has found, and its working memory.
#[derive(Debug, Default)]
pub struct Findings<D: Space> {
    pub overlapping: Vec<u64>,
    pub crossings: Vec<Crossing<D>>,
    queues: Vec<Queue>,
}

pub struct Judge<'a, D: Geometry> {
    store: &'a Store<D>,
    matrix: &'a LayerMatrix,
    /// The last update's pairs.
    overlapped: &'a [u64],
    findings: &'a mut Findings<D>,
    waiting: [usize; Test::ALL.len()],
}

impl<'a, D: Geometry> Judge<'a, D> {
    pub fn new(
        store: &'a Store<D>,
        matrix: &'a LayerMatrix,
        overlapped: &'a [u64],
        findings: &'a mut Findings<D>,
    ) -> Self {
        findings.overlapping.clear();
        findings.crossings.clear();
        findings.queues.resize_with(Test::ALL.len(), bytemuck::Zeroable::zeroed);
        Self { store, matrix, overlapped, findings, waiting: Default::default() }
    }

    pub fn consider(&mut self, candidates: &[[u32; 2]]) {
        for candidates in candidates.chunks(BATCH) {
            self.enqueue(candidates);
            self.run_tests(BATCH);
        }
    }

    pub fn finish(mut self) {
        self.run_tests(1);
    }

    fn enqueue(&mut self, candidates: &[[u32; 2]]) {
        let (store, classes) = (self.store, &self.store.classes[..]);
        let queues: &mut [Queue; Test::ALL.len()] = self.findings.queues.first_chunk_mut().expect("sized by `new`");
        for pair in candidates {
            let [a, b] = pair.map(|slot| classes[slot as usize]);
            let meet = self.matrix.collides(a.layer, b.layer);
            if (a.flags | b.flags) & (Class::OWNED | Class::SWEPT) != 0 && meet {
                let [first, second] = pair.map(|slot| store.extras(slot as usize).owner);
                if first.is_some() && first == second {
                    continue;
                }
                self.findings.crossings.extend(swept::crossing(store, self.overlapped, key::of(pair[0], pair[1])));
            }
            let (test, round) =
                (Test::FOR[a.kind as usize][b.kind as usize] as usize, usize::from(b.kind == Kind::Round));
            let place = self.waiting[test] % (2 * BATCH);
            (queues[test][round][place], queues[test][1 - round][place]) = (pair[0], pair[1]);
            self.waiting[test] += usize::from(meet);
        }
    }

    /// Runs each test for which at least `enough` pairs wait.
    fn run_tests(&mut self, enough: usize) {
        let Findings { overlapping, queues, .. } = self.findings;
        for (test, queue) in Test::ALL.into_iter().zip(queues) {
            let count = self.waiting[test as usize];
            if count < enough {
                continue;
            }
            self.waiting[test as usize] = 0;
            let pairs = queue[0][..count].iter().zip(&queue[1]).map(|(&a, &b)| key::of(a, b));
            match test {
                // Unless bounds hold paths, an aligned box's bounds are the box.
                Test::Aligned if self.store.swept == 0 => overlapping.extend(pairs),
                Test::General => overlapping.extend(pairs.filter(|&pair| overlaps(self.store, pair))),
                _ => {
                    queue.iter_mut().for_each(|side| side[count..count.next_multiple_of(LANES)].fill(0));
                    wide!(simd => run_wide(simd, test, self.store, queue, count, overlapping));
                }
            }
        }
    }
}

fn overlaps<D: Geometry>(store: &Store<D>, pair: u64) -> bool {
    let [a, b] = key::slots(pair);
    store.placed(a).overlaps(&store.placed(b))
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
    let (firsts, seconds): (&[Slots], &[Slots]) = (firsts.as_chunks().0, seconds.as_chunks().0);
    for (start, (a, b)) in (0..count).step_by(LANES).zip(firsts.iter().zip(seconds)) {
        let verdict = if test == Test::Aligned {
            kernels::aligned(&Spans::gather(simd, store, a), &Spans::gather(simd, store, b))
        } else {
            let (a, b) = (Solids::gather(simd, store, a), Solids::gather(simd, store, b));
            match test {
                Test::RoundRound => kernels::round_round(&a, &b),
                Test::RoundBox => kernels::round_box(&a, &b),
                _ => kernels::box_box(&a, &b),
            }
        };
        let used = (1 << LANES.min(count - start)) - 1;
        let mut lanes = verdict.overlap.to_bitmask() & used;
        for lane in set_bits((!(verdict.overlap | verdict.apart)).to_bitmask() & used) {
            lanes |= u64::from(overlaps(store, key::of(a[lane % LANES], b[lane % LANES]))) << lane;
        }
        // Writing all sixteen and cutting back leaves no branch to mispredict.
        let (mut kept, mut next) = ([0; LANES], 0);
        for lane in 0..LANES {
            kept[next % LANES] = key::of(a[lane], b[lane]);
            next += (lanes >> lane & 1) as usize;
        }
        overlapping.extend_from_slice(&kept);
        overlapping.truncate(overlapping.len() - LANES + next);
    }
}
