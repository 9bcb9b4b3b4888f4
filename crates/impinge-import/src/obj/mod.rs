//! Wavefront OBJ. ufbx gets only the positions and faces, as one mesh: it would spend time on normals, refuse bad
//! ones, and copy the whole vertex list for each object that reaches across it. Names are sorted out here.

mod statements;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use impinge::glam::DMat4;
use ufbx::FileFormat;

use self::statements::{check_ending, check_unknown, check_vertex, copy_face, each_statement};
use crate::Cause;
use crate::builder::{Builder, Material};
use crate::error::malformed;
use crate::shared_vertices::SharedVertices;
use crate::text::{self, quoted};
use crate::ufbx_mesh::{self, Triangulator};

/// Faces that follow one another under the same names.
#[derive(Clone, Default)]
struct Run {
    object: Arc<str>,
    group: Arc<str>,
    material: Arc<str>,
    faces: Range<usize>,
}

impl Run {
    fn name(&self) -> &Arc<str> {
        if self.object.is_empty() { &self.group } else { &self.object }
    }
}

pub(crate) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    let text = text::with_line_feeds(text::decode(bytes));
    text::check_no_zero_block(&text)?;
    check_ending(&text)?;
    let (bare, runs) = split_off_names(&text)?;
    if runs.is_empty() {
        return Err(Cause::NoMesh);
    }
    // ufbx does not say which line it refused.
    let scene = ufbx_mesh::load(&bare, FileFormat::Obj, &builder.limits)
        .map_err(|cause| each_statement(&text, check_vertex).err().unwrap_or(cause))?;
    drop(bare);
    let mesh = scene.meshes.first().ok_or(Cause::NoMesh)?;
    let mut triangulator = Triangulator::new(mesh, &builder.limits)?;
    let mut vertices = SharedVertices::new(ufbx_mesh::vertices(mesh));

    for runs in runs.chunk_by(|a, b| a.name() == b.name()) {
        let (mut materials, mut slots, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for run in runs {
            // Patterns see an object's groups too.
            let verdict = builder.patterns.judge(&run.group);
            let place = *places.entry((&run.material, verdict)).or_insert_with(|| {
                let verdict = verdict.and(builder.patterns.judge(&run.material));
                materials.push(Material { name: run.material.clone(), verdict });
                slots.push(Vec::new());
                slots.len() - 1
            });
            if let Some(face) = run.faces.clone().find(|&face| !triangulator.append(face, &mut slots[place])) {
                return Err(missing_vertex(&text, face));
            }
        }
        let (name, geometry) = (runs[0].name(), Arc::new(vertices.geometry_of(slots)));
        builder.place(name, builder.patterns.judge(name), &geometry, &materials, &[DMat4::IDENTITY])?;
    }
    Ok(())
}

/// An OBJ of positions and faces alone, and the names that its faces had.
fn split_off_names(text: &str) -> Result<(Vec<u8>, Vec<Run>), Cause> {
    let (mut bare, mut runs, mut run) = (Vec::with_capacity(text.len() / 2), Vec::new(), Run::default());
    each_statement(text, |keyword, rest| {
        match keyword {
            "v" => [b"v", rest.as_bytes(), b"\n"].into_iter().for_each(|piece| bare.extend_from_slice(piece)),
            "f" => {
                copy_face(rest, &mut bare)?;
                run.faces.end += 1;
            }
            "o" | "g" | "usemtl" => {
                runs.extend((!run.faces.is_empty()).then(|| run.clone()));
                run.faces.start = run.faces.end;
                let name = rest.trim_ascii_start().into();
                match keyword {
                    "o" => (run.object, run.group) = (name, Arc::default()),
                    "g" => run.group = name,
                    _ => run.material = name,
                }
            }
            _ => check_unknown(keyword, rest)?,
        }
        Ok(())
    })?;
    runs.extend((!run.faces.is_empty()).then_some(run));
    Ok((bare, runs))
}

fn missing_vertex(text: &str, face: usize) -> Cause {
    let mut faces = 0;
    let search = each_statement(text, |keyword, rest| {
        faces += usize::from(keyword == "f");
        if faces > face {
            Err(format!("the face {} uses a vertex that does not exist", quoted(rest.trim())))
        } else {
            Ok(())
        }
    });
    search.err().unwrap_or_else(|| malformed!("a face uses a vertex that does not exist"))
}
