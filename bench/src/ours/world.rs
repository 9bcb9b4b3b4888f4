//! Impinge's world: frames and queries.

use std::hint::black_box;
use std::sync::Arc;

use impinge::{ColliderId, Events, Layer, LayerMask, LayerMatrix, Result};
use interface::{
    Contender, Event, Frame, LAYERS, Purpose, Query, Run, SKIN, SLOPE, SNAP, STEP, Scene, Task, each, each_with,
};

use super::shapes::{self, SOUND, pose, ray, travel};
use super::space::{self, Character, Collider, Pose, Shape, World};
use super::{Vector, rotation, vector};

struct Loaded {
    scene: Arc<Scene>,
    shapes: Vec<Shape>,
    world: Option<World>,
    movers: Vec<ColliderId>,
    events: space::Events,
    reported: Vec<Event>,
}

pub fn load(scene: &Arc<Scene>) -> Result<Box<dyn Contender>> {
    let (shapes, movers, reported) = (shapes::make(scene)?, Vec::new(), Vec::new());
    let mut loaded = Loaded { scene: scene.clone(), shapes, world: None, movers, events: Events::new(), reported };
    if matches!(scene.purpose, Purpose::Frames | Purpose::World) {
        loaded.fill_world()?;
    }
    if scene.purpose == Purpose::Frames {
        loaded.shapes = Vec::new();
    }
    Ok(Box::new(loaded))
}

fn layers(query: &Query) -> LayerMask {
    if query.layers == !0 { LayerMask::ALL } else { LayerMask::from_bits(query.layers.into()) }
}

impl Loaded {
    fn fill_world(&mut self) -> Result<()> {
        let (scene, mut matrix) = (&self.scene, LayerMatrix::none());
        for (a, b) in (0..LAYERS as u32).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            matrix.set(
                Layer::new(a),
                Layer::new(b),
                scene.purpose == Purpose::Frames && scene.meets[a as usize] >> b & 1 != 0,
            );
        }
        let world = self.world.insert(World::new(matrix));
        for (index, body) in scene.bodies.iter().enumerate() {
            let collider = Collider::new(self.shapes[body.shape as usize].clone(), Layer::new(body.layer));
            let collider =
                collider.with_pose(pose(&body.pose)).with_scale(Vector::splat(body.scale)).with_user_data(index as u64);
            let id = world.insert(if body.swept { collider.swept() } else { collider })?;
            self.movers.extend((index < scene.movers as usize).then_some(id));
        }
        if scene.purpose != Purpose::Frames {
            world.update(&mut self.events);
            // Should the world put off its trees until they are needed, this counts them as part of building it.
            black_box(world.overlaps_any(&self.shapes[self.shapes.len() - 1], Vector::ZERO, LayerMask::ALL)?);
        }
        Ok(())
    }

    fn step(&mut self, frame: &Frame) -> Result<()> {
        let world = self.world.as_mut().expect("frames have a world");
        for &mover in frame.respawned.iter() {
            let id = &mut self.movers[mover as usize];
            let collider = world.remove(*id).expect("it was inserted");
            *id = world.insert(collider.with_position(vector(frame.positions[mover as usize])))?;
        }
        let (ids, positions) = (self.movers.iter().copied(), frame.positions.iter().copied().map(vector));
        if frame.rotations.is_empty() {
            world.set_positions(ids.zip(positions))?;
        } else {
            let poses =
                positions.zip(frame.rotations.iter()).map(|(at, turn)| Pose::at(at).with_rotation(rotation(turn)));
            world.set_poses(ids.zip(poses))?;
        }
        world.update(&mut self.events);

        let event = |entered| {
            move |pair: space::Pair| Event { bodies: [pair.a.user_data as u32, pair.b.user_data as u32], entered }
        };
        self.reported.clear();
        self.reported.extend(self.events.exited().map(event(false)));
        self.reported.extend(self.events.entered().map(event(true)));
        Ok(())
    }
}

impl Contender for Loaded {
    fn frame(&mut self, frame: &Frame) -> &[Event] {
        self.step(frame).expect("Impinge refuses a frame");
        &self.reported
    }

