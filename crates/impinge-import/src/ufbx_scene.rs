//! The part of FBX and OBJ that is the same: loading through ufbx, and walking its scene.

use std::collections::HashMap;
use std::sync::Arc;

use impinge::glam::{DAffine3, DMat4};
use ufbx::{AllocatorOpts, CoordinateAxes, ElementType, ErrorType, FileFormat, IndexErrorHandling, LoadOpts};

use crate::builder::{Builder, Material};
use crate::error::malformed;
use crate::limits::as_size;
use crate::model::Geometry;
use crate::{Cause, Limit, Limits};

/// A material's name that stands for none. ufbx would give a face without one its mesh's first material.
pub(crate) const NO_MATERIAL: &str = "\u{1}";

pub(crate) fn read(bytes: &[u8], format: FileFormat, builder: &mut Builder) -> Result<(), Cause> {
    let scene = load(bytes, format, &builder.limits)?;
    let names = scene.materials.iter().map(|material| material.element.name.trim_start_matches(NO_MATERIAL));
    let materials: Vec<Material> = names.map(|name| builder.material(name)).collect();
    let no_material = builder.material("");
    let mut geometries = HashMap::new();

    let mut pending = vec![(&*scene.root_node, builder.patterns.judge(""))];
    while let Some((node, above)) = pending.pop() {
        let verdict = above.and(builder.patterns.judge(&node.element.name));
        // A level-of-detail group lists its most detailed child first.
        let children = if node.attrib_type == ElementType::LodGroup { 1 } else { usize::MAX };
        pending.extend(node.children.as_ref().iter().take(children).rev().map(|child| (&**child, verdict)));

        for mesh in node.all_attribs.iter().filter_map(|attribute| ufbx::as_mesh(attribute)) {
            let geometry = match geometries.get(&mesh.element.typed_id) {
                Some(known) => Arc::clone(known),
                None => Arc::new(triangulate(mesh, &node.element.name, &builder.limits)?),
            };
            let own = node.materials.iter().map(|material| &materials[material.element.typed_id as usize]);
            let slots = own.chain(std::iter::repeat(&no_material));
            builder.place(
                &(*node.element.name).into(),
                verdict,
                &geometry,
                slots,
                &[matrix(&node.geometry_to_world)],
            )?;
            geometries.insert(mesh.element.typed_id, geometry);
        }
    }
    Ok(())
}

fn load(bytes: &[u8], file_format: FileFormat, limits: &Limits) -> Result<ufbx::SceneRoot, Cause> {
    // ufbx's own tables come to several times the data that they describe.
    const OVERHEAD: u64 = 4;
    const WORKING_BYTES: u64 = 16 << 20;
    let memory_limit = as_size(limits.max_decoded_bytes.saturating_mul(OVERHEAD).saturating_add(WORKING_BYTES));
    let options = LoadOpts {
        file_format,
        temp_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        result_allocator: AllocatorOpts { memory_limit, ..Default::default() },
        node_depth_limit: limits.max_node_depth.max(1),
        ignore_animation: true,
        ignore_embedded: true,
        skip_skin_vertices: true,
        skip_mesh_parts: true,
        // A bad index into the normals does no harm here; one into the positions is caught below.
        index_error_handling: IndexErrorHandling::NoIndex,
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ErrorType::MemoryLimit | ErrorType::AllocationLimit => limits.passed(Limit::DecodedBytes),
        ErrorType::NodeDepthLimit => limits.passed(Limit::NodeDepth),
        ErrorType::OutOfMemory => Cause::OutOfMemory,
        ErrorType::TruncatedFile => malformed!("the file is cut off"),
        ErrorType::UnrecognizedFileFormat => malformed!("the contents are not of the format that the extension names"),
        _ if error.description == "Cyclic node hierarchy" => malformed!("the nodes must form a tree, but form a cycle"),
        _ if error.description == "Failed to load" => {
            malformed!("the file is damaged or cut off (a bad number, an index out of range or a broken structure)")
        }
        _ => malformed!("the file is damaged or cut off ({})", error.description),
    })
}

fn triangulate(mesh: &ufbx::Mesh, name: &str, limits: &Limits) -> Result<Geometry, Cause> {
    limits.check(Limit::Triangles, mesh.num_triangles as u64)?;
    let corners = mesh.vertex_indices.as_ref();
    let mut slots = vec![Vec::new(); mesh.materials.len().max(1)];
    let mut pieces = vec![0; 3 * mesh.max_face_triangles];
    for (place, &face) in mesh.faces.iter().enumerate().filter(|(_, face)| face.num_indices >= 3) {
        let polygon = &corners[face.index_begin as usize..][..face.num_indices as usize];
        if polygon.iter().any(|&vertex| vertex as usize >= mesh.vertices.len()) {
            return Err(malformed!("mesh {name:?}: face {place} uses a vertex that does not exist"));
        }
        let slot = mesh.face_material.get(place).map_or(0, |&slot| slot as usize).min(slots.len() - 1);
        if let &[a, b, c] = polygon {
            slots[slot].push([a, b, c]);
        } else {
            let count = mesh.triangulate_face(&mut pieces, face) as usize;
            let triangles = pieces.as_chunks::<3>().0[..count].iter();
            slots[slot].extend(triangles.map(|triangle| triangle.map(|corner| corners[corner as usize])));
        }
    }
    let vertices = mesh.vertices.iter().map(|vertex| [vertex.x as f32, vertex.y as f32, vertex.z as f32]).collect();
    Ok(Geometry { vertices, slots })
}

fn matrix(m: &ufbx::Matrix) -> DMat4 {
    let columns = [[m.m00, m.m10, m.m20], [m.m01, m.m11, m.m21], [m.m02, m.m12, m.m22], [m.m03, m.m13, m.m23]];
    DAffine3::from_cols_array_2d(&columns).into()
}
