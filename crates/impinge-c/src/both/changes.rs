//! Changes to colliders.

use impinge::generic::Pose;
use impinge::{ColliderId, Layer};

use super::collider::PoseN;
use super::shape::ShapeN;
use super::world::WorldN;
use super::{D, VecN};
use crate::common::{Id, checked_id};
use crate::pointer::{In, given};
use crate::status::{Failure, Status, guard};

/// A number that is no id becomes one that is never valid. The world then refuses the whole batch, and the numbers need
/// no pass of their own.
#[inline(always)]
fn id_or_stale(number: Id) -> ColliderId {
    ColliderId::from_bits(number).or(ColliderId::from_bits(Id::MAX)).expect("the last number is an id")
}

/// Why a batch was refused: for the first number that is no id, if there is one.
#[cold]
fn refusal(mut numbers: impl Iterator<Item = Id>, error: impinge::Error) -> Failure {
    numbers.find_map(|number| checked_id(number).err()).unwrap_or_else(|| error.into())
}

/// Moves a collider. Giving it the position that it has costs next to nothing.
#[unsafe(export_name = symbol!(world_set_position))]
pub extern "C" fn world_set_position(world: Option<&mut WorldN>, id: Id, position: VecN) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_position(checked_id(id)?, position)?))
}

/// Moves and turns a collider.
#[unsafe(export_name = symbol!(world_set_pose))]
pub extern "C" fn world_set_pose(world: Option<&mut WorldN>, id: Id, pose: PoseN) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_pose(checked_id(id)?, pose)?))
}

/// Moves many colliders, or on an error none. Strides are in bytes, and 0 means packed, so ids and positions can be
/// read straight from the game's own objects.
#[unsafe(export_name = symbol!(world_set_positions))]
pub extern "C" fn world_set_positions(
    world: Option<&mut WorldN>,
    count: usize,
    ids: In<Id>,
    id_stride: usize,
    positions: In<VecN>,
    stride: usize,
) -> Status {
    guard(|| {
        let (ids, world) = (ids.strided(count, id_stride, "ids")?, &mut given(world, "world")?.inner);
        let moves = ids.clone().map(id_or_stale).zip(positions.strided(count, stride, "positions")?);
        world.set_positions(moves).map_err(|error| refusal(ids, error))
    })
}

/// Moves and turns many colliders, or on an error none. Strides are in bytes, and 0 means packed.
#[unsafe(export_name = symbol!(world_set_poses))]
pub extern "C" fn world_set_poses(
    world: Option<&mut WorldN>,
    count: usize,
    ids: In<Id>,
    id_stride: usize,
    poses: In<PoseN>,
    stride: usize,
) -> Status {
    guard(|| {
        let (ids, world) = (ids.strided(count, id_stride, "ids")?, &mut given(world, "world")?.inner);
        let moves = ids.clone().map(id_or_stale).zip(poses.strided(count, stride, "poses")?);
        world.set_poses(moves).map_err(|error| refusal(ids, error))
    })
}

/// Puts a collider somewhere with no path between: it does not sweep, and moves no character.
#[unsafe(export_name = symbol!(world_teleport))]
pub extern "C" fn world_teleport(world: Option<&mut WorldN>, id: Id, pose: PoseN) -> Status {
    guard(|| Ok(given(world, "world")?.inner.teleport(checked_id(id)?, Pose::<D>::from(pose))?))
}

/// Gives a collider another shape.
#[unsafe(export_name = symbol!(world_set_shape))]
pub extern "C" fn world_set_shape(world: Option<&mut WorldN>, id: Id, shape: Option<&ShapeN>) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_shape(checked_id(id)?, given(shape, "shape")?.0.clone())?))
}

/// Gives a collider another scale.
#[unsafe(export_name = symbol!(world_set_scale))]
pub extern "C" fn world_set_scale(world: Option<&mut WorldN>, id: Id, scale: VecN) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_scale(checked_id(id)?, scale)?))
}

/// Gives a collider another offset.
#[unsafe(export_name = symbol!(world_set_offset))]
pub extern "C" fn world_set_offset(world: Option<&mut WorldN>, id: Id, offset: PoseN) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_offset(checked_id(id)?, offset)?))
}

/// Moves a collider to another layer.
#[unsafe(export_name = symbol!(world_set_layer))]
pub extern "C" fn world_set_layer(world: Option<&mut WorldN>, id: Id, layer: u32) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_layer(checked_id(id)?, Layer::try_new(layer)?)?))
}

/// Gives a collider other user data.
#[unsafe(export_name = symbol!(world_set_user_data))]
pub extern "C" fn world_set_user_data(world: Option<&mut WorldN>, id: Id, user_data: u64) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_user_data(checked_id(id)?, user_data)?))
}

/// Gives a collider another owner, or with 0 none.
#[unsafe(export_name = symbol!(world_set_owner))]
pub extern "C" fn world_set_owner(world: Option<&mut WorldN>, id: Id, owner: u64) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_owner(checked_id(id)?, (owner != 0).then_some(owner))?))
}

/// Says whether a collider is a trigger.
#[unsafe(export_name = symbol!(world_set_trigger))]
pub extern "C" fn world_set_trigger(world: Option<&mut WorldN>, id: Id, is_trigger: bool) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_trigger(checked_id(id)?, is_trigger)?))
}

/// Enables or disables a collider. It keeps its id.
#[unsafe(export_name = symbol!(world_set_enabled))]
pub extern "C" fn world_set_enabled(world: Option<&mut WorldN>, id: Id, is_enabled: bool) -> Status {
    guard(|| Ok(given(world, "world")?.inner.set_enabled(checked_id(id)?, is_enabled)?))
}

/// Subtracts origin from every position. Nothing sweeps for it.
#[unsafe(export_name = symbol!(world_shift_origin))]
pub extern "C" fn world_shift_origin(world: Option<&mut WorldN>, origin: VecN) -> Status {
    guard(|| Ok(given(world, "world")?.inner.shift_origin(origin)?))
}
