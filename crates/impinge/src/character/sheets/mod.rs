//! Gathered triangles of meshes and height fields, measured a register at a time along the character's own axes.

mod gauge;
mod kernels;
mod shelf;
mod trays;

pub use gauge::Gauge;
use glam::Vec3;
use kernels::{clearance, list, next_in_way, surely_stop};
pub use shelf::Shelves;
use shelf::{Key, LastTouch, Shelf};

use super::contact::Contact;
use super::skin::{Cover, Leg, Skin};
use crate::convex::{Convex, DVec3, lift, lower, smaller, unit};

use crate::d3::mesh::{Body, Surface};
use crate::frame::Frame;
use crate::lanes::*;
use crate::query::{Label, axes_of, to_world};
use crate::space::{Space, Vector, most};

/// A mesh or a height field that triangles come from.
pub struct Source<'w> {
    surface: &'w Surface,
    key: Key,
}

impl<'w> Source<'w> {
    /// `part` is the compound's child.
    #[inline(always)]
    pub fn new<D: Space>(surface: &'w Surface, frame: &Frame<D>, slot: u32, part: Option<u32>) -> Self {
        let (basis, origin, scale) = (axes_of(frame).0.map(lower), lower(lift(frame.origin)), lower(lift(frame.scale)));
        let (stamp, part) = (surface.stamp, part.unwrap_or(Key::WHOLE));
        Self { surface, key: Key { stamp, slot, part, basis, origin, scale, radius: 0.0 } }
    }

    #[inline(always)]
    fn label(&self, triangle: u32) -> Label {
        let label = self.surface.label_of(triangle);
        Label { part: if self.key.part == Key::WHOLE { label.part } else { Some(self.key.part) }, ..label }
    }
}

/// Which triangles a character needs.
pub struct Need {
    /// The corners of where its centre may go, grown by how near a triangle must come to matter.
    pub range: [DVec3; 2],
    pub centre: DVec3,
    /// The motion that it has been asked for.
    pub heading: DVec3,
    /// Half its largest extent.
    pub size: f64,
    /// How far from the origin that they are measured from a corner may be.
    pub reach: f64,
}

impl Need {
    /// Its range, with a `share` of the room for the next few moves. They will probably go on the way that the
    /// character has `come`, which along a wall or up a ramp is not the way that it is heading.
    fn grown(&self, come: DVec3, share: f64) -> [DVec3; 2] {
        const MOVES: f64 = 10.0;
        let (pace, gone) = (self.heading.length(), come.length());
        let way = unit(if gone > pace && gone < 4.0 * self.size { come } else { self.heading });
        let length = smaller(MOVES * pace, self.size) * share;
        let (ahead, aside) = (way * length, DVec3::splat(0.25 * length));
        [self.range[0] + ahead.min(DVec3::ZERO) - aside, self.range[1] + ahead.max(DVec3::ZERO) + aside]
    }
}

/// Takes a triangle that is too large for `f32`, with its slot and label.
pub type Coarse<'a> = dyn FnMut(Convex<'static>, u32, Label) + 'a;

pub struct Sheets<'w> {
    shelf: Shelf<'w>,
    pub sources: Vec<Source<'w>>,
    gauge: &'w Gauge,
    /// The point that the triangles are measured from.
    origin: DVec3,
}

impl<'w> Sheets<'w> {
    #[inline(always)]
    pub fn new(shelf: Shelf<'w>, sources: Vec<Source<'w>>, gauge: &'w Gauge) -> Self {
        Self { shelf, sources, gauge, origin: DVec3::ZERO }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.shelf.trays = 0;
        self.sources.clear();
    }

    #[inline(always)]
    fn corners(&self, index: u32) -> [Vec3; 3] {
        self.shelf.blocks()[index as usize / LANES].corners(index as usize % LANES)
    }

    /// A triangle's corners in the world.
    pub fn piece(&self, index: u32) -> [DVec3; 3] {
        self.corners(index).map(|corner| self.origin + self.gauge.rotate(corner))
    }

    /// How far a triangle reaches along a unit direction, in the world.
    #[inline(always)]
    pub fn top(&self, index: u32, direction: DVec3) -> f64 {
        let ([a, b, c], along) = (self.corners(index), self.gauge.unrotate(direction));
        let top = most(most(Vector::dot(a, along), Vector::dot(b, along)), Vector::dot(c, along));
        self.origin.dot(direction) + f64::from(top)
    }

    /// A triangle's extent along a unit direction.
    #[inline(always)]
    pub fn extent(&self, index: u32, direction: DVec3) -> f64 {
        let ([a, b, c], along) = (self.corners(index), self.gauge.unrotate(direction));
        let [b, c] = [Vector::dot(b - a, along), Vector::dot(c - a, along)];
        most(most(b.abs(), c.abs()), (b - c).abs()).into()
    }

    /// Takes up the triangles that were kept, if they are all that its sources have in this range. They are measured
    /// from `origin`, or else will be.
    #[inline(always)]
    pub fn resume(&mut self, origin: DVec3, range: [DVec3; 2]) -> bool {
        self.origin = lift(lower::<Vec3>(origin));
        self.is_known() && self.shelf.resume(lower(origin), range)
    }

