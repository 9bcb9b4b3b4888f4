//! What the caller wants from a model.

use std::path::PathBuf;

use impinge::glam::{DMat3, DMat4, DVec3};

use crate::{Cause, Format, Limits};

/// How to read a model. The default gives all of it, in metres, right-handed, with Y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The units of the result.
    pub units: Units,
    /// The up axis of the result.
    pub up: UpAxis,
    /// The handedness of the result.
    pub handedness: Handedness,
    /// A further factor on every coordinate.
    pub scale: f64,
    /// The units of a file whose format does not state them: every format but FBX and glTF.
    pub source_units: Units,
    /// The up axis of such a file.
    pub source_up: UpAxis,
    /// Unless this is empty, only parts that match one of these patterns are kept.
    ///
    /// A pattern is compared with the whole name of the part's material, of its node and of every node above that, in
    /// any letter case. `*` stands for any text and `?` for one character.
    pub include: Vec<String>,
    /// Parts that match one of these patterns are left out, even if they are included.
    pub exclude: Vec<String>,
    /// Folder trees, besides the model's own, that its linked files may lie in.
    pub allowed_folders: Vec<PathBuf>,
    /// How large the model may be.
    pub limits: Limits,
}

/// A unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Units {
    /// 1 m.
    #[default]
    Metres,
    /// 0.01 m.
    Centimetres,
    /// 0.001 m.
    Millimetres,
    /// 0.0254 m.
    Inches,
    /// 0.3048 m.
    Feet,
}

/// The axis that points up. X stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in glTF, Maya and Unity.
    #[default]
    Y,
    /// As in Blender, 3ds Max and Unreal.
    Z,
}

/// Which way the third axis points. Either way, a triangle's `(b - a) x (c - a)` points outward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handedness {
    /// As in OpenGL and glTF.
    #[default]
    Right,
    /// As in DirectX: the level axis that is not X is reversed.
    Left,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            units: Units::default(),
            up: UpAxis::default(),
            handedness: Handedness::default(),
            scale: 1.0,
            source_units: Units::default(),
            source_up: UpAxis::default(),
            include: Vec::new(),
            exclude: Vec::new(),
            allowed_folders: Vec::new(),
            limits: Limits::default(),
        }
    }
}

impl Options {
    /// Sets the units of the result.
    #[must_use]
    pub fn with_units(self, units: Units) -> Self {
        Self { units, ..self }
    }

    /// Sets the up axis of the result.
    #[must_use]
    pub fn with_up(self, up: UpAxis) -> Self {
        Self { up, ..self }
    }

    /// Sets the handedness of the result.
    #[must_use]
    pub fn with_handedness(self, handedness: Handedness) -> Self {
        Self { handedness, ..self }
    }

    /// Sets a further factor on every coordinate.
    #[must_use]
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Says what a file's units and up axis are, where its format does not.
    #[must_use]
    pub fn with_source(self, source_units: Units, source_up: UpAxis) -> Self {
        Self { source_units, source_up, ..self }
    }

    /// Adds a pattern to [`include`](Self::include).
    #[must_use]
    pub fn including(mut self, pattern: impl Into<String>) -> Self {
        self.include.push(pattern.into());
        self
    }

    /// Adds a pattern to [`exclude`](Self::exclude).
    #[must_use]
    pub fn excluding(mut self, pattern: impl Into<String>) -> Self {
        self.exclude.push(pattern.into());
        self
    }

    /// Lets linked files lie in one more folder tree.
    #[must_use]
    pub fn allowing_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.allowed_folders.push(folder.into());
        self
    }

    /// The transform from what a format's reader gives to what the caller wants.
    pub(crate) fn conversion(&self, format: Format) -> Result<DMat4, Cause> {
        if !(self.scale > 0.0 && self.scale.is_finite()) {
            return Err(Cause::BadScale(self.scale));
        }
        let (source_units, source_up) =
            if format.states_its_space() { Default::default() } else { (self.source_units, self.source_up) };
        let depth = if self.handedness == Handedness::Left { -1.0 } else { 1.0 };
        let size = DVec3::new(1.0, 1.0, depth) * (source_units.metres() / self.units.metres() * self.scale);
        Ok(DMat4::from_mat3(self.up.turn_from_y() * DMat3::from_diagonal(size) * source_up.turn_from_y().transpose()))
    }
}

impl Units {
    /// How many metres one unit is.
    pub fn metres(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Centimetres => 0.01,
            Self::Millimetres => 0.001,
            Self::Inches => 0.0254,
            Self::Feet => 0.3048,
        }
    }
}

impl UpAxis {
    fn turn_from_y(self) -> DMat3 {
        match self {
            Self::Y => DMat3::IDENTITY,
            Self::Z => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
        }
    }
}
