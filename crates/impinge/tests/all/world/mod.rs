//! Worlds, in both dimensions.

mod bad_input;
mod cases;
mod double_loop;
mod game;
mod memory;
mod queries;
mod ray_batches;
mod snapshots;
mod swept;

use impinge::generic::{Collider, Shape, World};
use impinge::{ColliderId, Events, Layer, LayerMatrix, Pair};

use crate::kit::{Kit, in_both};

pub const A: Layer = Layer::new(0);
pub const B: Layer = Layer::new(1);
pub const C: Layer = Layer::new(63);

pub fn all_layers() -> impl Iterator<Item = Layer> {
    (0..64).map(Layer::new)
}

/// A world and its events.
pub struct Scene<D: Kit> {
    pub world: World<D>,
    pub events: Events<D>,
}

impl<D: Kit> Scene<D> {
    pub fn new(matrix: LayerMatrix) -> Self {
        Self { world: World::new(matrix), events: Events::new() }
    }

    /// Each layer meets only itself, so 64 pairs can stand on one spot and be judged apart.
    pub fn of_lone_layers() -> Self {
        Self::new(all_layers().fold(LayerMatrix::none(), |matrix, layer| matrix.with(layer, layer)))
    }

    pub fn add(&mut self, shape: Shape<D>, layer: Layer, x: f32) -> ColliderId {
        self.world.insert(Collider::new(shape, layer).with_position(D::x(x))).unwrap()
    }

    /// Updates, and counts the enters, stays and exits.
    pub fn step(&mut self) -> [usize; 3] {
        self.world.update(&mut self.events);
        [self.events.entered().len(), self.world.stayed().count(), self.events.exited().len()]
    }

    pub fn move_and_step(&mut self, id: ColliderId, x: f32) -> [usize; 3] {
        self.world.set_position(id, D::x(x)).unwrap();
        self.step()
    }

    pub fn only_event(&self) -> Pair<D> {
        assert_eq!(self.events.iter().count(), 1);
        self.events.iter().next().unwrap()
    }
}
