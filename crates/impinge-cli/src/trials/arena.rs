//! A world of one model, one player and perhaps a floor.

use impinge::d3::{Aabb, Character, Collider, Movement, Pose, Shape, ShapeHit, Vec3, World};
use impinge::{ColliderId, Layer, LayerMatrix};

use super::Player;
use crate::failure::Result;
use crate::input::Input;

pub const SCENERY: Layer = Layer::new(0);
const PLAYER: Layer = Layer::new(1);

pub struct Arena {
    pub world: World,
    pub player: Player,
    /// Of the model.
    pub bounds: Aabb,
    /// The height of the lowest ground: the floor's, or the model's lowest point.
    pub bottom: f32,
    model: ColliderId,
    body: ColliderId,
}

/// A player on the move.
#[derive(Clone)]
pub struct Runner {
    pub centre: Vec3,
    /// Its speed upward.
    pub rise: f32,
    character: Character,
}

impl Arena {
    pub fn new(input: &Input, player: Player) -> Result<Self> {
        let (mut world, bounds) = (World::new(LayerMatrix::none()), input.data.bounds());
        let model = world.insert(Collider::new(input.cooked.shape()?, SCENERY))?;
        let body = Collider::new(player.shape.clone(), PLAYER).with_rotation(player.rotation());
        let body = world.insert(body)?;
        Ok(Self { world, bottom: bounds.min.dot(player.up), player, bounds, model, body })
    }

    /// Lays a floor that reaches well past the model: at a height, or under its lowest point.
    pub fn add_floor(&mut self, height: Option<f32>) -> Result<()> {
        let (player, up) = (&self.player, self.player.up);
        self.bottom = height.unwrap_or(self.bottom);
        let size = player.level(Vec3::splat(4.0 * self.bounds.size().max_element() + 100.0 * player.height))
            + up * player.height;
        let centre = player.level(self.bounds.centre()) + up * self.bottom - player.half();
        self.world.insert(Collider::new(Shape::cuboid(size)?, SCENERY).with_position(centre))?;
        Ok(())
    }

    pub fn runner(&self, centre: Vec3) -> Runner {
        Runner { centre, rise: 0.0, character: self.player.character.clone() }
    }

    /// One frame of `time` seconds, with gravity.
    pub fn advance(&mut self, runner: &mut Runner, motion: Vec3, time: f32) -> Result<Movement> {
        let (up, fall) = (self.player.up, self.player.gravity() * time);
        self.world.set_position(self.body, runner.centre)?;
        let motion = motion + up * ((runner.rise - 0.5 * fall) * time);
        let moved = runner.character.move_and_slide(&mut self.world, self.body, motion)?;
        (runner.centre, runner.rise) = (moved.position, moved.clip_velocity(up * (runner.rise - fall)).dot(up));
        Ok(moved)
    }

    /// What the player would first meet if it moved in a straight line.
    pub fn cast(&self, centre: Vec3, motion: Vec3) -> Result<Option<ShapeHit>> {
        let pose = Pose::at(centre).with_rotation(self.player.rotation());
        Ok(self.world.cast_shape(&self.player.shape, pose, motion, SCENERY)?)
    }

    /// The model's part that was hit. `None` for the floor.
    pub fn part_of(&self, hit: &ShapeHit) -> Option<u32> {
        (hit.collider.id == self.model).then_some(hit.part.unwrap_or(0))
    }

    /// Whether a point is above or below the model, or at most `margin` beside it.
    pub fn is_over_model(&self, point: Vec3, margin: f32) -> bool {
        self.player.level((point - self.bounds.centre()).abs() - self.bounds.size() * 0.5).max_element() <= margin
    }
}
