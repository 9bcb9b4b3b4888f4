//! A motion, taken in legs from one touch to the next.

use arrayvec::ArrayVec;

use super::contact::Contact;
use super::movement::MAX_HITS;
use super::nearby::{NO_SPARE, Nearby};
use super::scene::Choice;
use super::steer::{Slopes, runs_into, share_within, slide};
use super::steps::{Footing, Ledge};
use crate::convex::{DVec3, Impact, larger, smaller, unit};
use crate::query::Label;
use crate::tolerance::character::{DRIFT, SAME_SURFACE};

/// A character's settings and measures, as lengths.
#[derive(Clone, Copy)]
pub struct Gait {
    pub slopes: Slopes,
    pub step: f64,
    pub snap: f64,
    pub height: f64,
    /// How far it goes in one try at a step: too short to reach the stair after the next.
    pub pace: f64,
}

pub struct Walker<'w> {
    pub nearby: Nearby<'w>,
    pub gait: &'w Gait,
    /// Whether it only moves off what it overlaps. Whoever stands still is not nudged along by a thinner skin.
    pub is_idle: bool,
    /// Whether it overlaps something and has found no way out.
    pub is_trapped: bool,
    /// Whether it could not keep ahead of a mover, which may have gone right through it.
    pub is_overrun: bool,
    pub has_met_wall: bool,
    pub has_met_ceiling: bool,
    pub has_met_step: bool,
    /// The first surfaces that it met.
    pub hits: ArrayVec<Bump, MAX_HITS>,
    pub travelled: f64,
    /// The last ledge that it stood on.
    pub ledge: Option<Ledge>,
}

/// A surface that the character has met.
pub struct Bump {
    /// Its distance is how far the character had come.
    pub impact: Impact,
    pub slot: u32,
    pub label: Label,
}

/// Keeps legs short, so that they follow the ground and gather little, and yet gets to the end of any motion.
struct Legs {
    count: u32,
    stalls: u32,
    growth: f64,
}

impl Legs {
    /// After these the character stops where it is. Growing legs cover the longest motion in half as many.
    const MOST: u32 = 256;
    const BEFORE_GROWING: u32 = 16;
    const MOST_STALLS: u32 = 6;

    fn new() -> Self {
        Self { count: 0, stalls: 0, growth: 1.0 }
    }

    fn are_spent(&self) -> bool {
        self.count >= Self::MOST || self.stalls >= Self::MOST_STALLS
    }

    fn note(&mut self, is_whole: bool, is_stalled: bool) {
        self.count += 1;
        self.stalls = if is_stalled { self.stalls + 1 } else { 0 };
        if is_whole && self.count >= Self::BEFORE_GROWING {
            self.growth *= 1.25;
        }
    }
}

