//! What is the same in both dimensions.

use std::cell::Cell;
use std::ffi::c_void;
use std::thread::LocalKey;

use impinge::{ColliderId, LayerMask};

use crate::pointer::{In, Versioned};
use crate::status::{ERROR_STALE_ID, Failure, Result};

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

/// Which colliders a query may find. Start from impinge_filter().
#[repr(C)]
pub struct Filter {
    /// The size of this struct.
    pub size: u32,
    /// Not 0 to find triggers too.
    pub finds_triggers: u32,
    /// The layers to look on.
    pub layers: Layers,
    /// A collider to skip, such as the shooter, or 0.
    pub skipped_id: Id,
    /// An owner whose colliders to skip, or 0.
    pub skipped_owner: u64,
    /// Null, or says whether a collider may be found. It must not throw or change the world. A batch in a parallel
    /// build calls it from several threads.
    pub predicate: Option<extern "C" fn(collider: Info, context: *const c_void) -> bool>,
    /// Passed to the predicate.
    pub context: In<c_void>,
}

impl Versioned for Filter {
    const NAME: &str = "the filter";
}

/// The filter for every collider on these layers, except triggers.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_filter(layers: Layers) -> Filter {
    let size = size_of::<Filter>() as u32;
    Filter { size, finds_triggers: 0, layers, skipped_id: 0, skipped_owner: 0, predicate: None, context: In::NULL }
}

/// Runs a query with the library's form of a filter.
#[inline]
pub(crate) fn filtered<R>(filter: &In<Filter>, query: impl FnOnce(impinge::Filter) -> R) -> Result<R> {
    let given = filter.versioned()?;
    let passes = |info: impinge::ColliderInfo| {
        given.predicate.is_none_or(|predicate| predicate(info.into(), given.context.address()))
    };
    let mut filter = impinge::Filter::new(LayerMask::from_bits(given.layers));
    if given.finds_triggers != 0 {
        filter = filter.with_triggers();
    }
    if let Some(id) = ColliderId::from_bits(given.skipped_id) {
        filter = filter.skipping(id);
    }
    if given.skipped_owner != 0 {
        filter = filter.skipping_owner(given.skipped_owner);
    }
    if given.predicate.is_some() {
        filter = filter.with_predicate(&passes);
    }
    Ok(query(filter))
}

#[inline]
pub(crate) fn checked_id(id: Id) -> Result<ColliderId> {
    ColliderId::from_bits(id).ok_or_else(|| Failure::new(ERROR_STALE_ID, format_args!("{id} is no collider's id")))
}

/// An empty list that keeps its memory from call to call, so that steady frames do not allocate.
pub(crate) struct Scratch<T: 'static> {
    pub(crate) list: Vec<T>,
    home: &'static LocalKey<Cell<Vec<T>>>,
}

impl<T> Scratch<T> {
    pub(crate) fn take(home: &'static LocalKey<Cell<Vec<T>>>) -> Self {
        Self { list: home.try_with(Cell::take).unwrap_or_default(), home }
    }

    pub(crate) fn filled(mut self, items: impl Iterator<Item = T>) -> Self {
        self.list.extend(items);
        self
    }
}

impl<T> Drop for Scratch<T> {
    fn drop(&mut self) {
        self.list.clear();
        let _ = self.home.try_with(|home| home.set(std::mem::take(&mut self.list)));
    }
}

macro_rules! scratch {
    ($item:ty) => {{
        thread_local!(static HOME: std::cell::Cell<Vec<$item>> = const { std::cell::Cell::new(Vec::new()) });
        $crate::common::Scratch::take(&HOME)
    }};
}
pub(crate) use scratch;
