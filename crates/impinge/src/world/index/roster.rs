//! In a world of very few colliders, testing each against every other is quicker than keeping trees.

use super::bounds::bounds_of;
use super::candidates::{Candidates, Entries};
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;
use crate::tree::Block;
use crate::world::store::{NOBODY, Store};
use crate::{Layer, LayerMask, LayerMatrix};

/// How many slots a roster knows of.
const SLOTS: usize = Set::BITS as usize;

/// Slots, as bits.
type Set = u128;

/// Which of the first slots hold enabled colliders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Roster {
    enlisted: Set,
    active: Set,
    /// Their layers, and perhaps some that have left.
    layers: LayerMask,
}

/// Working memory for a search.
#[derive(Debug, Default)]
pub struct RollCall<D: Space> {
    blocks: Vec<Block<D>>,
    /// By layer, the slots that it meets.
    partners: Vec<Set>,
    pairs: Vec<Entries>,
}

impl Roster {
    /// Whether an update had better do without trees, which let the colliders that stand still cost nothing.
    #[inline]
    pub fn suits<D: Geometry>(store: &Store<D>) -> bool {
        store.tags.len() <= SLOTS.min(3 * store.clock.movers)
    }

    #[inline]
    pub fn add(&mut self, slot: usize, layer: Layer, is_active: bool) {
        if slot < SLOTS {
            self.enlisted |= 1 << slot;
            self.active |= Set::from(is_active) << slot;
            self.layers = self.layers | layer;
        }
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        if slot < SLOTS {
            self.enlisted &= !(1 << slot);
            self.active &= self.enlisted;
        }
    }

    /// The pairs whose bounds overlap and whose layers meet, and that are not both resting, in order of slots.
    #[inline]
    pub fn candidates<'a, D: Geometry>(
        &self,
        store: &'a Store<D>,
        matrix: &LayerMatrix,
        call: &'a mut RollCall<D>,
    ) -> Candidates<'a> {
        static NUMBERS: [u32; SLOTS] = {
            let (mut numbers, mut slot) = ([0; SLOTS], 0);
            while slot < SLOTS {
                numbers[slot] = slot as u32;
                slot += 1;
            }
            numbers
        };
        call.partners.clear();
        if !matrix.all_meet(self.layers, self.layers) {
            call.partners.resize(self.layers.bits().ilog2() as usize + 1, 0);
            for (slot, class) in store.classes.iter().enumerate() {
                (matrix.row(class.layer) & self.layers)
                    .iter()
                    .for_each(|layer| call.partners[layer.index()] |= 1 << slot);
            }
        }
        wide!(simd => list_pairs(simd, self, store, call));
        Candidates { pairs: &call.pairs, slots: [&NUMBERS; 2], classes: [&store.classes; 2], layers_meet: true }
    }
}

#[simd]
fn list_pairs<S: Simd, D: Geometry>(simd: S, roster: &Roster, store: &Store<D>, call: &mut RollCall<D>) {
    let RollCall { blocks, partners, pairs } = call;
    blocks.resize_with(store.tags.len().div_ceil(LANES), Block::empty);
    for (first, block) in (0..).step_by(LANES).zip(&mut *blocks) {
        let is_enlisted = Mask::from_bitmask(simd, (roster.enlisted >> first) as u64 & ALL_LANES);
        let slots = is_enlisted.select(lane_numbers(simd) + first as u32, Ints::splat(simd, NOBODY)).to_array();
        let spans = [store.positions.load(simd, first), store.halves.load(simd, first)];
        *block = bounds_of(simd, store, &slots, spans, store.swept > 0).store();
    }
    pairs.clear();
    let zero = Ints::splat(simd, 0);
    for (number, block) in blocks.iter().enumerate() {
        // For each lane, the later slots that it meets, as bits in four words.
        let (boxes, mut met) = (block.load(simd), [zero; 4]);
        let mut later = (zero + !1) << lane_numbers(simd);
        for (other, others) in blocks.iter().enumerate().skip(number) {
            let mut bits = zero;
            for lane in (0..LANES.min(store.tags.len() - other * LANES)).rev() {
                bits = bits + bits - boxes.overlap(&others.get(lane)).to_vector().cast_unsigned();
            }
            met[other / 2 % 4] |= (bits & std::mem::replace(&mut later, !zero)) << (other % 2 * LANES) as u32;
        }
        for lane in set_bits(prompt_bits(!(met[0] | met[1] | met[2] | met[3]).simd_eq(zero))) {
            let slot = number * LANES + lane;
            let mut others = met.iter().rev().fold(0, |all, word| all << 32 | Set::from(word[lane % LANES]));
            others &= partners.get(store.classes[slot].layer.index()).unwrap_or(&Set::MAX);
            if roster.active != roster.enlisted && roster.active >> slot & 1 == 0 {
                others &= roster.active;
            }
            while others != 0 {
                pairs.push([slot as u32, others.trailing_zeros()]);
                others &= others - 1;
            }
        }
    }
}
