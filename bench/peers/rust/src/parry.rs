//! Parry's queries between two shapes.

use std::hint::black_box;

use interface::{Contender, Event, Frame, Kind, MISS, Query, Run, Scene, Task, each, each_with};

use super::engine::parry::query::{
    self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, ShapeCastOptions,
};
use super::engine::prelude::{Pose, Ray, Shape, SharedShape, Vector};
use super::shapes::{points, pose};
use super::vector;

pub struct Shapes {
    scene: &'static Scene,
    shapes: Vec<SharedShape>,
    targets: Vec<(usize, Pose)>,
}

pub fn ray(query: &Query) -> Ray {
    Ray::new(vector(query.pose.position), vector(query.direction))
}

pub fn cast_options(query: &Query) -> ShapeCastOptions {
    let options = ShapeCastOptions::with_max_time_of_impact(query.length);
    ShapeCastOptions { compute_impact_geometry_on_penetration: false, ..options }
}

impl Shapes {
    pub fn new(scene: &'static Scene, shapes: Vec<SharedShape>) -> Self {
        let target = |body: &interface::Body| {
            let (shape, mut pose) = (&scene.shapes[body.shape as usize], pose(&body.pose));
            // Parry centres a height field.
            if shape.kind == Kind::HeightField {
                pose.translation += vector([1.0, 0.0, 1.0]) * (shape.side - 1) as f32 * 0.5;
            }
            (body.shape as usize, pose)
        };
        Self { scene, shapes, targets: scene.bodies.iter().map(target).collect() }
    }

    fn target(&self, query: &Query) -> (&Pose, &dyn Shape) {
        let (shape, pose) = &self.targets[query.target as usize];
        (pose, &*self.shapes[*shape])
    }

    fn cast_ray(&self, query: &Query) -> f32 {
        let (pose, shape) = self.target(query);
        black_box(shape.cast_ray_and_get_normal(pose, &ray(query), query.length, true))
            .map_or(MISS, |hit| hit.time_of_impact)
    }

    /// `None` if Parry has no such query for these shapes.
    fn pairs<'a>(
        &'a self,
        queries: &'a [Query],
        mut answer: impl FnMut(&Query, &Pose, &dyn Shape, &Pose, &dyn Shape) -> Option<f32> + 'a,
    ) -> Option<Run<'a>> {
        let mut ask = move |query: &Query, pose: &Pose| {
            let (place, target) = self.target(query);
            answer(query, place, target, pose, &*self.shapes[query.shape as usize])
        };
        ask(&queries[0], &pose(&queries[0].pose))?;
        each_with(queries, |query| pose(&query.pose), move |query, pose| ask(query, pose).unwrap_or(f32::NAN))
    }
}

impl Contender for Shapes {
    fn frame(&mut self, _: &Frame) -> &[Event] {
        &[]
    }

    fn prepare<'a>(&'a mut self, task: Task, queries: &'a [Query]) -> Option<Run<'a>> {
        match task {
            Task::Ray | Task::RayBatch => each(queries, |query| self.cast_ray(query)),
            Task::Cast | Task::CastBatch => self.pairs(queries, |query, place, target, pose, shape| {
                let (direction, options) = (vector(query.direction), cast_options(query));
                let hit = query::cast_shapes(place, Vector::ZERO, target, pose, direction, shape, options);
                Some(black_box(hit.ok()?).map_or(MISS, |hit| hit.time_of_impact))
            }),
            Task::Overlap => self.pairs(queries, |_, place, target, pose, shape| {
                Some(query::intersection_test(place, target, pose, shape).ok()?.intersecting.into())
            }),
            Task::Distance => self.pairs(queries, |_, place, target, pose, shape| {
                Some(query::distance(place, target, pose, shape).ok()?.distance)
            }),
            Task::Contact => {
                let mut manifolds: Vec<ContactManifold<(), ()>> = Vec::new();
                self.pairs(queries, move |_, place, target, pose, shape| {
                    manifolds.clear();
                    DefaultQueryDispatcher
                        .contact_manifolds(&place.inv_mul(pose), target, shape, 0.0, &mut manifolds, &mut None)
                        .ok()?;
                    let depths = manifolds.iter().flat_map(|manifold| &manifold.points).map(|point| -point.dist);
                    Some(depths.filter(|&depth| depth >= 0.0).fold(MISS, f32::max))
                })
            }
            Task::Closest => each(queries, |query| {
                let ((pose, shape), point) = (self.target(query), vector(query.pose.position));
                let found = shape.project_point_with_max_dist(pose, point, true, query.length);
                found.map_or(MISS, |found| found.point.distance(point))
            }),
            Task::Refit => {
                let stages = [1, 0].map(|shape| points(&self.scene.shapes[shape]));
                Some(Box::new(move |answers| {
                    let mesh = self.shapes[0].make_mut().as_trimesh_mut().expect("a refit is of a mesh");
                    stages.iter().for_each(|vertices| mesh.set_vertices(vertices));
                    answers.iter_mut().zip(queries).for_each(|(answer, query)| *answer = self.cast_ray(query));
                }))
            }
            _ => None,
        }
    }
}
