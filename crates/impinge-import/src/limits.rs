//! How large a model may be, and the running count that holds it to that.

use std::fmt;

use crate::Cause;

/// The largest model that is read. Counts are checked before the memory for them is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of the model's file, and of all its linked files together. 4 GiB by default.
    pub max_file_bytes: u64,
    /// The size of the file's data once decompressed, and of the merged mesh. 2 GiB by default.
    pub max_decoded_bytes: u64,
    /// Triangles, with every instance counted. 50 million by default.
    pub max_triangles: u64,
    /// Parts, with every instance counted. 2 million by default.
    pub max_parts: u64,
    /// How deeply nodes may nest. 1,000 by default.
    pub max_node_depth: u32,
    /// The corners of one polygon, whose triangulation can take time with their square. 20,000 by default.
    pub max_face_corners: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_file_bytes: 4 << 30,
            max_decoded_bytes: 2 << 30,
            max_triangles: 50_000_000,
            max_parts: 2_000_000,
            max_node_depth: 1000,
            max_face_corners: 20_000,
        }
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::max_file_bytes`].
    FileBytes,
    /// [`Limits::max_decoded_bytes`].
    DecodedBytes,
    /// [`Limits::max_triangles`].
    Triangles,
    /// [`Limits::max_parts`].
    Parts,
    /// [`Limits::max_node_depth`].
    NodeDepth,
    /// [`Limits::max_face_corners`].
    FaceCorners,
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::FileBytes => "bytes of file",
            Self::DecodedBytes => "bytes of decoded data",
            Self::Triangles => "triangles",
            Self::Parts => "parts",
            Self::NodeDepth => "levels of nodes",
            Self::FaceCorners => "corners to a face",
        })
    }
}

impl Limits {
    fn allowed(&self, limit: Limit) -> u64 {
        match limit {
            Limit::FileBytes => self.max_file_bytes,
            Limit::DecodedBytes => self.max_decoded_bytes,
            Limit::Triangles => self.max_triangles,
            Limit::Parts => self.max_parts,
            Limit::NodeDepth => self.max_node_depth.into(),
            Limit::FaceCorners => self.max_face_corners.into(),
        }
    }

    pub(crate) fn passed(&self, limit: Limit) -> Cause {
        Cause::TooLarge { limit, allowed: self.allowed(limit) }
    }

    pub(crate) fn check(&self, limit: Limit, amount: u64) -> Result<(), Cause> {
        (amount <= self.allowed(limit)).ok_or_else(|| self.passed(limit))
    }
}

/// The size of the merged mesh so far. Sums saturate, since a file can claim any number.
#[derive(Default)]
pub(crate) struct Tally {
    triangles: u64,
    parts: u64,
    bytes: u64,
}

impl Tally {
    /// Counts `copies` of a sub-mesh, whose `groups` each give a material and a number of triangles.
    pub(crate) fn add<'a>(
        &mut self,
        limits: &Limits,
        copies: u64,
        name: &str,
        vertices: u64,
        groups: impl Iterator<Item = (&'a str, u64)>,
    ) -> Result<(), Cause> {
        const ELEMENT_BYTES: u64 = size_of::<[u32; 3]>() as u64;
        let add = |total: &mut u64, each: u64| *total = total.saturating_add(each.saturating_mul(copies));
        add(&mut self.bytes, vertices.saturating_mul(ELEMENT_BYTES));
        for (material, triangles) in groups {
            add(&mut self.triangles, triangles);
            add(&mut self.parts, 1);
            add(&mut self.bytes, triangles.saturating_mul(ELEMENT_BYTES));
            add(&mut self.bytes, (name.len() + material.len()) as u64);
        }
        limits.check(Limit::Triangles, self.triangles)?;
        limits.check(Limit::Parts, self.parts)?;
        limits.check(Limit::DecodedBytes, self.bytes)
    }
}

/// A limit as a size in memory.
pub(crate) fn as_size(bytes: u64) -> usize {
    usize::try_from(bytes).unwrap_or(usize::MAX)
}
