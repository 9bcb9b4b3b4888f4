//! The overlapping pairs of two resting colliders. They cost an update nothing.

use super::key;
use crate::world::lazy::clone_by_field;
use crate::world::radix;

/// How many slots share a list.
const BUCKET: usize = 256;

/// Each pair stands twice, once under each collider. One that has left is marked [`key::ENDING`] until its list is
/// next written, because a floor's list is too long to close up each time that something on it wakes.
#[derive(Debug, Default)]
pub struct RestingPairs {
    buckets: Vec<Vec<u64>>,
}
clone_by_field!(RestingPairs { buckets });

impl RestingPairs {
    /// Adds sorted keys that hold each pair in both directions.
    pub fn add(&mut self, keys: &[u64]) {
        let bucket_of = |key: u64| key::slots(key)[0] / BUCKET;
        for keys in keys.chunk_by(|&a, &b| bucket_of(a) == bucket_of(b)) {
            self.buckets.resize_with(self.buckets.len().max(bucket_of(keys[0]) + 1), Vec::new);
            let bucket = &mut self.buckets[bucket_of(keys[0])];
            bucket.retain(|key| key & key::ENDING == 0);
            radix::merge_into(bucket, keys);
        }
    }

    /// Moves one collider's pairs to `taken`.
    pub fn take(&mut self, slot: usize, taken: &mut Vec<u64>) {
        let Some(bucket) = self.buckets.get(slot / BUCKET) else { return };
        for index in key::range_of(bucket, slot) {
            let pair = self.buckets[slot / BUCKET][index];
            if pair & key::ENDING == 0 {
                self.buckets[slot / BUCKET][index] |= key::ENDING;
                let (twin, others) = (key::reversed(pair), &mut self.buckets[key::slots(pair)[1] / BUCKET]);
                let index = others.partition_point(|&key| key < twin);
                others[index] |= key::ENDING;
                taken.push(pair.min(twin));
            }
        }
    }

    /// One collider's pairs, in order, with its slot first.
    pub fn of(&self, slot: usize) -> impl Iterator<Item = u64> {
        let bucket = self.buckets.get(slot / BUCKET).map_or(&[][..], Vec::as_slice);
        bucket[key::range_of(bucket, slot)].iter().copied().filter(|key| key & key::ENDING == 0)
    }

    /// Each pair once, in order.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.buckets.iter().flatten().copied().filter(|&pair| pair & key::ENDING == 0 && pair < key::reversed(pair))
    }
}
