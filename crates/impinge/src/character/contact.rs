//! A piece that the character touches.

use std::cmp::Ordering;

use crate::convex::DVec3;
use crate::query::Label;

/// Which of the gathered pieces.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Sheet(u32),
    Solid(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// Towards the character.
    pub normal: DVec3,
    /// Below zero, the two overlap.
    pub gap: f64,
    /// On the piece.
    pub point: DVec3,
    pub slot: u32,
    pub label: Label,
    /// Good until the next gathering.
    pub place: Place,
    pub is_one_way: bool,
    /// A piece lies behind this one's plane if it reaches no further than this along the normal.
    pub level: f64,
}

impl Contact {
    /// Nearest first, and never by the order in which they were gathered.
    #[inline(always)]
    pub fn order(&self, other: &Self, centre: &DVec3) -> Ordering {
        self.gap.total_cmp(&other.gap).then_with(|| self.order_of_equals(other, centre))
    }

    #[inline(never)]
    fn order_of_equals(&self, other: &Self, &centre: &DVec3) -> Ordering {
        let name = |contact: &Self| (contact.slot, contact.label, contact.normal.to_array().map(f64::to_bits));
        let by_point = self.point.distance_squared(centre).total_cmp(&other.point.distance_squared(centre));
        by_point.then_with(|| name(self).cmp(&name(other)))
    }
}
