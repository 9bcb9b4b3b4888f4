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

    /// The unwanted route for each pair of kinds.
    const FOR: [[u8; 4]; 4] = {
        let (mut routes, mut pair) = ([[0; 4]; 4], 0);
        while pair < 16 {
            let (a, b) = (pair / 4, pair % 4);
            routes[a][b] = (Test::FOR[a][b] as u8) << 2 | ((b < a) as u8) << 1;
            pair += 1;
        }
        routes
    };

    #[inline]
    pub const fn new(a: Kind, b: Kind, is_wanted: bool) -> Self {
        Self(Self::FOR[a as usize][b as usize] | is_wanted as u8)
    }

    #[inline]
    pub fn test(self) -> usize {
        usize::from(self.0 >> 2)
    }

    /// 0 or 1. The simpler kind comes first.
    #[inline]
    pub fn side_of_a(self) -> usize {
        usize::from(self.0 >> 1 & 1)
    }

    #[inline]
    pub fn is_wanted(self) -> bool {
        self.0 & 1 == 1
    }
}
