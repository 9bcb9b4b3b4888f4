//! Where two shapes of many pieces press on each other, without the points on internal edges.

use arrayvec::ArrayVec;

use super::shell::buried;
use super::spread::Pressures;
use super::{Label, Leaf, Piece, Scope};
use crate::convex::{Convex, Gap, Pressure, gap, larger, manifold, overlap, smaller};
use crate::shape::{Concave, Gaps, Geometry, Placed};
use crate::tolerance::DOUBT;

/// The points so far.
pub struct Pressed {
    pub points: Pressures,
    /// With the piece of b that it is on.
    pub deepest: Option<(Pressure, Label)>,
    /// The least gap between two pieces, also on seams and too shallow to count.
    pub least_gap: f64,
    slack: f64,
}

impl Pressed {
    #[inline(always)]
    pub fn new(slack: f64) -> Self {
        Self { points: Pressures(ArrayVec::new()), deepest: None, least_gap: f64::INFINITY, slack }
    }

    /// Adds the points between all pieces that are more than `least_depth` in each other.
    pub fn gather<D: Geometry>(&mut self, a: &Placed<D>, b: &Placed<D>, least_depth: f64) {
        a.each_leaf_pair(b, Scope::Touching, 0.0, &mut |a, b, limit| {
            self.add_leaves(a, b, least_depth);
            limit
        });
    }

    #[inline]
    fn add(&mut self, pressure: Pressure, label: Label) {
        if self.deepest.is_none_or(|(old, old_label)| (-pressure.depth, label) < (-old.depth, old_label)) {
            self.deepest = Some((pressure, label));
        }
        self.points.add(pressure);
    }

    fn add_manifold(&mut self, a: &Convex, b: &Piece, gap: &Gap) {
        manifold(a, &b.convex, gap, self.slack, &mut |pressure| self.add(pressure, b.label));
    }

    /// As [`add_manifold`](Self::add_manifold), but only where faces meet.
    fn add_corners(&mut self, a: &Convex, b: &Piece, gap: &Gap) {
        let mut last = None;
        let is_held = manifold(a, &b.convex, gap, self.slack, &mut |pressure| {
            last.replace(pressure).into_iter().for_each(|pressure| self.add(pressure, b.label));
        });
        last.filter(|_| is_held).into_iter().for_each(|pressure| self.add(pressure, b.label));
    }

    /// Whether following one of the points so far would part two pieces.
    fn leads_out(&self, a: &Convex, b: &Convex) -> bool {
        // Of a run of points with one normal, only the deepest needs trying.
        let runs = self.points.0.chunk_by(|first, second| first.normal == second.normal);
        let mut ways = runs.map(|run| (run[0].normal, run.iter().map(|it| it.depth).fold(0.0, larger)));
        let slack = 2.0 * self.slack;
        ways.clone().any(|(normal, depth)| (a.extreme(normal) - b.extreme(-normal)).dot(normal) <= depth + slack)
            || ways.any(|(normal, depth)| !overlap(a, &b.moved(normal * depth), slack))
    }

    fn add_leaves<'a, D: Geometry>(&mut self, a: &Leaf<'a, D>, b: &Leaf<'a, D>, least_depth: f64) {
        let slack = self.slack;
        if let Some(gap) = buried(a, b, slack) {
            self.least_gap = f64::NEG_INFINITY;
            return self.add(gap.pressure(), b.label());
        }
        // The deepest pair that meets on a seam, and whether the seam is a's.
        let mut on_seam: Option<(Piece, Piece, f64, bool)> = None;
        let mut add = |first: &Piece<'a>, second: &Piece<'a>, gap: &Gap| {
            self.least_gap = smaller(self.least_gap, gap.distance);
            if gap.distance >= -least_depth {
                return;
            }
            let in_a = a.is_seam(first, gap.point_a, gap.normal, slack);
            if !in_a && !b.is_seam(second, gap.point_b(), -gap.normal, slack) {
                return self.add_manifold(&first.convex, second, gap);
            }
            let face = if in_a {
                a.face_beside(first, second, gap.normal)
            } else {
                b.face_beside(second, first, -gap.normal).map(|face| -face)
            };
            if let Some(normal) = face {
                self.add_corners(&first.convex, second, &Gap { normal, ..*gap });
            }
            if on_seam.as_ref().is_none_or(|(_, _, distance, _)| gap.distance < *distance) {
                on_seam = Some((*first, *second, gap.distance, in_a));
            }
        };
        if !a.each_wide_gap(b, Gaps { limit: DOUBT * slack, finds_seams: true }, &mut add) {
            a.each_piece_pair(b, Scope::Touching, 0.0, &mut |first, second, limit| {
                gap(&first.convex, &second.convex, DOUBT * slack).inspect(|gap| add(first, second, gap));
                limit
            });
        }

        // Mostly the neighbours' points already lead out of a seam. If none does, the surface that it is in does.
        let Some((ref first, ref second, _, in_a)) = on_seam else { return };
        let (leaf, piece, other) = if in_a { (a, first, second) } else { (b, second, first) };
        if let Some(concave) = leaf.concave().filter(|_| !self.leads_out(&first.convex, &second.convex)) {
            let (normal, surface) = concave.face_under(&leaf.placed.frame, piece, &other.convex);
            let lowest = other.convex.extreme(-normal);
            let distance = smaller((lowest - surface).dot(normal), 0.0);
            let gap = Gap { distance, normal, point_a: lowest - normal * distance };
            self.add_manifold(&first.convex, second, &if in_a { gap } else { gap.reversed() });
        }
    }
}
