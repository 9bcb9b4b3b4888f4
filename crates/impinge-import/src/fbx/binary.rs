//! Sizing up a binary FBX.

use crate::{Cause, Limit, Limits};

pub(super) const MAGIC: &[u8] = b"Kaydara FBX Binary  \0\x1a";

/// Adds up what the arrays say that they inflate to, so that an oversized file is refused before any is inflated.
/// Damage is left for ufbx to report.
pub(super) fn check_array_sizes(body: &[u8], limits: &Limits) -> Result<(), Cause> {
    let Some(mut records) = Records::new(body) else { return Ok(()) };
    let (mut bytes, mut corners) = (0u64, 0u64);
    while let Some((name, properties)) = records.next() {
        let element_size = match properties.first() {
            Some(b'b' | b'c') => 1,
            Some(b'i' | b'f') => 4,
            Some(b'l' | b'd') => 8,
            _ => continue,
        };
        let length = properties.get(1..5).map_or(0, |field| records.number(field));
        bytes += length * element_size;
        corners += if name == b"PolygonVertexIndex" { length } else { 0 };
        limits.check(Limit::Triangles, corners / 3)?;
        limits.check(Limit::DecodedBytes, bytes)?;
    }
    Ok(())
}

/// A binary file's records in the order that they are stored, children straight after their parent.
struct Records<'a> {
    rest: &'a [u8],
    big_endian: bool,
    field_size: usize,
    depth: usize,
    size: usize,
}

impl<'a> Records<'a> {
    fn new(body: &'a [u8]) -> Option<Self> {
        const FIRST_64_BIT_VERSION: u64 = 7500;
        let (header, rest) = body.split_at_checked(5)?;
        let size = MAGIC.len() + body.len();
        let records = Self { rest, big_endian: header[0] != 0, field_size: 4, depth: 0, size };
        let field_size = if records.number(&header[1..]) >= FIRST_64_BIT_VERSION { 8 } else { 4 };
        Some(Self { field_size, ..records })
    }

    /// The next name and its properties. An empty record closes a list of children, or the file.
    fn next(&mut self) -> Option<(&'a [u8], &'a [u8])> {
        let [end, _property_count, property_bytes] = [(); 3].map(|()| self.take_number(self.field_size));
        let name_bytes = self.take_number(1)?;
        let record = (self.take(name_bytes)?, self.take(property_bytes?)?);
        match end? {
            0 => self.depth = self.depth.checked_sub(1)?,
            end => self.depth += usize::from(end > self.size - self.rest.len()),
        }
        Some(record)
    }

    fn take(&mut self, bytes: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..bytes)
    }

    fn take_number(&mut self, bytes: usize) -> Option<usize> {
        self.take(bytes).and_then(|field| self.number(field).try_into().ok())
    }

    fn number(&self, field: &[u8]) -> u64 {
        let append = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        if self.big_endian { field.iter().fold(0, append) } else { field.iter().rev().fold(0, append) }
    }
}
