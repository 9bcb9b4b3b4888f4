//! Getting out of the way of what moves.

use super::nearby::NO_SPARE;
use super::recovery::MOST_LEVERAGE;
use super::scene::Choice;
use super::walker::Walker;
use crate::convex::{DVec3, larger};

impl Walker<'_> {
    /// Lets each collider that has moved into the character push it, in order of ids. `carried` is how far the
    /// character has already gone with its ground. Returns whether any did.
    #[inline(always)]
    pub fn give_way(&mut self, carried: DVec3) -> bool {
        self.is_in_something() && self.give_way_to_movers(carried)
    }

    #[inline(always)]
    fn is_in_something(&self) -> bool {
        self.nearby.least_gap < 0.0 || !self.nearby.passed.is_empty()
    }

    #[cold]
    fn give_way_to_movers(&mut self, carried: DVec3) -> bool {
        let (mut last, scene) = (None, self.nearby.scene);
        while self.is_in_something() {
            let overlapped = self.nearby.touched.iter().filter(|contact| contact.gap < 0.0).map(|contact| contact.slot);
            let slots = overlapped.chain(self.nearby.passed.iter().copied());
            let Some(slot) = slots.filter(|slot| Some(*slot) > last && scene.latest_motion(*slot) != DVec3::ZERO).min()
            else {
                break;
            };
            self.be_pushed(slot, scene.latest_motion(slot) - carried);
            last = Some(slot);
        }
        last.is_some()
    }

    /// As the mover sees it, the character comes at it and slides: so a deep push still comes out on the right side.
    #[cold]
    fn be_pushed(&mut self, slot: u32, motion: DVec3) {
        let start = self.nearby.at;
        self.nearby.put(start + motion);
        self.look(Choice::Only(slot), -motion, NO_SPARE);
        self.float(-motion, false);
        let push = self.nearby.at - start;
        self.nearby.put(start);
        self.travelled = 0.0;
        self.shift(slot, push);
        self.look(Choice::All, DVec3::ZERO, NO_SPARE);
    }

    /// Goes from `start` to where a mover has left it, which is where it now is. Returns whether that is elsewhere.
    ///
    /// A slope or a slanting wall takes part of the push, which must be made up, or the mover would still pass.
    pub fn keep_ahead_of(&mut self, slot: u32, start: DVec3) -> bool {
        const MOST_ROUNDS: usize = 64;
        let (mut at, mut goal, mut left) = (start, self.nearby.at, f64::INFINITY);
        self.nearby.put(start);
        self.travelled = 0.0;
        if goal.distance(start) <= self.nearby.skin.width {
            return false;
        }
        for _ in 0..MOST_ROUNDS {
            self.shift(slot, goal - at);
            let travelled;
            (at, travelled) = (self.nearby.at, self.travelled);
            self.nearby.put(goal);
            self.look(Choice::Only(slot), at - goal, NO_SPARE);
            self.float(at - goal, false);
            (goal, self.travelled) = (self.nearby.at, travelled);
            self.nearby.put(at);
            // What is left is then an overlap like any other.
            let distance = goal.distance(at);
            if distance <= larger(0.5 * self.nearby.figure.girth(), self.nearby.skin.width) {
                return true;
            }
            if distance > std::mem::replace(&mut left, distance) * (1.0 - 1.0 / (MOST_LEVERAGE * MOST_LEVERAGE)) {
                break;
            }
        }
        (self.is_trapped, self.is_overrun) = (true, true);
        true
    }

    /// Moves with a collider, as far as all else allows.
    #[inline(never)]
    pub fn shift(&mut self, slot: u32, motion: DVec3) {
        self.look(Choice::Unlike(slot), motion, NO_SPARE);
        self.float(motion, false);
    }
}
