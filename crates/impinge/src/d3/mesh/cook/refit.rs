//! Moving a mesh's vertices without building its tree again.

use std::sync::Arc;

use glam::Vec3;

use super::corners;
use super::pack::write_table;
use super::topology::Topology;
use crate::d3::merge::{MeshData, has_area};
use crate::d3::mesh::Surface;
use crate::d3::mesh::leaves::{Leaves, longest};
use crate::lanes::*;
use crate::limits::is_coordinate;
use crate::space::Vector;
use crate::tree::Link;

/// What a mesh keeps once it is being refitted. Its patches' marks for hidden edges are then out of date.
#[derive(Clone, Debug)]
pub struct Deformation {
    rig: Arc<Rig>,
    vertices: Vec<[f32; 3]>,
}

/// What cooking decided.
#[derive(Debug)]
struct Rig {
    indices: Vec<[u32; 3]>,
    /// Each triangle's neighbours' far corners.
    beyond: Vec<[u32; 3]>,
    /// Pairs of vertices that became one.
    welded: Vec<[u32; 2]>,
    dropped: Vec<[u32; 3]>,
    links: Vec<[Link; LANES]>,
    names: Vec<u32>,
    /// The vertices in the patches' tables, one patch after another.
    sources: Vec<u32>,
}

impl Deformation {
    pub(super) fn new(
        data: &MeshData,
        topology: &Topology,
        links: Vec<[Link; LANES]>,
        names: Vec<u32>,
        sources: Vec<u32>,
    ) -> Self {
        let firsts = (0..).zip(&topology.first_equals).map(|(place, &first)| [place, first]);
        let rig = Rig {
            indices: data.indices.clone(),
            beyond: topology.triangles.iter().map(|joined| joined.beyond).collect(),
            welded: firsts.filter(|[place, first]| place != first).collect(),
            dropped: data.indices.iter().filter(|indices| !has_area(&data.vertices, indices)).copied().collect(),
            links,
            names,
            sources,
        };
        Self { rig: Arc::new(rig), vertices: data.vertices.clone() }
    }

    /// Whether the vertices and indices of `data` are valid, and what cooking decided still holds for them.
    pub fn fits(&self, MeshData { vertices, indices, .. }: &MeshData) -> bool {
        vertices.len() == self.vertices.len()
            && *indices == self.rig.indices
            && vertices.as_flattened().iter().fold(true, |all, &coordinate| all & is_coordinate(coordinate))
            && self.rig.welded.iter().all(|&[a, b]| vertices[a as usize] == vertices[b as usize])
            && !self.rig.dropped.iter().any(|indices| has_area(vertices, indices))
            && indices.iter().any(|indices| has_area(vertices, indices))
    }

    /// The far corners of a triangle's neighbours.
    pub fn beyond(&self, triangle: u32) -> [Vec3; 3] {
        corners(&self.vertices, &self.rig.beyond[triangle as usize])
    }

    pub fn memory(&self) -> usize {
        let Rig { indices, beyond, welded, dropped, links, names, sources } = &*self.rig;
        let triples = indices.len() + beyond.len() + dropped.len() + self.vertices.len();
        size_of::<u32>() * (3 * triples + 2 * welded.len() + LANES * links.len() + names.len() + sources.len())
    }
}

impl Surface {
    /// For a mesh whose deformation fits these vertices.
    pub(in crate::d3::mesh) fn deform(&mut self, vertices: &[[f32; 3]]) {
        let Leaves::Mesh { patches, deformation: Some(deformation), .. } = &mut self.leaves else {
            unreachable!("only a mesh with a deformation deforms")
        };
        deformation.vertices.copy_from_slice(vertices);
        let rig = deformation.rig.clone();
        let (mut bounds, mut sources, mut grain) = (Vec::with_capacity(rig.names.len()), &rig.sources[..], Vec3::ZERO);
        wide!(simd => {
            for &name in &rig.names {
                let (taken, leaf) = write_table(simd, sources, vertices, patches.words_mut(name));
                sources = &sources[taken..];
                bounds.push(leaf);
            }
            // Only a leaf that is longer than every triangle so far can hold a longer one.
            for (&name, leaf) in rig.names.iter().zip(&bounds) {
                if leaf.size().cmpgt(grain).any() {
                    let patch = patches.get(name);
                    let boxes = patch.triangles(simd).boxes().of_lanes(patch.lanes);
                    grain = Vector::max(longest(boxes.max - boxes.min), grain);
                }
            }
        });
        self.fit(&rig.links, &rig.names, &bounds, grain);
    }
}
