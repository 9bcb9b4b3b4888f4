//! Gathered pieces of any kind, measured one at a time.

use super::contact::{Contact, Place};
use super::figure::{Figure, aligned_half, core_reach};
use super::skin::{Leg, MAX_STEPS, Skin};
use crate::convex::{self, Convex, Core, DVec3, larger, largest_axis, smaller, unit};
use crate::query::Label;

/// A one-way piece blocks where its normal is within 60 degrees of its direction.
const ONE_WAY_COSINE: f64 = 0.5;

pub struct Solid<'w> {
    pub convex: Convex<'w>,
    aligned: Option<DVec3>,
    slot: u32,
    label: Label,
    one_way: Option<DVec3>,
    /// Whether it is one-way, and the character is on its way through.
    is_passed: bool,
    /// With the character's centre at `p`, the gap is at least `normal.dot(p) - offset`.
    normal: DVec3,
    offset: f64,
}

impl<'w> Solid<'w> {
    #[inline]
    pub fn new(figure: &Figure, convex: Convex<'w>, slot: u32, label: Label, one_way: Option<DVec3>) -> Self {
        let aligned = figure.aligned.and_then(|_| aligned_half(&convex));
        let (normal, offset) = (DVec3::ZERO, f64::INFINITY);
        Self { convex, aligned, slot, label, one_way, is_passed: false, normal, offset }
    }

    /// Finds a first plane without a search, where a search would be the next thing.
    #[inline]
    pub fn guess_plane(&mut self, figure: &Figure, centre: DVec3) {
        let away = centre - self.convex.centre;
        let mut consider = |axis: DVec3| {
            let normal = axis * 1f64.copysign(axis.dot(away));
            let offset = top(&self.convex, normal) + figure.reach(-normal);
            if axis != DVec3::ZERO && normal.dot(centre) - offset > self.normal.dot(centre) - self.offset {
                (self.normal, self.offset) = (normal, offset);
            }
        };
        match self.convex.core {
            _ if self.aligned.is_some() => {}
            Core::Triangle([a, b, c]) => consider(unit((b - a).cross(c - a))),
            Core::Segment { end } if self.convex.planar => consider(unit(end.cross(DVec3::Z))),
            Core::Box { axes, .. } => axes.0[..3 - usize::from(self.convex.planar)].iter().copied().for_each(consider),
            _ => consider(unit(away)),
        }
    }

    /// What its plane says.
    #[inline(always)]
    pub fn least_gap(&self, centre: DVec3) -> f64 {
        self.normal.dot(centre) - self.offset
    }

    /// The gap, the normal towards the character, and the piece's nearest point.
    #[inline]
    fn measure(&self, figure: &Figure, centre: DVec3) -> (f64, DVec3, DVec3) {
        let (Some(own), Some(half)) = (figure.aligned, self.aligned) else {
            let gap = convex::gap(&self.convex, &figure.at(centre), f64::INFINITY).expect("an unlimited reach");
            return (gap.distance, gap.normal, gap.point_a);
        };
        let away = centre - self.convex.centre;
        let excess = away.abs() - (own + half);
        let outside = DVec3::new(larger(excess.x, 0.0), larger(excess.y, 0.0), larger(excess.z, 0.0));
        let (mut distance, mut normal) = (outside.length(), DVec3::ZERO);
        let mut point = DVec3::from([0, 1, 2].map(|axis| smaller(larger(away[axis], -half[axis]), half[axis])));
        if distance > 0.0 {
            normal = outside.copysign(away) / distance + 0.0;
        } else {
            let axis = largest_axis(if self.convex.planar { excess.with_z(f64::NEG_INFINITY) } else { excess });
            (distance, normal[axis]) = (excess[axis], 1f64.copysign(away[axis]));
            point[axis] = half[axis] * normal[axis];
        }
        let radius = self.convex.radius;
        (distance - radius - figure.convex.radius, normal, self.convex.centre + point + normal * radius)
    }

