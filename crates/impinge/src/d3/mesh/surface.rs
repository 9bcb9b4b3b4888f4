//! What meshes and height fields have in common: a tree over patches of triangles.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec3;

use super::kernels::least_lane;
use super::leaves::Leaves;
use super::sieve::lower_bounds;
use super::triangle::marked;
use super::{Edge, Sieve, Triangle};
use crate::d3::{Aabb, D3, Hit};
use crate::lanes::*;
use crate::space::Vector;
use crate::tree::{Block, Child, Link, Nodes, Probe, Tree, walk};

/// Triangles, ready for queries.
#[derive(Clone, Debug)]
pub struct Surface {
    pub(super) tree: Tree<D3>,
    pub(super) leaves: Leaves,
    /// The longest that any one triangle is along each axis.
    pub grain: Vec3,
    /// Its length.
    pub(super) diagonal_grain: f32,
    /// The largest magnitude of any coordinate.
    pub(super) reach: f32,
    /// How long a leaf is, on an average by area: that is how often queries come to each.
    pub(super) leaf_size: f32,
    /// Whether it is mostly out of the cache.
    pub(super) is_large: bool,
    /// Whether neighbours always run opposite ways along their edge, so that a crossing's direction has a meaning.
    pub is_oriented: bool,
    /// Two surfaces with the same stamp have the same triangles. No result depends on it.
    pub stamp: u64,
}

impl Surface {
    /// `names` are the leaves, in the order in which `links` count them.
    pub(super) fn new(links: &[[Link; LANES]], leaves: Leaves, names: &[u32], is_oriented: bool) -> Self {
        let (bounds, grain) = leaves.measure(names);
        let mut surface = Self {
            tree: Tree::new(&[]),
            leaves,
            grain: Vec3::ZERO,
            diagonal_grain: 0.0,
            reach: 0.0,
            leaf_size: 0.0,
            is_large: false,
            is_oriented,
            stamp: 0,
        };
        surface.fit(links, names, &bounds, grain);
        surface
    }

    /// Works out all that follows from the leaves' bounds and their grain.
    pub(super) fn fit(&mut self, links: &[[Link; LANES]], names: &[u32], bounds: &[Aabb], grain: Vec3) {
        static STAMPS: AtomicU64 = AtomicU64::new(0);
        self.stamp = STAMPS.fetch_add(1, Relaxed);
        self.tree = Tree::linked(links, |leaf| (names[leaf as usize], bounds[leaf as usize]));
        let sizes = bounds.iter().map(|leaf| f64::from(Vector::max_element(leaf.size())));
        let (weighted, areas) =
            sizes.fold((0.0, 0.0), |(weighted, areas), size| (weighted + size * size * size, areas + size * size));
        self.leaf_size = (weighted / areas) as f32;
        const LARGE_TREE: usize = 1_500_000;
        self.is_large = self.tree.memory() > LARGE_TREE;
        self.diagonal_grain = Vector::length(grain);
        (self.grain, self.reach) = (grain, Vector::max_element(Vector::max(-self.bounds().min, self.bounds().max)));
    }

    /// In its own, unscaled space.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    /// Names the triangle of this number in a hit, with its part or its cell.
    #[inline]
    pub fn label(&self, hit: Hit, triangle: u32) -> Hit {
        let hit = Hit { triangle: Some(triangle), ..hit };
        match &self.leaves {
            Leaves::Mesh { part_ends, .. } => {
                Hit { part: Some(part_ends.partition_point(|&end| end <= triangle) as u32), ..hit }
            }
            Leaves::Grid(grid) => Hit { cell: Some(grid.cell_of(triangle)), ..hit },
        }
    }

    /// Visits the triangles whose bounds a probe reaches, in the surface's own space, and that then pass a sieve. It
    /// goes as [`walk`] does, and takes each leaf's likeliest triangle first.
    pub fn each_triangle<P: Probe<D3>>(
        &self,
        probe: &P,
        sieve: &Sieve,
        limit: f32,
        visit: &mut dyn FnMut(&Triangle, f32) -> f32,
    ) {
        wide!(simd => walk(simd, self, probe, limit, #[inline(always)] |leaf, mut limit| {
            let (triangles, used) = self.leaves.triangles(simd, leaf);
            let (lanes, entries) = probe.meet(simd, &triangles.boxes().of_lanes(used).grown().store());
            let mut lanes = lanes & entries.simd_le(limit);
            if !lanes.any_true() {
                return limit;
            }
            let bounds = lower_bounds(simd, sieve, &triangles);
            let bounds = if P::ORDERED { entries.most(bounds) } else { bounds };
            while let Some(lane) = least_lane(bounds, lanes & bounds.simd_le(limit)) {
                lanes &= lane_numbers(simd).simd_ne(lane as u32);
                limit = visit(&self.triangle(leaf, lane), limit);
                if limit < 0.0 {
                    break;
                }
            }
            limit
        }));
    }

    /// Visits every triangle.
    pub fn all_triangles(&self, visit: &mut dyn FnMut(&Triangle)) {
        for link in self.tree.links().flatten().filter(|&&link| link != Link::NONE) {
            if let Child::Leaf(leaf) = link.child() {
                set_bits(self.leaves.lanes(leaf)).for_each(|lane| visit(&self.triangle(leaf, lane)));
            }
        }
    }

    pub(super) fn triangle(&self, leaf: u32, lane: usize) -> Triangle {
        match &self.leaves {
            Leaves::Mesh { patches, deformation, .. } => {
                let patch = patches.get(leaf);
                let (corners, index, marks) = (patch.corners(lane), patch.number(lane), patches.marks(leaf, lane));
                let marks =
                    deformation.as_ref().map_or(marks, |deformation| marked(marks, corners, deformation.beyond(index)));
                Triangle { corners, index, edges: Edge::of_marks(marks) }
            }
            Leaves::Grid(grid) => grid.triangle(leaf, lane),
        }
    }
}

impl Nodes<D3> for Surface {
    type Node = u32;

    const GROWN: bool = true;

    #[inline(always)]
    fn root(&self) -> Option<u32> {
        self.tree.root()
    }

    #[inline(always)]
    fn block(&self, node: u32) -> &Block<D3> {
        self.tree.block(node)
    }

    #[inline(always)]
    fn child(&self, node: u32, lane: usize) -> Child<u32> {
        self.tree.child(node, lane)
    }

    /// Asking for all the children at once makes their waits overlap.
    #[inline(always)]
    fn foresee<S: Simd>(&self, simd: S, node: u32, lanes: Mask<S>) {
        if self.is_large {
            for lane in set_bits(prompt_bits(lanes)) {
                match self.tree.child(node, lane % LANES) {
                    Child::Node(node) => self.tree.prefetch(simd, node),
                    Child::Leaf(leaf) => self.leaves.prefetch(simd, leaf),
                }
            }
        }
    }
}
