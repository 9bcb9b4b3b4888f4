//! The `impinge` command: inspects, cooks and tests models as colliders. Run `impinge --help`.
#![forbid(unsafe_code)]

mod commands;
mod console;
mod failure;
mod flags;
mod input;
#[cfg(doctest)]
mod manual;
mod output;
mod picture;
mod progress;
mod trials;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::console::Console;
use crate::failure::Failure;

/// Turns model files into colliders, and shows what they are like.
///
/// Every subcommand reads FBX, OBJ, glTF, GLB, STL and cooked .impinge files.
#[derive(Parser)]
#[command(name = "impinge", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command with this process's arguments.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let command = match Arguments::try_parse() {
        Ok(arguments) => arguments.command,
        Err(error) if error.use_stderr() => return failure::report_usage(&error),
        Err(help) => help.exit(),
    };
    let outcome = Failure::catch(|| {
        let mut console = Console::buffered();
        let status = command.run(&mut console)?;
        console.flush()?;
        Ok(status)
    });
    outcome.unwrap_or_else(|failure| failure.report())
}
