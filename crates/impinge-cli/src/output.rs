//! Writing a file without ever damaging one.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use impinge_import::Format;

use crate::failure::{Failure, Result};

/// A place that is safe to write to. Make it before the work starts, so that a wrong path costs no time.
pub struct Output {
    /// As the user spelled it.
    path: PathBuf,
    /// With links followed.
    target: PathBuf,
}

impl Output {
    /// Checks that `path` can take a file of the kind that has this `extension`, and is not the `input`.
    pub fn new(path: &Path, extension: &str, input: &Path) -> Result<Self> {
        Self::apart_from(path, extension, &real_paths(&[input]))
    }

    /// [`new`](Self::new) for many inputs, whose [`real_paths`] are found once.
    pub fn apart_from(path: &Path, extension: &str, inputs: &HashSet<PathBuf>) -> Result<Self> {
        let refuse = |why: String| Err(Failure::about(path, why));
        let target = resolve(path).map_err(|error| cannot_write(path, &error))?;
        let existing = fs::metadata(&target).ok();
        if inputs.contains(&target) {
            return refuse("is an input, and would be overwritten: name another output".into());
        }
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return refuse("is not a regular file".into());
        }
        let is_of_kind = |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let holds_data = existing.is_some_and(|existing| existing.len() > 0);
        if !is_of_kind(&target) && (holds_data || Format::of(path).is_some()) {
            return refuse(format!("names another kind of file: give the output the extension .{extension}"));
        }
        Ok(Self { path: path.to_owned(), target })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same for every spelling of the file's path, on a file system that ignores letter case too.
    pub fn identity(&self) -> String {
        self.target.to_string_lossy().to_lowercase()
    }

    /// Writes beside the target and then renames, so that an older file is either whole or replaced.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let replace = || {
            let folder = self.target.parent().unwrap_or(&self.target);
            // Made this way, it gets a new file's usual permissions rather than a secret's.
            let draft = tempfile::Builder::new().prefix(".impinge-").make_in(folder, |path| File::create_new(path))?;
            let mut writer = BufWriter::with_capacity(1 << 16, draft.as_file());
            fill(&mut writer)?;
            writer.into_inner()?.sync_all()?;
            if let Ok(older) = fs::metadata(&self.target) {
                draft.as_file().set_permissions(older.permissions())?;
            }
            draft.persist(&self.target).map(drop).map_err(|failure| failure.error)
        };
        replace().map_err(|error| cannot_write(&self.path, &error))
    }
}

pub fn real_paths(files: &[impl AsRef<Path>]) -> HashSet<PathBuf> {
    files.iter().filter_map(|file| file.as_ref().canonicalize().ok()).collect()
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::about(path, format_args!("cannot be written: {error}"))
}

/// The real path of a file that need not exist, in a folder that must.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}
