//! Little-endian words in bytes.

use fearless_simd::{u8x16, u8x64};

use super::CookedFault;
use crate::lanes::*;

pub type Word = [u8; 4];

/// The words of a section that are still to be read.
pub struct Reader<'a>(pub &'a [Word]);

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Result<&'a [Word], CookedFault> {
        self.0.split_off(..count).ok_or(CookedFault::Invalid("a section ends too soon"))
    }

    #[inline(always)]
    pub fn word(&mut self) -> Result<u32, CookedFault> {
        Ok(u32::from_le_bytes(self.take(1)?[0]))
    }

    #[inline(always)]
    pub fn array<const COUNT: usize>(&mut self) -> Result<[u32; COUNT], CookedFault> {
        let words = self.take(COUNT)?;
        Ok(std::array::from_fn(|place| u32::from_le_bytes(words[place])))
    }

    /// The first to the fourth bytes of at most sixteen words, and zeros in the other lanes.
    #[inline(always)]
    pub fn rows<S: Simd>(&mut self, simd: S, count: usize) -> Result<[u8x16<S>; 4], CookedFault> {
        let (ahead, words) = (self.0.first_chunk::<LANES>(), self.take(count)?);
        // Reading too many, where the section has them, saves a loop whose length is hard to predict.
        let all =
            ahead.copied().unwrap_or_else(|| std::array::from_fn(|lane| words.get(lane).copied().unwrap_or_default()));
        let kept = lane_numbers(simd).simd_lt(count as u32).to_vector().to_bytes()
            & u8x64::load_array(simd, bytemuck::cast(all));
        Ok(u8x16::load_four_interleaved(simd, &kept.to_array()))
    }

    /// A count of things that each take at least `size` of the words left. So no count can ask for much
    /// more than the file's own size.
    pub fn count(&mut self, size: usize) -> Result<usize, CookedFault> {
        let count = self.word()? as usize;
        require(count <= self.0.len() / size, "a count is more than its section holds").map(|()| count)
    }

    pub fn text(&mut self) -> Result<&'a str, CookedFault> {
        let length = self.word()? as usize;
        let bytes = &self.take(length.div_ceil(size_of::<Word>()))?.as_flattened()[..length];
        str::from_utf8(bytes).map_err(|_| CookedFault::Invalid("a name is not UTF-8"))
    }

    pub fn finish(self) -> Result<(), CookedFault> {
        require(self.0.is_empty(), "a section is longer than its contents")
    }
}

#[inline(always)]
pub fn require(holds: bool, otherwise: &'static str) -> Result<(), CookedFault> {
    holds.ok_or(CookedFault::Invalid(otherwise))
}

/// The words of a file so far.
pub struct Writer(pub Vec<Word>);

impl Writer {
    pub fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        self.0.extend(words.into_iter().map(u32::to_le_bytes));
    }

    pub fn text(&mut self, text: &str) {
        self.words([text.len() as u32]);
        let start = self.0.len();
        self.0.resize(start + text.len().div_ceil(size_of::<Word>()), [0; 4]);
        self.0[start..].as_flattened_mut()[..text.len()].copy_from_slice(text.as_bytes());
    }
}
