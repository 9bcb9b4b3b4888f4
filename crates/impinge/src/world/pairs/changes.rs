//! Which pairs have begun and which have ended since the last update.

use arrayvec::ArrayVec;

use super::key;
use crate::parallel::{self, MAX_SHARES};
use crate::world::room;

/// Enters and exits, each sorted.
#[derive(Debug, Default)]
// Threads write to their own all the time, so no two share a cache line.
#[repr(align(128))]
pub struct Changes {
    pub entered: Vec<u64>,
    pub exited: Vec<u64>,
    spare: Vec<u64>,
}

/// The keys from which each thread's pairs start, after the first's.
pub struct Borders(ArrayVec<u64, MAX_SHARES>);

impl Borders {
    /// Those that share out the last update's pairs evenly.
    pub fn of(old: &[u64], shares: usize) -> Self {
        Self((1..shares).map(|share| old.get(old.len() * share / shares).map_or(0, |key| key & !key::ENDING)).collect())
    }

    /// Puts each share's pairs before the next one's, without a branch.
    pub fn group(&self, mut pairs: &mut [u64]) {
        for &border in &self.0 {
            let mut before = 0;
            for place in 0..pairs.len() {
                let is_before = pairs[place] < border;
                pairs.swap(place, before);
                before += usize::from(is_before);
            }
            pairs = &mut pairs[before..];
        }
    }

    /// One share of pairs that are grouped, or sorted.
    fn share<'a>(&self, pairs: &'a [u64], share: usize) -> &'a [u64] {
        let start = |share: usize| match share.checked_sub(1) {
            None => 0,
            Some(border) => self.0.get(border).map_or(pairs.len(), |border| pairs.partition_point(|key| key < border)),
        };
        &pairs[start(share)..start(share + 1)]
    }
}

impl Changes {
    /// Sorts the `new` pairs, and lists how they differ from the `old`.
    pub fn find(&mut self, old: &[u64], new: &mut [u64], slot_count: usize) {
        key::sort(new, &mut self.spare, slot_count);
        self.entered.clear();
        self.exited.clear();
        let (mut old, mut new) = (old, &*new);
        while let ([before, old_rest @ ..], [now, new_rest @ ..]) = (old, new) {
            if before == now && now & key::ENDING == 0 {
                (old, new) = (old_rest, new_rest);
            } else if before <= now {
                self.exited.push(*before);
                old = old_rest;
            } else {
                self.entered.push(*now);
                new = new_rest;
            }
        }
        self.exited.extend_from_slice(old);
        self.entered.extend_from_slice(new);
    }

    /// The same on several threads, for grouped lists that it joins in `new`. The first share ends up with all changes.
    pub fn find_in_shares<'a>(
        shares: &mut [Self],
        borders: &Borders,
        old: &[u64],
        found: impl Iterator<Item = &'a [u64]> + Clone + Sync,
        new: &mut Vec<u64>,
        slot_count: usize,
    ) {
        let parts = |share| found.clone().map(move |pairs| borders.share(pairs, share));
        let count = found.clone().map(<[u64]>::len).sum();
        room::lengthen(new, count, 0);
        new.truncate(count);
        let mut rest = &mut new[..];
        let jobs = shares.iter_mut().enumerate().map(|(share, changes)| {
            (share, changes, rest.split_off_mut(..parts(share).map(<[u64]>::len).sum()).expect("all were counted"))
        });
        parallel::each_share(jobs, |(share, changes, new)| {
            parts(share).fold(0, |filled, part| {
                new[filled..][..part.len()].copy_from_slice(part);
                filled + part.len()
            });
            changes.find(borders.share(old, share), new, slot_count);
        });
        let (all, later) = shares.split_first_mut().expect("there is a share");
        for changes in later {
            all.entered.extend_from_slice(&changes.entered);
            all.exited.extend_from_slice(&changes.exited);
            let enters = changes.entered.len();
            room::trim(&mut changes.entered, enters);
        }
    }
}
