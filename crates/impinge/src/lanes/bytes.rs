//! Sixteen bytes at a time, which shuffle far sooner than sixteen floats do.

use fearless_simd::{i8x16, i32x16, u8x16};

use super::*;

/// SSE2 cannot, and is quicker reading one entry at a time than pretending to.
#[inline(always)]
fn shuffles_bytes<S: Simd>(_simd: S) -> bool {
    cfg_select! {
        target_arch = "x86_64" => _simd.level().as_sse4_2().is_some(),
        _ => true,
    }
}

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
        _ if !shuffles_bytes(simd) => {
            let (step, mut table) = (Native::<S>::LEN, [0; 64]);
            for first in (0..length.min(MAX_TABLE)).step_by(step) {
                row(first).store_slice(&mut table[first..first + step]);
            }
            for (found, places) in found.iter_mut().zip(places) {
                *found = i8x16::from_fn(simd, |lane| table[usize::from(places[lane]) % 64] as i8);
            }
        }
        ..=8 => look_in::<S, 8>(&mut found, 0, places, &mut row),
        9..=16 => look_in::<S, 16>(&mut found, 0, places, &mut row),
        17..=24 => {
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
    if !shuffles_bytes(simd) {
        return F::Bits::from_fn(simd, |lane| bytes[places[lane] as usize % LANES].into());
    }
    let everywhere = F::block_splat(F::Block::from_slice(simd, &bytemuck::cast::<_, [f32; 4]>(*bytes)));
    everywhere.swizzle_dyn_within_blocks(F::from_bits(places).to_bytes()).to_bits() & 0xFF
}
