//! A large tree and a small one for newcomers, so that adding a collider never disorders many.

use super::Home;
use super::order::Sorter;
use super::refit::Refit;
use super::tree::Tree;
use crate::shape::Geometry;
use crate::space::Space;
use crate::world::lazy::clone_by_field;

/// What a sort costs, in searches of the whole tree for pairs. A tree is sorted once disorder has cost as much.
const SORT_COST: f32 = 2.0;
/// What a newcomer costs a frame, in colliders of the large tree: it is searched for from the root.
const NEWCOMER_COST: usize = 2;

#[derive(Debug, Default)]
pub struct Grove<D: Space> {
    pub old: Tree<D>,
    pub young: Tree<D>,
}
clone_by_field!(Grove<D: Space> { old, young });

/// What it takes to sort a grove's trees.
pub struct Gardener<'a, D: Geometry> {
    pub refit: Refit<'a, D>,
    pub sorter: &'a mut Sorter,
    pub homes: &'a mut [Home],
}

impl<D: Geometry> Gardener<'_, D> {
    /// Renews all bounds in a grove whose colliders move, and sorts where that pays.
    pub fn refit(&mut self, grove: &mut Grove<D>, number: usize) {
        let Grove { old, young } = grove;
        old.debt += (NEWCOMER_COST * young.len() + old.vacant) as f32 / old.used.max(1) as f32;
        if old.debt > SORT_COST || self.refit_shows_debt(old, !self.refit.store.has_measured_many) {
            self.merge(grove, number);
        } else if young.vacant > young.len() || self.refit_shows_debt(young, false) {
            self.sort_young(grove, number);
        }
    }

    fn refit_shows_debt(&self, tree: &mut Tree<D>, has_copies: bool) -> bool {
        if tree.used > 0 {
            tree.refit(&self.refit, has_copies);
            tree.debt += tree.disorder();
        }
        tree.debt > SORT_COST
    }

    /// Sorts newcomers in, without looking at the others unless much has changed.
    pub fn absorb(&mut self, grove: &mut Grove<D>, number: usize) {
        if grove.young.used + grove.old.vacant > grove.old.used / 4 {
            self.merge(grove, number);
        } else if grove.young.appended > 0 {
            self.sort_young(grove, number);
        }
    }

    fn merge(&mut self, grove: &mut Grove<D>, number: usize) {
        self.sorter.start(grove.old.len() + grove.young.len());
        self.sorter.add(grove.young.members());
        grove.old.layers = grove.old.layers | grove.young.layers;
        grove.young.clear();
        grove.young.trim(grove.old.len() / 16);
        self.sort(&mut grove.old, number, false);
    }

    fn sort_young(&mut self, grove: &mut Grove<D>, number: usize) {
        self.sorter.start(grove.young.len());
        self.sort(&mut grove.young, number, true);
    }

    /// Sorts the tree's colliders together with those that the sorter already holds.
    fn sort(&mut self, tree: &mut Tree<D>, number: usize, is_young: bool) {
        self.sorter.add(tree.members());
        let slots = self.sorter.sorted(self.refit.store, tree.lend_leaves());
        tree.fill(slots, &self.refit);
        for (position, &slot) in tree.slots.as_flattened()[..tree.used].iter().enumerate() {
            self.homes[slot as usize] = Home { grove: number as u8, is_young, position: position as u32 };
        }
    }
}
