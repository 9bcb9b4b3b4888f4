//! Tests a pair along the paths that its colliders took since the last update.

use crate::shape::Geometry;
use crate::space::{Space, Vector, most};
use crate::tolerance;
use crate::world::Impact;
use crate::world::pairs::key;
use crate::world::store::{Class, Store};

#[derive(Clone, Copy, Debug)]
pub struct Crossing<D: Space> {
    pub pair: u64,
    pub impact: Impact<D>,
    /// False if the paths end just as the two touch.
    pub goes_in: bool,
}

pub fn crossing<D: Geometry>(store: &Store<D>, pair: u64) -> Option<Crossing<D>> {
    let [low, high] = key::slots(pair);
    // One that has just appeared was not there while the other moved.
    let sweeps =
        |slot: usize| store.classes[slot].has(Class::SWEPT) && store.tags[slot].stamp != store.clock.appeared();
    if !sweeps(low) && !sweeps(high) {
        return None;
    }
    // Casting the simpler shape is quicker.
    let (mover, target) = if store.classes[high].kind < store.classes[low].kind { (high, low) } else { (low, high) };
    let (mover_start, target_start) = (store.previous_position(mover), store.previous_position(target));
    let target_motion = store.position(target) - target_start;
    let (direction, length) = (store.position(mover) - mover_start - target_motion).direction_and_length()?;
    let hit = store.placed_at(mover, mover_start).sweep(direction, length, &store.placed_at(target, target_start))?;

    let largest = |vector: D::Vector| vector.abs().max_element();
    let size = largest(store.halves[low]) + largest(store.halves[high]);
    let coordinate = most(largest(store.position(low)), largest(store.position(high)));
    let depth = (length - hit.distance) * -direction.dot(hit.normal);
    let fraction = hit.distance / length;
    let normal = if mover == low { hit.normal } else { -hit.normal };
    Some(Crossing {
        pair,
        impact: Impact { fraction, point: hit.point + target_motion * fraction, normal },
        goes_in: hit.started_inside || depth > tolerance::overlap(size + length, coordinate),
    })
}
