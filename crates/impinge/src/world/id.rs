//! How colliders are named.

use std::fmt;

use super::records::Tag;
use crate::Layer;

/// Names one collider of one world, and of that world's clones. Once the collider is removed, the id names nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ColliderId(std::num::NonZeroU64);

impl ColliderId {
    #[inline]
    pub(crate) const fn new(slot: usize, generation: u32) -> Self {
        // A living generation is odd.
        Self(std::num::NonZeroU64::new((slot as u64) << 32 | generation as u64 | 1).unwrap())
    }

    /// The id as a number, which is never 0. Ids are ordered as their numbers are.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The id that [`to_bits`](Self::to_bits) turned into this number. `None` if no id has it.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        (bits % 2 == 1).then(|| Self::new((bits >> 32) as usize, bits as u32))
    }

    /// A small number for indexing the game's own arrays. No two living colliders share one, and it is reused only
    /// after every exit of its last collider has been reported.
    #[inline]
    pub const fn index(self) -> usize {
        (self.to_bits() >> 32) as usize
    }

    /// Whether it names a collider of the world that has these tags.
    #[inline]
    pub(super) fn is_among(self, tags: &[Tag]) -> bool {
        tags.get(self.index()).is_some_and(|tag| tag.generation == self.generation())
    }

    #[inline]
    pub(crate) const fn generation(self) -> u32 {
        self.to_bits() as u32
    }
}

impl fmt::Debug for ColliderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ColliderId({self})")
    }
}

impl fmt::Display for ColliderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index(), self.generation() / 2)
    }
}

/// Which collider an event or a hit is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ColliderInfo {
    /// Its id.
    pub id: ColliderId,
    /// Its layer.
    pub layer: Layer,
    /// The number that the game gave it.
    pub user_data: u64,
}
