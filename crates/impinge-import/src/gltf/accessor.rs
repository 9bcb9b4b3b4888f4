//! Typed elements out of an accessor's packed bytes.

use std::borrow::Cow;

use draco_gltf::{Import, PackedAttribute, PackedIndices};

use super::cause;
use crate::error::malformed;
use crate::{Cause, Limits};

const I8: u32 = 5120;
const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

/// Little-endian components with no gaps between them.
pub(super) struct Elements<'a> {
    bytes: Cow<'a, [u8]>,
    components: u8,
    component_type: u32,
    normalized: bool,
}

impl<'a> Elements<'a> {
    pub(super) fn read(import: &Import, accessor: usize, limits: &Limits) -> Result<Self, Cause> {
        let data = import.accessor_source().read_accessor(accessor).map_err(|error| cause(error, limits))?;
        let (components, component_type, normalized) = (data.components, data.component_type, data.normalized);
        Ok(Self { bytes: data.bytes.into(), components, component_type, normalized })
    }

    pub(super) fn of_attribute(attribute: &'a PackedAttribute) -> Self {
        let (components, component_type) = (attribute.components(), attribute.component_type().to_gltf());
        Self { bytes: attribute.bytes().into(), components, component_type, normalized: attribute.normalized() }
    }

    pub(super) fn of_indices(indices: &'a PackedIndices) -> Self {
        let component_type = indices.component_type().to_gltf();
        Self { bytes: indices.bytes().into(), components: 1, component_type, normalized: false }
    }

    /// Floats, or quantised integers as the floats that they stand for.
    pub(super) fn vectors<const N: usize>(&self) -> Result<Vec<[f32; N]>, Cause> {
        if usize::from(self.components) != N {
            return Err(malformed!("an accessor has {} components where {N} are needed", self.components));
        }
        let real = |value: f32, largest: f32| if self.normalized { (value / largest).max(-1.0) } else { value };
        Ok(match self.component_type {
            F32 => self.map(f32::from_le_bytes),
            I8 => self.map(|bytes| real(i8::from_le_bytes(bytes).into(), i8::MAX.into())),
            U8 => self.map(|bytes| real(u8::from_le_bytes(bytes).into(), u8::MAX.into())),
            I16 => self.map(|bytes| real(i16::from_le_bytes(bytes).into(), i16::MAX.into())),
            U16 => self.map(|bytes| real(u16::from_le_bytes(bytes).into(), u16::MAX.into())),
            other => return Err(Cause::Unsupported(format!("vectors of glTF component type {other}"))),
        })
    }

    pub(super) fn indices(&self) -> Result<Vec<u32>, Cause> {
        let indices: Vec<[u32; 1]> = match (self.components, self.component_type) {
            (1, U8) => self.map(|bytes| u8::from_le_bytes(bytes).into()),
            (1, U16) => self.map(|bytes| u16::from_le_bytes(bytes).into()),
            (1, U32) => self.map(u32::from_le_bytes),
            _ => return Err(malformed!("indices must be unsigned scalars")),
        };
        Ok(indices.into_flattened())
    }

    fn map<T, const N: usize, const SIZE: usize>(&self, decode: impl Fn([u8; SIZE]) -> T) -> Vec<[T; N]> {
        self.bytes.as_chunks::<SIZE>().0.as_chunks::<N>().0.iter().map(|element| element.map(&decode)).collect()
    }
}
