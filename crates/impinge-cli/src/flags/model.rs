//! The flags of every subcommand: how a model becomes a collider.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use impinge::d3::{CookedAs, Vec3};
use impinge_import::{Handedness, Limits, Options, Units, UpAxis};

#[derive(Args)]
#[command(next_help_heading = "Model options")]
pub struct ModelFlags {
    /// The collider to make [default: mesh, or what a cooked file holds]
    #[arg(long)]
    shape: Option<ShapeFlag>,
    /// Multiply every coordinate by this
    #[arg(long, value_name = "S", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f64,
    /// The units of the result
    #[arg(long, default_value = "m", ignore_case = true)]
    units: UnitsFlag,
    /// The up axis of the result
    #[arg(long, value_name = "AXIS", default_value = "y", ignore_case = true)]
    up: AxisFlag,
    /// Make the result left-handed, as in DirectX
    #[arg(long)]
    left_handed: bool,
    /// The units of an OBJ, STL or cooked file, which does not state them
    #[arg(long, value_name = "UNITS", default_value = "m", ignore_case = true)]
    source_units: UnitsFlag,
    /// The up axis of such a file
    #[arg(long, value_name = "AXIS", default_value = "y", ignore_case = true)]
    source_up: AxisFlag,
    /// Keep only parts whose material, node or a node above it matches; * and ? are wildcards; may be repeated
    #[arg(long, value_name = "PATTERN")]
    include: Vec<String>,
    /// Leave out such parts; may be repeated
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,

    /// Let a model link to files in this folder tree as well as its own; may be repeated
    #[arg(long, value_name = "FOLDER", help_heading = "Limits")]
    allow_folder: Vec<PathBuf>,
    /// The largest file, and the largest sum of linked files
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().max_file_bytes)]
    max_file_bytes: u64,
    /// The most data once decompressed, or once merged
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().max_decoded_bytes)]
    max_decoded_bytes: u64,
    /// The most triangles, with every instance counted
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().max_triangles)]
    max_triangles: u64,
    /// The most parts, with every instance counted
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().max_parts)]
    max_parts: u64,
    /// How deeply nodes may nest
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().max_node_depth)]
    max_node_depth: u32,
    /// The most corners of one polygon
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().max_face_corners)]
    max_face_corners: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum ShapeFlag {
    Mesh,
    Hull,
    HullPerPart,
}

#[derive(Clone, Copy, ValueEnum)]
enum UnitsFlag {
    M,
    Cm,
    Mm,
    In,
    Ft,
}

#[derive(Clone, Copy, ValueEnum)]
enum AxisFlag {
    Y,
    Z,
}

impl ModelFlags {
    pub fn options(&self) -> Options {
        let mut options = Options::default()
            .with_scale(self.scale)
            .with_units(self.units.into())
            .with_up(self.up.into())
            .with_handedness(if self.left_handed { Handedness::Left } else { Handedness::Right })
            .with_source(self.source_units.into(), self.source_up.into());
        options.include.clone_from(&self.include);
        options.exclude.clone_from(&self.exclude);
        options.allowed_folders.clone_from(&self.allow_folder);
        options.limits.max_file_bytes = self.max_file_bytes;
        options.limits.max_decoded_bytes = self.max_decoded_bytes;
        options.limits.max_triangles = self.max_triangles;
        options.limits.max_parts = self.max_parts;
        options.limits.max_node_depth = self.max_node_depth;
        options.limits.max_face_corners = self.max_face_corners;
        options
    }

    pub fn shape(&self) -> Option<CookedAs> {
        self.shape.map(|shape| match shape {
            ShapeFlag::Mesh => CookedAs::Mesh,
            ShapeFlag::Hull => CookedAs::Hull,
            ShapeFlag::HullPerPart => CookedAs::HullPerPart,
        })
    }

    /// The result's up direction.
    pub fn up(&self) -> Vec3 {
        match self.up {
            AxisFlag::Y => Vec3::Y,
            AxisFlag::Z => Vec3::Z,
        }
    }

    /// The sign that makes a cross product follow the result's handedness.
    pub fn cross_sign(&self) -> f32 {
        if self.left_handed { -1.0 } else { 1.0 }
    }
}

/// A shape as `--shape` spells it.
pub fn shape_name(shape: CookedAs) -> &'static str {
    match shape {
        CookedAs::Hull => "hull",
        CookedAs::HullPerPart => "hull-per-part",
        _ => "mesh",
    }
}

impl From<UnitsFlag> for Units {
    fn from(flag: UnitsFlag) -> Self {
        match flag {
            UnitsFlag::M => Self::Metres,
            UnitsFlag::Cm => Self::Centimetres,
            UnitsFlag::Mm => Self::Millimetres,
            UnitsFlag::In => Self::Inches,
            UnitsFlag::Ft => Self::Feet,
        }
    }
}

impl From<AxisFlag> for UpAxis {
    fn from(flag: AxisFlag) -> Self {
        match flag {
            AxisFlag::Y => Self::Y,
            AxisFlag::Z => Self::Z,
        }
    }
}
