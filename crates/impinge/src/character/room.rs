//! Whether the character has room for another shape.

use super::Character;
use super::scene::{Choice, View};
use super::steer::Slopes;
use crate::convex::{lift, lower};
use crate::shape::{Placed, Shape};
use crate::space::Vector;
use crate::world::{Finds, World};
use crate::{ColliderId, Dim, Error, Result, limits};

/// Where the collider would be with another shape and its feet in the same place, if nothing blocks it there.
pub fn room<D: Dim>(
    world: &World<D>,
    character: &Character<D>,
    id: ColliderId,
    shape: &Shape<D>,
) -> Result<Option<D::Vector>> {
    let slot = character.check_move(world, id, D::Vector::ZERO)?;
    let old = world.store.placed(slot);
    let new = Placed { shape, frame: old.frame };
    if !shape.is_convex() {
        return Err(Error::NotConvex);
    }
    new.check()?;
    let down = -Slopes::new(lift(character.up), character.max_slope).up;
    let lift_by = (new.envelope().extreme(down) - old.envelope().extreme(down)).dot(down);
    let position = limits::coordinates("position", lower(lift(world.store.position(slot)) - down * lift_by))?;

    let (view, mut is_free) = (View::new(world, slot, character.blocked_by), true);
    let new = Placed { shape, frame: world.store.placed_at(slot, position).frame };
    world.each_found(&Finds::Overlapping(new), &view.filter, &mut |other| {
        is_free = !view.is_chosen(Choice::TwoWay, other);
        is_free
    });
    Ok(is_free.then_some(position))
}
