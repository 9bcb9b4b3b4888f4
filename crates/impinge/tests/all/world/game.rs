//! A seeded random game, which makes every kind of change to its world.

use fastrand::Rng;
use impinge::generic::{Collider, Pose, Vector};
use impinge::{ColliderId, Layer, LayerMatrix};

use super::{Kit, Scene};

#[derive(Clone, Copy)]
pub struct Rules {
    pub count: usize,
    pub layers: u32,
    /// Unrotated boxes on a grid of quarters, so that many are flush.
    pub on_grid: bool,
    /// The share of the colliders that move in a busy frame.
    pub movers: f32,
    /// Where the arena's corner is.
    pub corner: f32,
}

impl Rules {
    pub const MIXED: Self = Self { count: 150, layers: 4, on_grid: false, movers: 0.4, corner: 0.0 };
}

pub struct Game<D: Kit> {
    pub scene: Scene<D>,
    pub rng: Rng,
    rules: Rules,
    pub ids: Vec<ColliderId>,
    frame: usize,
}

impl<D: Kit> Game<D> {
    pub fn new(seed: u64, rules: Rules) -> Self {
        let mut game = Self {
            scene: Scene::new(LayerMatrix::none()),
            rng: Rng::with_seed(seed),
            rules,
            ids: Vec::new(),
            frame: 0,
        };
        for _ in 0..rules.layers * rules.layers {
            let (a, b) = (game.any_layer(), game.any_layer());
            game.scene.world.matrix_mut().set(a, b, a != b || a.index() != 0 || rules.layers == 1);
        }
        (0..rules.count).for_each(|_| game.insert());
        game
    }

    /// Half of all colliders are on the first.
    pub fn any_layer(&mut self) -> Layer {
        Layer::new(if self.rng.bool() { 0 } else { self.rng.u32(..self.rules.layers) })
    }

    fn any_vector(&mut self, low: f32, high: f32) -> D::Vector {
        let vector = D::any_vector(&mut self.rng, low, high);
        if self.rules.on_grid { D::Vector::from_fn(|axis| (vector[axis] * 4.0).round() / 4.0) } else { vector }
    }

    pub fn any_position(&mut self) -> D::Vector {
        let side = 1.5 * (self.rules.count as f32).powf(1.0 / D::AXES as f32);
        self.any_vector(self.rules.corner, self.rules.corner + side)
    }

    fn any_collider(&mut self) -> Collider<D> {
        let shape =
            if self.rules.on_grid { D::block(self.any_vector(0.0, 1.0) * 2.0) } else { D::any_shape(&mut self.rng) };
        let mut collider =
            Collider::new(shape, self.any_layer()).with_position(self.any_position()).with_user_data(self.rng.u64(..));
        match self.rng.u32(..24) {
            0 => collider.scale = D::Vector::splat(if self.rng.bool() { -0.5 } else { 4.0 }),
            1 => collider.offset = Pose::at(self.any_vector(-2.0, 2.0)),
            2 if !self.rules.on_grid => collider.offset = self.any_pose(D::x(0.5)),
            3..6 => collider.owner = Some(self.rng.u64(..2)),
            6 => collider.is_trigger = true,
            7 => collider.is_enabled = false,
            _ => {}
        }
        let pose = self.any_pose(collider.position);
        collider.with_pose(pose)
    }

    pub fn any_pose(&mut self, position: D::Vector) -> Pose<D> {
        let is_turned = !self.rules.on_grid && self.rng.u32(..3) > 0;
        Pose { position, rotation: if is_turned { D::any_rotation(&mut self.rng) } else { D::NO_ROTATION } }
    }

    fn insert(&mut self) {
        let collider = self.any_collider();
        self.ids.push(self.scene.world.insert(collider).unwrap());
    }

    /// One frame's changes. Busy spells alternate with calm ones that are long enough for colliders to rest.
    pub fn play(&mut self) {
        self.frame += 1;
        let is_busy = self.frame % 70 < 18;
        let movers = if is_busy { (self.ids.len() as f32 * self.rules.movers) as usize } else { self.ids.len() / 20 };
        let steps: Vec<_> = (0..movers).map(|_| self.any_vector(-0.3, 0.3)).collect();
        let world = &mut self.scene.world;
        let moves: Vec<_> =
            self.ids.iter().zip(steps).map(|(&id, step)| (id, world.position(id).unwrap() + step)).collect();
        world.set_positions(moves).unwrap();
        for _ in 0..self.rng.usize(..if is_busy { 4 + self.rules.count / 10 } else { 3 }) {
            self.change_something();
        }
    }

    pub fn change_something(&mut self) {
        if self.ids.len() < self.rules.count / 2 {
            return (0..self.rules.count / 2).for_each(|_| self.insert());
        }
        let index = self.rng.usize(..self.ids.len());
        let (id, other, layer, shift) =
            (self.ids[index], self.any_collider(), self.any_layer(), self.any_vector(-1.0, 1.0));
        let (world, pose) = (&mut self.scene.world, Pose { position: other.position, rotation: other.rotation });
        match self.rng.u32(..400) {
            0..80 => self.ids.push(world.insert(other).unwrap()),
            80..160 => assert!(world.remove(self.ids.swap_remove(index)).is_some()),
            160..200 => world.set_position(id, other.position).unwrap(),
            200..220 => world.teleport(id, pose).unwrap(),
            220..240 => world.set_poses([(id, pose)]).unwrap(),
            240..260 => world.set_rotation(id, other.rotation).unwrap(),
            260..300 => world.set_enabled(id, self.rng.u32(..3) > 0).unwrap(),
            300..330 => world.set_layer(id, layer).unwrap(),
            330..350 => world.set_shape(id, other.shape).unwrap(),
            350..360 => world.set_scale(id, other.scale).unwrap(),
            360..370 => world.set_offset(id, other.offset).unwrap(),
            370..380 => world.set_user_data(id, other.user_data).unwrap(),
            380..388 => world.set_owner(id, other.owner).unwrap(),
            388..397 => world.matrix_mut().toggle(layer, other.layer),
            397..399 => world.shift_origin(shift).unwrap(),
            _ if self.rng.u32(..4) == 0 => {
                world.clear();
                self.ids.clear();
            }
            _ => {}
        }
    }
}
