//! Impinge as a contender, through its public interface only.
#![allow(clippy::duplicate_mod, reason = "`d2` and `d3` have one interface, so its adapter is compiled twice")]

mod d2;
mod d3;

use std::sync::Arc;

use impinge::d3::{MeshData, Part};
use interface::{Contender, Scene, Shape};

pub fn load(scene: &Arc<Scene>) -> Box<dyn Contender> {
    let loaded = if scene.dimensions == 2 { d2::world::load(scene) } else { d3::world::load(scene) };
    loaded.unwrap_or_else(|error| panic!("Impinge refuses the scene: {error}"))
}

pub fn mesh_data(shape: &Shape) -> MeshData {
    let parts = vec![Part::new("", "", 0..shape.triangles.len() as u32)];
    MeshData { vertices: shape.points.to_vec(), indices: shape.triangles.to_vec(), parts }
}
