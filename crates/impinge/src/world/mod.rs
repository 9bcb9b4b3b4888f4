//! Colliders on layers: who touches whom, and what a query finds. Written once for both dimensions.

mod activity;
mod batches;
mod changes;
mod clock;
mod collider;
mod column;
mod dim;
mod events;
mod filter;
mod id;
mod index;
mod lazy;
mod leaps;
mod measure;
mod narrow;
mod pairs;
mod queries;
mod radix;
mod ray_batches;
mod records;
mod room;
#[cfg(feature = "serde")]
mod saved;
mod snapshot;
pub(crate) mod store;
mod update;
mod waves;

use std::fmt;

pub use changes::Destination;
pub use collider::Collider;
pub use dim::Dim;
pub use events::{Entered, Events, ExitReason, Impact, Pair, Pairs};
pub use filter::Filter;
pub use id::{ColliderId, ColliderInfo};
use index::Index;
use lazy::Scratch;
pub(crate) use leaps::Leap;
use leaps::Leaps;
use pairs::{LivePairs, key};
pub use queries::WorldHit;
pub(crate) use queries::{Finds, region};
use store::{Class, Store};

use crate::pose::Pose;
use crate::query::{Contact, Separation};
use crate::shape::Placed;
use crate::{LayerMask, LayerMatrix, Result};

/// Colliders on layers. The game moves them, and one [`update`](Self::update) a frame says who entered and exited.
pub struct World<D: Dim> {
    matrix: LayerMatrix,
    /// The matrix at the last update.
    seen_matrix: LayerMatrix,
    /// Whether it may have changed since.
    has_lent_matrix: bool,
    pub(crate) store: Store<D>,
    index: Index<D>,
    pairs: LivePairs,
    pub(crate) leaps: Leaps<D>,
    /// The sum of all shifts of the origin.
    pub(crate) origin: D::Axes<f64>,
    /// Whether most active colliders were new at the last update.
    has_just_filled: bool,
    workshop: Scratch<update::Workshop<D>>,
    staged: Scratch<changes::Staged<D>>,
}

impl<D: Dim> World<D> {
    /// An empty world, in which `matrix` says which layers make events with which.
    pub fn new(matrix: LayerMatrix) -> Self {
        Self {
            seen_matrix: matrix.clone(),
            matrix,
            has_lent_matrix: false,
            store: Store::new(),
            index: Index::default(),
            pairs: LivePairs::default(),
            leaps: Leaps::new(),
            origin: D::axes(|_| 0.0),
            has_just_filled: false,
            workshop: Scratch::default(),
            staged: Scratch::default(),
        }
    }

    /// Which layers make events with which.
    pub fn matrix(&self) -> &LayerMatrix {
        &self.matrix
    }

    /// The matrix, to change. The next update follows it.
    pub fn matrix_mut(&mut self) -> &mut LayerMatrix {
        self.has_lent_matrix = true;
        &mut self.matrix
    }

    /// Adds a collider. Queries see it at once, and its enters come at the next update.
    #[inline]
    pub fn insert(&mut self, collider: Collider<D>) -> Result<ColliderId> {
        D::add(self, collider)
    }

    fn add(&mut self, collider: Collider<D>) -> Result<ColliderId> {
        let slot = self.store.insert(collider)?;
        self.appear(slot);
        Ok(self.store.info(slot).id)
    }

    /// Removes a collider and returns it, or `None` if it is already gone. Its exits come at the next update.
    #[inline]
    pub fn remove(&mut self, id: ColliderId) -> Option<Collider<D>> {
        Some(D::take(self, self.store.slot(id)?))
    }

    fn take(&mut self, slot: usize) -> Collider<D> {
        self.withdraw(slot);
        self.leaps.forget(slot);
        self.store.remove(slot)
    }

    /// Removes every collider. Their ids stay stale, and their exits come at the next update.
    pub fn clear(&mut self) {
        for slot in 0..self.store.tags.len() {
            if self.store.is_alive(slot) {
                D::take(self, slot);
            }
        }
    }

