//! Overlap tests for many pairs of balls, capsules and boxes at once, one pair a lane.
//!
//! Each answers only where it holds a proof with room to spare: two points that are close enough, or an axis that
//! separates. The general test decides the rest, so events always agree with it.

use crate::convex::separating_axes::Boxes;
use crate::convex::wide_segments::Segments;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;
use crate::tolerance;
use crate::world::index::{Spans, centres_of};
use crate::world::store::Store;

/// The lanes that surely overlap, and those that surely do not.
pub struct Verdict<F: Lanes> {
    pub overlap: F::Mask,
    pub apart: F::Mask,
}

/// Boxes with a radius around them.
pub struct Solids<F: Lanes, D: Space> {
    centre: WideOf<F, D>,
    basis: D::Axes<WideOf<F, D>>,
    half: WideOf<F, D>,
    radius: F,
}

impl<F: Lanes, D: Geometry> Solids<F, D> {
    #[inline(always)]
    pub fn gather(simd: F::Simd, store: &Store<D>, slots: &[u32]) -> Self {
        let solids = &store.solids[..];
        let rotor = gather::<F>(
            simd,
            #[inline(always)]
            |lane| &solids[slots[lane] as usize].rotor,
        );
        let core = gather::<F>(
            simd,
            #[inline(always)]
            |lane| &solids[slots[lane] as usize].core,
        );
        let columns = D::basis(rotor, F::splat(simd, 1.0));
        let basis = D::axes(
            #[inline(always)]
            |axis| WideOf(columns[axis]),
        );
        let centre = centres_of(simd, store, slots, core[3].is_sign_negative().any_true());
        Self { centre, basis, half: each_axis!(axis => core[axis]), radius: core[3].abs() }
    }

    /// From the middle of a ball or capsule to one end of its core.
    #[inline(always)]
    fn spine(&self) -> WideOf<F, D> {
        self.basis[1] * self.half[1]
    }

    #[inline(always)]
    fn unrotate(&self, vector: WideOf<F, D>) -> WideOf<F, D> {
        each_axis!(axis => self.basis[axis].dot(vector))
    }

    /// The way from these centres to the others', and the room that a proof must leave for rounding.
    #[inline(always)]
    fn towards(&self, other: &Self) -> (WideOf<F, D>, F) {
        let (from, to) = (self.centre, other.centre);
        let size = self.half.max_element() + self.radius + other.half.max_element() + other.radius;
        (to - from, tolerance::beyond_doubt(size, from.abs().most(to.abs()).max_element()))
    }
}

/// The exact rule for unrotated boxes.
#[inline(always)]
pub fn aligned<F: Lanes, D: Geometry>(a: &Spans<F, D>, b: &Spans<F, D>) -> Verdict<F> {
    let ([a_min, a_max], [b_min, b_max]) = (a.corners(), b.corners());
    let mut overlap = a_min[0].simd_lt(b_max[0]) & a_max[0].simd_gt(b_min[0]);
    for axis in 1..D::AXES {
        overlap = overlap & a_min[axis].simd_lt(b_max[axis]) & a_max[axis].simd_gt(b_min[axis]);
    }
    Verdict { overlap, apart: !overlap }
}

/// Judges two cores by a line between points of them: its length bounds their distance from above, and the gap
/// between their shadows on it, which comes multiplied by that length, from below.
#[inline(always)]
fn judge<F: Lanes, D: Space>(line: WideOf<F, D>, gap: F, radii: F, room: F) -> Verdict<F> {
    let length = line.length_squared().sqrt();
    Verdict {
        overlap: length.simd_lt(radii - room),
        apart: gap.simd_gt((radii + room) * length) & length.simd_gt(room),
    }
}

#[inline(always)]
pub fn round_round<F: Lanes, D: Geometry>(a: &Solids<F, D>, b: &Solids<F, D>) -> Verdict<F> {
    let ((between, room), spine_a, spine_b) = (a.towards(b), a.spine(), b.spine());
    let (_, line) = Segments { start: between - spine_b, along: spine_b + spine_b }.nearest_to(a.basis[1], a.half[1]);
    judge(line, line.dot(between) - line.dot(spine_a).abs() - line.dot(spine_b).abs(), a.radius + b.radius, room)
}

/// Along the spine, the slope of the squared distance to the box rises, and is straight between the places where the
/// spine crosses a face's plane. Those places bracket its zero.
#[inline(always)]
pub fn round_box<F: Lanes, D: Geometry>(round: &Solids<F, D>, cuboid: &Solids<F, D>) -> Verdict<F> {
    let (between, room) = cuboid.towards(round);
    let (middle, spine, half) = (cuboid.unrotate(between), cuboid.unrotate(round.spine()), cuboid.half);
    let one = F::splat(room.token(), 1.0);
    macro_rules! outside {
        ($at:expr) => {{
            let point = middle + spine * $at;
            point - point.most(-half).least(half)
        }};
    }

    let (mut low, mut high) = (-one, one);
    let (mut low_slope, mut high_slope) = (outside!(low).dot(spine), outside!(high).dot(spine));
    for axis in 0..D::AXES {
        let inverse = one / spine[axis];
        for face in [-half[axis], half[axis]] {
            let at = ((face - middle[axis]) * inverse).most(low).least(high);
            let slope = outside!(at).dot(spine);
            let falls = slope.simd_lt(0.0);
            (low, low_slope) = (falls.select(at, low), falls.select(slope, low_slope));
            (high, high_slope) = (falls.select(high, at), falls.select(high_slope, slope));
        }
    }
    let line = outside!((low + (high - low) * (low_slope / (low_slope - high_slope))).most(low).least(high));
    judge(line, line.dot(middle) - line.dot(spine).abs() - line.abs().dot(half), round.radius, room)
}

/// The separating axis test, in the frame of `a`.
#[inline(always)]
pub fn box_box<F: Lanes, D: Geometry>(a: &Solids<F, D>, b: &Solids<F, D>) -> Verdict<F> {
    let (between, room) = a.towards(b);
    let between = a.unrotate(between);
    let sides = D::axes(
        #[inline(always)]
        |axis| a.unrotate(b.basis[axis]),
    );
    let boxes = Boxes { between, sides, halves: [a.half, b.half] };
    let gap = WideOf::<F, D>::max_element(each_axis!(axis => boxes.widest(axis)));
    Verdict { overlap: gap.simd_lt(-room), apart: gap.simd_gt(room) }
}
