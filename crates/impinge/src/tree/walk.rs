//! The one walk down a tree that every query makes.

use arrayvec::ArrayVec;

use super::{Block, Probe};
use crate::lanes::*;
use crate::space::Space;

/// The most levels of nodes that a tree may have.
pub const MAX_DEPTH: usize = 12;

/// The limit that a visitor returns to end a walk.
pub const STOP: f32 = -1.0;

/// What lies under one of a node's boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child<Node> {
    Node(Node),
    Leaf(u32),
}

/// A tree, as a walk sees it.
pub trait Nodes<D: Space> {
    type Node: Copy + Default;

    /// Whether the boxes already have their slack for rounding. If not, the walk adds it.
    const GROWN: bool = false;

    fn root(&self) -> Option<Self::Node>;

    fn block(&self, node: Self::Node) -> &Block<D>;

    /// Only asked about lanes whose box is not empty.
    fn child(&self, node: Self::Node, lane: usize) -> Child<Self::Node>;

    /// The lanes that are worth entering, as bits.
    #[inline(always)]
    fn lanes<S: Simd>(&self, _simd: S, _node: Self::Node) -> u64 {
        ALL_LANES
    }

    /// Hears which lanes of a node the probe has met, before the walk enters the first.
    #[inline(always)]
    fn foresee<S: Simd>(&self, _simd: S, _node: Self::Node, _lanes: Mask<S>) {}
}

/// Calls `visit(leaf, limit)` for each leaf that `probe` reaches within the limit, ties included.
///
/// The visitor returns the limit from then on, or [`STOP`]. Of a node's children, the nearest goes first.
#[inline(always)]
pub fn walk<S: Simd, D: Space, N: Nodes<D>, P: Probe<D>>(
    simd: S,
    nodes: &N,
    probe: &P,
    mut limit: f32,
    mut visit: impl FnMut(u32, f32) -> f32,
) {
    let Some(mut node) = nodes.root() else { return };
    let (mut later, mut depth) = ([(N::Node::default(), 0); MAX_DEPTH], 0_usize);
    // An array of these would have to be cleared first, which takes as long as a node does.
    let mut later_keys = ArrayVec::<_, MAX_DEPTH>::new();
    let mut last = Queue::<S>::last_key(limit);
    loop {
        let mut queue = Queue::of(simd, nodes, node, probe);
        loop {
            while !queue.is_due::<P, D>(last) {
                let Some(above) = depth.checked_sub(1) else { return };
                (depth, (node, queue.next)) = (above, later[above]);
                if P::ORDERED {
                    queue.keys = later_keys[above];
                }
            }
            match nodes.child(node, queue.pop::<P, D>()) {
                Child::Leaf(leaf) => {
                    limit = visit(leaf, limit);
                    if limit < 0.0 {
                        return;
                    }
                    last = Queue::<S>::last_key(limit);
                }
                Child::Node(child) => {
                    later[depth] = (node, queue.next);
                    if P::ORDERED {
                        later_keys.truncate(depth);
                        later_keys.push(queue.keys);
                    }
                    depth += usize::from(queue.is_due::<P, D>(last));
                    node = child;
                    break;
                }
            }
        }
    }
}

/// The children of a node that a walk has yet to enter.
#[derive(Clone, Copy)]
pub(super) struct Queue<S: Simd> {
    /// How far off each is. Floats from zero up sort like their bits, whose lowest four give way to the lane.
    pub keys: Ints<S>,
    /// The least key that is left, found ahead of need. For a probe with no distances, the lanes that are left, as bits.
    pub next: u32,
}

impl<S: Simd> Queue<S> {
    const LANE: u32 = LANES as u32 - 1;
    pub const SPENT: u32 = i32::MAX as u32;

    #[inline(always)]
    pub fn of<D: Space, N: Nodes<D>, P: Probe<D>>(simd: S, nodes: &N, node: N::Node, probe: &P) -> Self {
        let (mut lanes, entries) = if N::GROWN {
            probe.meet(simd, nodes.block(node))
        } else {
            probe.meet(simd, &nodes.block(node).load(simd).grown().store())
        };
        let wanted = nodes.lanes(simd, node);
        if wanted != ALL_LANES {
            lanes &= Mask::from_bitmask(simd, wanted);
        }
        nodes.foresee(simd, node, lanes);
        let keys = lanes.select((entries.to_bits() & !Self::LANE) | lane_numbers(simd), Ints::splat(simd, Self::SPENT));
        Self { keys, next: if P::ORDERED { keys.reduce_min() } else { prompt_bits(lanes) as u32 } }
    }

    /// That of the last child that is entered by `limit`, or a hair after it.
    #[inline(always)]
    pub fn last_key(limit: f32) -> u32 {
        limit.abs().to_bits() | Self::LANE
    }

    #[inline(always)]
    fn is_due<P: Probe<D>, D: Space>(&self, last_key: u32) -> bool {
        if P::ORDERED { self.next <= last_key } else { self.next != 0 }
    }

    /// The next child's lane.
    #[inline(always)]
    pub fn pop<P: Probe<D>, D: Space>(&mut self) -> usize {
        let next = self.next;
        if P::ORDERED {
            let is_later = self.keys.cast_signed().simd_gt(next as i32);
            self.next = is_later.select(self.keys, Ints::splat(self.keys.simd, Self::SPENT)).reduce_min();
            (next & Self::LANE) as usize
        } else {
            self.next &= next - 1;
            next.trailing_zeros() as usize % LANES
        }
    }
}
