//! A tree of colliders with no pointers: entry `i` of one level bounds block `i` of the level below.

use super::bounds::{Slots, Spans};
use super::refit::{Leaves, Refit, refit_nodes};
use crate::aabb::Aabb;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::{Space, least, most};
use crate::tree::Block;
use crate::world::lazy::clone_by_field;
use crate::world::room;
use crate::world::store::{Class, NOBODY, Store};
use crate::{Layer, LayerMask};

#[derive(Debug, Default)]
pub struct Level<D: Space> {
    pub blocks: Vec<Block<D>>,
    /// The layers below each block, and perhaps some that have left.
    pub layers: Vec<LayerMask>,
    /// The sum of each block's extents.
    pub sizes: Vec<f32>,
    pub mean_size: f32,
}
clone_by_field!(Level<D: Space> { blocks, layers, sizes, mean_size });

impl<D: Space> Level<D> {
    fn resize(&mut self, blocks: usize) {
        self.blocks.resize(blocks, Block::empty());
        self.layers.resize(blocks, LayerMask::NONE);
        self.sizes.resize(blocks, 0.0);
    }
}

#[derive(Debug)]
pub struct Tree<D: Space> {
    /// The collider in each lane of each leaf.
    pub slots: Vec<Slots>,
    /// Copies of what seldom changes about them, which are far quicker to read in this order than in the store's.
    halves: Vec<D::Axes<Row>>,
    pub classes: Vec<[Class; LANES]>,
    /// The leaves first. Those from `height` on only keep their memory.
    levels: Vec<Level<D>>,
    height: usize,
    pub bounds: Aabb<D>,
    pub layers: LayerMask,
    /// How many lanes have been used, how many of those have been left, and how many were used since the last sort.
    pub used: usize,
    pub vacant: usize,
    pub appended: usize,
    /// The leaves' sizes just after the last sort.
    sorted_sizes: Vec<f32>,
    /// The disorder that those sizes hide, where colliders moved while they were being sorted.
    staleness: f32,
    /// The work that disorder has cost since the last sort, in searches of the whole tree for pairs.
    pub debt: f32,
}
clone_by_field!(Tree<D: Space> { slots, halves, classes, levels, height, bounds, layers, used, vacant, appended, sorted_sizes, staleness, debt });

impl<D: Space> Default for Tree<D> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            halves: Vec::new(),
            classes: Vec::new(),
            levels: Vec::new(),
            height: 0,
            bounds: Aabb::empty(),
            layers: LayerMask::NONE,
            used: 0,
            vacant: 0,
            appended: 0,
            sorted_sizes: Vec::new(),
            staleness: 0.0,
            debt: 0.0,
        }
    }
}

impl<D: Geometry> Tree<D> {
    #[inline]
    pub fn len(&self) -> usize {
        self.used - self.vacant
    }

    /// The leaves first, and last the root, which is one block.
    #[inline]
    pub fn levels(&self) -> &[Level<D>] {
        &self.levels[..self.height]
    }

    pub fn members(&self) -> impl Iterator<Item = u32> {
        self.slots.as_flattened().iter().copied().filter(|&slot| slot != NOBODY)
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.halves.clear();
        self.classes.clear();
        self.sorted_sizes.clear();
        (self.height, self.used, self.vacant, self.appended, self.debt) = (0, 0, 0, 0, 0.0);
        (self.bounds, self.layers, self.staleness) = (Aabb::empty(), LayerMask::NONE, 0.0);
    }

    /// Gives back the memory of an empty tree that will need room for only `needed` colliders.
    pub fn trim(&mut self, needed: usize) {
        room::trim(&mut self.slots, needed / LANES);
        room::trim(&mut self.halves, needed / LANES);
        room::trim(&mut self.classes, needed / LANES);
        if let Some(leaves) = self.levels.first_mut() {
            leaves.resize(0);
            room::trim(&mut leaves.blocks, needed / LANES);
        }
    }

