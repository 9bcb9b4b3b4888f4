//! From points in space to a surface that depends on its vertices alone: not on the other points, nor on their order.

use std::cell::Cell;

use glam::Vec3;

use super::ON_ONE_LINE;
use super::quickhull::{Facet, Triangle, quickhull, spanning};
use super::ring::{FEW, order};
use super::surface::{Surface, ring_around};
use crate::convex::{DVec3, lift, lower, magnitude, unit};
use crate::{Result, tolerance};

/// Points that are this many times thicker than flat are solid whichever four of them are measured.
const CLEARLY: f64 = 100.0;

/// How many facets a thread keeps room for.
const KEPT_FACETS: usize = 512;

thread_local! {
    /// Even a small hull grows through more facets than an allocator hands out quickly.
    static FACETS: Cell<Vec<Facet>> = const { Cell::new(Vec::new()) };
}

/// The vertices around the points, and their surface. Leaves only the vertices among the points, sorted.
pub fn surface(points: &mut Vec<Vec3>) -> Result<(Vec<DVec3>, Surface)> {
    // A few points are often all vertices, and once in order they need no second round.
    if points.len() <= FEW {
        points.sort_unstable_by(order);
    }
    loop {
        let mut exact: Vec<DVec3> = points.iter().copied().map(lift).collect();
        let (low, high) = exact.iter().fold((exact[0], exact[0]), |(low, high), at| (low.min(*at), high.max(*at)));
        let (four, [extent, width, thickness]) = spanning(&exact);
        let flatness = tolerance::COPLANAR * magnitude(high - low);
        if thickness > flatness {
            let mut facets = FACETS.take();
            quickhull(&exact, four, extent, &mut facets);
            let corners = facets.iter().map(|facet| (facet.triangle.corners, !facet.removed));
            let (renumbered, is_same) = keep_sorted(points, &mut exact, corners);
            let triangles = in_order(&facets, &renumbered);
            facets.clear();
            facets.shrink_to(KEPT_FACETS);
            FACETS.set(facets);
            let mut surface = Surface::solid(&exact, &triangles, flatness);
            if is_same || (surface.is_unique() && thickness > CLEARLY * flatness) {
                // Only the vertices may decide, but other points do not change these measures tenfold.
                if width < 10.0 * tolerance::NEEDLE * extent {
                    surface.blunt(&exact);
                }
                return Ok((exact, surface));
            }
        } else {
            let from_first = |corner: usize| exact[four[corner] as usize] - exact[0];
            let normal = unit(from_first(1).cross(from_first(2)));
            let mut ring = (0..exact.len() as u32).collect();
            ring_around(&exact, &mut ring, normal);
            if normal == DVec3::ZERO || ring.len() < 3 {
                return Err(ON_ONE_LINE);
            } else if keep_sorted(points, &mut exact, ring.iter().map(|corner| ([*corner], true))).1 {
                let surface = Surface::flat(&exact, &ring, normal);
                return Ok((exact, surface));
            }
        }
    }
}

/// Keeps only the points that are marked, sorted, in both lists. Gives each one's new index, and whether all was left
/// as it was.
#[inline(always)]
fn keep_sorted<const N: usize>(
    points: &mut Vec<Vec3>,
    exact: &mut Vec<DVec3>,
    marks: impl Iterator<Item = ([u32; N], bool)>,
) -> (Vec<u32>, bool) {
    let (mut lists, all, mut count) = (vec![1_u32; 2 * points.len()], points.len(), 0);
    let (renumbered, kept) = lists.split_at_mut(all);
    for (points, is_marked) in marks {
        points.into_iter().for_each(|point| renumbered[point as usize] &= u32::from(!is_marked));
    }
    for (point, is_dropped) in (0..).zip(&*renumbered) {
        kept[count] = point;
        count += 1 - *is_dropped as usize;
    }
    let kept = &mut kept[..count];
    kept.sort_unstable_by(|a, b| order(&points[*a as usize], &points[*b as usize]));
    let is_same = count == all && kept.is_sorted();
    for (new, &old) in kept.iter().enumerate() {
        (renumbered[old as usize], exact[new]) = (new as u32, lift(points[old as usize]));
    }
    exact.truncate(count);
    points.clear();
    points.extend(exact.iter().copied().map(lower::<Vec3>));
    (lists, is_same)
}

/// The triangles that are left, with their corners renumbered, each from its lowest, and sorted by their first edges.
fn in_order(facets: &[Facet], renumbered: &[u32]) -> Vec<Triangle> {
    let (mut sorted, mut count) = (vec![(u64::MAX, 0_u32, 0); facets.len()], 0);
    for (index, facet) in (0_u32..).zip(facets) {
        let corner = |corner: usize| u64::from(renumbered[facet.triangle.corners[corner] as usize]);
        let [a, b, c] = [corner(0), corner(1), corner(2)];
        let lowest = (a << 32 | b << 2).min(b << 32 | c << 2 | 1).min(c << 32 | a << 2 | 2);
        sorted[count] = (lowest, index, 0);
        count += usize::from(!facet.removed);
    }
    sorted[..count].sort_unstable_by_key(|(edge, ..)| *edge);
    // The third column is indexed by the old places, and holds the new.
    let sorted = &mut sorted[..];
    for new in 0..count {
        sorted[sorted[new].1 as usize].2 = new as u32;
    }
    let triangle = |&(edge, old, _): &(u64, u32, u32)| {
        let (old, [a, b, c]) = (&facets[old as usize].triangle, [[0, 1, 2], [1, 2, 0], [2, 0, 1]][edge as usize % 4]);
        let (corner, next) =
            (|at: usize| renumbered[old.corners[at] as usize], |at: usize| sorted[old.neighbours[at] as usize].2);
        Triangle { corners: [corner(a), corner(b), corner(c)], neighbours: [next(a), next(b), next(c)] }
    };
    sorted[..count].iter().map(triangle).collect()
}
