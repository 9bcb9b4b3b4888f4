//! Renews the bounds of one level of a tree.

use super::bounds::{Slots, bounds_of};
use crate::lanes::*;
use crate::parallel;
use crate::shape::Geometry;
use crate::space::{Vector, most};
use crate::tree::{Block, Boxes};
use crate::world::store::{Class, Store};

/// The fewest leaves that are worth sharing out.
const MANY_LEAVES: usize = 1024;

/// How bounds are made.
#[derive(Clone, Copy)]
pub struct Refit<'a, D: Geometry> {
    pub store: &'a Store<D>,
    /// Whether bounds hold the colliders' paths.
    pub paths: bool,
    /// More than one only in an update. A query refits under a lock, which a job stolen meanwhile might wait for.
    pub workers: usize,
}

impl<'a, D: Geometry> Refit<'a, D> {
    #[inline]
    pub fn for_queries(store: &'a Store<D>) -> Self {
        Self { store, paths: false, workers: 1 }
    }

    /// Fills the leaves from the colliders, and bounds each in its parent.
    #[inline]
    pub fn leaves(&self, leaves: Leaves<'_, D>, has_copies: bool) {
        if self.workers == 1 || leaves.slots.len() < MANY_LEAVES {
            return wide!(simd => refit_leaves(simd, self, leaves, has_copies));
        }
        parallel::each_share(leaves.split(self.workers), |leaves| {
            wide!(simd => refit_leaves(simd, self, leaves, has_copies));
        });
    }
}

/// All that a tree has for each of some leaves, and the blocks above them.
pub struct Leaves<'a, D: Geometry> {
    pub slots: &'a [Slots],
    pub halves: &'a mut [D::Axes<Row>],
    pub classes: &'a mut [[Class; LANES]],
    pub blocks: &'a mut [Block<D>],
    pub sizes: &'a mut [f32],
    pub parents: &'a mut [Block<D>],
}

impl<D: Geometry> Leaves<'_, D> {
    fn split(self, shares: usize) -> impl Iterator<Item = Self> {
        let size = self.parents.len().div_ceil(shares) * LANES;
        (self.slots.chunks(size).zip(self.halves.chunks_mut(size).zip(self.classes.chunks_mut(size))))
            .zip(self.blocks.chunks_mut(size).zip(self.sizes.chunks_mut(size)))
            .zip(self.parents.chunks_mut(size / LANES))
            .map(|(((slots, (halves, classes)), (blocks, sizes)), parents)| Self {
                slots,
                halves,
                classes,
                blocks,
                sizes,
                parents,
            })
    }
}

#[simd]
fn refit_leaves<S: Simd, D: Geometry>(simd: S, refit: &Refit<'_, D>, leaves: Leaves<'_, D>, has_copies: bool) {
    let (Refit { store, paths, .. }, Leaves { slots, halves, classes, blocks, sizes, parents }) = (*refit, leaves);
    for (index, (block, size)) in blocks.iter_mut().zip(sizes).enumerate() {
        if let Some(ahead) = slots.get(index + 3) {
            store.positions.ask_for(simd, ahead);
            if !has_copies {
                store.halves.ask_for(simd, ahead);
            }
        }
        if !has_copies {
            halves[index] = store.halves.gather::<Floats<S>>(simd, &slots[index]).store();
            let all = &store.classes[..];
            classes[index].iter_mut().zip(&slots[index]).for_each(|(class, &slot)| *class = all[slot as usize]);
        }
        let spans = [store.positions.gather(simd, &slots[index]), Wide::load(simd, &halves[index])];
        let boxes = bounds_of(simd, store, &slots[index], spans, paths);
        *block = boxes.store();
        *size = enclose(boxes, parents, index);
    }
}

/// Bounds each block in its parent.
#[simd]
pub fn refit_nodes<S: Simd, D: Geometry>(simd: S, blocks: &[Block<D>], sizes: &mut [f32], parents: &mut [Block<D>]) {
    for (index, (block, size)) in blocks.iter().zip(sizes).enumerate() {
        *size = enclose(block.load(simd), parents, index);
    }
}

/// Makes an entry the bounds of these boxes, and returns the sum of its extents.
#[inline(always)]
fn enclose<S: Simd, D: Geometry>(boxes: Boxes<S, D>, parents: &mut [Block<D>], entry: usize) -> f32 {
    let all = boxes.union();
    parents[entry / LANES].set(entry % LANES, &all);
    most(all.size().fold(|a, b| a + b), 0.0)
}
