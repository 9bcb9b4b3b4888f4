//! From a file of any format to its collider.

use std::path::Path;

use impinge::d3::{Cooked, CookedAs, MeshData};
use impinge_import::{Format, Options, printable};
use indicatif::ProgressBar;

use crate::failure::{Failure, Result};
use crate::flags::ModelFlags;

/// A file's collider.
pub struct Input {
    /// Its triangles and parts, merged but not cleaned. For hulls, their faces.
    pub data: MeshData,
    /// `cooked.shape()` goes into a world.
    pub cooked: Cooked,
}

impl Input {
    pub fn load(file: &Path, flags: &ModelFlags, progress: &ProgressBar) -> Result<Self> {
        let options = flags.options();
        announce("reading", file, progress);
        let stored =
            (Format::of(file) == Some(Format::Cooked)).then(|| impinge_import::load_cooked(file, &options.limits));
        let stored = stored.transpose()?;
        let shape = flags.shape().or(stored.as_ref().map(Cooked::kind)).unwrap_or(CookedAs::Mesh);
        if let Some(cooked) = stored.filter(|stored| stored.kind() == shape && changes_nothing(&options)) {
            return Ok(Self::of_cooked(cooked));
        }

        let data = impinge_import::load(file, &options)?.merge()?;
        announce("cooking", file, progress);
        let cooked = Cooked::new(&data, shape).map_err(|error| Failure::about(file, error))?;
        Ok(if shape == CookedAs::Mesh { Self { data, cooked } } else { Self::of_cooked(cooked) })
    }

    /// [`Input::data`] alone, without cooking where that can be spared.
    pub fn load_data(file: &Path, flags: &ModelFlags, progress: &ProgressBar) -> Result<MeshData> {
        if flags.shape().is_some() || Format::of(file) == Some(Format::Cooked) {
            return Ok(Self::load(file, flags, progress)?.data);
        }
        announce("reading", file, progress);
        Ok(impinge_import::load(file, &flags.options())?.merge()?)
    }

    fn of_cooked(cooked: Cooked) -> Self {
        Self { data: cooked.mesh().to_data(), cooked }
    }
}

/// Says on the progress line what is being done to which file.
pub fn announce(doing: &str, file: &Path, progress: &ProgressBar) {
    progress.set_message(format!("{doing} {}", printable(&file.to_string_lossy())));
}

fn changes_nothing(options: &Options) -> bool {
    let mut neutral = Options::default();
    neutral.limits = options.limits;
    neutral.allowed_folders.clone_from(&options.allowed_folders);
    *options == neutral
}
