//! Reading a record of four numbers for each lane.

use fearless_simd::f32x4;

use super::*;

/// Returns the firsts, the seconds, the thirds and the fourths.
#[inline(always)]
pub fn gather<'a, F: Lanes>(simd: F::Simd, quad: impl Fn(usize) -> &'a [f32; 4]) -> [F; 4] {
    #[cfg(target_arch = "x86_64")]
    if let (Some(avx2), 8) = (simd.level().as_avx2(), Native::<F::Simd>::LEN) {
        let low = x86::eight(avx2, 0, &quad);
        let high = if F::LEN > 8 { x86::eight(avx2, 8, &quad) } else { low };
        return resized(
            simd,
            [low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2]), low[3].combine(high[3])],
        );
    }
    if F::LEN == 4 {
        let [a, b, c, d] = four(simd, 0, &quad);
        return resized(simd, transposed([a, b, c, d]));
    }
    resized(
        simd,
        transposed([
            joined(four(simd, 0, &quad)),
            joined(four(simd, 4, &quad)),
            joined(four(simd, 8, &quad)),
            joined(four(simd, 12, &quad)),
        ]),
    )
}

#[inline(always)]
fn four<'a, S: Simd>(simd: S, first: usize, quad: &impl Fn(usize) -> &'a [f32; 4]) -> [f32x4<S>; 4] {
    let (a, b) = (f32x4::load_array_ref(simd, quad(first)), f32x4::load_array_ref(simd, quad(first + 1)));
    [a, b, f32x4::load_array_ref(simd, quad(first + 2)), f32x4::load_array_ref(simd, quad(first + 3))]
}

#[inline(always)]
fn joined<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> Floats<S> {
    a.combine(b).combine(c.combine(d))
}

#[inline(always)]
fn transposed<F: Lanes>([a, b, c, d]: [F; 4]) -> [F; 4] {
    let ((even_low, odd_low), (even_high, odd_high)) = (a.deinterleave(b), c.deinterleave(d));
    let ((first, third), (second, fourth)) = (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
    [first, second, third, fourth]
}

/// The first lanes of each, as another type.
#[inline(always)]
fn resized<F: Lanes, G: Lanes>(simd: F::Simd, rows: [G; 4]) -> [F; 4] {
    let mut resized = [F::splat(simd, 0.0); 4];
    for row in 0..4 {
        resized[row] = F::from_slice(simd, &rows[row].as_slice()[..F::LEN]);
    }
    resized
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, f32x8};

    use super::*;

    /// Shuffles that stay within the halves of a register are far quicker than those that `deinterleave` needs.
    #[inline(always)]
    pub fn eight<'a>(simd: Avx2, first: usize, quad: &impl Fn(usize) -> &'a [f32; 4]) -> [f32x8<Avx2>; 4] {
        let (low, high) = (four(simd, first, quad), four(simd, first + 4, quad));
        within_halves(
            simd,
            [low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2]), low[3].combine(high[3])],
        )
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn within_halves(simd: Avx2, rows: [f32x8<Avx2>; 4]) -> [f32x8<Avx2>; 4] {
            let (a, b, c, d) = (rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into());
            let (front, back) = (
                [_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)],
                [_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)],
            );
            [
                _mm256_shuffle_ps::<0x44>(front[0], front[1]).simd_into(simd),
                _mm256_shuffle_ps::<0xEE>(front[0], front[1]).simd_into(simd),
                _mm256_shuffle_ps::<0x44>(back[0], back[1]).simd_into(simd),
                _mm256_shuffle_ps::<0xEE>(back[0], back[1]).simd_into(simd),
            ]
        }
    );
}
