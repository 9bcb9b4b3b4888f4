//! What a call can refuse. A call that returns an error has changed nothing.

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite, or outside the range that its role allows.
    #[error("{name} is {value:?}, but must be {expected}")]
    BadNumber {
        /// The number's role, such as "position".
        name: &'static str,
        /// The offending number, or component.
        value: f32,
        /// The allowed range, in words.
        expected: &'static str,
    },

    /// There is more of something than [`limits`](crate::limits) allows.
    #[error("{count} {what} are more than the limit of {limit}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How many there would be.
        count: u64,
        /// How many there may be.
        limit: u64,
    },

    /// A mesh's vertices, indices or parts are unusable.
    #[error("{subject}: {fault}")]
    Mesh {
        /// The sub-mesh at fault, by place and name, or "mesh".
        subject: Box<str>,
        /// What is wrong with it.
        fault: Box<crate::d3::MeshFault>,
    },

    /// Bytes are not a sound cooked file.
    #[error("{0}")]
    Cooked(crate::d3::CookedFault),

    /// A mesh that should be solid has no inside.
    #[error("the mesh is not closed at {edges} of its edges, such as the one from {:?} to {:?}", edge[0], edge[1])]
    NotClosed {
        /// How many edges have an odd number of triangles.
        edges: u32,
        /// The ends of one of them.
        edge: [[f32; 3]; 2],
    },

    /// A height field has too few samples, or not one height for each.
    #[error("{heights} heights do not make a field of {columns} by {rows} samples, with at least 2 each way")]
    HeightCount {
        /// The samples along X.
        columns: u32,
        /// The samples along Z.
        rows: u32,
        /// How many heights were given.
        heights: usize,
    },

    /// A height field's sample is NaN, infinite or too far out.
    #[error("the height in column {column}, row {row} is {value:?}, but must be between -1e9 and 1e9")]
    BadHeight {
        /// The sample's place along X.
        column: u32,
        /// Its place along Z.
        row: u32,
        /// Its height.
        value: f32,
    },

    /// A layer's index is 64 or more.
    #[error("layer {0} does not exist: layers are 0 to 63")]
    BadLayer(u32),

    /// An id names no collider of this world.
    #[error("collider {0} has been removed, or belongs to another world")]
    StaleId(crate::ColliderId),

    /// A scale would squash a round shape or shear a rotated one.
    #[error("the scale would {0}")]
    BadScale(&'static str),

    /// A shape cannot be made from this input, or is not of the kind that a call changes.
    #[error("{0}")]
    BadShape(&'static str),

    /// A cell is outside its grid.
    #[error("cell {cell:?} is outside a grid of {} by {}", counts[0], counts[1])]
    BadCell {
        /// The column and row that were asked for.
        cell: [u32; 2],
        /// How many columns and rows there are.
        counts: [u32; 2],
    },

    /// A character's collider is a mesh, a grid, a polyline or a compound.
    #[error("a character's shape must be convex: a box, a ball, a capsule, a cylinder or a hull")]
    NotConvex,

    /// This processor, or this build, lacks an instruction set.
    #[error("{0} is not available here")]
    Unavailable(crate::InstructionSet),
}
