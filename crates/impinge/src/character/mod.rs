//! Characters that walk, slide and climb. Written once for both dimensions.
//!
//! The gap to a convex piece is a convex function of the character's position, so the plane of any one measurement
//! keeps the two apart everywhere. A move gathers the pieces [`nearby`], and goes in legs: it finds what it touches,
//! [`steer`]s along that, and advances from plane to plane until something else is a skin away. Its
//! [`sheets`] stay for the next move. Below [`stride`] and [`scene`] nothing is generic: the work is in `f64` and in
//! space, where the plane is z = 0.

mod contact;
mod crowd;
mod figure;
mod leaps;
mod lists;
mod memory;
mod movement;
mod nearby;
mod outfit;
mod planes;
mod pushes;
mod recovery;
pub(crate) mod room;
#[cfg(feature = "serde")]
mod saved;
mod scene;
mod sheets;
mod skin;
mod solids;
mod steer;
mod steps;
pub(crate) mod stride;
mod walker;

use memory::Memory;
pub use movement::{Ground, Movement};

use crate::shape::Shape;
use crate::space::Vector;
use crate::world::World;
use crate::{ColliderId, Dim, Error, LayerMask, Result, limits};

/// Moves one convex collider through a world without passing into anything.
///
/// The game keeps the velocity and adds gravity; each frame it asks for a motion. A `Character` holds the settings,
/// which each move checks, and what it last stood on. It is plain data: clone it with the world to roll back.
#[derive(Clone, Debug, PartialEq)]
pub struct Character<D: Dim> {
    /// The direction against gravity, of any length.
    pub up: D::Vector,
    /// The layers that stop it. Triggers never do, nor do colliders of its own owner.
    pub blocked_by: LayerMask,
    /// The steepest ground that it stands on and walks up, in radians, below a right angle. 50 degrees at first.
    pub max_slope: f32,
    /// The highest step that it walks up. `None` is a fifth of the collider's height.
    pub step_height: Option<f32>,
    /// How far down it follows the ground rather than leave it. `None` is a quarter of the collider's height.
    pub snap_distance: Option<f32>,
    /// The gap that it keeps from everything, up to a tenth of the collider's height. `None` is a 500th of that height.
    pub skin: Option<f32>,
    /// Whether it slides along everything alike, with no slope limit, steps or snapping: for games seen from above,
    /// and for swimming and flying.
    pub is_floating: bool,
    memory: Option<Memory<D>>,
    drops_through: bool,
}

impl<D: Dim> Character<D> {
    /// A character with the default settings. `up` is `[0.0, -1.0]` on a screen whose Y runs down.
    pub fn new(up: impl Into<D::Vector>, blocked_by: impl Into<LayerMask>) -> Result<Self> {
        let character = Self {
            up: up.into(),
            blocked_by: blocked_by.into(),
            max_slope: 50_f32.to_radians(),
            step_height: None,
            snap_distance: None,
            skin: None,
            is_floating: false,
            memory: None,
            drops_through: false,
        };
        character.check_settings()?;
        Ok(character)
    }

    /// Sets [`max_slope`](Self::max_slope), in radians.
    #[must_use]
    pub fn with_max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets [`step_height`](Self::step_height).
    #[must_use]
    pub fn with_step_height(self, step_height: f32) -> Self {
        Self { step_height: Some(step_height), ..self }
    }

    /// Sets [`snap_distance`](Self::snap_distance).
    #[must_use]
    pub fn with_snap_distance(self, snap_distance: f32) -> Self {
        Self { snap_distance: Some(snap_distance), ..self }
    }

    /// Sets [`skin`](Self::skin).
    #[must_use]
    pub fn with_skin(self, skin: f32) -> Self {
        Self { skin: Some(skin), ..self }
    }

    /// Sets [`is_floating`](Self::is_floating).
    #[must_use]
    pub fn floating(self) -> Self {
        Self { is_floating: true, ..self }
    }

