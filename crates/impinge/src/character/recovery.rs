//! Getting out of overlap.

use super::planes::{Plane, nearest};

use super::walker::Walker;
use crate::convex::{DVec3, larger, smaller};

/// How many times its depth a way out may be. Sharper wedges than that crush, rather than shoot the character out.
pub const MOST_LEVERAGE: f64 = 8.0;

/// The shares of the skin to try for in turn, where there is no room for all of it.
const SHARES: [f64; 4] = [1.0, 0.5, 0.25, 0.0];

impl Walker<'_> {
    /// Moves to a skin from everything, or as near to that as there is room for.
    #[inline]
    pub fn settle(&mut self) {
        let skin = self.nearby.skin;
        let least = if self.is_idle { 0.5 * skin.band } else { skin.width - skin.band };
        if self.nearby.least_gap < least && !self.is_trapped {
            self.is_trapped = !self.recover();
        }
    }

    #[inline]
    pub fn overlaps(&self) -> bool {
        self.nearby.least_gap < -self.nearby.skin.band
    }

    /// Returns whether it got out. If it did not, it stays where it was.
    #[cold]
    fn recover(&mut self) -> bool {
        const MOST_ROUNDS: usize = 8;
        let (start, depth) = (self.nearby.at, self.nearby.least_gap);
        for _ in 0..MOST_ROUNDS {
            let (nearby, skin, least) = (&self.nearby, self.nearby.skin, self.nearby.least_gap);
            let gaps = SHARES.into_iter().map(|share| share * skin.width);
            let way = gaps.take_while(|gap| least < gap - 0.5 * skin.band).find_map(|gap| {
                let planes =
                    nearby.contacts().iter().map(|contact| Plane { normal: contact.normal, level: gap - contact.gap });
                let way = nearest(DVec3::ZERO, planes, 0.125 * skin.band)?;
                (way.length() <= MOST_LEVERAGE * (gap - least)).then_some((way, gap))
            });
            let Some((way, gap)) = way else { break };
            self.nearby.advance_to_gap(way, gap);
        }
        let is_free = !self.overlaps();
        if !is_free || self.nearby.least_gap < depth {
            self.nearby.go(start);
        }
        is_free
    }

    /// Jumps to the nearest free place in a few directions, where the ways out of the pieces contradict each other.
    ///
    /// A centre in the open never jumps through anything, and only does so at all if the character was just put there.
    #[cold]
    pub fn escape(&mut self, is_new: bool) {
        let (scene, start, up) = (self.nearby.scene, self.nearby.at, self.gait.slopes.up);
        let is_buried = !scene.is_clear(start, up, 0.0);
        if !is_buried && !is_new {
            return;
        }
        let mut directions = [None; 11];
        let axes = DVec3::AXES.into_iter().take(3 - usize::from(self.nearby.figure.convex.planar));
        let all = [up].into_iter().chain(axes.flat_map(|axis| [axis, -axis])).chain(self.nearby.normals());
        directions.iter_mut().zip(all).for_each(|(place, direction)| *place = Some(direction));

        let (mut best, mut limit) =
            (start, if is_buried { f64::from(crate::limits::MAX_COORDINATE) } else { self.longest_leg() });
        for direction in directions.into_iter().flatten() {
            let distance = self.first_free(start, direction, limit);
            if let Some(distance) = distance.filter(|distance| is_buried || scene.is_clear(start, direction, *distance))
            {
                (best, limit) = (start + direction * distance, distance - self.nearby.skin.width);
            }
        }
        self.nearby.go(best);
        self.is_trapped = best == start;
    }

    /// How far along a direction the character first overlaps nothing, if that is within `limit`.
    fn first_free(&mut self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        const MOST_JUMPS: usize = 256;
        let mut distance = 0.0;
        for _ in 0..MOST_JUMPS {
            self.nearby.go(start + direction * distance);
            if !self.overlaps() {
                return Some(distance);
            }
            let (nearby, skin) = (&self.nearby, self.nearby.skin);
            let exits = nearby.touched.iter().filter(|contact| contact.gap < -skin.band).map(|contact| {
                let by_plane = (skin.width - contact.gap) / larger(contact.normal.dot(direction), 0.0);
                smaller(by_plane, skin.width - nearby.gap_along(contact, direction))
            });
            distance += exits.fold(skin.band, larger);
            if distance > limit {
                break;
            }
        }
        None
    }
}
