//! Gathered triangles of meshes and height fields, measured sixteen at a time in the character's own frame.

use glam::Vec3;

use super::contact::{Contact, Leg, MAX_STEPS, Place, Skin};
use crate::convex::{Axes, Convex, DVec3, lift, lower};
use crate::d3::mesh::kernels::{Core, Triangles, Vectors};
use crate::d3::mesh::{Body, Surface};
use crate::d3::{Aabb, D3, Hit};
use crate::frame::Frame;
use crate::lanes::*;
use crate::query::{Label, to_world};
use crate::space::least;

/// A mesh or a height field that triangles came from.
#[derive(Clone, Copy)]
pub struct Source<'w> {
    pub surface: &'w Surface,
    pub slot: u32,
    /// The compound's child.
    pub part: Option<u32>,
}

impl Source<'_> {
    #[inline]
    fn label(&self, triangle: u32) -> Label {
        let label = Label::of(&self.surface.label(Hit::new(0.0, Vec3::ZERO, Vec3::ZERO), triangle));
        Label { part: self.part.or(label.part), ..label }
    }
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Block {
    corners: [[Row; 3]; 3],
    /// With the character's centre at `p`, each gap is at least `normal.dot(p) - offset`.
    normal: [Row; 3],
    offset: Row,
    sources: [u32; LANES],
    numbers: [u32; LANES],
}

impl Block {
    #[inline(always)]
    fn triangles<S: Simd>(&self, simd: S) -> Triangles<S> {
        let [a, b, c] = &self.corners;
        Triangles([Wide::load(simd, a), Wide::load(simd, b), Wide::load(simd, c)])
    }

    /// The planes' normals, and the least that the gaps are.
    #[inline(always)]
    fn bounds<S: Simd>(&self, simd: S, centre: Vectors<S>) -> (Vectors<S>, Floats<S>) {
        let normal = Wide::load(simd, &self.normal);
        (normal, normal.dot(centre) - self.offset.load(simd))
    }

    #[inline(always)]
    fn corners(&self, lane: usize) -> [Vec3; 3] {
        self.corners.each_ref().map(|[x, y, z]| Vec3::new(x.0[lane], y.0[lane], z.0[lane]))
    }
}

pub struct Sheets<'w> {
    pub blocks: Vec<Block>,
    pub sources: Vec<Source<'w>>,
    count: usize,
    /// The character where the triangles were gathered.
    body: Body,
    axes: Axes,
    core: Core,
}

impl<'w> Sheets<'w> {
    #[inline]
    pub fn new(blocks: Vec<Block>, sources: Vec<Source<'w>>, body: Option<Body>) -> Self {
        let body = body.unwrap_or(Body { centre: Vec3::ZERO, basis: Vec3::AXES, half: Vec3::ZERO, radius: 0.0 });
        let core = Core { half: body.half, radius: body.radius, grain: 0.0, coordinate: 0.0 };
        Self { blocks, sources, count: 0, body, axes: Axes(body.basis.map(lift)), core }
    }

    #[inline]
    pub fn clear(&mut self, centre: DVec3) {
        (self.count, self.body.centre) = (0, lower(centre));
        self.sources.clear();
    }

    #[inline(always)]
    fn to_local(&self, point: DVec3) -> Vec3 {
        lower(self.axes.to_local(point - lift(self.body.centre)))
    }

    #[inline(always)]
    fn to_world(&self, point: Vec3) -> DVec3 {
        lift(self.body.centre) + self.axes.to_world(lift(point))
    }

    /// Each block, and the lanes that it uses.
    #[inline(always)]
    fn used(&self) -> impl Iterator<Item = (usize, u64)> + use<> {
        let count = self.count;
        (0..count.div_ceil(LANES)).map(move |block| (block, ALL_LANES >> ((block + 1) * LANES).saturating_sub(count)))
    }

