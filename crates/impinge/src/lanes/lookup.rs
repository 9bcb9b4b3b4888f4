//! Reading a short table at a different place in each lane.

use super::*;

/// The longest table.
pub const MAX_TABLE: usize = 3 * LANES;

/// Each table's entry at each set of places, all below `length`.
///
/// `row(first)` gives a register of every table from `first` on, so they can be worked out on the way. Entries past
/// `length` may be anything. The time goes by registers, and a `length` that seldom changes saves a wrong guess.
#[inline(always)]
pub fn lookup<F: Lanes, const TABLES: usize, const SETS: usize>(
    simd: F::Simd,
    length: usize,
    places: [F::Bits; SETS],
    row: impl Fn(usize) -> [Native<F::Simd>; TABLES],
) -> [[F; SETS]; TABLES] {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx2().is_some() {
        return match (Native::<F::Simd>::LEN, length) {
            (8, ..=8) | (16, ..=16) => x86::lookup::<F, TABLES, SETS, 1>(places, row),
            (8, ..=16) | (16, ..=32) => x86::lookup::<F, TABLES, SETS, 2>(places, row),
            (8, ..=24) | (16, _) => x86::lookup::<F, TABLES, SETS, 3>(places, row),
            _ => x86::long_lookup::<F, TABLES, SETS>(length.min(MAX_TABLE), places, row),
        };
    }

    let (step, length) = (Native::<F::Simd>::LEN, length.min(MAX_TABLE));
    let mut found = [[F::splat(simd, 0.0); SETS]; TABLES];
    let mut tables = [[0.0; MAX_TABLE]; TABLES];
    for first in (0..length).step_by(step) {
        for (table, row) in tables.iter_mut().zip(row(first)) {
            row.store_slice(&mut table[first..first + step]);
        }
    }
    for table in 0..TABLES {
        for set in 0..SETS {
            found[table][set] = one_by_one(&tables[table], places[set]);
        }
    }
    found
}

/// A register of a table, from `first` on.
#[inline(always)]
pub fn register<S: Simd>(simd: S, table: &[f32], first: usize) -> Native<S> {
    Native::<S>::from_slice(simd, &table[first..first + Native::<S>::LEN])
}

fn one_by_one<F: Lanes>(table: &[f32; MAX_TABLE], places: F::Bits) -> F {
    F::from_fn(places.token(), |lane| table[places[lane] as usize])
}

/// The portable shuffles move bytes, which is slow.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::*;

    #[inline(always)]
    pub fn lookup<F: Lanes, const TABLES: usize, const SETS: usize, const REGISTERS: usize>(
        places: [F::Bits; SETS],
        row: impl Fn(usize) -> [Native<F::Simd>; TABLES],
    ) -> [[F; SETS]; TABLES] {
        let mut found = [[F::splat(places[0].token(), 0.0); SETS]; TABLES];
        for register in 0..REGISTERS {
            look_in::<F, TABLES, SETS>(&mut found, register * Native::<F::Simd>::LEN, places, &row);
        }
        found
    }

    /// Long tables are rare. Written out for every register, they would crowd the others' work out of the registers.
    #[inline(always)]
    pub fn long_lookup<F: Lanes, const TABLES: usize, const SETS: usize>(
        length: usize,
        places: [F::Bits; SETS],
        row: impl Fn(usize) -> [Native<F::Simd>; TABLES],
    ) -> [[F; SETS]; TABLES] {
        let (mut found, mut first) = ([[F::splat(places[0].token(), 0.0); SETS]; TABLES], 0);
        while first < length {
            look_in::<F, TABLES, SETS>(&mut found, first, places, &row);
            first += Native::<F::Simd>::LEN;
        }
        found
    }

    /// Replaces what was found at the places from `first` on by the entries of the register that starts there.
    #[inline(always)]
    fn look_in<F: Lanes, const TABLES: usize, const SETS: usize>(
        found: &mut [[F; SETS]; TABLES],
        first: usize,
        places: [F::Bits; SETS],
        row: &impl Fn(usize) -> [Native<F::Simd>; TABLES],
    ) {
        let rows = row(first);
        for (set, places) in places.into_iter().enumerate() {
            let is_earlier = F::from_bits(places - first as u32).is_sign_negative();
            for (found, row) in found.iter_mut().zip(rows) {
                let pick = permute::<F>(row, places);
                found[set] = if first == 0 { pick } else { is_earlier.select(found[set], pick) };
            }
        }
    }

    /// A register's entries at these places, less their higher bits. Lanes that `F` lacks cost nothing.
    #[inline(always)]
    fn permute<F: Lanes>(register: Native<F::Simd>, places: F::Bits) -> F {
        let (simd, mut table, mut all) = (places.token(), [0.0; LANES], [0; LANES]);
        register.store_slice(&mut table[..Native::<F::Simd>::LEN]);
        places.store_slice(&mut all[..F::LEN]);
        let found = match (simd.level().as_avx512(), simd.level().as_avx2()) {
            (Some(avx512), _) => of_sixteen(avx512, table, all),
            (_, Some(avx2)) => of_eight(avx2, table, all),
            _ => unreachable!("the caller has checked the level"),
        };
        F::from_slice(simd, &found[..F::LEN])
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn of_sixteen(simd: Avx512, table: [f32; 16], places: [u32; 16]) -> [f32; 16] {
            let (table, places) = (Floats::load_array(simd, table).into(), Ints::load_array(simd, places).into());
            Floats::simd_from(simd, _mm512_permutexvar_ps(places, table)).to_array()
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn of_eight(_simd: Avx2, table: [f32; 16], places: [u32; 16]) -> [f32; 16] {
            let ([table, _], [low, high]): ([__m256; 2], [__m256i; 2]) = (cast(table), cast(places));
            cast([_mm256_permutevar8x32_ps(table, low), _mm256_permutevar8x32_ps(table, high)])
        }
    );
}
