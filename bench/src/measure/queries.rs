//! Rows of queries.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::time::Instant;

use interface::{Contender, Query, Scene, Task};

use super::{Bench, OUR_SLACK, timed};
use crate::oracle::Oracle;
use crate::ours;
use crate::peers::Peer;
use crate::report::{Group, Outcome};

/// How many of each peer's differing answers go before the oracle, and how many of Impinge's in any case.
const DISPUTES: usize = 100;
const SAMPLES: usize = 40;
/// Controllers take steps and slopes in their own ways, so only the distance that all walkers cover is compared.
const WALK_ALLOWANCE: f32 = 0.15;

/// A scene that several rows share. It is made and loaded when the first of them runs.
pub struct Stage<'a> {
    make: Box<dyn Fn() -> Scene + 'a>,
    scene: OnceCell<Arc<Scene>>,
    /// Impinge, then a place for each peer.
    loaded: RefCell<Vec<Option<Box<dyn Contender>>>>,
}

impl<'a> Stage<'a> {
    pub fn new(make: impl Fn() -> Scene + 'a) -> Self {
        Self { make: Box::new(make), scene: OnceCell::new(), loaded: RefCell::default() }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.scene.get_or_init(|| Arc::new((self.make)()))
    }
}

impl Bench<'_> {
    /// The time for one query.
    pub fn queries(
        &mut self,
        name: &str,
        group: Group,
        stage: &Stage,
        task: Task,
        make: impl FnOnce(&Scene) -> Vec<Query>,
    ) {
        self.row(name, group, |bench, outcome| {
            let scene = stage.scene();
            let mut loaded = stage.loaded.borrow_mut();
            if loaded.is_empty() {
                loaded.push(Some(ours::load(scene)));
                loaded.extend(bench.peers.iter().map(|peer| peer.load(scene)));
            }
            bench.ask(outcome, scene, &mut loaded, task, &make(scene), true);
        });
    }

    /// Compares the answers of Impinge and each loaded peer, and notes their times if `is_timed`.
    pub(super) fn ask(
        &self,
        outcome: &mut Outcome,
        scene: &Scene,
        loaded: &mut [Option<Box<dyn Contender>>],
        task: Task,
        queries: &[Query],
        is_timed: bool,
    ) {
        let peers = [None].into_iter().chain(self.peers.iter().map(Some));
        let mut entries: Vec<_> = peers
            .zip(loaded)
            .filter_map(|(peer, loaded)| {
                Some((peer, loaded.as_mut()?.prepare(task, queries)?, vec![0.0; queries.len()]))
            })
            .collect();
        assert!(entries[0].0.is_none(), "Impinge has no such query");
        let mut jobs: Vec<_> = entries.iter_mut().map(|(_, run, answers)| || timed(|| run(answers)).1).collect();
        let times = self.best_of_turns(if is_timed { 0.1 } else { 1e-4 }, &mut jobs);

        let oracle = Oracle::new(scene);
        if task == Task::Contact && !oracle.has_one_depth(&queries[0]) {
            entries.iter_mut().flat_map(|(.., answers)| answers).for_each(|depth| *depth = depth.min(0.0));
        }
        let mut trial = Trial { oracle, task, queries, ours: &entries[0].2, outcome };
        let (all, start) = (Vec::from_iter(0..queries.len()), Instant::now());
        trial.judge_ours(spread(&all, SAMPLES).take_while(|_| start.elapsed().as_secs_f64() < 0.1));
        let count = if task == Task::Refit { 2 * scene.shapes[0].triangles.len() } else { queries.len() };
        for ((peer, _, answers), time) in entries.iter().zip(times) {
            if is_timed {
                trial.outcome.record(peer.map(|peer| peer.name), time / count as f64);
            }
            if let Some(peer) = peer {
                trial.compare(peer, answers, peer.allowance(task, scene));
            }
        }
    }
}

struct Trial<'a> {
    oracle: Oracle<'a>,
    task: Task,
    queries: &'a [Query],
    ours: &'a [f32],
    outcome: &'a mut Outcome,
}

impl Trial<'_> {
    fn judge_ours(&mut self, mut places: impl Iterator<Item = usize>) {
        let is_wrong = |&at: &usize| !self.oracle.accepts(self.task, &self.queries[at], self.ours[at], OUR_SLACK);
        if self.outcome.faults.is_empty()
            && let Some(at) = places.find(is_wrong)
        {
            let (answer, query) = (self.ours[at], &self.queries[at]);
            self.outcome.faults.push(format!("the oracle rejects Impinge's {answer} for query {at}: {query:?}"));
        }
    }

    fn compare(&mut self, peer: &Peer, theirs: &[f32], allowance: f64) {
        if self.task == Task::Walk {
            let [ours, theirs] = [self.ours, theirs].map(|steps| steps.iter().sum::<f32>());
            if (ours / theirs - 1.0).abs() > WALK_ALLOWANCE {
                self.outcome
                    .faults
                    .push(format!("Impinge's walkers went {ours:.0} m, and {}'s {theirs:.0} m", peer.name));
            }
            return;
        }
        let agrees = |at: usize| f64::from((self.ours[at] - theirs[at]).abs()) <= OUR_SLACK;
        let disputes: Vec<_> = (0..theirs.len()).filter(|&at| !agrees(at)).collect();
        // The widest gaps are where Impinge would be wrong, and an even spread says how often the peer is.
        let mut widest = disputes.clone();
        widest.sort_by(|&a, &b| (self.ours[b] - theirs[b]).abs().total_cmp(&(self.ours[a] - theirs[a]).abs()));
        self.judge_ours(widest.into_iter().take(DISPUTES / 4).chain(spread(&disputes, DISPUTES)));
        let is_wrong = |&at: &usize| !self.oracle.accepts(self.task, &self.queries[at], theirs[at], peer.slack);
        let wrong = spread(&disputes, DISPUTES).filter(is_wrong).count() as f64;
        let wrong = wrong / disputes.len().clamp(1, DISPUTES) as f64 * disputes.len() as f64;
        self.outcome.record_wrong(peer.name, wrong, theirs.len() as f64, allowance);
    }
}

/// Up to `count` of the places, evenly spread.
fn spread(places: &[usize], count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(places.len());
    (0..count).map(move |step| places[step * places.len() / count])
}
