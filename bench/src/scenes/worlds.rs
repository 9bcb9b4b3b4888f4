//! Still worlds to query.

use impinge::glam::Vec3;
use interface::{Body, LAYERS, Purpose, Query, Scene, Shape};

use super::{Draft, Form, Random, models};

fn extent(dimensions: u32, count: usize) -> Vec3 {
    Vec3::splat(3.0 * (count as f32).powf(1.0 / dimensions as f32))
}

/// Boxes, balls and capsules over all layers, and a capsule as the probe.
pub fn scattered(dimensions: u32, count: usize, seed: u64) -> Scene {
    let mut draft = Draft::new(dimensions, seed);
    for body in 0..count {
        let (shape, place) = (
            draft.random.shape(Form::COMMON[body % 3], Random::usual_size),
            draft.random.point(extent(dimensions, count)),
        );
        let pose = draft.random.pose(place);
        draft.add(shape, pose).layer = (body % LAYERS) as u32;
    }
    draft.add_probe(Form::CAPSULE);
    draft.finish(Purpose::World)
}

/// Copies of one mesh, each with its own rotation and scale, and a capsule as the probe.
pub fn copies(mesh: Shape, count: usize, seed: u64) -> Scene {
    let mut draft = Draft::new(3, seed);
    let original = draft.body(models::fitted(mesh, 2.0), Default::default());
    for _ in 0..count {
        let place = draft.random.point(extent(3, count));
        draft.bodies.push(Body { pose: draft.random.pose(place), scale: draft.random.between(0.5, 2.0), ..original });
    }
    draft.add_probe(Form::CAPSULE);
    draft.finish(Purpose::World)
}

/// From anywhere, in any direction.
pub fn queries(scene: &Scene, length: f32, layers: u32, count: usize, seed: u64) -> Vec<Query> {
    let (mut random, shape) = (Random::new(scene.dimensions, !seed), scene.shapes.len() as u32 - 1);
    let query = |_| {
        let position = random.point(extent(scene.dimensions, scene.bodies.len()));
        Query { pose: random.pose(position), direction: random.direction().into(), length, shape, target: 0, layers }
    };
    (0..count).map(query).collect()
}