    /// Adds a collider, as yet without bounds, and returns its position.
    pub fn append(&mut self, slot: u32, layer: Layer) -> usize {
        let position = self.used;
        if position.is_multiple_of(LANES) {
            self.slots.push([NOBODY; LANES]);
            self.grow_levels();
        }
        self.slots.as_flattened_mut()[position] = slot;
        self.used += 1;
        self.appended += 1;
        self.layers = self.layers | layer;
        let mut block = position;
        for level in &mut self.levels[..self.height] {
            block /= LANES;
            level.layers[block] = level.layers[block] | layer;
        }
        position
    }

    pub fn vacate(&mut self, position: usize) {
        self.slots.as_flattened_mut()[position] = NOBODY;
        self.levels[0].blocks[position / LANES].set(position % LANES, &Aabb::empty());
        self.vacant += 1;
        if self.len() == 0 {
            self.clear();
            self.trim(0);
        }
    }

    /// Gives each level as many blocks as the leaves need.
    fn grow_levels(&mut self) {
        let (mut blocks, mut height) = (self.slots.len(), 0);
        while blocks > 0 {
            if height == self.levels.len() {
                self.levels.push(Level::default());
            }
            let level = &mut self.levels[height];
            if height >= self.height {
                // The old root, if there is one, becomes this level's first entry.
                level.resize(0);
                level.resize(1);
                level.blocks[0].set(0, &self.bounds);
                level.layers[0] = self.layers;
            }
            level.resize(blocks);
            height += 1;
            blocks = if blocks == 1 { 0 } else { blocks.div_ceil(LANES) };
        }
        self.height = height;
    }

    /// Lends a job the leaves' memory to work in. Their bounds are lost until the next refit.
    pub fn lend_leaves(&mut self, job: impl FnOnce(&mut Vec<Block<D>>)) {
        self.levels.resize_with(self.levels.len().max(1), Level::default);
        job(&mut self.levels[0].blocks);
        self.levels[0].resize(self.slots.len());
    }

    /// Replaces the colliders with these, which are in spatial order.
    pub fn fill(&mut self, slots: impl ExactSizeIterator<Item = u32>, refit: &Refit<'_, D>) {
        let only_layer = Some(self.layers).filter(|layers| layers.bits().is_power_of_two());
        self.clear();
        self.trim(slots.len());
        self.used = slots.len();
        self.slots.resize(self.used.div_ceil(LANES), [NOBODY; LANES]);
        self.slots.as_flattened_mut().iter_mut().zip(slots).for_each(|(lane, slot)| *lane = slot);
        self.grow_levels();
        let Some((leaves, upper)) = self.levels[..self.height].split_first_mut() else { return };

        for (layers, slots) in leaves.layers.iter_mut().zip(self.slots.as_flattened()[..self.used].chunks(LANES)) {
            *layers = only_layer
                .unwrap_or_else(|| slots.iter().map(|&slot| refit.store.classes[slot as usize].layer).collect());
        }
        let mut below = &*leaves;
        for level in upper {
            for (layers, children) in level.layers.iter_mut().zip(below.layers.chunks(LANES)) {
                *layers = children.iter().fold(LayerMask::NONE, |all, &child| all | child);
            }
            below = level;
        }
        self.layers = below.layers[0];
        self.refit(refit, false);
        self.sorted_sizes.clone_from(&self.levels[0].sizes);
    }

    /// Renews one collider's bounds, and widens those above it.
    #[inline(always)]
    pub fn renew<S: Simd>(&mut self, simd: S, position: usize, store: &Store<D>) {
        let slot = self.slots.as_flattened()[position] as usize;
        let [min, max] = Spans::<Native<S>, D>::splat(simd, store, slot).corners();
        let bounds = Aabb { min: min.lane(0), max: max.lane(0) };
        self.levels[0].blocks[position / LANES].set(position % LANES, &bounds);
        let mut entry = position;
        for level in &mut self.levels[1..self.height] {
            entry /= LANES;
            let block = &mut level.blocks[entry / LANES];
            block.set(entry % LANES, &block.get(entry % LANES).union(&bounds));
        }
        self.bounds = self.bounds.union(&bounds);
    }

