//! Each shape under each query, with no world.

use interface::{Kind, Task};

use crate::measure::{Bench, Stage};
use crate::report::Group::Other;
use crate::scenes::Form;
use crate::scenes::meshes::starting;
use crate::scenes::models::Models;
use crate::scenes::shapes::{clouds, concave, concave_queries, pair_queries, pairs, two_meshes};

const PAIR_TASKS: [(&str, Task); 4] =
    [("overlap", Task::Overlap), ("distance", Task::Distance), ("contact", Task::Contact), ("cast", Task::Cast)];
const POINT_TASKS: [(&str, Task); 2] = [("ray", Task::Ray), ("closest", Task::Closest)];
const CONCAVE: [(u32, &str, Kind); 5] = [
    (2, "polyline", Kind::Polyline),
    (2, "tiles", Kind::Tiles),
    (2, "compound", Kind::Compound),
    (3, "height-field", Kind::HeightField),
    (3, "compound", Kind::Compound),
];

pub fn run(bench: &mut Bench, models: &Models) {
    let (seed, count) = super::seed_and_count(bench);
    for dimensions in [2, 3] {
        convex(bench, dimensions);
        for points in [8, 200] {
            bench.build(&format!("{dimensions}d/wrap-{points}-points"), Other, || {
                let scene = clouds(dimensions, points, seed);
                let (hulls, rays) = (scene.shapes.len(), pair_queries(&scene, Task::Ray, 512, seed));
                (scene, hulls, rays)
            });
        }
    }

    for (dimensions, name, kind) in CONCAVE {
        let stage = Stage::new(|| concave(dimensions, kind, Form::CAPSULE, seed));
        for (row, task) in POINT_TASKS.into_iter().chain(PAIR_TASKS) {
            bench.queries(&format!("{dimensions}d/{name}/{row}"), Other, &stage, task, |scene| {
                let all = concave_queries(scene, task, count / 2, seed);
                if matches!(task, Task::Overlap | Task::Contact) { all } else { starting(false, stage.scene(), all) }
            });
        }
    }

    let stage = Stage::new(|| two_meshes(models.fence().unscaled(seed)));
    for (row, task) in PAIR_TASKS {
        let count = if task == Task::Overlap { count / 8 } else { count / 128 };
        bench.queries(&format!("3d/mesh-mesh/{row}"), Other, &stage, task, |scene| {
            pair_queries(scene, task, count, seed)
        });
    }
}

fn convex(bench: &mut Bench, dimensions: u32) {
    let (seed, count) = super::seed_and_count(bench);
    // Box2D's polygons stop at eight corners.
    let [small, large] = [if dimensions == 2 { 8 } else { 12 }, 32].map(|corners| Form(Kind::Hull, corners));
    let mut forms = vec![Form::BALL, Form::CAPSULE, Form::BOX, small, large];
    let mut mixed = vec![[Form::BOX, Form::BALL], [Form::BOX, Form::CAPSULE], [small, Form::CAPSULE]];
    if dimensions == 3 {
        forms.push(Form::CYLINDER);
        mixed.push([Form::CYLINDER, Form::BOX]);
    }
    let mut rows = |name: String, forms: [Form; 2], tasks: &[(&str, Task)]| {
        let stage = Stage::new(|| pairs(dimensions, forms, seed));
        for &(row, task) in tasks {
            bench.queries(&format!("{dimensions}d/{name}/{row}"), Other, &stage, task, |scene| {
                pair_queries(scene, task, count, seed)
            });
        }
    };
    for &form in &forms {
        rows(form.name(dimensions), [form; 2], &POINT_TASKS);
    }
    for pair in forms.iter().map(|&form| [form; 2]).chain(mixed) {
        rows(pair.map(|form| form.name(dimensions)).join("-"), pair, &PAIR_TASKS);
    }
}
