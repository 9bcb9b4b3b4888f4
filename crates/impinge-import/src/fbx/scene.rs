//! The nodes of an FBX scene, and their meshes.

use std::collections::HashMap;
use std::sync::Arc;

use impinge::glam::{DAffine3, DMat4};
use ufbx::{ElementType, FileFormat};

use super::bad_index;
use crate::builder::{Builder, Material};
use crate::model::Geometry;
use crate::ufbx_mesh::{self, Triangulator};
use crate::{Cause, Limits};

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    let scene = ufbx_mesh::load(bytes, FileFormat::Fbx, &builder.limits).map_err(|cause| match cause {
        Cause::Malformed(_) => bad_index::find(bytes, &builder.limits).unwrap_or(cause),
        cause => cause,
    })?;
    let names = scene.materials.iter().map(|material| &material.element.name);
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

fn triangulate(mesh: &ufbx::Mesh, name: &str, limits: &Limits) -> Result<Geometry, Cause> {
    let mut triangulator = Triangulator::new(mesh, limits)?;
    let mut slots = vec![Vec::new(); mesh.materials.len().max(1)];
    for face in 0..mesh.faces.len() {
        let slot = mesh.face_material.get(face).map_or(0, |&slot| slot as usize).min(slots.len() - 1);
        if !triangulator.append(face, &mut slots[slot]) {
            return Err(bad_index::missing_vertex(name, face));
        }
    }
    Ok(Geometry { vertices: ufbx_mesh::vertices(mesh), slots })
}

fn matrix(m: &ufbx::Matrix) -> DMat4 {
    let columns = [[m.m00, m.m10, m.m20], [m.m01, m.m11, m.m21], [m.m02, m.m12, m.m22], [m.m03, m.m13, m.m23]];
    DAffine3::from_cols_array_2d(&columns).into()
}