    /// Moves the collider `id` by as much of `motion` as it can, and says what happened.
    ///
    /// Call it once a frame, also with no motion, after platforms have moved and before the world's update.
    #[inline]
    pub fn move_and_slide(
        &mut self,
        world: &mut World<D>,
        id: ColliderId,
        motion: impl Into<D::Vector>,
    ) -> Result<Movement<D>> {
        let motion = motion.into();
        let slot = self.check_move(world, id, motion)?;
        let mut movement = Movement::at_rest(world, slot);
        world.asking_about(self.blocked_by, |world| D::stride(world, self, motion, &mut movement));
        self.carry_out(world, slot, &movement);
        Ok(movement)
    }

    /// What [`move_and_slide`](Self::move_and_slide) would do. It changes nothing.
    #[inline]
    pub fn compute(&self, world: &World<D>, id: ColliderId, motion: impl Into<D::Vector>) -> Result<Movement<D>> {
        let motion = motion.into();
        let mut movement = Movement::at_rest(world, self.check_move(world, id, motion)?);
        D::stride(world, self, motion, &mut movement);
        Ok(movement)
    }

    /// Carries out a move that [`compute`](Self::compute) found.
    #[inline]
    pub fn apply(&mut self, world: &mut World<D>, movement: &Movement<D>) -> Result<()> {
        let slot = world.store.slot_of(movement.memory.own.id)?;
        limits::coordinates("position", movement.position)?;
        self.carry_out(world, slot, movement);
        Ok(())
    }

    #[inline(always)]
    fn carry_out(&mut self, world: &mut World<D>, slot: usize, movement: &Movement<D>) {
        world.walk_to(slot, movement.position, self.blocked_by, movement.girth);
        (self.memory, self.drops_through) = (Some(movement.memory), false);
    }

    /// Makes the next move fall through the one-way platforms that it stands on.
    pub fn drop_through(&mut self) {
        self.drops_through = true;
    }

    /// Whether the collider could take this shape with its feet where they are, as when standing up from a crouch.
    pub fn has_room(&self, world: &World<D>, id: ColliderId, shape: &Shape<D>) -> Result<bool> {
        Ok(D::room(world, self, id, shape)?.is_some())
    }

    /// Gives the collider this shape if it [`has_room`](Self::has_room), and moves it so that its feet stay where they
    /// are. Returns whether it did.
    pub fn try_set_shape(&self, world: &mut World<D>, id: ColliderId, shape: &Shape<D>) -> Result<bool> {
        let Some(position) = D::room(world, self, id, shape)? else { return Ok(false) };
        world.set_shape(id, shape.clone())?;
        world.set_position(id, position)?;
        Ok(true)
    }

    #[inline]
    fn check_settings(&self) -> Result<()> {
        let longest = limits::coordinates("up", self.up)?.abs().max_element();
        limits::require(longest > 0.0, "up", longest, "non-zero")?;
        let is_slope = (0.0..std::f32::consts::FRAC_PI_2).contains(&self.max_slope);
        limits::require(is_slope, "max_slope", self.max_slope, "in radians, from 0 to below a right angle")?;
        limits::size("step_height", self.step_height.unwrap_or(0.0))?;
        limits::size("snap_distance", self.snap_distance.unwrap_or(0.0))?;
        limits::size("skin", self.skin.unwrap_or(0.0))?;
        Ok(())
    }

    /// Returns the collider's slot.
    #[inline]
    fn check_move(&self, world: &World<D>, id: ColliderId, motion: D::Vector) -> Result<usize> {
        self.check_settings()?;
        let slot = world.store.slot_of(id)?;
        let goal = world.store.position(slot) + limits::coordinates("motion", motion)?;
        limits::coordinates("the position after the motion", goal)?;
        if world.store.bodies[slot].shape.is_convex() { Ok(slot) } else { Err(Error::NotConvex) }
    }
}
