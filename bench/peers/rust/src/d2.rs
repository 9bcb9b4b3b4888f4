//! What Rapier and Parry do in their own way in two dimensions.

#[path = "double_loop.rs"]
pub mod double_loop;
#[path = "parry.rs"]
mod parry;
#[path = "rapier.rs"]
pub mod rapier;
#[path = "shapes.rs"]
mod shapes;

use engine::prelude::{IVector, Rotation, SharedShape, Vector};
use interface::{Kind, Shape};
use rapier2d as engine;

fn vector([x, y, _]: [f32; 3]) -> Vector {
    Vector::new(x, y)
}

fn rotation(rotation: &interface::Rotation) -> Rotation {
    let [_, _, z, w] = rotation.quaternion;
    Rotation::from_cos_sin_unchecked(w * w - z * z, 2.0 * w * z)
}

fn special_shape(shape: &Shape, points: Vec<Vector>) -> Option<SharedShape> {
    let cells = shape.children.iter().map(|tile| vector(tile.pose.position).as_ivec2());
    match shape.kind {
        Kind::Polyline => Some(SharedShape::polyline(points, None)),
        Kind::Tiles => Some(SharedShape::voxels(Vector::ONE, &cells.collect::<Vec<IVector>>())),
        _ => None,
    }
}
