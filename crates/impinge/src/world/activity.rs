//! Keeps the index and the pairs in step with each change to a collider.

use super::clock::Stamp;
use super::store::{Class, Span};
use super::{Dim, World};
use crate::space::Rotor;

impl<D: Dim> World<D> {
    /// Puts an enabled collider into play, with no path behind it.
    pub(super) fn appear(&mut self, slot: usize) {
        self.store.tags[slot].stamp = self.store.clock.appeared();
        self.enlist(slot);
    }

    /// Puts a collider into the index, unless it is disabled.
    pub(super) fn enlist(&mut self, slot: usize) {
        if !self.store.classes[slot].has(Class::DISABLED) {
            self.index.edit().add(slot, &self.store);
            self.index.mark(slot);
        }
    }

    /// Takes a collider out of the index. The next update looks at all its pairs.
    pub(super) fn withdraw(&mut self, slot: usize) {
        if self.store.tags[slot].stamp == Stamp::RESTING {
            self.pairs.woken.push(slot as u32);
        }
        self.store.keep_awake(slot);
        let class = self.store.classes[slot];
        if !class.has(Class::DISABLED) {
            self.index.edit().remove(slot, class.layer);
        }
    }

    /// Makes a collider active, among the newcomers.
    pub(super) fn rehome(&mut self, slot: usize) {
        self.withdraw(slot);
        self.enlist(slot);
    }

    /// Goes with any change other than a move.
    #[inline]
    pub(super) fn touch(&mut self, slot: usize) {
        if self.store.tags[slot].stamp == Stamp::RESTING {
            D::rehome(self, slot);
        }
        self.store.keep_awake(slot);
        self.index.mark(slot);
    }

    #[inline(always)]
    pub(super) fn move_to(&mut self, slot: usize, position: D::Vector) {
        // Games set every position every frame. What stands still must still be able to rest.
        let before = self.store.position(slot);
        if position == before {
            return;
        }
        let (stamp, moved) = (self.store.tags[slot].stamp, self.store.clock.moved());
        let span = &mut self.store.spans[slot];
        span.set(Span::<D>::POSITION, position);
        if stamp != moved {
            span.set(Span::<D>::PREVIOUS, before);
            if stamp == Stamp::RESTING {
                D::rehome(self, slot);
            }
            self.store.tags[slot].stamp = moved;
        }
        self.index.mark(slot);
    }

    #[inline]
    pub(super) fn turn_to(&mut self, slot: usize, rotor: Rotor) {
        if rotor != self.store.solids[slot].rotor {
            self.store.solids[slot].rotor = rotor;
            self.store.measure(slot);
            self.touch(slot);
        }
    }
}
