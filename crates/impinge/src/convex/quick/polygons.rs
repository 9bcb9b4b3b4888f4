//! Two cores of a few corners in the plane, as rings of sides. The first ring is turned round, so the difference of the
//! cores is the sum of the rings.
//!
//! Each side, plus the other ring's corner that reaches furthest behind it, is a side of that sum.

use fearless_simd::f32x8;
use glam::Vec2;

use super::approach::{Approach, pace};
use super::ring::Ring;
use super::{Edges, Near, in_space};
use crate::convex::highest::{Highest, places};
use crate::convex::hull::BLOCK;
use crate::convex::hull::polygon::Octet;
use crate::lanes::*;
use crate::space::{D2, Space, least, most};
use crate::tolerance;

/// With more pairs of blocks than this, a search is quicker than trying them all.
const MAX_WORK: usize = 16;

/// A pair as the kernels take it.
struct Pair<'a> {
    rings: [Ring<'a>; 2],
    /// From a's origin to its ring's, and from there to b's ring's.
    centre: Vec2,
    offset: Vec2,
    radii: f32,
    noise: f32,
}

/// A side of the sum.
#[derive(Clone, Copy)]
struct Side {
    /// Which ring it is a side of, its place there, and the other ring's corner.
    owner: usize,
    place: usize,
    corner: usize,
    /// From a to b.
    normal: Vec2,
}

/// A point of the sum.
#[derive(Clone, Copy)]
struct Touch {
    /// On the ring that owns the side and on the other, each from its origin.
    own: Vec2,
    other: Vec2,
    /// From the point that was aimed at.
    way: Vec2,
}

#[inline(always)]
pub fn overlap<D: Space>(pair: &super::Pair<D>) -> Option<bool> {
    fn widest(pair: &Pair) -> f32 {
        wide!(simd => pair.widest(simd).1)
    }
    if pair.radii > 0.0 {
        return pair.overlap_by(gap(pair, pair.radii + pair.room, None)?);
    }
    let widest = widest(&Pair::of(pair)?);
    (widest.abs() > pair.room && widest.is_finite()).then_some(widest < 0.0)
}

/// Between the cores.
#[inline(always)]
pub fn gap<D: Space>(pair: &super::Pair<D>, reach: f32, edges: Option<&mut Edges<D>>) -> Option<Option<Near<D>>> {
    fn run(pair: &Pair, reach: f32, edges: Option<&mut [[Vec2; 2]; 2]>) -> Option<Option<Near<D2>>> {
        wide!(simd => pair.nearest(simd, reach, edges))
    }
    let (pair, mut found) = (Pair::of(pair)?, [[Vec2::ZERO; 2]; 2]);
    // Large rings are mostly asked for a distance when they are apart, and a search is then quicker.
    if edges.is_none() && pair.work() > MAX_WORK / 4 {
        return None;
    }
    let Some(near) = run(&pair, reach, edges.is_some().then_some(&mut found))? else { return Some(None) };
    if let Some(edges) = edges {
        let [[a, b], [c, d]] = found;
        *edges = Some([[in_space(a), in_space(b)], [in_space(c), in_space(d)]]);
    }
    Some(Some(near.in_space()))
}

#[inline(always)]
pub fn cast<D: Space>(pair: &super::Pair<D>, direction: D::Vector, length: f32) -> Option<Option<Near<D>>> {
    fn run(pair: &Pair, heading: Vec2, length: f32, room: f32) -> Option<Option<Near<D2>>> {
        wide!(simd => pair.first_touch(simd, heading, length, room))
    }
    let Some(near) = run(&Pair::of(pair)?, in_space(direction), length, pair.room)? else { return Some(None) };
    Some(Some(Near { on_a: near.on_a + near.normal * pair.a.radius, ..near }.in_space()))
}

impl<'a> Pair<'a> {
    #[inline(always)]
    fn of<D: Space>(pair: &super::Pair<'a, D>) -> Option<Self> {
        let ((a, centre), (b, centre_b)) = (Ring::of(&pair.a, -1.0)?, Ring::of(&pair.b, 1.0)?);
        let offset = in_space::<_, Vec2>(pair.offset) + centre_b - centre;
        Some(Self { rings: [a, b], centre, offset, radii: pair.radii, noise: pair.noise })
            .filter(|it| it.work() <= MAX_WORK)
    }

    /// The pairs of blocks, or at least too many.
    #[inline(always)]
    fn work(&self) -> usize {
        self.rings[0].blocks.len().min(MAX_WORK + 1) * self.rings[1].blocks.len()
    }

