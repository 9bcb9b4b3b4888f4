//! What a character keeps from one move to the next.

use super::outfit::same_bits;
use super::scene::View;
use super::steps::Ledge;
use crate::convex::{DVec3, across, lift, lower};
use crate::frame::Frame;
use crate::query::{axes_of, to_local, to_world};
use crate::space::{Rotor, Space, Vector};
use crate::world::World;

use crate::{ColliderId, Dim};

/// A collider as it stood at the end of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting<D: Space> {
    pub id: ColliderId,
    /// How many times it had been teleported.
    pub jumps: u32,
    pub position: D::Vector,
    pub rotor: Rotor,
}

impl<D: Dim> Sighting<D> {
    #[inline(always)]
    pub fn of(world: &World<D>, slot: usize) -> Self {
        let store = &world.store;
        let (id, jumps) = (store.info(slot).id, store.bodies[slot].jumps);
        Self { id, jumps, position: store.position(slot), rotor: store.solids[slot].rotor }
    }

    /// The collider now, if it is still there and has come by a path.
    #[inline(always)]
    fn again(&self, world: &World<D>) -> Option<Self> {
        Some(Self::of(world, world.store.slot(self.id)?)).filter(|now| now.jumps == self.jumps)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory<D: Space> {
    pub own: Sighting<D>,
    pub ground: Option<Sighting<D>>,
    pub ledge: Option<Ledge>,
    pub was_crushed: bool,
    /// Whether it pushed against a step, and so may well want to rise.
    pub was_at_step: bool,
    /// The sum of the world's shifts of origin.
    pub origin: [f64; 3],
}

/// How the ground has moved under a character.
pub struct Ride {
    pub slot: u32,
    pub motion: DVec3,
    pub turn: f64,
}

#[inline]
pub fn origin_of<D: Dim>(world: &World<D>) -> [f64; 3] {
    std::array::from_fn(|axis| world.origin.as_ref().get(axis).copied().unwrap_or(0.0))
}

impl<D: Dim> Memory<D> {
    /// A remembered position, after the shifts of origin between then and `now`.
    #[inline(always)]
    fn shifted(&self, position: D::Vector, now: &Self) -> D::Vector {
        if same_bits(&now.origin, &self.origin) {
            position
        } else {
            position - lower(DVec3::from(now.origin) - DVec3::from(self.origin))
        }
    }

    /// Whether it is about the same collider, which the game has not since put further away than `distance`.
    #[inline(always)]
    pub fn holds_for(&self, now: &Self, distance: f64) -> bool {
        let moved = now.own.position - self.shifted(self.own.position, now);
        (self.own.id, self.own.jumps) == (now.own.id, now.own.jumps)
            && (moved == D::Vector::ZERO || lift(moved).length_squared() <= distance * distance)
    }

    /// Where the ground has taken the point under the character's feet. `None` if it has not moved.
    #[inline(always)]
    pub fn ride(&self, present: &Self, view: &View<D>, feet: impl FnOnce() -> DVec3, up: DVec3) -> Option<Ride> {
        let (world, ground) = (view.world, self.ground?);
        let (position, now) = (self.shifted(ground.position, present), ground.again(world)?);
        let slot = now.id.index();
        if (position, ground.rotor) == (now.position, now.rotor) || !view.is_blocked_by(slot) {
            return None;
        }
        if ground.rotor == now.rotor {
            return Some(Ride { slot: slot as u32, motion: lift(now.position) - lift(position), turn: 0.0 });
        }
        let (before, after) = (Frame::<D>::new(position, ground.rotor), Frame::<D>::new(now.position, now.rotor));
        let feet = feet();
        let motion = to_world(&after, to_local(&before, feet - lift(position))) - feet;
        let facing = across(up);
        let turned = axes_of(&after).to_world(axes_of(&before).to_local(facing));
        let turn = if D::AXES == 3 { libm::atan2(facing.cross(turned).dot(up), facing.dot(turned)) } else { 0.0 };
        Some(Ride { slot: slot as u32, motion, turn })
    }
}
