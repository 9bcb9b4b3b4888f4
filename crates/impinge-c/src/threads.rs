//! The threads of a parallel build.

use crate::status::{ERROR_UNAVAILABLE, Failure, Status, guard};

/// Says how many threads share large updates, batches, crowds and cooking; 0 is one a core, as without this call.
/// Call it once, before any other. It fails unless the library was built with IMPINGE_PARALLEL.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_set_thread_count(count: u32) -> Status {
    guard(|| {
        let started = cfg_select! {
            feature = "parallel" => rayon::ThreadPoolBuilder::new().num_threads(count as usize).build_global(),
            _ => Err("the library was built without IMPINGE_PARALLEL"),
        };
        started.map_err(|cause| Failure::new(ERROR_UNAVAILABLE, format_args!("cannot start {count} threads: {cause}")))
    })
}
