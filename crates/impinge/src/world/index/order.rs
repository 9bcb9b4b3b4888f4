//! Puts colliders in the order of a Hilbert curve, so that neighbours in a list are neighbours in space.

use std::ops::Range;

use super::bounds::centres_of;
use crate::aabb::Aabb;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::{Space, Vector};
use crate::tree::{Block, Boxes};
use crate::world::lazy::clone_by_field;
use crate::world::store::Store;
use crate::world::{radix, room};

/// The curve has this many more bits than it takes to number the colliders.
const SPARE_BITS: u32 = 5;
/// A cell of the curve that holds more colliders than this gets a curve of its own.
const CROWDED: usize = 2 * LANES;

/// Colliders on their way into order: they are listed, then [`place`](Self::place)d, then [`sort`](Self::sort)ed.
#[derive(Debug, Default)]
pub struct Order {
    /// A slot in the low half, and its place on the curve in the high half.
    keys: Vec<u64>,
}
clone_by_field!(Order { keys });

/// What ordering reads, and its working memory.
pub struct Workbench<'a, D: Geometry> {
    pub store: &'a Store<D>,
    pub centres: &'a mut Vec<Block<D>>,
    pub spare: &'a mut Vec<u64>,
}

impl Order {
    /// Starts again with so many slots.
    pub fn list(&mut self, count: usize, slots: impl Iterator<Item = u32>) {
        self.keys.clear();
        room::trim(&mut self.keys, count);
        room::make_room(&mut self.keys, count);
        slots.for_each(|slot| self.keys.push(slot.into()));
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(u32) -> bool) {
        self.keys.retain(|&key| is_kept(key as u32));
    }

    pub fn slots(&self) -> impl ExactSizeIterator<Item = u32> {
        self.keys.iter().map(|&key| key as u32)
    }

    /// Finds each collider's place on the curve.
    pub fn place<D: Geometry>(&mut self, bench: &mut Workbench<'_, D>) {
        if self.keys.len() > LANES {
            self.place_range(bench, 0..self.keys.len());
        }
    }

    pub fn sort<D: Geometry>(&mut self, bench: &mut Workbench<'_, D>) {
        if self.keys.len() > LANES {
            self.sort_range(bench, 0..self.keys.len());
        }
    }

    fn place_range<D: Geometry>(&mut self, bench: &mut Workbench<'_, D>, range: Range<usize>) -> bool {
        let (keys, axes) = (&mut self.keys[range], D::AXES as u32);
        let depth = (keys.len().ilog2() + SPARE_BITS).div_ceil(axes).min(32 / axes);
        wide!(simd => place_on_curve(simd, bench.store, keys, bench.centres, depth))
    }

    fn sort_range<D: Geometry>(&mut self, bench: &mut Workbench<'_, D>, range: Range<usize>) {
        radix::sort(&mut self.keys[range.clone()], bench.spare, |key| key >> 32);

        // A crowded cell holds two keys that are half a crowd apart, at a multiple of that.
        let mut probe = range.start;
        let mut done = range.start;
        while probe + CROWDED / 2 < range.end {
            let cell = self.keys[probe] >> 32;
            if cell != self.keys[probe + CROWDED / 2] >> 32 {
                probe += CROWDED / 2;
                continue;
            }
            let start = probe - self.keys[done..probe].iter().rev().take_while(|&&key| key >> 32 == cell).count();
            done = probe + self.keys[probe..range.end].iter().take_while(|&&key| key >> 32 == cell).count();
            if done - start > CROWDED && done - start < range.len() && self.place_range(bench, start..done) {
                self.sort_range(bench, start..done);
            }
            probe = done;
        }
    }
}

/// Writes each collider's place on a curve of `depth` bits an axis. False if all are on one spot.
#[simd]
fn place_on_curve<S: Simd, D: Geometry>(
    simd: S,
    store: &Store<D>,
    keys: &mut [u64],
    centres: &mut Vec<Block<D>>,
    depth: u32,
) -> bool {
    let nothing = Aabb::<D>::empty();
    let mut all = Boxes::<S, D> { min: Wide::splat(simd, nothing.min), max: Wide::splat(simd, nothing.max) };
    centres.clear();
    room::make_room(centres, keys.len().div_ceil(LANES));
    for keys in keys.chunks(LANES) {
        let mut slots = [keys[0] as u32; LANES];
        slots.iter_mut().zip(keys).for_each(|(slot, &key)| *slot = key as u32);
        let centre = centres_of::<Floats<S>, D>(simd, store, &slots, !store.offsets.is_empty());
        all = Boxes { min: all.min.least(centre), max: all.max.most(centre) };
        centres.push(Boxes { min: centre, max: centre }.store());
    }
    let all = all.union();
    let last_cell = ((1 << depth) - 1) as f32;
    let cells_a_unit = last_cell / all.size().max_element();
    if !cells_a_unit.is_finite() {
        return false;
    }
    for (keys, centre) in keys.chunks_mut(LANES).zip(centres.iter()) {
        let from_corner = Wide::<S, D>::load(simd, &centre.min) - Wide::splat(simd, all.min);
        let cell = D::axes(
            #[inline(always)]
            |axis| (from_corner[axis] * cells_a_unit).to_int::<fearless_simd::i32x16<S>>().cast_unsigned(),
        );
        let places = hilbert::<S, D>(simd, cell, depth).to_array();
        keys.iter_mut().zip(places).for_each(|(key, place)| *key = u64::from(place) << 32 | *key & 0xffff_ffff);
    }
    true
}

/// The cells' places on the curve, after Skilling, "Programming the Hilbert curve" (2004).
#[inline(always)]
fn hilbert<S: Simd, D: Space>(simd: S, mut cell: D::Axes<Ints<S>>, depth: u32) -> Ints<S> {
    let zero = Ints::splat(simd, 0);
    let mut gray = zero;
    for level in (0..depth).rev() {
        let (bit, below) = (1 << level, (1 << level) - 1);
        for axis in 0..D::AXES {
            let is_low = (cell[axis] & bit).simd_eq(zero);
            gray = is_low.select(gray + gray, gray + gray + 1);
            // Turns the rest of the cell into the frame of the half that it is in.
            let exchanged = is_low.select((cell[0] ^ cell[axis]) & below, zero);
            cell[0] ^= is_low.select(exchanged, zero + below);
            cell[axis] ^= exchanged;
        }
    }
    for shift in [1, 2, 4, 8, 16] {
        gray ^= gray >> shift;
    }
    gray
}
