//! Where a convex shape presses on a surface's triangles, and which of those places are only seams.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::kernels::{FACE_TILT, Neighbours, Solid, Spots, doubtful_lanes, touches};
use super::placement::Placement;
use super::{Body, Surface};
use crate::d3::{Aabb, D3};
use crate::frame::{Frame, to_world};
use crate::lanes::*;
use crate::space::{least, most};
use crate::tolerance;
use crate::tree::Region;

/// How many handfuls are kept, so that their neighbours are found without another walk.
const KEPT: usize = 8;

/// One triangle's gap, in the body's frame.
pub struct Press {
    pub triangle: u32,
    pub corners: [Vec3; 3],
    /// Below zero, it is the shortest way out.
    pub gap: f32,
    /// Towards the body.
    pub normal: Vec3,
    /// On the triangle.
    pub point: Vec3,
    pub feature: Feature,
}

/// What a normal belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Face,
    /// An edge or a corner that the surface has too.
    Ridge,
    /// One that only the triangle has.
    Seam,
}

/// A search for the triangles that are at most `limit` from a shape.
struct Search<'a> {
    surface: &'a Surface,
    placement: Placement,
    solid: &'a Solid<'a>,
    limit: f32,
    finds_seams: bool,
    /// All the triangles that meet this box are at hand.
    known: Aabb,
    deepest_seam: f32,
}

impl Surface {
    /// Whether a triangle is more than `slack` in a cylinder or a hull. `decide` gets the corners, in the surface's own
    /// space, of those where rounding leaves that in doubt.
    pub fn overlaps_solid(
        &self,
        frame: &Frame<D3>,
        (body, solid): &(Body, Solid),
        slack: f32,
        decide: &dyn Fn([Vec3; 3]) -> bool,
    ) -> bool {
        wide!(simd => {
            let placement = Placement::new(simd, self, frame, body);
            let bounds = placement.bounds_of(simd, solid, placement.slack());
            self.any_hand(simd, &Region::exact(bounds), bounds, #[inline(always)] |hand| {
                let triangles = placement.place(simd, &hand.triangles);
                doubtful_lanes(simd, solid, &placement.core, &triangles, hand.lanes(), slack)
                    .is_none_or(|lanes| set_bits(lanes).any(|lane| decide(hand.triangles.lane(lane))))
            })
        })
    }

    /// Visits the triangles whose gap is at most `limit`, which is small. Without `finds_seams`, all pass for ridges.
    /// With it, a seam is left out unless it is the deepest so far, or its normal is nearly its face's.
    pub fn each_press(
        &self,
        frame: &Frame<D3>,
        (body, solid): &(Body, Solid),
        limit: f32,
        finds_seams: bool,
        visit: &mut dyn FnMut(&Press),
    ) {
        wide!(simd => {
            let placement = Placement::new(simd, self, frame, body);
            let bounds = placement.bounds_of(simd, solid, most(limit, 0.0) + placement.slack());
            let (known, deepest_seam) = (bounds, f32::INFINITY);
            let mut search = Search { surface: self, placement, solid, limit, finds_seams, known, deepest_seam };
            let mut kept = ArrayVec::<_, KEPT>::new();
            self.each_hand(simd, &Region::exact(bounds), 0.0, |_| bounds, #[inline(always)] |hand, limit| {
                if kept.is_full() {
                    search.known = Aabb::empty();
                    press(simd, &mut search, &kept, visit);
                    kept.clear();
                }
                kept.push(Neighbours::new(search.placement.handful(simd, hand)));
                limit
            });
            press(simd, &mut search, &kept, visit);
        });
    }
}

#[simd]
fn press<S: Simd>(simd: S, search: &mut Search, kept: &[Neighbours<Native<S>>], visit: &mut dyn FnMut(&Press)) {
    const NEARLY_FACE: f32 = (tolerance::ALONGSIDE * tolerance::ALONGSIDE) as f32;
    let (core, solid) = (&search.placement.core, search.solid);
    for (place, own) in kept.iter().enumerate() {
        let triangles = &own.handful.triangles;
        let lanes = own.handful.lanes & core.within(simd, triangles, most(search.limit, 0.0));
        if !lanes.any_true() {
            continue;
        }
        let parting = solid.parting(core, triangles, lanes, search.limit);
        let lanes = lanes & parting.gap.simd_le(search.limit);
        if !lanes.any_true() {
            continue;
        }
        let touches = touches(simd, solid, core, own, lanes, &parting);
        for lane in set_bits(lanes.to_bitmask()).map(|lane| lane % Native::<S>::LEN) {
            let (tilt, gap) = (touches.tilts[lane], parting.gap[lane]);
            let spots = touches.spots.as_ref().filter(|_| search.finds_seams && touches.on_edges >> lane & 1 == 1);
            let is_seam = spots.is_some_and(
                #[inline(always)]
                |spots| search.is_seam(simd, (spots, lane), kept, place),
            );
            if is_seam {
                if tilt > NEARLY_FACE && gap >= search.deepest_seam {
                    continue;
                }
                search.deepest_seam = least(gap, search.deepest_seam);
            }
            let feature = if is_seam {
                Feature::Seam
            } else if tilt <= FACE_TILT {
                Feature::Face
            } else {
                Feature::Ridge
            };
            let (corners, point, normal) = (triangles.lane(lane), touches.points.lane(lane), parting.normal.lane(lane));
            visit(&Press { triangle: own.handful.numbers[lane], corners, gap, normal, point, feature });
        }
    }
}

/// One lane of some spots.
type Spot<'a, S> = (&'a Spots<Native<S>>, usize);

impl Search<'_> {
    /// The triangle is at `place` among those kept, where its neighbours most likely are too.
    #[inline(always)]
    fn is_seam<S: Simd>(&self, simd: S, (spots, lane): Spot<S>, kept: &[Neighbours<Native<S>>], place: usize) -> bool {
        for other in (place..kept.len()).chain(0..place) {
            if spots.is_overtopped(lane, &kept[other]) {
                return true;
            }
        }
        // The way out can lead over an edge that the shape itself does not reach.
        let half = Vec3::splat(2.0 * spots.reaches[lane]);
        let bounds = self
            .placement
            .unscaled(&Aabb::around(to_world::<D3>(&self.placement.basis, spots.points.lane(lane)), half));
        let is_known = bounds.min.cmpge(self.known.min).all() && bounds.max.cmple(self.known.max).all();
        !is_known && is_overtopped_within(simd, self, (spots, lane), &bounds)
    }
}

#[simd]
fn is_overtopped_within<S: Simd>(simd: S, search: &Search, (spots, lane): Spot<S>, bounds: &Aabb) -> bool {
    search.surface.any_hand(
        simd,
        &Region::exact(*bounds),
        *bounds,
        #[inline(always)]
        |hand| spots.is_overtopped(lane, &Neighbours::new(search.placement.handful(simd, hand))),
    )
}