    /// Scores the sum's sides, by the gap to each and its normal, and gives the best. A side with no length has no
    /// normal, and a gap of minus infinity.
    #[inline(always)]
    fn best_side<S: Simd>(&self, simd: S, mut score: impl FnMut(f32x8<S>, Octet<S>) -> f32x8<S>) -> (Side, f32) {
        let mut best = Highest::new(simd);
        self.offer_sides::<S, 0>(simd, &mut score, &mut best);
        self.offer_sides::<S, 1>(simd, &mut score, &mut best);
        let (score, [x, y, name]) = best.winner();
        let name = name.to_bits() as usize;
        let (owner, place, corner) = (name >> 15 & 1, name & 0x7FFF, name >> 16);
        (Side { owner, place, corner, normal: Vec2::new(x, y) }, score)
    }

    #[inline(always)]
    fn offer_sides<S: Simd, const OWNER: usize>(
        &self,
        simd: S,
        score: &mut impl FnMut(f32x8<S>, Octet<S>) -> f32x8<S>,
        best: &mut Highest<f32x8<S>, 3>,
    ) {
        let (own, other) = (&self.rings[OWNER], &self.rings[1 - OWNER]);
        // The sign bit, if the ring is mirrored.
        let (x, y) = (Octet::splat(simd, own.axes[0]), Octet::splat(simd, own.axes[1]));
        let turn = (x[0] * y[1] - x[1] * y[0]).to_bits() & 1 << 31;
        for (block, sides) in own.blocks.iter().enumerate().take_while(|_| own.corners > 1) {
            let along = own.place_all(sides.ends(simd) - sides.starts(simd));
            let inward: Octet<S> = each_axis!(axis => f32x8::from_bits([-along[1], along[0]][axis].to_bits() ^ turn));
            let (square, (lowest, corner)) = (along.length_squared(), other.lowest(simd, inward));
            let start = own.place_all(sides.starts(simd)) + Octet::splat(simd, self.offset);
            let has_length = square.simd_gt(f32::MIN_POSITIVE);
            let inverse = has_length.select(square.sqrt().recip(), f32x8::splat(simd, 0.0));
            let gap = has_length.select((start.dot(inward) + lowest) * inverse, f32x8::splat(simd, f32::NEG_INFINITY));
            let (normal, name) =
                (inward * inverse, corner.to_bits() << 16 | places(simd, OWNER << 15 | (block * BLOCK)).to_bits());
            best.offer(score(gap, normal), [normal[0], normal[1], f32x8::from_bits(name)]);
        }
    }

    /// The side with the widest gap. If that is positive, the side holds the sum's nearest point.
    #[inline(always)]
    fn widest<S: Simd>(&self, simd: S) -> (Side, f32) {
        self.best_side(
            simd,
            #[inline(always)]
            |gap, _| gap,
        )
    }

    /// The point of a side that is nearest to `aim`.
    #[inline(always)]
    fn touch(&self, side: &Side, aim: Vec2) -> Touch {
        let (own, other) = (&self.rings[side.owner], &self.rings[1 - side.owner]);
        let ([start, along], corner) = (own.side(side.place), other.place(other.corner(side.corner)));
        let at = (self.offset - aim) + start + corner;
        let step = towards_origin(at, along);
        Touch { own: start + step, other: corner, way: at + step }
    }

    /// Where the other ring has a parallel side, the nearest point may be on its stretch.
    #[cold]
    fn slide(&self, side: &Side, touch: &Touch) -> Option<Touch> {
        let step = towards_origin(touch.way, self.rings[1 - side.owner].flatter_side(side.corner, side.normal));
        let slid = Touch { own: touch.own, other: touch.other + step, way: touch.way + step };
        (step.dot(side.normal).abs() <= self.point_error()).then_some(slid)
    }

    /// The point of a's core behind a touch.
    #[inline(always)]
    fn on_a(&self, side: &Side, touch: &Touch) -> Vec2 {
        self.centre - [touch.own, touch.other][side.owner]
    }

    /// Whether no point of the sum is lower along a direction than the touch.
    #[inline(always)]
    fn is_lowest<S: Simd>(&self, simd: S, side: &Side, touch: &Touch, direction: Vec2) -> bool {
        let (mut lower, error) = (0, self.point_error() * most(direction.x.abs(), direction.y.abs()));
        for (ring, point) in [(&self.rings[side.owner], touch.own), (&self.rings[1 - side.owner], touch.other)] {
            let seen = Octet::splat(simd, Vec2::new(ring.axes[0].dot(direction), ring.axes[1].dot(direction)));
            for sides in ring.blocks {
                lower |= sides.starts(simd).dot(seen).simd_lt(point.dot(direction) - error).to_bitmask();
            }
        }
        lower == 0
    }

