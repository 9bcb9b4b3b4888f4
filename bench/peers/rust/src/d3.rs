//! What Rapier and Parry do in their own way in three dimensions.

#[path = "double_loop.rs"]
pub mod double_loop;
#[path = "parry.rs"]
mod parry;
#[path = "rapier.rs"]
pub mod rapier;
#[path = "shapes.rs"]
mod shapes;

use engine::parry::utils::Array2;
use engine::prelude::{Rotation, SharedShape, Vector};
use interface::{Kind, Shape};
use rapier3d as engine;

fn vector(point: [f32; 3]) -> Vector {
    point.into()
}

fn rotation(rotation: &interface::Rotation) -> Rotation {
    Rotation::from_array(rotation.quaternion)
}

fn special_shape(shape: &Shape, points: Vec<Vector>) -> Option<SharedShape> {
    let side = shape.side as usize;
    match shape.kind {
        Kind::Cylinder => Some(SharedShape::cylinder(shape.half[1], shape.radius)),
        Kind::HeightField => {
            let heights = Array2::from_fn(side, side, |row, column| points[row * side + column].y);
            Some(SharedShape::heightfield(heights, Vector::new((side - 1) as f32, 1.0, (side - 1) as f32)))
        }
        _ => None,
    }
}
