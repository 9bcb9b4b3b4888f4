//! Rows of Impinge on two threads beside one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use impinge::InstructionSet;
use impinge::d3::{Mesh, MeshData};
use interface::{Query, Scene, Task};

use super::{Bench, timed};
use crate::ours;
use crate::report::{Group, Outcome};
use crate::scenes::Game;

fn hash(items: impl Iterator<Item = impl Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    items.for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

/// `job` gives its time and a hash of its results.
fn on_both(outcome: &mut Outcome, job: impl Fn() -> (f64, u64) + Sync) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads start");
    let instructions = InstructionSet::current();
    pool.broadcast(|_| instructions.select().expect("this thread has them"));
    let turns: Vec<_> = (0..2).map(|_| [job(), pool.install(&job)]).collect();
    if turns.iter().any(|[one, two]| one.1 != two.1) {
        outcome.faults.push("two threads give other results than one".into());
    }
    let [one, two] = [0, 1].map(|side| turns.iter().map(|turn| turn[side].0).fold(f64::INFINITY, f64::min));
    outcome.record(None, two);
    outcome.record(Some("one thread"), one);
}

impl Bench<'_> {
    pub fn threaded_frames(&mut self, name: &str, group: Group, make: impl FnOnce() -> Game) {
        self.row(name, group, |bench, outcome| {
            let game = make();
            on_both(outcome, || {
                let pass = bench.pass(&game, ours::load(&game.scene), 60, None);
                (pass.mean(), hash(pass.events.iter().flatten().map(|event| (event.bodies, event.entered))))
            });
        });
    }

    pub fn threaded_queries(&mut self, name: &str, task: Task, make: impl FnOnce() -> (Arc<Scene>, Vec<Query>)) {
        self.row(name, Group::Threads, |bench, outcome| {
            let (scene, queries) = make();
            on_both(outcome, || {
                let (mut loaded, mut answers) = (ours::load(&scene), vec![0.0; queries.len()]);
                let mut run = loaded.prepare(task, &queries).expect("Impinge has the query");
                let time = bench.best_of_turns(0.1, &mut [|| timed(|| run(&mut answers)).1])[0];
                (time / queries.len() as f64, hash(answers.iter().map(|answer| answer.to_bits())))
            });
        });
    }

    pub fn threaded_cooking(&mut self, name: &str, make: impl FnOnce() -> MeshData) {
        self.row(name, Group::Threads, |_, outcome| {
            let data = make();
            on_both(outcome, || {
                let (mesh, time) = timed(|| Mesh::new(&data).expect("the mesh is sound"));
                (time / data.indices.len() as f64, hash([mesh.to_bytes()].iter()))
            });
        });
    }
}
