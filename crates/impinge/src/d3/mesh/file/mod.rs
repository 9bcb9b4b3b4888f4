//! The `.impinge` format, which docs/cooked-format.md describes.

mod cache;
mod cooked;
mod lasting;
mod words;

use std::sync::Arc;

pub use cooked::{Cooked, CookedAs};
use words::{Reader, Word, Writer, require};

use super::cook::cook;
use super::read_back::to_data;
use super::{Contents, Mesh};
use crate::{Error, Result};

const MAGIC: [u8; 8] = *b"\x89IMPINGE";
const VERSION: u32 = 1;
/// The magic, the version, the kind, the cache's layout, and the words in each section.
const HEADER_WORDS: usize = 7;

/// Why bytes were refused as a cooked file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CookedFault {
    /// They do not begin as one.
    #[error("this is not a cooked file")]
    NotCooked,
    /// Its format is of this version, which this library does not know.
    #[error("the cooked file has format version {0}, but this version of Impinge reads only {VERSION}")]
    Version(u32),
    /// It is cut off, or has something appended.
    #[error("the cooked file has {found} bytes, but should have {expected}: it is cut off or damaged")]
    Length {
        /// The bytes that there are.
        found: u64,
        /// The bytes that its header calls for.
        expected: u64,
    },
    /// Its checksum is wrong.
    #[error("the cooked file is damaged: its checksum is wrong")]
    Checksum,
    /// Its checksum is right, but its contents are not.
    #[error("the cooked file is invalid: {0}")]
    Invalid(&'static str),
    /// [`Mesh::from_bytes`] met a file of hulls.
    #[error("the cooked file holds hulls, not a mesh: load it as a `Cooked`")]
    NotAMesh,
}

impl Mesh {
    /// The mesh as an `.impinge` file. The same data always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        write(&self.0, CookedAs::Mesh)
    }

    /// Loads an `.impinge` file, without cooking. The bytes need not be aligned, and are checked throughout.
    ///
    /// # Errors
    /// [`Error::Cooked`]. A file of hulls is one too: [`Cooked`] loads every kind.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match read(bytes)? {
            (mesh, CookedAs::Mesh) => Ok(mesh),
            _ => Err(CookedFault::NotAMesh.into()),
        }
    }
}

fn write(contents: &Contents, kind: CookedAs) -> Vec<u8> {
    let names: Vec<u32> = contents.patches().names().collect();
    let mut out = Writer(Vec::with_capacity(contents.patches().len() * 5 / 4));
    out.0.resize(HEADER_WORDS, [0; 4]);
    lasting::write(contents, &names, &mut out);
    let lasting_end = out.0.len();
    cache::write(contents, &names, &mut out);

    let sizes = [lasting_end - HEADER_WORDS, out.0.len() - lasting_end].map(|words| words as u32);
    out.0[..2].as_flattened_mut().copy_from_slice(&MAGIC);
    out.0[2..HEADER_WORDS]
        .copy_from_slice(&[VERSION, kind as u32, cache::LAYOUT, sizes[0], sizes[1]].map(u32::to_le_bytes));
    out.words([crc32fast::hash(out.0.as_flattened())]);
    out.0.into_flattened()
}

fn read(bytes: &[u8]) -> Result<(Mesh, CookedAs)> {
    let (mut words, [kind, layout, lasting_size]) = checked_sections(bytes)?;
    let kind = CookedAs::numbered(kind).ok_or(CookedFault::Invalid("it holds an unknown kind of collider"))?;
    let lasting = lasting::read(Reader(words.take(lasting_size as usize)?))?;
    if layout == cache::LAYOUT {
        return Ok((Mesh(Arc::new(cache::read(words, lasting)?)), kind));
    }
    let verdict = (layout != cache::NO_LAYOUT).then(|| cache::read_verdict(words, &lasting)).transpose()?;
    let data = to_data(&lasting.patches, lasting.parts);
    require(data.validate().is_ok(), "no triangle has an area")?;
    let mut contents = cook(&data, false, verdict.as_ref());
    contents.findings.welded_vertices = lasting.welded_vertices;
    Ok((Mesh(Arc::new(contents)), kind))
}

/// Both sections; then the kind, the cache's layout and the size of the first section.
fn checked_sections(bytes: &[u8]) -> Result<(Reader<'_>, [u32; 3]), CookedFault> {
    let rest = bytes.strip_prefix(&MAGIC).ok_or(CookedFault::NotCooked)?;
    let mut words = Reader(rest.as_chunks().0);
    let (found, size) = (bytes.len() as u64, |words: u64| (HEADER_WORDS as u64 + words + 1) * size_of::<Word>() as u64);
    let [version, kind, layout, lasting_size, cache_size] =
        words.array().map_err(|_| CookedFault::Length { found, expected: size(0) })?;
    if version != VERSION {
        return Err(CookedFault::Version(version));
    }
    let expected = size(u64::from(lasting_size) + u64::from(cache_size));
    if found != expected {
        return Err(CookedFault::Length { found, expected });
    }
    let sections = Reader(words.take(words.0.len() - 1)?);
    if words.word()? != crc32fast::hash(&bytes[..bytes.len() - size_of::<Word>()]) {
        return Err(CookedFault::Checksum);
    }
    Ok((sections, [kind, layout, lasting_size]))
}

impl From<CookedFault> for Error {
    fn from(fault: CookedFault) -> Self {
        Self::Cooked(fault)
    }
}
