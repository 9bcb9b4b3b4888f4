//! Counts frames, so that each collider can carry a stamp of when it last changed.

/// How many frames a collider must stand still before it rests.
const REST_AFTER: u32 = 30;

/// When and how a collider last changed: twice the frame, plus one if it appeared there rather than moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u32);

impl Stamp {
    /// The stamp of a resting collider, which no frame has.
    pub const RESTING: Self = Self(0);
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// How many updates there have been.
    pub frame: u64,
    /// How many colliders have moved since the last.
    pub movers: usize,
    now: u32,
}

impl Clock {
    /// Leaves room below for [`Stamp::RESTING`] and [`Clock::nearly_idle`].
    const FIRST: u32 = 2 * REST_AFTER;

    pub fn new() -> Self {
        Self { frame: 0, movers: 0, now: Self::FIRST }
    }

    pub fn tick(&mut self) {
        self.frame += 1;
        self.movers = 0;
        self.now = self.now.checked_add(2).unwrap_or(Self::FIRST);
    }

    /// Changed since the last update.
    #[inline]
    pub fn moved(&self) -> Stamp {
        Stamp(self.now)
    }

    /// Changed in the frame before the last update, and not since.
    #[inline]
    pub fn moved_earlier(&self) -> Stamp {
        Stamp(self.now - 2)
    }

    /// Whether it changed since the last update, or in the frame before that.
    #[inline]
    pub fn is_recent(&self, stamp: Stamp) -> bool {
        stamp == self.moved() || stamp == self.moved_earlier()
    }

    /// Inserted, enabled or teleported since the last update, and not moved from there.
    #[inline]
    pub fn appeared(&self) -> Stamp {
        Stamp(self.now + 1)
    }

    /// Unchanged, but to be looked at by one more update.
    pub fn nearly_idle(&self) -> Stamp {
        Stamp(self.now - 2 * (REST_AFTER - 1))
    }

    /// Whether a collider may rest. Scenery, which never moved after it appeared, may at once.
    #[inline]
    pub fn is_idle(&self, stamp: Stamp) -> bool {
        let frames = self.now.wrapping_sub(stamp.0 & !1) / 2;
        frames >= if stamp.0 % 2 == 1 { 1 } else { REST_AFTER }
    }
}
