//! Reading a short table at a different place in each lane.

use fearless_simd::{u8x16, u8x64};

use super::*;

/// The longest table.
pub const MAX_TABLE: usize = 3 * LANES;
/// How many numbers must follow a table in memory. They may be anything.
pub const TABLE_PADDING: usize = 2 * LANES;

/// `table[place]` for each table and each set of places, all below `length`.
#[inline(always)]
pub fn lookup<F: Lanes, const TABLES: usize, const SETS: usize>(
    simd: F::Simd,
    tables: [&[f32]; TABLES],
    length: usize,
    places: [F::Bits; SETS],
) -> [[F; SETS]; TABLES] {
    let mut found = [[F::splat(simd, 0.0); SETS]; TABLES];
    for table in 0..TABLES {
        for set in 0..SETS {
            found[table][set] = within_span(simd, tables[table], places[set]);
        }
    }
    let mut first = span(simd);
    while first < length {
        for set in 0..SETS {
            // The difference's sign bit is the mask.
            let is_earlier = F::from_bits(places[set] - first as u32).is_sign_negative();
            for table in 0..TABLES {
                let later = within_span(simd, &tables[table][first..], places[set]);
                found[table][set] = is_earlier.select(found[table][set], later);
            }
        }
        first += span(simd);
    }
    found
}

/// How much of a table one step of a lookup covers.
#[inline(always)]
fn span<S: Simd>(_simd: S) -> usize {
    #[cfg(target_arch = "x86_64")]
    if _simd.level().as_avx2().is_some() {
        return 2 * Native::<S>::LEN;
    }
    MAX_TABLE
}

/// `table[place % span]`. The portable shuffles move bytes, which is slow, so each instruction set has its own way.
#[inline(always)]
fn within_span<F: Lanes>(simd: F::Simd, table: &[f32], places: F::Bits) -> F {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let mut all = [0; LANES];
        places.store_slice(&mut all[..F::LEN]);
        let found = match simd.level().as_avx512() {
            Some(avx512) => x86::of_thirty_two(avx512, table, all),
            None => x86::of_sixteen(avx2, table, all),
        };
        return F::from_slice(simd, &found[..F::LEN]);
    }
    F::from_fn(
        simd,
        #[inline(always)]
        |lane| table[places[lane] as usize],
    )
}

/// For each lane, the bits that a table of bytes has at all three of its places, which are its three lowest bytes.
///
/// `row(first)` gives the table's sixteen entries from `first` on.
#[inline(always)]
pub fn common_bits<S: Simd>(simd: S, length: usize, places: Ints<S>, row: impl Fn(usize) -> Ints<S>) -> Ints<S> {
    #[inline(always)]
    fn within_row<S: Simd>(row: Ints<S>, places: u8x64<S>) -> u8x64<S> {
        let (low, high) = row.split();
        let (low, high) = low.relaxed_narrow(high).split();
        let bytes: u8x16<S> = low.relaxed_narrow(high);
        u8x64::block_splat(bytes).swizzle_dyn_within_blocks(places & 15)
    }
    let places: u8x64<S> = places.bitcast();
    let (mut found, mut first) = (within_row(row(0), places), LANES);
    while first < length {
        let is_later = places.cast_signed().simd_gt(fearless_simd::i8x64::splat(simd, first as i8 - 1));
        found = is_later.select(within_row(row(first), places), found);
        first += LANES;
    }
    let found: Ints<S> = found.bitcast();
    found & (found >> 8) & (found >> 16) & 0xFF
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::f32x8;

    use super::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn of_thirty_two(simd: Avx512, table: &[f32], places: [u32; 16]) -> [f32; 16] {
            let (low, high) = table[..32].split_at(16);
            let (low, high) = (Floats::from_slice(simd, low).into(), Floats::from_slice(simd, high).into());
            let places = Ints::load_array(simd, places).into();
            Floats::simd_from(simd, _mm512_permutex2var_ps(low, places, high)).to_array()
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn of_sixteen(simd: Avx2, table: &[f32], places: [u32; 16]) -> [f32; 16] {
            let (low, high) = table[..16].split_at(8);
            let (low, high) = (f32x8::from_slice(simd, low).into(), f32x8::from_slice(simd, high).into());
            let (places, mut found): ([__m256i; 2], _) = (cast(places), [low; 2]);
            for half in 0..2 {
                let (places, is_high) = (places[half], _mm256_castsi256_ps(_mm256_slli_epi32::<28>(places[half])));
                found[half] = _mm256_blendv_ps(
                    _mm256_permutevar8x32_ps(low, places),
                    _mm256_permutevar8x32_ps(high, places),
                    is_high,
                );
            }
            cast(found)
        }
    );
}
