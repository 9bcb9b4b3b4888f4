//! Sixteen bytes at a time, which shuffle far sooner than sixteen floats do.

use fearless_simd::{i8x16, i32x16, u8x16};

use super::*;

/// As [`lookup`], in one table whose entries are from -128 to 127. Only the lowest six bits of a place count.
#[inline(always)]
pub fn lookup_bytes<S: Simd>(
    simd: S,
    length: usize,
    places: &[[u8; LANES]; 3],
    mut row: impl FnMut(usize) -> S::i32s,
) -> [i8x16<S>; 3] {
    let mut found = [i8x16::splat(simd, 0); 3];
    match length {
        ..=8 => look_in::<S, 8>(&mut found, 0, places, &mut row),
        ..=16 => look_in::<S, 16>(&mut found, 0, places, &mut row),
        ..=24 => {
            look_in::<S, 16>(&mut found, 0, places, &mut row);
            look_in::<S, 8>(&mut found, LANES, places, &mut row);
        }
        _ => {
            let mut first = 0;
            while first < length.min(MAX_TABLE) {
                look_in::<S, 16>(&mut found, first & 48, places, &mut row);
                first += LANES;
            }
        }
    }
    found
}

/// Replaces what was found at the places from `first` on by `COUNT` entries from there.
#[inline(always)]
fn look_in<S: Simd, const COUNT: usize>(
    found: &mut [i8x16<S>; 3],
    first: usize,
    places: &[[u8; LANES]; 3],
    row: &mut impl FnMut(usize) -> S::i32s,
) {
    let (simd, step, mut entries) = (found[0].simd, Native::<S>::LEN, [0; LANES]);
    for register in 0..COUNT.div_ceil(step) {
        row(first + register * step).store_slice(&mut entries[register * step..][..step]);
    }
    let (low, high) = i32x16::load_array(simd, entries).split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    let entries = a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d));
    for (found, places) in found.iter_mut().zip(places) {
        let places = u8x16::load_array_ref(simd, places);
        let picks = entries.swizzle_dyn_within_blocks(places & 15);
        *found = if first == 0 { picks } else { (places & first as u8).simd_eq(0).select(*found, picks) };
    }
}

/// The bytes at these places, which are below sixteen.
#[inline(always)]
pub fn pick_bytes<F: Lanes>(bytes: &[u8; LANES], places: F::Bits) -> F::Bits {
    let simd = places.token();
    let everywhere = F::block_splat(F::Block::from_slice(simd, &bytemuck::cast::<_, [f32; 4]>(*bytes)));
    everywhere.swizzle_dyn_within_blocks(F::from_bits(places).to_bytes()).to_bits() & 0xFF
}
