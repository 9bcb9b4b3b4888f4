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

/// Lanes' numbers, rising, four bits to each.
pub struct LaneList {
    numbers: u64,
    count: usize,
}

impl LaneList {
    /// The lanes that are set in these sixteen bits.
    #[inline(always)]
    pub fn of(lanes: u64) -> Self {
        let (low, high) = (lanes as u8, (lanes >> 8) as u8);
        let later = u64::from(PLACES[usize::from(high)] | 0x8888_8888) << (4 * low.count_ones());
        Self { numbers: u64::from(PLACES[usize::from(low)]) | later, count: lanes.count_ones() as usize }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Moves as many as fit to a vector's lanes from `filled` on, and counts them there. Other lanes are below 16 too.
    #[inline(always)]
    pub fn pour<F: Lanes>(&mut self, simd: F::Simd, filled: &mut usize) -> F::Bits {
        let (numbers, lanes) = (self.numbers << (4 * *filled), lane_numbers_of::<F>(simd));
        let mut words = F::Bits::splat(simd, numbers as u32);
        if F::LEN > 8 {
            words = select_bits::<F>(lanes.simd_lt(8), words, F::Bits::splat(simd, (numbers >> 32) as u32));
        }
        let taken = self.count.min(F::LEN - *filled);
        (self.numbers, self.count) = (self.numbers.wrapping_shr(4 * taken as u32), self.count - taken);
        *filled += taken;
        (words >> ((lanes & 7) << 2)) & 15
    }
}
