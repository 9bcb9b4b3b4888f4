//! What meshes and height fields have in common: a tree over patches of triangles.

use glam::Vec3;

use super::grid::{Grid, Scratch};
use super::patch::{Patch, Patches};
use super::{Edge, Triangle};
use crate::d3::{Aabb, D3, Hit};
use crate::frame::Frame;
use crate::lanes::*;
use crate::parallel;
use crate::space::Vector;
use crate::tree::{Block, Child, Link, Nodes, Probe, Region, Tree, walk};

/// Triangles, ready for queries.
#[derive(Clone, Debug)]
pub struct Surface {
    pub(super) tree: Tree<D3>,
    pub(super) leaves: Leaves,
    /// The longest that any one triangle is along each axis.
    pub grain: Vec3,
    /// The largest magnitude of any coordinate.
    pub(super) reach: f32,
    /// Whether neighbours always run opposite ways along their edge, so that a crossing's direction has a meaning.
    pub is_oriented: bool,
}

#[derive(Clone, Debug)]
pub enum Leaves {
    Mesh { patches: Patches, part_ends: Vec<u32> },
    Grid(Grid),
}

impl Leaves {
    /// A leaf's patch. A grid makes it in `scratch`, and moves its outermost vertices out by `rim`.
    #[inline(always)]
    pub fn open<'a, S: Simd>(&'a self, simd: S, leaf: u32, rim: f32, scratch: &'a mut Option<Scratch>) -> Patch<'a> {
        match self {
            Self::Mesh { patches, .. } => patches.get(leaf),
            Self::Grid(grid) => grid.patch(simd, leaf, rim, scratch),
        }
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, leaf: u32) {
        match self {
            Self::Mesh { patches, .. } => patches.prefetch(simd, leaf),
            Self::Grid(grid) => grid.prefetch(simd, leaf),
        }
    }

    #[inline(always)]
    pub fn corners(&self, leaf: u32, lane: usize) -> [Vec3; 3] {
        match self {
            Self::Mesh { patches, .. } => patches.get(leaf).corners(lane),
            Self::Grid(grid) => grid.corners(leaf, lane),
        }
    }

    /// The bounds of each of these leaves, and their grain.
    pub fn measure(&self, leaves: &[u32]) -> (Vec<Aabb>, Vec3) {
        const LEAVES_PER_JOB: usize = 4096;
        let jobs = parallel::map_chunks(leaves, LEAVES_PER_JOB, |_, leaves| wide!(simd => measure(simd, self, leaves)));
        let grain = jobs.iter().fold(Vec3::ZERO, |all, job| Vector::max(all, job.1));
        (jobs.into_iter().flat_map(|job| job.0).collect(), grain)
    }
}

#[inline(always)]
fn measure<S: Simd>(simd: S, leaves: &Leaves, names: &[u32]) -> (Vec<Aabb>, Vec3) {
    let (mut bounds, mut grain) = (Vec::with_capacity(names.len()), Wide::<S, D3>::splat(simd, Vec3::ZERO));
    let mut scratch = None;
    for &name in names {
        let patch = leaves.open(simd, name, 0.0, &mut scratch);
        let (mut boxes, used) = (patch.triangles(simd).boxes(), Mask::from_bitmask(simd, patch.lanes));
        boxes.min = boxes.min.or_else(used, Wide::splat(simd, Vec3::INFINITY));
        boxes.max = boxes.max.or_else(used, Wide::splat(simd, Vec3::NEG_INFINITY));
        grain = grain.most(boxes.max - boxes.min);
        // Adding zero gives every zero one sign.
        let Aabb { min, max } = boxes.union();
        bounds.push(Aabb { min: min + 0.0, max: max + 0.0 });
    }
    (bounds, Vec3::new(grain[0].reduce_max(), grain[1].reduce_max(), grain[2].reduce_max()))
}

/// Whether a frame neither turns nor scales, as is usual for a level.
#[inline(always)]
pub fn is_shift(frame: &Frame<D3>) -> bool {
    let quads = |frame: [Vec3; 4]| bytemuck::cast::<_, [u128; 3]>(frame);
    let [a, b, c] = quads([frame.basis[0], frame.basis[1], frame.basis[2], frame.scale]);
    let [x, y, z] = quads([Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE]);
    a == x && b == y && c == z
}

impl Surface {
    /// `names` are the leaves, in the order in which `links` count them.
    pub(super) fn new(links: &[[Link; LANES]], leaves: Leaves, names: &[u32], is_oriented: bool) -> Self {
        let mut surface = Self { tree: Tree::new(&[]), leaves, grain: Vec3::ZERO, reach: 0.0, is_oriented };
        surface.refit(links, names);
        surface
    }

    /// Works out all that follows from where the leaves' vertices are.
    pub(super) fn refit(&mut self, links: &[[Link; LANES]], names: &[u32]) {
        let (bounds, grain) = self.leaves.measure(names);
        self.tree = Tree::linked(links, |leaf| (names[leaf as usize], bounds[leaf as usize]));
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

    /// Visits the triangles whose bounds a probe reaches, in the surface's own space, as [`walk`] visits leaves.
    pub fn each_triangle(&self, probe: &impl Probe<D3>, limit: f32, visit: &mut dyn FnMut(&Triangle, f32) -> f32) {
        wide!(simd => walk(simd, self, probe, limit, #[inline(always)] |leaf, mut limit| {
            let mut scratch = None;
            let patch = self.leaves.open(simd, leaf, 0.0, &mut scratch);
            let triangles = patch.triangles(simd);
            let (lanes, entries) = probe.meet(simd, &triangles.boxes().grown().store());
            let lanes = patch.lanes & (lanes & entries.simd_le(limit)).to_bitmask();
            let codes = match &self.leaves {
                Leaves::Grid(grid) if lanes != 0 => grid.marked_codes(simd, leaf, &triangles),
                _ => *patch.codes(),
            };
            for lane in set_bits(lanes) {
                if entries[lane] <= limit {
                    let (corners, index) = (patch.corners(lane), patch.number(lane));
                    limit = visit(&Triangle { corners, index, edges: Edge::of_code(codes[lane]) }, limit);
                }
            }
            limit
        }));
    }

    /// Visits every triangle.
    pub fn all_triangles(&self, visit: &mut dyn FnMut(&Triangle)) {
        self.each_triangle(&Region::new(&self.bounds()), 0.0, &mut |triangle, limit| {
            visit(triangle);
            limit
        });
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

    /// A large surface is mostly out of the cache. Asking for all the children at once makes their waits overlap.
    #[inline(always)]
    fn foresee<S: Simd>(&self, simd: S, node: u32, lanes: Mask<S>) {
        const LARGE_TREE: usize = 200_000;
        if self.tree.memory() > LARGE_TREE {
            for lane in set_bits(lanes.to_bitmask()) {
                match self.tree.child(node, lane % LANES) {
                    Child::Node(node) => self.tree.prefetch(simd, node),
                    Child::Leaf(leaf) => self.leaves.prefetch(simd, leaf),
                }
            }
        }
    }
}
