//! Every row of the table.

mod frames;
mod meshes;
mod shapes;
mod worlds;

use crate::measure::Bench;
use crate::scenes::models::Models;

pub fn run(bench: &mut Bench, models: &Models) {
    frames::run(bench, models);
    meshes::run(bench, models);
    shapes::run(bench, models);
    worlds::run(bench, models);
}

/// The seed, and how many queries a row has. There are too many for the processor to learn their branches.
fn seed_and_count(bench: &Bench) -> (u64, usize) {
    (bench.options.seed, if bench.options.quick { 1024 } else { 8192 })
}
