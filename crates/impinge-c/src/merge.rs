//! An engine's own buffers in, two flat arrays out.

use std::ffi::{CString, c_char, c_void};

use impinge::d3;
use impinge::glam::Mat4;

use crate::pointer::{In, Out, Versioned, given};
use crate::status::{ERROR_ARGUMENT, Failure, Result, Status, c_text, guard};

/// Triangles as two flat arrays, with named parts: what a mesh collider is cooked from.
pub struct MeshData {
    pub(crate) inner: d3::MeshData,
    /// Each part's name and material.
    names: Vec<[CString; 2]>,
}

impl From<d3::MeshData> for MeshData {
    fn from(inner: d3::MeshData) -> Self {
        Self { names: inner.parts.iter().map(|part| [c_text(&part.name), c_text(&part.material)]).collect(), inner }
    }
}

/// Triangles of one material, three indices each. Start from impinge_index_group().
#[repr(C)]
pub struct IndexGroup {
    /// The size of this struct.
    pub size: u32,
    /// The bytes of one index: 2 or 4.
    pub index_size: u32,
    /// The index buffer.
    pub indices: In<c_void>,
    /// The first index to use, as in an indexed draw call.
    pub first_index: usize,
    /// How many to use.
    pub index_count: usize,
    /// The material's name, or null.
    pub material: In<c_char>,
    /// Added to every index.
    pub base_vertex: i32,
}

impl Versioned for IndexGroup {
    const NAME: &str = "an index group";
}

/// One vertex buffer, the groups that use it, and where it sits. Start from impinge_sub_mesh().
#[repr(C)]
pub struct SubMesh {
    /// The size of this struct.
    pub size: u32,
    /// Its name, or null.
    pub name: In<c_char>,
    /// The vertex buffer.
    pub vertices: In<c_void>,
    /// Its length in bytes.
    pub vertex_bytes: usize,
    /// The bytes from one vertex to the next.
    pub stride: usize,
    /// Where in a vertex its position is, as three floats.
    pub position_offset: usize,
    /// Each becomes one part.
    pub groups: In<IndexGroup>,
    /// How many groups there are.
    pub group_count: usize,
    /// An affine matrix with its translation at 12 to 14, as in DirectXMath and GLM. Mirroring keeps faces outward.
    pub transform: [f32; 16],
}

impl Versioned for SubMesh {
    const NAME: &str = "a sub-mesh";
}

/// The arrays of a merged mesh. They last as long as it does.
#[repr(C)]
pub struct MeshArrays {
    /// Three floats a vertex.
    pub vertices: *const f32,
    /// How many vertices there are.
    pub vertex_count: usize,
    /// Three indices a triangle.
    pub indices: *const u32,
    /// How many triangles there are.
    pub triangle_count: usize,
    /// How many parts there are.
    pub part_count: usize,
}

/// A run of triangles from one group of one sub-mesh. Its texts last as long as the merged mesh does.
#[repr(C)]
pub struct Part {
    /// The name of the sub-mesh, or of the model's node.
    pub name: *const c_char,
    /// The material's name, which may be empty.
    pub material: *const c_char,
    /// Where its triangles begin.
    pub first_triangle: u32,
    /// How many it has.
    pub triangle_count: u32,
}

impl IndexGroup {
    fn checked<'call>(&self) -> Result<d3::IndexGroup<'call>> {
        let from_bytes = match self.index_size {
            2 => d3::IndexGroup::from_u16_bytes,
            4 => d3::IndexGroup::from_u32_bytes,
            size => return Err(Failure::new(ERROR_ARGUMENT, format_args!("index_size is {size}, but must be 2 or 4"))),
        };
        let length = self.first_index.saturating_add(self.index_count).saturating_mul(self.index_size as usize);
        Ok(from_bytes(self.indices.bytes(length, "indices")?)
            .with_range(self.first_index, self.index_count)
            .with_base_vertex(self.base_vertex)
            .with_material(self.material.text_or_empty("a material's name")?))
    }
}

impl SubMesh {
    fn checked<'call>(&self) -> Result<d3::SubMesh<'call>> {
        let name = self.name.text_or_empty("a sub-mesh's name")?;
        let vertices = self.vertices.bytes(self.vertex_bytes, "vertices")?;
        let bare = d3::SubMesh::from_bytes(name, vertices, self.stride, self.position_offset)
            .with_transform(Mat4::from_cols_array(&self.transform));
        self.groups
            .each_versioned(self.group_count)?
            .try_fold(bare, |so_far, group| Ok(so_far.with_group(group?.checked()?)))
    }
}

/// A group over a whole index buffer, whose indices have 2 or 4 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_index_group(indices: In<c_void>, index_count: usize, index_size: u32) -> IndexGroup {
    let size = size_of::<IndexGroup>() as u32;
    IndexGroup { size, index_size, indices, first_index: 0, index_count, material: In::NULL, base_vertex: 0 }
}

/// An untransformed sub-mesh whose vertices begin with their position.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_sub_mesh(
    vertices: In<c_void>,
    vertex_bytes: usize,
    stride: usize,
    groups: In<IndexGroup>,
    group_count: usize,
) -> SubMesh {
    let (size, transform) = (size_of::<SubMesh>() as u32, Mat4::IDENTITY.to_cols_array());
    SubMesh { size, name: In::NULL, vertices, vertex_bytes, stride, position_offset: 0, groups, group_count, transform }
}

/// Concatenates sub-meshes. Each brings its vertices from the lowest to the highest that its groups use.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_merge(sub_meshes: In<SubMesh>, count: usize, result: Out<Option<Box<MeshData>>>) -> Status {
    guard(|| {
        result.create(|| {
            let checked = sub_meshes.each_versioned(count)?.map(|sub_mesh| sub_mesh?.checked());
            Ok(d3::MeshData::merge(checked.collect::<Result<Vec<_>>>()?)?.into())
        })
    })
}

/// A merged mesh's arrays, which PhysX and other engines take as they are.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_mesh_data_arrays(data: Option<&MeshData>, arrays: Out<MeshArrays>) -> Status {
    guard(|| {
        let data = &given(data, "data")?.inner;
        let result = MeshArrays {
            vertices: data.vertices.as_ptr().cast(),
            vertex_count: data.vertices.len(),
            indices: data.indices.as_ptr().cast(),
            triangle_count: data.indices.len(),
            part_count: data.parts.len(),
        };
        arrays.put("arrays", result)
    })
}

/// One part of a merged mesh, such as a hit's.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_mesh_data_part(data: Option<&MeshData>, index: u32, part: Out<Part>) -> Status {
    guard(|| {
        let MeshData { inner, names } = given(data, "data")?;
        let Some([name, material]) = names.get(index as usize) else {
            return Err(Failure::new(ERROR_ARGUMENT, format_args!("there is no part {index} among {}", names.len())));
        };
        let triangles = &inner.parts[index as usize].triangles;
        let (first_triangle, triangle_count) = (triangles.start, triangles.end - triangles.start);
        part.put("part", Part { name: name.as_ptr(), material: material.as_ptr(), first_triangle, triangle_count })
    })
}

/// Frees a merged mesh. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_mesh_data_free(data: Option<Box<MeshData>>) {
    drop(data);
}
