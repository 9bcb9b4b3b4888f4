//! The pieces that the character touches where it stands.

use super::{Nearby, cover_gap};
use crate::character::contact::{Contact, Place};
use crate::character::solids;
use crate::character::steer::{Normals, Slopes};
use crate::convex::{Convex, DVec3, Gap, gap, triangle_gap};

impl Nearby<'_> {
    /// Finds them, and which of them are [`contacts`](Self::contacts).
    pub(super) fn touch(&mut self) {
        let (at, skin) = (self.at, self.skin);
        self.touched.clear();
        self.passed.clear();
        let state = [at.x, at.y, at.z, skin.width, self.figure.size()];
        if self.solids.is_empty()
            && let Some(last) = self.sheets.last_touch().filter(|last| last.state == state)
        {
            (self.kept, self.least_gap) = (last.kept, last.least_gap);
            return last.contacts.iter().for_each(|contact| self.touched.push(*contact));
        }
        self.sheets.touch(at, skin, self.touched);
        if !self.solids.is_empty() {
            solids::touch(&mut self.solids, self.figure, at, skin, self.touched, self.passed);
        }
        if self.touched.len() > 1 {
            self.touched.sort_unstable_by(|a, b| a.order(b, &at));
        }
        (self.kept, self.least_gap) = (0, self.touched.first().map_or(skin.width, |contact| contact.gap));
        for index in 0..self.touched.len() {
            let normal = self.touched[index].normal;
            if self.contacts().iter().all(|kept| kept.normal != normal) {
                let contact = &mut self.touched[index];
                contact.level = normal.dot(at) - self.figure.reach(-normal) - cover_gap(contact.gap, skin);
                self.keep_unless_hidden(index);
            }
        }
        if self.solids.is_empty()
            && let Some(last) = self.sheets.last_touch()
        {
            last.note(state, self.touched, self.kept, self.least_gap);
        }
    }

    #[inline(always)]
    fn keep_unless_hidden(&mut self, index: usize) {
        let (contact, mut hides_any) = (&self.touched[index], false);
        for kept in self.contacts() {
            // Where each lies behind the other's plane, the plane that fits both better stays.
            let (theirs, own) = (self.depth_behind(kept, contact), self.depth_behind(contact, kept));
            if theirs >= 0.0 && theirs >= own {
                return;
            }
            hides_any |= own >= 0.0;
        }
        for other in (0..self.kept).rev().take_while(|_| hides_any) {
            if self.depth_behind(&self.touched[index], &self.touched[other]) >= 0.0 {
                self.kept -= 1;
                self.touched.swap(other, self.kept);
            }
        }
        if index != self.kept {
            self.touched.swap(index, self.kept);
        }
        self.kept += 1;
    }

    /// The touched pieces that do not lie behind another's plane.
    #[inline(always)]
    pub fn contacts(&self) -> &[Contact] {
        &self.touched[..self.kept]
    }

    /// How far behind one contact's plane another's piece lies.
    #[inline(always)]
    fn depth_behind(&self, by: &Contact, other: &Contact) -> f64 {
        let by_point = by.level - by.normal.dot(other.point);
        if by_point < -self.skin.band { by_point } else { by.level - self.top(other, by.normal) }
    }

    /// How far a touched piece reaches along a unit direction, in the world.
    #[inline(always)]
    pub fn top(&self, contact: &Contact, direction: DVec3) -> f64 {
        match contact.place {
            Place::Sheet(index) => self.sheets.top(index, direction),
            Place::Solid(index) => self.solids[index as usize].top(direction),
        }
    }

    /// The gap to a touched piece along a unit direction.
    #[inline]
    pub fn gap_along(&self, contact: &Contact, normal: DVec3) -> f64 {
        normal.dot(self.at) - self.figure.reach(-normal) - self.top(contact, normal)
    }

    /// Whether the piece is flat, and touched on its face.
    #[inline]
    pub fn is_on_face(&self, contact: &Contact) -> bool {
        let thickness = match contact.place {
            Place::Sheet(index) => self.sheets.extent(index, contact.normal),
            Place::Solid(_) => self.top(contact, contact.normal) + self.top(contact, -contact.normal),
        };
        thickness < 0.25 * self.skin.band
    }

    /// The gap from a touched piece to a point.
    pub fn gap_from(&self, point: DVec3, contact: &Contact) -> Gap {
        match contact.place {
            Place::Sheet(index) => triangle_gap(self.sheets.piece(index), point),
            Place::Solid(index) => {
                let piece = &self.solids[index as usize].convex;
                gap(piece, &Convex::point(point, piece.planar), f64::INFINITY).expect("an unlimited reach")
            }
        }
    }

    #[inline]
    pub fn normals(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.contacts().iter().map(|contact| contact.normal)
    }

    /// Those of its contacts, and of the walls that have turned it.
    #[inline(always)]
    pub fn all_normals(&mut self, up: DVec3) -> &mut Normals {
        self.normals.refill(up, self.touched[..self.kept].iter().map(|contact| contact.normal));
        self.normals.extend(up, self.walls.iter().copied())
    }

    /// Those of the steep contacts that the last [`peek`](Self::peek) found.
    pub fn steep_normals_ahead(&mut self, slopes: &Slopes) -> &mut Normals {
        let normals = self.ahead.iter().map(|contact| contact.normal);
        self.normals.refill(slopes.up, normals.filter(|normal| !slopes.is_ground(*normal)))
    }
}
