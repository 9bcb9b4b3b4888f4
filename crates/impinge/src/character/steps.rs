//! Standing on things, stepping up onto them, and following them down.

use super::contact::Contact;
use super::steer::{runs_into, slide};
use super::walker::{Gait, Walker};
use crate::convex::{DVec3, larger, smaller, unit};
use crate::query::Label;
use crate::tolerance::character::{LEDGE, STEP_GAIN};

/// What the character stands on.
#[derive(Clone, Copy)]
pub struct Footing {
    pub contact: Contact,
    /// Never steeper than the slope limit, as the contact's own can be.
    pub normal: DVec3,
    /// Whether the character hangs on the edge of a step, part of the way up or down.
    pub is_ledge: bool,
}

/// An edge that has proved to be a ledge, so that standing on it takes no more proof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ledge {
    pub slot: u32,
    pub label: Label,
    /// Along `up`.
    pub height: f64,
    pub normal: DVec3,
}

impl Ledge {
    #[inline]
    fn is_at(&self, contact: &Contact) -> bool {
        (self.slot, self.label) == (contact.slot, contact.label)
    }
}

/// What ends a search up or down.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    Blocked,
    Ground,
    GroundOrLedge,
}

impl Walker<'_> {
    /// The ground that the character touches. Only one that was walking keeps its footing on a ledge.
    #[inline(always)]
    pub fn footing(&mut self, takes_ledges: bool) -> Option<Footing> {
        let (slopes, contacts) = (&self.gait.slopes, self.nearby.contacts());
        let upward = |contact: &Contact| contact.normal.dot(slopes.up);
        let contact = contacts.iter().reduce(|best, next| if upward(next) > upward(best) { next } else { best })?;
        if slopes.is_ground(contact.normal) {
            return Some(Footing { contact: *contact, normal: contact.normal, is_ledge: false });
        }
        if upward(contact) < LEDGE {
            return None;
        }
        self.steep_footing(*contact, takes_ledges)
    }

    /// `contact` is the most level one.
    #[inline(never)]
    fn steep_footing(&mut self, contact: Contact, takes_ledges: bool) -> Option<Footing> {
        let (slopes, nearby, level) = (&self.gait.slopes, &self.nearby, self.step_level());
        // Wedged between steep slopes, it stands on the force that they exert together, or it could never jump out.
        if nearby.contacts().len() > 1 {
            let normal = unit(slide(-slopes.up, nearby.normals()) + slopes.up);
            if slopes.is_ground(normal) {
                return Some(Footing { contact, normal, is_ledge: false });
            }
        }
        let is_low =
            |contact: &&Contact| contact.normal.dot(slopes.up) >= LEDGE && contact.point.dot(slopes.up) <= level;
        for &contact in nearby.contacts().iter().filter(|_| takes_ledges).filter(is_low) {
            let Contact { slot, label, point, .. } = contact;
            let height = point.dot(slopes.up);
            let is_known = |ledge: &Ledge| ledge.is_at(&contact) && (ledge.height - height).abs() <= nearby.skin.band;
            let prove = || Some(Ledge { slot, label, height, normal: self.ledge_normal(&contact, level)? });
            if let Some(ledge) = self.ledge.filter(is_known).or_else(prove) {
                self.ledge = Some(ledge);
                return Some(Footing { contact, normal: ledge.normal, is_ledge: true });
            }
        }
        None
    }

    /// The height along `up` of the highest step from here.
    #[inline]
    fn step_level(&self) -> f64 {
        let (Gait { slopes, step, .. }, nearby) = (self.gait, &self.nearby);
        nearby.at.dot(slopes.up) - nearby.figure.reach(-slopes.up) - nearby.skin.width + step + 2.0 * nearby.skin.band
    }

    /// A steep contact is a ledge if it is on a low edge with ground behind it, or on something low and blunt.
    fn ledge_normal(&self, contact: &Contact, level: f64) -> Option<DVec3> {
        let (slopes, nearby) = (&self.gait.slopes, &self.nearby);
        let (up, skin) = (slopes.up, nearby.skin);
        if !nearby.is_on_face(contact) {
            // Seen from just above, an edge shows the most level of its normals.
            let above =
                nearby.gap_from(contact.point + contact.normal * skin.band, contact).point_a + up * (0.5 * skin.band);
            let gaps = nearby.touched.iter().map(|other| nearby.gap_from(above, other));
            let nearest = gaps.reduce(|best, next| if next.distance < best.distance { next } else { best })?;
            if nearest.distance >= 0.5 * skin.band * slopes.cosine && self.stays_below(contact, 8.0 * skin.width) {
                return Some(if slopes.is_ground(nearest.normal) { nearest.normal } else { up });
            }
        }
        self.is_blunt(contact, level).then_some(up)
    }

    /// Whether a contact is on something that rises no higher than `level`.
    #[inline(always)]
    fn is_blunt(&self, contact: &Contact, level: f64) -> bool {
        let up = self.gait.slopes.up;
        self.nearby.top(contact, up) <= level && self.stays_below(contact, level - contact.point.dot(up))
    }

    /// Whether the surface stays below this height over a contact, for as far in as the steepest ground would.
    fn stays_below(&self, contact: &Contact, height: f64) -> bool {
        let (slopes, skin) = (&self.gait.slopes, self.nearby.skin);
        let inward = -unit(slopes.level(contact.normal));
        let run = smaller(height / slopes.gradient, self.gait.height) + skin.width;
        self.nearby.is_clear(contact.point + slopes.up * height - inward * skin.width, inward, run)
    }

    /// Whether a steep contact might be stepped over, for all that its own piece shows.
    fn may_be_step(&self, contact: &Contact, level: f64) -> bool {
        /// On a face that leans back this far, the next pace would land on the face again.
        const LEANING: f64 = 0.3;
        let (slopes, nearby) = (&self.gait.slopes, &self.nearby);
        let (upward, rise) = (contact.normal.dot(slopes.up), level - contact.point.dot(slopes.up));
        if rise < 0.0 {
            false
        } else if upward >= LEANING && nearby.is_on_face(contact) {
            self.ledge.is_some_and(|ledge| ledge.is_at(contact)) || self.is_blunt(contact, level)
        } else if nearby.top(contact, slopes.up) <= level || slopes.is_ceiling(contact.normal) {
            true
        } else {
            let uphill = (slopes.up - contact.normal * upward) * (rise / (1.0 - upward * upward));
            nearby.gap_from(contact.point + uphill, contact).distance > 0.125 * nearby.skin.band
        }
    }

    /// Moves up or down by a distance, giving way sideways by at most `leeway`.
    fn search(&mut self, direction: DVec3, distance: f64, mut leeway: f64, until: Until) -> Option<Footing> {
        const MOST_LEGS: usize = 6;
        let goal = self.nearby.at.dot(direction) + distance;
        for leg in 0..=MOST_LEGS {
            let footing = if until == Until::Blocked { None } else { self.footing(until == Until::GroundOrLedge) };
            let left = goal - self.nearby.at.dot(direction);
            if footing.is_some() || leg == MOST_LEGS || left <= 0.125 * self.nearby.skin.band {
                return footing;
            }
            let way = slide(direction, self.nearby.normals());
            let (gain, aside) = (way.dot(direction), self.gait.slopes.level(way).length());
            let length = smaller(left / gain, leeway / aside);
            if !(gain > 0.0 && length > 0.125 * self.nearby.skin.band) {
                break;
            }
            leeway -= aside * length * self.nearby.advance(way * length);
        }
        None
    }

    /// Goes down to the ground, if it is within `distance` of where the last leg began or slopes away from there.
    #[inline(never)]
    pub fn snap(&mut self, distance: f64, leg: DVec3) -> Option<Footing> {
        let (&Gait { ref slopes, snap, pace, height, .. }, start) = (self.gait, self.nearby.at);
        let distance = distance + larger(leg.dot(slopes.up), 0.0);
        let run = if snap > 0.0 { slopes.level(leg) } else { DVec3::ZERO };
        let footing = self.search(-slopes.up, distance + run.length() * slopes.gradient, pace, Until::GroundOrLedge);
        let drop = (start - self.nearby.at).dot(slopes.up) - self.nearby.skin.band;
        let footing = footing
            .filter(|Footing { normal, .. }| drop <= distance + larger(normal.dot(run), 0.0) / normal.dot(slopes.up));
        let landing = self.nearby.at;
        // It rolls round the edge of a stair, but not round that of a cliff.
        let holds = footing
            .is_some_and(|footing| !footing.is_ledge || self.search(-slopes.up, snap, height, Until::Ground).is_some());
        self.nearby.go(if holds { landing } else { start });
        footing.filter(|_| holds)
    }

    /// Takes one pace of a level motion up a step, if that gets further than `slid` would. Returns the share it made.
    #[inline]
    pub fn step(&mut self, wish: DVec3, slid: DVec3) -> Option<f64> {
        let square = wish.length_squared();
        let is_blocked = slid.dot(wish) < square * (1.0 - STEP_GAIN);
        if is_blocked && self.gait.step > 0.0 { self.climb(wish, slid.dot(wish) / square) } else { None }
    }

    /// `kept` is the share of its way that sliding would make.
    #[inline(never)]
    fn climb(&mut self, wish: DVec3, kept: f64) -> Option<f64> {
        let (slopes, nearby, level) = (&self.gait.slopes, &self.nearby, self.step_level());
        let blockers = nearby
            .contacts()
            .iter()
            .filter(|contact| !slopes.is_ground(contact.normal) && runs_into(wish, contact.normal));
        let tops =
            blockers.filter(|contact| self.may_be_step(contact, level)).map(|contact| nearby.top(contact, slopes.up));
        let spare = level - tops.reduce(larger)?;
        self.has_met_step = true;
        self.step_up(wish, kept, level, spare)
    }

    /// The step's top is `spare` below `level`.
    #[inline(never)]
    fn step_up(&mut self, wish: DVec3, kept: f64, level: f64, spare: f64) -> Option<f64> {
        let (&Gait { ref slopes, step, pace, .. }, nearby) = (self.gait, &self.nearby);
        let (start, band, portion) = (nearby.at, nearby.skin.band, smaller(pace / wish.length(), 1.0));
        // A low doorway may leave room to clear its sill, but not to rise by a whole step.
        let heights = [Some(step + band), (spare > 4.0 * band).then_some(step + 3.0 * band - spare)];
        for height in heights.into_iter().flatten() {
            // Most walls are no steps, and one look at where the pace would end shows it.
            self.nearby.peek(slopes.up * height + wish * portion);
            let way = slopes.follow(wish, false, self.nearby.steep_normals_ahead(slopes));
            let (nearby, middle) = (&self.nearby, start.dot(slopes.up));
            let mut walls = nearby.ahead.iter().filter(|contact| !slopes.is_ground(contact.normal));
            let has_lintel = walls.all(|contact| -nearby.top(contact, -slopes.up) > middle);
            if way.dot(wish) > (kept + STEP_GAIN) * wish.length_squared() {
                // A short pace gains less on sliding than rounding would take.
                let rounds = std::mem::take(&mut self.nearby.rounds);
                let made = self.pace_over(height, wish * portion, kept, level);
                self.nearby.rounds = rounds;
                if let Some(made) = made {
                    self.travelled += self.nearby.at.distance(start);
                    return Some(portion * made);
                }
                self.nearby.go(start);
            }
            if !has_lintel || self.nearby.ahead.is_empty() {
                break;
            }
        }
        None
    }

    /// Up, along and down. Returns the share of the pace that it made, if it lands no higher than `level`.
    fn pace_over(&mut self, height: f64, pace: DVec3, kept: f64, level: f64) -> Option<f64> {
        let (slopes, start, length) = (&self.gait.slopes, self.nearby.at, pace.length());
        let beats_sliding = |way: DVec3, made: f64| way.dot(pace) > (kept + STEP_GAIN) * made * length * length;
        self.search(slopes.up, height, self.gait.pace, Until::Blocked);
        let way = slopes.follow(pace, false, self.nearby.all_normals(slopes.up));
        if !beats_sliding(way, 1.0) {
            return None;
        }
        let made = self.nearby.advance(way);
        let drop = (self.nearby.at - start).dot(slopes.up) + length * slopes.gradient + self.nearby.skin.width;
        let footing =
            self.search(-slopes.up, smaller(drop, height + self.gait.height), self.gait.pace, Until::GroundOrLedge)?;
        let has_moved = made == 1.0 || made * length > self.nearby.skin.band;
        (has_moved && footing.contact.point.dot(slopes.up) <= level && beats_sliding(self.nearby.at - start, made))
            .then_some(made)
    }
}
