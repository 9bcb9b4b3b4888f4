//! A pair of slots as one number, which sorts as the pair's ids do.

use crate::world::radix;

/// The lowest bit marks a pair that ends at the next update, whatever its colliders do.
pub const ENDING: u64 = 1;

#[inline]
pub fn directed(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second) << 1
}

/// The lower slot comes first.
#[inline]
pub fn of(a: u32, b: u32) -> u64 {
    directed(a.min(b), a.max(b))
}

#[inline]
pub fn slots(key: u64) -> [usize; 2] {
    [(key >> 32) as usize, (key as u32 >> 1) as usize]
}

#[inline]
pub fn reversed(key: u64) -> u64 {
    directed(key as u32 >> 1, (key >> 32) as u32)
}

/// The part of a sorted list whose first slot is `slot`.
pub fn range_of(keys: &[u64], slot: usize) -> std::ops::Range<usize> {
    keys.partition_point(|&key| slots(key)[0] < slot)..keys.partition_point(|&key| slots(key)[0] <= slot)
}

/// Sorts distinct pairs of slots below `slot_count`.
pub fn sort(keys: &mut [u64], spare: &mut Vec<u64>, slot_count: usize) {
    let bits = slot_count.next_power_of_two().ilog2();
    radix::sort(keys, spare, |key| (key >> 32) << bits | u64::from(key as u32 >> 1));
}
