//! A ray against a shape.

use super::{Leaf, Scope, keep_nearest};
use crate::convex::{Convex, lift};
use crate::hit::Hit;
use crate::ray::Ray;
use crate::shape::{Concave, Form, Geometry, Placed};
use crate::space::Vector;
use crate::tolerance;
use crate::tree::STOP;

#[inline(always)]
pub fn cast_ray<D: Geometry>(shape: &Placed<D>, ray: &Ray<D>) -> Option<Hit<D>> {
    if matches!(shape.shape.0, Form::Compound(_)) { in_compound(shape, &{ *ray }) } else { first_hit(shape, ray) }
}

#[inline(never)]
fn in_compound<D: Geometry>(shape: &Placed<D>, ray: &Ray<D>) -> Option<Hit<D>> {
    let mut best: Option<Hit<D>> = None;
    each_leaf_along(shape, ray, &mut |leaf, length| {
        let found = leaf.placed.cast_ray(Ray { length, ..*ray }).map(|hit| Hit { part: leaf.part, ..hit });
        found.map_or(length, |hit| keep_nearest(&mut best, hit))
    });
    best
}

pub fn cast_ray_any<D: Geometry>(shape: &Placed<D>, ray: &Ray<D>) -> bool {
    each_leaf_along(shape, ray, &mut |leaf, length| {
        let hits = match leaf.concave() {
            Some(concave) => concave.cast_ray_any(&leaf.placed.frame, *ray),
            None => leaf.placed.cast_ray(*ray).is_some(),
        };
        if hits { STOP } else { length }
    }) < 0.0
}

pub fn each_ray_hit<D: Geometry>(shape: &Placed<D>, ray: &Ray<D>, visit: &mut dyn FnMut(Hit<D>)) {
    each_leaf_along(shape, ray, &mut |leaf, length| {
        let mut visit = |hit: Hit<D>| visit(Hit { part: leaf.part.or(hit.part), ..hit });
        match leaf.concave() {
            Some(concave) => concave.each_ray_hit(&leaf.placed.frame, *ray, &mut visit),
            None => leaf.placed.cast_ray(*ray).into_iter().for_each(visit),
        }
        length
    });
}

#[inline]
fn each_leaf_along<D: Geometry>(shape: &Placed<D>, ray: &Ray<D>, visit: &mut dyn FnMut(&Leaf<D>, f32) -> f32) -> f32 {
    let start = || Convex::point(lift(ray.origin), D::AXES == 2);
    shape.each_leaf(start, Scope::Along(lift(ray.direction)), ray.length, visit)
}

/// On a shape that is not a compound.
#[inline(always)]
fn first_hit<D: Geometry>(shape: &Placed<D>, ray: &Ray<D>) -> Option<Hit<D>> {
    if let Form::Concave(concave) = &shape.shape.0 {
        return concave.cast_ray(&shape.frame, *ray);
    }
    let entry = shape.simple()?.entry(ray.origin - shape.frame.origin, ray.direction);
    if entry.starts_inside {
        return Some(Hit::from_inside(ray));
    } else if !entry.hits(ray.length) {
        return None;
    }
    // Adding zero leaves one kind of zero.
    let (distance, mut normal) = (entry.distance + 0.0, entry.unit_normal().unwrap_or(-ray.direction));
    // A hull is entered in its own space, and the way back can tip a face's normal away from a ray along it.
    let away = normal.dot(ray.direction);
    if matches!(shape.shape.0, Form::Hull(_)) && away > 0.0 {
        std::hint::cold_path();
        normal -= ray.direction * (away + tolerance::BOUNDS_SLACK);
    }
    Some(Hit::new(distance, ray.point_at(distance), normal))
}
