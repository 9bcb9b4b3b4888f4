//! Finds the face whose index is out of range, since ufbx refuses such a file without saying where.

use ufbx::{FileFormat, LoadOpts};

use crate::error::malformed;
use crate::{Cause, Limits, ufbx_mesh};

const VERTICES: &str = "Vertices";
const CORNERS: &str = "PolygonVertexIndex";

pub(super) fn missing_vertex(mesh: &str, face: usize) -> Cause {
    malformed!("mesh {mesh:?}: face {face} uses a vertex that does not exist")
}

/// ufbx compares the two arrays only if it sees both, so this loads the file once without each.
pub(super) fn find(bytes: &[u8], limits: &Limits) -> Option<Cause> {
    let load_without = |array, retain_dom| {
        let options = LoadOpts { retain_dom, ..ufbx_mesh::options(FileFormat::Fbx, limits) };
        ufbx::load_memory(&misspelling(array, bytes), options).ok()
    };
    let vertex_counts: Vec<_> = load_without(CORNERS, false)?.meshes.iter().map(|mesh| mesh.num_vertices).collect();
    let scene = load_without(VERTICES, true)?;
    scene.meshes.iter().zip(vertex_counts).find_map(|(mesh, vertices)| {
        let corners = ufbx::dom_find(mesh.element.dom_node.as_deref()?, CORNERS)?.as_int32_list();
        // A face's last index is stored with its bits flipped.
        let mut faces = corners.split_inclusive(|&corner| corner < 0);
        let face = faces.position(|face| face.iter().any(|&corner| corner.max(!corner) as usize >= vertices))?;
        let named = mesh.element.instances.first().map_or(&mesh.element, |node| &node.element);
        Some(missing_vertex(&named.name, face))
    })
}

/// The file with one letter of an array's name changed wherever it is a key, in text and in binary alike.
fn misspelling(array: &str, bytes: &[u8]) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    for at in memchr::memmem::find_iter(bytes, array) {
        // The key ends in a colon, or in the type of a binary array. A node's name may hold the same word.
        if matches!(bytes.get(at + array.len()), Some(b':' | b'd' | b'f' | b'i' | b'D' | b'I')) {
            changed[at] = b'X';
        }
    }
    changed
}
