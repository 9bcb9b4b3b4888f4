//! Which colliders a query may find.

use std::fmt;

use super::store::{Class, Store};
use super::{ColliderId, ColliderInfo};
use crate::shape::Geometry;
use crate::{Layer, LayerMask};

/// Which colliders a query may find. A [`Layer`] or a [`LayerMask`] stands for the filter with only that.
#[derive(Clone, Copy)]
#[must_use]
pub struct Filter<'a> {
    pub(crate) layers: LayerMask,
    one_skipped: Option<ColliderId>,
    skipped: &'a [ColliderId],
    skipped_owner: Option<u64>,
    triggers: bool,
    predicate: Option<&'a (dyn Fn(ColliderInfo) -> bool + Sync)>,
}

impl<'a> Filter<'a> {
    /// Every collider on these layers, except triggers.
    #[inline]
    pub fn new(layers: impl Into<LayerMask>) -> Self {
        let layers = layers.into();
        Self { layers, one_skipped: None, skipped: &[], skipped_owner: None, triggers: false, predicate: None }
    }

    /// Skips this one collider, such as the shooter. A second call replaces the first.
    #[inline]
    pub fn skipping(self, id: ColliderId) -> Self {
        Self { one_skipped: Some(id), ..self }
    }

    /// Skips these colliders. A second call replaces the first.
    #[inline]
    pub fn skipping_all(self, ids: &'a [ColliderId]) -> Self {
        Self { skipped: ids, ..self }
    }

    /// Skips the colliders of this owner. A second call replaces the first.
    #[inline]
    pub fn skipping_owner(self, owner: u64) -> Self {
        Self { skipped_owner: Some(owner), ..self }
    }

    /// Finds triggers too.
    #[inline]
    pub fn with_triggers(self) -> Self {
        Self { triggers: true, ..self }
    }

    /// Finds only those for which `predicate` is true. It is asked about colliders near the query, in no fixed order.
    #[inline]
    pub fn with_predicate(self, predicate: &'a (dyn Fn(ColliderInfo) -> bool + Sync)) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    #[inline(always)]
    pub(crate) fn passes<D: Geometry>(&self, store: &Store<D>, slot: usize) -> bool {
        let class = store.classes[slot];
        if !self.layers.contains(class.layer) || (class.has(Class::TRIGGER) && !self.triggers) {
            return false;
        }
        let is_this = |id: &ColliderId| id.index() == slot && *id == store.info(slot).id;
        !self.one_skipped.as_ref().is_some_and(is_this)
            && !self.skipped.iter().any(is_this)
            && self.skipped_owner.is_none_or(|owner| store.extras(slot).owner != Some(owner))
            && self.predicate.is_none_or(|predicate| predicate(store.info(slot)))
    }
}

impl From<Layer> for Filter<'_> {
    #[inline]
    fn from(layer: Layer) -> Self {
        Self::new(layer)
    }
}

impl From<LayerMask> for Filter<'_> {
    #[inline]
    fn from(layers: LayerMask) -> Self {
        Self::new(layers)
    }
}

impl<'a> From<&Filter<'a>> for Filter<'a> {
    #[inline]
    fn from(filter: &Filter<'a>) -> Self {
        *filter
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter").field("layers", &self.layers).field("triggers", &self.triggers).finish_non_exhaustive()
    }
}
