//! What the character touches and runs into, a tray of triangles at a time.

use glam::Vec3;

use super::shelf::Shelf;
use super::trays::{Tray, bring_forward};
use super::{Sheets, Way};
use crate::character::contact::{Contact, Place};
use crate::character::skin::{Leg, MAX_STEPS};
use crate::d3::mesh::kernels::{Parting, Vectors};
use crate::lanes::*;
use crate::space::{Vector, least};

/// Lists the triangles within `reach`. It measures only the trays with a plane that comes `near`.
#[simd]
pub fn list<S: Simd>(
    simd: S,
    sheets: &mut Sheets,
    &centre: &Vec3,
    [reach, near]: [f32; 2],
    may_reorder: bool,
    contacts: &mut Vec<Contact>,
) {
    let (Sheets { shelf, sources, gauge, origin }, width) = (sheets, Native::<S>::LEN);
    let (trays, from) = (shelf.trays, [WideOf::splat(simd, centre)]);
    // So many triangles at a time as a word has bits.
    for (part, blocks) in shelf.blocks_mut()[..(trays * width).div_ceil(LANES)].chunks_mut(64 / LANES).enumerate() {
        let mut wanted = 0;
        for number in 0..(trays - part * 64 / width).min(64 / width) {
            let tray = Tray::<Native<S>, _>::of(simd, blocks, number);
            wanted |= tray.may_be_within(&from, near) << (number * width);
        }
        if may_reorder {
            wanted = bring_forward::<Native<S>>(blocks, wanted);
        }
        let mut touching = 0;
        while wanted != 0 {
            let number = wanted.trailing_zeros() as usize / width;
            let mut tray = Tray::<Native<S>, _>::of_mut(simd, blocks, number);
            if !tray.is_measured_from(centre) {
                gauge.measure(simd, &mut tray, centre, near);
            }
            touching |= (tray.parting().gap.simd_le(reach).to_bitmask() & tray.lanes()) << (number * width);
            wanted &= !(((1 << width) - 1) << (number * width));
        }
        for index in set_bits(touching) {
            let reading = blocks[index / LANES].reading(index % LANES);
            let source = &sources[reading.source as usize];
            contacts.push(Contact {
                normal: gauge.rotate(reading.normal + 0.0),
                gap: reading.gap.into(),
                point: *origin + gauge.rotate(centre + reading.point),
                slot: source.key.slot,
                label: source.label(reading.number),
                place: Place::Sheet((part * 64 + index) as u32),
                is_one_way: false,
                level: 0.0,
            });
        }
    }
}

/// The line's ends are on opposite sides of a triangle's plane, and it passes inside each edge.
#[simd]
pub fn surely_stop<S: Simd>(simd: S, shelf: &Shelf, [from, way]: &[Vec3; 2], margin: f32) -> bool {
    let (length, from, way) = (Vector::length(*way), WideOf::splat(simd, *from), WideOf::splat(simd, *way));
    // It is mostly the same triangle as last time.
    let first = shelf.last_touch.stopper.get().min(shelf.trays);
    for turn in 0..shelf.trays {
        let number = if first + turn < shelf.trays { first + turn } else { first + turn - shelf.trays };
        let tray = Tray::<Native<S>, _>::of(simd, shelf.blocks(), number);
        let triangles = tray.triangles().seen_from(from);
        let across = tray.across().0;
        let (before, whole) = (across.dot(triangles.0[0]), across.dot(way));
        let (side, room) = (Native::<S>::splat(simd, 1.0).copysign(whole), across.abs().max_element() * (2.0 * margin));
        let mut lanes = (before * side).least((whole - before) * side).simd_gt(room);
        if lanes.to_bitmask() & tray.lanes() == 0 {
            continue;
        }
        for (corner, edge) in triangles.0.iter().zip(&triangles.edges()) {
            let inside = corner.cross(*edge).dot(way) * side;
            lanes &= inside.simd_gt(edge.abs().max_element() * (2.0 * margin * length));
        }
        if lanes.to_bitmask() & tray.lanes() != 0 {
            shelf.last_touch.stopper.set(number);
            return true;
        }
    }
    false
}

/// The first tray, of those from `first` on, with triangles that may come `near` on a way and lie behind no cover.
/// Those come with it, as bits.
#[simd]
pub(super) fn next_in_way<S: Simd>(simd: S, sheets: &Sheets, way: &Way, first: usize) -> Option<(usize, u64)> {
    let Sheets { shelf, gauge, origin, .. } = sheets;
    let ends = [WideOf::splat(simd, way.start), WideOf::splat(simd, way.end)];
    for number in first..shelf.trays {
        let tray = Tray::<Native<S>, _>::of(simd, shelf.blocks(), number);
        let mut lanes = tray.may_be_within(&ends, way.near);
        for cover in way.covers {
            if lanes == 0 {
                break;
            }
            let ([a, b, c], along) = (tray.triangles().0, WideOf::splat(simd, gauge.unrotate(cover.normal)));
            let level = cover.level - cover.normal.dot(*origin);
            lanes &= a.dot(along).most(b.dot(along)).most(c.dot(along)).simd_gt(level as f32).to_bitmask();
        }
        if lanes != 0 {
            return Some((number, lanes));
        }
    }
    None
}

/// Each lane steps to its plane and measures again, as a solid does. `first` is what [`next_in_way`] finds first.
#[simd]
pub(super) fn clearance<S: Simd>(
    simd: S,
    sheets: &mut Sheets,
    (way, first): (&Way, (usize, u64)),
    leg: &Leg,
    mut limit: f32,
) -> f32 {
    let (splat, gauge, &Way { start, near, .. }) = (|number| Native::<S>::splat(simd, number), sheets.gauge, way);
    let (from, heading): (Vectors<Native<S>>, _) =
        (WideOf::splat(simd, start), WideOf::splat(simd, gauge.unrotate(leg.direction)));
    let (band, mut next) = (leg.skin.band as f32, Some(first));
    while let Some((number, lanes)) = next {
        next = next_in_way(simd, sheets, way, number + 1);
        let mut tray = Tray::<Native<S>, _>::of_mut(simd, sheets.shelf.blocks_mut(), number);
        if !tray.is_measured_from(start) {
            gauge.measure(simd, &mut tray, start, near);
        }
        let Parting { gap, normal } = tray.parting();
        let (floor, closing) = (splat(leg.skin.width as f32).least(gap - 0.5 * band), -normal.dot(heading));
        let mut travelled = (gap - floor) / closing;
        let mut live = closing.simd_gt(0.0) & travelled.simd_lt(limit);
        live &= <Native<S> as SimdBase<S>>::Mask::from_bitmask(simd, lanes);
        for step in 1..=MAX_STEPS {
            if !live.any_true() {
                break;
            }
            let triangles = tray.triangles().seen_from(from + heading * travelled);
            let parting = gauge.core.gaps(simd, &triangles, Some(&tray.across()), live).0;
            let (spare, closing) = (parting.gap - floor, -parting.normal.dot(heading));
            travelled += spare.most(splat(0.0)) / closing;
            live &= closing.simd_gt(0.0) & travelled.simd_lt(limit);
            let is_hit = if step < MAX_STEPS { live & spare.simd_le(0.25 * band) } else { live };
            if is_hit.any_true() {
                limit = least(is_hit.select(travelled, splat(limit)).reduce_min(), limit);
                live &= !is_hit & travelled.simd_lt(limit);
            }
        }
    }
    limit
}
