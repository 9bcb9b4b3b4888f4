//! Why a model was refused.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::{Format, Limit, printable};

/// The result of reading a model.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A model that could not be read. It prints as one line that names the file and the cause.
#[derive(Debug)]
pub struct Error {
    file: PathBuf,
    cause: Cause,
}

impl Error {
    /// The model's path, or the name that came with its bytes.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&format!("{}: {}", self.file.display(), self.cause)))
    }
}

impl std::error::Error for Error {}

/// What is wrong with a model.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read the file.
    #[error("cannot be read: {0}")]
    Io(io::Error),
    /// The file's extension names no format.
    #[error("unknown extension {0:?}: the formats are {known}", known = Format::extensions())]
    UnknownExtension(String),
    /// The format's cargo feature is off.
    #[error("this build cannot read {0}: its cargo feature is off")]
    FormatOff(Format),
    /// The file is the stand-in that Git LFS leaves for one that was not fetched.
    #[error("is a Git LFS pointer, not the data: fetch it with `git lfs pull`")]
    LfsPointer,
    /// The file breaks its format's rules, or is cut off.
    #[error("{0}")]
    Malformed(String),
    /// The file cannot be read rightly without something that is not supported.
    #[error("needs {0}, which is not supported")]
    Unsupported(String),
    /// A file that the model refers to could not be read.
    #[error("linked file {link:?}: {cause}")]
    Linked {
        /// The file, as the model spells it.
        link: String,
        /// What is wrong with it.
        cause: Box<Cause>,
    },
    /// A linked file lies outside the model's folder and [`Options::allowed_folders`](crate::Options).
    #[error("lies outside the model's folder and the allowed folders")]
    OutsideFolder,
    /// A linked file is a URL or a network path.
    #[error("is a URL or a network path, and those are never read")]
    Remote,
    /// There is not one polygon.
    #[error("holds no polygon mesh (points, lines, curves and NURBS surfaces are skipped)")]
    NoMesh,
    /// The patterns leave nothing.
    #[error("the include and exclude patterns leave no part")]
    NothingChosen,
    /// The model is larger than [`Limits`](crate::Limits) allows.
    #[error("goes past the limit of {allowed} {limit}")]
    TooLarge {
        /// Which limit.
        limit: Limit,
        /// Its value.
        allowed: u64,
    },
    /// The system has too little memory, though the model is within the limits.
    #[error("there is not enough memory to read it")]
    OutOfMemory,
    /// The scale is not a positive, finite number.
    #[error("the scale is {0}, but must be positive and finite")]
    BadScale(f64),
    /// The library refused the mesh.
    #[error(transparent)]
    Mesh(#[from] impinge::Error),
}

impl Cause {
    pub(crate) fn in_file(self, file: &Path) -> Error {
        Error { file: file.to_owned(), cause: self }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::OutOfMemory { Self::OutOfMemory } else { Self::Io(error) }
    }
}

/// Makes a [`Cause::Malformed`] as `format!` makes a string.
macro_rules! malformed {
    ($($message:tt)*) => { $crate::Cause::Malformed(format!($($message)*)) };
}
pub(crate) use malformed;
