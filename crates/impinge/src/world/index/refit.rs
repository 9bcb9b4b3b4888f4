//! Renews the bounds of one level of a tree.

use super::bounds::{Slots, ask_for, bounds_of};
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::{Vector, most};
use crate::tree::Block;
use crate::world::store::Store;

/// Bounds each block in its parent. Leaves, which come with their `slots`, are first filled from the colliders.
#[simd]
pub fn refit_level<S: Simd, D: Geometry>(
    simd: S,
    store: &Store<D>,
    paths: bool,
    slots: &[Slots],
    blocks: &mut [Block<D>],
    sizes: &mut [f32],
    parents: &mut [Block<D>],
) {
    for (index, (block, size)) in blocks.iter_mut().zip(sizes).enumerate() {
        if let Some(ahead) = slots.get(index + 3).filter(|_| store.is_large()) {
            ask_for(simd, &store.spans, ahead);
        }
        let boxes = match slots.get(index) {
            Some(slots) => bounds_of(simd, store, slots, paths),
            None => block.load(simd),
        };
        *block = boxes.store();
        let all = boxes.union();
        parents[index / LANES].set(index % LANES, &all);
        *size = most(all.size().fold(|a, b| a + b), 0.0);
    }
}
