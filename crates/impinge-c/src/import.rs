//! Model files.

use std::ffi::{c_char, c_void};

use impinge_import::{Handedness, Options, Units, UpAxis};

use crate::merge::MeshData;
use crate::pointer::{In, Out, Versioned};
use crate::status::{Failure, Result, Status, guard};

/// Lengths in metres.
pub const UNITS_METRES: u32 = 0;
/// Lengths in centimetres.
pub const UNITS_CENTIMETRES: u32 = 1;
/// Lengths in millimetres.
pub const UNITS_MILLIMETRES: u32 = 2;
/// Lengths in inches.
pub const UNITS_INCHES: u32 = 3;
/// Lengths in feet.
pub const UNITS_FEET: u32 = 4;
/// Y points up.
pub const UP_Y: u32 = 0;
/// Z points up.
pub const UP_Z: u32 = 1;

/// A list of UTF-8 texts.
#[repr(C)]
pub struct Texts {
    /// The texts.
    pub items: In<In<c_char>>,
    /// How many there are.
    pub count: usize,
}

/// How to read a model. Start from impinge_import_options().
#[repr(C)]
pub struct ImportOptions {
    /// The size of this struct.
    pub size: u32,
    /// The units of the result: an IMPINGE_UNITS_ constant.
    pub units: u32,
    /// The up axis of the result: IMPINGE_UP_Y or IMPINGE_UP_Z.
    pub up: u32,
    /// Not 0 for a left-handed result, as DirectX engines use.
    pub is_left_handed: u32,
    /// The units of an OBJ, STL or cooked file, which does not state them.
    pub source_units: u32,
    /// The up axis of such a file.
    pub source_up: u32,
    /// A further factor on every coordinate.
    pub scale: f64,
    /// Unless there are none, only parts whose node or material matches one of these patterns are kept.
    pub include: Texts,
    /// Parts that match one of these patterns are left out.
    pub exclude: Texts,
    /// Folder trees, besides the model's own, that its linked files may lie in.
    pub allowed_folders: Texts,
    /// The most bytes of the file, and of its linked files together.
    pub max_file_bytes: u64,
    /// The most bytes once decompressed, and of the merged mesh.
    pub max_decoded_bytes: u64,
    /// The most triangles, with every instance counted.
    pub max_triangles: u64,
    /// The most parts, with every instance counted.
    pub max_parts: u64,
    /// How deeply nodes may nest.
    pub max_node_depth: u32,
    /// The most corners of one polygon.
    pub max_face_corners: u32,
}

impl Versioned for ImportOptions {
    const NAME: &str = "the options";
}

fn units(name: &str, value: u32) -> Result<Units> {
    match value {
        UNITS_METRES => Ok(Units::Metres),
        UNITS_CENTIMETRES => Ok(Units::Centimetres),
        UNITS_MILLIMETRES => Ok(Units::Millimetres),
        UNITS_INCHES => Ok(Units::Inches),
        UNITS_FEET => Ok(Units::Feet),
        _ => Err(Failure::unknown(name, value)),
    }
}

fn up_axis(name: &str, value: u32) -> Result<UpAxis> {
    match value {
        UP_Y => Ok(UpAxis::Y),
        UP_Z => Ok(UpAxis::Z),
        _ => Err(Failure::unknown(name, value)),
    }
}

impl Texts {
    const NONE: Self = Self { items: In::NULL, count: 0 };

    fn checked<T: for<'a> From<&'a str>>(&self, name: &str) -> Result<Vec<T>> {
        self.items.items(self.count, name)?.map(|item| item.text(name).map(T::from)).collect()
    }
}

impl ImportOptions {
    fn checked(&self) -> Result<Options> {
        let mut options = Options::default()
            .with_units(units("units", self.units)?)
            .with_up(up_axis("up", self.up)?)
            .with_handedness(if self.is_left_handed == 0 { Handedness::Right } else { Handedness::Left })
            .with_source(units("source_units", self.source_units)?, up_axis("source_up", self.source_up)?)
            .with_scale(self.scale);
        options.include = self.include.checked("include")?;
        options.exclude = self.exclude.checked("exclude")?;
        options.allowed_folders = self.allowed_folders.checked("allowed_folders")?;
        options.limits.max_file_bytes = self.max_file_bytes;
        options.limits.max_decoded_bytes = self.max_decoded_bytes;
        options.limits.max_triangles = self.max_triangles;
        options.limits.max_parts = self.max_parts;
        options.limits.max_node_depth = self.max_node_depth;
        options.limits.max_face_corners = self.max_face_corners;
        Ok(options)
    }
}

/// The options that give all of a model, in metres, right-handed, with Y up.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_import_options() -> ImportOptions {
    let Options { scale, limits, .. } = Options::default();
    ImportOptions {
        size: size_of::<ImportOptions>() as u32,
        units: UNITS_METRES,
        up: UP_Y,
        is_left_handed: 0,
        source_units: UNITS_METRES,
        source_up: UP_Y,
        scale,
        include: Texts::NONE,
        exclude: Texts::NONE,
        allowed_folders: Texts::NONE,
        max_file_bytes: limits.max_file_bytes,
        max_decoded_bytes: limits.max_decoded_bytes,
        max_triangles: limits.max_triangles,
        max_parts: limits.max_parts,
        max_node_depth: limits.max_node_depth,
        max_face_corners: limits.max_face_corners,
    }
}

/// Reads an FBX, OBJ, glTF, GLB, STL or cooked file, and merges its sub-meshes.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_import_file(
    path: In<c_char>,
    options: In<ImportOptions>,
    result: Out<Option<Box<MeshData>>>,
) -> Status {
    guard(|| {
        result
            .create(|| Ok(impinge_import::load(path.text("path")?, &options.versioned()?.checked()?)?.merge()?.into()))
    })
}

/// Reads a model from memory, and opens no file. Its name, such as "fence.glb", gives the format.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_import_bytes(
    name: In<c_char>,
    bytes: In<c_void>,
    length: usize,
    options: In<ImportOptions>,
    result: Out<Option<Box<MeshData>>>,
) -> Status {
    guard(|| {
        result.create(|| {
            let (name, bytes) = (name.text("name")?, bytes.bytes(length, "bytes")?);
            Ok(impinge_import::load_bytes(name, bytes, &options.versioned()?.checked()?)?.merge()?.into())
        })
    })
}
