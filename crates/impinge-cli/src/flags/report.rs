//! The flags of the subcommands that report on a model: as text or JSON, and with a picture.

use std::path::{Path, PathBuf};

use clap::{Arg, Args};

use crate::failure::Result;
use crate::output::Output;
use crate::picture;

#[derive(Args)]
pub struct ReportFlags {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
}

impl ReportFlags {
    /// Where the picture of `model` goes, if one is wanted.
    pub fn picture_output(&self, model: &Path) -> Result<Option<Output>> {
        self.picture.as_ref().map(|path| Output::new(path, picture::EXTENSION, model)).transpose()
    }
}

/// Each subcommand says what its own picture shows.
pub fn picture_help(help: &'static str) -> impl FnOnce(Arg) -> Arg {
    move |picture| picture.help(help)
}
