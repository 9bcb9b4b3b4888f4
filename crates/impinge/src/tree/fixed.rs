//! A tree that is built once, over things that keep their neighbours.

use super::{Block, Child, Item, MAX_DEPTH, Nodes, Plan, Probe, walk};
use crate::aabb::Aabb;
use crate::lanes::*;
use crate::space::Space;

/// What lies under a lane of a node: a later node, a leaf, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Link(u32);

impl Link {
    pub const NONE: Self = Self(u32::MAX);
    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    pub fn to(child: Child<u32>) -> Self {
        match child {
            Child::Node(node) => Self(node),
            Child::Leaf(leaf) => Self(leaf | Self::LEAF),
        }
    }

    #[inline(always)]
    pub fn child(self) -> Child<u32> {
        if self.0 & Self::LEAF == 0 { Child::Node(self.0) } else { Child::Leaf(self.0 ^ Self::LEAF) }
    }
}

#[derive(Clone, Copy, Debug)]
struct Node<D: Space> {
    boxes: Block<D>,
    links: [Link; LANES],
}

/// Nodes of sixteen boxes, each before its children.
#[derive(Clone, Debug)]
pub struct Tree<D: Space> {
    nodes: Vec<Node<D>>,
    bounds: Aabb<D>,
}

impl<D: Space> Tree<D> {
    /// A tree whose leaves are the places of these boxes. Empty ones are left out.
    pub fn new(boxes: &[Aabb<D>]) -> Self {
        let mut items = Item::all(boxes);
        let plan = Plan::new(&mut items, 1);
        Self::linked(&plan.links, |leaf| (items[leaf as usize].id(), boxes[items[leaf as usize].id() as usize]))
    }

    /// A tree of this shape. `leaf` gives each leaf the name that visitors will see, below 2^31, and its bounds.
    pub fn linked(links: &[[Link; LANES]], mut leaf: impl FnMut(u32) -> (u32, Aabb<D>)) -> Self {
        let nodes = links.iter().map(|&links| Node { boxes: Block::empty(), links }).collect();
        let mut tree = Self { nodes, bounds: Aabb::empty() };
        tree.fit(&mut leaf);
        tree
    }

    /// Whether `links` make one tree, no deeper than a walk can go, that holds each of so many leaves once.
    pub fn is_sound(links: &[[Link; LANES]], leaves: usize) -> bool {
        let (mut depths, mut seen) = (vec![0_u8; links.len()], vec![false; leaves]);
        let Some(root) = depths.first_mut() else { return leaves == 0 };
        *root = 1;
        for (node, row) in links.iter().enumerate() {
            let depth = depths[node];
            let mut is_new = |link: &Link| match link.child() {
                Child::Node(child) => {
                    depths.get_mut(child as usize).is_some_and(|slot| std::mem::replace(slot, depth + 1) == 0)
                }
                Child::Leaf(leaf) => seen.get_mut(leaf as usize).is_some_and(|slot| !std::mem::replace(slot, true)),
            };
            let placed = (1..=MAX_DEPTH).contains(&depth.into());
            if !placed || !row.iter().filter(|&&link| link != Link::NONE).all(&mut is_new) {
                return false;
            }
        }
        !seen.contains(&false)
    }

    /// Gives every leaf new bounds.
    pub fn refit(&mut self, mut bounds: impl FnMut(u32) -> Aabb<D>) {
        self.fit(&mut |leaf| (leaf, bounds(leaf)));
    }

    /// The exact bounds of all leaves.
    pub fn bounds(&self) -> Aabb<D> {
        self.bounds
    }

    /// Each node's links.
    pub fn links(&self) -> impl ExactSizeIterator<Item = &[Link; LANES]> {
        self.nodes.iter().map(|node| &node.links)
    }

    /// The bytes that it keeps on the heap.
    pub fn memory(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<D>>()
    }

    /// Asks for a node's memory ahead of need.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, node: u32) {
        prefetch(simd, self.nodes.as_ptr().wrapping_add(node as usize), size_of::<Node<D>>());
    }

    /// [`walk`], for visitors that are not wide kernels.
    pub fn visit(&self, probe: &impl Probe<D>, limit: f32, visit: &mut dyn FnMut(u32, f32) -> f32) {
        wide!(simd => walk(simd, self, probe, limit, visit));
    }

    fn fit(&mut self, leaf: &mut dyn FnMut(u32) -> (u32, Aabb<D>)) {
        let mut exact = vec![Aabb::empty(); self.nodes.len()];
        for (place, node) in self.nodes.iter_mut().enumerate().rev() {
            let mut all = Aabb::empty();
            for (lane, link) in node.links.iter_mut().enumerate().filter(|(_, link)| **link != Link::NONE) {
                let bounds = match link.child() {
                    Child::Node(child) => exact[child as usize],
                    Child::Leaf(old) => {
                        let (new, bounds) = leaf(old);
                        *link = Link::to(Child::Leaf(new));
                        bounds
                    }
                };
                node.boxes.set(lane, &bounds);
                all = all.union(&bounds);
            }
            node.boxes = wide!(simd => node.boxes.load(simd).grown().store());
            exact[place] = all;
        }
        self.bounds = exact.first().copied().unwrap_or_else(Aabb::empty);
    }
}

impl<D: Space> Nodes<D> for Tree<D> {
    type Node = u32;

    const GROWN: bool = true;

    #[inline(always)]
    fn root(&self) -> Option<u32> {
        (!self.nodes.is_empty()).then_some(0)
    }

    #[inline(always)]
    fn block(&self, node: u32) -> &Block<D> {
        &self.nodes[node as usize].boxes
    }

    #[inline(always)]
    fn child(&self, node: u32, lane: usize) -> Child<u32> {
        self.nodes[node as usize].links[lane].child()
    }
}