    /// Whether the id names a collider.
    #[inline]
    pub fn contains(&self, id: ColliderId) -> bool {
        self.store.slot(id).is_some()
    }

    /// A copy of a collider as it is now.
    pub fn get(&self, id: ColliderId) -> Option<Collider<D>> {
        Some(self.store.collider(self.store.slot(id)?))
    }

    /// A collider's id, layer and user data.
    #[inline]
    pub fn info(&self, id: ColliderId) -> Option<ColliderInfo> {
        Some(self.store.info(self.store.slot(id)?))
    }

    /// Where a collider is.
    #[inline]
    pub fn position(&self, id: ColliderId) -> Option<D::Vector> {
        Some(self.store.position(self.store.slot(id)?))
    }

    /// Where a collider is, and how it is turned.
    #[inline]
    pub fn pose(&self, id: ColliderId) -> Option<Pose<D>> {
        Some(self.store.pose(self.store.slot(id)?))
    }

    /// A collider's shape where it stands, for its bounds, its outline, or a query against it alone.
    #[inline]
    pub fn placed(&self, id: ColliderId) -> Option<Placed<'_, D>> {
        Some(self.store.placed(self.store.slot(id)?))
    }

    /// A copy of every collider, disabled ones too, in order of ids.
    pub fn iter(&self) -> impl Iterator<Item = (ColliderId, Collider<D>)> {
        self.store.living().map(|slot| (self.store.info(slot).id, self.store.collider(slot)))
    }

    /// How many colliders there are, disabled ones too.
    pub fn len(&self) -> usize {
        self.store.len
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Compares the poses of this moment with those at the last update, and refills `events` with what changed.
    #[inline]
    pub fn update(&mut self, events: &mut Events<D>) {
        D::update(self, events);
    }

    /// The pairs that overlapped at both of the last two updates, in order of ids, each side as the last one saw it.
    pub fn stayed(&self) -> Pairs<impl Iterator<Item = Pair<D>>> {
        Pairs(
            self.pairs
                .stayed()
                .map(key::slots)
                .map(|[a, b]| Pair::new(self.store.former_info(a), self.store.former_info(b))),
        )
    }

    /// Refills `pairs` with [`stayed`](Self::stayed), so that the world may change while they are read.
    pub fn stayed_into(&self, pairs: &mut Vec<Pair<D>>) {
        pairs.clear();
        pairs.extend(self.stayed());
    }

    /// The colliders that have entered this one and not exited, as the last update saw them, in order of ids.
    pub fn overlapping(&self, id: ColliderId) -> impl Iterator<Item = ColliderInfo> {
        let partners = self.store.slot(id).map(|slot| self.pairs.partners(slot, self.store.tags.len()));
        partners.into_iter().flatten().map(|slot| self.store.former_info(slot))
    }

    /// How two colliders overlap now, whatever their layers. `None` if they do not, or if an id is stale.
    pub fn contact(&self, a: ColliderId, b: ColliderId) -> Option<Contact<D>> {
        self.placed(a).filter(|_| a != b)?.contact(&self.placed(b)?)
    }

    /// The gap between two colliders now, whatever their layers. `None` if it is wider than `max_distance`.
    pub fn distance(&self, a: ColliderId, b: ColliderId, max_distance: f32) -> Result<Option<Separation<D>>> {
        self.store.placed(self.store.slot_of(a)?).distance(&self.store.placed(self.store.slot_of(b)?), max_distance)
    }

    /// Passes the line segments that outline each enabled collider on `layers` to `line`, for the game to draw.
    pub fn outline(&self, layers: impl Into<LayerMask>, mut line: impl FnMut(ColliderInfo, D::Vector, D::Vector)) {
        let layers = layers.into();
        for slot in self.store.living() {
            let (class, info) = (self.store.classes[slot], self.store.info(slot));
            if layers.contains(class.layer) && !class.has(Class::DISABLED) {
                self.store.placed(slot).outline(|from, to| line(info, from, to));
            }
        }
    }
}

impl<D: Dim> fmt::Debug for World<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("len", &self.len()).finish_non_exhaustive()
    }
}
