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
use crate::tree::{Link, Probe, Region, Tree, walk};

/// Triangles, ready for queries.
#[derive(Clone, Debug)]
pub struct Surface {
    pub(super) tree: Tree<D3>,
    pub(super) leaves: Leaves,
    /// The longest that any one triangle is along each axis.
    pub grain: Vec3,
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
            Self::Mesh { patches, .. } => {
                patches.prefetch(simd, leaf);
                patches.get(leaf)
            }
            Self::Grid(grid) => grid.patch(simd, leaf, rim, scratch),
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
    let bits = |basis: [Vec3; 3], scale: Vec3| bytemuck::cast::<_, [u32; 12]>([basis[0], basis[1], basis[2], scale]);
    let (own, plain) = (bits(frame.basis, frame.scale), bits(Vec3::AXES, Vec3::ONE));
    own.iter().zip(plain).fold(0, |differences, (own, plain)| differences | (own ^ plain)) == 0
}

impl Surface {
    /// `names` are the leaves, in the order in which `links` count them.
    pub(super) fn new(links: &[[Link; LANES]], leaves: Leaves, names: &[u32], is_oriented: bool) -> Self {
        let (bounds, grain) = leaves.measure(names);
        let tree = Tree::linked(links, |leaf| (names[leaf as usize], bounds[leaf as usize]));
        Self { tree, leaves, grain, is_oriented }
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
        wide!(simd => walk(simd, &self.tree, probe, limit, #[inline(always)] |leaf, mut limit| {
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
