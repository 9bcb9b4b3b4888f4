//! What was measured, and how it is shown.

mod chart;
mod tables;
mod targets;

pub use chart::chart;
pub use tables::{print_header, print_row, print_summary};
pub use targets::Group;
use targets::{TARGETS, Target};

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
}

/// One row's results.
pub struct Outcome {
    name: String,
    group: Group,
    pub unit: Unit,
    ours: f64,
    pub percentile_99: Option<f64>,
    pub rivals: Vec<(&'static str, f64)>,
    /// The share of each peer's answers that the oracle rejects, where there are any.
    wrong: Vec<(&'static str, f64)>,
    pub faults: Vec<String>,
}

impl Outcome {
    pub fn new(name: &str, group: Group) -> Self {
        let (rivals, wrong, faults) = Default::default();
        Self {
            name: name.into(),
            group,
            unit: Unit::Seconds,
            ours: f64::NAN,
            percentile_99: None,
            rivals,
            wrong,
            faults,
        }
    }

    /// Notes a rival's figure, or Impinge's.
    pub fn record(&mut self, rival: Option<&'static str>, value: f64) {
        match rival {
            Some(name) => self.rivals.push((name, value)),
            None => self.ours = value,
        }
    }

    /// In a small row, a few wrong answers pass whatever their share.
    pub fn record_wrong(&mut self, peer: &'static str, wrong: f64, all: f64, allowance: f64) {
        let share = wrong / all;
        if share > 0.0 {
            self.wrong.push((peer, share));
        }
        if share > allowance && wrong > 3.0 {
            self.faults.push(format!("{peer} is wrong more often than its allowance of {}%", allowance * 100.0));
        }
    }

    fn target(&self) -> Option<&'static Target> {
        TARGETS.iter().find(|target| target.group == self.group)
    }

    /// The best rival that counts for the target.
    fn rival(&self, target: &Target) -> Option<(&'static str, f64)> {
        self.rivals.iter().copied().find(|(name, _)| target.group == self.group && (target.against)(name))
    }

    fn ratio(&self, target: &Target) -> Option<f64> {
        Some(self.rival(target)?.1 / self.ours)
    }

    /// Whether Impinge's slow frames are slower than the best peer's mean.
    fn spikes(&self) -> bool {
        self.percentile_99.zip(self.rivals.first()).is_some_and(|(slow, (_, mean))| slow > *mean)
    }
}

/// How the rows of one target did.
struct Summary<'a> {
    target: &'static Target,
    rows: Vec<(&'a Outcome, f64)>,
    mean: f64,
}

fn summaries(outcomes: &[Outcome]) -> impl Iterator<Item = Summary<'_>> {
    TARGETS.iter().filter_map(|target| {
        let rows: Vec<_> = outcomes.iter().filter_map(|row| Some((row, row.ratio(target)?))).collect();
        let mean = (rows.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / rows.len() as f64).exp();
        (!rows.is_empty()).then_some(Summary { target, rows, mean })
    })
}
