//! A model that has been read: geometry, stored once, and the nodes that place it.

use std::path::PathBuf;
use std::sync::Arc;

use impinge::d3::{IndexGroup, MeshData, SubMesh};
use impinge::glam::DMat4;

use crate::{Cause, Result};

/// The chosen parts of a model file, as named sub-meshes with their materials. It has at least one triangle.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) file: PathBuf,
    pub(crate) nodes: Vec<Node>,
}

/// One vertex buffer, and the triangles of each material slot.
#[derive(Debug)]
pub(crate) struct Geometry {
    pub(crate) vertices: Vec<[f32; 3]>,
    pub(crate) slots: Vec<Vec<[u32; 3]>>,
}

/// One geometry in one or more places.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) name: Arc<str>,
    pub(crate) geometry: Arc<Geometry>,
    /// The slots that were chosen, and their materials.
    pub(crate) groups: Vec<(usize, Arc<str>)>,
    pub(crate) transforms: Vec<DMat4>,
}

impl Model {
    /// One sub-mesh for each instance of each mesh, named after its node, with a group for each material.
    pub fn sub_meshes(&self) -> impl Iterator<Item = SubMesh<'_>> {
        self.nodes.iter().flat_map(|node| {
            let Geometry { vertices, slots } = &*node.geometry;
            let groups =
                node.groups.iter().map(|(slot, material)| IndexGroup::new(&slots[*slot]).with_material(material));
            let sub_mesh = groups.fold(SubMesh::new(&node.name, vertices), SubMesh::with_group);
            node.transforms.iter().map(move |transform| sub_mesh.clone().with_transform_f64(*transform))
        })
    }

    /// All sub-meshes as two flat arrays, with a part for each group.
    ///
    /// # Errors
    /// [`Cause::Mesh`] for a position or an index that is out of range, or if no triangle has an area.
    pub fn merge(&self) -> Result<MeshData> {
        MeshData::merge(self.sub_meshes()).map_err(|error| Cause::Mesh(error).in_file(&self.file))
    }
}
