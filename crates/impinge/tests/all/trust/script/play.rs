//! A game with every kind of shape, change and query, swept bullets, and characters on rough and moving ground.

use impinge::generic::{Character, Collider, Pose, Ray, Shape, Vector, World};
use impinge::{ColliderId, Events, Filter, Layer, LayerMask, LayerMatrix};

use super::{Dice, Digest, Stage};

const SCENERY: Layer = Layer::new(0);
const WALKERS: Layer = Layer::new(1);
const THINGS: [Layer; 3] = [Layer::new(2), Layer::new(3), Layer::new(63)];
const SIDE: f32 = 16.0;

/// A game under way. A clone goes on as the original does.
#[derive(Clone)]
pub struct Play<D: Stage> {
    /// Its world.
    pub world: World<D>,
    /// With the world, all that a snapshot must hold.
    pub characters: Vec<Character<D>>,
    /// Each character's collider and velocity.
    walkers: Vec<(ColliderId, D::Vector)>,
    things: Vec<ColliderId>,
    platform: ColliderId,
    shapes: Vec<Shape<D>>,
    corner: D::Vector,
    dice: Dice,
    steps: usize,
}

impl<D: Stage> Play<D> {
    /// Changes, walks, the update and queries.
    pub const STEPS_A_FRAME: usize = 4;

    /// A game whose arena starts at `corner` along each axis.
    pub fn new(seed: u64, corner: f32) -> Self {
        let (mut dice, corner) = (Dice(seed), D::Vector::splat(corner));
        let shapes = (0..3 * D::KINDS).map(|kind| D::shape(kind % D::KINDS, &mut || dice.between(0.4, 1.0)).unwrap());
        let shapes: Vec<_> = shapes.collect();
        let mut world = World::new(LayerMatrix::all().without(SCENERY, SCENERY).without(THINGS[0], THINGS[0]));
        let mut build = |collider: Collider<D>, x: f32, y: f32| {
            let position = corner + D::Vector::from_fn(|axis| [x, y, x][axis]);
            world.insert(collider.with_position(position)).unwrap()
        };
        let slab = |side: f32| Collider::new(D::block(D::Vector::from_fn(|axis| [side, 0.4, side][axis])), SCENERY);
        let platform = build(slab(4.0), 14.0, 2.0);
        build(slab(4.0 * SIDE), 8.0, -0.2);
        build(slab(3.0).one_way(D::Vector::unit(1)), 11.0, 2.0);
        for stair in 0..4 {
            build(slab(5.0 - stair as f32), 11.0, 0.15 * stair as f32);
        }
        for (kind, x) in [(5, 4.0), (6, 7.0), (7, -2.0)] {
            build(Collider::new(shapes[kind].clone(), SCENERY).with_scale(D::Vector::splat(3.0)), x, 0.0);
        }
        let walker = |kind: usize| {
            let collider = Collider::new(shapes[kind % D::CONVEX].clone(), WALKERS);
            (build(collider, 1.5 * kind as f32 + 0.5, 4.0), D::Vector::ZERO)
        };
        let walkers: Vec<_> = (0..10).map(walker).collect();
        let mut characters = vec![Character::new(D::Vector::unit(1), SCENERY | WALKERS).unwrap(); walkers.len()];
        characters[0].is_floating = true;
        let mut play =
            Self { world, characters, walkers, things: Vec::new(), platform, shapes, corner, dice, steps: 0 };
        (0..100).for_each(|_| play.insert());
        play
    }

    /// A quarter of a frame.
    pub fn step(&mut self, digest: &mut Digest) {
        match self.steps % Self::STEPS_A_FRAME {
            0 => self.change(digest),
            1 => self.walk(digest),
            2 => self.update(digest),
            _ => self.query(digest),
        }
        self.steps += 1;
    }

    fn pose(&mut self) -> Pose<D> {
        let spread = D::Vector::from_fn(|axis| [SIDE * (4 - D::AXES) as f32, 8.0, SIDE][axis]);
        let pose = Pose::at(self.corner + self.dice.vector::<D::Vector>(0.0, 1.0) * spread);
        if self.dice.below(3) == 0 { pose } else { pose.with_rotation(D::turn(&mut || self.dice.between(-1.0, 1.0))) }
    }

    /// Half are boxes, balls and capsules, which have wide kernels.
    fn shape(&mut self) -> Shape<D> {
        let choices = if self.dice.below(2) == 0 { 3 } else { self.shapes.len() };
        self.shapes[self.dice.below(choices)].clone()
    }

    fn insert(&mut self) {
        let mut collider = Collider::new(self.shape(), THINGS[self.dice.below(3)]).with_pose(self.pose());
        collider.user_data = self.dice.0;
        match self.dice.below(12) {
            0..3 => collider.is_swept = true,
            3 => collider.is_trigger = true,
            4 => collider.scale = D::Vector::splat(-1.25),
            5 => collider.offset = Pose { position: self.dice.vector(-1.0, 1.0), ..self.pose() },
            6 => collider.owner = Some(1),
            _ => {}
        }
        self.things.push(self.world.insert(collider).unwrap());
    }

