//! Sorting in linear time.

use super::room;

/// Below this many keys, comparing is quicker.
const FEW: usize = 96;
const MAX_DIGIT_BITS: u32 = 12;
const MAX_DIGITS: usize = 1 << MAX_DIGIT_BITS;

/// Sorts `keys` by `rank(key)`, which has `bits` bits and never falls as the key rises. `spare` is working memory.
#[inline]
pub fn sort(keys: &mut [u64], spare: &mut Vec<u64>, bits: u32, rank: impl Fn(u64) -> u64) {
    if keys.len() < FEW { keys.sort_unstable() } else { sort_by_digits(keys, spare, bits, rank) }
}

/// Apart, so that a short list does not pay for its large stack frame.
#[inline(never)]
fn sort_by_digits(keys: &mut [u64], spare: &mut Vec<u64>, bits: u32, rank: impl Fn(u64) -> u64) {
    let passes = bits.div_ceil((keys.len().ilog2() + 1).min(MAX_DIGIT_BITS)).max(1);
    let digit_bits = bits.div_ceil(passes);
    let digits = 1 << digit_bits;
    room::lengthen(spare, keys.len(), 0);
    let (mut from, mut to) = (&mut *keys, &mut spare[..]);
    let count = from.len();
    to = &mut to[..count];
    // The remainder spares a bounds check.
    let digit = |key: u64, pass: u32| ((rank(key) >> (pass * digit_bits)) as usize & (digits - 1)) % MAX_DIGITS;
    let [starts, counts] = &mut [[0u32; MAX_DIGITS]; 2];
    from.iter().for_each(|&key| counts[digit(key, 0)] += 1);
    for pass in 0..passes {
        let mut before = 0;
        for (start, count) in starts.iter_mut().zip(&mut counts[..digits]) {
            *start = before;
            before += std::mem::take(count);
        }
        for &key in &*from {
            let next = &mut starts[digit(key, pass)];
            to[*next as usize] = key;
            *next += 1;
            if pass + 1 < passes {
                counts[digit(key, pass + 1)] += 1;
            }
        }
        std::mem::swap(&mut from, &mut to);
    }
    if passes % 2 == 1 {
        to.copy_from_slice(from);
    }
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
