//! Why the command stops, and how it says so.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;

use impinge_import::{Cause, Limit, printable};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The exit status for an error. 1 is left for a check that ran and found something.
const TROUBLE: u8 = 2;

#[derive(Debug)]
pub struct Failure(String);

impl Failure {
    pub fn new(message: String) -> Self {
        Self(message)
    }

    pub fn about(file: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", file.display()))
    }

    /// Runs `work`, and turns a panic into a failure. Panics print nothing, since the importer catches its parsers'.
    pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
        thread_local!(static LAST_PANIC: RefCell<String> = RefCell::default());
        panic::set_hook(Box::new(|panic| LAST_PANIC.set(panic.to_string().replace('\n', " "))));
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        outcome.unwrap_or_else(|_| Err(Self(format!("internal fault: {}", LAST_PANIC.take()))))
    }

    /// Prints the line, and gives the status to exit with.
    pub fn report(&self) -> ExitCode {
        report_lines([format!("error: {}", self.0).as_str()])
    }
}

/// clap quotes a wrong argument as it is, and a shell's wildcard can make any file's name one.
pub fn report_usage(error: &clap::Error) -> ExitCode {
    report_lines(error.to_string().split_terminator('\n'))
}

fn report_lines<'a>(lines: impl IntoIterator<Item = &'a str>) -> ExitCode {
    for line in lines {
        // There is nowhere left to say that this failed too.
        _ = writeln!(io::stderr(), "{}", printable(line));
    }
    ExitCode::from(TROUBLE)
}

impl From<impinge_import::Error> for Failure {
    fn from(error: impinge_import::Error) -> Self {
        Self(flag_for(error.cause()).map_or_else(|| error.to_string(), |flag| format!("{error} (see {flag})")))
    }
}

impl From<impinge::Error> for Failure {
    fn from(error: impinge::Error) -> Self {
        Self(error.to_string())
    }
}

/// Errors from files are given their file's name first, so only the console's arrive here.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(format!("cannot print: {error}"))
    }
}

/// The flag that lifts a refusal.
fn flag_for(cause: &Cause) -> Option<&'static str> {
    match cause {
        Cause::Linked { cause, .. } => flag_for(cause),
        Cause::OutsideFolder => Some("--allow-folder"),
        Cause::TooLarge { limit: Limit::FileBytes, .. } => Some("--max-file-bytes"),
        Cause::TooLarge { limit: Limit::DecodedBytes, .. } => Some("--max-decoded-bytes"),
        Cause::TooLarge { limit: Limit::Triangles, .. } => Some("--max-triangles"),
        Cause::TooLarge { limit: Limit::Parts, .. } => Some("--max-parts"),
        Cause::TooLarge { limit: Limit::NodeDepth, .. } => Some("--max-node-depth"),
        Cause::TooLarge { limit: Limit::FaceCorners, .. } => Some("--max-face-corners"),
        _ => None,
    }
}
