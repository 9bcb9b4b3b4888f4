//! A character to walk about with.

use impinge::generic::{Character, Collider, Movement, Shape, World};
use impinge::{ColliderId, Events, LayerMatrix};

use super::{FALL, PLAYER, SCENERY, Terrain};

/// A world with one character in it.
#[derive(Clone)]
pub struct Rig<D: Terrain> {
    pub world: World<D>,
    pub character: Character<D>,
    pub id: ColliderId,
}

impl<D: Terrain> Rig<D> {
    pub fn new(shape: Shape<D>, position: D::Vector, scenery: impl IntoIterator<Item = Collider<D>>) -> Self {
        let mut world = World::new(LayerMatrix::none());
        let id = world.insert(Collider::new(shape, PLAYER).with_position(position)).unwrap();
        let mut rig = Self { world, character: Character::new(D::xy(0.0, 1.0), SCENERY).unwrap(), id };
        scenery.into_iter().for_each(|collider| _ = rig.add(collider));
        rig
    }

    /// A character 1.8 tall, with its feet at `x` and `y`, after one frame.
    pub fn standing(shape: Shape<D>, [x, y]: [f32; 2], scenery: impl IntoIterator<Item = Collider<D>>) -> Self {
        let mut rig = Self::new(shape, D::xy(x, y + 0.9), scenery);
        rig.walk(0.0, FALL);
        rig
    }

    pub fn add(&mut self, collider: Collider<D>) -> ColliderId {
        self.world.insert(collider).unwrap()
    }

    pub fn shift(&mut self, id: ColliderId, motion: D::Vector) {
        self.world.set_position(id, self.world.position(id).unwrap() + motion).unwrap();
    }

    /// One frame: the move, and the update.
    pub fn go(&mut self, motion: D::Vector) -> Movement<D> {
        let movement = self.character.move_and_slide(&mut self.world, self.id, motion).unwrap();
        self.world.update(&mut Events::new());
        movement
    }

    pub fn walk(&mut self, x: f32, y: f32) -> Movement<D> {
        self.go(D::xy(x, y))
    }

    pub fn walk_for(&mut self, frames: usize, x: f32, y: f32) -> Movement<D> {
        (0..frames).map(|_| self.walk(x, y)).last().unwrap()
    }

    /// Walks until the character has ground, or has lost it.
    #[track_caller]
    pub fn walk_until_grounded_is(&mut self, is_grounded: bool, x: f32, y: f32) {
        assert!((0..1000).any(|_| self.walk(x, y).ground.is_some() == is_grounded), "{:?}", self.position());
    }

    pub fn position(&self) -> D::Vector {
        self.world.position(self.id).unwrap()
    }

    /// The height of the feet of a character 1.8 tall.
    pub fn feet(&self) -> f32 {
        self.position()[1] - 0.9
    }

    pub fn overlaps_scenery(&self) -> bool {
        let own = self.world.get(self.id).unwrap();
        self.world.overlaps_any(&own.shape, self.world.pose(self.id).unwrap(), SCENERY).unwrap()
    }
}
