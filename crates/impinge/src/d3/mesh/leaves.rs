//! The leaves of a surface's tree: a mesh's patches, or a grid's tiles that unfold into patches.

use glam::Vec3;

use super::cook::Deformation;
use super::grid::Grid;
use super::kernels::Triangles;
use super::patch::{Patch, Patches};
use crate::d3::{Aabb, D3};
use crate::lanes::*;
use crate::parallel;
use crate::space::Vector;

#[derive(Clone, Debug)]
pub enum Leaves {
    Mesh { patches: Patches, part_ends: Vec<u32>, deformation: Option<Box<Deformation>> },
    Grid(Grid),
}

/// Leaves that open as patches.
pub trait Patchwork {
    /// Visits a leaf's patch. A grid moves its outermost vertices out by `rim`.
    fn with_patch<S: Simd, R>(&self, simd: S, leaf: u32, rim: [f32; 2], visit: impl FnOnce(&Patch<'_>) -> R) -> R;
}

impl Patchwork for Patches {
    #[inline(always)]
    fn with_patch<S: Simd, R>(&self, _: S, leaf: u32, _: [f32; 2], visit: impl FnOnce(&Patch<'_>) -> R) -> R {
        visit(&self.get(leaf))
    }
}

impl Patchwork for Leaves {
    #[inline(always)]
    fn with_patch<S: Simd, R>(&self, simd: S, leaf: u32, rim: [f32; 2], visit: impl FnOnce(&Patch<'_>) -> R) -> R {
        match self {
            Self::Mesh { patches, .. } => patches.with_patch(simd, leaf, rim, visit),
            Self::Grid(grid) => grid.with_patch(simd, leaf, rim, visit),
        }
    }
}

impl Leaves {
    /// A leaf's triangles, and the lanes in use.
    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S, leaf: u32) -> (Triangles<Floats<S>>, u64) {
        self.with_patch(
            simd,
            leaf,
            [0.0; 2],
            #[inline(always)]
            |patch| (patch.triangles(simd), patch.lanes),
        )
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, leaf: u32) {
        match self {
            Self::Mesh { patches, .. } => patches.prefetch(simd, leaf),
            Self::Grid(grid) => grid.prefetch(simd, leaf),
        }
    }

    pub fn lanes(&self, leaf: u32) -> u64 {
        match self {
            Self::Mesh { patches, .. } => patches.get(leaf).lanes,
            Self::Grid(grid) => grid.lanes(leaf),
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
    for &name in names {
        let (triangles, lanes) = leaves.triangles(simd, name);
        let boxes = triangles.boxes().of_lanes(lanes);
        grain = grain.most(boxes.max - boxes.min);
        // Adding zero gives every zero one sign.
        let Aabb { min, max } = boxes.union();
        bounds.push(Aabb { min: min + 0.0, max: max + 0.0 });
    }
    (bounds, longest(grain))
}

/// The greatest of sixteen sizes along each axis.
#[inline(always)]
pub fn longest<S: Simd>(sizes: Wide<S, D3>) -> Vec3 {
    Vec3::new(sizes[0].reduce_max(), sizes[1].reduce_max(), sizes[2].reduce_max())
}
