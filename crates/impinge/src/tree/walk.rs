//! The one walk down a tree that every query makes.

use super::{Block, Probe};
use crate::lanes::*;
use crate::space::{Space, least};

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
    let mut later = [(N::Node::default(), 0); MAX_DEPTH];
    let mut later_queues = [Queue::<S>::unused(simd); MAX_DEPTH];
    let mut depth = 0_usize;
    loop {
        let (mut lanes, entries) = if N::GROWN {
            probe.meet(simd, nodes.block(node))
        } else {
            probe.meet(simd, &nodes.block(node).load(simd).grown().store())
        };
        lanes &= nodes.lanes(simd, node);
        let mut queue = Queue::new(entries);
        loop {
            if P::ORDERED {
                lanes &= queue.within(limit);
            }
            if lanes == 0 {
                let Some(above) = depth.checked_sub(1) else { return };
                depth = above;
                (node, lanes) = later[depth];
                queue = later_queues[depth];
                continue;
            }
            let alone = lanes & (lanes - 1) == 0;
            let lane =
                if P::ORDERED && !alone { queue.nearest(lanes) } else { lanes.trailing_zeros() as usize % LANES };
            lanes ^= 1 << lane;
            match nodes.child(node, lane) {
                Child::Leaf(leaf) => {
                    limit = visit(leaf, limit);
                    if limit < 0.0 {
                        return;
                    }
                }
                Child::Node(child) => {
                    later[depth] = (node, lanes);
                    later_queues[depth] = queue;
                    depth += usize::from(!alone);
                    node = child;
                    break;
                }
            }
        }
    }
}

/// A node's children by distance. Floats from zero up sort like their bits, whose lowest four give way to the lane.
#[derive(Clone, Copy)]
pub struct Queue<S: Simd>(Ints<S>);

impl<S: Simd> Queue<S> {
    const LANE: u32 = LANES as u32 - 1;

    #[inline(always)]
    fn unused(simd: S) -> Self {
        Self(Ints::splat(simd, 0))
    }

    #[inline(always)]
    pub fn new(entries: Floats<S>) -> Self {
        Self((entries.to_bits() & !Self::LANE) | lane_numbers(entries.simd))
    }

    /// The lanes that are entered by `limit`, or a hair after it. An infinite distance is never reached.
    #[inline(always)]
    pub fn within(self, limit: f32) -> u64 {
        self.0.simd_le(least(limit, f32::MAX).abs().to_bits() | Self::LANE).to_bitmask()
    }

    #[inline(always)]
    pub fn nearest(self, lanes: u64) -> usize {
        let simd = self.0.simd;
        (Mask::from_bitmask(simd, lanes).select(self.0, Ints::splat(simd, u32::MAX)).reduce_min() & Self::LANE) as usize
    }
}
