//! Queries on meshes, cooking, import and characters.

use std::sync::Arc;

use impinge::d3::Mesh;
use interface::{Kind, Purpose, Task};

use crate::measure::{Bench, Stage};
use crate::ours::mesh_data;
use crate::report::Group;
use crate::scenes::Form;
use crate::scenes::meshes::{PROBES, aimed_rays, alone, deforming, queries, starting, walks, with_probes};
use crate::scenes::models::{Model, Models, Source, import};

const RAY: f32 = 100.0;
const SWEEP: f32 = 1.0;

pub fn run(bench: &mut Bench, models: &Models) {
    for model in &models.all {
        queries_on(bench, model);
        making_of(bench, model);
    }
    on_the_level(bench, models.level());

    let (seed, count) = super::seed_and_count(bench);
    // The arrays that merging gives, in the file's own units, go to each peer's cooking untouched.
    let fence = Stage::new(|| alone(&models.fence().unscaled(seed), Purpose::Shapes));
    bench.queries("merged-fence/ray", Group::Rays, &fence, Task::Ray, |scene| aimed_rays(scene, count, seed));

    let largest = || models.largest().shape(seed);
    bench.threaded_cooking("threads/cook", || mesh_data(largest()));
    for (name, task, shape, length) in [("rays", Task::RayBatch, 0, RAY), ("sweeps", Task::CastBatch, 2, SWEEP)] {
        bench.threaded_queries(&format!("threads/{name}"), task, || {
            let scene = Arc::new(with_probes(models.level().shape(seed), Purpose::World, &[]));
            (scene.clone(), queries(&scene, shape, length, count * 4, seed))
        });
    }
}

fn queries_on(bench: &mut Bench, model: &Model) {
    let (seed, count) = super::seed_and_count(bench);
    let stage = Stage::new(|| with_probes(model.shape(seed), Purpose::Shapes, &[]));
    let name = |row: &str| format!("mesh/{}/{row}", model.name);
    for (row, group, task) in [("ray", Group::Rays, Task::Ray), ("batch", Group::RayBatches, Task::RayBatch)] {
        bench.queries(&name(row), group, &stage, task, |scene| queries(scene, 0, RAY, count, seed));
    }
    for (shape, probe) in (1..).zip(PROBES) {
        let all = || queries(stage.scene(), shape, SWEEP, count / 2, seed);
        for (row, group, inside) in [("sweep", Group::Sweeps, false), ("inside", Group::Other, true)] {
            let row = name(&format!("{probe}-{row}"));
            bench.queries(&row, group, &stage, Task::Cast, |_| starting(inside, stage.scene(), all()));
        }
        bench.queries(&name(&format!("{probe}-overlap")), Group::Overlaps, &stage, Task::Overlap, |_| all());
    }
}

fn making_of(bench: &mut Bench, model: &Model) {
    let seed = bench.options.seed;
    let name = |row: &str| format!("mesh/{}/{row}", model.name);
    let scene = || alone(model.shape(seed), Purpose::Cook);
    bench.build(&name("cook"), Group::Cooking, || {
        let scene = scene();
        let rays = queries(&scene, 0, RAY, 512, seed);
        (scene, model.shape(seed).triangles.len(), rays)
    });
    bench.row(&name("load"), Group::Loading, |bench, outcome| {
        let data = mesh_data(model.shape(seed));
        let cook = || Mesh::new(&data).expect("the mesh is sound");
        let bytes = cook().to_bytes();
        let load = || Mesh::from_bytes(&bytes).expect("the bytes are sound");
        outcome.record(None, bench.time(load) / data.indices.len() as f64);
        outcome.record(Some("cooking"), bench.time(cook) / data.indices.len() as f64);
        outcome.faults.extend((load().to_bytes() != bytes).then(|| "the loaded mesh differs".into()));
    });
    bench.mesh_bytes(&name("bytes"), scene);
    if let Source::File(file) = &model.source {
        bench.row(&name("import"), Group::Import, |bench, outcome| {
            outcome.record(None, bench.time(|| import(file)) / import(file).indices.len() as f64);
        });
    }
}

fn on_the_level(bench: &mut Bench, level: &Model) {
    let (seed, count) = super::seed_and_count(bench);
    let world = Stage::new(|| with_probes(level.shape(seed), Purpose::World, &[]));
    bench.queries("character/move", Group::Characters, &world, Task::Walk, |_| walks(world.scene(), 256, seed));

    for (probe, form) in
        [("capsule", Form::CAPSULE), ("box", Form::BOX), ("cylinder", Form::CYLINDER), ("hull12", Form(Kind::Hull, 12))]
    {
        let stage = Stage::new(|| with_probes(level.shape(seed), Purpose::Shapes, &[form]));
        let tasks = [
            ("distance", Task::Distance),
            ("contact", Task::Contact),
            ("overlap", Task::Overlap),
            ("cast", Task::Cast),
        ];
        // Every mesh has rows for overlaps and sweeps of the first two.
        for (row, task) in &tasks[..if matches!(form.0, Kind::Capsule | Kind::Box) { 2 } else { 4 }] {
            bench.queries(&format!("3d/mesh-{probe}/{row}"), Group::Other, &stage, *task, |scene| {
                let all = queries(scene, 4, if *task == Task::Cast { SWEEP } else { RAY }, count / 4, seed);
                if *task == Task::Cast { starting(false, stage.scene(), all) } else { all }
            });
        }
    }
    let stage = Stage::new(|| alone(level.shape(seed), Purpose::Shapes));
    bench.queries("3d/mesh/closest", Group::Other, &stage, Task::Closest, |scene| queries(scene, 0, RAY, count, seed));
    let stage = Stage::new(|| deforming(level.shape(seed)));
    bench.queries("3d/mesh/refit", Group::Other, &stage, Task::Refit, |scene| queries(scene, 0, RAY, 16, seed));
}
