//! Which test a pair takes.

use crate::world::store::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    RoundRound,
    RoundBox,
    Aligned,
    BoxBox,
    General,
}

impl Test {
    pub const ALL: [Self; 5] = [Self::RoundRound, Self::RoundBox, Self::Aligned, Self::BoxBox, Self::General];

    /// By the [`Kind`] of each side.
    const FOR: [[Self; 4]; 4] = [
        [Self::RoundRound, Self::RoundBox, Self::RoundBox, Self::General],
        [Self::RoundBox, Self::Aligned, Self::BoxBox, Self::General],
        [Self::RoundBox, Self::BoxBox, Self::BoxBox, Self::General],
        [Self::General; 4],
    ];

    #[inline]
    pub fn of(a: Kind, b: Kind) -> Self {
        Self::FOR[a as usize][b as usize]
    }
}
