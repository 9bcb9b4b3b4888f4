//! Numbers that are put away one lane at a time.

use super::LANES;

/// So many numbers for each lane, laid out so that the compiler turns a loop over the lanes into wide instructions.
/// That lets a formula which single queries need as plain numbers serve a batch too.
///
/// They are kept as bits, which processors move two at a time where they move floats singly.
#[derive(Clone, Copy)]
pub struct Columns<const ROWS: usize>([[u32; LANES]; ROWS]);

impl<const ROWS: usize> Columns<ROWS> {
    pub const ZEROS: Self = Self([[0; LANES]; ROWS]);

    #[inline(always)]
    pub fn set(&mut self, lane: usize, numbers: [f32; ROWS]) {
        self.0.iter_mut().zip(numbers).for_each(|(row, number)| row[lane] = number.to_bits());
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> [f32; ROWS] {
        let mut numbers = [0.0; ROWS];
        numbers.iter_mut().zip(&self.0).for_each(|(number, row)| *number = f32::from_bits(row[lane]));
        numbers
    }
}
