//! Many walks in step.
//!
//! One walk spends most of its time waiting: for memory, and after each turn that the processor guessed wrong. A wave
//! sorts its walks by what each needs next, without a branch, and then does each kind of work for all of them. So
//! their waits overlap. A walk that ends gives its place to a new one. Each walk visits what
//! [`walk`](super::walk) would, in the same order.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use arrayvec::ArrayVec;

use super::walk::Queue;
use super::{Child, MAX_DEPTH, Nodes, Probe};
use crate::lanes::*;
use crate::space::Space;

/// The most walks in a wave. With more, they would crowd each other out of the nearest cache.
pub const WAVE: usize = 32;

/// A list that is filled without a branch.
pub struct Picks<T> {
    items: [T; WAVE],
    count: usize,
}

impl<T: Copy + Default> Picks<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { items: [T::default(); WAVE], count: 0 }
    }

    /// There must be room, wanted or not.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.count % WAVE] = item;
        self.count += usize::from(wanted);
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items[..self.count]
    }

    /// The item that was pushed after so many others. Later ones take the room of the earliest, as in a queue.
    #[inline(always)]
    pub fn get(&self, earlier: usize) -> Option<T> {
        (earlier < self.count).then(|| self.items[earlier % WAVE])
    }
}

/// A walk, by its place in the wave, and the node or leaf that it has come to. As one number, it takes one store.
#[derive(Clone, Copy, Default)]
pub struct Arrival(u64);

impl Arrival {
    #[inline(always)]
    fn new(walk: usize, level: usize, target: u32) -> Self {
        Self(u64::from(target) << 32 | (level << 8 | walk) as u64)
    }

    #[inline(always)]
    pub fn walk(&self) -> usize {
        self.0 as usize % WAVE
    }

