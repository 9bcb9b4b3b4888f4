//! What can be wrong with a mesh's vertices, indices and parts.

use crate::Error;
use crate::limits::{MAX_COORDINATE, MAX_TRIANGLES, is_coordinate};

/// Why a mesh was refused. Elements are counted from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshFault {
    /// A position is NaN, infinite or too far out, after its transform.
    #[error("vertex {vertex} is at {position:?}, but coordinates must be finite and within {MAX_COORDINATE:e} of 0")]
    Vertex {
        /// The vertex's place in its buffer.
        vertex: usize,
        /// Where it lies.
        position: [f32; 3],
    },
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} uses vertex {index}, but there are {vertices} vertices")]
    Index {
        /// The triangle's place in its sub-mesh when merging, else in the whole mesh.
        triangle: usize,
        /// The index, with any base vertex added.
        index: i64,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A group's indices end inside a triangle.
    #[error("group {group} has {bytes} bytes of indices, which is not a whole number of triangles")]
    PartialTriangle {
        /// The group's place in its sub-mesh.
        group: usize,
        /// The size of its indices.
        bytes: usize,
    },
    /// A group's range reaches past its index buffer.
    #[error("group {group} takes {count} indices from index {first}, but its buffer holds {indices}")]
    Range {
        /// The group's place in its sub-mesh.
        group: usize,
        /// The first index asked for.
        first: usize,
        /// How many were asked for.
        count: usize,
        /// How many the buffer holds.
        indices: usize,
    },
    /// A position does not fit inside one vertex.
    #[error("a 12-byte position at offset {offset} does not fit in a vertex stride of {stride} bytes")]
    Stride {
        /// Bytes from one vertex to the next.
        stride: usize,
        /// Bytes from a vertex's start to its position.
        offset: usize,
    },
    /// A transform is not finite, or not affine.
    #[error("the transform must be finite, with its translation at elements 12 to 14 and 0, 0, 0, 1 at 3, 7, 11, 15")]
    Transform,
    /// The parts leave a gap, overlap, or do not end with the triangles.
    #[error("the parts must cover all triangles once and in order, but do not at triangle {triangle}")]
    Parts {
        /// Where the cover breaks.
        triangle: usize,
    },
    /// There is not one triangle.
    #[error("there are no triangles")]
    NoTriangles,
    /// Every triangle is a point or a line.
    #[error("all {triangles} triangles have zero area")]
    NoArea {
        /// How many there are.
        triangles: usize,
    },
    /// There are more triangles than one mesh can hold.
    #[error("{triangles} triangles are more than the limit of {MAX_TRIANGLES}")]
    TooManyTriangles {
        /// How many there are, at least.
        triangles: usize,
    },
    /// There are more vertices than 32-bit indices can reach.
    #[error("{vertices} vertices are more than 32-bit indices can reach")]
    TooManyVertices {
        /// How many there are, at least.
        vertices: usize,
    },
}

impl MeshFault {
    /// Blames the sub-mesh or part at `place`, by name if it has one.
    pub(super) fn at(self, place: usize, name: &str) -> Error {
        let subject = if name.is_empty() { format!("sub-mesh {place}") } else { format!("sub-mesh {place} {name:?}") };
        Error::Mesh { subject: subject.into(), fault: Box::new(self) }
    }

    /// Blames the mesh as a whole.
    pub(super) fn anywhere(self) -> Error {
        Error::Mesh { subject: "mesh".into(), fault: Box::new(self) }
    }
}

/// Finds the first position that is not finite or lies too far out. `first` is the number of `vertices[0]`.
pub(super) fn check_vertices(vertices: &[[f32; 3]], first: usize) -> Result<(), MeshFault> {
    let in_range = |coordinates: &[f32]| coordinates.iter().fold(true, |ok, c| ok & is_coordinate(*c));
    // Without an early exit the usual, clean case is one wide pass.
    if in_range(vertices.as_flattened()) {
        return Ok(());
    }
    let bad = vertices.iter().position(|vertex| !in_range(vertex));
    bad.map_or(Ok(()), |at| Err(MeshFault::Vertex { vertex: first + at, position: vertices[at] }))
}

/// Refuses a mesh that is too large for the library's indices.
pub(super) fn check_size(vertices: usize, triangles: usize) -> Result<(), MeshFault> {
    if triangles > MAX_TRIANGLES {
        return Err(MeshFault::TooManyTriangles { triangles });
    }
    u32::try_from(vertices).map(drop).map_err(|_| MeshFault::TooManyVertices { vertices })
}
