//! The file formats, and their extensions.

use std::fmt;
use std::path::Path;

use crate::Cause;

/// A kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.fbx`, binary or text.
    Fbx,
    /// `.obj`.
    Obj,
    /// `.gltf` or `.glb`.
    Gltf,
    /// `.stl`, binary or text.
    Stl,
    /// `.impinge`, a cooked collider.
    Cooked,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("fbx", Format::Fbx),
    ("obj", Format::Obj),
    ("gltf", Format::Gltf),
    ("glb", Format::Gltf),
    ("stl", Format::Stl),
    ("impinge", Format::Cooked),
];

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn of(file: impl AsRef<Path>) -> Option<Self> {
        let extension = file.as_ref().extension()?;
        EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|&(_, format)| format)
    }

    pub(crate) fn required_of(file: &Path) -> Result<Self, Cause> {
        let extension = || file.extension().unwrap_or_default().to_string_lossy().into_owned();
        Self::of(file).ok_or_else(|| Cause::UnknownExtension(extension()))
    }

    pub(crate) fn extensions() -> String {
        EXTENSIONS.iter().map(|(extension, _)| format!(".{extension}")).collect::<Vec<_>>().join(", ")
    }

    /// Whether its files say what their units and up axis are.
    pub(crate) fn states_its_space(self) -> bool {
        matches!(self, Self::Fbx | Self::Gltf)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Fbx => "FBX",
            Self::Obj => "OBJ",
            Self::Gltf => "glTF",
            Self::Stl => "STL",
            Self::Cooked => "cooked file",
        })
    }
}
