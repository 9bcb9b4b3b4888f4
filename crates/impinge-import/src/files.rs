//! Reading files, and keeping a model's links inside its folder.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::malformed;
use crate::limits::as_size;
use crate::{Cause, Limit, Limits};

/// Fetches a linked file by its path, relative to the model.
pub(crate) type ReadLink<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, Cause>;

pub(crate) fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>, Cause> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    limits.check(Limit::FileBytes, size)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(as_size(size)).map_err(|_| Cause::OutOfMemory)?;
    // A pipe has no size to check beforehand.
    file.take(limits.max_file_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Refuses bytes that are no model's in any format.
pub(crate) fn check_contents(bytes: &[u8], limits: &Limits) -> Result<(), Cause> {
    limits.check(Limit::FileBytes, bytes.len() as u64)?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Cause::LfsPointer);
    }
    if bytes.is_empty() { Err(malformed!("the file is empty")) } else { Ok(()) }
}

/// Reads a file that `model` links to, if it really lies in the model's folder tree or an allowed one.
pub(crate) fn read_link(model: &Path, link: &str, allowed: &[PathBuf], limits: &Limits) -> Result<Vec<u8>, Cause> {
    let model = std::path::absolute(model)?;
    let folder = model.parent().unwrap_or(&model);
    let target = folder.join(link).canonicalize()?;
    let mut folders = allowed.iter().map(PathBuf::as_path).chain([folder]);
    if !folders.any(|folder| folder.canonicalize().is_ok_and(|folder| target.starts_with(folder))) {
        return Err(Cause::OutsideFolder);
    }
    // Opening a pipe or a device could wait for ever.
    if !target.is_file() {
        return Err(io::Error::other("it is not a regular file").into());
    }
    read(&target, limits)
}
