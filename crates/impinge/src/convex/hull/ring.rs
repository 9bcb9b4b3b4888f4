//! The convex hull of points in a plane, by Andrew's monotone chain and exact turns.

use std::cmp::Ordering;

use glam::Vec2;
use robust::{Coord, orient2d};

use crate::space::{Vector, least, most};

/// Among more points than this, most are likely to be inside, and dropping those first pays.
pub const FEW: usize = 24;

/// A number that sorts as the coordinate does. Both zeros are one.
#[inline(always)]
fn rank(coordinate: f32) -> u32 {
    let bits = (coordinate + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

/// By X, then Y, then Z.
#[inline(always)]
pub fn order<V: Vector>(a: &V, b: &V) -> Ordering {
    // Sorting asks only whether it is less, and that takes no branch.
    let is_less = (0..V::AXES).rev().fold(false, |later, axis| (a[axis] < b[axis]) | ((a[axis] <= b[axis]) & later));
    if is_less {
        Ordering::Less
    } else if a == b {
        Ordering::Equal
    } else {
        Ordering::Greater
    }
}

/// Leaves the items on the hull's corners, anticlockwise from the first in [`order`]. None is on a straight side.
#[inline(always)]
pub fn ring<T: Copy>(items: &mut Vec<T>, place: impl Fn(T) -> Vec2) {
    if items.len() > FEW {
        drop_middle(items, &place);
    }
    let exact = |item: T| Coord { x: f64::from(place(item).x), y: f64::from(place(item).y) };
    // How much of a chain stays if it goes on to `next`.
    let kept = |chain: &[T], least: usize, next: T| {
        let mut length = chain.len();
        while length > least && orient2d(exact(chain[length - 2]), exact(chain[length - 1]), exact(next)) <= 0.0 {
            length -= 1;
        }
        length
    };
    // The chain grows at the front. What the lower side leaves behind it is then sorted backward for the upper.
    let (all, mut length, mut least) = (&mut items[..], 0, 1);
    for backward in [false, true] {
        all[length..].sort_unstable_by(|a, b| {
            if backward { order(&place(*b), &place(*a)) } else { order(&place(*a), &place(*b)) }
        });
        least = length.max(1);
        length = (length..all.len()).fold(length, |length, next| {
            let length = kept(&all[..length], least, all[next]);
            all.swap(length, next);
            length + 1
        });
    }
    length = kept(&all[..length], least, all[0]);
    items.truncate(length);
}

/// Drops the items in the box between those that are furthest along the diagonals, which are mostly nearly all.
#[inline(always)]
fn drop_middle<T: Copy>(items: &mut Vec<T>, place: impl Fn(T) -> Vec2) {
    let mut furthest = [0_u64; 4];
    for (index, item) in items.iter().enumerate() {
        let [up, down] = [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|diagonal| rank(Vector::dot(place(*item), diagonal)));
        for (best, score) in furthest.iter_mut().zip([!up, down, up, !down]) {
            *best = (*best).max(u64::from(score) << 32 | index as u64);
        }
    }
    let [a, b, c, d] = furthest.map(|best| place(items[best as u32 as usize]));
    let (low, high) = (Vec2::new(most(a.x, d.x), most(a.y, b.y)), Vec2::new(least(b.x, c.x), least(c.y, d.y)));
    // Nothing predicts which stay, so each is written down and only then counted or not.
    let (all, mut kept) = (&mut items[..], 0);
    for index in 0..all.len() {
        all[kept] = all[index];
        let at = place(all[index]);
        kept += usize::from(Vector::min_element(Vector::min(at - low, high - at)) <= 0.0);
    }
    items.truncate(kept);
}
