//! Times rows and compares their answers.

mod builds;
mod events;
mod frames;
mod queries;
mod threads;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

pub use queries::Stage;

use crate::Options;
use crate::peers::Peer;
use crate::report::{self, Group, Outcome};

/// How far off Impinge's distances may be, in scenes up to a kilometre wide.
const OUR_SLACK: f64 = 0.001;
/// A peer is timed less often if it is this many times slower than another, by more seconds than a busy machine steals.
const FAR_BEHIND: f64 = 3.0;
const STOLEN: f64 = 0.01;

pub struct Bench<'a> {
    pub options: &'a Options,
    pub peers: &'a [Peer],
    pub outcomes: Vec<Outcome>,
}

impl Bench<'_> {
    /// Measures and prints a row, if it is wanted.
    pub fn row(&mut self, name: &str, group: Group, measure: impl FnOnce(&Self, &mut Outcome)) {
        if !self.options.rows.is_empty() && !self.options.rows.iter().any(|pattern| matches(pattern, name)) {
            return;
        }
        if self.options.list {
            return println!("{name}");
        }
        let mut outcome = Outcome::new(name, group);
        if catch_unwind(AssertUnwindSafe(|| measure(self, &mut outcome))).is_err() {
            outcome.faults.push("panicked".into());
        }
        outcome.rivals.sort_by(|a, b| a.1.total_cmp(&b.1));
        report::print_row(self.options, &outcome);
        self.outcomes.push(outcome);
    }

    /// Runs the jobs in turn, again and again for about `budget` seconds, and gives each one's best time. A job times
    /// itself. The first is Impinge's; another is dropped once it is far behind the rest.
    fn best_of_turns(&self, budget: f64, jobs: &mut [impl FnMut() -> f64]) -> Vec<f64> {
        let mut best = vec![f64::INFINITY; jobs.len()];
        let start = Instant::now();
        for turn in 0..if self.options.quick { 1 } else { 25 } {
            let spent = start.elapsed().as_secs_f64();
            if spent > budget * if turn < 3 { 8.0 } else { 1.0 } {
                break;
            }
            let fastest_peer = best[1..].iter().copied().fold(f64::INFINITY, f64::min);
            for (place, job) in jobs.iter_mut().enumerate() {
                if place == 0 || turn < 2 || best[place] <= fastest_peer * FAR_BEHIND + STOLEN {
                    best[place] = best[place].min(job());
                }
            }
        }
        best
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let name = format!("{name}$");
    pattern.split('*').try_fold(name.as_str(), |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

/// What `job` gives, and the seconds that it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = job();
    (result, start.elapsed().as_secs_f64())
}
