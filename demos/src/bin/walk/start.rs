//! Finds somewhere to stand in a model that the game knows nothing about.

use impinge::Result;
use impinge::d3::{MeshData, Ray, RayHit, Shape, Vec3, World};

use crate::{HEIGHT, MODEL};

/// Open ground near the model's middle or, if it has none, the floor in front of it.
pub fn find(world: &World, model: &MeshData) -> Result<Vec3> {
    let bounds = model.bounds();
    let top = bounds.centre().with_y(bounds.max.y + 1.0);
    let mut steps: Vec<_> = (-15..=15).flat_map(|x| (-15..=15).map(move |z| (x, z))).collect();
    steps.sort_by_key(|(x, z)| x * x + z * z);

    let mut hits = Vec::new();
    for (x, z) in steps {
        let origin = top + Vec3::new(x as f32, 0.0, z as f32) * bounds.size() / 32.0;
        world.cast_ray_all(Ray::new(origin, Vec3::NEG_Y, f32::INFINITY)?, MODEL, &mut hits);
        // Lowest first: a room's floor comes before its roof.
        for hit in hits.iter().rev() {
            if faces_up(model, hit) && is_open(world, hit.point)? {
                return Ok(hit.point);
            }
        }
    }
    Ok(Vec3::new(top.x, bounds.min.y, bounds.max.z + 2.0))
}

/// A hit's normal faces the ray, so only the triangle tells a floor from the bottom of a closed box.
fn faces_up(model: &MeshData, hit: &RayHit) -> bool {
    hit.triangle.is_some_and(|triangle| {
        let [a, b, c] = model.indices[triangle as usize].map(|vertex| Vec3::from(model.vertices[vertex as usize]));
        (b - a).cross(c - a).normalize_or_zero().y > 0.9
    })
}

/// Whether there is ground and headroom for a step in each direction.
fn is_open(world: &World, feet: Vec3) -> Result<bool> {
    let waist = feet + Vec3::Y * HEIGHT / 2.0;
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        if !world.cast_ray_any(Ray::new(waist + side * 0.6, Vec3::NEG_Y, HEIGHT * 0.7)?, MODEL) {
            return Ok(false);
        }
    }
    Ok(!world.overlaps_any(&Shape::capsule(HEIGHT, 0.6)?, waist + Vec3::Y * 0.1, MODEL)?)
}
