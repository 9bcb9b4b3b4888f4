//! Keeps the index and the pairs in step with each change to a collider.

use super::clock::{Clock, Stamp};
use super::store::{Class, POSITION, PREVIOUS, Span, Store, Tag};
use super::{Dim, World};
use crate::LayerMask;
use crate::space::Rotor;

#[derive(Clone, Copy, PartialEq)]
enum Shift {
    None,
    Moved,
    /// It has moved, and was resting.
    Woke,
}

#[inline(always)]
fn shift<D: Dim>(tag: &mut Tag<D>, span: &mut Span<D>, position: D::Vector, clock: &mut Clock) -> Shift {
    // Games set every position every frame. What stands still must still be able to rest.
    let (before, stamp) = (span.get(POSITION), tag.stamp);
    if position == before {
        return Shift::None;
    }
    span.set(POSITION, position);
    if stamp != clock.moved() {
        tag.trail.set(PREVIOUS, before);
        tag.stamp = clock.moved();
        clock.movers += 1;
    }
    if stamp == Stamp::RESTING { Shift::Woke } else { Shift::Moved }
}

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
        let Store { tags, spans, clock, .. } = &mut self.store;
        match shift(&mut tags[slot], &mut spans[slot], position, clock) {
            Shift::None => {}
            Shift::Moved => self.index.mark(slot),
            Shift::Woke => D::wake(self, slot),
        }
    }

    /// As [`move_to`](Self::move_to) for each, with all that can be kept out of the loop.
    #[inline(always)]
    pub(super) fn move_all(&mut self, moves: &[(u32, D::Vector)]) {
        if self.leaps.layers != LayerMask::NONE {
            return moves.iter().for_each(|&(slot, position)| self.move_to(slot as usize, position));
        }
        let (mut left, mut has_moved) = (moves.iter(), false);
        loop {
            let (mut clock, tags) = (self.store.clock, &mut self.store.tags[..]);
            let spans = &mut self.store.spans[..tags.len()];
            let woken = left.find(|&&(slot, position)| {
                let shift = shift(&mut tags[slot as usize], &mut spans[slot as usize], position, &mut clock);
                has_moved |= shift != Shift::None;
                shift == Shift::Woke
            });
            self.store.clock = clock;
            let Some(&(slot, _)) = woken else { break };
            D::wake(self, slot as usize);
        }
        if has_moved {
            self.index.mark_all(moves.iter().map(|&(slot, _)| slot));
        }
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
