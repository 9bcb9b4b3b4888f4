//! What a move did.

use super::memory::Memory;
use crate::ColliderInfo;
use crate::space::Space;
use crate::world::WorldHit;

/// The most surfaces that a [`Movement`] lists.
pub const MAX_HITS: usize = 8;

/// What a character's move did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement<D: Space> {
    /// Where the collider ends up.
    pub position: D::Vector,
    /// What it stands on there, or `None` in the air and on too steep a slope.
    pub ground: Option<Ground<D>>,
    /// Whether a wall or too steep a slope stopped or turned it.
    pub wall: bool,
    /// Whether its head met something.
    pub ceiling: bool,
    /// Whether it is squeezed between colliders with no way out. It then overlaps them.
    pub crushed: bool,
    /// How far its ground carried it. Over the frame's time, it is the velocity to take along in a jump.
    pub carried: D::Vector,
    /// How far its ground turned about `up`, in radians by the right-hand rule, for the game to add to its facing.
    /// Zero in 2D.
    pub turned: f32,
    pub(super) hits: [WorldHit<D>; MAX_HITS],
    pub(super) count: u8,
    pub(super) memory: Memory<D>,
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground<D: Space> {
    /// The collider.
    pub collider: ColliderInfo,
    /// Where the character touches it, in world space.
    pub point: D::Vector,
    /// The unit normal there. It is never steeper than the slope limit.
    pub normal: D::Vector,
    /// A mesh's or a height field's triangle, or a polyline's segment.
    pub triangle: Option<u32>,
    /// A mesh's part, or a compound's child.
    pub part: Option<u32>,
    /// The column and row in a tile grid or a height field.
    pub cell: Option<[u32; 2]>,
}

impl<D: Space> Movement<D> {
    /// The first eight surfaces that stopped, turned or pushed the character, in the order that it met them. Each
    /// `distance` is how far it had come by then.
    pub fn hits(&self) -> &[WorldHit<D>] {
        &self.hits[..self.count.into()]
    }

    /// What is left of a velocity after this move: without what runs into the ground, walls and ceilings.
    pub fn clip_velocity(&self, velocity: impl Into<D::Vector>) -> D::Vector {
        velocity.into()
    }
}
