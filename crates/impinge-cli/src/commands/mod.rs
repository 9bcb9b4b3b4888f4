//! The subcommands, one to a file.

mod cook;
mod export;
mod inspect;
mod leaks;
mod walk;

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
    /// Send players at a model from all sides, and count who is stopped and who gets through
    Walk(walk::WalkAt),
    /// Find out whether a player can get out of a level, and where; exits with 1 if it can
    Leaks(leaks::Leaks),
}

impl Command {
    pub fn run(self, console: &mut dyn Write) -> Result<ExitCode> {
        match self {
            Self::Inspect(inspect) => inspect.run(console),
            Self::Cook(cook) => cook.run(console),
            Self::Export(export) => export.run(console),
            Self::Walk(walk) => walk.run(console),
            Self::Leaks(leaks) => leaks.run(console),
        }
    }
}
