//! Moving some of sixteen lanes together.

use super::*;

/// The places of each byte's set bits, four bits to a place.
static PLACES: [u32; 256] = {
    let (mut places, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        places[byte] = places[byte & (byte - 1)] << 4 | byte.trailing_zeros();
        byte += 1;
    }
    places
};

/// Moves as many of these lanes, given as bits, as fit to a vector's lanes from `filled` on, and counts them there.
///
/// Returns where each lane of the vector comes from, which is always below 16, and the lanes that did not fit.
#[inline(always)]
pub fn pour<F: Lanes>(simd: F::Simd, lanes: u64, filled: &mut usize) -> (F::Bits, u64) {
    let (low, high, room) = (lanes as u8, (lanes >> 8) as u8, F::LEN - *filled);
    let later = u64::from(PLACES[usize::from(high)] | 0x8888_8888) << (4 * low.count_ones());
    let list = u64::from(PLACES[usize::from(low)]) | later;

    let (moved, numbers) = (list.wrapping_shl(4 * *filled as u32), lane_numbers_of::<F>(simd));
    let mut words = F::Bits::splat(simd, moved as u32);
    if F::LEN > 8 {
        words = select_bits::<F>(numbers.simd_lt(8), words, F::Bits::splat(simd, (moved >> 32) as u32));
    }
    let (count, first_left) = (lanes.count_ones() as usize, list.wrapping_shr(4 * room as u32) & 15);
    *filled += count.min(room);
    ((words >> ((numbers & 7) << 2)) & 15, if count > room { lanes >> first_left << first_left } else { 0 })
}