    pub fn piece(&self, index: u32) -> Convex<'static> {
        let corners = self.blocks[index as usize / LANES].corners(index as usize % LANES);
        Convex::triangle(corners.map(|corner| self.to_world(corner)))
    }

    /// Takes the triangles within `margin` of the character while its centre is in `room`. Those with a corner further
    /// off than `reach` go to `coarse` instead.
    pub fn gather(
        &mut self,
        source: Source<'w>,
        frame: &Frame<D3>,
        (room, margin, reach): ([DVec3; 2], f64, f64),
        coarse: &mut dyn FnMut(Convex<'static>, Label),
    ) {
        let (body, number) = (self.body, self.sources.len() as u32);
        let half = DVec3::from(self.axes.0.map(|axis| axis.abs().dot(room[1] - room[0]) * 0.5 + margin));
        let within =
            Aabb::around(self.to_local((room[0] + room[1]) * 0.5), lower::<Vec3>(half) + body.half + body.radius);
        self.sources.push(source);
        wide!(simd => source.surface.each_patch(simd, frame, &body, &within, #[inline(always)] |triangles, lanes, patch| {
            let boxes = triangles.boxes();
            let is_coarse = (-boxes.min).most(boxes.max).max_element().simd_gt(reach as f32).to_bitmask();
            for lane in set_bits(lanes & is_coarse) {
                let corners = patch.corners(lane).map(|corner| to_world(frame, lift(corner)));
                coarse(Convex::triangle(corners), source.label(patch.number(lane)));
            }
            let corners = [triangles.0[0].store(), triangles.0[1].store(), triangles.0[2].store()];
            for lane in set_bits(lanes & !is_coarse) {
                self.push(&corners, lane, number, patch.number(lane));
            }
        }));
    }

    #[inline(always)]
    fn push(&mut self, corners: &[[Row; 3]; 3], lane: usize, source: u32, number: u32) {
        if self.count == self.blocks.len() * LANES {
            self.blocks.push(bytemuck::Zeroable::zeroed());
        }
        let (block, place) = (&mut self.blocks[self.count / LANES], self.count % LANES);
        for (row, from) in block.corners.as_flattened_mut().iter_mut().zip(corners.as_flattened()) {
            row.0[place] = from.0[lane % LANES];
        }
        (block.sources[place], block.numbers[place]) = (source, number);
        self.count += 1;
    }

    /// Lists the triangles that the character touches. Just after gathering, there are no planes to go by.
    pub fn touch(&mut self, centre: DVec3, skin: Skin, is_first: bool, contacts: &mut Vec<Contact>) {
        if self.count > 0 {
            wide!(simd => touch(simd, self, self.to_local(centre), skin.reach() as f32, is_first, contacts));
        }
    }

    /// How far the character can go before a triangle stops it, if that is less than `limit`.
    pub fn clearance(&self, leg: &Leg, limit: f64) -> Option<f64> {
        if self.count == 0 {
            return None;
        }
        // Past the limit, so that rounding it never hides a hit.
        let found = wide!(simd => clearance(simd, self, leg, (limit as f32).next_up()));
        Some(f64::from(found)).filter(|found| *found < limit)
    }
}

#[inline(always)]
fn touch<S: Simd>(simd: S, sheets: &mut Sheets, centre: Vec3, reach: f32, is_first: bool, contacts: &mut Vec<Contact>) {
    let from = Wide::splat(simd, centre);
    for (index, used) in sheets.used() {
        let block = &mut sheets.blocks[index];
        let (old_normal, bound) = block.bounds(simd, from);
        let lanes = if is_first { used } else { used & bound.simd_le(reach).to_bitmask() };
        if lanes == 0 {
            continue;
        }
        let (triangles, mask) = (block.triangles(simd).seen_from(from), Mask::from_bitmask(simd, lanes));
        let (parting, nearest) = sheets.core.gaps(simd, &triangles, mask);
        block.normal = parting.normal.or_else(mask, old_normal).store();
        block.offset = Row(mask.select(parting.normal.dot(from) - parting.gap, block.offset.load(simd)).to_array());

        let block = &sheets.blocks[index];
        for lane in set_bits(lanes & parting.gap.simd_le(reach).to_bitmask()) {
            let (gap, normal) = (parting.gap[lane], parting.normal.lane(lane));
            let point = sheets.core.touching_point(|| triangles.lane(lane), gap, normal, nearest.lane(lane));
            let source = &sheets.sources[block.sources[lane] as usize];
            contacts.push(Contact {
                normal: sheets.axes.to_world(lift(normal)) + 0.0,
                gap: gap.into(),
                point: sheets.to_world(centre + point),
                slot: source.slot,
                label: source.label(block.numbers[lane]),
                place: Place::Sheet((index * LANES + lane) as u32),
                is_one_way: false,
            });
        }
    }
}

/// Each lane steps to its plane and measures again, as [`Solid::clearance`](super::solids::Solid::clearance) does.
#[inline(always)]
fn clearance<S: Simd>(simd: S, sheets: &Sheets, leg: &Leg, mut limit: f32) -> f32 {
    let (from, zero) = (Wide::splat(simd, sheets.to_local(leg.from)), Floats::splat(simd, 0.0));
    let heading: Vectors<S> = Wide::splat(simd, lower(sheets.axes.to_local(leg.direction)));
    let (width, band) = (Floats::splat(simd, leg.skin.width as f32), leg.skin.band as f32);
    for (index, used) in sheets.used() {
        let block = &sheets.blocks[index];
        let (mut normal, mut gap) = block.bounds(simd, from);
        let (floor, triangles) = (width.least(gap - 0.5 * band), block.triangles(simd));
        let (mut live, mut travelled) = (Mask::from_bitmask(simd, used), zero);
        for step in 0..MAX_STEPS {
            let closing = -normal.dot(heading);
            travelled += (gap - floor).most(zero) / closing;
            live = live & closing.simd_gt(0.0) & travelled.simd_lt(limit);
            if step == 0 {
                for cover in leg.covers {
                    let along = Wide::splat(simd, lower(sheets.axes.to_local(cover.normal)));
                    let [a, b, c] = triangles.0;
                    let level = cover.level - cover.normal.dot(lift(sheets.body.centre));
                    live = live & a.dot(along).most(b.dot(along)).most(c.dot(along)).simd_gt(level as f32);
                }
            } else {
                let is_hit = if step + 1 < MAX_STEPS { live & (gap - floor).simd_le(0.25 * band) } else { live };
                if is_hit.any_true() {
                    limit = least(is_hit.select(travelled, Floats::splat(simd, limit)).reduce_min(), limit);
                    live = live & !is_hit & travelled.simd_lt(limit);
                }
            }
            if !live.any_true() {
                break;
            }
            let parting = sheets.core.gaps(simd, &triangles.seen_from(from + heading * travelled), live).0;
            (normal, gap) = (parting.normal, parting.gap);
        }
    }
    limit
}
