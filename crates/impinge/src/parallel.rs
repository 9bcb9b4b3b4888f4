//! Work that the `parallel` feature shares out on the caller's rayon pool. Without it, the same work runs in order.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

#[cfg(feature = "parallel")]
use crate::lanes::inherited;

pub const ENABLED: bool = cfg!(feature = "parallel");

/// Runs two jobs.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    cfg_select! {
        feature = "parallel" => {{
            let level = crate::lanes::level();
            rayon::join(|| inherited(level, first), || inherited(level, second))
        }}
        _ => (first(), second()),
    }
}

/// Calls `job(first item's place, chunk)` for each chunk of `size` items. A single chunk stays on this thread.
pub fn map_chunks<T: Sync, R: Send>(items: &[T], size: usize, job: impl Fn(usize, &[T]) -> R + Sync) -> Vec<R> {
    let job = |(chunk, items)| job(chunk * size, items);
    #[cfg(feature = "parallel")]
    if items.len() > size {
        let level = crate::lanes::level();
        return items.par_chunks(size).enumerate().map(|chunk| inherited(level, || job(chunk))).collect();
    }
    items.chunks(size).enumerate().map(job).collect()
}

/// Like [`map_chunks`], for jobs that change their chunks. It allocates nothing.
pub fn each_chunk_mut<T: Send>(items: &mut [T], size: usize, job: impl Fn(usize, &mut [T]) + Sync) {
    let job = |(chunk, items)| job(chunk * size, items);
    #[cfg(feature = "parallel")]
    if items.len() > size && threads() > 1 {
        let level = crate::lanes::level();
        return items.par_chunks_mut(size).enumerate().for_each(|chunk| inherited(level, || job(chunk)));
    }
    items.chunks_mut(size).enumerate().for_each(job);
}

/// The most shares that [`each_share`] takes.
pub const MAX_SHARES: usize = 8;

/// Runs a job for each of a few shares of some work. On a thread of the pool, the first stays there.
pub fn each_share<T: Send>(shares: impl Iterator<Item = T>, job: impl Fn(T) + Sync) {
    let mut shares: arrayvec::ArrayVec<_, MAX_SHARES> = shares.map(Some).collect();
    each_chunk_mut(&mut shares, 1, |_, share| share[0].take().into_iter().for_each(&job));
}

/// How many jobs can run at once.
pub fn threads() -> usize {
    cfg_select! {
        feature = "parallel" => rayon::current_num_threads(),
        _ => 1,
    }
}
