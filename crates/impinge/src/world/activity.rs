//! Keeps the index and the pairs in step with each change to a collider.

use super::clock::Stamp;
use super::store::{Class, POSITION, PREVIOUS};
use super::{Dim, World};
use crate::LayerMask;
use crate::space::Rotor;

impl<D: Dim> World<D> {
    /// Puts an enabled collider into play, with no path behind it.
    pub(super) fn appear(&mut self, slot: usize) {
        self.store.tags[slot].stamp = self.store.clock.appeared();
        self.leaps.forget(slot);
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

    /// Runs a job whose queries are only about these layers. Changes on others stay out of the trees for now.
    #[inline(always)]
    pub(crate) fn asking_about(&mut self, layers: LayerMask, job: impl FnOnce(&Self)) {
        let pretends = self.index.prepare_for(layers, &self.store);
        job(self);
        if pretends {
            self.index.stop_pretending();
        }
    }

    /// Goes with any change other than a move.
    #[inline]
    pub(super) fn touch(&mut self, slot: usize) {
        let was_resting = self.store.tags[slot].stamp == Stamp::RESTING;
        self.store.keep_awake(slot);
        if was_resting { D::wake(self, slot) } else { self.index.mark(slot) }
    }

    #[inline(always)]
    pub(super) fn move_to(&mut self, slot: usize, position: D::Vector) {
        self.watch(slot, position, |world| world.store.solids[slot].rotor);
        self.relocate(slot, position);
    }

    /// Ends a character's move.
    #[inline]
    pub(crate) fn walk_to(&mut self, slot: usize, position: D::Vector, blocked_by: LayerMask, girth: f32) {
        let (stale, rests) = (self.index.stale_layers(), self.store.tags[slot].stamp == Stamp::RESTING);
        self.relocate(slot, position);
        if !rests {
            self.index.stale = stale | self.store.classes[slot].layer;
        }
        self.leaps.note_stride(slot, blocked_by, girth);
    }

    #[inline(always)]
    fn relocate(&mut self, slot: usize, position: D::Vector) {
        // Games set every position every frame. What stands still must still be able to rest.
        let (tag, span) = (&mut self.store.tags[slot], &mut self.store.spans[slot]);
        let (before, stamp, moved) = (span.get(POSITION), tag.stamp, self.store.clock.moved());
        if position == before {
            return;
        }
        span.set(POSITION, position);
        if stamp != moved {
            tag.trail.set(PREVIOUS, before);
            tag.stamp = moved;
            self.store.clock.movers += 1;
            if stamp == Stamp::RESTING {
                return D::wake(self, slot);
            }
        }
        self.index.mark(slot);
    }

    /// For a collider that was resting, and already has its new stamp.
    pub(super) fn wake(&mut self, slot: usize) {
        self.pairs.woken.push(slot as u32);
        self.withdraw(slot);
        self.enlist(slot);
    }

    #[inline]
    pub(super) fn turn_to(&mut self, slot: usize, rotor: Rotor) {
        if rotor != self.store.solids[slot].rotor {
            self.watch(slot, self.store.position(slot), |_| rotor);
            self.store.turn(slot, rotor);
            self.touch(slot);
        }
    }
}
