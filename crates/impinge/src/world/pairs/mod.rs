//! Who overlapped whom at the last update.

mod changes;
pub mod key;
mod resting;

pub use changes::{Borders, Changes};
use resting::RestingPairs;

use super::lazy::Lazy;
use super::{radix, room};

#[derive(Debug, Default)]
pub struct LivePairs {
    /// The pairs with an active collider, sorted. Each update finds these anew.
    pub active: Vec<u64>,
    /// Those of them that the last update reported as entered.
    pub entered: Vec<u64>,
    resting: RestingPairs,
    /// The slots that have stopped resting since the last update.
    pub woken: Vec<u32>,
    /// `active` with each pair reversed, sorted, and the room to sort it. Made only if someone asks.
    reversed: Lazy<[Vec<u64>; 2]>,
}

impl LivePairs {
    pub fn copy_from(&mut self, source: &Self) {
        self.active.clone_from(&source.active);
        self.entered.clone_from(&source.entered);
        self.resting.clone_from(&source.resting);
        self.woken.clone_from(&source.woken);
        self.reversed.spoil();
    }

    /// Makes the pairs of woken colliders active.
    pub fn wake(&mut self, [moving, spare]: &mut [Vec<u64>; 2], slot_count: usize) {
        moving.clear();
        self.woken.drain(..).for_each(|slot| self.resting.take(slot as usize, moving));
        key::sort(moving, spare, slot_count);
        radix::merge_into(&mut self.active, moving);
    }

    /// Sets aside the active pairs whose colliders both rest.
    pub fn rest(&mut self, is_resting: impl Fn(usize) -> bool, [moving, spare]: &mut [Vec<u64>; 2], slot_count: usize) {
        moving.clear();
        self.active.retain(|&pair| {
            let rests = pair & key::ENDING == 0 && key::slots(pair).into_iter().all(&is_resting);
            if rests {
                moving.extend([pair, key::reversed(pair)]);
            }
            !rests
        });
        key::sort(moving, spare, slot_count);
        self.resting.add(moving);
    }

    /// Takes the sorted `found` as the active pairs, and those of them that have `entered`. It leaves its old lists.
    pub fn replace(&mut self, found: &mut Vec<u64>, entered: &mut Vec<u64>) {
        std::mem::swap(&mut self.active, found);
        let enters = entered.len();
        room::trim(entered, enters);
        std::mem::swap(&mut self.entered, entered);
        self.reversed.spoil();
    }

    /// The pairs that overlapped at both of the last two updates, in order.
    pub fn stayed(&self) -> impl Iterator<Item = u64> {
        let mut entered = self.entered.iter().peekable();
        let active = self.active.iter().filter(move |pair| entered.next_if_eq(pair).is_none());
        radix::merged(active.copied(), self.resting.iter())
    }

    /// The slots that are paired with one, in order.
    pub fn partners(&self, slot: usize, slot_count: usize) -> impl Iterator<Item = usize> {
        let [reversed, _] = self.reversed.get(|[reversed, spare]| {
            reversed.clear();
            reversed.extend(self.active.iter().map(|&pair| key::reversed(pair)));
            key::sort(reversed, spare, slot_count);
        });
        let active =
            reversed[key::range_of(reversed, slot)].iter().chain(&self.active[key::range_of(&self.active, slot)]);
        radix::merged(active.copied(), self.resting.of(slot)).map(|pair| key::slots(pair)[1])
    }
}
