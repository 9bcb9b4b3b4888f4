//! Copying one sub-mesh onto the end of the merged arrays.

use std::ops::Range;

use bytemuck::{Pod, pod_read_unaligned};
use glam::{DMat4, DVec3, DVec4};

use super::fault::{check_size, check_vertices};
use super::{IndexGroup, MeshData, MeshFault, Part, SubMesh};
use crate::tolerance;

const POSITION_SIZE: usize = size_of::<[f32; 3]>();

impl SubMesh<'_> {
    /// Appends the vertices, triangles and parts. After an error, `merged` is fit only to be dropped.
    pub(super) fn append_to(&self, merged: &mut MeshData) -> Result<(), MeshFault> {
        let vertex_count = self.vertex_count()?;
        let mirrored = self.is_mirrored()?;
        let first_triangle = merged.indices.len();
        for (place, group) in self.groups.iter().enumerate() {
            let start = merged.indices.len();
            let bytes = group.bytes(place)?;
            check_size(vertex_count, start + bytes.len() / (3 * group.index_size))?;
            let read = if group.index_size == size_of::<u16>() { read_triangles::<u16> } else { read_triangles::<u32> };
            read(bytes, &mut merged.indices);
            rebase(&mut merged.indices[start..], group.base_vertex, vertex_count, start - first_triangle)?;
            merged.parts.push(Part::new(self.name, group.material, start as u32..merged.indices.len() as u32));
        }

        let triangles = &mut merged.indices[first_triangle..];
        let shares_buffer = self.groups.iter().any(|group| group.range.is_some() || group.base_vertex != 0);
        let used = if shares_buffer { index_span(triangles) } else { 0..vertex_count };
        let first_vertex = merged.vertices.len();
        check_size(first_vertex + used.len(), 0)?;
        let shift = (first_vertex as u32).wrapping_sub(used.start as u32);
        triangles.as_flattened_mut().iter_mut().for_each(|index| *index = index.wrapping_add(shift));
        if mirrored {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }

        let positions = used.clone().map(|vertex| self.position(vertex));
        if self.transform == DMat4::IDENTITY {
            merged.vertices.extend(positions);
        } else {
            merged.vertices.extend(positions.map(|position| transformed(&self.transform, position)));
        }
        check_vertices(&merged.vertices[first_vertex..], used.start)
    }

    /// The buffer may end straight after its last position.
    fn vertex_count(&self) -> Result<usize, MeshFault> {
        let (stride, offset) = (self.stride, self.position_offset);
        match offset.checked_add(POSITION_SIZE) {
            Some(end) if end <= stride => Ok(self.vertices.len().checked_sub(end).map_or(0, |rest| rest / stride + 1)),
            _ => Err(MeshFault::Stride { stride, offset }),
        }
    }

    fn position(&self, vertex: usize) -> [f32; 3] {
        pod_read_unaligned(&self.vertices[vertex * self.stride + self.position_offset..][..POSITION_SIZE])
    }

    fn is_mirrored(&self) -> Result<bool, MeshFault> {
        let matrix = &self.transform;
        if !matrix.is_finite() || !matrix.row(3).abs_diff_eq(DVec4::W, tolerance::AFFINE) {
            return Err(MeshFault::Transform);
        }
        Ok(matrix.x_axis.truncate().cross(matrix.y_axis.truncate()).dot(matrix.z_axis.truncate()) < 0.0)
    }
}

impl<'a> IndexGroup<'a> {
    /// The indices in use, as a whole number of triangles.
    fn bytes(&self, group: usize) -> Result<&'a [u8], MeshFault> {
        let mut bytes = self.indices;
        if let Some((first, count)) = self.range {
            let indices = bytes.len() / self.index_size;
            if first > indices || count > indices - first {
                return Err(MeshFault::Range { group, first, count, indices });
            }
            bytes = &bytes[first * self.index_size..][..count * self.index_size];
        }
        if !bytes.len().is_multiple_of(3 * self.index_size) {
            return Err(MeshFault::PartialTriangle { group, bytes: bytes.len() });
        }
        Ok(bytes)
    }
}

fn read_triangles<Index: Pod + Into<u32>>(bytes: &[u8], triangles: &mut Vec<[u32; 3]>) {
    let chunks = bytes.chunks_exact(size_of::<[Index; 3]>());
    triangles.extend(chunks.map(|chunk| pod_read_unaligned::<[Index; 3]>(chunk).map(Into::into)));
}

fn rebase(triangles: &mut [[u32; 3]], base: i32, vertex_count: usize, first: usize) -> Result<(), MeshFault> {
    check_indices(triangles, base, vertex_count, first)?;
    if base != 0 {
        triangles.as_flattened_mut().iter_mut().for_each(|index| *index = index.wrapping_add_signed(base));
    }
    Ok(())
}

/// Finds the first index that names no vertex once `base` is added. `first` is the number of `triangles[0]`.
pub(super) fn check_indices(triangles: &[[u32; 3]], base: i32, vertices: usize, first: usize) -> Result<(), MeshFault> {
    let rebased = |index: u32| i64::from(index) + i64::from(base);
    let exists = |index: u32| (0..vertices as i64).contains(&rebased(index));
    if index_extremes(triangles).is_none_or(|(lowest, highest)| exists(lowest) && exists(highest)) {
        return Ok(());
    }
    let indices = triangles.as_flattened();
    indices
        .iter()
        .position(|&index| !exists(index))
        .map_or(Ok(()), |at| Err(MeshFault::Index { triangle: first + at / 3, index: rebased(indices[at]), vertices }))
}

fn index_extremes(triangles: &[[u32; 3]]) -> Option<(u32, u32)> {
    let widen = |(lowest, highest): (u32, u32), &index: &u32| (lowest.min(index), highest.max(index));
    (!triangles.is_empty()).then(|| triangles.as_flattened().iter().fold((u32::MAX, 0), widen))
}

fn index_span(triangles: &[[u32; 3]]) -> Range<usize> {
    index_extremes(triangles).map_or(0..0, |(lowest, highest)| lowest as usize..highest as usize + 1)
}

/// Sums in a fixed order in f64 and rounds once, so that every platform gets the same bits.
fn transformed(matrix: &DMat4, position: [f32; 3]) -> [f32; 3] {
    let [x, y, z] = position.map(f64::from);
    let moved: DVec3 = (matrix.x_axis * x + matrix.y_axis * y + matrix.z_axis * z + matrix.w_axis).truncate();
    moved.as_vec3().to_array()
}
