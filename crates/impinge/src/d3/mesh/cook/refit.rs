//! Moving a mesh's vertices without building its tree again.

use super::has_area;
use super::pack::Sources;
use crate::d3::MeshData;
use crate::d3::mesh::Surface;
use crate::d3::mesh::surface::Leaves;
use crate::lanes::*;
use crate::tree::Link;

/// What cooking decided, for a mesh that is being refitted.
#[derive(Debug)]
pub struct Rig {
    indices: Vec<[u32; 3]>,
    vertices: usize,
    /// Pairs of vertices that became one.
    welded: Vec<[u32; 2]>,
    dropped: Vec<[u32; 3]>,
    links: Vec<[Link; LANES]>,
    names: Vec<u32>,
    sources: Vec<Sources>,
}

impl Rig {
    pub(super) fn new(
        data: &MeshData,
        firsts: &[u32],
        has_area: &[bool],
        links: Vec<[Link; LANES]>,
        names: Vec<u32>,
        sources: Vec<Sources>,
    ) -> Self {
        let welded = (0..).zip(firsts).map(|(place, &first)| [place, first]).filter(|[place, first]| place != first);
        let dropped =
            data.indices.iter().zip(has_area).filter(|(_, has_area)| !**has_area).map(|(indices, _)| *indices);
        let (indices, vertices) = (data.indices.clone(), data.vertices.len());
        Self { indices, vertices, welded: welded.collect(), dropped: dropped.collect(), links, names, sources }
    }

    /// Whether those decisions still hold for `data`.
    pub fn fits(&self, data: &MeshData) -> bool {
        data.vertices.len() == self.vertices
            && data.indices == self.indices
            && self.welded.iter().all(|&[a, b]| data.vertices[a as usize] == data.vertices[b as usize])
            && !self.dropped.iter().any(|indices| has_area(&data.vertices, indices))
    }

    pub fn apply(&self, vertices: &[[f32; 3]], surface: &mut Surface) {
        let Leaves::Mesh { patches, .. } = &mut surface.leaves else { unreachable!("only a mesh has a rig") };
        wide!(simd => for (&name, sources) in self.names.iter().zip(&self.sources) {
            sources.fill(simd, vertices, patches.words_mut(name));
        });
        surface.refit(&self.links, &self.names);
    }

    pub fn memory(&self) -> usize {
        let lists = size_of_val(&*self.indices) + size_of_val(&*self.welded) + size_of_val(&*self.dropped);
        lists + size_of_val(&*self.links) + size_of_val(&*self.names) + size_of_val(&*self.sources)
    }
}