    /// Calm spells are long enough for colliders to rest.
    fn change(&mut self, digest: &mut Digest) {
        let frame = self.steps / Self::STEPS_A_FRAME;
        for &id in &self.things[..if frame % 80 < 25 { 60 } else { 8 }] {
            let Some(collider) = self.world.get(id) else { continue };
            let pace = if collider.is_swept { 2.5 } else { 0.2 };
            let homeward = (self.corner + D::Vector::splat(4.0) - collider.position) * (0.01 * pace);
            self.world.set_position(id, collider.position + homeward + self.dice.vector(-pace, pace)).unwrap();
        }
        if !frame.is_multiple_of(3) {
            let phase = (frame % 120) as f32 / 60.0 - 1.0;
            let position = self.world.position(self.platform).unwrap() + D::Vector::ONE * (0.02 * phase);
            let mut parts = [0.01 * phase, 0.3 * phase, 0.0, 1.0].into_iter();
            self.world
                .set_pose(self.platform, Pose { position, rotation: D::turn(&mut || parts.next().unwrap()) })
                .unwrap();
        }
        (0..4).for_each(|_| self.change_one(digest));
    }

    fn change_one(&mut self, digest: &mut Digest) {
        let (place, pose, shape) = (self.dice.below(self.things.len()), self.pose(), self.shape());
        let (id, layer, world, dice) =
            (self.things[place], THINGS[self.dice.below(3)], &mut self.world, &mut self.dice);
        let result = match dice.below(40) {
            0..8 => return self.insert(),
            8..16 if self.things.len() > 80 => {
                return digest.word(world.remove(self.things.swap_remove(place)).is_some());
            }
            8..19 => world.teleport(id, pose),
            19..22 => world.set_poses([(id, pose)]),
            22..25 => world.set_enabled(id, dice.below(3) > 0),
            25..28 => world.set_layer(id, layer),
            28..30 => world.set_shape(id, shape),
            30..32 => world.set_scale(id, dice.vector::<D::Vector>(0.5, 1.5)),
            32..34 => world.set_user_data(id, dice.0),
            34..38 => D::deform(world, id, dice.below(48) as u32, &mut || dice.between(0.4, 1.0)),
            38 => return world.matrix_mut().toggle(layer, THINGS[1]),
            _ => {
                let shift = dice.vector(-1.0, 1.0);
                self.corner -= shift;
                world.shift_origin(shift)
            }
        };
        digest.word(result.is_ok());
    }

    fn walk(&mut self, digest: &mut Digest) {
        for ((id, velocity), character) in self.walkers.iter_mut().zip(&mut self.characters) {
            if self.dice.below(20) == 0 {
                let homeward = (self.corner + D::Vector::splat(9.0) - self.world.position(*id).unwrap()) * 0.01;
                *velocity = homeward + self.dice.vector(-0.1, 0.1);
            }
            if self.dice.below(50) == 0 {
                character.drop_through();
                digest.word(character.try_set_shape(&mut self.world, *id, &self.shapes[self.dice.below(5)]).unwrap());
            }
            velocity[1] -= 0.01;
        }
        let mut movements = Vec::new();
        Character::move_crowd(&mut self.characters, &mut self.world, &self.walkers, &mut movements).unwrap();
        for ((_, velocity), movement) in self.walkers.iter_mut().zip(&movements) {
            velocity[1] = movement.clip_velocity(*velocity)[1];
            digest.movement(movement);
        }
    }

    fn update(&mut self, digest: &mut Digest) {
        let (world, mut events) = (&mut self.world, Events::new());
        world.stayed().for_each(|pair| digest.pair(pair));
        world.overlapping(self.things[0]).for_each(|other| digest.info(other));
        world.update(&mut events);
        events.iter().chain(events.entered().first_hits(LayerMask::ALL)).for_each(|pair| digest.pair(pair));
        let contacts = events.entered().take(6).filter_map(|pair| world.contact(pair.a.id, pair.b.id));
        contacts.for_each(|contact| digest.contact(contact));
    }

    fn query(&mut self, digest: &mut Digest) {
        let (shape, pose, motion) = (self.shape(), self.pose(), self.dice.vector::<D::Vector>(-4.0, 4.0));
        let ray = |_| Ray::new(self.pose().position, self.dice.vector::<D::Vector>(-1.0, 1.0), 30.0).unwrap();
        let rays: Vec<Ray<D>> = (0..24).map(ray).collect();
        let [a, b] = [(); 2].map(|()| self.things[self.dice.below(self.things.len())]);
        let (world, all) = (&self.world, Filter::new(LayerMask::ALL).with_triggers().skipping(a));
        let (mut firsts, mut hits, mut found) = (Vec::new(), Vec::new(), Vec::new());

        world.cast_rays(&rays, all, &mut firsts);
        firsts.push(world.cast_ray(rays[0], SCENERY));
        firsts.push(world.cast_shape(&shape, pose, motion, all).unwrap());
        firsts.push(world.closest_point(pose.position, 10.0, all).unwrap());
        firsts.push(world.closest_to_shape(&shape, pose, 2.0, all).unwrap());
        world.cast_ray_all(rays[1], all, &mut hits);
        firsts.extend(hits.iter().copied().map(Some));
        world.cast_shape_all(&self.shapes[self.steps / 4 % 3], pose, motion, all, &mut hits).unwrap();
        firsts.into_iter().chain(hits.into_iter().map(Some)).for_each(|hit| digest.hit(hit));

        digest.word(world.cast_ray_any(rays[2], all));
        digest.word(world.overlaps_any(&shape, pose, SCENERY).unwrap());
        world.overlaps(&shape, pose, all, &mut found).unwrap();
        found.iter().for_each(|&info| digest.info(info));
        world.containing(pose.position, all, &mut found).unwrap();
        found.iter().for_each(|&info| digest.info(info));
        digest.separation(world.distance(a, b, f32::INFINITY).unwrap().unwrap());

        let mut next = world.clone();
        next.set_pose(b, pose).unwrap();
        digest.hit(world.interpolated(&next, 0.3).unwrap().closest_point(pose.position, 50.0, THINGS[2]).unwrap());
    }
}
