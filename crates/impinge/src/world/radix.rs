//! Sorting in linear time.

use super::room;

/// Below this many keys, comparing is quicker.
const FEW: usize = 96;
const MAX_DIGIT_BITS: u32 = 12;
const MAX_DIGITS: usize = 1 << MAX_DIGIT_BITS;
/// With this many more bits than it takes to count the keys, few of them are alike.
const TELLING_BITS: u32 = 5;

/// Sorts `keys` by `rank(key)`, which never falls as the key rises. `spare` is working memory.
#[inline]
pub fn sort(keys: &mut [u64], spare: &mut Vec<u64>, rank: impl Fn(u64) -> u64 + Copy) {
    if keys.len() < FEW { keys.sort_unstable() } else { sort_many(keys, spare, rank) }
}

/// Sorts by the two highest digits in which the keys differ, and then each run of keys that those leave alike.
#[inline(never)]
fn sort_many(keys: &mut [u64], spare: &mut Vec<u64>, rank: impl Fn(u64) -> u64 + Copy) {
    let bits = u64::BITS - keys.iter().fold(0, |bits, &key| bits | (rank(key) ^ rank(keys[0]))).leading_zeros();
    let digit_bits = bits.min(keys.len().ilog2() + TELLING_BITS + 1).div_ceil(2).min(MAX_DIGIT_BITS);
    let low_bits = bits.saturating_sub(2 * digit_bits);
    let high = |key| rank(key) >> low_bits;
    room::lengthen(spare, keys.len(), 0);
    sort_by_two_digits(keys, &mut spare[..keys.len()], digit_bits, high);

    let mut done = if low_bits == 0 { keys.len() } else { 0 };
    while let Some(place) = keys[done..].windows(2).position(|pair| pair[0] > pair[1]) {
        let (place, alike) = (done + place, high(keys[done + place]));
        let start = place - keys[done..place].iter().rev().take_while(|&&key| high(key) == alike).count();
        done = place + keys[place..].iter().take_while(|&&key| high(key) == alike).count();
        match &mut keys[start..done] {
            [first, second] => std::mem::swap(first, second),
            run => sort(run, spare, rank),
        }
    }
}

/// Apart, so that nothing else pays for its large stack frame.
#[inline(never)]
fn sort_by_two_digits(keys: &mut [u64], spare: &mut [u64], digit_bits: u32, rank: impl Fn(u64) -> u64) {
    let digits = 1 << digit_bits;
    // The remainder spares a bounds check.
    let digit = |key: u64, shift: u32| ((rank(key) >> shift) as usize & (digits - 1)) % MAX_DIGITS;
    let [lows, highs] = &mut [[0u32; MAX_DIGITS]; 2];
    for &key in &*keys {
        lows[digit(key, 0)] += 1;
        highs[digit(key, digit_bits)] += 1;
    }
    let deal = |from: &[u64], to: &mut [u64], places: &mut [u32; MAX_DIGITS], shift| {
        let mut before = 0;
        for count in &mut places[..digits] {
            before += std::mem::replace(count, before);
        }
        for &key in from {
            let next = &mut places[digit(key, shift)];
            to[*next as usize] = key;
            *next += 1;
        }
    };
    deal(keys, spare, lows, 0);
    deal(spare, keys, highs, digit_bits);
}

/// Adds the sorted `more` to the sorted `keys`.
pub fn merge_into(keys: &mut Vec<u64>, more: &[u64]) {
    let (mut old, mut new) = (keys.len(), more.len());
    keys.extend_from_slice(more);
    while old > 0 && new > 0 {
        let takes_old = keys[old - 1] > more[new - 1];
        keys[old + new - 1] = keys[old - 1].max(more[new - 1]);
        old -= usize::from(takes_old);
        new -= usize::from(!takes_old);
    }
    keys[..new].copy_from_slice(&more[..new]);
}

/// The items of two sorted streams, in order.
pub fn merged(a: impl Iterator<Item = u64>, b: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    let (mut a, mut b) = (a.peekable(), b.peekable());
    std::iter::from_fn(move || match (a.peek(), b.peek()) {
        (Some(first), Some(second)) if first > second => b.next(),
        (Some(_), _) => a.next(),
        (None, _) => b.next(),
    })
}

/// Looks up rising keys in a sorted list, each from where the last was.
pub struct Finder<'a>(pub &'a [u64]);

impl Finder<'_> {
    /// Whether the list holds `key`.
    #[inline]
    pub fn finds(&mut self, key: u64) -> bool {
        self.0 = &self.0[self.0.iter().take_while(|&&other| other < key).count()..];
        self.0.first() == Some(&key)
    }
}

#[cfg(test)]
mod tests {
    use crate::world::pairs::key;

    #[test]
    fn keys_sort_however_they_crowd() {
        let (mut rng, mut spare) = (fastrand::Rng::with_seed(1), Vec::new());
        for slots in [20_u32, 1000, 70_000, 1 << 26] {
            for (firsts, reach) in [(slots, slots), (slots, 8), (3, slots), (1, 300), (40, 5000)] {
                for count in [0, 95, 96, 700, 20_000] {
                    let mut pair = || {
                        let first = rng.u32(..firsts.min(slots));
                        key::directed(first, (first + rng.u32(..reach)) % slots)
                    };
                    let expected = std::collections::BTreeSet::from_iter((0..count).map(|_| pair()));
                    let mut keys = Vec::from_iter(expected.iter().copied());
                    rng.shuffle(&mut keys);
                    key::sort(&mut keys, &mut spare, slots as usize);
                    assert!(keys.iter().eq(&expected), "{slots} {firsts} {reach} {count}");
                }
            }
        }
    }
}
