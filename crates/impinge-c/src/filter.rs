//! The filter that queries take.

use std::ffi::c_void;

use impinge::{ColliderId, LayerMask};

use crate::common::{Id, Info, Layers};
use crate::pointer::{In, Versioned};
use crate::status::Result;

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