    fn prepare<'a>(&'a mut self, task: Task, queries: &'a [Query]) -> Option<Run<'a>> {
        if self.scene.purpose != Purpose::World && !matches!(task, Task::RayBatch | Task::CastBatch) {
            return shapes::prepare(&self.scene, &self.shapes, task, queries);
        }
        if self.world.is_none() {
            self.fill_world().expect(SOUND);
        }
        match task {
            Task::Walk => walk(self.world.as_mut()?, &self.shapes[queries[0].shape as usize], queries),
            _ => prepare(self.world.as_ref()?, &self.shapes, task, queries),
        }
    }
}

fn walk<'a>(world: &'a mut World, capsule: &Shape, queries: &'a [Query]) -> Option<Run<'a>> {
    let fresh = Character::new(Vector::Y, Layer::new(0)).expect(SOUND);
    let fresh = fresh.with_max_slope(SLOPE).with_step_height(STEP).with_snap_distance(SNAP).with_skin(SKIN);
    let id = world.insert(Collider::new(capsule.clone(), Layer::new(1))).expect(SOUND);
    let (mut character, mut position) = (fresh.clone(), Vector::ZERO);
    each(queries, move |q| {
        if q.target == 0 {
            (character, position) = (fresh.clone(), vector(q.pose.position));
            world.teleport(id, position).expect(SOUND);
        }
        let moved = character.move_and_slide(world, id, vector(q.direction) * q.length).expect(SOUND);
        (moved.position - std::mem::replace(&mut position, moved.position)).with_y(0.0).length()
    })
}

fn prepare<'a>(world: &'a World, shapes: &'a [Shape], task: Task, queries: &'a [Query]) -> Option<Run<'a>> {
    let (mut hits, mut batch, mut found) = (Vec::new(), Vec::new(), Vec::new());
    let (probe, motion) = (|q: &Query| &shapes[q.shape as usize], |q: &Query| vector(q.direction) * q.length);
    match task {
        Task::Ray => each_with(queries, ray, |q, &ray| {
            travel(black_box(&world.cast_ray(ray, layers(q))).map(|hit| hit.distance))
        }),
        Task::RayAny => each_with(queries, ray, |q, &ray| world.cast_ray_any(ray, layers(q)).into()),
        Task::RayAll => each_with(queries, ray, move |q, &ray| {
            world.cast_ray_all(ray, layers(q), &mut hits);
            hits.len() as f32
        }),
        Task::RayBatch => {
            let rays: Vec<_> = queries.iter().map(ray).collect();
            Some(Box::new(move |answers| {
                world.cast_rays(&rays, layers(&queries[0]), &mut batch);
                answers.iter_mut().zip(&batch).for_each(|(answer, hit)| *answer = travel(hit.map(|hit| hit.distance)));
            }))
        }
        Task::Cast => each(queries, move |q| {
            let hit = world.cast_shape(probe(q), pose(&q.pose), motion(q), layers(q));
            travel(black_box(&hit).as_ref().expect(SOUND).map(|hit| hit.distance))
        }),
        Task::CastBatch => {
            let casts: Vec<_> = queries.iter().map(|q| (pose(&q.pose), motion(q))).collect();
            Some(Box::new(move |answers| {
                world.cast_shapes(probe(&queries[0]), &casts, layers(&queries[0]), &mut batch).expect(SOUND);
                answers.iter_mut().zip(&batch).for_each(|(answer, hit)| *answer = travel(hit.map(|hit| hit.distance)));
            }))
        }
        Task::Overlap => {
            each(queries, move |q| world.overlaps_any(probe(q), pose(&q.pose), layers(q)).expect(SOUND).into())
        }
        Task::OverlapAll => each(queries, move |q| {
            world.overlaps(probe(q), pose(&q.pose), layers(q), &mut found).expect(SOUND);
            found.len() as f32
        }),
        Task::Contain => each(queries, move |q| {
            world.containing(vector(q.pose.position), layers(q), &mut found).expect(SOUND);
            found.len() as f32
        }),
        Task::Closest => each(queries, |q| {
            let hit = world.closest_point(vector(q.pose.position), q.length, layers(q));
            travel(black_box(&hit).as_ref().expect(SOUND).map(|hit| hit.distance))
        }),
        Task::Snapshot => {
            let mut copy = world.clone();
            each(queries, move |_| {
                copy.clone_from(world);
                (black_box(&copy).len() - world.len()) as f32
            })
        }
        _ => None,
    }
}
