//! Rows that time the making of something, or weigh it.

use std::hint::black_box;
use std::sync::Arc;

use interface::{Contender, Query, Scene, Task};

use super::{Bench, timed};
use crate::ours;
use crate::report::{Group, Outcome, Unit};
use crate::scenes::Game;

/// The bytes that Rust and the peers have taken from the C library's allocator.
fn bytes_in_use() -> f64 {
    // SAFETY: it only reads the allocator's counters.
    let counters = unsafe { libc::mallinfo2() };
    (counters.uordblks + counters.hblkhd) as f64
}

impl Bench<'_> {
    /// Impinge at place 0, and then the peers.
    fn load(&self, place: usize, scene: &Arc<Scene>) -> Option<Box<dyn Contender>> {
        if place == 0 { Some(ours::load(scene)) } else { self.peers[place - 1].load(scene) }
    }

    fn record_all(&self, outcome: &mut Outcome, values: impl IntoIterator<Item = f64>) {
        let names = [None].into_iter().chain(self.peers.iter().map(|peer| Some(peer.name)));
        names.zip(values).filter(|(_, value)| value.is_finite()).for_each(|(name, value)| outcome.record(name, value));
    }

    /// The time to load a scene, for each of its `items`. The rays then check what was built.
    pub fn build(&mut self, name: &str, group: Group, make: impl FnOnce() -> (Scene, usize, Vec<Query>)) {
        self.row(name, group, |bench, outcome| {
            let (scene, items, rays) = make();
            let scene = &Arc::new(scene);
            let mut loaded: Vec<_> = (0..=bench.peers.len()).map(|_| None).collect();
            let jobs = loaded.iter_mut().enumerate().map(|(place, loaded)| {
                move || {
                    *loaded = None;
                    let (built, time) = timed(|| bench.load(place, scene));
                    *loaded = built;
                    if loaded.is_some() { time } else { f64::INFINITY }
                }
            });
            let times = bench.best_of_turns(0.15, &mut jobs.collect::<Vec<_>>());
            bench.record_all(outcome, times.iter().map(|time| time / items as f64));
            bench.ask(outcome, scene, &mut loaded, Task::Ray, &rays, false);
        });
    }

    /// The memory of a scene's mesh, for each triangle.
    pub fn mesh_bytes(&mut self, name: &str, make: impl FnOnce() -> Scene) {
        self.row(name, Group::MeshMemory, |bench, outcome| {
            let scene = Arc::new(make());
            let weigh = |place| {
                let before = bytes_in_use();
                let _loaded = bench.load(place, &scene)?;
                Some((bytes_in_use() - before) / scene.shapes[0].triangles.len() as f64)
            };
            outcome.unit = Unit::Bytes;
            bench.record_all(outcome, (0..=bench.peers.len()).map(|place| weigh(place).unwrap_or(f64::NAN)));
            outcome.record(Some("limit"), 40.0);
        });
    }

    /// The memory of a running world with its events, for each collider.
    pub fn world_bytes(&mut self, name: &str, make: impl FnOnce() -> Game) {
        self.row(name, Group::WorldMemory, |_, outcome| {
            let game = make();
            let mut play = game.play();
            let before = bytes_in_use();
            let mut world = ours::load(&game.scene);
            for _ in 0..60 {
                world.frame(play.next_frame());
            }
            outcome.unit = Unit::Bytes;
            outcome.record(None, (bytes_in_use() - before) / game.scene.bodies.len() as f64);
            outcome.record(Some("limit"), 256.0);
        });
    }

    /// The best time of a job that no peer has.
    pub fn time<T>(&self, job: impl Fn() -> T) -> f64 {
        self.best_of_turns(0.1, &mut [|| timed(|| black_box(job())).1])[0]
    }
}
