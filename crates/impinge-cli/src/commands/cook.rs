//! `impinge cook`.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf, is_separator};
use std::process::ExitCode;

use clap::Args;
use impinge_import::{Format, printable};
use indicatif::ProgressBar;

use crate::failure::{Failure, Result};
use crate::flags::{ModelFlags, shape_name};
use crate::input::{Input, announce};
use crate::output::{Output, cannot_write, real_paths};
use crate::{console, progress};

const EXTENSION: &str = "impinge";

#[derive(Args)]
pub struct Cook {
    /// The models. One that fails does not stop the others
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The file to write, or a folder for the files [default: beside each model]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    model: ModelFlags,
}

impl Cook {
    pub fn run(self, console: &mut dyn Write) -> Result<ExitCode> {
        let outputs = self.outputs()?;
        let progress = if self.files.len() > 1 { progress::bar(self.files.len() as u64) } else { progress::spinner() };
        let mut status = ExitCode::SUCCESS;
        for (file, output) in self.files.iter().zip(outputs) {
            match output.and_then(|output| self.cook(file, &output, &progress)) {
                Ok(line) => {
                    progress.suspend(|| writeln!(console, "{}", printable(&line)).and_then(|()| console.flush()))?
                }
                Err(failure) => status = progress.suspend(|| failure.report()),
            }
            progress.inc(1);
        }
        Ok(status)
    }

    /// Cooks one file, and says what came of it.
    fn cook(&self, file: &Path, output: &Output, progress: &ProgressBar) -> Result<String> {
        let Input { cooked, .. } = Input::load(file, &self.model, progress)?;
        announce("writing", output.path(), progress);
        let bytes = cooked.to_bytes();
        output.write(|writer| writer.write_all(&bytes))?;
        let (shape, triangles) = (shape_name(cooked.kind()), cooked.mesh().report().triangles);
        let size = console::bytes(bytes.len());
        Ok(format!("{} -> {}: {shape}, {triangles} triangles, {size}", file.display(), output.path().display()))
    }

    /// Where each file goes. Two that would go to one place stop everything.
    fn outputs(&self) -> Result<Vec<Result<Output>>> {
        let folder = self.output_folder()?;
        let place = |file: &PathBuf| match (folder, &self.output) {
            (Some(folder), _) => folder.join(file.file_name().unwrap_or_default()).with_extension(EXTENSION),
            (None, Some(output)) => output.clone(),
            (None, None) => file.with_extension(EXTENSION),
        };
        let inputs = real_paths(&self.files);
        let output_for = |file: &PathBuf| {
            fs::metadata(file).map_err(|error| Failure::about(file, impinge_import::Cause::Io(error)))?;
            Output::apart_from(&place(file), EXTENSION, &inputs)
        };
        let outputs: Vec<_> = self.files.iter().map(output_for).collect();

        let mut sources = HashMap::new();
        for (file, output) in self.files.iter().zip(&outputs).filter(|(file, _)| Format::of(file).is_some()) {
            if let Ok(output) = output
                && let Some(other) = sources.insert(output.identity(), file)
            {
                let why = format!("both {} and {} would be cooked into it", other.display(), file.display());
                return Err(Failure::about(output.path(), why));
            }
        }
        Ok(outputs)
    }

    /// The output, if it is meant as a folder. It is made if need be.
    fn output_folder(&self) -> Result<Option<&Path>> {
        let Some(output) = self.output.as_deref() else { return Ok(None) };
        let is_folder = output.is_dir() || output.to_string_lossy().ends_with(is_separator);
        if !is_folder && self.files.len() == 1 {
            return Ok(None);
        }
        if !is_folder && (output.exists() || Format::of(output).is_some()) {
            return Err(Failure::about(output, "must be a folder, since there are several models"));
        }
        fs::create_dir_all(output).map_err(|error| cannot_write(output, &error))?;
        Ok(Some(output))
    }
}
