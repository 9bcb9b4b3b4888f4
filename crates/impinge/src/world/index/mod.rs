//! Finds colliders by where they are.
//!
//! Setters only note who changed. The trees catch up at the next update or query, whichever comes first. No result
//! depends on their shape.

mod bounds;
mod candidates;
mod forest;
mod grove;
mod order;
mod refit;
mod roster;
mod search;
mod tree;
mod walk;

pub use bounds::{Spans, centres_of};
pub use candidates::Candidates;
pub use forest::Forest;
use forest::Home;
pub use refit::Refit;
pub use roster::{RollCall, Roster};
pub use search::{Search, Share};
pub use walk::{Course, Errands};

use super::Dim;
use super::lazy::Lazy;
use super::store::Store;
use crate::LayerMask;
use crate::space::Space;

#[derive(Debug, Default)]
pub struct Index<D: Space> {
    forest: Lazy<Forest<D>>,
    /// The slots whose bounds are out of date, unless there are too many to list.
    changed: Vec<u32>,
    /// How many are too many.
    patience: usize,
    /// While the trees are out of date, the layers on which they may be.
    pub stale: LayerMask,
}

impl<D: Dim> Index<D> {
    /// The trees, with every change in them.
    #[inline]
    pub fn get(&self, store: &Store<D>) -> &Forest<D> {
        self.forest.get(|forest| D::refresh(forest, store, listed(&self.changed, self.patience)))
    }

    #[inline]
    pub fn stale_layers(&self) -> LayerMask {
        if self.forest.is_fresh() { LayerMask::NONE } else { self.stale }
    }

    /// Makes the trees fit for queries about these layers, without a lock. Returns whether they only pass for fresh,
    /// as they then must until [`stop_pretending`](Self::stop_pretending).
    #[inline]
    pub fn prepare_for(&mut self, layers: LayerMask, store: &Store<D>) -> bool {
        if self.forest.is_fresh() {
            return false;
        }
        let pretends = !self.stale.intersects(layers);
        if !pretends {
            D::refresh(self.forest.spoil(), store, listed(&self.changed, self.patience));
        }
        self.settle();
        pretends
    }

    #[inline]
    pub fn stop_pretending(&mut self) {
        self.forest.spoil();
    }

    /// The trees, for adding and removing colliders.
    #[inline]
    pub fn edit(&mut self) -> &mut Forest<D> {
        if self.forest.is_fresh() {
            self.changed.clear();
            self.patience = self.forest.spoil().patience();
        }
        self.stale = LayerMask::ALL;
        self.forest.spoil()
    }

    /// Notes that a collider's bounds are out of date.
    #[inline]
    pub fn mark(&mut self, slot: usize) {
        if self.forest.is_fresh() {
            self.start_listing();
        }
        self.stale = LayerMask::ALL;
        if self.changed.len() < self.patience {
            self.changed.push(slot as u32);
        }
    }

    /// The same for many. Some may not have changed, or be resting.
    #[inline]
    pub fn mark_all(&mut self, slots: impl ExactSizeIterator<Item = u32>) {
        self.edit();
        if self.changed.len() + slots.len() < self.patience {
            self.changed.extend(slots);
        } else {
            self.patience = 0;
        }
    }

    /// Leaves it to the next query, if there is one, to renew all bounds.
    #[inline]
    pub fn put_off(&mut self) {
        self.patience = 0;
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
