//! Sixteen numbers at a time, on whichever instruction set the processor has.
//!
//! A kernel is generic over `S: Simd`, and is either `#[inline(always)]` or, where it is large, `#[simd]`. Closures in
//! kernels are `#[inline(always)]` too. [`wide!`] enters one. For equal bits everywhere, a value that reaches a result
//! never comes from `min`, `max`, `mul_add`, a sum across lanes or an approximation: use [`Select`] and [`Ordered`].

mod axes;
mod bytes;
mod columns;
mod gather;
mod instruction_set;
mod list;
mod lookup;
mod vector;

pub(crate) use axes::narrow;
pub use axes::{across_lanes, by_axis, later_axis};
pub use bytes::{lookup_bytes, pick_bytes};
pub use columns::Columns;
pub use fearless_simd::prelude::*;
pub use fearless_simd_macros::simd;
pub use gather::gather;
pub(crate) use instruction_set::dispatch;
#[cfg(feature = "parallel")]
pub use instruction_set::inherited;
pub use instruction_set::{InstructionSet, level};
pub use list::pour;
pub use lookup::{MAX_TABLE, lookup, register};
pub(crate) use vector::each_axis;
pub use vector::{Wide, WideOf};

pub const LANES: usize = 16;
/// Every lane, as bits.
pub const ALL_LANES: u64 = (1 << LANES) - 1;

pub type Floats<S> = fearless_simd::f32x16<S>;
pub type Ints<S> = fearless_simd::u32x16<S>;
pub type Mask<S> = fearless_simd::mask32x16<S>;

/// As many numbers as one register holds. A long kernel keeps its values in registers at this width, and only there.
pub type Native<S> = <S as Simd>::f32s;

/// [`Floats`] or [`Native`], for a kernel whose results do not depend on how many lanes it has.
pub trait Lanes: SimdFloat<Self::Simd, Element = f32> {
    type Simd: Simd;
}

impl<S: Simd, F: SimdFloat<S, Element = f32> + ExtractToken<S = S>> Lanes for F {
    type Simd = S;
}

/// `wide!(simd => kernel(simd, ..))` runs a kernel on the current instruction set.
macro_rules! wide {
    ($simd:ident => $kernel:expr) => {
        $crate::lanes::dispatch!($crate::lanes::level(), $simd => $kernel)
    };
}
pub(crate) use wide;

/// One number a lane, in memory: a cache line.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; LANES]);

impl Row {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Floats<S> {
        Floats::load_array_ref(simd, &self.0)
    }
}

/// Minima and maxima that treat NaN and signed zero alike on every instruction set: a tie or a NaN gives `other`.
pub trait Ordered: Sized {
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
}

impl<F: Lanes> Ordered for F {
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if picks_second_on_ties(self.token()) { self.min(other) } else { self.simd_lt(other).select(self, other) }
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        if picks_second_on_ties(self.token()) { self.max(other) } else { self.simd_gt(other).select(self, other) }
    }
}

/// x86's own minimum and maximum follow the rule of [`Ordered`], in a third of the time of comparing and selecting.
#[inline(always)]
fn picks_second_on_ties<S: Simd>(_simd: S) -> bool {
    cfg_select! {
        target_arch = "x86_64" => _simd.level().as_sse2().is_some(),
        _ => false,
    }
}

/// Asks for so many bytes from `start`, ahead of need.
#[inline(always)]
pub fn prefetch<S: Simd, T>(_simd: S, _start: *const T, _bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = _simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, item: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(item);
            }
        );
        for line in 0.._bytes.div_ceil(size_of::<Row>()) {
            fetch(sse2, _start.cast::<Row>().wrapping_add(line).cast());
        }
    }
}

/// 0 to 15.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> Ints<S> {
    lane_numbers_of::<Floats<S>>(simd)
}

#[inline(always)]
pub fn lane_numbers_of<F: Lanes>(simd: F::Simd) -> F::Bits {
    F::Bits::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15][..F::LEN])
}

/// These bits in a mask's lanes, and none in the others.
#[inline(always)]
pub fn mask_bits<S: Simd>(mask: S::mask32s, bits: u32) -> S::u32s {
    mask.to_vector().cast_unsigned() & bits
}

/// [`Select`] for whole numbers, at any width.
#[inline(always)]
pub fn select_bits<F: Lanes>(mask: F::Mask, chosen: F::Bits, other: F::Bits) -> F::Bits {
    mask.select(F::from_bits(chosen), F::from_bits(other)).to_bits()
}

/// A shift that the compiler cannot see through. If it knew how two masks' bits are joined, it would join them in vector
/// registers, which takes far longer.
#[inline(always)]
pub fn hidden_shift(lanes: usize) -> u32 {
    std::hint::black_box(lanes as u32)
}

/// A mask's lanes, as bits, for a caller that waits for them.
#[inline(always)]
pub fn prompt_bits<S: Simd>(mask: Mask<S>) -> u64 {
    if Native::<S>::LEN != LANES / 2 {
        return mask.to_bitmask();
    }
    let (low, high) = mask.to_vector().split();
    low.simd_lt(0).to_bitmask() | high.simd_lt(0).to_bitmask() << hidden_shift(LANES / 2)
}

/// The indices of the set bits, such as a mask's lanes, in rising order.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.lowest_one().map(|bit| bit as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_and_nan_give_the_second_at_every_instruction_set() {
        for set in InstructionSet::available() {
            set.select().unwrap();
            for (a, b) in [(0.0, -0.0), (-0.0, 0.0), (f32::NAN, 1.0), (1.0, f32::NAN)].map(std::hint::black_box) {
                let found = wide!(simd => {
                    let (a, b) = (Floats::splat(simd, a), Floats::splat(simd, b));
                    [a.least(b).to_bits().to_array(), a.most(b).to_bits().to_array()]
                });
                assert_eq!(found, [[b.to_bits(); LANES]; 2]);
            }
        }
    }
}
