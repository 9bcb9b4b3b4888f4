//! Lets the tree walkers into the world's trees.

use arrayvec::ArrayVec;

use super::Forest;
use super::tree::Tree;
use crate::LayerMask;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::{Space, Vector};
use crate::tolerance;
use crate::tree::{Block, Child, Nodes, Path, Probe, WAVE, Wave, walk};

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

/// A wave keeps each node as one number, with the level in these lowest bits.
const LEVEL_BITS: u32 = 4;

impl From<u32> for Node {
    #[inline(always)]
    fn from(number: u32) -> Self {
        Self { level: number % (1 << LEVEL_BITS), block: number >> LEVEL_BITS }
    }
}

impl From<Node> for u32 {
    #[inline(always)]
    fn from(node: Node) -> Self {
        node.block << LEVEL_BITS | node.level
    }
}

impl<D: Geometry> View<'_, D> {
    /// A walk's leaf is a collider's position in the tree.
    #[inline(always)]
    fn slot(&self, leaf: u32) -> usize {
        self.tree.slots.as_flattened()[leaf as usize] as usize
    }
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
        let entry = node.block * LANES as u32 + lane as u32;
        node.level.checked_sub(1).map_or(Child::Leaf(entry), |level| Child::Node(Node { level, block: entry }))
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, _: S, node: Node) -> u64 {
        let (Some(layers), Some(below)) = (self.layers, node.level.checked_sub(1)) else { return ALL_LANES };
        let children = self.tree.levels()[below as usize].layers[node.block as usize * LANES..].iter().take(LANES);
        children.enumerate().fold(0, |lanes, (lane, child)| lanes | u64::from(child.intersects(layers)) << lane)
    }
}

/// A probe that allows for the rounding in the boxes that it meets.
#[derive(Clone, Copy, Default)]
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

/// A box that moves in a straight line, and how far.
#[derive(Clone, Copy)]
pub struct Course<D: Space> {
    pub centre: D::Vector,
    pub half: D::Vector,
    pub direction: D::Vector,
    pub limit: f32,
}

impl<D: Space> Course<D> {
    /// As [`Forest::visit`] takes it.
    #[inline(always)]
    pub fn probe(self) -> (D::Vector, impl FnOnce(D::Vector) -> Path<D>) {
        (self.centre, move |slack| Path::swept(self.centre, self.half + slack, self.direction))
    }
}

/// Many queries, of which up to [`WAVE`] are under way, each as a walk of its own.
pub trait Errands<D: Space> {
    /// Gives a walk the next query, if any is left.
    fn start(&mut self, walk: usize) -> Option<Course<D>>;

    /// As the visitor of [`Forest::visit`].
    fn visit(&mut self, walk: usize, slot: usize, limit: f32) -> f32;
}

impl<D: Geometry> Forest<D> {
    /// Calls `visit(slot, limit)` for each collider on `layers`, and some others, that a probe reaches within the
    /// limit. The visitor returns the limit from then on, or [`STOP`](crate::tree::STOP).
    ///
    /// `probe` makes one that is larger by so much all round. It starts near `place`.
    #[inline(always)]
    pub fn visit<P: Probe<D>>(
        &self,
        probe: (D::Vector, impl FnOnce(D::Vector) -> P),
        layers: LayerMask,
        limit: f32,
        visit: &mut dyn FnMut(usize, f32) -> f32,
    ) {
        self.visit_trees(&self.lenient(probe), layers, limit, visit);
    }

    #[inline(always)]
    fn lenient<P>(&self, (place, probe): (D::Vector, impl FnOnce(D::Vector) -> P)) -> Lenient<P> {
        /// Beyond this, the slack for the furthest collider might take in much that is near the probe.
        const FAR_OUT: f32 = 512.0;
        let grows_boxes = self.reach > FAR_OUT * place.abs().max_element();
        let slack = if grows_boxes { 0.0 } else { self.reach * tolerance::TREE_SLACK };
        Lenient { probe: probe(D::Vector::splat(slack)), grows_boxes }
    }

    #[inline(always)]
    fn view(&self, number: usize, layers: LayerMask) -> Option<View<'_, D>> {
        let tree = self.tree(number);
        tree.layers.intersects(layers).then(|| View { tree, layers: tree.layers.intersects(!layers).then_some(layers) })
    }

    fn visit_trees(
        &self,
        probe: &impl Probe<D>,
        layers: LayerMask,
        mut limit: f32,
        visit: &mut dyn FnMut(usize, f32) -> f32,
    ) {
        wide!(simd => for number in set_bits(self.planted) {
            let Some(view) = self.view(number, layers) else { continue };
            walk(simd, &view, probe, limit, #[inline(always)] |leaf, current| {
                limit = visit(view.slot(leaf), current);
                limit
            });
            if limit < 0.0 {
                return;
            }
        });
    }

    /// Whether the trees with these layers are deep enough for [`visit_together`](Self::visit_together) to pay.
    pub fn gains_from_waves(&self, layers: LayerMask) -> bool {
        set_bits(self.planted)
            .filter_map(|number| self.view(number, layers))
            .any(|view| view.tree.len() > LANES * LANES)
    }

    /// [`visit`](Self::visit) for each errand. A walk that is done with one tree goes on to the next.
    pub fn visit_together(&self, layers: LayerMask, errands: &mut dyn Errands<D>) {
        let views: ArrayVec<_, 64> = set_bits(self.planted).filter_map(|number| self.view(number, layers)).collect();
        let Some(last) = views.last() else { return };
        wide!(simd => {
            let (mut wave, mut limits, mut trees) = (Wave::new(last), [0.0; WAVE], [views.len(); WAVE]);
            loop {
                for walk in wave.ended() {
                    trees[walk] += 1;
                    if trees[walk] >= views.len() || limits[walk] < 0.0 {
                        let Some(course) = errands.start(walk) else { continue };
                        (wave.probes[walk], limits[walk], trees[walk]) = (self.lenient(course.probe()), course.limit, 0);
                    }
                    wave.start(walk, &views[trees[walk]], limits[walk]);
                }
                if wave.is_over() {
                    return;
                }
                wave.step(simd);
                for turn in 0..wave.at_leaves().len() {
                    let (leaf, walk) = (wave.at_leaves()[turn].target(), wave.at_leaves()[turn].walk());
                    limits[walk] = errands.visit(walk, views[trees[walk]].slot(leaf), limits[walk]);
                    wave.limit(walk, limits[walk], limits[walk] < 0.0);
                }
            }
        });
    }
}
