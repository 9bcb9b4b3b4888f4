//! Parry's shapes and poses for a scene.

use interface::{Body, Frame, Kind, Scene};

use super::engine::prelude::{Cuboid, Pose, SharedShape, Vector};
use super::{rotation, special_shape, vector};

pub fn pose(pose: &interface::Pose) -> Pose {
    Pose::from_parts(vector(pose.position), rotation(&pose.rotation))
}

pub fn moved_pose(before: Pose, frame: &Frame, mover: usize) -> Pose {
    Pose::from_parts(vector(frame.positions[mover]), frame.rotations.get(mover).map_or(before.rotation, rotation))
}

pub fn points(shape: &interface::Shape) -> Vec<Vector> {
    shape.points.iter().copied().map(vector).collect()
}

pub fn shapes(scene: &Scene) -> Option<Vec<SharedShape>> {
    let mut made: Vec<SharedShape> = Vec::with_capacity(scene.shapes.len());
    for shape in scene.shapes.iter() {
        let child = |child: &Body| (pose(&child.pose), made[child.shape as usize].clone());
        made.push(match shape.kind {
            Kind::Box => SharedShape::new(Cuboid::new(vector(shape.half))),
            Kind::Ball => SharedShape::ball(shape.radius),
            Kind::Capsule => SharedShape::capsule_y(shape.half[1], shape.radius),
            Kind::Hull => SharedShape::convex_hull(&points(shape))?,
            Kind::Mesh => SharedShape::trimesh(points(shape), shape.triangles.to_vec()).ok()?,
            Kind::Compound => SharedShape::compound(shape.children.iter().map(child).collect()),
            _ => special_shape(shape, points(shape))?,
        });
    }
    Some(made)
}

/// Parry has no scale, so a scaled mesh is a copy.
pub fn shape_of(body: &Body, shapes: &[SharedShape]) -> SharedShape {
    let shape = &shapes[body.shape as usize];
    match shape.as_trimesh() {
        Some(mesh) if body.scale != 1.0 => SharedShape::new(mesh.clone().scaled(Vector::splat(body.scale))),
        _ => shape.clone(),
    }
}