    #[inline(always)]
    fn is_known(&self) -> bool {
        self.shelf.is_of(&self.gauge.key, self.sources.iter().map(|source| &source.key))
    }

    /// Takes the triangles of its sources.
    #[inline(never)]
    pub fn refill(&mut self, need: &Need, coarse: &mut Coarse) {
        // Looking ahead pays only among things that stay as they are, and only if all that it finds can be kept.
        let share = if self.is_known() { smaller(2.0 * self.shelf.spare_share(), 1.0) } else { 0.0 };
        let Self { shelf, sources, gauge, origin } = self;
        let body = Body { centre: lower(*origin), ..gauge.body };
        let range = need.grown(lift(shelf.clear(lower(need.centre))), share);
        let (middle, half) = (gauge.unrotate((range[0] + range[1]) * 0.5 - *origin), (range[1] - range[0]) * 0.5);
        let half = gauge.axes.as_ref().map_or(half, |axes| axes.0.map(|axis| axis.abs().dot(half)).into());
        let (within, mut is_whole) = ((middle, lower::<Vec3>(half) + gauge.body.half + gauge.body.radius), true);
        for (number, source @ Source { surface, key }) in (0..).zip(&*sources) {
            let frame = &Frame { origin: key.origin, basis: key.basis, scale: key.scale };
            wide!(simd => surface.each_handful(simd, frame, &body, within, #[inline(always)] |handful, unplaced| {
                let lanes = handful.lanes.to_bitmask();
                let is_coarse = handful.triangles.reach().simd_gt(need.reach as f32).to_bitmask();
                shelf.add(simd).fill(handful, lanes & !is_coarse, number);
                for lane in set_bits(lanes & is_coarse) {
                    let corners = unplaced.lane(lane).map(|corner| to_world(frame, lift(corner)));
                    coarse(Convex::triangle(corners), key.slot, source.label(handful.numbers[lane]));
                    is_whole = false;
                }
            }));
        }
        if is_whole {
            shelf.keep(&gauge.key, sources.iter().map(|source| &source.key), body.centre, range);
        }
    }

    #[inline(always)]
    pub fn last_touch(&mut self) -> Option<&mut LastTouch> {
        (self.shelf.trays > 0).then_some(self.shelf.last_touch)
    }

    /// Whether a line goes through a triangle by more than `margin` every way, so that any ray along it must hit.
    #[inline(always)]
    pub fn surely_stop(&self, from: DVec3, way: DVec3, margin: f64) -> bool {
        let line = [self.gauge.unrotate(from - self.origin), self.gauge.unrotate(way)];
        self.shelf.trays > 0 && wide!(simd => surely_stop(simd, &self.shelf, &line, margin as f32))
    }

    /// Lists the triangles that the character touches. Those that were listed before may change places.
    #[inline(always)]
    pub fn touch(&mut self, centre: DVec3, skin: Skin, contacts: &mut Vec<Contact>) {
        self.list(centre, [skin.reach() as f32, nearness(skin)], true, contacts);
    }

    /// Lists those that would be within `reach`, which is less than its skin reaches, if it were somewhere else.
    #[inline(always)]
    pub fn peek(&mut self, centre: DVec3, skin: Skin, reach: f64, contacts: &mut Vec<Contact>) {
        self.list(centre, [reach as f32, nearness(skin)], false, contacts);
    }

    #[inline(always)]
    fn list(&mut self, centre: DVec3, reaches: [f32; 2], may_reorder: bool, contacts: &mut Vec<Contact>) {
        if self.shelf.trays > 0 {
            let centre = self.gauge.unrotate(centre - self.origin);
            wide!(simd => list(simd, self, &centre, reaches, may_reorder, contacts));
        }
    }

    /// A motion, if any triangle may be in its way. Mostly none is.
    #[inline(always)]
    pub fn threat<'a>(&self, from: DVec3, motion: DVec3, skin: Skin, covers: &'a [Cover]) -> Option<Threat<'a>> {
        if self.shelf.trays == 0 {
            return None;
        }
        let from = from - self.origin;
        let (start, end) = (self.gauge.unrotate(from), self.gauge.unrotate(from + motion));
        let way = Way { start, end, near: nearness(skin), covers };
        wide!(simd => next_in_way(simd, self, &way, 0)).map(|first| Threat { way, first })
    }

    /// How far the character can go before a triangle stops it, if that is less than `limit`.
    #[inline(always)]
    pub fn clearance(&mut self, Threat { way, first }: &Threat, leg: &Leg, limit: f64) -> Option<f64> {
        // Past the limit, so that rounding it never hides a hit.
        let found = wide!(simd => clearance(simd, self, (way, *first), leg, (limit as f32).next_up()));
        Some(f64::from(found)).filter(|found| *found < limit)
    }
}

/// A motion in the triangles' axes.
struct Way<'a> {
    start: Vec3,
    end: Vec3,
    near: f32,
    covers: &'a [Cover],
}

/// A motion, and the first triangles that may stop it.
pub struct Threat<'a> {
    way: Way<'a>,
    first: (usize, u64),
}

/// A triangle whose old plane is further off than this is not touched, however that plane was rounded.
#[inline(always)]
fn nearness(skin: Skin) -> f32 {
    (skin.reach() + skin.band) as f32
}
