//! Many queries in one call.

use impinge::ColliderInfo;
use impinge::generic::{Pose, Ray};

use super::answers::{HitN, RayN, WorldHit};
use super::collider::PoseN;
use super::shape::ShapeN;
use super::world::WorldN;
use super::{D, VecN, Vector};
use crate::common::Found;
use crate::filter::{Filter, filtered};
use crate::pointer::{In, Out, given};
use crate::scratch::{Scratch, scratch};
use crate::status::{Result, Status, guard};

fn checked_rays(rays: &In<RayN>, count: usize) -> Result<Scratch<Ray<D>>> {
    let mut all = scratch!(Ray<D>);
    for ray in rays.items(count, "rays")? {
        all.list.push(ray.checked()?);
    }
    Ok(all)
}

/// The first hit of each ray. There are as many hits as rays.
#[unsafe(export_name = symbol!(world_cast_rays))]
pub extern "C" fn world_cast_rays(
    world: Option<&WorldN>,
    rays: In<RayN>,
    count: usize,
    filter: In<Filter>,
    hits: Out<HitN>,
) -> Status {
    guard(|| {
        let (world, rays) = (&given(world, "world")?.inner, checked_rays(&rays, count)?);
        let mut all = scratch!(Option<WorldHit>);
        filtered(&filter, |filter| world.cast_rays(&rays.list, filter, &mut all.list))?;
        hits.put_all("hits", all.list.drain(..).map(HitN::in_world))
    })
}

/// Whether each ray meets any collider. There are as many answers as rays.
#[unsafe(export_name = symbol!(world_cast_rays_any))]
pub extern "C" fn world_cast_rays_any(
    world: Option<&WorldN>,
    rays: In<RayN>,
    count: usize,
    filter: In<Filter>,
    answers: Out<bool>,
) -> Status {
    guard(|| {
        let (world, rays) = (&given(world, "world")?.inner, checked_rays(&rays, count)?);
        let mut all = scratch!(bool);
        filtered(&filter, |filter| world.cast_rays_any(&rays.list, filter, &mut all.list))?;
        answers.put_all("answers", all.list.drain(..))
    })
}

/// The first hit of a shape for each pose and motion. There are count of each.
#[unsafe(export_name = symbol!(world_cast_shapes))]
pub extern "C" fn world_cast_shapes(
    world: Option<&WorldN>,
    shape: Option<&ShapeN>,
    poses: In<PoseN>,
    motions: In<VecN>,
    count: usize,
    filter: In<Filter>,
    hits: Out<HitN>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        let casts =
            poses.items(count, "poses")?.map(Pose::from).zip(motions.items(count, "motions")?.map(Vector::from));
        let (casts, mut all) = (scratch!((Pose<D>, Vector)).filled(casts), scratch!(Option<WorldHit>));
        filtered(&filter, |filter| world.cast_shapes(shape, &casts.list, filter, &mut all.list))??;
        hits.put_all("hits", all.list.drain(..).map(HitN::in_world))
    })
}

/// The nearest point of any collider to each point. There are as many hits as points.
#[unsafe(export_name = symbol!(world_closest_points))]
pub extern "C" fn world_closest_points(
    world: Option<&WorldN>,
    points: In<VecN>,
    count: usize,
    max_distance: f32,
    filter: In<Filter>,
    hits: Out<HitN>,
) -> Status {
    guard(|| {
        let world = &given(world, "world")?.inner;
        let points = scratch!(Vector).filled(points.items(count, "points")?.map(Vector::from));
        let mut all = scratch!(Option<WorldHit>);
        filtered(&filter, |filter| world.closest_points(&points.list, max_distance, filter, &mut all.list))??;
        hits.put_all("hits", all.list.drain(..).map(HitN::in_world))
    })
}

/// Lists the colliders that a shape overlaps at each pose, in order of poses and then of ids.
#[unsafe(export_name = symbol!(world_overlaps_each))]
pub extern "C" fn world_overlaps_each(
    world: Option<&WorldN>,
    shape: Option<&ShapeN>,
    poses: In<PoseN>,
    pose_count: usize,
    filter: In<Filter>,
    found: Out<Found>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        let poses = scratch!(Pose<D>).filled(poses.items(pose_count, "poses")?.map(Pose::from));
        let mut all = scratch!((usize, ColliderInfo));
        filtered(&filter, |filter| world.overlaps_each(shape, &poses.list, filter, &mut all.list))??;
        found.put_list(capacity, &count, all.list.drain(..).map(|(query, info)| Found { query, collider: info.into() }))
    })
}
