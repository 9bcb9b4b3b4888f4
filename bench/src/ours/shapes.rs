//! Impinge's shapes, and its queries between two of them.

use std::hint::black_box;

use impinge::Result;
use interface::{Kind, MISS, Query, Run, Scene, Task, each, each_with};

use super::space::{PlacedShape, Pose, Ray, Shape};
use super::{refit, rotation, special_shape, vector};

/// The scenes hold only good numbers.
pub const SOUND: &str = "Impinge refuses a query";

pub fn pose(pose: &interface::Pose) -> Pose {
    Pose::at(vector(pose.position)).with_rotation(rotation(&pose.rotation))
}

pub fn ray(query: &Query) -> Ray {
    Ray::new(vector(query.pose.position), vector(query.direction), query.length).expect(SOUND)
}

pub fn travel(distance: Option<f32>) -> f32 {
    distance.unwrap_or(MISS)
}

pub fn make(scene: &Scene) -> Result<Vec<Shape>> {
    let mut made: Vec<Shape> = Vec::with_capacity(scene.shapes.len());
    for shape in scene.shapes.iter() {
        let children = shape.children.iter().map(|child| (made[child.shape as usize].clone(), pose(&child.pose)));
        made.push(match shape.kind {
            Kind::Capsule => Shape::capsule((shape.half[1] + shape.radius) * 2.0, shape.radius),
            Kind::Hull => Shape::convex(shape.points.iter().copied().map(vector)),
            Kind::Compound => Shape::compound(children),
            _ => special_shape(shape),
        }?);
    }
    Ok(made)
}

pub fn prepare<'a>(scene: &Scene, shapes: &'a [Shape], task: Task, queries: &'a [Query]) -> Option<Run<'a>> {
    let place = |shape: u32, at: &interface::Pose| shapes[shape as usize].at(pose(at)).expect(SOUND);
    let targets: Vec<PlacedShape> = scene.bodies.iter().map(|body| place(body.shape, &body.pose)).collect();
    let probe = move |query: &Query| place(query.shape, &query.pose);
    match task {
        Task::Ray => each_with(queries, ray, move |q, &ray| {
            travel(black_box(&targets[q.target as usize].cast_ray(ray)).map(|hit| hit.distance))
        }),
        Task::Cast => each_with(queries, probe, move |q, probe| {
            let hit = probe.cast(vector(q.direction) * q.length, &targets[q.target as usize]);
            travel(black_box(&hit).as_ref().expect(SOUND).map(|hit| hit.distance))
        }),
        Task::Overlap => each_with(queries, probe, move |q, probe| probe.overlaps(&targets[q.target as usize]).into()),
        Task::Distance => each_with(queries, probe, move |q, probe| {
            let gap = probe.distance(&targets[q.target as usize], f32::INFINITY);
            travel(black_box(&gap).as_ref().expect(SOUND).map(|gap| gap.distance))
        }),
        Task::Contact => each_with(queries, probe, move |q, probe| {
            travel(black_box(&probe.contact(&targets[q.target as usize])).as_ref().map(|contact| contact.depth))
        }),
        Task::Closest => each(queries, move |q| {
            let hit = targets[q.target as usize].closest_point(vector(q.pose.position), q.length);
            travel(black_box(&hit).as_ref().expect(SOUND).map(|hit| hit.distance))
        }),
        Task::Refit => refit(scene, queries),
        _ => None,
    }
}
