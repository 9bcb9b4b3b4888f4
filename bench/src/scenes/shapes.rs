//! Scenes with no world: pairs of convex shapes, and single shapes of many pieces.

use std::f32::consts::TAU;

use impinge::glam::Vec3;
use interface::{Body, Kind, Pose, Purpose, Query, Scene, Shape, Task};

use super::{Draft, Form, Random, models};

/// How many shapes of each form a scene of pairs has.
const VARIETY: u32 = 64;

/// Targets of one form, and then probes of another.
pub fn pairs(dimensions: u32, [target, probe]: [Form; 2], seed: u64) -> Scene {
    let mut draft = Draft::new(dimensions, seed);
    for _ in 0..VARIETY {
        let (shape, place) = (draft.random.shape(target, Random::usual_size), draft.random.offset(0.0, 20.0));
        let pose = draft.random.pose(place);
        draft.add(shape, pose);
    }
    (0..VARIETY).for_each(|_| draft.add_probe(probe));
    draft.finish(Purpose::Shapes)
}

/// About half of the overlaps, contacts, rays and casts find something. The others start apart.
pub fn pair_queries(scene: &Scene, task: Task, count: usize, seed: u64) -> Vec<Query> {
    let mut random = Random::new(scene.dimensions, seed);
    let (targets, shapes) = (scene.bodies.len() as u32, scene.shapes.len() as u32);
    let query = |_| {
        let target = random.source.u32(..targets);
        let away = if matches!(task, Task::Overlap | Task::Contact) {
            random.offset(0.6, 1.4)
        } else {
            random.offset(2.0, 3.0)
        };
        let aim = random.offset(0.0, if task == Task::Ray { 1.2 } else { 2.5 });
        let pose = random.pose(Vec3::from(scene.bodies[target as usize].pose.position) + away);
        let (direction, shape) =
            ((aim - away).normalize_or(Vec3::X).into(), random.source.u32(targets.min(shapes - 1)..shapes));
        Query { pose, direction, length: 5.0, shape, target, layers: !0 }
    };
    (0..count).map(query).collect()
}

/// Clouds of points to wrap in hulls.
pub fn clouds(dimensions: u32, points: usize, seed: u64) -> Scene {
    let mut draft = Draft::new(dimensions, seed);
    for _ in 0..VARIETY {
        let points = (0..points).map(|_| {
            (draft.random.point(Vec3::ONE) + draft.random.point(Vec3::ONE) - draft.random.vector(|_| 1.0)).into()
        });
        let shape = Shape { kind: Kind::Hull, points: points.collect(), ..Shape::default() };
        draft.add(shape, Pose::default());
    }
    draft.finish(Purpose::Cook)
}

/// Two copies of a small mesh, one of them as the probe.
pub fn two_meshes(mesh: Shape) -> Scene {
    let (mut draft, mesh) = (Draft::new(3, 0), models::fitted(mesh, 2.5));
    draft.add(mesh.clone(), Pose::default());
    draft.shapes.push(mesh);
    draft.finish(Purpose::Shapes)
}

/// Platforms and walls that fill about a fifth of the grid.
pub fn tiles(draft: &mut Draft, side: u32) -> Shape {
    let mut is_solid = vec![false; (side * side) as usize];
    for run in 0..side * side / 40 {
        let (start, step) = (draft.random.source.u32(..side * side), if run % 3 == 0 { side } else { 1 });
        (0..draft.random.source.u32(3..15))
            .for_each(|along| is_solid[((start + along * step) % (side * side)) as usize] = true);
    }
    let tile = draft.body(Shape { kind: Kind::Box, half: [0.5, 0.5, 0.0], ..Shape::default() }, Pose::default());
    let centres = (0..side * side)
        .filter(|&at| is_solid[at as usize])
        .map(|at| [(at % side) as f32 + 0.5, (at / side) as f32 + 0.5, 0.0]);
    let children = centres.map(|position| Body { pose: Pose { position, ..Pose::default() }, ..tile }).collect();
    Shape { kind: Kind::Tiles, side, children, ..Shape::default() }
}

/// One shape of many pieces at the origin, and a probe of the given form.
pub fn concave(dimensions: u32, kind: Kind, probe: Form, seed: u64) -> Scene {
    let mut draft = Draft::new(dimensions, seed);
    let shape = match kind {
        Kind::Tiles => tiles(&mut draft, 256),
        Kind::HeightField => Shape {
            kind,
            ..models::grid(256, |x, z| 3.0 * (x * 0.11).sin() + 0.4 * (x * 0.9).sin() + 2.0 * (z * 0.17).cos())
        },
        Kind::Polyline => {
            let point = |at: u16| {
                Vec3::X.rotate_z(f32::from(at) * TAU / 2000.0)
                    * (150.0 + 12.0 * (f32::from(at) * 0.1).sin() + draft.random.between(0.0, 0.4))
            };
            Shape { kind, points: (0..2000).map(point).map(Vec3::into).collect(), ..Shape::default() }
        }
        _ => {
            let child = |child: usize| {
                let (shape, place) = (
                    draft.random.shape(Form::COMMON[child % 3], Random::usual_size),
                    draft.random.point(Vec3::splat(27.0 - 7.0 * dimensions as f32)),
                );
                let pose = draft.random.pose(place);
                draft.body(shape, pose)
            };
            Shape { kind, children: (0..32).map(child).collect(), ..Shape::default() }
        }
    };
    draft.add(shape, Pose::default());
    draft.add_probe(probe);
    draft.finish(Purpose::Shapes)
}

/// Each starts up to 3 m from one of the shape's points or children. Rays and casts start clear.
pub fn concave_queries(scene: &Scene, task: Task, count: usize, seed: u64) -> Vec<Query> {
    let (shape, mut random) = (&scene.shapes[scene.bodies[0].shape as usize], Random::new(scene.dimensions, seed));
    let places: Vec<_> =
        shape.points.iter().copied().chain(shape.children.iter().map(|child| child.pose.position)).collect();
    let query = |_| {
        let position = Vec3::from(places[random.source.usize(..places.len())]) + random.offset(0.5, 3.0);
        let (length, shape) = (if task == Task::Ray { 50.0 } else { 4.0 }, scene.shapes.len() as u32 - 1);
        Query {
            pose: random.pose(position),
            direction: random.direction().into(),
            length,
            shape,
            target: 0,
            layers: !0,
        }
    };
    (0..count).map(query).collect()
}
