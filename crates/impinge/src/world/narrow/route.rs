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
}

/// A pair's test, whether its colliders change places for it, and whether it is wanted at all, in one byte.
#[derive(Clone, Copy)]
pub struct Route(pub u8);

impl Route {
    pub const SKIP: Self = Self(0);
    pub const ALIGNED: Self = Self::new(Kind::Aligned, Kind::Aligned, true);

    #[inline]
    pub const fn new(a: Kind, b: Kind, is_wanted: bool) -> Self {
        Self((Test::FOR[a as usize][b as usize] as u8) << 2 | (matches!(b, Kind::Round) as u8) << 1 | is_wanted as u8)
    }

    #[inline]
    pub fn test(self) -> usize {
        usize::from(self.0 >> 2)
    }

    /// 0 or 1. A round shape comes first.
    #[inline]
    pub fn side_of_a(self) -> usize {
        usize::from(self.0 >> 1 & 1)
    }

    #[inline]
    pub fn is_wanted(self) -> bool {
        self.0 & 1 == 1
    }
}
