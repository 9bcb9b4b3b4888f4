//! Queries on whole worlds, building them, and snapshots.

use interface::{Query, Task};

use crate::measure::{Bench, Stage};
use crate::report::Group::Other;
use crate::scenes::meshes::starting;
use crate::scenes::models::Models;
use crate::scenes::worlds::{copies, queries, scattered};

const ALL: u32 = !0;
/// Four layers of the 32.
const FEW: u32 = 0x0101_0101;

/// A row's name, its task, the length of its queries, and the layers that they ask about.
type Row = (&'static str, Task, f32, u32);

const COMMON: [Row; 3] =
    [("ray", Task::Ray, 50.0, ALL), ("cast", Task::Cast, 5.0, ALL), ("overlap-any", Task::Overlap, 0.0, ALL)];
const FURTHER: [Row; 9] = [
    ("ray-batch", Task::RayBatch, 50.0, ALL),
    ("ray-any", Task::RayAny, 50.0, ALL),
    ("ray-all", Task::RayAll, 50.0, ALL),
    ("ray-few-layers", Task::Ray, 50.0, FEW),
    ("cast-batch", Task::CastBatch, 5.0, ALL),
    ("cast-few-layers", Task::Cast, 5.0, FEW),
    ("overlap-all", Task::OverlapAll, 0.0, ALL),
    ("contain", Task::Contain, 0.0, ALL),
    ("closest", Task::Closest, 10.0, ALL),
];

pub fn run(bench: &mut Bench, models: &Models) {
    let (seed, count) = super::seed_and_count(bench);
    for dimensions in [2, 3] {
        let name = |size: &str| format!("world/{dimensions}d-{size}");
        ask(bench, &name("10"), &Stage::new(|| scattered(dimensions, 10, seed)), &COMMON);
        let stage = Stage::new(|| scattered(dimensions, 10_000, seed));
        ask(bench, &name("10k"), &stage, &[&COMMON[..], &FURTHER].concat());
        bench.queries(&name("10k/snapshot"), Other, &stage, Task::Snapshot, |_| vec![Query::default(); 4]);

        let colliders = if bench.options.quick { 10_000 } else { 100_000 };
        bench.build(&name("100k/build"), Other, || {
            let scene = scattered(dimensions, colliders, seed);
            let rays = starting(false, &scene.clone().into(), queries(&scene, 50.0, ALL, count / 32, seed));
            (scene, colliders, rays)
        });
    }
    ask(bench, "world/mesh-copies", &Stage::new(|| copies(models.fence().unscaled(seed), 2_000, seed)), &COMMON);
}

/// Rays and casts start clear, since libraries mean different things by a start inside.
fn ask(bench: &mut Bench, name: &str, stage: &Stage, rows: &[Row]) {
    let (seed, count) = super::seed_and_count(bench);
    for &(row, task, length, layers) in rows {
        bench.queries(&format!("{name}/{row}"), Other, stage, task, |scene| {
            let all = queries(scene, length, layers, count, seed);
            if length > 0.0 { starting(false, stage.scene(), all) } else { all }
        });
    }
}
