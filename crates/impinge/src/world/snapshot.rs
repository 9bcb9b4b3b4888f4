//! Copies of a world, for rollback and for rewinding shots.

use super::{Dim, World};
use crate::space::Vector;
use crate::{Result, limits};

/// A clone is a snapshot. It shares shapes with the original, and has the same ids, future ids and pending exits.
impl<D: Dim> Clone for World<D> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.matrix.clone());
        copy.clone_from(self);
        copy
    }

    /// Reuses this world's memory.
    fn clone_from(&mut self, source: &Self) {
        D::copy(self, source);
    }
}

impl<D: Dim> World<D> {
    pub(super) fn copy_from(&mut self, source: &Self) {
        let Self {
            matrix,
            seen_matrix,
            has_lent_matrix,
            store,
            index,
            pairs,
            leaps,
            origin,
            has_just_filled,
            workshop: _,
            staged: _,
        } = source;
        self.matrix.clone_from(matrix);
        self.seen_matrix.clone_from(seen_matrix);
        self.store.clone_from(store);
        self.index.copy_from(index, store);
        self.pairs.copy_from(pairs);
        self.leaps.clone_from(leaps);
        (self.origin, self.has_just_filled, self.has_lent_matrix) = (*origin, *has_just_filled, *has_lent_matrix);
    }

    /// This world a `share` of the way, from 0 to 1, to a later snapshot of it, for queries between two ticks.
    ///
    /// Poses blend. All else stays as it is here, as do colliders that `next` lacks or that were teleported.
    pub fn interpolated(&self, next: &Self, share: f32) -> Result<Self> {
        let mut between = Self::new(self.matrix.clone());
        between.interpolate_from(self, next, share)?;
        Ok(between)
    }

    /// Becomes `past.interpolated(next, share)`, reusing this world's memory.
    pub fn interpolate_from(&mut self, past: &Self, next: &Self, share: f32) -> Result<()> {
        limits::require((0.0..=1.0).contains(&share), "the share", share, "between 0 and 1")?;
        self.clone_from(past);
        D::blend(self, next, share);
        Ok(())
    }

    pub(super) fn blend(&mut self, next: &Self, share: f32) {
        let (shift, limit) = (next.origin_since(self.origin), D::Vector::splat(limits::MAX_COORDINATE));
        for slot in 0..self.store.tags.len().min(next.store.tags.len()) {
            let (here, there) = (&self.store, &next.store);
            let is_same = here.is_alive(slot) && here.tags[slot].generation == there.tags[slot].generation;
            if !is_same {
                continue;
            }
            let (from, to) = (here.position(slot), (there.position(slot) + shift).min(limit).max(-limit));
            let (from_rotor, to_rotor) = (here.solids[slot].rotor, there.solids[slot].rotor);
            if (from == to && from_rotor == to_rotor) || here.bodies[slot].jumps != there.bodies[slot].jumps {
                continue;
            }
            if share == 1.0 {
                self.place(slot, to, to_rotor);
            } else if share > 0.0 {
                let rotor =
                    if from_rotor == to_rotor { to_rotor } else { D::blend_rotors(from_rotor, to_rotor, share) };
                self.place(slot, from + (to - from) * share, rotor);
            }
        }
    }
}
