//! Which instructions the kernels run on.

use std::cell::Cell;
use std::fmt;

use fearless_simd::{Level, Simd};

use crate::{Error, Result};

thread_local! {
    static SELECTED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// The level that kernels entered from this thread run at.
#[inline]
pub fn level() -> Level {
    SELECTED.get().unwrap_or_else(Level::new)
}

/// `dispatch!(level, simd => kernel(simd, ..))`. SSE4.2 gets no kernels of its own, and runs the baseline's: few
/// processors stop there, and they would add half again to every user's compile time.
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse4.2")))]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $kernel:expr) => {
        match $level {
            fearless_simd::Level::Avx512($simd) => $crate::lanes::dispatch!(@ $simd => $kernel),
            fearless_simd::Level::Avx2($simd) => $crate::lanes::dispatch!(@ $simd => $kernel),
            level => {
                let $simd = level.as_sse2().expect("x86-64 has SSE2");
                $crate::lanes::dispatch!(@ $simd => $kernel)
            }
        }
    };
    (@ $simd:ident => $kernel:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $kernel,
        )
    };
}
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse4.2")))]
pub(crate) use dispatch;
#[cfg(not(all(target_arch = "x86_64", not(target_feature = "sse4.2"))))]
pub(crate) use fearless_simd::dispatch;

/// Runs a job that another thread handed over, at that thread's level.
#[cfg(feature = "parallel")]
pub fn inherited<R>(level: Level, job: impl FnOnce() -> R) -> R {
    let own = SELECTED.replace(Some(level));
    let result = job();
    SELECTED.set(own);
    result
}

/// A family of vector instructions. Impinge picks the widest by itself, and all give the same bits, so choosing one
/// is only for tests and benchmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// What every processor of the target has: SSE2 on x86-64, Neon on 64-bit Arm.
    Baseline,
    /// AVX2.
    Avx2,
    /// AVX-512, as on Ice Lake, Zen 4 and later.
    Avx512,
}

impl InstructionSet {
    /// Those that this processor and this build can run, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Baseline, Self::Avx2, Self::Avx512].into_iter().filter(|set| set.level().is_some())
    }

    /// The one that calls from this thread use.
    pub fn current() -> Self {
        Self::reached_from(level())
    }

    /// Makes later calls from this thread use this one.
    pub fn select(self) -> Result<()> {
        SELECTED.set(Some(self.level().ok_or(Error::Unavailable(self))?));
        Ok(())
    }

    fn level(self) -> Option<Level> {
        let level = match self {
            Self::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2()?.level(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512()?.level(),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            _ => return None,
        };
        (Self::reached_from(level) == self).then_some(level)
    }

    /// What really runs at `level`: compiler flags such as `target-cpu` can raise or lower it.
    fn reached_from(level: Level) -> Self {
        match dispatch!(level, simd => simd.level()) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => Self::Avx2,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => Self::Avx512,
            _ => Self::Baseline,
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Baseline => "baseline",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}
