//! The ids, constants and small structs that both dimensions share.

use impinge::ColliderId;

use crate::status::{Failure, Result};

/// Names one collider of one world and of its snapshots. 0 is never valid, and a removed collider's id stays stale.
pub type Id = u64;
/// A set of layers: bit i stands for layer i. See IMPINGE_LAYER.
pub type Layers = u64;

/// A triangle, part or cell that a hit does not have.
pub const NO_INDEX: u32 = 0xffff_ffff;

/// Collider flag: it makes events but blocks no character, and queries skip it unless they ask for triggers.
pub const TRIGGER: u32 = 1;
/// Collider flag: updates also test the path that it took, so that it cannot tunnel.
pub const SWEPT: u32 = 2;
/// Collider flag: it makes no events, and no query finds it.
pub const DISABLED: u32 = 4;

/// The pairs that began to overlap at the last update.
pub const PAIRS_ENTERED: u32 = 0;
/// The pairs that overlapped at both of the last two updates.
pub const PAIRS_STAYED: u32 = 1;
/// The pairs that ended at the last update.
pub const PAIRS_EXITED: u32 = 2;
/// For each collider that entered anything, the pair that it entered first: a bullet's wall, not the monster behind.
pub const PAIRS_FIRST_HITS: u32 = 3;

/// The pair is not an exit.
pub const EXIT_NONE: u32 = 0;
/// The two no longer overlap.
pub const EXIT_PARTED: u32 = 1;
/// One was removed.
pub const EXIT_REMOVED: u32 = 2;
/// One was disabled.
pub const EXIT_DISABLED: u32 = 3;
/// One moved to a layer that does not meet the other's.
pub const EXIT_LAYER_CHANGED: u32 = 4;
/// Their layers no longer meet.
pub const EXIT_MATRIX_CHANGED: u32 = 5;

/// The most points in a contact.
pub const MAX_CONTACT_POINTS: usize = 8;
/// The most hits in a character's movement.
pub const MAX_MOVEMENT_HITS: usize = 8;

/// Which collider an event or a hit is about.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Info {
    /// Its id.
    pub id: Id,
    /// The number that the game gave it.
    pub user_data: u64,
    /// Its layer.
    pub layer: u32,
}

impl From<impinge::ColliderInfo> for Info {
    #[inline]
    fn from(info: impinge::ColliderInfo) -> Self {
        Self { id: info.id.to_bits(), user_data: info.user_data, layer: info.layer.index() as u32 }
    }
}

/// A collider that one query of a batch found.
#[repr(C)]
pub struct Found {
    /// The query's place in the batch.
    pub query: usize,
    /// The collider.
    pub collider: Info,
}

#[inline]
pub(crate) fn checked_id(id: Id) -> Result<ColliderId> {
    ColliderId::from_bits(id).ok_or_else(|| Failure::no_id(id))
}
