//! Keeps the index and the pairs in step with each change to a collider.

use super::clock::{Clock, Stamp};
use super::store::{Class, Store, Tag};
use super::{Dim, World};
use crate::LayerMask;
use crate::space::{Rotor, Vector};

#[derive(Clone, Copy, PartialEq)]
enum Shift {
    None,
    Moved,
    /// It has moved, and was resting.
    Woke,
}

#[inline(always)]
fn shift<V: Vector>(tag: &mut Tag, [position, previous]: [&mut V; 2], to: V, clock: &mut Clock) -> Shift {
    // Games set every position every frame. What stands still must still be able to rest.
    let (from, stamp) = (*position, tag.stamp);
    if (to - from).abs().fold(|a, b| a + b) <= 0.0 {
        return Shift::None;
    }
    *position = to;
    if stamp != clock.moved() {
        (*previous, tag.stamp) = (from, clock.moved());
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
        let Store { tags, positions, previous, clock, .. } = &mut self.store;
        match shift(&mut tags[slot], [&mut positions[slot], &mut previous[slot]], position, clock) {
            Shift::None => {}
            Shift::Moved => self.index.mark(slot),
            Shift::Woke => D::wake(self, slot),
        }
    }

    /// As [`move_to`](Self::move_to) for each staged move, with all that can be kept out of the loop.
    #[inline(always)]
    pub(super) fn move_staged(&mut self) {
        let count = self.staged.0.moves.len();
        if self.leaps.layers != LayerMask::NONE {
            return (0..count).for_each(|index| {
                let (slot, position) = self.staged.0.moves[index];
                self.move_to(slot as usize, position);
            });
        }
        let (mut done, mut unmoved) = (0, 0);
        loop {
            let Store { tags, positions, previous, clock, .. } = &mut self.store;
            let (mut clock, tags, mut left) = (*clock, &mut tags[..], self.staged.0.moves[done..].iter());
            let (positions, previous) = (&mut positions[..tags.len()], &mut previous[..tags.len()]);
            let woken = left.find(|&&(slot, position)| {
                let slot = slot as usize;
                let shift = shift(&mut tags[slot], [&mut positions[slot], &mut previous[slot]], position, &mut clock);
                unmoved += usize::from(shift == Shift::None);
                shift == Shift::Woke
            });
            (self.store.clock.movers, done) = (clock.movers, count - left.len());
            let Some(&(slot, _)) = woken else { break };
            D::wake(self, slot as usize);
        }
        if unmoved < count {
            self.index.mark_all(self.staged.0.moves.iter().map(|&(slot, _)| slot));
        }
    }

    /// For a collider that was resting, and already has its new stamp.
    pub(super) fn wake(&mut self, slot: usize) {
        self.pairs.woken.push(slot as u32);
        self.withdraw(slot);
        self.enlist(slot);
    }

    #[inline(always)]
    pub(super) fn turn_to(&mut self, slot: usize, rotor: Rotor) {
        if rotor != self.store.solids[slot].rotor {
            self.watch(slot, self.store.position(slot), |_| rotor);
            self.store.turn(slot, rotor);
            self.touch(slot);
        }
    }
}
