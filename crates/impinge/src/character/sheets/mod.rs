//! Gathered triangles of meshes and height fields, measured a register at a time along the character's own axes.

mod kernels;
mod shelf;
mod trays;

use glam::Vec3;
use kernels::{clearance, list, surely_stop};
pub use shelf::Shelves;
use shelf::{Key, LastTouch, Shelf};
use trays::{Block, Tray};

use super::contact::{Contact, Leg, Skin};
use crate::convex::{Axes, Convex, DVec3, lift, lower, smaller};
use crate::d3::mesh::kernels::Core;
use crate::d3::mesh::{Body, Surface};
use crate::d3::{D3, Hit};
use crate::frame::Frame;
use crate::lanes::*;
use crate::query::{Label, to_world};
use crate::space::{Vector, most};

/// A mesh or a height field that triangles come from.
pub struct Source<'w> {
    pub surface: &'w Surface,
    pub frame: Frame<D3>,
    pub slot: u32,
    /// The compound's child.
    pub part: Option<u32>,
}

impl Source<'_> {
    #[inline(always)]
    fn label(&self, triangle: u32) -> Label {
        let label = Label::of(&self.surface.label(Hit::new(0.0, Vec3::ZERO, Vec3::ZERO), triangle));
        Label { part: self.part.or(label.part), ..label }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        Key::of_surface(self.surface.stamp, self.slot, self.part, &self.frame)
    }
}

/// Which triangles a character needs.
pub struct Need {
    /// The corners of where its centre may go, grown by how near a triangle must come to matter.
    pub range: [DVec3; 2],
    /// Where it is likely to go in the next few moves.
    pub prospect: DVec3,
    /// The point that they are to be measured from, and how far from there a corner may be.
    pub origin: DVec3,
    pub reach: f64,
}

/// Takes a triangle that is too large for `f32`, with its slot and label.
pub type Coarse<'a> = dyn FnMut(Convex<'static>, u32, Label) + 'a;

/// The character, and the axes and the origin that triangles are stored in.
struct Gauge {
    body: Body,
    origin: DVec3,
    /// `None` if it is not turned.
    axes: Option<Axes>,
    core: Core,
}

impl Gauge {
    #[inline(always)]
    fn unrotate(&self, direction: DVec3) -> Vec3 {
        match &self.axes {
            Some(axes) => lower(axes.to_local(direction)),
            None => lower(direction),
        }
    }

    #[inline(always)]
    fn rotate(&self, direction: Vec3) -> DVec3 {
        match &self.axes {
            Some(axes) => axes.to_world(lift(direction)),
            None => lift(direction),
        }
    }

    /// Makes sure that a tray's measurements are from this centre. Points come only for the gaps up to `reach`.
    #[inline(always)]
    fn measure<F: Lanes>(&self, simd: F::Simd, tray: &mut Tray<F, &mut Block>, centre: Vec3, reach: f32) {
        let triangles = tray.triangles().seen_from(WideOf::splat(simd, centre));
        let (parting, nearest) = self.core.gaps(simd, &triangles, F::Mask::from_bitmask(simd, tray.lanes()));
        let touching = tray.lanes() & parting.gap.simd_le(reach).to_bitmask();
        tray.record(centre, &parting, &self.core.touching_points(&triangles, touching, &parting, nearest));
    }
}

pub struct Sheets<'w> {
    shelf: Shelf<'w>,
    pub sources: Vec<Source<'w>>,
    gauge: Gauge,
}

impl<'w> Sheets<'w> {
    #[inline(always)]
    pub fn new(shelf: Shelf<'w>, sources: Vec<Source<'w>>, body: Option<Body>) -> Self {
        let body = body.unwrap_or(Body { centre: Vec3::ZERO, basis: Vec3::AXES, half: Vec3::ZERO, radius: 0.0 });
        let core = Core { half: body.half, radius: body.radius, grain: 0.0, coordinate: 0.0 };
        let axes = (body.basis != Vec3::AXES).then(|| Axes(body.basis.map(lift)));
        Self { shelf, sources, gauge: Gauge { body, origin: DVec3::ZERO, axes, core } }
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

    pub fn piece(&self, index: u32) -> Convex<'static> {
        Convex::triangle(self.corners(index).map(|corner| self.gauge.origin + self.gauge.rotate(corner)))
    }

    /// How far a triangle reaches along a unit direction, in the world.
    #[inline(always)]
    pub fn top(&self, index: u32, direction: DVec3) -> f64 {
        let ([a, b, c], along) = (self.corners(index), self.gauge.unrotate(direction));
        let top = most(most(Vector::dot(a, along), Vector::dot(b, along)), Vector::dot(c, along));
        self.gauge.origin.dot(direction) + f64::from(top)
    }

