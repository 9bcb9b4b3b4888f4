//! Gathered triangles of meshes and height fields, measured sixteen at a time in the character's own frame.

use glam::Vec3;

use super::contact::{Contact, Leg, MAX_STEPS, Pass, Place};
use super::shelf::Shelf;
use crate::convex::{Axes, Convex, DVec3, lift, lower};
use crate::d3::mesh::kernels::{Core, Vectors};
use crate::d3::mesh::{Body, Surface};
use crate::d3::{Aabb, D3, Hit};
use crate::frame::Frame;
use crate::lanes::*;
use crate::query::{Label, to_world};
use crate::space::{Vector, least, most};

/// A mesh or a height field that triangles came from.
#[derive(Clone, Copy)]
pub struct Source<'w> {
    pub surface: &'w Surface,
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
}

pub struct Sheets<'w> {
    pub shelf: Shelf,
    pub sources: Vec<Source<'w>>,
    /// The character where the triangles were gathered.
    body: Body,
    /// `None` if it is not turned.
    axes: Option<Axes>,
    core: Core,
}

impl<'w> Sheets<'w> {
    #[inline(always)]
    pub fn new(shelf: Shelf, sources: Vec<Source<'w>>, body: Option<Body>) -> Self {
        let body = body.unwrap_or(Body { centre: Vec3::ZERO, basis: Vec3::AXES, half: Vec3::ZERO, radius: 0.0 });
        let core = Core { half: body.half, radius: body.radius, grain: 0.0, coordinate: 0.0 };
        let axes = (body.basis != Vec3::AXES).then(|| Axes(body.basis.map(lift)));
        Self { shelf, sources, body, axes, core }
    }

    #[inline(always)]
    pub fn clear(&mut self, centre: DVec3) {
        self.body.centre = lower(centre);
        self.shelf.clear();
        self.sources.clear();
    }

    #[inline(always)]
    fn unrotate(&self, direction: DVec3) -> Vec3 {
        lower(self.axes.as_ref().map_or(direction, |axes| axes.to_local(direction)))
    }

    #[inline(always)]
    fn rotate(&self, direction: Vec3) -> DVec3 {
        self.axes.as_ref().map_or(lift(direction), |axes| axes.to_world(lift(direction)))
    }

    #[inline(always)]
    fn origin(&self) -> DVec3 {
        lift(self.body.centre)
    }

    pub fn piece(&self, index: u32) -> Convex<'static> {
        Convex::triangle(self.shelf.corners(index).map(|corner| self.origin() + self.rotate(corner)))
    }

    /// How far a triangle reaches along a unit direction, in the world.
    #[inline(always)]
    pub fn top(&self, index: u32, direction: DVec3) -> f64 {
        let ([a, b, c], along) = (self.shelf.corners(index), self.unrotate(direction));
        let top = most(most(Vector::dot(a, along), Vector::dot(b, along)), Vector::dot(c, along));
        self.origin().dot(direction) + f64::from(top)
    }

    /// Takes the triangles within `margin` of the character while its centre is in `room`. Those with a corner further
    /// off than `reach` go to `coarse` instead.
    pub fn gather(
        &mut self,
        source: Source<'w>,
        frame: &Frame<D3>,
        (room, margin, reach): (&[DVec3; 2], f64, f64),
        coarse: &mut dyn FnMut(Convex<'static>, Label),
    ) {
        let (body, number, half) = (&self.body, self.sources.len() as u32, (room[1] - room[0]) * 0.5);
        let half = self.axes.as_ref().map_or(half, |axes| axes.0.map(|axis| axis.abs().dot(half)).into());
        let middle = self.unrotate((room[0] + room[1]) * 0.5 - self.origin());
        let within = Aabb::around(middle, lower::<Vec3>(half + margin) + body.half + body.radius);
        let shelf = &mut self.shelf;
        self.sources.push(source);
        wide!(simd => source.surface.each_patch(simd, frame, body, &within, #[inline(always)] |triangles, lanes, patch| {
            let boxes = triangles.boxes();
            let is_coarse = (-boxes.min).most(boxes.max).max_element().simd_gt(reach as f32).to_bitmask();
            for lane in set_bits(lanes & is_coarse) {
                let corners = patch.corners(lane).map(|corner| to_world(frame, lift(corner)));
                coarse(Convex::triangle(corners), source.label(patch.number(lane)));
            }
            shelf.push(simd, triangles, lanes & !is_coarse, number, patch.numbers(simd));
        }));
    }

    /// Lists the triangles within `reach` of the character.
    #[inline(always)]
    pub fn touch(&mut self, centre: DVec3, reach: f64, pass: Pass, contacts: &mut Vec<Contact>) {
        if !self.shelf.is_empty() {
            let Vec3 { x, y, z } = self.unrotate(centre - self.origin());
            wide!(simd => touch(simd, self, &[x, y, z, reach as f32], pass, contacts));
        }
    }

    /// How far the character can go before a triangle stops it, if that is less than `limit`.
    #[inline(always)]
    pub fn clearance(&self, leg: &Leg, limit: f64) -> Option<f64> {
        if self.shelf.is_empty() {
            return None;
        }
        // Past the limit, so that rounding it never hides a hit.
        let found = wide!(simd => clearance(simd, self, leg, (limit as f32).next_up()));
        Some(f64::from(found)).filter(|found| *found < limit)
    }
}

