//! The pieces around the character, and how far it can go among them.

mod touching;

use std::mem::take;

use glam::Vec3;

use super::contact::Contact;
use super::figure::Figure;
use super::lists::{Borrowing, Lists};
use super::outfit::Outfit;
use super::scene::{Choice, Scene};
use super::sheets::{Need, Sheets};
use super::skin::{Cover, Leg, Skin};
use super::solids::{self, Solid};
use super::steer::Normals;
use crate::convex::{DVec3, larger, lift, lower, magnitude, smaller};
use crate::tolerance::character::*;

/// For [`Nearby::look`].
pub const NO_SPARE: [DVec3; 2] = [DVec3::ZERO; 2];

pub struct Nearby<'w> {
    pub scene: &'w dyn Scene,
    pub figure: &'w Figure<'w>,
    /// The character's centre.
    pub at: DVec3,
    pub skin: Skin,
    least_skin: f64,
    /// Whether a leg may end at the nearest `f32` position.
    pub rounds: bool,
    choice: Choice,
    /// The motion that the next moves will probably be like.
    pub heading: DVec3,
    /// Where the centre may go before it needs other pieces, and how far around the character they were gathered.
    pub room: [DVec3; 2],
    pub margin: f64,
    pub sheets: Sheets<'w>,
    pub solids: Vec<Solid<'w>>,
    /// Whether a solid mesh is near, whose inside no piece holds.
    pub has_shell: bool,
    /// Every piece within the skin. The first are the [`contacts`](Self::contacts), and this says how many.
    pub touched: &'w mut Vec<Contact>,
    kept: usize,
    /// The narrowest gap, or the skin if nothing is touched.
    pub least_gap: f64,
    /// What the last [`peek`](Self::peek) found.
    pub ahead: &'w mut Vec<Contact>,
    /// The slots of the one-way pieces that the character is in.
    pub passed: &'w mut Vec<u32>,
    covers: &'w mut Vec<Cover>,
    /// The normals of the walls that have turned this move. They hold to its end, so it never curls round a corner.
    pub walls: &'w mut Vec<DVec3>,
    normals: &'w mut Normals,
}

impl<'w> Nearby<'w> {
    /// Nothing is known until it is told where to [`look`](Self::look).
    #[inline(always)]
    pub fn new(
        scene: &'w dyn Scene,
        slot: usize,
        &Outfit { ref figure, ref gauge, least_skin, .. }: &'w Outfit<'w>,
        lists: (&'w mut Lists, Borrowing<'w>),
    ) -> Self {
        let (Lists { shelves, touched, ahead, passed, covers, walls, normals }, Borrowing { sources, solids }) = lists;
        let at = figure.convex.centre;
        Self {
            scene,
            at,
            skin: Skin::at(at, least_skin),
            least_skin,
            rounds: figure.body.is_some(),
            choice: Choice::All,
            heading: DVec3::ZERO,
            room: [at; 2],
            margin: 0.0,
            sheets: Sheets::new(shelves.shelf(figure.body.map(|_| slot)), sources, gauge),
            figure,
            solids,
            has_shell: false,
            touched,
            kept: 0,
            least_gap: 0.0,
            ahead,
            passed,
            covers,
            walls,
            normals,
        }
    }

