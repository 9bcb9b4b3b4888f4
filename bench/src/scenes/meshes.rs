//! Queries near the surface of a mesh.

use std::f32::consts::TAU;
use std::sync::Arc;

use impinge::glam::Vec3;
use interface::{Kind, Pose, Purpose, Query, Scene, Shape, Task};

use super::{Draft, Form, Random};
use crate::ours;

/// The shapes that are swept, which follow the mesh in its scene.
pub const PROBES: [&str; 3] = ["sphere", "capsule", "box"];
const CAPSULE: u32 = 2;

/// The mesh alone.
pub fn alone(mesh: &Shape, purpose: Purpose) -> Scene {
    let mut draft = Draft::new(3, 0);
    draft.add(mesh.clone(), Pose::default());
    draft.finish(purpose)
}

/// The mesh, the probes, and then other shapes.
pub fn with_probes(mesh: &Shape, purpose: Purpose, others: &[Form]) -> Scene {
    let mut draft = Draft::new(3, 0);
    draft.add(mesh.clone(), Pose::default());
    let probes =
        [(Kind::Ball, [0.0; 3], 0.5), (Kind::Capsule, [0.0, 0.6, 0.0], 0.3), (Kind::Box, [0.3, 0.9, 0.3], 0.0)];
    draft.shapes.extend(probes.map(|(kind, half, radius)| Shape { kind, half, radius, ..Shape::default() }));
    others.iter().for_each(|&form| draft.add_probe(form));
    draft.finish(purpose)
}

/// The mesh, and the same with a wave through it.
pub fn deforming(mesh: &Shape) -> Scene {
    let mut bent = mesh.clone();
    bent.points.iter_mut().for_each(|[x, y, _]| *y += (*x * 0.3).sin());
    Scene { shapes: [mesh.clone(), bent].into_iter().collect(), ..alone(mesh, Purpose::Deform) }
}

/// Picks points on a mesh, evenly by area.
pub struct Surface<'a> {
    mesh: &'a Shape,
    area_so_far: Vec<f64>,
}

impl<'a> Surface<'a> {
    pub fn new(mesh: &'a Shape) -> Self {
        let mut surface = Self { mesh, area_so_far: Vec::new() };
        let mut total = 0.0;
        for triangle in 0..mesh.triangles.len() {
            let [_, first, second] = surface.corner_and_edges(triangle);
            total += f64::from(first.cross(second).length());
            surface.area_so_far.push(total);
        }
        surface
    }

    fn corner_and_edges(&self, triangle: usize) -> [Vec3; 3] {
        let [a, b, c] = self.mesh.triangles[triangle].map(|corner| Vec3::from(self.mesh.points[corner as usize]));
        [a, b - a, c - a]
    }

    /// A point and its normal.
    pub fn point(&self, random: &mut Random) -> (Vec3, Vec3) {
        let area = random.source.f64() * self.area_so_far[self.area_so_far.len() - 1];
        let [corner, first, second] = self.corner_and_edges(self.area_so_far.partition_point(|&so_far| so_far < area));
        let (reach, side) = (random.source.f32().sqrt(), random.source.f32());
        (corner + first.lerp(second, side) * reach, first.cross(second).normalize_or(Vec3::Y))
    }
}

/// Each starts 0.5 to 2 m from a point of the scene's first mesh, and goes any way. Only boxes are rotated.
pub fn queries(scene: &Scene, shape: u32, length: f32, count: usize, seed: u64) -> Vec<Query> {
    let (surface, mut random) = (Surface::new(&scene.shapes[0]), Random::new(3, seed));
    let query = |_| {
        let position = surface.point(&mut random).0 + random.offset(0.5, 2.0);
        let pose =
            if shape > CAPSULE { random.pose(position) } else { Pose { position: position.into(), ..Pose::default() } };
        Query { pose, direction: random.direction().into(), length, shape, target: 0, layers: !0 }
    };
    (0..count).map(query).collect()
}

/// Rays at points of the scene's first mesh, so that all should hit.
pub fn aimed_rays(scene: &Scene, count: usize, seed: u64) -> Vec<Query> {
    let (surface, mut random) = (Surface::new(&scene.shapes[0]), Random::new(3, !seed));
    let aim = |ray: Query| {
        let direction = (surface.point(&mut random).0 - Vec3::from(ray.pose.position)).normalize().into();
        Query { direction, ..ray }
    };
    queries(scene, 0, 100.0, count, seed).into_iter().map(aim).collect()
}

/// Those of the queries that start in overlap, or those that do not. Impinge sorts them, and the row checks it.
pub fn starting(inside: bool, scene: &Arc<Scene>, queries: Vec<Query>) -> Vec<Query> {
    let mut overlaps = vec![0.0; queries.len()];
    ours::load(scene).prepare(Task::Overlap, &queries).expect("Impinge has overlaps")(&mut overlaps);
    queries
        .into_iter()
        .zip(overlaps)
        .filter(|(_, overlap)| (*overlap > 0.0) == inside)
        .map(|(query, _)| query)
        .collect()
}

/// Walkers that start on level ground and go 120 frames at 5 m/s, in a slow curve, pressed lightly to the ground.
pub fn walks(scene: &Arc<Scene>, walkers: usize, seed: u64) -> Vec<Query> {
    let (surface, mut random) = (Surface::new(&scene.shapes[0]), Random::new(3, seed));
    let floors = std::iter::repeat_with(|| surface.point(&mut random)).filter(|(_, normal)| normal.y > 0.9);
    let start = |(point, _): (Vec3, _)| Pose { position: (point + Vec3::Y).into(), ..Pose::default() };
    let starts =
        floors.take(walkers * 4).map(start).map(|pose| Query { pose, shape: CAPSULE, layers: !0, ..Query::default() });
    let mut moves = Vec::new();
    for start in starting(false, scene, starts.collect()).into_iter().take(walkers) {
        let (heading, turn) = (random.between(0.0, TAU), random.between(-0.02, 0.02));
        moves.extend((0..120).map(|frame| {
            let motion = Vec3::new(5.0 / 60.0, -0.03, 0.0).rotate_y(heading + turn * frame as f32);
            Query { direction: motion.normalize().into(), length: motion.length(), target: frame, ..start }
        }));
    }
    moves
}
