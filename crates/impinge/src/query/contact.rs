//! How two shapes overlap: normal, depth and points, without those on internal edges.

use arrayvec::ArrayVec;

use super::answers::MAX_CONTACT_POINTS;
use super::shell::buried;
use super::spread::Pressures;
use super::{Contact, ContactPoint, Label, Leaf, Piece, Scope};
use crate::convex::{Convex, Gap, Pressure, gap, larger, lower, manifold, overlap, searched_gap, smaller};
use crate::shape::{Concave, Form, Gaps, Geometry, Placed};
use crate::tolerance::DOUBT;

#[inline(never)]
pub fn in_general<D: Geometry>(a: &Placed<D>, b: &Placed<D>) -> Option<Contact<D>> {
    let slack = a.tolerance(b);
    // Where it is close, the test for overlap decides, so that the two always agree.
    let in_doubt = |distance: f64| (distance + slack).abs() <= DOUBT * slack;
    if a.shape.is_convex() && b.shape.is_convex() {
        let (first, second) = (a.envelope(), b.envelope());
        let gap = searched_gap(&first, &second, DOUBT * slack)?;
        if !(if in_doubt(gap.distance) { a.overlaps(b) } else { gap.distance < -slack }) {
            return None;
        }
        let mut points = Pressures(ArrayVec::new());
        manifold(&first, &second, &gap, slack, &mut |pressure| points.add(pressure));
        return Some(across(&mut points, &gap, 1.0));
    }
    // Between two sets of triangles that test is far quicker, so it goes first.
    let is_concave = |shape: &Placed<D>| matches!(shape.shape.0, Form::Concave(_));
    let is_asked_first =
        D::AXES == 3 && (is_concave(a) || is_concave(b)) && !a.shape.is_convex() && !b.shape.is_convex();
    if is_asked_first && !a.overlaps(b) {
        return None;
    }
    let mut pressed = Pressed::new(slack);
    pressed.gather(a, b, slack);
    // The depths from wide kernels are less exact.
    let may_be_clear = !is_asked_first && pressed.least_gap > -DOUBT * DOUBT * slack;
    if may_be_clear && (pressed.least_gap > (DOUBT - 1.0) * slack || !a.overlaps(b)) {
        return None;
    }
    if pressed.deepest.is_none() {
        pressed.gather(a, b, -DOUBT * slack);
    }
    pressed.points.keep(MAX_CONTACT_POINTS);
    pressed.deepest.map(|_| narrow(&pressed.points.0, 1.0))
}

/// The contact across the gap between two convex shapes, from the points of its manifold.
#[inline(always)]
pub fn across<D: Geometry>(points: &mut Pressures, gap: &Gap, sign: f32) -> Contact<D> {
    points.keep(2 * (D::AXES - 1));
    points.0[0].depth = gap.pressure().depth;
    narrow(&points.0[..points.0.len().min(2 * (D::AXES - 1))], sign)
}

#[inline(always)]
fn narrow<D: Geometry>(pressures: &[Pressure], sign: f32) -> Contact<D> {
    let narrow = |it: &Pressure| ContactPoint {
        point: lower(it.point),
        normal: lower::<D::Vector>(it.normal) * sign,
        depth: it.depth as f32,
    };
    let (first, at) = (narrow(&pressures[0]), |index: usize| pressures.get(index).map_or(ContactPoint::NONE, narrow));
    let points = [first, at(1), at(2), at(3), at(4), at(5), at(6), at(7)];
    Contact { normal: first.normal, depth: first.depth, points, count: pressures.len() as u8 }
}

/// Where two shapes of many pieces press on each other.
pub struct Pressed {
    points: Pressures,
    /// With the piece of b that it is on.
    pub deepest: Option<(Pressure, Label)>,
    /// The least gap between two pieces, also on seams and too shallow to count.
    least_gap: f64,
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
