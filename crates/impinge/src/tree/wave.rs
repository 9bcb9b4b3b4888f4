//! Many walks in step.
//!
//! One walk spends most of its time waiting: for memory, and after each turn that the processor guessed wrong. A wave
//! sorts its walks by what each needs next, without a branch, and then does each kind of work for all of them. So
//! their waits overlap. Each walk visits what [`walk`](super::walk) would, in the same order.

use super::walk::Queue;
use super::{Child, MAX_DEPTH, Nodes, Path, Tree};
use crate::lanes::*;
use crate::space::Space;

/// The most walks in a wave.
pub const WAVE: usize = 64;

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
    fn items(&self) -> &[T] {
        &self.items[..self.count]
    }

    /// Empties the list, and returns what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.count)]
    }

    /// Keeps the items that `keep` returns true for.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for place in 0..std::mem::take(&mut self.count) {
            let mut item = self.items[place % WAVE];
            self.push_if(keep(&mut item), item);
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}

/// A walk, by its place in the wave, and the node or leaf that it has come to.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Arrival {
    pub target: u32,
    pub walk: u16,
    level: u16,
}

/// Every walk's queue at each level of the tree. Levels come first, since the deep ones are rarely touched.
pub struct Wave<S: Simd> {
    keys: [[Ints<S>; WAVE]; MAX_DEPTH],
    nodes: [[u32; WAVE]; MAX_DEPTH],
    /// For each walk, the least key at each level.
    nexts: [Ints<S>; WAVE],
}

impl<S: Simd> Wave<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Ints::splat(simd, 0);
        Self { keys: [[zero; WAVE]; MAX_DEPTH], nodes: [[0; WAVE]; MAX_DEPTH], nexts: [zero; WAVE] }
    }

    /// Walks at most [`WAVE`] paths. `foresee` hears of each leaf a little before `visit` gets it, with the others of
    /// its round. A visitor may lower the limits, to [`STOP`](super::STOP) at the least.
    #[inline(always)]
    pub fn walk<D: Space>(
        &mut self,
        simd: S,
        tree: &Tree<D>,
        paths: &[Path<D>],
        limits: &mut [f32; WAVE],
        foresee: impl Fn(u32),
        mut visit: impl FnMut(&[Arrival], &mut [f32; WAVE]),
    ) {
        let Some(root) = tree.root() else { return };
        let (mut walking, mut at_nodes, mut at_leaves) = (Picks::new(), Picks::new(), Picks::new());
        for walk in 0..paths.len() as u16 {
            self.nexts[usize::from(walk)] = Ints::splat(simd, Queue::<S>::SPENT);
            walking.push_if(true, [walk, 0]);
            at_nodes.push_if(true, Arrival { target: root, walk, level: 0 });
        }
        while !walking.is_empty() {
            for &Arrival { target, walk, level } in at_nodes.take() {
                let (walk, level) = (usize::from(walk) % WAVE, usize::from(level));
                let queue = Queue::of(simd, tree, target, &paths[walk]);
                (self.nodes[level][walk], self.keys[level][walk], self.nexts[walk][level]) =
                    (target, queue.keys, queue.next);
            }

            // Each goes on at the deepest level where a child is due.
            walking.retain(
                #[inline(always)]
                |[walk, level]| {
                    let (nexts, limit) = (self.nexts[usize::from(*walk) % WAVE], limits[usize::from(*walk) % WAVE]);
                    let due = nexts.simd_le(Queue::<S>::last_key(limit)).to_bitmask();
                    *level = (due | 1).ilog2() as u16;
                    (due != 0) & (limit >= 0.0)
                },
            );
            for &[walk, level] in walking.items() {
                let child = self.pop(tree, usize::from(walk) % WAVE, level.into());
                let (Child::Node(target) | Child::Leaf(target)) = child;
                let (arrival, is_leaf) = (Arrival { target, walk, level: level + 1 }, matches!(child, Child::Leaf(_)));
                at_nodes.push_if(!is_leaf, arrival);
                at_leaves.push_if(is_leaf, arrival);
            }

            at_nodes.items().iter().for_each(|arrival| tree.prefetch(simd, arrival.target));
            let leaves = at_leaves.take();
            leaves.iter().for_each(|arrival| foresee(arrival.target));
            visit(leaves, limits);
        }
    }

    #[inline(always)]
    fn pop<D: Space>(&mut self, tree: &Tree<D>, walk: usize, level: usize) -> Child<u32> {
        let mut queue = Queue { keys: self.keys[level][walk], next: self.nexts[walk][level] };
        let lane = queue.pop::<Path<D>, D>();
        self.nexts[walk][level] = queue.next;
        tree.child(self.nodes[level][walk], lane)
    }
}
