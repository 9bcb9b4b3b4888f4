//! The subcommands, one to a file.

mod cook;
mod export;
mod inspect;

use std::io::Write;
use std::process::ExitCode;

use clap::Subcommand;

use crate::failure::Result;

#[derive(Subcommand)]
pub enum Command {
    /// List a model's parts and what cooking finds, and draw its collider
    Inspect(inspect::Inspect),
    /// Cook models into .impinge files, which a game loads at once
    Cook(cook::Cook),
    /// Write the merged mesh as an OBJ file, for other engines and art tools
    Export(export::Export),
}

impl Command {
    pub fn run(self, console: &mut dyn Write) -> Result<ExitCode> {
        match self {
            Self::Inspect(inspect) => inspect.run(console),
            Self::Cook(cook) => cook.run(console),
            Self::Export(export) => export.run(console),
        }
    }
}
