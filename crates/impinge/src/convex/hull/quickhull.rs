//! The convex hull of points in space, by Quickhull (Barber, Dobkin and Huhdanpaa) and exact orientations.

use std::hint::select_unpredictable;

use robust::{Coord3D, orient3d};

use crate::convex::{DVec3, larger, magnitude};
use crate::tolerance;

/// One triangle of a hull.
#[derive(Clone, Copy)]
pub struct Triangle {
    /// Anticlockwise from outside.
    pub corners: [u32; 3],
    /// The triangle across the edge that starts at each corner.
    pub neighbours: [u32; 3],
}

impl Triangle {
    /// The ends of the edge that starts at a corner.
    #[inline(always)]
    pub fn edge(&self, corner: usize) -> [u32; 2] {
        [self.corners[corner], self.corners[(corner + 1) % 3]]
    }
}

/// A triangle of a hull as it grows.
pub struct Facet {
    pub triangle: Triangle,
    /// Its normal, at twice its area, its height along that, and how much of a height may be rounding.
    area: DVec3,
    level: f64,
    doubt: f64,
    /// The first of a chain of points above it that no other triangle has claimed, and the furthest of them.
    outside: u32,
    furthest: (u32, f64),
    pub removed: bool,
}

const NONE: u32 = u32::MAX;

impl Facet {
    #[inline(always)]
    fn new(points: &[DVec3], corners: [u32; 3], neighbours: [u32; 3], reach: f64) -> Self {
        let from_first = |corner: usize| points[corners[corner] as usize] - points[corners[0] as usize];
        let (u, v) = (from_first(1), from_first(2));
        let doubt = (u.abs().element_sum() * v.abs().element_sum()) * (tolerance::SEARCH_SPACING * reach);
        let (area, level) = (u.cross(v), u.cross(v).dot(points[corners[0] as usize]));
        let triangle = Triangle { corners, neighbours };
        Self { triangle, area, level, doubt, outside: NONE, furthest: (NONE, 0.0), removed: false }
    }

    /// As [`height`], which it needs only where the sign is in doubt.
    #[inline(always)]
    fn height(&self, points: &[DVec3], point: u32) -> f64 {
        let rough = self.area.dot(points[point as usize]) - self.level;
        if rough.abs() > self.doubt { rough } else { height(points, self.triangle.corners, point) }
    }
}

/// How far `point` is above a triangle, times twice its area. The sign is exact.
fn height(points: &[DVec3], corners: [u32; 3], point: u32) -> f64 {
    let at = |index: u32| {
        let DVec3 { x, y, z } = points[index as usize];
        Coord3D { x, y, z }
    };
    -orient3d(at(corners[0]), at(corners[1]), at(corners[2]), at(point))
}

/// The first of the candidates with the highest score.
#[inline(always)]
fn best(candidates: impl Iterator<Item = u32>, score: impl Fn(u32) -> f64) -> (u32, f64) {
    let keep = |(best, most), (index, score): (u32, f64)| {
        (select_unpredictable(score > most, index, best), larger(score, most))
    };
    candidates.map(|index| (index, score(index))).fold((0, 0.0), keep)
}

/// Four of the points that are far apart, the last below the others' triangle, and the heights that each adds: zero
/// where the points span no more.
pub fn spanning(points: &[DVec3]) -> ([u32; 4], [f64; 3]) {
    let (all, from_first) = (0..points.len() as u32, |index: u32| points[index as usize] - points[0]);
    let (b, square) = best(all.clone(), |index| from_first(index).length_squared());
    let (c, area_square) = best(all.clone(), |index| from_first(b).cross(from_first(index)).length_squared());
    let area = from_first(b).cross(from_first(c));
    let (d, _) = best(all, |index| area.dot(from_first(index)).abs());
    let volume = height(points, [0, b, c], d);
    let (four, volume) = ([[0, b, c, d], [0, c, b, d]][usize::from(volume > 0.0)], volume.abs());
    let ratio = |over: f64, under: f64| if over > 0.0 { over / under } else { 0.0 };
    (four, [square.sqrt(), ratio(area_square, square).sqrt(), ratio(volume, area_square.sqrt())])
}