impl Walker<'_> {
    /// The longest leg in the air.
    #[inline]
    pub fn longest_leg(&self) -> f64 {
        larger(2.0 * self.nearby.figure.size(), 64.0 * self.nearby.skin.width)
    }

    /// Gathers the pieces for the first leg of a motion.
    #[inline]
    pub fn look(&mut self, choice: Choice, motion: DVec3, spare: [DVec3; 2]) {
        self.nearby.look(choice, motion * share_within(motion, self.longest_leg()), spare);
    }

    /// Slides along everything alike.
    #[inline(never)]
    pub fn float(&mut self, mut wish: DVec3, settles: bool) {
        let mut legs = Legs::new();
        self.nearby.walls.clear();
        loop {
            if settles {
                self.settle();
            }
            if wish == DVec3::ZERO || legs.are_spent() {
                return;
            }
            let way = slide(wish, self.nearby.all_normals(self.gait.slopes.up).iter());
            self.note_hits(|_| wish, Some);
            if way == DVec3::ZERO {
                return;
            }
            wish *= 1.0 - self.leg(way, share_within(way, self.longest_leg()), &mut legs);
        }
    }

    /// Sinks into the one-way platforms underfoot, far enough for them to let go. Returns whether there were any.
    #[cold]
    pub fn drop_through(&mut self) -> bool {
        const SKINS: f64 = 5.0;
        let up = self.gait.slopes.up;
        let is_on_one = self.nearby.touched.iter().any(|contact| contact.is_one_way && contact.normal.dot(up) > 0.0);
        if is_on_one {
            let motion = up * (-SKINS * self.nearby.skin.width);
            self.look(Choice::TwoWay, motion, NO_SPARE);
            self.float(motion, false);
            self.look(Choice::All, DVec3::ZERO, NO_SPARE);
        }
        is_on_one
    }

    /// Walks, jumps or falls, and returns what it ends up standing on.
    #[inline]
    pub fn walk(&mut self, wish: DVec3, was_grounded: bool) -> Option<Footing> {
        let is_rising = runs_into(wish, -self.gait.slopes.up);
        // Ground that a jump only brushes on its way up is no landing.
        self.take_legs(wish, was_grounded, is_rising).filter(|footing| !is_rising || runs_into(wish, footing.normal))
    }

    fn take_legs(&mut self, wish: DVec3, was_grounded: bool, is_rising: bool) -> Option<Footing> {
        let &Gait { ref slopes, snap, height, pace, step } = self.gait;
        let (mut level, rise) = (slopes.level(wish), wish.dot(slopes.up));
        let mut rise = if is_rising { rise } else { smaller(rise, 0.0) };
        let (mut is_walking, mut legs) = (was_grounded && !is_rising, Legs::new());
        // The fall that the ground took from the last leg, and where that leg went.
        let (mut withheld, mut went) = (0.0, DVec3::ZERO);
        self.nearby.walls.clear();
        loop {
            self.settle();
            let mut footing = self.footing(is_walking);
            if is_walking && footing.is_none() {
                footing = self.snap(larger(snap, smaller(withheld, height)), went);
                rise -= if footing.is_none() { withheld } else { 0.0 };
            }
            is_walking = footing.is_some() && !is_rising;
            let wish = level + slopes.up * rise;
            if wish == DVec3::ZERO || legs.are_spent() {
                return footing;
            }

            let normals = self.nearby.all_normals(slopes.up);
            let way = match is_walking {
                true => slopes.follow(level, snap > 0.0, normals),
                false => slopes.fly(wish, normals),
            };
            let stepped = if is_walking { self.step(level, way) } else { None };
            let share = match stepped {
                Some(share) => {
                    legs.note(false, false);
                    (withheld, went) = (0.0, DVec3::ZERO);
                    share
                }
                None => {
                    // What jams a jump or a fall counts even if the level part leads away from it.
                    let (upright, is_turned) = (slopes.up * rise, way != wish);
                    let pushed = |normal| match is_walking {
                        true if !slopes.is_ground(normal) => level,
                        false if is_turned && !runs_into(wish, normal) => upright,
                        _ => wish,
                    };
                    self.has_met_ceiling |= is_rising && way.dot(slopes.up) <= DRIFT * rise;
                    self.note_hits(pushed, |normal| slopes.is_wall(normal).then(|| unit(slopes.level(normal))));
                    if way == DVec3::ZERO {
                        return footing;
                    }
                    let (lift, highest) = (way.dot(slopes.up), larger(pace, 0.5 * step));
                    // A leg overshoots the top of a ramp, but never by as much as a step.
                    let portion = match is_walking {
                        true if lift <= highest => share_within(way, 8.0 * pace),
                        true => smaller(share_within(way, 8.0 * pace), highest / lift),
                        false => share_within(way, self.longest_leg()),
                    };
                    let share = self.leg(way, portion, &mut legs);
                    (withheld, went) = (-rise * share, way * share);
                    share
                }
            };
            (level, rise) = (level * (1.0 - share), rise * (1.0 - share));
        }
    }

    /// Goes up to a portion of the way, and returns the share of the way that it made.
    #[inline]
    fn leg(&mut self, way: DVec3, portion: f64, legs: &mut Legs) -> f64 {
        let portion = smaller(portion * legs.growth, 1.0);
        let made = self.nearby.advance(way * portion);
        let distance = way.length() * portion * made;
        self.travelled += distance;
        legs.note(made == 1.0, distance < self.nearby.skin.band);
        portion * made
    }

    /// Lists the contacts that the character pushes against, and keeps what `wall` makes of them for the whole move.
    #[inline]
    fn note_hits(&mut self, pushed: impl Fn(DVec3) -> DVec3, wall: impl Fn(DVec3) -> Option<DVec3>) {
        for index in 0..self.nearby.contacts().len() {
            let normal = self.nearby.contacts()[index].normal;
            let motion = pushed(normal);
            if runs_into(motion, normal) {
                self.note_hit(index);
                if let Some(wall) = wall(normal)
                    && runs_into(motion, wall)
                    && !self.nearby.walls.contains(&wall)
                {
                    self.nearby.walls.push(wall);
                }
            }
        }
    }

    #[inline(always)]
    fn note_hit(&mut self, index: usize) {
        let contact = &self.nearby.contacts()[index];
        self.has_met_wall |= self.gait.slopes.is_wall(contact.normal);
        self.has_met_ceiling |= self.gait.slopes.is_ceiling(contact.normal);
        let &Contact { normal, point, slot, label, .. } = contact;
        let is_same = |met: &Bump| met.slot == slot && met.impact.normal.dot(normal) >= 1.0 - SAME_SURFACE;
        if !self.hits.is_full() && !self.hits.iter().any(is_same) {
            let impact = Impact { distance: self.travelled, point, normal, started_inside: false };
            self.hits.push(Bump { impact, slot, label });
        }
    }
}
