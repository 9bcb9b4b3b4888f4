//! What a home-made engine starts with: for each pair of layers that meet, every body against every other.

use interface::{Contender, Event, Frame, LAYERS, Purpose, Query, Run, Scene, Task};

use super::engine::parry::bounding_volume::BoundingVolume;
use super::engine::parry::query::intersection_test;
use super::engine::prelude::{Aabb, Pose, SharedShape};
use super::shapes::{moved_pose, pose, shape_of, shapes};
use crate::pair_list::PairList;

/// Past this many tests a frame, the loop is hopelessly behind.
const MOST_TESTS: usize = 20_000_000;

struct DoubleLoop {
    scene: &'static Scene,
    bounds_are_exact: bool,
    bodies: Vec<(SharedShape, Pose)>,
    layers: [Vec<(Aabb, u32)>; LAYERS],
    pairs: PairList,
}

pub fn load(scene: &'static Scene) -> Option<crate::Loaded> {
    if scene.purpose != Purpose::Frames || scene.movers as usize * scene.bodies.len() > MOST_TESTS {
        return None;
    }
    let shapes = shapes(scene)?;
    let bodies: Vec<_> = scene.bodies.iter().map(|body| (shape_of(body, &shapes), pose(&body.pose))).collect();
    let mut layers: [Vec<_>; LAYERS] = Default::default();
    for (index, (shape, pose)) in bodies.iter().enumerate() {
        layers[scene.bodies[index].layer as usize].push((shape.compute_aabb(pose), index as u32));
    }
    let bounds_are_exact = scene.is_upright_rects();
    Some(Box::new(DoubleLoop { scene, bounds_are_exact, bodies, layers, pairs: PairList::default() }))
}

impl Contender for DoubleLoop {
    fn frame(&mut self, frame: &Frame) -> &[Event] {
        let Self { scene, bodies, layers, pairs, .. } = self;
        for (bounds, body) in layers.iter_mut().flatten().filter(|(_, body)| *body < scene.movers) {
            let (shape, pose) = &mut bodies[*body as usize];
            *pose = moved_pose(*pose, frame, *body as usize);
            *bounds = shape.compute_aabb(pose);
        }
        let overlap = |a: u32, b: u32| {
            let [(shape_a, pose_a), (shape_b, pose_b)] = [a, b].map(|body| &bodies[body as usize]);
            intersection_test(pose_a, &**shape_a, pose_b, &**shape_b).is_ok_and(|found| found.intersecting)
        };
        for first in (0..LAYERS).filter(|&layer| !layers[layer].is_empty()) {
            for second in (first..LAYERS).filter(|second| scene.meets[first] >> second & 1 != 0) {
                for (place, &(bounds, a)) in layers[first].iter().enumerate() {
                    if first == second && a >= scene.movers {
                        break;
                    }
                    for (other, b) in &layers[second][if first == second { place + 1 } else { 0 }..] {
                        if bounds.intersects(other) && (self.bounds_are_exact || overlap(a, *b)) {
                            pairs.add(a, *b);
                        }
                    }
                }
            }
        }
        pairs.changes(&frame.respawned)
    }

    fn prepare<'a>(&'a mut self, _: Task, _: &'a [Query]) -> Option<Run<'a>> {
        None
    }
}
