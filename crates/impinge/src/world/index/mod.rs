//! Finds colliders by where they are.
//!
//! Setters only note who changed. The trees catch up at the next update or query, whichever comes first. No result
//! depends on their shape.

mod bounds;
mod forest;
mod grove;
mod order;
mod refit;
mod search;
mod tree;
mod walk;

pub use bounds::{Slots, Spans, ask_for};
pub use forest::Forest;
use forest::Home;
pub use search::{Search, Share};

use super::Dim;
use super::lazy::Lazy;
use super::store::Store;
use crate::space::Space;

#[derive(Debug, Default)]
pub struct Index<D: Space> {
    forest: Lazy<Forest<D>>,
    /// The slots whose bounds are out of date, unless there are too many to list.
    changed: Vec<u32>,
    /// How many are too many.
    patience: usize,
}

impl<D: Dim> Index<D> {
    /// The trees, with every change in them.
    #[inline]
    pub fn get(&self, store: &Store<D>) -> &Forest<D> {
        self.forest.get(|forest| D::refresh(forest, store, listed(&self.changed, self.patience)))
    }

    /// Does now, and without a lock, what the next [`get`](Self::get) would.
    #[inline]
    pub fn catch_up(&mut self, store: &Store<D>) {
        if !self.forest.is_fresh() {
            D::refresh(self.forest.spoil(), store, listed(&self.changed, self.patience));
            self.settle();
        }
    }

    /// The trees, for adding and removing colliders.
    #[inline]
    pub fn edit(&mut self) -> &mut Forest<D> {
        if self.forest.is_fresh() {
            self.changed.clear();
            self.patience = self.forest.spoil().patience();
        }
        self.forest.spoil()
    }

    /// Notes that a collider's bounds are out of date.
    #[inline]
    pub fn mark(&mut self, slot: usize) {
        if self.forest.is_fresh() {
            self.start_listing();
        }
        if self.changed.len() < self.patience {
            self.changed.push(slot as u32);
        }
    }

    #[cold]
    fn start_listing(&mut self) {
        self.edit();
    }

    /// Declares that the trees, as edited, are up to date.
    #[inline]
    pub fn settle(&mut self) {
        self.forest.settle();
    }

    /// Becomes a copy of the index of another world, which has that `store`.
    pub fn copy_from(&mut self, source: &Self, store: &Store<D>) {
        self.forest.spoil().clone_from(source.get(store));
        self.settle();
    }
}

#[inline]
fn listed(changed: &[u32], patience: usize) -> Option<&[u32]> {
    (changed.len() < patience).then_some(changed)
}
