//! What differs in three dimensions.

#[path = "shapes.rs"]
mod shapes;
#[path = "world.rs"]
pub mod world;

use impinge::Result;
use impinge::d3::{self as space, HeightField, Mesh, Quat, Shape, Vec3 as Vector};
use interface::{Kind, Query, Rotation, Run, Scene};

use super::mesh_data;

fn vector(point: [f32; 3]) -> Vector {
    point.into()
}

fn rotation(rotation: &Rotation) -> Quat {
    Quat::from_array(rotation.quaternion)
}

fn special_shape(shape: &interface::Shape) -> Result<Shape> {
    match shape.kind {
        Kind::Box => Shape::cuboid(vector(shape.half) * 2.0),
        Kind::Ball => Shape::sphere(shape.radius),
        Kind::Cylinder => Shape::cylinder(shape.half[1] * 2.0, shape.radius),
        Kind::HeightField => {
            let heights: Vec<_> = shape.points.iter().map(|point| point[1]).collect();
            Ok(Shape::height_field(HeightField::new([shape.side; 2], &heights, [1.0; 2])?))
        }
        _ => Ok(Shape::mesh(Mesh::new(&mesh_data(shape))?)),
    }
}

fn refit<'a>(scene: &Scene, queries: &'a [Query]) -> Option<Run<'a>> {
    let stages = [1, 0].map(|shape| mesh_data(&scene.shapes[shape]));
    let mut mesh = Mesh::new(&stages[1]).ok()?;
    Some(Box::new(move |answers| {
        stages.iter().for_each(|data| mesh.refit(data).expect("the triangles are the same"));
        let shape = Shape::mesh(mesh.clone());
        let placed = shape.at(Vector::ZERO).expect("the origin is a place");
        for (answer, query) in answers.iter_mut().zip(queries) {
            *answer = shapes::travel(placed.cast_ray(shapes::ray(query)).map(|hit| hit.distance));
        }
    }))
}
