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
    if a[0] != b[0] {
        return if a[0] < b[0] { Ordering::Less } else { Ordering::Greater };
    }
    (1..V::AXES).fold(Ordering::Equal, |order, axis| order.then_with(|| a[axis].total_cmp(&b[axis])))
}

/// The items on the hull's corners, anticlockwise. None is on a straight side. `items` is left in any state.
#[inline(always)]
pub fn ring<T: Copy>(items: &mut Vec<T>, place: impl Fn(T) -> Vec2) -> Vec<T> {
    if items.len() > FEW {
        drop_middle(items, &place);
    }
    items.sort_unstable_by(|a, b| order(&place(*a), &place(*b)));
    let exact = |item: T| Coord { x: f64::from(place(item).x), y: f64::from(place(item).y) };
    let mut ring = Vec::with_capacity(items.len() + 2);
    for _ in 0..2 {
        let start = ring.len();
        for &next in &*items {
            while let [.., a, b] = ring[start..]
                && orient2d(exact(a), exact(b), exact(next)) <= 0.0
            {
                ring.pop();
            }
            ring.push(next);
        }
        ring.pop();
        items.reverse();
    }
    ring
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