    /// A triangle's extent along a unit direction.
    #[inline(always)]
    pub fn extent(&self, index: u32, direction: DVec3) -> f64 {
        let ([a, b, c], along) = (self.corners(index), self.gauge.unrotate(direction));
        let [b, c] = [Vector::dot(b - a, along), Vector::dot(c - a, along)];
        most(most(b.abs(), c.abs()), (b - c).abs()).into()
    }

    /// Takes the triangles of its sources, unless it still has them.
    #[inline(always)]
    pub fn gather(&mut self, need: &Need, coarse: &mut Coarse) {
        self.gauge.body.centre = lower(need.origin);
        self.gauge.origin = lift(self.gauge.body.centre);
        let lanes = wide!(simd => native_lanes(simd));
        let key = Key::of_body(&self.gauge.body, lanes, need.reach as f32);
        let is_known = self.shelf.is_of(&key, self.sources.iter().map(Source::key));
        if !(is_known && self.shelf.resume(self.gauge.body.centre, need.range)) {
            // Looking ahead pays only among things that stay as they are, and only if all that it finds can be kept.
            let share = if is_known { smaller(2.0 * self.shelf.spare_share(lanes), 1.0) } else { 0.0 };
            self.refill(need, need.prospect * share, key, coarse);
        }
    }

    #[inline(never)]
    fn refill(&mut self, need: &Need, prospect: DVec3, key: Key, coarse: &mut Coarse) {
        let Self { shelf, sources, gauge } = self;
        let aside = DVec3::splat(0.2 * prospect.length());
        let range = [need.range[0] + prospect.min(-aside), need.range[1] + prospect.max(aside)];
        let (middle, half) = (gauge.unrotate((range[0] + range[1]) * 0.5 - gauge.origin), (range[1] - range[0]) * 0.5);
        let half = gauge.axes.as_ref().map_or(half, |axes| axes.0.map(|axis| axis.abs().dot(half)).into());
        let (within, mut is_whole) = ((middle, lower::<Vec3>(half) + gauge.body.half + gauge.body.radius), true);
        shelf.clear();
        for (number, source @ Source { surface, frame, .. }) in (0..).zip(&*sources) {
            wide!(simd => surface.each_handful(simd, frame, &gauge.body, within, #[inline(always)] |handful, unplaced| {
                let ([a, b, c], lanes) = (handful.triangles.0, handful.lanes.to_bitmask());
                let is_coarse = a.abs().most(b.abs()).most(c.abs()).max_element().simd_gt(need.reach as f32).to_bitmask();
                shelf.add(simd).fill(handful, lanes & !is_coarse, number);
                for lane in set_bits(lanes & is_coarse) {
                    let corners = unplaced.lane(lane).map(|corner| to_world(frame, lift(corner)));
                    coarse(Convex::triangle(corners), source.slot, source.label(handful.numbers[lane]));
                    is_whole = false;
                }
            }));
        }
        if is_whole {
            shelf.keep(key, sources.iter().map(Source::key), gauge.body.centre, range);
        }
    }

    #[inline(always)]
    pub fn last_touch(&mut self) -> Option<&mut LastTouch> {
        (self.shelf.trays > 0).then_some(self.shelf.last_touch)
    }

    /// Whether a line goes through a triangle by more than `margin` every way, so that any ray along it must hit.
    #[inline(always)]
    pub fn surely_stop(&self, from: DVec3, way: DVec3, margin: f64) -> bool {
        let line = [self.gauge.unrotate(from - self.gauge.origin), self.gauge.unrotate(way)];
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
            let centre = self.gauge.unrotate(centre - self.gauge.origin);
            wide!(simd => list(simd, self, &centre, reaches, may_reorder, contacts));
        }
    }

    /// How far the character can go before a triangle stops it, if that is less than `limit`.
    #[inline(always)]
    pub fn clearance(&mut self, leg: &Leg, skin: Skin, limit: f64) -> Option<f64> {
        if self.shelf.trays == 0 {
            return None;
        }
        // Past the limit, so that rounding it never hides a hit.
        let found = wide!(simd => clearance(simd, self, leg, nearness(skin), (limit as f32).next_up()));
        Some(f64::from(found)).filter(|found| *found < limit)
    }
}

/// A triangle whose old plane is further off than this is not touched, however that plane was rounded.
#[inline(always)]
fn nearness(skin: Skin) -> f32 {
    (skin.reach() + skin.band) as f32
}

#[inline(always)]
fn native_lanes<S: Simd>(_: S) -> usize {
    Native::<S>::LEN
}
