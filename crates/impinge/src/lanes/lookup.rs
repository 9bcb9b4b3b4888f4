//! Reading a short table at a different place in each lane.

use super::*;

/// The longest table.
pub const MAX_TABLE: usize = 3 * LANES;
/// How many numbers must follow a table in memory. They may be anything.
pub const TABLE_PADDING: usize = 2 * LANES;

/// `table[place]` for three sets of places, all below `length`.
///
/// The portable shuffles move bytes, which only AVX-512 does quickly, so each instruction set has its own way.
#[inline(always)]
pub fn lookup<S: Simd>(simd: S, table: &[f32], length: usize, places: [Ints<S>; 3]) -> [Floats<S>; 3] {
    let places = [places[0].to_array(), places[1].to_array(), places[2].to_array()];
    #[allow(unused_labels, reason = "only x86 has quicker ways")]
    let [a, b, c] = 'found: {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = simd.level().as_avx512() {
            break 'found x86::by_sixteens(avx512, table, length, places);
        } else if let Some(avx2) = simd.level().as_avx2() {
            break 'found x86::by_eights(avx2, table, length, places);
        }
        one_by_one(&table[..length], &places)
    };
    [Floats::load_array(simd, a), Floats::load_array(simd, b), Floats::load_array(simd, c)]
}

fn one_by_one(table: &[f32], places: &[[u32; LANES]; 3]) -> [[f32; LANES]; 3] {
    let mut found = [[0.0; LANES]; 3];
    for (found, &place) in found.as_flattened_mut().iter_mut().zip(places.as_flattened()) {
        *found = table[place as usize];
    }
    found
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::f32x8;

    use super::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn by_sixteens(simd: Avx512, table: &[f32], length: usize, places: [[u32; 16]; 3]) -> [[f32; 16]; 3] {
            let row = |first: usize| -> __m512 { Floats::from_slice(simd, &table[first..first + 16]).into() };
            let (second, first) = (row(16), row(0));
            let mut found = [[0.0; 16]; 3];
            for set in 0..3 {
                let places: __m512i = Ints::load_array(simd, places[set]).into();
                let mut values = _mm512_permutex2var_ps(first, places, second);
                if length > 32 {
                    let is_later = _mm512_test_epi32_mask(places, _mm512_set1_epi32(32));
                    values = _mm512_mask_permutexvar_ps(values, is_later, places, row(32));
                }
                found[set] = Floats::simd_from(simd, values).to_array();
            }
            found
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn by_eights(simd: Avx2, table: &[f32], length: usize, places: [[u32; 16]; 3]) -> [[f32; 16]; 3] {
            let places: [__m256i; 6] = cast(places);
            let mut found = [_mm256_setzero_ps(); 6];
            for first in (0..length).step_by(16) {
                let (low, high) = table[first..first + 16].split_at(8);
                let (low, high) = (f32x8::from_slice(simd, low).into(), f32x8::from_slice(simd, high).into());
                for half in 0..6 {
                    let places = places[half];
                    let is_high = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(places));
                    let (low, high) = (_mm256_permutevar8x32_ps(low, places), _mm256_permutevar8x32_ps(high, places));
                    let is_earlier = _mm256_castsi256_ps(_mm256_sub_epi32(places, _mm256_set1_epi32(first as i32)));
                    found[half] = _mm256_blendv_ps(_mm256_blendv_ps(low, high, is_high), found[half], is_earlier);
                }
            }
            cast(found)
        }
    );
}
