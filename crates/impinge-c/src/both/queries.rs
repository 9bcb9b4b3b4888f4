//! Single queries against a world.

use impinge::ColliderInfo;

use super::VecN;
use super::answers::{HitN, RayN, WorldHit};
use super::collider::PoseN;
use super::shape::ShapeN;
use super::world::WorldN;
use crate::common::Info;
use crate::filter::{Filter, filtered};
use crate::pointer::{In, Out, given};
use crate::scratch::scratch;
use crate::status::{Status, guard};

/// The first collider that a ray meets.
#[unsafe(export_name = symbol!(world_cast_ray))]
pub extern "C" fn world_cast_ray(world: Option<&WorldN>, ray: RayN, filter: In<Filter>, hit: Out<HitN>) -> Status {
    guard(|| {
        let (world, ray) = (&given(world, "world")?.inner, ray.checked()?);
        hit.put("hit", HitN::in_world(filtered(&filter, |filter| world.cast_ray(ray, filter))?))
    })
}

/// Whether a ray meets any collider. For lines of sight, it is quicker than finding the first.
#[unsafe(export_name = symbol!(world_cast_ray_any))]
pub extern "C" fn world_cast_ray_any(
    world: Option<&WorldN>,
    ray: RayN,
    filter: In<Filter>,
    answer: Out<bool>,
) -> Status {
    guard(|| {
        let (world, ray) = (&given(world, "world")?.inner, ray.checked()?);
        answer.put("answer", filtered(&filter, |filter| world.cast_ray_any(ray, filter))?)
    })
}

/// Lists all that a ray meets, nearest first.
#[unsafe(export_name = symbol!(world_cast_ray_all))]
pub extern "C" fn world_cast_ray_all(
    world: Option<&WorldN>,
    ray: RayN,
    filter: In<Filter>,
    hits: Out<HitN>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let (world, ray) = (&given(world, "world")?.inner, ray.checked()?);
        let mut all = scratch!(WorldHit);
        filtered(&filter, |filter| world.cast_ray_all(ray, filter, &mut all.list))?;
        hits.put_list(capacity, &count, all.list.drain(..).map(Some).map(HitN::in_world))
    })
}

/// The first collider that a shape meets as it moves from pose by motion.
#[unsafe(export_name = symbol!(world_cast_shape))]
pub extern "C" fn world_cast_shape(
    world: Option<&WorldN>,
    shape: Option<&ShapeN>,
    pose: PoseN,
    motion: VecN,
    filter: In<Filter>,
    hit: Out<HitN>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        hit.put("hit", HitN::in_world(filtered(&filter, |filter| world.cast_shape(shape, pose, motion, filter))??))
    })
}

/// Lists the first hit on each collider that a moving shape meets, nearest first.
#[unsafe(export_name = symbol!(world_cast_shape_all))]
pub extern "C" fn world_cast_shape_all(
    world: Option<&WorldN>,
    shape: Option<&ShapeN>,
    pose: PoseN,
    motion: VecN,
    filter: In<Filter>,
    hits: Out<HitN>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        let mut all = scratch!(WorldHit);
        filtered(&filter, |filter| world.cast_shape_all(shape, pose, motion, filter, &mut all.list))??;
        hits.put_list(capacity, &count, all.list.drain(..).map(Some).map(HitN::in_world))
    })
}

/// The point of any collider that is nearest to a point, within max_distance, which may be INFINITY.
#[unsafe(export_name = symbol!(world_closest_point))]
pub extern "C" fn world_closest_point(
    world: Option<&WorldN>,
    point: VecN,
    max_distance: f32,
    filter: In<Filter>,
    hit: Out<HitN>,
) -> Status {
    guard(|| {
        let world = &given(world, "world")?.inner;
        hit.put("hit", HitN::in_world(filtered(&filter, |filter| world.closest_point(point, max_distance, filter))??))
    })
}

/// The point of any collider that is nearest to a shape, within max_distance.
#[unsafe(export_name = symbol!(world_closest_to_shape))]
pub extern "C" fn world_closest_to_shape(
    world: Option<&WorldN>,
    shape: Option<&ShapeN>,
    pose: PoseN,
    max_distance: f32,
    filter: In<Filter>,
    hit: Out<HitN>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        hit.put(
            "hit",
            HitN::in_world(filtered(&filter, |filter| world.closest_to_shape(shape, pose, max_distance, filter))??),
        )
    })
}

/// Lists the colliders that a shape overlaps, in order of ids.
#[unsafe(export_name = symbol!(world_overlaps))]
pub extern "C" fn world_overlaps(
    world: Option<&WorldN>,
    shape: Option<&ShapeN>,
    pose: PoseN,
    filter: In<Filter>,
    found: Out<Info>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        let mut all = scratch!(ColliderInfo);
        filtered(&filter, |filter| world.overlaps(shape, pose, filter, &mut all.list))??;
        found.put_list(capacity, &count, all.list.drain(..).map(Info::from))
    })
}

/// Whether a shape overlaps any collider.
#[unsafe(export_name = symbol!(world_overlaps_any))]
pub extern "C" fn world_overlaps_any(
    world: Option<&WorldN>,
    shape: Option<&ShapeN>,
    pose: PoseN,
    filter: In<Filter>,
    answer: Out<bool>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        answer.put("answer", filtered(&filter, |filter| world.overlaps_any(shape, pose, filter))??)
    })
}

/// Lists the colliders that hold a point, in order of ids.
#[unsafe(export_name = symbol!(world_containing))]
pub extern "C" fn world_containing(
    world: Option<&WorldN>,
    point: VecN,
    filter: In<Filter>,
    found: Out<Info>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let world = &given(world, "world")?.inner;
        let mut all = scratch!(ColliderInfo);
        filtered(&filter, |filter| world.containing(point, filter, &mut all.list))??;
        found.put_list(capacity, &count, all.list.drain(..).map(Info::from))
    })
}
