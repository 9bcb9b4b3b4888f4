//! What FBX and OBJ share: loading through ufbx, and turning its polygons into triangles.

use ufbx::{AllocatorOpts, CoordinateAxes, ErrorType, FileFormat, IndexErrorHandling, LoadOpts};

use crate::error::malformed;
use crate::limits::as_size;
use crate::{Cause, Limit, Limits};

pub(crate) fn options(file_format: FileFormat, limits: &Limits) -> LoadOpts<'static> {
    // ufbx's own tables come to several times the data that they describe.
    const OVERHEAD: u64 = 4;
    const WORKING_BYTES: u64 = 16 << 20;
    let memory_limit = as_size(limits.max_decoded_bytes.saturating_mul(OVERHEAD).saturating_add(WORKING_BYTES));
    LoadOpts {
        file_format,
        temp_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        result_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        node_depth_limit: limits.max_node_depth.max(1),
        ignore_animation: true,
        ignore_embedded: true,
        skip_skin_vertices: true,
        skip_mesh_parts: true,
        // A bad index into the normals does no harm here; one into the positions is still refused.
        index_error_handling: IndexErrorHandling::NoIndex,
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        ..Default::default()
    }
}

pub(crate) fn load(bytes: &[u8], file_format: FileFormat, limits: &Limits) -> Result<ufbx::SceneRoot, Cause> {
    ufbx::load_memory(bytes, options(file_format, limits)).map_err(|error| match error.type_ {
        ErrorType::MemoryLimit | ErrorType::AllocationLimit => limits.passed(Limit::DecodedBytes),
        ErrorType::NodeDepthLimit => limits.passed(Limit::NodeDepth),
        ErrorType::OutOfMemory => Cause::OutOfMemory,
        ErrorType::TruncatedFile => malformed!("the file is cut off"),
        _ if error.description == "Not an FBX file" => malformed!("the contents are not FBX"),
        _ if error.description == "Cyclic node hierarchy" => malformed!("the nodes must form a tree, but form a cycle"),
        _ if error.description == "Failed to load" => {
            malformed!("the file is damaged or cut off (a bad number, an index out of range or a broken structure)")
        }
        _ => malformed!("the file is damaged or cut off ({})", error.description),
    })
}

pub(crate) fn vertices(mesh: &ufbx::Mesh) -> Vec<[f32; 3]> {
    mesh.vertices.iter().map(|vertex| [vertex.x as f32, vertex.y as f32, vertex.z as f32]).collect()
}

/// Cuts a mesh's faces into triangles, concave ones too.
pub(crate) struct Triangulator<'a> {
    mesh: &'a ufbx::Mesh,
    pieces: Vec<u32>,
}

impl<'a> Triangulator<'a> {
    pub(crate) fn new(mesh: &'a ufbx::Mesh, limits: &Limits) -> Result<Self, Cause> {
        limits.check(Limit::Triangles, mesh.num_triangles as u64)?;
        limits.check(Limit::FaceCorners, mesh.max_face_triangles as u64 + 2)?;
        Ok(Self { mesh, pieces: vec![0; 3 * mesh.max_face_triangles] })
    }

    /// Appends a face's triangles; a point or a line has none. False if it uses a vertex that does not exist.
    #[must_use]
    pub(crate) fn append(&mut self, face: usize, triangles: &mut Vec<[u32; 3]>) -> bool {
        let (face, corners) = (self.mesh.faces[face], self.mesh.vertex_indices.as_ref());
        let polygon = &corners[face.index_begin as usize..][..face.num_indices as usize];
        if polygon.iter().any(|&vertex| vertex as usize >= self.mesh.vertices.len()) {
            return false;
        }
        match *polygon {
            [] | [_] | [_, _] => {}
            [a, b, c] => triangles.push([a, b, c]),
            _ => {
                let count = self.mesh.triangulate_face(&mut self.pieces, face) as usize;
                let pieces = self.pieces.as_chunks::<3>().0[..count].iter();
                triangles.extend(pieces.map(|piece| piece.map(|corner| corners[corner as usize])));
            }
        }
        true
    }
}
