//! Notes the colliders that move so far at once that they may have jumped over a character.

use super::lazy::clone_by_field;
use super::store::Class;
use super::{Dim, World, room};
use crate::LayerMask;
use crate::aabb::Aabb;
use crate::space::{Rotor, Space, Vector, least};

/// Where a collider was before it leapt.
#[derive(Clone, Copy, Debug)]
pub struct Leap<D: Space> {
    pub slot: u32,
    pub position: D::Vector,
    pub rotor: Rotor,
    /// How many moves characters had made.
    pub strides: u64,
    /// Whether there has been an update since. The next one ends it.
    pub is_old: bool,
}

/// Until a character moves, it notes nothing and costs nothing.
#[derive(Debug)]
pub struct Leaps<D: Space> {
    /// The layers that have blocked any character, and the least girth of one.
    pub layers: LayerMask,
    pub girth: f32,
    /// How many moves characters have made, and by slot, how many they had after each one's last.
    pub strides: u64,
    pub last_strides: Vec<u64>,
    /// At most one a collider.
    list: Vec<Leap<D>>,
    /// By slot, the place in the list, if that names the slot.
    places: Vec<u32>,
}
clone_by_field!(Leaps<D: Space> { layers, girth, strides, last_strides, list, places });

impl<D: Space> Leaps<D> {
    pub fn new() -> Self {
        let (last_strides, list, places) = Default::default();
        Self { layers: LayerMask::NONE, girth: f32::MAX, strides: 0, last_strides, list, places }
    }

    #[inline]
    pub fn all(&self) -> &[Leap<D>] {
        &self.list
    }

    /// Those since this character's last move.
    #[inline]
    pub fn unseen_by(&self, slot: usize) -> impl Iterator<Item = &Leap<D>> {
        let seen = self.last_strides.get(slot).copied().unwrap_or(u64::MAX);
        self.list.iter().filter(move |leap| leap.strides >= seen)
    }

    #[inline]
    fn place_of(&self, slot: usize) -> Option<usize> {
        let place = *self.places.get(slot)? as usize;
        (self.list.get(place)?.slot as usize == slot).then_some(place)
    }

    /// Leaps with no character's move between them are one.
    pub fn add(&mut self, leap: Leap<D>) {
        let slot = leap.slot as usize;
        match self.place_of(slot).map(|place| &mut self.list[place]) {
            Some(earlier) if earlier.strides == leap.strides => earlier.is_old = leap.is_old,
            Some(earlier) => *earlier = leap,
            None => {
                room::lengthen(&mut self.places, slot + 1, 0);
                self.places[slot] = self.list.len() as u32;
                self.list.push(leap);
            }
        }
    }

    #[inline]
    pub fn forget(&mut self, slot: usize) {
        if let Some(place) = self.place_of(slot) {
            self.places[self.list[self.list.len() - 1].slot as usize] = place as u32;
            self.list.swap_remove(place);
        }
    }

    #[inline]
    pub fn finish_frame(&mut self) {
        if !self.list.is_empty() {
            self.list.retain_mut(|leap| !std::mem::replace(&mut leap.is_old, true));
            (0..).zip(&self.list).for_each(|(place, leap)| self.places[leap.slot as usize] = place);
        }
    }

    pub fn shift_origin(&mut self, origin: D::Vector) {
        self.list.iter_mut().for_each(|leap| leap.position -= origin);
    }

    /// A character's own way bends round what blocks it, so it is no leap.
    #[inline]
    pub fn note_stride(&mut self, slot: usize, blocked_by: LayerMask, girth: f32) {
        (self.layers, self.girth, self.strides) =
            (self.layers | blocked_by, least(girth, self.girth), self.strides + 1);
        room::lengthen(&mut self.last_strides, slot + 1, 0);
        self.last_strides[slot] = self.strides;
        self.forget(slot);
    }
}

impl<D: Dim> World<D> {
    /// Comes before a collider takes this pose.
    #[inline(always)]
    pub(super) fn watch(&mut self, slot: usize, position: D::Vector, rotor: impl FnOnce(&Self) -> Rotor) {
        if self.leaps.layers != LayerMask::NONE && self.leaps.layers.contains(self.store.classes[slot].layer) {
            D::note_if_leap(self, slot, position, rotor(self));
        }
    }

    pub(super) fn note_if_leap(&mut self, slot: usize, to: D::Vector, new_rotor: Rotor) {
        let (store, girth) = (&self.store, self.leaps.girth);
        let (position, rotor) = (store.position(slot), store.solids[slot].rotor);
        // Many short moves in a frame are a leap too.
        let is_far = |from: D::Vector| (to - from).dot(to - from) > girth * girth;
        let swings = || {
            // At least the angle, for quaternions as for sines and cosines.
            let angle = 2.0 * (0..4).map(|part| (new_rotor[part] - rotor[part]).abs()).sum::<f32>();
            let Aabb { min, max } = self.bounds_from_position(slot);
            angle * max.max(-min).length() > girth
        };
        let leaps = if new_rotor == rotor {
            to != position && (is_far(position) || is_far(store.previous_position(slot)))
        } else {
            swings()
        };
        if leaps && !store.classes[slot].has(Class::TRIGGER | Class::DISABLED) {
            self.leaps.add(Leap { slot: slot as u32, position, rotor, strides: self.leaps.strides, is_old: false });
        }
    }

    /// A collider's bounds, less its position.
    #[inline]
    pub(crate) fn bounds_from_position(&self, slot: usize) -> Aabb<D> {
        Aabb::around(self.store.offsets.get_or_zero(slot), self.store.halves[slot].abs())
    }
}
