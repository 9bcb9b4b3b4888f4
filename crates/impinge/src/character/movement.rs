//! What a move did.

use std::fmt;

use super::lists::Loan;
use super::memory::{Memory, Sighting, origin_of};
use super::steer::{Slopes, slide};
use crate::aabb::Aabb;
use crate::convex::{DVec3, lift, lower};
use crate::hit::Hit;
use crate::space::{Space, Vector};
use crate::world::{World, WorldHit};
use crate::{ColliderId, ColliderInfo, Dim, Layer};

/// The most surfaces that a [`Movement`] lists.
pub const MAX_HITS: usize = 8;

/// What a character's move did.
#[derive(Clone, Copy, PartialEq)]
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
    /// Whether it is squeezed between colliders with no way out. It then overlaps them, unless one was fast
    /// enough to go right through it.
    pub crushed: bool,
    /// How far its ground carried it. Over the frame's time, it is the velocity to take along in a jump.
    pub carried: D::Vector,
    /// How far its ground turned about `up`, in radians by the right-hand rule, for the game to add to its facing.
    /// Zero in 2D.
    pub turned: f32,
    pub(super) hits: [WorldHit<D>; MAX_HITS],
    pub(super) count: u8,
    pub(super) memory: Memory<D>,
    pub(super) start: D::Vector,
    pub(super) girth: f32,
    /// `None` for a floating character.
    pub(super) slopes: Option<Slopes>,
    pub(super) looked: Looked<D>,
}

/// Nothing outside these bounds had a part in a move, except the ground that carried it.
#[derive(Clone, Copy)]
pub struct Looked<D: Space>(pub Aabb<D>);

/// Equal moves may have had to look further or less far.
impl<D: Space> PartialEq for Looked<D> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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

    /// What is left of a velocity after this move: without what runs into the ground, walls and ceilings. Only
    /// ground ends a fall.
    pub fn clip_velocity(&self, velocity: impl Into<D::Vector>) -> D::Vector {
        let mut normals = [DVec3::ZERO; MAX_HITS];
        normals.iter_mut().zip(self.hits()).for_each(|(normal, hit)| *normal = lift(hit.normal));
        lower(clip(lift(velocity.into()), &normals[..self.count.into()], self.slopes, self.ground.is_some()))
    }
}

#[inline(never)]
fn clip(velocity: DVec3, normals: &[DVec3], slopes: Option<Slopes>, is_grounded: bool) -> DVec3 {
    let Some(slopes) = slopes else { return slide(velocity, normals.iter().copied()) };
    // The ground only takes the fall, so that landing on a slope neither slows the character nor throws it off.
    let normals = normals.iter().copied().filter(|normal| !slopes.is_ground(*normal));
    let rise = velocity.dot(slopes.up);
    if rise > 0.0 {
        return Loan::with_normals(|list| slopes.fly(velocity, list.refill(slopes.up, normals)));
    }
    // A steep slope leaves the fall whole. Games set the level part afresh each frame, so a turned fall would be lost.
    let way = Loan::with_normals(|list| slopes.follow(slopes.level(velocity), false, list.refill(slopes.up, normals)));
    if is_grounded { slopes.level(way) } else { slopes.level(way) + slopes.up * rise }
}

impl<D: Space> fmt::Debug for Movement<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Movement");
        fields.field("position", &self.position).field("ground", &self.ground).field("wall", &self.wall);
        fields.field("ceiling", &self.ceiling).field("crushed", &self.crushed).field("carried", &self.carried);
        fields.field("turned", &self.turned).field("hits", &self.hits()).finish()
    }
}

impl<D: Dim> Movement<D> {
    /// A constant, since copying it whole is far quicker than writing each field.
    const NO_HITS: [WorldHit<D>; MAX_HITS] = [Hit {
        collider: ColliderInfo { id: ColliderId::new(0, 0), layer: Layer::new(0), user_data: 0 },
        distance: 0.0,
        point: D::Vector::ZERO,
        normal: D::Vector::ZERO,
        triangle: None,
        part: None,
        cell: None,
        started_inside: false,
    }; MAX_HITS];

    /// A move in which nothing has happened yet.
    #[inline(always)]
    pub(super) fn at_rest(world: &World<D>, slot: usize) -> Self {
        let own = Sighting::of(world, slot);
        Self {
            position: own.position,
            ground: None,
            wall: false,
            ceiling: false,
            crushed: false,
            carried: D::Vector::ZERO,
            turned: 0.0,
            hits: Self::NO_HITS,
            count: 0,
            memory: Memory {
                own,
                ground: None,
                ledge: None,
                was_crushed: false,
                was_at_step: false,
                origin: origin_of(world),
            },
            start: own.position,
            girth: 0.0,
            slopes: None,
            looked: Looked(Aabb::empty()),
        }
    }
}
