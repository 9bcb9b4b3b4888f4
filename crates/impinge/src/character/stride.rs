//! One move, from start to end.

use arrayvec::ArrayVec;

use super::leaps::meet_leaps;
use super::lists::Loan;
use super::memory::Sighting;
use super::nearby::{NO_SPARE, Nearby};
use super::scene::{Choice, Scene, View};

use super::steps::Footing;
use super::walker::{Gait, Walker};
use super::{Character, Ground, Movement};
use crate::convex::{DVec3, lift, lower, smaller};
use crate::query::Label;

use crate::space::Vector;
use crate::world::World;
use crate::{Dim, limits};

/// Fills in a movement that is [at rest](Movement::at_rest). It is large, so it is not passed around.
pub fn stride<D: Dim>(world: &World<D>, character: &Character<D>, motion: D::Vector, movement: &mut Movement<D>) {
    let slot = movement.memory.own.id.index();
    let view = View::new(world, slot, character.blocked_by);
    let (mut loan, mut unkept) = (Loan::take(), None);
    let (wardrobe, lists) = loan.open();
    let outfit = wardrobe.outfit(character, &world.store.placed(slot), &mut unkept);
    let (figure, gait @ Gait { slopes, step, snap, height, .. }) = (&outfit.figure, &outfit.gait);
    let mut walker = Walker {
        nearby: Nearby::new(&view, slot, outfit, lists),
        gait,
        is_idle: false,
        is_trapped: false,
        is_overrun: false,
        has_met_wall: false,
        has_met_ceiling: false,
        has_met_step: false,
        hits: ArrayVec::new(),
        travelled: 0.0,
        ledge: None,
    };
    let (start, wish) = (figure.convex.centre, lift(motion));
    let memory = character.memory.as_ref().filter(|memory| memory.holds_for(&movement.memory, *height));
    let mut is_grounded = memory.is_some_and(|memory| memory.ground.is_some());
    movement.slopes = (!character.is_floating).then_some(*slopes);

    let feet = || start - slopes.up * figure.reach(-slopes.up);
    if let Some(ride) = memory.and_then(|memory| memory.ride(&movement.memory, &view, feet, slopes.up)) {
        walker.shift(ride.slot, ride.motion);
        movement.turned = ride.turn as f32;
    }
    let carried = walker.nearby.at - start;
    let is_swept = memory.is_some() && !world.leaps.all().is_empty() && meet_leaps(&view, slot, &mut walker);

    let level = if character.is_floating { wish } else { slopes.level(wish) };
    let run = level.length();
    let rise = if memory.is_some_and(|memory| memory.was_at_step) { *step } else { 0.5 * run };
    let spare = match is_grounded {
        true => [slopes.up * smaller(rise, *height), slopes.up * -smaller(snap + run * slopes.gradient, *height)],
        false => NO_SPARE,
    };
    walker.ledge = memory.and_then(|memory| memory.ledge);
    let heading = if is_grounded && wish.dot(slopes.up) < 0.0 { level } else { wish };
    walker.nearby.heading = heading;
    walker.look(Choice::All, heading, spare);
    walker.is_idle = memory.is_some() && level == DVec3::ZERO;
    if memory.is_none()
        && walker.nearby.has_shell
        && let Some(way) = view.way_out_of_shell(walker.nearby.skin.width)
    {
        walker.nearby.go(start + way);
    }
    let is_pushed = walker.is_overrun || walker.give_way(carried) || is_swept;
    walker.settle();
    if walker.is_trapped && !is_pushed && !memory.is_some_and(|memory| memory.was_crushed) {
        walker.escape(memory.is_none());
    }
    is_grounded &= !(character.drops_through && walker.drop_through());

    let footing = if character.is_floating {
        walker.float(wish, true);
        None
    } else {
        walker.walk(wish, is_grounded)
    };
    report(movement, world, &walker, footing, walker.nearby.at - start);
    (movement.carried, movement.looked.0) = (lower(carried), view.looked.get());
    movement.girth = figure.girth() as f32;
    let borrowing = walker.nearby.finish();
    drop(walker);
    loan.give_back(borrowing);
}

#[inline]
fn report<D: Dim>(
    movement: &mut Movement<D>,
    world: &World<D>,
    walker: &Walker,
    footing: Option<Footing>,
    moved: DVec3,
) {
    let (info, far) = (|slot: u32| world.store.info(slot as usize), D::Vector::splat(limits::MAX_COORDINATE));
    movement.position = lower::<D::Vector>(lift(movement.position) + moved).min(far).max(-far);
    movement.ground = footing.as_ref().map(|&Footing { ref contact, normal, .. }| {
        let (Label { part, triangle, cell }, point, normal) = (contact.label, lower(contact.point), lower(normal));
        Ground { collider: info(contact.slot), point, normal, triangle, part, cell }
    });
    let is_floating = movement.slopes.is_none();
    movement.wall = if is_floating { !walker.hits.is_empty() } else { walker.has_met_wall };
    movement.ceiling = walker.has_met_ceiling && !is_floating;
    movement.crushed = walker.is_overrun || (walker.is_trapped && walker.overlaps());
    for (hit, bump) in movement.hits.iter_mut().zip(&walker.hits) {
        *hit = bump.label.hit(&bump.impact).on(info(bump.slot));
        movement.count += 1;
    }
    let memory = &mut movement.memory;
    (memory.own.position, memory.was_crushed) = (movement.position, movement.crushed);
    memory.ledge = walker.ledge.filter(|_| footing.as_ref().is_some_and(|footing| footing.is_ledge));
    memory.was_at_step = walker.has_met_step;
    memory.ground = footing.as_ref().map(|footing| Sighting::of(world, footing.contact.slot as usize));
}
