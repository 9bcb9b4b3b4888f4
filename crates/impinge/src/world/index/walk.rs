//! Lets the tree walker into the world's trees.

use super::Forest;
use super::tree::Tree;
use crate::LayerMask;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::{Space, Vector};
use crate::tolerance;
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

    /// [`Lenient`] sees to it.
    const GROWN: bool = true;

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

/// A probe that allows for the rounding in the boxes that it meets.
struct Lenient<P> {
    probe: P,
    /// Whether each box must grow, or the probe has grown enough for all.
    grows_boxes: bool,
}

impl<D: Space, P: Probe<D>> Probe<D> for Lenient<P> {
    const ORDERED: bool = P::ORDERED;

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, block: &Block<D>) -> (Mask<S>, Floats<S>) {
        if self.grows_boxes {
            self.probe.meet(simd, &block.load(simd).grown().store())
        } else {
            self.probe.meet(simd, block)
        }
    }
}

impl<D: Geometry> Forest<D> {
    /// Calls `visit(slot, limit)` for each collider on `layers`, and some others, that a probe reaches within the
    /// limit. The visitor returns the limit from then on, or [`STOP`](crate::tree::STOP).
    ///
    /// `probe` makes one that is larger by so much all round. It starts near `place`.
    #[inline(always)]
    pub fn visit<P: Probe<D>>(
        &self,
        (place, probe): (D::Vector, impl FnOnce(D::Vector) -> P),
        layers: LayerMask,
        limit: f32,
        visit: &mut dyn FnMut(usize, f32) -> f32,
    ) {
        /// Beyond this, the slack for the furthest collider might take in much that is near the probe.
        const FAR_OUT: f32 = 512.0;
        let grows_boxes = self.reach > FAR_OUT * place.abs().max_element();
        let slack = if grows_boxes { 0.0 } else { self.reach * tolerance::TREE_SLACK };
        self.visit_trees(&Lenient { probe: probe(D::Vector::splat(slack)), grows_boxes }, layers, limit, visit);
    }

    fn visit_trees(
        &self,
        probe: &impl Probe<D>,
        layers: LayerMask,
        mut limit: f32,
        visit: &mut dyn FnMut(usize, f32) -> f32,
    ) {
        wide!(simd => for number in set_bits(self.planted) {
                let tree = self.tree(number);
                if tree.layers.intersects(layers) {
                    let view = View { tree, layers: tree.layers.intersects(!layers).then_some(layers) };
                    walk(simd, &view, probe, limit, #[inline(always)] |slot, current| {
                        limit = visit(slot as usize, current);
                        limit
                    });
                    if limit < 0.0 {
                        return;
                    }
                }
        });
    }
}
