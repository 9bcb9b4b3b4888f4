//! Worlds, what they hold, and snapshots.

use impinge::generic::{Collider, World};
use impinge::{Events, Layer, LayerMask, LayerMatrix};

use super::D;
use super::answers::LineN;
use super::collider::ColliderN;
use super::events::PairN;
use super::shape::ShapeN;
use crate::common::{Id, Layers, checked_id};
use crate::pointer::{In, Out, given};
use crate::scratch::scratch;
use crate::status::{Result, Status, guard};

/// Colliders on layers. Any number of threads may use a const one at once.
pub struct WorldN {
    pub(crate) inner: World<D>,
    pub(super) events: Events<D>,
    /// The exits and then the enters, as C reads them.
    pub(super) pairs: Vec<PairN>,
}

fn get(world: Option<&WorldN>, id: Id) -> Result<Collider<D>> {
    let id = checked_id(id)?;
    Ok(given(world, "world")?.inner.get(id).ok_or(impinge::Error::StaleId(id))?)
}

/// An empty world, in which each layer of a makes events with each layer of b. Pass 0 and 0 for no pair at all.
#[unsafe(export_name = symbol!(world_new))]
pub extern "C" fn world_new(a: Layers, b: Layers, result: Out<Option<Box<WorldN>>>) -> Status {
    guard(|| {
        let mut matrix = LayerMatrix::none();
        set_pairs(&mut matrix, a, b, true);
        result.create(|| Ok(WorldN { inner: World::new(matrix), events: Events::new(), pairs: Vec::new() }))
    })
}

/// Frees a world. Null is ignored.
#[unsafe(export_name = symbol!(world_free))]
pub extern "C" fn world_free(world: Option<Box<WorldN>>) {
    drop(world);
}

fn set_pairs(matrix: &mut LayerMatrix, a: Layers, b: Layers, on: bool) {
    for a in LayerMask::from_bits(a).iter() {
        LayerMask::from_bits(b).iter().for_each(|b| matrix.set(a, b, on));
    }
}

/// Says whether each layer of a makes events with each layer of b. The next update follows it.
#[unsafe(export_name = symbol!(world_set_matrix))]
pub extern "C" fn world_set_matrix(world: Option<&mut WorldN>, a: Layers, b: Layers, on: bool) -> Status {
    guard(|| {
        set_pairs(given(world, "world")?.inner.matrix_mut(), a, b, on);
        Ok(())
    })
}

/// The layers that a layer makes events with.
#[unsafe(export_name = symbol!(world_matrix_row))]
pub extern "C" fn world_matrix_row(world: Option<&WorldN>, layer: u32, row: Out<Layers>) -> Status {
    guard(|| row.put("row", given(world, "world")?.inner.matrix().row(Layer::try_new(layer)?).bits()))
}

/// Adds a collider. Queries see it at once, and its enters come at the next update.
#[unsafe(export_name = symbol!(world_insert))]
pub extern "C" fn world_insert(world: Option<&mut WorldN>, collider: In<ColliderN>, id: Out<Id>) -> Status {
    guard(|| {
        let inserted =
            id.check("id").and_then(|()| Ok(given(world, "world")?.inner.insert(collider.versioned()?.checked()?)?));
        id.put("id", inserted.as_ref().map_or(0, |id| id.to_bits()))?;
        inserted.map(drop)
    })
}

/// Removes a collider. Its exits come at the next update. One that is already gone is no error.
#[unsafe(export_name = symbol!(world_remove))]
pub extern "C" fn world_remove(world: Option<&mut WorldN>, id: Id) -> Status {
    guard(|| {
        given(world, "world")?.inner.remove(checked_id(id)?);
        Ok(())
    })
}

/// Removes every collider. Their exits come at the next update.
#[unsafe(export_name = symbol!(world_clear))]
pub extern "C" fn world_clear(world: Option<&mut WorldN>) -> Status {
    guard(|| {
        given(world, "world")?.inner.clear();
        Ok(())
    })
}

/// Whether an id names a collider.
#[unsafe(export_name = symbol!(world_contains))]
pub extern "C" fn world_contains(world: Option<&WorldN>, id: Id, answer: Out<bool>) -> Status {
    guard(|| {
        let world = &given(world, "world")?.inner;
        answer.put("answer", impinge::ColliderId::from_bits(id).is_some_and(|id| world.contains(id)))
    })
}

/// A collider as it is now, with a null shape.
#[unsafe(export_name = symbol!(world_get))]
pub extern "C" fn world_get(world: Option<&WorldN>, id: Id, collider: Out<ColliderN>) -> Status {
    guard(|| collider.put("collider", ColliderN::without_shape(&get(world, id)?)))
}

/// A new handle to a collider's shape.
#[unsafe(export_name = symbol!(world_shape))]
pub extern "C" fn world_shape(world: Option<&WorldN>, id: Id, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(get(world, id)?.shape))))
}

/// Lists every collider, disabled ones too, in order of ids.
#[unsafe(export_name = symbol!(world_ids))]
pub extern "C" fn world_ids(world: Option<&WorldN>, ids: Out<Id>, capacity: usize, count: Out<usize>) -> Status {
    guard(|| {
        let mut all = scratch!(Id).filled(given(world, "world")?.inner.iter().map(|(id, _)| id.to_bits()));
        ids.put_list(capacity, &count, all.list.drain(..))
    })
}

/// Lists the lines that outline each enabled collider on these layers, for the game to draw.
#[unsafe(export_name = symbol!(world_outline))]
pub extern "C" fn world_outline(
    world: Option<&WorldN>,
    layers: Layers,
    lines: Out<LineN>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let mut all = scratch!(LineN);
        given(world, "world")?.inner.outline(LayerMask::from_bits(layers), |collider, from, to| {
            all.list.push(LineN { collider: collider.into(), from: from.into(), to: to.into() });
        });
        lines.put_list(capacity, &count, all.list.drain(..))
    })
}

/// Makes target a snapshot of source, or restores it from one: the same ids, future ids and pending exits. It reuses
/// target's memory, and leaves the enters and exits of target's last update as they are.
#[unsafe(export_name = symbol!(world_copy))]
pub extern "C" fn world_copy(mut target: Out<WorldN>, source: In<WorldN>) -> Status {
    guard(|| {
        target.handle("target", &[&source])?.inner.clone_from(&source.handle("source")?.inner);
        Ok(())
    })
}

/// Makes target the world a share of the way, from 0 to 1, from one snapshot to a later one, for queries.
#[unsafe(export_name = symbol!(world_interpolate))]
pub extern "C" fn world_interpolate(mut target: Out<WorldN>, past: In<WorldN>, next: In<WorldN>, share: f32) -> Status {
    guard(|| {
        let target = &mut target.handle("target", &[&past, &next])?.inner;
        Ok(target.interpolate_from(&past.handle("past")?.inner, &next.handle("next")?.inner, share)?)
    })
}