    /// Hands back the lists that it took by value, emptied.
    #[inline(always)]
    pub fn finish(&mut self) -> Borrowing<'static> {
        Borrowing { sources: take(&mut self.sheets.sources), solids: take(&mut self.solids) }.recycled()
    }

    /// Gathers the chosen pieces for a motion, however it is turned aside, and for either spare motion on top of it.
    #[inline(always)]
    pub fn look(&mut self, choice: Choice, motion: DVec3, [one, other]: [DVec3; 2]) {
        let each =
            |pick: fn(f64, f64) -> f64, a: DVec3, b: DVec3| DVec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z));
        let sideways = DVec3::splat(smaller(0.5 * motion.length(), self.figure.size()));
        let (middle, half) =
            (self.at + motion * 0.5, each(larger, motion.abs() * 0.5, sideways) + 4.0 * self.skin.band);
        let spare = |pick: fn(f64, f64) -> f64| each(pick, each(pick, one, other), DVec3::ZERO);
        self.room = [middle - half + spare(smaller), middle + half + spare(larger)];
        self.gather(choice);
    }

    fn gather(&mut self, choice: Choice) {
        (self.choice, self.margin) = (choice, self.skin.reach() + self.skin.band);
        self.sheets.clear();
        self.solids.clear();
        self.has_shell = false;
        self.scene.gather(choice, self);
        if !self.sheets.sources.is_empty() {
            self.gather_sheets();
        }
        self.solids.iter_mut().for_each(|solid| solid.guess_plane(self.figure, self.at));
        self.touch();
    }

    #[inline(always)]
    fn gather_sheets(&mut self) {
        let (figure, size) = (self.figure, self.figure.size());
        let (range, origin) =
            ([self.room[0] - self.margin, self.room[1] + self.margin], on_lattice(self.at, 16.0 * size));
        if !self.sheets.resume(origin, range) {
            let reach = WIDE_REACH * Skin::at(origin, self.least_skin).width;
            let need = Need { range, centre: self.at, heading: self.heading, size, reach };
            let coarse = &mut |convex, slot, label| self.solids.push(Solid::new(figure, convex, slot, label, None));
            self.sheets.refill(&need, coarse);
        }
    }

    #[inline]
    fn has_room_at(&self, centre: DVec3) -> bool {
        centre.cmpge(self.room[0]).all() && centre.cmple(self.room[1]).all() && self.skin.reach() < self.margin
    }

    /// Having run out of room, it gathers with some to spare.
    #[cold]
    fn look_around(&mut self, motion: DVec3) {
        let spare = DVec3::splat(0.125 * self.figure.size());
        self.look(self.choice, motion, [spare, -spare]);
    }

    #[cold]
    fn look_here(&mut self) {
        self.look(self.choice, DVec3::ZERO, NO_SPARE);
    }

    /// Finds what would be well within the skin after a motion, whatever is between.
    pub fn peek(&mut self, motion: DVec3) {
        let (centre, reach) = (self.at + motion, self.skin.width - self.skin.band);
        if !self.has_room_at(centre) {
            self.look_around(motion);
        }
        self.ahead.clear();
        self.sheets.peek(centre, self.skin, reach, self.ahead);
        solids::peek(&self.solids, self.figure, centre, reach, self.ahead);
        self.ahead.sort_unstable_by(|a, b| a.order(b, &centre));
    }

    /// Puts the character somewhere, where it knows nothing until it is told to [`look`](Self::look).
    #[inline]
    pub fn put(&mut self, centre: DVec3) {
        (self.at, self.skin) = (centre, Skin::at(centre, self.least_skin));
    }

    /// Puts the character somewhere, whatever is between.
    #[inline(always)]
    pub fn go(&mut self, centre: DVec3) {
        if centre != self.at {
            self.put(centre);
            if self.has_room_at(centre) { self.touch() } else { self.look_here() }
        }
    }

    /// Moves the character until something is a skin away, and returns the share of the motion that it made.
    #[inline]
    pub fn advance(&mut self, motion: DVec3) -> f64 {
        self.advance_to_gap(motion, self.skin.width)
    }

    /// As [`advance`](Self::advance), with another gap than the skin.
    pub fn advance_to_gap(&mut self, motion: DVec3, gap: f64) -> f64 {
        if motion.length_squared() == 0.0 {
            return 1.0;
        }
        if !self.has_room_at(self.at + motion) {
            self.look_around(motion);
        }
        let skin = Skin { width: gap, ..self.skin };
        self.covers.clear();
        for contact in
            self.touched[..self.kept].iter().filter(|contact| contact.normal.dot(motion) >= -0.25 * skin.band)
        {
            let level = contact.level + cover_gap(contact.gap, self.skin) - cover_gap(contact.gap, skin);
            self.covers.push(Cover { normal: contact.normal, level });
        }
        let threat = self.sheets.threat(self.at, motion, self.skin, self.covers);
        let share = if threat.is_none() && self.solids.is_empty() {
            1.0
        } else {
            let length = motion.length();
            let leg = Leg { from: self.at, direction: motion / length, skin, covers: self.covers };
            let mut clear = threat.and_then(|threat| self.sheets.clearance(&threat, &leg, length)).unwrap_or(length);
            for solid in &self.solids {
                clear = solid.clearance(self.figure, &leg, clear).unwrap_or(clear);
            }
            clear / length
        };
        let end = self.at + motion * share;
        // If this is the last leg, the next move then starts where this one measured, and need not measure again.
        let rounded = lift(lower::<Vec3>(end));
        let rounds = self.rounds && magnitude(rounded - end) <= ROUNDING * skin.band;
        self.go(if rounds { rounded } else { end });
        share
    }

    /// Whether a ray meets nothing, one-way colliders aside.
    pub fn is_clear(&self, from: DVec3, direction: DVec3, length: f64) -> bool {
        !self.sheets.surely_stop(from, direction * length, self.skin.width)
            && self.scene.is_clear(from, direction, length)
    }

    /// Whether the wide kernels can measure this character's gaps.
    #[inline]
    pub fn is_wide(&self) -> bool {
        self.figure.body.is_some_and(|body| {
            (body.half.x > 0.0 && body.half.z > 0.0) || f64::from(body.radius) >= WIDE_RADIUS * self.skin.width
        })
    }
}

/// The nearest point of a lattice whose spacing is the power of two below `spacing`. Measured from there, a triangle
/// has the same bits however the character came to it.
#[inline(always)]
fn on_lattice(point: DVec3, spacing: f64) -> DVec3 {
    // Adding this leaves no bits for less than the spacing.
    let far = f64::from_bits(spacing.to_bits() & f64::INFINITY.to_bits()) * (1.5 / f64::EPSILON);
    (point + far) - far
}

/// The least gap, along a contact's normal, of a piece that lies behind its plane.
#[inline]
fn cover_gap(gap: f64, skin: Skin) -> f64 {
    smaller(gap, skin.width) - 0.5 * skin.band
}
