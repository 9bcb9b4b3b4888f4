//! The convex hull of points in a plane, by Andrew's monotone chain and exact turns.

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

/// Sorts the items by X and then Y, and gives those on the hull's corners, anticlockwise from the first. None is on a
/// straight side. Items that are inside may be dropped.
#[inline(always)]
pub fn ring<T: Copy>(items: &mut Vec<T>, place: impl Fn(T) -> Vec2) -> Vec<u32> {
    if items.len() > FEW {
        drop_middle(items, &place);
    }
    items.sort_unstable_by_key(|item| u64::from(rank(place(*item).x)) << 32 | u64::from(rank(place(*item).y)));
    let exact = |at: u32| Coord { x: f64::from(place(items[at as usize]).x), y: place(items[at as usize]).y.into() };
    let (mut ring, mut length) = (vec![0; 2 * items.len()], 0);
    let (stack, last) = (&mut ring[..], items.len() as u32 - 1);
    for backward in [false, true] {
        let floor = length + 2;
        for next in (0..=last).map(|step| if backward { last - step } else { step }) {
            while length >= floor && orient2d(exact(stack[length - 2]), exact(stack[length - 1]), exact(next)) <= 0.0 {
                length -= 1;
            }
            stack[length] = next;
            length += 1;
        }
        length -= 1;
    }
    ring.truncate(length);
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