/// Fills an empty list with the facets around points, four of which are [`spanning`] them. None is further than
/// `extent` from the first.
pub fn quickhull(points: &[DVec3], [a, b, c, d]: [u32; 4], extent: f64, all: &mut Vec<Facet>) {
    let reach = extent + magnitude(points[0]);
    let first = [([a, b, c], [1, 2, 3]), ([b, a, d], [0, 3, 2]), ([c, b, d], [0, 1, 3]), ([a, c, d], [0, 2, 1])];
    for (corners, neighbours) in first {
        all.push(Facet::new(points, corners, neighbours, reach));
    }
    // For a point outside, the next in its chain. For a corner of the rim, the new triangle whose base starts there.
    let mut links = vec![NONE; points.len()];
    for point in (0..points.len() as u32).filter(|point| ![a, b, c, d].contains(point)) {
        claim(points, all, &mut links, point);
    }

    let mut seen = Vec::with_capacity(32);
    let mut next = 0;
    while let Some(facet) = all.get_mut(next) {
        let (eye, start) = (facet.furthest.0, next);
        next += 1;
        if eye == NONE || std::mem::replace(&mut facet.removed, true) {
            continue;
        }
        let (first_new, mut visited) = (all.len(), 0);
        seen.clear();
        seen.push(start);
        while let Some(&index) = seen.get(visited) {
            visited += 1;
            let Triangle { corners, neighbours } = all[index].triangle;
            for edge in 0..3 {
                let new = all.len() as u32;
                let beyond = &mut all[neighbours[edge] as usize];
                if beyond.removed {
                    continue;
                }
                if beyond.height(points, eye) > 0.0 {
                    beyond.removed = true;
                    seen.push(neighbours[edge] as usize);
                    continue;
                }
                let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
                let [_, second, third] = beyond.triangle.corners;
                beyond.triangle.neighbours[usize::from(second == to) + 2 * usize::from(third == to)] = new;
                links[from as usize] = new;
                all.push(Facet::new(points, [from, to, eye], [neighbours[edge], 0, 0], reach));
            }
        }
        for index in first_new..all.len() {
            let following = links[all[index].triangle.corners[1] as usize];
            all[index].triangle.neighbours[1] = following;
            all[following as usize].triangle.neighbours[2] = index as u32;
        }
        for &index in &seen {
            let mut orphan = all[index].outside;
            while orphan != NONE {
                let following = links[orphan as usize];
                if orphan != eye {
                    claim(points, &mut all[first_new..], &mut links, orphan);
                }
                orphan = following;
            }
        }
    }
}

/// Gives a point to a triangle that it is above, or forgets it.
#[inline(always)]
fn claim(points: &[DVec3], facets: &mut [Facet], links: &mut [u32], point: u32) {
    // Nothing predicts which, so all are measured.
    let (mut best, mut surely, mut perhaps) = (0, f64::NEG_INFINITY, f64::NEG_INFINITY);
    for (index, facet) in facets.iter().enumerate() {
        let rough = facet.area.dot(points[point as usize]) - facet.level;
        best = select_unpredictable(rough - facet.doubt > surely, index, best);
        (surely, perhaps) = (larger(rough - facet.doubt, surely), larger(rough + facet.doubt, perhaps));
    }
    if perhaps < 0.0 {
        return;
    } else if surely <= 0.0 {
        let mut heights = facets.iter().map(|facet| facet.height(points, point)).enumerate();
        let Some(found) = heights.find(|(_, height)| *height > 0.0) else { return };
        (best, surely) = found;
    }
    let below = &mut facets[best];
    links[point as usize] = std::mem::replace(&mut below.outside, point);
    let (furthest, height) = below.furthest;
    below.furthest = (select_unpredictable(surely > height, point, furthest), larger(surely, height));
}
