//! The pieces around the character: what it touches, and how far it can go.

use std::cell::Cell;

use super::contact::{Contact, Cover, Leg, Place, Skin};
use super::figure::Figure;
use super::scene::{Choice, Scene};
use super::sheets::{Block, Sheets, Source};
use super::solids::{self, Solid, top};
use crate::convex::{Convex, DVec3, larger, magnitude, smaller};
use crate::tolerance::character::*;

/// The lists of a move, kept for the thread's next one.
struct Lists {
    blocks: Vec<Block>,
    sources: Vec<Source<'static>>,
    solids: Vec<Solid<'static>>,
    touched: Vec<Contact>,
    contacts: Vec<Contact>,
    passed: Vec<u32>,
    covers: Vec<Cover>,
    walls: Vec<DVec3>,
}

thread_local! {
    static LISTS: Cell<Option<Lists>> = const { Cell::new(None) };
}

impl Lists {
    #[cold]
    fn new() -> Self {
        fn list<T>() -> Vec<T> {
            Vec::with_capacity(64)
        }
        let (blocks, sources, solids, touched) = (list(), list(), list(), list());
        Self { blocks, sources, solids, touched, contacts: list(), passed: list(), covers: list(), walls: list() }
    }
}

/// An empty list in the same memory, for items that borrow something else.
#[inline]
fn recycled<T, U>(mut list: Vec<T>) -> Vec<U> {
    list.clear();
    list.into_iter().map(|_| unreachable!()).collect()
}

pub struct Nearby<'w> {
    pub scene: &'w dyn Scene,
    pub figure: Figure<'w>,
    /// The character's centre.
    pub at: DVec3,
    pub skin: Skin,
    least_skin: f64,
    choice: Choice,
    /// Where the centre may go before it needs other pieces, and how far around the character they were gathered.
    pub room: [DVec3; 2],
    pub margin: f64,
    pub sheets: Sheets<'w>,
    pub solids: Vec<Solid<'w>>,
    /// Whether a solid mesh is near, whose inside no piece holds.
    pub has_shell: bool,
    /// Every piece within the skin, nearest first.
    pub touched: Vec<Contact>,
    /// Those of them that do not lie behind another's plane.
    pub contacts: Vec<Contact>,
    /// The slots of the one-way pieces that the character is in.
    pub passed: Vec<u32>,
    covers: Vec<Cover>,
    /// The normals of the walls that have turned this move. They hold to its end, so it never curls round a corner.
    pub walls: Vec<DVec3>,
}

impl<'w> Nearby<'w> {
    /// Nothing is known until it is told where to [`look`](Self::look).
    #[inline]
    pub fn new(scene: &'w dyn Scene, figure: Figure<'w>, skin: f64) -> Self {
        let Lists { blocks, sources, solids, touched, contacts, passed, covers, walls } =
            LISTS.take().unwrap_or_else(Lists::new);
        let (at, least_skin) = (figure.convex.centre, larger(larger(skin, SKIN_PER_SIZE * figure.size()), LEAST_SKIN));
        Self {
            scene,
            at,
            skin: skin_at(at, least_skin),
            least_skin,
            choice: Choice::All,
            room: [at; 2],
            margin: 0.0,
            sheets: Sheets::new(blocks, sources, figure.body),
            figure,
            solids,
            has_shell: false,
            touched,
            contacts,
            passed,
            covers,
            walls,
        }
    }

    #[inline]
    pub fn finish(self) {
        let Self { sheets: Sheets { blocks, sources, .. }, solids, touched, contacts, passed, covers, walls, .. } =
            self;
        let (sources, solids) = (recycled(sources), recycled(solids));
        LISTS.set(Some(Lists { blocks, sources, solids, touched, contacts, passed, covers, walls }));
    }

    /// Gathers the chosen pieces for a motion, however it is turned aside, and `spare` further each way.
    pub fn look(&mut self, choice: Choice, motion: DVec3, spare: DVec3) {
        let half = motion.abs() * 0.5;
        let sideways = smaller(0.5 * motion.length(), self.figure.size());
        let half = DVec3::from(half.to_array().map(|half| larger(half, sideways))) + spare + 2.0 * self.skin.width;
        let middle = self.at + motion * 0.5;
        (self.choice, self.room, self.margin) = (choice, [middle - half, middle + half], 2.0 * self.skin.width);
        self.sheets.clear(self.at);
        self.solids.clear();
        self.has_shell = false;
        self.scene.gather(choice, self);
        self.solids.iter_mut().for_each(|solid| solid.guess_plane(&self.figure, self.at));
        self.touch(true);
    }

    #[inline]
    fn has_room_at(&self, centre: DVec3) -> bool {
        centre.cmpge(self.room[0]).all() && centre.cmple(self.room[1]).all() && self.skin.reach() < self.margin
    }

