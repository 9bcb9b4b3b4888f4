//! Borrowed views of a model's or an engine's vertex and index buffers.

use glam::{DMat4, Mat4};

/// One vertex buffer, the groups of triangles that use it, and where it sits. It borrows, and is checked when merged.
///
/// ```
/// use impinge::d3::{IndexGroup, MeshData, SubMesh};
///
/// // An engine's vertices: a texture coordinate, then the position.
/// let vertices: [[f32; 5]; 4] =
///     [[0., 0., 0., 0., 0.], [1., 0., 1., 0., 0.], [1., 1., 1., 1., 0.], [0., 1., 0., 1., 0.]];
/// let panel = SubMesh::from_bytes("panel", bytemuck::cast_slice(&vertices), 20, 8)
///     .with_group(IndexGroup::from_u16(&[0, 1, 2]).with_material("wood"))
///     .with_group(IndexGroup::from_u16(&[0, 2, 3]).with_material("iron"));
///
/// let merged = MeshData::merge([panel])?;
/// assert_eq!((merged.vertices.len(), merged.indices.len(), merged.parts.len()), (4, 2, 2));
/// # Ok::<(), impinge::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SubMesh<'a> {
    pub(super) name: &'a str,
    pub(super) vertices: &'a [u8],
    pub(super) stride: usize,
    pub(super) position_offset: usize,
    pub(super) groups: Vec<IndexGroup<'a>>,
    pub(super) transform: DMat4,
}

impl<'a> SubMesh<'a> {
    /// A sub-mesh over plain positions, with no triangles yet.
    pub fn new(name: &'a str, vertices: &'a [[f32; 3]]) -> Self {
        Self::from_bytes(name, bytemuck::cast_slice(vertices), size_of::<[f32; 3]>(), 0)
    }

    /// A sub-mesh over an interleaved buffer, which need not be aligned: vertex `i` has its position, three `f32` in
    /// the machine's byte order, at `i * stride + position_offset`.
    pub fn from_bytes(name: &'a str, vertices: &'a [u8], stride: usize, position_offset: usize) -> Self {
        Self { name, vertices, stride, position_offset, groups: Vec::new(), transform: DMat4::IDENTITY }
    }

    /// Adds a group of triangles, which becomes one [`Part`](super::Part).
    #[must_use]
    pub fn with_group(mut self, group: IndexGroup<'a>) -> Self {
        self.groups.push(group);
        self
    }

    /// Adds a group of triangles with no material.
    #[must_use]
    pub fn with_triangles(self, triangles: &'a [[u32; 3]]) -> Self {
        self.with_group(IndexGroup::new(triangles))
    }

    /// Places the sub-mesh by an affine transform. If that mirrors it, triangles are turned so as to keep facing out.
    #[must_use]
    pub fn with_transform(self, transform: impl Into<Mat4>) -> Self {
        self.with_transform_f64(transform.into().as_dmat4())
    }

    /// [`with_transform`](Self::with_transform) in double precision.
    #[must_use]
    pub fn with_transform_f64(mut self, transform: DMat4) -> Self {
        self.transform = transform;
        self
    }
}

/// Triangles of one material: three indices each, into their sub-mesh's vertices.
#[derive(Clone, Copy, Debug)]
pub struct IndexGroup<'a> {
    pub(super) material: &'a str,
    pub(super) indices: &'a [u8],
    pub(super) index_size: usize,
    /// First index and count.
    pub(super) range: Option<(usize, usize)>,
    pub(super) base_vertex: i32,
}

impl<'a> IndexGroup<'a> {
    /// A group of whole triangles.
    pub fn new(triangles: &'a [[u32; 3]]) -> Self {
        Self::from_u32(triangles.as_flattened())
    }

    /// A group over a list of 16-bit indices.
    pub fn from_u16(indices: &'a [u16]) -> Self {
        Self::from_u16_bytes(bytemuck::cast_slice(indices))
    }

    /// A group over a list of 32-bit indices.
    pub fn from_u32(indices: &'a [u32]) -> Self {
        Self::from_u32_bytes(bytemuck::cast_slice(indices))
    }

    /// A group over 16-bit indices in the machine's byte order, which need not be aligned.
    pub fn from_u16_bytes(indices: &'a [u8]) -> Self {
        Self { material: "", indices, index_size: size_of::<u16>(), range: None, base_vertex: 0 }
    }

    /// A group over 32-bit indices in the machine's byte order, which need not be aligned.
    pub fn from_u32_bytes(indices: &'a [u8]) -> Self {
        Self { index_size: size_of::<u32>(), ..Self::from_u16_bytes(indices) }
    }

    /// Names the group's material.
    #[must_use]
    pub fn with_material(mut self, material: &'a str) -> Self {
        self.material = material;
        self
    }

    /// Uses only `index_count` indices from `first_index` on, as an indexed draw call does.
    ///
    /// Such buffers are often shared by a whole scene. So a sub-mesh with a range or a base vertex brings only the
    /// vertices from the lowest to the highest that its groups use; any other brings its whole vertex buffer.
    #[must_use]
    pub fn with_range(mut self, first_index: usize, index_count: usize) -> Self {
        self.range = Some((first_index, index_count));
        self
    }

    /// Adds `base_vertex` to every index, as an indexed draw call does.
    #[must_use]
    pub fn with_base_vertex(mut self, base_vertex: i32) -> Self {
        self.base_vertex = base_vertex;
        self
    }
}
