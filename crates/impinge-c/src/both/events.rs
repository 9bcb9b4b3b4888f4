//! Updates, and the pairs that they find.

use impinge::{ExitReason, LayerMask, Pair};

use super::answers::{ContactN, SeparationN};
use super::world::WorldN;
use super::{D, VecN};
use crate::common::{
    EXIT_DISABLED, EXIT_LAYER_CHANGED, EXIT_MATRIX_CHANGED, EXIT_NONE, EXIT_PARTED, EXIT_REMOVED, Id, Info, Layers,
    PAIRS_ENTERED, PAIRS_EXITED, PAIRS_FIRST_HITS, PAIRS_STAYED, checked_id,
};
use crate::pointer::{Out, given};
use crate::scratch::scratch;
use crate::status::{Failure, Result, Status, guard};

/// Two colliders that began to overlap, still do, or have parted.
#[repr(C)]
pub struct PairN {
    /// The one with the lower id, unless the pair was picked by layer.
    pub a: Info,
    /// The other.
    pub b: Info,
    /// Why it ended: an IMPINGE_EXIT_ constant.
    pub reason: u32,
    /// Whether a swept collider's path led to this enter. If not, the next three are zero.
    pub has_impact: bool,
    /// How far into the frame the two first touched, from 0 to 1.
    pub fraction: f32,
    /// Where, in world space.
    pub point: VecN,
    /// The unit normal of b's surface, which faces a.
    pub normal: VecN,
}

impl From<Pair<D>> for PairN {
    #[inline]
    fn from(pair: Pair<D>) -> Self {
        let (fraction, point, normal) =
            pair.impact.map(|impact| (impact.fraction, impact.point.into(), impact.normal.into())).unwrap_or_default();
        let reason = match pair.reason {
            None => EXIT_NONE,
            Some(ExitReason::Removed) => EXIT_REMOVED,
            Some(ExitReason::Disabled) => EXIT_DISABLED,
            Some(ExitReason::LayerChanged) => EXIT_LAYER_CHANGED,
            Some(ExitReason::MatrixChanged) => EXIT_MATRIX_CHANGED,
            Some(_) => EXIT_PARTED,
        };
        Self { a: pair.a.into(), b: pair.b.into(), reason, has_impact: pair.impact.is_some(), fraction, point, normal }
    }
}

/// The exits and enters of one update, in order of ids. The arrays belong to the world, and last until its next update
/// or its end. The world may change while they are read.
#[repr(C)]
pub struct EventsN {
    /// The pairs that ended, each side as the update before saw it.
    pub exited: *const PairN,
    /// How many ended.
    pub exited_count: usize,
    /// The pairs that began to overlap.
    pub entered: *const PairN,
    /// How many began.
    pub entered_count: usize,
}

fn living(world: &impinge::generic::World<D>, id: Id) -> Result<impinge::ColliderId> {
    let id = checked_id(id)?;
    Ok(world.info(id).ok_or(impinge::Error::StaleId(id))?.id)
}

/// Compares the poses of this moment with those at the last update, and says what changed. Call it once a frame.
#[unsafe(export_name = symbol!(world_update))]
pub extern "C" fn world_update(world: Option<&mut WorldN>, events: Out<EventsN>) -> Status {
    guard(|| {
        let world = given(world, "world")?;
        events.check("events")?;
        world.inner.update(&mut world.events);
        world.pairs.clear();
        world.pairs.extend(world.events.iter().map(PairN::from));
        let (exited, entered) = world.pairs.split_at(world.events.exited().len());
        let (exited_count, entered_count) = (exited.len(), entered.len());
        events
            .put("events", EventsN { exited: exited.as_ptr(), exited_count, entered: entered.as_ptr(), entered_count })
    })
}

/// Lists the pairs of one kind (an IMPINGE_PAIRS_ constant) with one collider on a and the other on b, that way round.
/// First hits are found across all layers, and then those on b are listed.
#[unsafe(export_name = symbol!(world_pairs))]
pub extern "C" fn world_pairs(
    world: Option<&WorldN>,
    kind: u32,
    a: Layers,
    b: Layers,
    pairs: Out<PairN>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let WorldN { inner, events, .. } = given(world, "world")?;
        let (a, b, all) = (LayerMask::from_bits(a), LayerMask::from_bits(b), scratch!(Pair<D>));
        let mut all = match kind {
            PAIRS_ENTERED => all.filled(events.entered().between(a, b)),
            PAIRS_STAYED => all.filled(inner.stayed().between(a, b)),
            PAIRS_EXITED => all.filled(events.exited().between(a, b)),
            PAIRS_FIRST_HITS => all.filled(events.entered().first_hits(a).filter(|pair| b.contains(pair.b.layer))),
            _ => return Err(Failure::unknown("kind", kind)),
        };
        pairs.put_list(capacity, &count, all.list.drain(..).map(PairN::from))
    })
}

/// Lists the colliders that have entered this one and not exited.
#[unsafe(export_name = symbol!(world_overlapping))]
pub extern "C" fn world_overlapping(
    world: Option<&WorldN>,
    id: Id,
    found: Out<Info>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let mut all = scratch!(Info).filled(given(world, "world")?.inner.overlapping(checked_id(id)?).map(Info::from));
        found.put_list(capacity, &count, all.list.drain(..))
    })
}

/// How two colliders overlap now, whatever their layers.
#[unsafe(export_name = symbol!(world_contact))]
pub extern "C" fn world_contact(world: Option<&WorldN>, a: Id, b: Id, contact: Out<ContactN>) -> Status {
    guard(|| {
        let world = &given(world, "world")?.inner;
        contact.put("contact", ContactN::new(world.contact(living(world, a)?, living(world, b)?)))
    })
}

/// The gap between two colliders now, if it is within max_distance.
#[unsafe(export_name = symbol!(world_distance))]
pub extern "C" fn world_distance(
    world: Option<&WorldN>,
    a: Id,
    b: Id,
    max_distance: f32,
    gap: Out<SeparationN>,
) -> Status {
    guard(|| {
        let world = &given(world, "world")?.inner;
        gap.put("gap", SeparationN::new(world.distance(living(world, a)?, living(world, b)?, max_distance)?))
    })
}
