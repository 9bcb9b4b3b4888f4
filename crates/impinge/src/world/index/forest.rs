//! Which tree each enabled collider is in.

use super::grove::{Gardener, Grove, Tools};
use super::refit::Refit;
use super::roster::Roster;
use super::tree::Tree;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::{Space, Vector};
use crate::world::lazy::{Scratch, clone_by_field};
use crate::world::room;
use crate::world::store::Store;
use crate::{Layer, LayerMask, LayerMatrix};

/// The grove of the colliders that stand still. Updates neither refit it nor search it against itself.
const RESTING: usize = 0;
/// The grove of the active colliders whose layer has none of its own.
const SHARED: usize = 1;
/// A layer that ignores itself gets a grove of its own from this many active colliders, if they are an eighth of all.
const POPULOUS: usize = 256;

/// Where a collider is.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub struct Home {
    pub grove: u8,
    pub is_young: bool,
    pub position: u32,
}

impl Home {
    const NONE: Self = Self { grove: u8::MAX, is_young: false, position: 0 };
}

#[derive(Debug)]
pub struct Forest<D: Space> {
    groves: Vec<Grove<D>>,
    /// The layers with groves of their own, which follow [`SHARED`] in rising order.
    apart: LayerMask,
    homes: Vec<Home>,
    roster: Roster,
    active_by_layer: [u32; Layer::COUNT],
    pub active: usize,
    /// How many colliders have become active since the last update.
    pub newcomers: usize,
    /// How many bounds have been renewed one by one, each widening its tree, since the last refit.
    widened: usize,
    /// As of the last refit or refresh: the trees that hold any colliders, as bits, and the largest coordinate in them.
    pub(super) planted: u64,
    pub(super) reach: f32,
    tools: Scratch<Tools>,
}
clone_by_field!(Forest<D: Space> { groves, apart, homes, roster, active_by_layer, active, newcomers, widened, planted, reach, tools });

impl<D: Space> Default for Forest<D> {
    fn default() -> Self {
        Self {
            groves: vec![Grove::default(), Grove::default()],
            apart: LayerMask::NONE,
            homes: Vec::new(),
            roster: Roster::default(),
            active_by_layer: [0; Layer::COUNT],
            active: 0,
            newcomers: 0,
            widened: 0,
            planted: 0,
            reach: 0.0,
            tools: Scratch::default(),
        }
    }
}

impl<D: Geometry> Forest<D> {
    /// Each grove has two, the old one first.
    #[inline(always)]
    pub(super) fn tree(&self, number: usize) -> &Tree<D> {
        let grove = &self.groves[number / 2];
        if number.is_multiple_of(2) { &grove.old } else { &grove.young }
    }

    /// Visits each pair of trees, once, that may hold pairs that are not resting. A tree may be paired with itself.
    #[inline]
    pub fn each_tree_pair(&self, mut visit: impl FnMut(&Tree<D>, &Tree<D>)) {
        for first in set_bits(self.planted >> (2 * SHARED) << (2 * SHARED)) {
            for second in set_bits(self.planted & ((2 << first) - 1)) {
                visit(self.tree(first), self.tree(second));
            }
        }
    }

    #[inline]
    fn trees_of(groves: &[Grove<D>]) -> impl Iterator<Item = &Tree<D>> + Clone {
        groves.iter().flat_map(|grove| [&grove.old, &grove.young]).filter(|tree| tree.used > 0)
    }

    #[inline]
    fn home(&self, slot: u32) -> Home {
        self.homes.get(slot as usize).copied().unwrap_or(Home::NONE)
    }

    #[inline]
    fn tree_mut(&mut self, home: Home) -> Option<&mut Tree<D>> {
        let grove = self.groves.get_mut(usize::from(home.grove))?;
        Some(if home.is_young { &mut grove.young } else { &mut grove.old })
    }

    /// The roster, if an update may do with that, and leave the trees as they are.
    #[inline]
    pub fn roster(&self, store: &Store<D>) -> Option<Roster> {
        // Only a refit clears up after colliders that have rested and woken.
        (Roster::suits(store) && self.groves[RESTING].young.appended == 0).then_some(self.roster)
    }

    /// Adds an active collider. Its bounds wait for the next refresh.
    pub fn add(&mut self, slot: usize, store: &Store<D>) {
        let layer = store.classes[slot].layer;
        let number = self.grove_of(layer);
        let grove = &mut self.groves[number];
        // Without this, a world that is neither updated nor queried would grow with every removal.
        if grove.young.vacant > grove.young.len() + 4 * LANES {
            Gardener { refit: Refit::for_queries(store), tools: &mut self.tools.0, homes: &mut self.homes }
                .absorb(grove, number);
        }
        self.active_by_layer[layer.index()] += 1;
        self.active += 1;
        self.newcomers += 1;
        self.append(number, slot, layer);
    }

    fn grove_of(&self, layer: Layer) -> usize {
        let lower_layers = self.apart.bits() & (layer.mask().bits() - 1);
        if self.apart.contains(layer) { SHARED + 1 + lower_layers.count_ones() as usize } else { SHARED }
    }

    fn append(&mut self, grove: usize, slot: usize, layer: Layer) {
        self.roster.add(slot, layer, grove != RESTING);
        room::lengthen(&mut self.homes, slot + 1, Home::NONE);
        let position = self.groves[grove].young.append(slot as u32, layer) as u32;
        self.homes[slot] = Home { grove: grove as u8, is_young: true, position };
    }

