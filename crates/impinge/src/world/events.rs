//! What an update reports.

use super::lazy::Lazy;
use super::{ColliderId, ColliderInfo, room};
use crate::space::Space;
use crate::{Layer, LayerMask};

/// Two colliders that began to overlap, still do, or have parted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair<D: Space> {
    /// The one with the lower id, unless the pair was picked by layer.
    pub a: ColliderInfo,
    /// The other.
    pub b: ColliderInfo,
    /// For an enter that a swept collider's path led to: where the two first touched.
    pub impact: Option<Impact<D>>,
    /// For an exit: why.
    pub reason: Option<ExitReason>,
}

impl<D: Space> Pair<D> {
    #[inline]
    pub(crate) fn new(a: ColliderInfo, b: ColliderInfo) -> Self {
        Self { a, b, impact: None, reason: None }
    }

    /// The same pair, seen from the other collider.
    #[must_use]
    #[inline]
    pub fn swapped(self) -> Self {
        let impact = self.impact.map(|impact| Impact { normal: -impact.normal, ..impact });
        Self { a: self.b, b: self.a, impact, ..self }
    }
}

/// Where two colliders first touched, on their way from one update to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<D: Space> {
    /// How far into the frame, from 0 to 1.
    pub fraction: f32,
    /// Where, in world space, at that moment.
    pub point: D::Vector,
    /// The unit normal of `b`'s surface, which faces `a`.
    pub normal: D::Vector,
}

/// Why a pair ended. Where several hold, it is the first of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExitReason {
    /// One of the two was removed, or the world was cleared.
    Removed,
    /// One of the two was disabled.
    Disabled,
    /// One of the two moved to a layer that does not meet the other's.
    LayerChanged,
    /// The matrix switched their layers off for each other.
    MatrixChanged,
    /// They no longer overlap.
    Parted,
}

/// The enters and exits of one update, in order of ids. It borrows nothing, so the world may change while it is read.
#[derive(Debug, Default)]
pub struct Events<D: Space> {
    pub(super) entered: Vec<Entry>,
    pub(super) exited: Vec<Entry>,
    pub(super) impacts: Vec<Impact<D>>,
    /// Both sides of each enter, by id and then by time. Made only if someone asks.
    encounters: Lazy<Vec<Encounter>>,
}

/// A [`Pair`] in half the space.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    ids: [ColliderId; 2],
    user_data: [u64; 2],
    layers: [Layer; 2],
    reason: Option<ExitReason>,
    /// Its place among the impacts, or past them all.
    pub impact: u32,
}

impl Entry {
    #[inline]
    pub fn new(a: ColliderInfo, b: ColliderInfo, reason: Option<ExitReason>) -> Self {
        Self {
            ids: [a.id, b.id],
            user_data: [a.user_data, b.user_data],
            layers: [a.layer, b.layer],
            reason,
            impact: u32::MAX,
        }
    }
}

/// One side of an entered pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Encounter {
    slot: u32,
    /// Fractions are not negative, so their bits are ordered as they are.
    fraction_bits: u32,
    pair: usize,
}

impl<D: Space> Events<D> {
    /// No events. Keep it from frame to frame, so that its memory is reused.
    pub fn new() -> Self {
        Self::default()
    }

    /// The pairs that began to overlap.
    pub fn entered(&self) -> Pairs<Entered<'_, D>> {
        Pairs(Entered { pairs: self.entered.iter(), events: self })
    }

    /// The pairs that ended. Each side is as the update before saw it, even if it has been removed.
    pub fn exited(&self) -> Pairs<impl ExactSizeIterator<Item = Pair<D>> + Clone> {
        Pairs(self.exited.iter().map(|entry| self.pair(entry)))
    }

    /// Every exit and then every enter. Exits have a [`reason`](Pair::reason).
    pub fn iter(&self) -> Pairs<impl Iterator<Item = Pair<D>> + Clone> {
        Pairs(self.exited().chain(self.entered()))
    }

    /// Whether nothing entered and nothing exited.
    pub fn is_empty(&self) -> bool {
        self.entered.is_empty() && self.exited.is_empty()
    }

    #[inline]
    fn pair(&self, entry: &Entry) -> Pair<D> {
        let side = |side: usize| ColliderInfo {
            id: entry.ids[side],
            layer: entry.layers[side],
            user_data: entry.user_data[side],
        };
        Pair { a: side(0), b: side(1), impact: self.impacts.get(entry.impact as usize).copied(), reason: entry.reason }
    }

    /// Empties it, for so many enters and exits.
    #[inline]
    pub(super) fn restart(&mut self, enters: usize, exits: usize) {
        for (list, count) in [(&mut self.entered, enters), (&mut self.exited, exits)] {
            list.clear();
            room::trim(list, count);
            room::make_room(list, count);
        }
        self.impacts.clear();
        self.encounters.spoil();
    }

    fn list_encounters(&self, encounters: &mut Vec<Encounter>) {
        encounters.clear();
        for (index, pair) in self.entered().enumerate() {
            let fraction_bits = pair.impact.map_or(1.0, |impact| impact.fraction.abs()).to_bits();
            let encounter = |side: ColliderInfo| Encounter { slot: side.id.index() as u32, fraction_bits, pair: index };
            encounters.extend([encounter(pair.a), encounter(pair.b)]);
        }
        encounters.sort_unstable();
    }
}

