//! Rapier's collision pipeline with sensors, its queries, and its character controller.

use std::hint::black_box;
use std::sync::Mutex;

use interface::{Contender, Event, Frame, MISS, Purpose, Query, Run, SKIN, SLOPE, SNAP, STEP, Scene, Task, each};

use super::engine::control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
use super::engine::parry::query::DefaultQueryDispatcher;
use super::engine::prelude::*;
use super::parry::{Shapes, cast_options, ray};
use super::shapes::{moved_pose, pose, shape_of, shapes};
use super::vector;

pub fn load(scene: &'static Scene) -> Option<crate::Loaded> {
    let shapes = shapes(scene)?;
    if !matches!(scene.purpose, Purpose::Frames | Purpose::World) {
        return Some(Box::new(Shapes::new(scene, shapes)));
    }
    let mut world = World { shapes, ..World::default() };
    for (index, body) in scene.bodies.iter().enumerate() {
        let moves = index < scene.movers as usize;
        let meets = if scene.purpose == Purpose::Frames { scene.meets[body.layer as usize] } else { !0 };
        let collider = ColliderBuilder::new(shape_of(body, &world.shapes))
            .position(pose(&body.pose))
            .collision_groups(groups(1 << body.layer, meets))
            .user_data(index as u128)
            .sensor(moves)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_collision_types(if moves { ActiveCollisionTypes::all() } else { ActiveCollisionTypes::empty() });
        world.handles.push(world.colliders.insert(collider));
    }
    if scene.purpose == Purpose::World {
        // Queries need only the tree.
        let (modified, parameters) = (world.colliders.take_modified(), IntegrationParameters::default());
        world.broad_phase.update(&parameters, &world.colliders, &world.bodies, &modified, &[], &mut Vec::new());
    }
    Some(Box::new(world))
}

fn groups(layers: u32, meets: u32) -> InteractionGroups {
    InteractionGroups::new(layers.into(), meets.into(), InteractionTestMode::And)
}

#[derive(Default)]
struct World {
    shapes: Vec<SharedShape>,
    handles: Vec<ColliderHandle>,
    pipeline: CollisionPipeline,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    soft_bodies: SoftBodySet,
    colliders: ColliderSet,
    events: Events,
}

#[derive(Default)]
struct Events(Mutex<Vec<Event>>);

impl EventHandler for Events {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        all: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if let (Some(a), Some(b)) = (all.get(event.collider1()), all.get(event.collider2())) {
            let bodies = [a.user_data as u32, b.user_data as u32];
            self.0.lock().expect("one thread").push(Event { bodies, entered: event.started() });
        }
    }

    fn handle_contact_force_event(&self, _: Real, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: Real) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

impl World {
    fn queries(&self, query: &Query) -> QueryPipeline<'_> {
        let groups = (query.layers != !0).then(|| groups(!0, query.layers));
        let filter = QueryFilter { groups, ..QueryFilter::new() };
        self.broad_phase.as_query_pipeline(&DefaultQueryDispatcher, &self.bodies, &self.colliders, filter)
    }

    fn shape(&self, query: &Query) -> &dyn Shape {
        &*self.shapes[query.shape as usize]
    }

    fn walk<'a>(&'a self, queries: &'a [Query]) -> Option<Run<'a>> {
        let steps =
            CharacterAutostep { max_height: Absolute(STEP), min_width: Absolute(0.1), include_dynamic_bodies: false };
        let controller = KinematicCharacterController {
            offset: Absolute(SKIN),
            autostep: Some(steps),
            snap_to_ground: Some(Absolute(SNAP)),
            max_slope_climb_angle: SLOPE,
            ..Default::default()
        };
        let mut place = Pose::IDENTITY;
        each(queries, move |query| {
            if query.target == 0 {
                place = pose(&query.pose);
            }
            let (world, wanted) = (self.queries(query), vector(query.direction) * query.length);
            let moved = controller.move_shape(1.0 / 60.0, &world, self.shape(query), &place, wanted, |_| {});
            place.translation += moved.translation;
            moved.translation.with_y(0.0).length()
        })
    }
}

impl Contender for World {
    fn frame(&mut self, frame: &Frame) -> &[Event] {
        let Self { handles, islands, broad_phase, narrow_phase, bodies, soft_bodies, colliders, events, .. } = self;
        for &mover in frame.respawned.iter() {
            let handle = &mut handles[mover as usize];
            let old = colliders.remove(*handle, islands, bodies, soft_bodies, false).expect("it was inserted");
            *handle = colliders.insert(old);
        }
        for (mover, &handle) in handles[..frame.positions.len()].iter().enumerate() {
            let collider = &mut colliders[handle];
            collider.set_position(moved_pose(*collider.position(), frame, mover));
        }
        events.0.get_mut().expect("one thread").clear();
        self.pipeline.step(0.0, islands, broad_phase, narrow_phase, bodies, colliders, &(), events);
        events.0.get_mut().expect("one thread")
    }

    fn prepare<'a>(&'a mut self, task: Task, queries: &'a [Query]) -> Option<Run<'a>> {
        let this = &*self;
        match task {
            Task::Ray | Task::RayBatch => each(queries, |q| {
                let hit = this.queries(q).cast_ray_and_get_normal(&ray(q), q.length, true);
                black_box(hit).map_or(MISS, |(_, hit)| hit.time_of_impact)
            }),
            Task::RayAny => {
                each(queries, |q| this.queries(q).intersect_ray(ray(q), q.length, true).next().is_some().into())
            }
            Task::RayAll => {
                each(queries, |q| this.queries(q).intersect_ray(ray(q), q.length, true).map(black_box).count() as f32)
            }
            Task::Cast | Task::CastBatch => each(queries, |q| {
                let hit =
                    this.queries(q).cast_shape(&pose(&q.pose), vector(q.direction), this.shape(q), cast_options(q));
                black_box(hit).map_or(MISS, |(_, hit)| hit.time_of_impact)
            }),
            Task::Overlap => {
                each(queries, |q| this.queries(q).intersect_shape(pose(&q.pose), this.shape(q)).next().is_some().into())
            }
            Task::OverlapAll => {
                each(queries, |q| this.queries(q).intersect_shape(pose(&q.pose), this.shape(q)).count() as f32)
            }
            Task::Contain => each(queries, |q| this.queries(q).intersect_point(vector(q.pose.position)).count() as f32),
            Task::Closest => each(queries, |q| {
                let point = vector(q.pose.position);
                let found = this.queries(q).project_point(point, q.length, true);
                found.map_or(MISS, |(_, found)| found.point.distance(point))
            }),
            Task::Walk => this.walk(queries),
            Task::Snapshot => {
                let mut copy = (ColliderSet::new(), BroadPhaseBvh::new());
                each(queries, move |_| {
                    copy.0.clone_from(&this.colliders);
                    copy.1.clone_from(&this.broad_phase);
                    black_box(&copy);
                    0.0
                })
            }
            _ => None,
        }
    }
}