    /// Puts the character somewhere, whatever is between.
    pub fn go(&mut self, centre: DVec3) {
        if centre != self.at {
            (self.at, self.skin) = (centre, skin_at(centre, self.least_skin));
            if self.has_room_at(centre) { self.touch(false) } else { self.look(self.choice, DVec3::ZERO, DVec3::ZERO) }
        }
    }

    /// Moves the character until something is a skin away, and returns the share of the motion that it made.
    #[inline]
    pub fn advance(&mut self, motion: DVec3) -> f64 {
        self.advance_to_gap(motion, self.skin.width)
    }

    pub fn advance_to_gap(&mut self, motion: DVec3, gap: f64) -> f64 {
        let length = motion.length();
        if length == 0.0 {
            return 1.0;
        }
        if !self.has_room_at(self.at + motion) {
            self.look(self.choice, motion, DVec3::splat(0.25 * self.figure.size()));
        }
        let skin = Skin { width: gap, ..self.skin };
        self.covers.clear();
        for &Contact { normal, gap, .. } in &self.contacts {
            if normal.dot(motion) >= -0.25 * skin.band {
                let level = normal.dot(self.at) - self.figure.reach(-normal) - cover_gap(gap, skin);
                self.covers.push(Cover { normal, level });
            }
        }
        let leg = Leg { from: self.at, direction: motion / length, skin, covers: &self.covers };
        let mut clear = self.sheets.clearance(&leg, length).unwrap_or(length);
        for solid in &self.solids {
            clear = solid.clearance(&self.figure, &leg, clear).unwrap_or(clear);
        }
        let share = clear / length;
        self.go(self.at + motion * share);
        share
    }

    fn touch(&mut self, is_first: bool) {
        let (at, skin) = (self.at, self.skin);
        self.touched.clear();
        self.passed.clear();
        self.sheets.touch(at, skin, is_first, &mut self.touched);
        solids::touch(&mut self.solids, &self.figure, at, skin, &mut self.touched, &mut self.passed);
        self.touched.sort_unstable_by(|a, b| a.order(b, at));

        let mut contacts = std::mem::take(&mut self.contacts);
        contacts.clear();
        for contact in &self.touched {
            // Where each lies behind the other's plane, the plane that fits both better stays.
            let is_hidden = |by: &Contact| {
                by.normal == contact.normal
                    || self.cover(by, contact).is_some_and(|fit| self.cover(contact, by).is_none_or(|own| own <= fit))
            };
            if !contacts.iter().any(is_hidden) {
                contacts.retain(|kept| self.cover(contact, kept).is_none());
                contacts.push(*contact);
            }
        }
        self.contacts = contacts;
    }

    /// How far behind one contact's plane another's piece lies, if it does.
    #[inline]
    fn cover(&self, by: &Contact, other: &Contact) -> Option<f64> {
        // The gap along any one direction is never more than the true gap.
        let least = cover_gap(by.gap, self.skin);
        let gap = (other.gap >= least).then(|| self.gap_along(other, by.normal))?;
        (gap >= least).then_some(gap - by.gap)
    }

    /// The gap to a touched piece along a unit direction.
    #[inline]
    pub fn gap_along(&self, contact: &Contact, normal: DVec3) -> f64 {
        normal.dot(self.at) - self.figure.reach(-normal) - top(&self.piece(contact), normal)
    }

    #[inline]
    pub fn piece(&self, contact: &Contact) -> Convex<'w> {
        match contact.place {
            Place::Sheet(index) => self.sheets.piece(index),
            Place::Solid(index) => self.solids[index as usize].convex,
        }
    }

    /// The narrowest gap, or the skin if nothing is touched.
    #[inline]
    pub fn least_gap(&self) -> f64 {
        self.touched.first().map_or(self.skin.width, |contact| contact.gap)
    }

    #[inline]
    pub fn normals(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.contacts.iter().map(|contact| contact.normal)
    }

    /// Whether the wide kernels can measure this character's gaps.
    #[inline]
    pub fn is_wide(&self) -> bool {
        self.figure.body.is_some_and(|body| {
            (body.half.x > 0.0 && body.half.z > 0.0) || f64::from(body.radius) >= WIDE_RADIUS * self.skin.width
        })
    }
}

#[inline]
fn skin_at(centre: DVec3, least: f64) -> Skin {
    Skin::new(larger(least, SKIN_PER_COORDINATE * magnitude(centre)))
}

/// The least gap, along a contact's normal, of a piece that lies behind its plane.
#[inline]
fn cover_gap(gap: f64, skin: Skin) -> f64 {
    smaller(gap, skin.width) - 0.5 * skin.band
}
