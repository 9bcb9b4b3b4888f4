//! Renews the bounds of one level of a tree.

use super::bounds::{Slots, ask_for, bounds_of};
use crate::lanes::*;
use crate::parallel;
use crate::shape::Geometry;
use crate::space::{Vector, most};
use crate::tree::Block;
use crate::world::store::Store;

/// The fewest blocks that are worth handing to another thread.
const JOB: usize = 512;

/// Bounds each block in its parent. Leaves, which come with their `slots`, are first filled from the colliders.
pub struct Refit<'a, D: Geometry> {
    pub store: &'a Store<D>,
    pub paths: bool,
    pub slots: &'a [Slots],
    pub blocks: &'a mut [Block<D>],
    pub sizes: &'a mut [f32],
    pub parents: &'a mut [Block<D>],
}

impl<D: Geometry> Refit<'_, D> {
    pub fn run(self) {
        if self.blocks.len() < 2 * JOB || parallel::threads() == 1 {
            return wide!(simd => run_wide(simd, self));
        }
        let (store, paths, middle) = (self.store, self.paths, self.parents.len() / 2 * LANES);
        let (slots, blocks) =
            (self.slots.split_at_checked(middle).unwrap_or_default(), self.blocks.split_at_mut(middle));
        let (sizes, parents) = (self.sizes.split_at_mut(middle), self.parents.split_at_mut(middle / LANES));
        parallel::join(
            || Refit { store, paths, slots: slots.0, blocks: blocks.0, sizes: sizes.0, parents: parents.0 }.run(),
            || Refit { store, paths, slots: slots.1, blocks: blocks.1, sizes: sizes.1, parents: parents.1 }.run(),
        );
    }
}

#[simd]
fn run_wide<S: Simd, D: Geometry>(simd: S, refit: Refit<'_, D>) {
    for (index, (block, size)) in refit.blocks.iter_mut().zip(refit.sizes).enumerate() {
        if let Some(ahead) = refit.slots.get(index + 3).filter(|_| refit.store.is_large()) {
            ask_for(simd, &refit.store.spans, ahead);
        }
        let boxes = match refit.slots.get(index) {
            Some(slots) => bounds_of(simd, refit.store, slots, refit.paths),
            None => block.load(simd),
        };
        *block = boxes.store();
        let all = boxes.union();
        refit.parents[index / LANES].set(index % LANES, &all);
        *size = most(all.size().fold(|a, b| a + b), 0.0);
    }
}