    /// Takes out a collider that is active or resting.
    pub fn remove(&mut self, slot: usize, layer: Layer) {
        self.roster.remove(slot);
        let home = std::mem::replace(&mut self.homes[slot], Home::NONE);
        if let Some(tree) = self.tree_mut(home) {
            tree.vacate(home.position as usize);
        }
        if usize::from(home.grove) != RESTING {
            self.active_by_layer[layer.index()] -= 1;
            self.active -= 1;
        }
    }

    /// Lays to rest the active colliders for which `rests` is true. Returns whether there were any.
    pub fn rest(&mut self, mut rests: impl FnMut(usize) -> Option<Layer>, idle: &mut Vec<u64>) -> bool {
        idle.clear();
        for tree in Self::trees_of(&self.groves[SHARED..]) {
            let layers = tree.members().filter_map(|slot| Some((slot, rests(slot as usize)?)));
            idle.extend(layers.map(|(slot, layer)| u64::from(slot) << 32 | layer.index() as u64));
        }
        for &entry in &*idle {
            let (slot, layer) = ((entry >> 32) as usize, Layer::new(entry as u32));
            self.remove(slot, layer);
            self.append(RESTING, slot, layer);
        }
        !idle.is_empty()
    }

    /// Gives a grove of its own to each large layer that ignores itself, so that its colliders never meet each other.
    pub fn regroup(&mut self, store: &Store<D>, matrix: &LayerMatrix, moving: &mut Vec<u64>) {
        if self.active < POPULOUS && self.apart == LayerMask::NONE {
            return;
        }
        let deserves_grove = |layer: Layer| {
            // It keeps a grove down to half of what earned it, or it would change sides every frame.
            let count = (self.active_by_layer[layer.index()] as usize) << usize::from(self.apart.contains(layer));
            count >= POPULOUS.max(self.active / 8) && !matrix.collides(layer, layer)
        };
        let apart: LayerMask = LayerMask::ALL.iter().filter(|&layer| deserves_grove(layer)).collect();
        if apart == self.apart {
            return;
        }
        self.apart = apart;
        moving.clear();
        for tree in self.groves[SHARED..].iter_mut().flat_map(|grove| [&mut grove.old, &mut grove.young]) {
            moving.extend(tree.members().map(u64::from));
            tree.clear();
        }
        self.groves.resize_with(self.groves.len().max(SHARED + 1 + apart.iter().count()), Grove::default);
        for &slot in &*moving {
            let layer = store.classes[slot as usize].layer;
            self.append(self.grove_of(layer), slot as usize, layer);
        }
    }

    /// Tends each grove that holds any colliders.
    #[inline]
    fn each_grove(&mut self, refit: Refit<'_, D>, tend: impl Fn(&mut Gardener<'_, D>, &mut Grove<D>, usize)) {
        let mut gardener = Gardener { refit, tools: &mut self.tools.0, homes: &mut self.homes };
        let (mut planted, mut reach) = (0, D::Vector::ZERO);
        for (number, grove) in
            self.groves.iter_mut().enumerate().filter(|(_, grove)| grove.old.used + grove.young.used > 0)
        {
            tend(&mut gardener, grove, number);
            for (place, tree) in [(2 * number, &grove.old), (2 * number + 1, &grove.young)] {
                if tree.used > 0 {
                    planted |= 1 << place;
                    reach = reach.max(tree.bounds.max.max(-tree.bounds.min));
                }
            }
        }
        (self.planted, self.reach) = (planted, reach.max_element());
    }

    /// Renews the bounds of all active colliders, and of those that have just come to rest.
    pub fn refit(&mut self, refit: Refit<'_, D>) {
        self.widened = 0;
        // Young trees make all their copies anew at each refit.
        for &slot in refit.store.measured.iter().filter(|_| !refit.store.has_measured_many) {
            let home = self.home(slot);
            if let Some(tree) = self.tree_mut(home).filter(|_| !home.is_young) {
                tree.recopy(home.position as usize, refit.store);
            }
        }
        self.each_grove(refit, |gardener, grove, number| match number {
            RESTING => gardener.absorb(grove, number),
            _ => gardener.refit(grove, number),
        });
    }

    /// How many more bounds may be renewed one by one before a refit is the better way.
    pub fn patience(&self) -> usize {
        (LANES + self.active / 8).saturating_sub(self.widened)
    }

    /// Renews the bounds of the `changed` colliders, or if they were too many to list, of all.
    pub fn refresh(&mut self, store: &Store<D>, changed: Option<&[u32]>) {
        let Some(slots) = changed else { return self.refit(Refit::for_queries(store)) };
        self.widened += slots.len();
        wide!(simd => for &slot in slots {
            let home = self.home(slot);
            if let Some(tree) = self.tree_mut(home) {
                tree.renew(simd, home.position as usize, store);
            }
        });
        // Each query reads every unsorted newcomer. This balances that against the cost of sorting.
        self.each_grove(Refit::for_queries(store), |gardener, grove, number| {
            if grove.young.appended.pow(2) > 4 * LANES * grove.young.used {
                gardener.absorb(grove, number);
            }
        });
    }
}