    #[inline(always)]
    fn level(&self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn target(&self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// Every walk's node at one level of the tree, its keys there, and the least of those that are left.
struct Level<S: Simd> {
    keys: [Ints<S>; WAVE],
    nexts: [u32; WAVE],
    nodes: [u32; WAVE],
}

/// Up to [`WAVE`] walks, each at a place of its own. Their probes measure distances.
pub struct Wave<'a, S: Simd, D, N, P> {
    trees: [&'a N; WAVE],
    pub probes: [P; WAVE],
    /// A key is due if it is less than its walk's.
    ends: [u32; WAVE],
    /// As many as have been reached. Clearing them all would take as long as several walks.
    levels: ArrayVec<Level<S>, MAX_DEPTH>,
    /// These two are places, as bits.
    walking: u64,
    ended: u64,
    at_nodes: Picks<Arrival>,
    at_leaves: Picks<Arrival>,
    space: PhantomData<D>,
}

impl<'a, S: Simd, D: Space, N: Nodes<D, Node: From<u32> + Into<u32>>, P: Probe<D> + Copy + Default>
    Wave<'a, S, D, N, P>
{
    /// Every place begins as [`ended`](Self::ended), in this tree.
    #[inline(always)]
    pub fn new(tree: &'a N) -> Self {
        Self {
            trees: [tree; WAVE],
            probes: [P::default(); WAVE],
            ends: [0; WAVE],
            levels: ArrayVec::new(),
            walking: 0,
            ended: u64::MAX >> (64 - WAVE),
            at_nodes: Picks::new(),
            at_leaves: Picks::new(),
            space: PhantomData,
        }
    }

    /// The places whose walks ended in the last step.
    #[inline(always)]
    pub fn ended(&self) -> impl Iterator<Item = usize> + use<S, D, N, P> {
        set_bits(self.ended).map(|walk| walk % WAVE)
    }

    /// The walks that came to a leaf in the last step.
    #[inline(always)]
    pub fn at_leaves(&self) -> &[Arrival] {
        self.at_leaves.items()
    }

    /// Those that came to a node.
    #[inline(always)]
    pub fn at_nodes(&self) -> &[Arrival] {
        self.at_nodes.items()
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.walking == 0
    }

    /// Starts a walk at a place that has ended, with the probe that is there.
    #[inline(always)]
    pub fn start(&mut self, walk: usize, tree: &'a N, limit: f32) {
        (self.trees[walk], self.walking) = (tree, self.walking | 1 << walk);
        self.limit(walk, limit, false);
        if let Some(root) = tree.root() {
            self.at_nodes.push_if(true, Arrival::new(walk, 0, root.into()));
        }
    }

    /// Lowers a walk's limit, or stops it.
    #[inline(always)]
    pub fn limit(&mut self, walk: usize, limit: f32, stops: bool) {
        self.ends[walk] = select_unpredictable(stops, 0, Queue::<S>::last_key(limit) + 1);
    }

    /// Takes every walk on to its next node or leaf, or ends it.
    #[inline(always)]
    pub fn step(&mut self, simd: S) {
        self.enter_nodes(simd);
        let depths = self.choose_levels(simd);
        self.choose_children(&depths);
    }

    #[inline(always)]
    fn enter_nodes(&mut self, simd: S) {
        for arrival in self.at_nodes.items() {
            let (walk, depth) = (arrival.walk(), arrival.level());
            if depth >= self.levels.len() {
                add_level(simd, &mut self.levels);
            }
            let (queue, level) = (
                Queue::of(simd, self.trees[walk], arrival.target().into(), &self.probes[walk]),
                &mut self.levels[depth],
            );
            (level.nodes[walk], level.keys[walk], level.nexts[walk]) = (arrival.target(), queue.keys, queue.next);
        }
    }

    /// Each walk goes on at the deepest level where a child is due, and ends if there is none. Levels with none are
    /// marked as spent, which leaves them clear for the next walk in that place.
    #[inline(always)]
    fn choose_levels(&mut self, simd: S) -> [u32; WAVE] {
        let (mut depths, mut walking, spent) = ([0; WAVE], 0, Ints::splat(simd, Queue::<S>::SPENT));
        for first in (0..WAVE).step_by(LANES) {
            let (ends, mut deepest) = (Ints::from_slice(simd, &self.ends[first..][..LANES]), spent);
            for (depth, level) in (0..).zip(&mut self.levels) {
                let place = &mut level.nexts[first..][..LANES];
                let nexts = Ints::from_slice(simd, place);
                let is_due = nexts.cast_signed().simd_lt(ends.cast_signed());
                is_due.select(nexts, spent).store_slice(place);
                deepest = is_due.select(Ints::splat(simd, depth), deepest);
            }
            deepest.store_slice(&mut depths[first..][..LANES]);
            walking |= deepest.simd_ne(spent).to_bitmask() << first;
        }
        (self.ended, self.walking) = (self.walking & !walking, walking);
        depths
    }

    #[inline(always)]
    fn choose_children(&mut self, depths: &[u32; WAVE]) {
        let (mut nodes, mut leaves) = (0, 0);
        for walk in set_bits(self.walking).map(|walk| walk % WAVE) {
            let depth = depths[walk] as usize;
            let level = &mut self.levels[depth];
            let mut queue = Queue { keys: level.keys[walk], next: level.nexts[walk] };
            let child = self.trees[walk].child(level.nodes[walk].into(), queue.pop::<P, D>());
            level.nexts[walk] = queue.next;

            let (is_leaf, target) = match child {
                Child::Node(node) => (false, node.into()),
                Child::Leaf(leaf) => (true, leaf),
            };
            let arrival = Arrival::new(walk, depth + 1, target);
            (self.at_nodes.items[nodes % WAVE], self.at_leaves.items[leaves % WAVE]) = (arrival, arrival);
            (nodes, leaves) = (nodes + usize::from(!is_leaf), leaves + usize::from(is_leaf));
        }
        (self.at_nodes.count, self.at_leaves.count) = (nodes, leaves);
    }
}

#[cold]
#[inline(never)]
fn add_level<S: Simd>(simd: S, levels: &mut ArrayVec<Level<S>, MAX_DEPTH>) {
    levels.push(Level { keys: [Ints::splat(simd, 0); WAVE], nexts: [Queue::<S>::SPENT; WAVE], nodes: [0; WAVE] });
}
