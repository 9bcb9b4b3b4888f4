//! From a path or bytes to a model.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use impinge::d3::Cooked;

use crate::builder::Builder;
use crate::error::malformed;
use crate::files::{self, ReadLink};
use crate::{Cause, Format, Limits, Model, Options, Result, cooked};

/// Reads a model file, whose extension says what [`Format`] it has.
///
/// Files that it links to, such as a glTF's buffers, must lie in its own folder tree or in
/// [`Options::allowed_folders`]. Textures and material libraries are never opened.
///
/// # Errors
/// Any [`Cause`].
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Model> {
    let path = path.as_ref();
    let read_link = |link: &str| files::read_link(path, link, &options.allowed_folders, &options.limits);
    let bytes = Format::required_of(path).and_then(|_| files::read(path, &options.limits));
    bytes.and_then(|bytes| parse(path, &bytes, options, &read_link)).map_err(|cause| cause.in_file(path))
}

/// Reads a model from memory, and opens no file. `name`, such as `"fence.glb"`, gives the format and labels errors.
///
/// # Errors
/// Any [`Cause`]; [`Cause::Linked`] if the model needs another file.
pub fn load_bytes(name: impl AsRef<Path>, bytes: &[u8], options: &Options) -> Result<Model> {
    load_bytes_with(name, bytes, options, |_| Err(io::Error::other("the model was given as bytes, with no folder")))
}

/// [`load_bytes`], with `read_link` to fetch linked files, as from an archive.
///
/// It gets the path that the model gives, decoded and with forward slashes, and never a URL. The path may be absolute
/// or hold `..`: what may be read is for `read_link` to decide.
///
/// # Errors
/// Any [`Cause`].
pub fn load_bytes_with(
    name: impl AsRef<Path>,
    bytes: &[u8],
    options: &Options,
    read_link: impl Fn(&str) -> io::Result<Vec<u8>>,
) -> Result<Model> {
    parse(name.as_ref(), bytes, options, &|link| Ok(read_link(link)?)).map_err(|cause| cause.in_file(name.as_ref()))
}

/// Reads a file that `impinge cook` wrote, whatever its extension, ready for use. [`load`] takes one apart instead.
///
/// # Errors
/// If the file cannot be read, is damaged, or is past `limits`.
pub fn load_cooked(path: impl AsRef<Path>, limits: &Limits) -> Result<Cooked> {
    let read = || {
        let bytes = files::read(path.as_ref(), limits)?;
        files::check_contents(&bytes, limits)?;
        cooked::parse(&bytes, limits)
    };
    read().map_err(|cause| cause.in_file(path.as_ref()))
}

fn parse(file: &Path, bytes: &[u8], options: &Options, read_link: ReadLink) -> Result<Model, Cause> {
    let format = Format::required_of(file)?;
    files::check_contents(bytes, &options.limits)?;
    let mut builder = Builder::new(options, format)?;
    let read = AssertUnwindSafe(|| match format {
        #[cfg(feature = "fbx")]
        Format::Fbx => crate::fbx::read(bytes, &mut builder),
        #[cfg(feature = "obj")]
        Format::Obj => crate::obj::read(bytes, &mut builder),
        #[cfg(feature = "gltf")]
        Format::Gltf => crate::gltf::read(bytes, read_link, &mut builder),
        #[cfg(feature = "stl")]
        Format::Stl => crate::stl::read(bytes, &mut builder),
        Format::Cooked => cooked::read(bytes, &mut builder),
        #[allow(unreachable_patterns)]
        _ => Err(Cause::FormatOff(format)),
    });
    // The parsers underneath are other people's, and a damaged file must not take the game down.
    catch_unwind(read).unwrap_or_else(|_| Err(malformed!("the {format} parser gave up on it: it may be damaged")))?;
    builder.finish(file)
}