    #[inline(always)]
    fn point_error(&self) -> f32 {
        tolerance::SURE_POINT * self.noise
    }

    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, reach: f32, edges: Option<&mut [[Vec2; 2]; 2]>) -> Option<Option<Near<D2>>> {
        let (side, widest) = self.widest(simd);
        if widest > reach + self.noise {
            return Some(None);
        } else if widest.abs() <= self.noise || !widest.is_finite() {
            return None;
        }
        let (mut touch, mut may_slide) = (self.touch(&side, Vec2::ZERO), true);
        let (distance, normal) = loop {
            let aside = touch.way.perp_dot(side.normal).abs();
            if widest < 0.0 {
                if edges.is_some() || aside <= self.point_error() {
                    break (widest, side.normal);
                }
            } else {
                // Nothing predicts whether it is on the side or at its end, so both are worked out.
                let length = touch.way.length();
                let (on_side, at_end) = (self.point_error() - aside, length - tolerance::SURE_DIRECTION * self.noise);
                let normal = [touch.way / length, side.normal][usize::from(on_side >= 0.0)];
                let doubts = u32::from(!self.is_lowest(simd, &side, &touch, touch.way)) + u32::from(at_end < 0.0);
                if doubts <= 2 * u32::from(on_side >= 0.0) {
                    break (length, normal);
                }
            }
            touch = std::mem::take(&mut may_slide).then(|| self.slide(&side, &touch))??;
        };
        if let Some(edges) = edges {
            let (own, other) = (&self.rings[side.owner], &self.rings[1 - side.owner]);
            let sides = [
                own.side(side.place),
                [other.place(other.corner(side.corner)), other.flatter_side(side.corner, normal)],
            ];
            let ([a, along_a], [b, along_b]) = (sides[side.owner], sides[1 - side.owner]);
            *edges = [[self.centre - a, -along_a], [self.centre + self.offset + b, along_b]];
        }
        Some(Some(Near { distance, normal, on_a: self.on_a(&side, &touch) }))
    }

    #[inline(always)]
    fn first_touch<S: Simd>(&self, simd: S, heading: Vec2, length: f32, room: f32) -> Option<Option<Near<D2>>> {
        let (mut approach, mut parting, never) = (Approach::new(simd, room), 0, f32x8::splat(simd, f32::INFINITY));
        let (side, distance) = self.best_side(
            simd,
            #[inline(always)]
            |gap, normal| {
                let (closing, gap) = (normal.dot(Octet::splat(simd, heading)), gap - self.radii);
                let (pace, closes) = (pace(closing), closing.simd_gt(0.0));
                parting |= (!closes & gap.simd_ge(0.0)).to_bitmask();
                let entry = closes.select(gap * pace, -never);
                approach.add(entry, closes.select(never, -gap * pace), pace);
                entry
            },
        );
        if parting != 0 || !approach.enters(length)? {
            return Some(None);
        }
        let mut touch = self.touch(&side, heading * distance);
        let is_on_side = |touch: &Touch| touch.way.distance(side.normal * self.radii) < self.point_error();
        if !is_on_side(&touch) {
            if self.radii > 0.0
                && let Some(found) = self.round_corner(simd, &side, &touch, heading, distance, room)
            {
                return Some(found);
            }
            touch = self.slide(&side, &touch).filter(is_on_side)?;
        }
        Some(Some(Near { distance, normal: side.normal, on_a: self.on_a(&side, &touch) }))
    }

    /// Past the end of the side that it has come to, the path meets the circle around that corner, or passes it.
    #[inline(always)]
    fn round_corner<S: Simd>(
        &self,
        simd: S,
        side: &Side,
        corner: &Touch,
        heading: Vec2,
        come: f32,
        room: f32,
    ) -> Option<Option<Near<D2>>> {
        let (right, aside) = (-heading.perp(), corner.way.perp_dot(heading));
        let clearance = aside.abs() - self.radii;
        if clearance > -(tolerance::SURE_DIRECTION * self.noise + room) {
            return (clearance > room && self.is_lowest(simd, side, corner, right * 1f32.copysign(aside)))
                .then_some(None);
        }
        let half_chord = (self.radii * self.radii - aside * aside).sqrt();
        let normal = (right * aside + heading * half_chord) / self.radii;
        let near =
            Near { distance: come + (corner.way.dot(heading) - half_chord), normal, on_a: self.on_a(side, corner) };
        self.is_lowest(simd, side, corner, normal).then_some(Some(near))
    }
}

/// The part of `along` that takes a point nearest to the origin.
#[inline(always)]
fn towards_origin(point: Vec2, along: Vec2) -> Vec2 {
    along * least(most(point.dot(along) / -along.length_squared(), 0.0), 1.0)
}
