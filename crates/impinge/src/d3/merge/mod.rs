//! Merging sub-meshes into the two flat arrays that a mesh collider is cooked from.

mod append;
mod fault;
mod mesh_data;
mod sub_mesh;

pub use fault::MeshFault;
pub use mesh_data::{MeshData, Part, has_area};
pub use sub_mesh::{IndexGroup, SubMesh};