impl<D: Space> Clone for Events<D> {
    fn clone(&self) -> Self {
        Self {
            entered: self.entered.clone(),
            exited: self.exited.clone(),
            impacts: self.impacts.clone(),
            encounters: Lazy::default(),
        }
    }
}

/// An iterator of [`Pair`]s that can be narrowed by layer.
#[derive(Clone, Debug)]
#[must_use = "iterators do nothing unless they are read"]
pub struct Pairs<I>(pub(crate) I);

impl<D: Space, I: Iterator<Item = Pair<D>>> Pairs<I> {
    /// Only the pairs with one collider on `a` and the other on `b`, turned that way round. Each may be a layer or a
    /// set of layers.
    pub fn between(self, a: impl Into<LayerMask>, b: impl Into<LayerMask>) -> Pairs<impl Iterator<Item = Pair<D>>> {
        let (first, second) = (a.into(), b.into());
        let fits = move |a: ColliderInfo, b: ColliderInfo| first.contains(a.layer) && second.contains(b.layer);
        Pairs(self.0.filter_map(move |pair| {
            if fits(pair.a, pair.b) { Some(pair) } else { fits(pair.b, pair.a).then(|| pair.swapped()) }
        }))
    }
}

impl<'a, D: Space> Pairs<Entered<'a, D>> {
    /// For each collider on `layers` that entered anything, the one pair that it entered first, with itself as `a`.
    /// An enter with no impact counts as the end of the frame, and ties go to the lower id.
    pub fn first_hits(self, layers: impl Into<LayerMask>) -> Pairs<impl Iterator<Item = Pair<D>>> {
        self.first_hits_between(layers.into(), LayerMask::ALL)
    }

    /// [`first_hits`](Self::first_hits) among the colliders on `targets` only, so that a pickup does not hide a wall.
    pub fn first_hits_between(
        self,
        layers: impl Into<LayerMask>,
        targets: impl Into<LayerMask>,
    ) -> Pairs<impl Iterator<Item = Pair<D>>> {
        let (events, layers, targets) = (self.0.events, layers.into(), targets.into());
        let encounters = events.encounters.get(|encounters| events.list_encounters(encounters));
        Pairs(encounters.chunk_by(|a, b| a.slot == b.slot).filter_map(move |own| {
            let mut pairs = own.iter().map(|encounter| {
                let pair = events.pair(&events.entered[encounter.pair]);
                if pair.a.id.index() == encounter.slot as usize { pair } else { pair.swapped() }
            });
            pairs.find(|pair| targets.contains(pair.b.layer)).filter(|pair| layers.contains(pair.a.layer))
        }))
    }
}

impl<I: Iterator> Iterator for Pairs<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Pairs<I> {}

/// The iterator within [`Events::entered`].
#[derive(Clone, Debug)]
pub struct Entered<'a, D: Space> {
    pairs: std::slice::Iter<'a, Entry>,
    events: &'a Events<D>,
}

impl<D: Space> Iterator for Entered<'_, D> {
    type Item = Pair<D>;

    #[inline]
    fn next(&mut self) -> Option<Pair<D>> {
        self.pairs.next().map(|entry| self.events.pair(entry))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.pairs.size_hint()
    }
}

impl<D: Space> ExactSizeIterator for Entered<'_, D> {}
