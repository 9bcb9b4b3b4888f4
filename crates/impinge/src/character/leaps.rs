//! Being pushed by what has moved too far at once for an overlap to show it.

use super::nearby::NO_SPARE;
use super::scene::{Choice, View};
use super::walker::Walker;
use crate::Dim;
use crate::convex::{DVec3, lift, lower};
use crate::frame::Frame;
use crate::query::{to_local, to_world};
use crate::world::Leap;

/// The most straight pieces that a leap is taken in.
const MOST_PIECES: f64 = 64.0;

/// Where a point goes if it moves with a collider.
fn taken_along<D: Dim>(point: DVec3, from: &Frame<D>, to: &Frame<D>) -> DVec3 {
    let offset = point - lift(from.origin);
    if from.basis.as_ref() == to.basis.as_ref() {
        lift(to.origin) + offset
    } else {
        to_world(to, to_local(from, offset))
    }
}

/// Lets each collider that has leapt since the character's last move push it. Returns whether any did.
#[cold]
pub fn meet_leaps<D: Dim>(view: &View<D>, slot: usize, walker: &mut Walker) -> bool {
    let mut is_pushed = false;
    for leap in view.world.leaps.unseen_by(slot) {
        if view.is_blocked_by(leap.slot as usize) {
            is_pushed |= meet(view, leap, walker);
        }
    }
    is_pushed
}

/// As the mover sees it, the character comes at it from where it began, and slides.
fn meet<D: Dim>(view: &View<D>, leap: &Leap<D>, walker: &mut Walker) -> bool {
    let (store, figure, end) = (&view.world.store, walker.nearby.figure, walker.nearby.at);
    let (position, rotor) = (store.position(leap.slot as usize), store.solids[leap.slot as usize].rotor);
    let (mut before, now) = (Frame::<D>::new(leap.position, leap.rotor), Frame::<D>::new(position, rotor));
    let first = taken_along(figure.convex.centre, &before, &now);

    let (length, bounds) = (first.distance(end), view.world.bounds_from_position(leap.slot as usize));
    let spare = 2.0 * figure.size() + walker.nearby.skin.reach() + if rotor == leap.rotor { 0.0 } else { length };
    let (low, high) = (lift(position + bounds.min) - spare, lift(position + bounds.max) + spare);
    if length <= figure.girth() || first.max(end).cmplt(low).any() || first.min(end).cmpgt(high).any() {
        return false;
    }

    let pieces = (length / figure.girth()).min(MOST_PIECES).ceil();
    walker.nearby.put(first);
    walker.look(Choice::Only(leap.slot), DVec3::ZERO, NO_SPARE);
    for piece in 1..=pieces as u32 {
        let share = f64::from(piece) / pieces;
        let turned = if rotor == leap.rotor { rotor } else { D::blend_rotors(leap.rotor, rotor, share as f32) };
        let after = if share == 1.0 {
            now
        } else {
            Frame::new(lower(lift(leap.position) + (lift(position) - lift(leap.position)) * share), turned)
        };
        let in_world = taken_along(walker.nearby.at, &now, &before) + (end - figure.convex.centre) / pieces;
        walker.float(taken_along(in_world, &after, &now) - walker.nearby.at, false);
        before = after;
    }
    walker.keep_ahead_of(leap.slot, end)
}