    /// Renews the copies of one collider.
    #[inline]
    pub fn recopy(&mut self, position: usize, store: &Store<D>) {
        let (leaf, lane) = (position / LANES, position % LANES);
        let slot = self.slots[leaf][lane] as usize;
        (0..D::AXES).for_each(|axis| self.halves[leaf][axis].0[lane] = store.halves[slot][axis]);
        self.classes[leaf][lane] = store.classes[slot];
    }

    /// Renews all bounds, and unless it `has_copies` that are up to date, those too.
    pub fn refit(&mut self, refit: &Refit<'_, D>, has_copies: bool) {
        if !has_copies {
            room::lengthen(&mut self.halves, self.slots.len(), D::axes(|_| Row([0.0; LANES])));
            room::lengthen(&mut self.classes, self.slots.len(), [Class::NONE; LANES]);
        }
        let mut root = [Block::empty()];
        for height in 0..self.height {
            let (levels, above) = self.levels[..self.height].split_at_mut(height + 1);
            let parents = above.first_mut().map_or(&mut root[..], |level| &mut level.blocks);
            let Level { blocks, sizes, mean_size, .. } = &mut levels[height];
            if height == 0 {
                let Self { slots, halves, classes, .. } = self;
                refit.leaves(Leaves { slots, halves, classes, blocks, sizes, parents }, has_copies);
            } else {
                wide!(simd => refit_nodes(simd, blocks, sizes, parents));
            }
            *mean_size =
                if let [only] = sizes[..] { only } else { sum(sizes.len(), |block| sizes[block]) / sizes.len() as f32 };
        }
        self.bounds = root[0].get(0);
    }

    /// How much longer than just after a sort a search for pairs now takes, as a share.
    pub fn disorder(&self) -> f32 {
        let [Level { sizes, .. }, _, ..] = self.levels() else { return 0.0 };
        let (sorted, leaves) = (&self.sorted_sizes[..], sizes.len() as f32);
        let sizes = &sizes[..sorted.len()];
        let grown = sum(sorted.len(), |leaf| extra_meetings::<D>(sizes[leaf] / sorted[leaf], leaves));
        (grown + (leaves - sorted.len() as f32) * (leaves - 1.0)) / leaves + self.staleness
    }

    /// Lists the leaves' sizes after the last sort, from the smallest.
    pub fn rank_leaves(&self, sizes: &mut Vec<f32>) {
        sizes.clone_from(&self.sorted_sizes);
        sizes.sort_unstable_by_key(|size| size.to_bits());
    }

    /// Judges an order that is some frames old, by holding each leaf against that of its rank in the order `before`.
    /// What colliders that have jumped meanwhile cost then counts as disorder. Returns it.
    pub fn doubt_order(&mut self, before: &[f32], sizes: &mut Vec<f32>) -> f32 {
        self.rank_leaves(sizes);
        let (count, leaves) = (sizes.len(), sizes.len().max(1) as f32);
        let peer = |rank: usize| ((rank as u64 + 1) * before.len() as u64 / count as u64).max(1) as usize - 1;
        let growth = |rank: usize| before.get(peer(rank)).map_or(f32::INFINITY, |size| sizes[rank] / size);
        self.staleness = sum(count, |rank| extra_meetings::<D>(growth(rank), leaves)) / leaves;
        self.staleness
    }
}

/// A leaf meets other leaves in proportion to its volume, and at most all of them.
#[inline]
fn extra_meetings<D: Space>(growth: f32, leaves: f32) -> f32 {
    let growth = most(growth, 1.0);
    least(if D::AXES == 2 { growth * growth } else { growth * growth * growth }, leaves) - 1.0
}

/// Adds in several chains at once, which the compiler may not do by itself.
#[inline]
fn sum(count: usize, term: impl Fn(usize) -> f32) -> f32 {
    let mut chains = [0.0; 8];
    let whole = count / 8 * 8;
    for start in (0..whole).step_by(8) {
        (0..8).for_each(|chain| chains[chain] += term(start + chain));
    }
    chains.into_iter().chain((whole..count).map(term)).sum()
}
