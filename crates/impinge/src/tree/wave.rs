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
    walk: u16,
    level: u16,
}

impl Arrival {
    #[inline(always)]
    pub fn walk(&self) -> usize {
        usize::from(self.walk) % WAVE
    }
}

/// Every walk's node at one level of the tree, and its keys there.
struct Level<S: Simd> {
    keys: [Ints<S>; WAVE],
    nodes: [u32; WAVE],
}

/// Up to [`WAVE`] walks, each at a place of its own. Their probes measure distances.
pub struct Wave<'a, S: Simd, D, N, P> {
    trees: [&'a N; WAVE],
    pub probes: [P; WAVE],
    /// A key is due if it is less than its walk's.
    ends: [i32; WAVE],
    /// As many as have been reached. Clearing them all would take as long as several walks.
    levels: ArrayVec<Level<S>, MAX_DEPTH>,
    /// For each walk, the least key at each level.
    nexts: [Ints<S>; WAVE],
    walking: Picks<usize>,
    ended: Picks<usize>,
    at_nodes: Picks<Arrival>,
    at_leaves: Picks<Arrival>,
    space: PhantomData<D>,
}

impl<'a, S: Simd, D: Space, N: Nodes<D, Node: From<u32> + Into<u32>>, P: Probe<D> + Copy + Default>
    Wave<'a, S, D, N, P>
{
    /// Every place begins as [`ended`](Self::ended), in this tree.
    #[inline(always)]
    pub fn new(simd: S, tree: &'a N) -> Self {
        Self {
            trees: [tree; WAVE],
            probes: [P::default(); WAVE],
            ends: [0; WAVE],
            levels: ArrayVec::new(),
            nexts: [Ints::splat(simd, 0); WAVE],
            walking: Picks::new(),
            ended: Picks { items: std::array::from_fn(|walk| walk), count: WAVE },
            at_nodes: Picks::new(),
            at_leaves: Picks::new(),
            space: PhantomData,
        }
    }

    /// The places whose walks ended in the last step.
    #[inline(always)]
    pub fn ended(&self) -> &[usize] {
        self.ended.items()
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
        self.walking.is_empty()
    }

    /// Starts a walk at a place that has ended, with the probe that is there.
    #[inline(always)]
    pub fn start(&mut self, simd: S, walk: usize, tree: &'a N, limit: f32) {
        (self.trees[walk], self.nexts[walk]) = (tree, Ints::splat(simd, Queue::<S>::SPENT));
        self.limit(walk, limit, false);
        self.walking.push_if(true, walk);
        if let Some(root) = tree.root() {
            self.at_nodes.push_if(true, Arrival { target: root.into(), walk: walk as u16, level: 0 });
        }
    }

    /// Lowers a walk's limit, or stops it.
    #[inline(always)]
    pub fn limit(&mut self, walk: usize, limit: f32, stops: bool) {
        self.ends[walk] = select_unpredictable(stops, 0, Queue::<S>::last_key(limit) as i32 + 1);
    }

    /// Takes every walk on to its next node or leaf, or ends it.
    #[inline(always)]
    pub fn step(&mut self, simd: S) {
        self.enter_nodes(simd);
        let depths = self.choose_levels();
        self.choose_children(&depths);
    }

    #[inline(always)]
    fn enter_nodes(&mut self, simd: S) {
        for arrival in self.at_nodes.items() {
            let (walk, depth) = (arrival.walk(), usize::from(arrival.level) % LANES);
            if depth >= self.levels.len() {
                add_level(simd, &mut self.levels);
            }
            let (queue, level) =
                (Queue::of(simd, self.trees[walk], arrival.target.into(), &self.probes[walk]), &mut self.levels[depth]);
            (level.nodes[walk], level.keys[walk], self.nexts[walk][depth]) = (arrival.target, queue.keys, queue.next);
        }
    }

    /// Each walk goes on at the deepest level where a child is due, and ends if there is none.
    #[inline(always)]
    fn choose_levels(&mut self) -> [u32; WAVE] {
        let (mut depths, mut ended) = ([0; WAVE], 0);
        self.walking.retain(
            #[inline(always)]
            |&mut walk| {
                let ((shallow, deep), end) = (self.nexts[walk % WAVE].cast_signed().split(), self.ends[walk % WAVE]);
                let mut due = shallow.simd_lt(end).to_bitmask();
                if self.levels.len() > LANES / 2 {
                    due |= deep.simd_lt(end).to_bitmask() << (LANES / 2);
                }
                (depths[walk % WAVE], self.ended.items[ended % WAVE]) = (63 ^ due.leading_zeros(), walk);
                ended += usize::from(due == 0);
                due != 0
            },
        );
        self.ended.count = ended;
        depths
    }

    #[inline(always)]
    fn choose_children(&mut self, depths: &[u32; WAVE]) {
        let (mut nodes, mut leaves) = (0, 0);
        for walk in self.walking.items().iter().map(|walk| walk % WAVE) {
            let depth = depths[walk] as usize % LANES;
            let level = &self.levels[depth];
            let mut queue = Queue { keys: level.keys[walk], next: self.nexts[walk][depth] };
            let child = self.trees[walk].child(level.nodes[walk].into(), queue.pop::<P, D>());
            self.nexts[walk][depth] = queue.next;

            let (is_leaf, target) = match child {
                Child::Node(node) => (false, node.into()),
                Child::Leaf(leaf) => (true, leaf),
            };
            let arrival = Arrival { target, walk: walk as u16, level: depth as u16 + 1 };
            (self.at_nodes.items[nodes % WAVE], self.at_leaves.items[leaves % WAVE]) = (arrival, arrival);
            (nodes, leaves) = (nodes + usize::from(!is_leaf), leaves + usize::from(is_leaf));
        }
        (self.at_nodes.count, self.at_leaves.count) = (nodes, leaves);
    }
}

#[cold]
#[inline(never)]
fn add_level<S: Simd>(simd: S, levels: &mut ArrayVec<Level<S>, MAX_DEPTH>) {
    levels.push(Level { keys: [Ints::splat(simd, 0); WAVE], nodes: [0; WAVE] });
}
