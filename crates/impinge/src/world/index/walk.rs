//! Lets the tree walker into the world's trees.

use super::Forest;
use super::tree::Tree;
use crate::LayerMask;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::tree::{Block, Child, Nodes, Probe, walk};

/// The part of a tree that holds some layers.
struct View<'a, D: Geometry> {
    tree: &'a Tree<D>,
    /// `None` if it is the whole tree.
    layers: Option<LayerMask>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    block: u32,
}

impl<D: Geometry> Nodes<D> for View<'_, D> {
    type Node = Node;

    #[inline(always)]
    fn root(&self) -> Option<Node> {
        Some(Node { level: self.tree.levels().len().checked_sub(1)? as u32, block: 0 })
    }

    #[inline(always)]
    fn block(&self, node: Node) -> &Block<D> {
        &self.tree.levels()[node.level as usize].blocks[node.block as usize]
    }

    #[inline(always)]
    fn child(&self, node: Node, lane: usize) -> Child<Node> {
        match node.level.checked_sub(1) {
            Some(level) => Child::Node(Node { level, block: node.block * LANES as u32 + lane as u32 }),
            None => Child::Leaf(self.tree.slots[node.block as usize][lane]),
        }
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, _: S, node: Node) -> u64 {
        let (Some(layers), Some(below)) = (self.layers, node.level.checked_sub(1)) else { return ALL_LANES };
        let children = self.tree.levels()[below as usize].layers[node.block as usize * LANES..].iter().take(LANES);
        children.enumerate().fold(0, |lanes, (lane, child)| lanes | u64::from(child.intersects(layers)) << lane)
    }
}

impl<D: Geometry> Forest<D> {
    /// Calls `visit(slot, limit)` for each collider on `layers`, and some others, that `probe` reaches within the
    /// limit. The visitor returns the limit from then on, or [`STOP`](crate::tree::STOP).
    #[inline]
    pub fn visit(
        &self,
        probe: &impl Probe<D>,
        layers: LayerMask,
        mut limit: f32,
        visit: &mut dyn FnMut(usize, f32) -> f32,
    ) {
        for grove in &self.groves {
            for tree in [&grove.old, &grove.young] {
                if tree.layers.intersects(layers) {
                    let view = View { tree, layers: tree.layers.intersects(!layers).then_some(layers) };
                    limit = view.visit(probe, limit, visit);
                    if limit < 0.0 {
                        return;
                    }
                }
            }
        }
    }
}

impl<D: Geometry> View<'_, D> {
    /// Returns the last limit.
    #[inline(always)]
    fn visit<P: Probe<D>>(&self, probe: &P, mut limit: f32, visit: &mut dyn FnMut(usize, f32) -> f32) -> f32 {
        let start = limit;
        let visit = |slot: u32, current| {
            limit = visit(slot as usize, current);
            limit
        };
        wide!(simd => walk(simd, self, probe, start, visit));
        limit
    }
}