#[simd]
fn touch<S: Simd>(simd: S, sheets: &mut Sheets, around: &[f32; 4], pass: Pass, contacts: &mut Vec<Contact>) {
    let (from, reach): (Vectors<Floats<S>>, _) = (each_axis!(axis => Floats::splat(simd, around[axis])), around[3]);
    for (block, used) in sheets.shelf.blocks() {
        let (normal, offset) = sheets.shelf.planes(simd, block);
        let lanes =
            if pass == Pass::First { used } else { used & (normal.dot(from) - offset).simd_le(reach).to_bitmask() };
        if lanes == 0 {
            continue;
        }
        let (triangles, mask) = (sheets.shelf.triangles(simd, block).seen_from(from), Mask::from_bitmask(simd, lanes));
        let (parting, nearest) = sheets.core.gaps(simd, &triangles, mask);
        if pass != Pass::Peek {
            let offset = mask.select(parting.normal.dot(from) - parting.gap, offset);
            sheets.shelf.set_planes(block, parting.normal.or_else(mask, normal), offset);
        }
        let touching = lanes & parting.gap.simd_le(reach).to_bitmask();
        let points = from + sheets.core.touching_points(&triangles, touching, &parting, nearest);
        for lane in set_bits(touching) {
            let (lane, index) = (lane % LANES, (block * LANES + lane) as u32);
            let (gap, normal) = (parting.gap[lane], parting.normal.lane(lane));
            let [source, number] = sheets.shelf.name(index);
            let source = &sheets.sources[source as usize];
            contacts.push(Contact {
                normal: sheets.rotate(normal) + 0.0,
                gap: gap.into(),
                point: sheets.origin() + sheets.rotate(points.lane(lane)),
                slot: source.slot,
                label: source.label(number),
                place: Place::Sheet(index),
                is_one_way: false,
                level: 0.0,
            });
        }
    }
}

/// Each lane steps to its plane and measures again, as [`Solid::clearance`](super::solids::Solid::clearance) does.
#[simd]
fn clearance<S: Simd>(simd: S, sheets: &Sheets, leg: &Leg, mut limit: f32) -> f32 {
    let (from, zero) = (Wide::splat(simd, sheets.unrotate(leg.from - sheets.origin())), Floats::splat(simd, 0.0));
    let heading: Vectors<Floats<S>> = Wide::splat(simd, sheets.unrotate(leg.direction));
    let (width, band) = (Floats::splat(simd, leg.skin.width as f32), leg.skin.band as f32);
    for (block, used) in sheets.shelf.blocks() {
        let (normal, offset) = sheets.shelf.planes(simd, block);
        let (gap, closing) = (normal.dot(from) - offset, -normal.dot(heading));
        let floor = width.least(gap - 0.5 * band);
        let mut travelled = (gap - floor) / closing;
        let mut live = Mask::from_bitmask(simd, used) & closing.simd_gt(0.0) & travelled.simd_lt(limit);
        if !live.any_true() {
            continue;
        }
        let triangles = sheets.shelf.triangles(simd, block);
        for cover in leg.covers {
            let ([a, b, c], along) = (triangles.0, Wide::splat(simd, sheets.unrotate(cover.normal)));
            let level = cover.level - cover.normal.dot(sheets.origin());
            live &= a.dot(along).most(b.dot(along)).most(c.dot(along)).simd_gt(level as f32);
        }
        for step in 1..=MAX_STEPS {
            if !live.any_true() {
                break;
            }
            let parting = sheets.core.gaps(simd, &triangles.seen_from(from + heading * travelled), live).0;
            let (spare, closing) = (parting.gap - floor, -parting.normal.dot(heading));
            travelled += spare.most(zero) / closing;
            live &= closing.simd_gt(0.0) & travelled.simd_lt(limit);
            let is_hit = if step < MAX_STEPS { live & spare.simd_le(0.25 * band) } else { live };
            if is_hit.any_true() {
                limit = least(is_hit.select(travelled, Floats::splat(simd, limit)).reduce_min(), limit);
                live &= !is_hit & travelled.simd_lt(limit);
            }
        }
    }
    limit
}
