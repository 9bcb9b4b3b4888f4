//! What differs in two dimensions.

#[path = "shapes.rs"]
mod shapes;
#[path = "world.rs"]
pub mod world;

use std::collections::HashSet;

use impinge::Result;
use impinge::d2::{self as space, Shape, Vec2 as Vector};
use interface::{Kind, Query, Rotation, Run, Scene};

fn vector([x, y, _]: [f32; 3]) -> Vector {
    Vector::new(x, y)
}

fn rotation(rotation: &Rotation) -> f32 {
    rotation.angle
}

fn special_shape(shape: &interface::Shape) -> Result<Shape> {
    match shape.kind {
        Kind::Box => Shape::rect(vector(shape.half) * 2.0),
        Kind::Ball => Shape::circle(shape.radius),
        Kind::Polyline => Shape::polyline(shape.points.iter().copied().map(vector)),
        _ => {
            let cell = |tile: &interface::Body| [0, 1].map(|axis| tile.pose.position[axis] as u32);
            let solid: HashSet<_> = shape.children.iter().map(cell).collect();
            Shape::tiles([shape.side; 2], Vector::ONE, |cell| solid.contains(&cell))
        }
    }
}

fn refit<'a>(_: &Scene, _: &'a [Query]) -> Option<Run<'a>> {
    None
}
