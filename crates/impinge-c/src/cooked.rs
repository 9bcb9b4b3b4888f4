//! Cooked models, and their files.

use std::ffi::{c_char, c_void};

use impinge::d3::{self, CookedAs};

use crate::merge::MeshData;
use crate::pointer::{In, Out, given};
use crate::status::{Failure, Status, guard};

/// Cook the triangles themselves.
pub const COOK_MESH: u32 = 0;
/// Cook one convex hull around the model.
pub const COOK_HULL: u32 = 1;
/// Cook a convex hull around each part.
pub const COOK_HULL_PER_PART: u32 = 2;

/// What an .impinge file holds: triangles, and which collider they stand for.
pub struct Cooked(pub(crate) d3::Cooked);

/// Cooks a model as one of the IMPINGE_COOK_ constants says.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_cook(data: Option<&MeshData>, kind: u32, result: Out<Option<Box<Cooked>>>) -> Status {
    guard(|| {
        result.create(|| {
            let kind = match kind {
                COOK_MESH => CookedAs::Mesh,
                COOK_HULL => CookedAs::Hull,
                COOK_HULL_PER_PART => CookedAs::HullPerPart,
                _ => return Err(Failure::unknown("kind", kind)),
            };
            Ok(Cooked(d3::Cooked::new(&given(data, "data")?.inner, kind)?))
        })
    })
}

/// Reads a cooked file.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_cooked_load(path: In<c_char>, result: Out<Option<Box<Cooked>>>) -> Status {
    guard(|| result.create(|| Ok(Cooked(impinge_import::load_cooked(path.text("path")?, &Default::default())?))))
}

/// Reads a cooked file from memory. The bytes are checked throughout.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_cooked_from_bytes(
    bytes: In<c_void>,
    length: usize,
    result: Out<Option<Box<Cooked>>>,
) -> Status {
    guard(|| result.create(|| Ok(Cooked(d3::Cooked::from_bytes(bytes.bytes(length, "bytes")?)?))))
}

/// Lists the bytes of a cooked model's file.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_cooked_to_bytes(
    cooked: Option<&Cooked>,
    bytes: Out<u8>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| bytes.put_list(capacity, &count, given(cooked, "cooked")?.0.to_bytes().into_iter()))
}

/// A cooked model's welded triangles and its parts, numbered as hits number them.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_cooked_mesh_data(cooked: Option<&Cooked>, result: Out<Option<Box<MeshData>>>) -> Status {
    guard(|| result.create(|| Ok(given(cooked, "cooked")?.0.mesh().to_data().into())))
}

/// Frees a cooked model. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_cooked_free(cooked: Option<Box<Cooked>>) {
    drop(cooked);
}
