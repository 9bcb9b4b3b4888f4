//! Triangle meshes and height fields.

mod bodies;
mod cook;
mod file;
mod gather;
mod grid;
mod hand;
mod height_field;
pub mod kernels;
mod leaves;
mod pairs;
mod patch;
mod placement;
mod presses;
mod ray_batches;
mod rays;
mod read_back;
mod report;
mod sieve;
mod surface;
#[cfg(test)]
mod tests;
mod triangle;

use std::fmt;
use std::sync::Arc;

pub use bodies::{Body, ToBody};
use cook::{Deformation, cook};
pub use file::{Cooked, CookedAs, CookedFault};
pub use height_field::HeightField;
use leaves::Leaves;
use patch::Patches;
pub use presses::{Feature, Press};
use report::Findings;
pub use report::MeshReport;
pub use sieve::Sieve;
pub use surface::Surface;
pub use triangle::{Edge, Triangle};

use super::{Aabb, MeshData, Part};
use crate::lanes::LANES;
use crate::tree::Link;
use crate::{Error, Result};

/// Triangles, cooked for queries. They are two-sided. Cloning a mesh is cheap, and clones share their data.
#[derive(Clone)]
pub struct Mesh(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    surface: Surface,
    parts: Vec<Part>,
    triangles: usize,
    findings: Findings,
}

impl Mesh {
    /// Cooks a mesh: welds equal vertices, drops triangles with no area, marks internal edges and builds the tree.
    /// No vertex moves, and hits name triangles and parts by their places in `data`.
    ///
    /// # Errors
    /// As [`MeshData::validate`].
    pub fn new(data: &MeshData) -> Result<Self> {
        data.validate()?;
        Ok(Self(Arc::new(cook(data, false, None))))
    }

    /// Takes on the shape of `data`, for a collider that deforms. Clones, and shapes made of them, keep the old one.
    ///
    /// While only the vertices change, this keeps the tree and is far quicker than cooking. Queries stay right whatever
    /// moves, but slow down if neighbours drift far apart. The first call cooks the mesh afresh, as does one in
    /// which the indices change, welded vertices part, or a dropped triangle gains an area.
    ///
    /// # Errors
    /// As [`MeshData::validate`].
    pub fn refit(&mut self, data: &MeshData) -> Result<()> {
        if self.parts() == data.parts && self.0.deformation().is_some_and(|deformation| deformation.fits(data)) {
            Arc::make_mut(&mut self.0).surface.deform(&data.vertices);
        } else {
            data.validate()?;
            self.0 = Arc::new(cook(data, true, None));
        }
        Ok(())
    }

    /// The box around all its triangles.
    pub fn bounds(&self) -> Aabb {
        self.0.surface.bounds()
    }

    /// The parts that hits name.
    pub fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// What cooking found.
    pub fn report(&self) -> MeshReport {
        let Contents { surface, parts, triangles, findings } = &*self.0;
        let input_triangles = self.0.input_triangles();
        let part_size = |part: &Part| size_of::<(Part, u32)>() + part.name.len() + part.material.len();
        let shape =
            surface.tree.memory() + self.0.patches().memory() + self.0.deformation().map_or(0, Deformation::memory);
        MeshReport {
            input_triangles,
            dropped_triangles: input_triangles - triangles,
            triangles: *triangles,
            vertices: findings.vertices as usize,
            welded_vertices: findings.welded_vertices as usize,
            open_edges: findings.open_edges as usize,
            non_manifold_edges: findings.non_manifold_edges as usize,
            is_closed: findings.leak.is_none(),
            memory: size_of::<Contents>() + shape + parts.iter().map(part_size).sum::<usize>(),
        }
    }

    /// An error that says where, unless it has an inside.
    pub(crate) fn check_closed(&self) -> Result<()> {
        self.0.findings.leak.map_or(Ok(()), |leak| {
            Err(Error::NotClosed { edges: leak.edges, edge: leak.edge.map(|end| end.to_array()) })
        })
    }

    #[inline]
    pub(crate) fn surface(&self) -> &Surface {
        &self.0.surface
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh").field("bounds", &self.bounds()).field("report", &self.report()).finish()
    }
}

impl Contents {
    /// `names` are the patches, in the order in which `links` count them.
    fn new(links: &[[Link; LANES]], mut patches: Patches, names: &[u32], parts: Vec<Part>, findings: Findings) -> Self {
        patches.shrink_to_fit();
        let triangles = names.iter().map(|&name| patches.get(name).lanes.count_ones() as usize).sum();
        let leaves = Leaves::Mesh {
            patches,
            part_ends: parts.iter().map(|part| part.triangles.end).collect(),
            deformation: None,
        };
        Self { surface: Surface::new(links, leaves, names, findings.is_oriented), parts, triangles, findings }
    }

    fn input_triangles(&self) -> usize {
        self.parts.last().map_or(0, |part| part.triangles.end as usize)
    }

    fn deformation(&self) -> Option<&Deformation> {
        if let Leaves::Mesh { deformation, .. } = &self.surface.leaves { deformation.as_deref() } else { None }
    }

    fn patches(&self) -> &Patches {
        let Leaves::Mesh { patches, .. } = &self.surface.leaves else { unreachable!("a mesh is made of patches") };
        patches
    }
}