    /// How far it reaches along a unit direction, in the world.
    #[inline(always)]
    pub fn top(&self, direction: DVec3) -> f64 {
        match self.aligned {
            Some(half) => self.convex.centre.dot(direction) + half.dot(direction.abs()) + self.convex.radius,
            None => top(&self.convex, direction),
        }
    }

    /// Its contact, if it is within `reach`.
    #[inline(always)]
    fn contact(&self, index: usize, (gap, normal, point): (f64, DVec3, DVec3), reach: f64) -> Option<Contact> {
        let (slot, label, place, is_one_way) =
            (self.slot, self.label, Place::Solid(index as u32), self.one_way.is_some());
        let contact = Contact { normal, gap, point, slot, label, place, is_one_way, level: 0.0 };
        (gap <= reach && self.blocks_along(normal)).then_some(contact)
    }

    #[inline]
    fn blocks_along(&self, normal: DVec3) -> bool {
        self.one_way.is_none_or(|side| side.dot(normal) > ONE_WAY_COSINE)
    }

    /// How far the character can go before this piece stops it, if that is less than `limit`.
    #[inline]
    pub fn clearance(&self, figure: &Figure, leg: &Leg, limit: f64) -> Option<f64> {
        let (mut gap, mut normal) = (self.least_gap(leg.from), self.normal);
        let (floor, mut travelled) = (leg.skin.floor(gap), 0.0);
        for step in 0..MAX_STEPS {
            let closing = -normal.dot(leg.direction);
            travelled += larger(gap - floor, 0.0) / closing;
            if closing <= 0.0 || travelled >= limit || self.is_passed {
                return None;
            }
            if step == 0 && leg.covers.iter().any(|cover| self.top(cover.normal) <= cover.level) {
                return None;
            }
            if step > 0 && gap - floor <= 0.25 * leg.skin.band {
                break;
            }
            (gap, normal, _) = self.measure(figure, leg.from + leg.direction * travelled);
        }
        self.blocks_along(normal).then_some(travelled)
    }
}

#[inline(always)]
fn top(piece: &Convex, direction: DVec3) -> f64 {
    piece.centre.dot(direction) + core_reach(piece, direction.x, direction.y, direction.z) + piece.radius
}

/// Lists the pieces that the character touches, and apart from them the slots of the one-way pieces that it is in.
pub fn touch(
    solids: &mut [Solid],
    figure: &Figure,
    centre: DVec3,
    skin: Skin,
    contacts: &mut Vec<Contact>,
    passed: &mut Vec<u32>,
) {
    for (index, solid) in solids.iter_mut().enumerate() {
        solid.is_passed = false;
        if solid.least_gap(centre) > skin.reach() {
            continue;
        }
        let measured @ (gap, normal, _) = solid.measure(figure, centre);
        (solid.normal, solid.offset) = (normal, normal.dot(centre) - gap);
        if solid.one_way.is_some() && gap < -skin.width {
            passed.push(index as u32);
        } else {
            contacts.extend(solid.contact(index, measured, skin.reach()));
        }
    }
    if passed.is_empty() {
        return;
    }
    // Whoever is in one piece of a platform passes the pieces level with it, or their corners would catch.
    for entry in passed {
        let Solid { convex, slot, one_way: Some(side), .. } = solids[*entry as usize] else { continue };
        let is_level = |other: &Convex, side| (top(other, side) - top(&convex, side)).abs() <= skin.width;
        for other in solids.iter_mut().filter(|other| other.one_way.is_some()) {
            other.is_passed = other.is_passed || (is_level(&other.convex, side) && is_level(&other.convex, -side));
        }
        *entry = slot;
    }
    contacts.retain(|contact| !matches!(contact.place, Place::Solid(index) if solids[index as usize].is_passed));
}

/// Lists the pieces, one-way ones aside, that would be within `reach` of the character somewhere else.
pub fn peek(solids: &[Solid], figure: &Figure, centre: DVec3, reach: f64, contacts: &mut Vec<Contact>) {
    for (index, solid) in solids.iter().enumerate() {
        if solid.one_way.is_none() && solid.least_gap(centre) <= reach {
            contacts.extend(solid.contact(index, solid.measure(figure, centre), reach));
        }
    }
}
