//! The points at which two overlapping convex shapes press on each other: one's face, clipped by the other's.

use super::clip::Outline;
use super::face::{Face, winding};
use super::quad::Quad;
use super::quick::shared_stretch;
use super::{Convex, Core, DVec3, Gap, larger, lift, smaller, unit};
use crate::lanes::*;
use crate::tolerance;

/// One point of a contact.
#[derive(Clone, Copy, Debug)]
pub struct Pressure {
    /// Midway between the surfaces.
    pub point: DVec3,
    /// From a to b.
    pub normal: DVec3,
    pub depth: f64,
}

/// The points of a contact on their way to a visitor.
pub struct Offers<'a> {
    gap: &'a Gap,
    radii: [f64; 2],
    slack: f64,
    deepest: f64,
    visit: &'a mut dyn FnMut(Pressure),
}

impl<'a> Offers<'a> {
    #[inline(always)]
    pub fn new(gap: &'a Gap, radii: [f64; 2], slack: f64, visit: &'a mut dyn FnMut(Pressure)) -> Self {
        Self { gap, radii, slack, deepest: f64::NEG_INFINITY, visit }
    }

    /// Takes a point of a's core, and how far beyond it b's core is.
    #[inline(always)]
    pub fn offer(&mut self, on_a: DVec3, height: f64) {
        let (here, Pressure { normal, depth, .. }) = (self.radii[0] + self.radii[1] - height, self.gap.pressure());
        if here >= -self.slack {
            self.deepest = larger(self.deepest, here);
            let point = on_a + normal * (self.radii[0] - 0.5 * here);
            (self.visit)(Pressure { point, normal, depth: smaller(larger(here, 0.0), depth) });
        }
    }

    /// Adds the gap's own point if the faces did not hold it.
    #[inline(always)]
    pub fn finish(self) -> bool {
        let is_held = self.deepest >= -self.gap.distance - 2.0 * self.slack;
        if !is_held {
            (self.visit)(self.gap.pressure());
        }
        is_held
    }
}

/// Visits the points of the contact across `gap`. One of them is as deep as the gap says.
///
/// Returns false if that had to be the gap's own point, because the faces held none.
pub fn manifold(a: &Convex, b: &Convex, gap: &Gap, slack: f64, visit: &mut dyn FnMut(Pressure)) -> bool {
    let (normal, radii) = (gap.normal, [a.radius, b.radius]);
    if matches!(a.core, Core::Point) || matches!(b.core, Core::Point) {
        visit(gap.pressure());
        return false;
    }
    let (mut face_a, mut face_b) = (Face::new(), Face::new());
    a.face(normal, &mut face_a);
    b.face(-normal, &mut face_b);
    let mut offers = Offers::new(gap, radii, slack, visit);
    if let (&[a0, a1], &[b0, b1]) = (&face_a[..], &face_b[..]) {
        if a.planar || are_alongside(a1 - a0, b1 - b0) {
            let (level, origin) = (unit(normal.cross(a1 - a0).cross(normal)), gap.point_a);
            let edges = [[a0 - origin, a1 - a0], [b0 - origin, b1 - b0]].map(|edge| edge.map(|it| it.as_vec3()));
            for (on_a, height) in shared_stretch(edges, normal.as_vec3(), level.as_vec3()) {
                offers.offer(origin + lift(on_a), height.into());
            }
        }
        return offers.finish();
    }

    wide!(simd => between_polygons(simd, [&face_a, &face_b], &mut offers));
    offers.finish()
}

/// The face that lies flattest across the normal is the floor, and the other is clipped to what is over it.
#[inline(always)]
fn between_polygons<S: Simd>(simd: S, faces: [&Face; 2], offers: &mut Offers) {
    let (normal, planes) = (offers.gap.normal, [winding(faces[0]), winding(faces[1])]);
    let rises = [planes[0].dot(normal), planes[1].dot(normal)];
    let flatness = |face: usize| rises[face] * rises[face] / larger(planes[face].length_squared(), f64::MIN_POSITIVE);
    let (flatness, least) = ([flatness(0), flatness(1)], tolerance::SAME_NORMAL * tolerance::SAME_NORMAL);
    let floor = usize::from(flatness[1] > flatness[0]);
    let outline = |face: usize| Outline { corners: faces[face], up: normal * 1f64.copysign(rises[face]) };
    // On a floor that is seen almost edge-on, a margin would reach far beyond its edges.
    let is_edge_on = flatness[floor] < tolerance::EDGE_ON * tolerance::EDGE_ON;
    let margin = if is_edge_on { 0.0 } else { tolerance::SAME_POINT * offers.slack };

    // Points are in one face, and are measured against the other.
    macro_rules! against {
        ($face:expr) => {{
            let (origin, slope) = (Quad::splat(simd, faces[$face][0]), Quad::splat(simd, planes[$face] / rises[$face]));
            let (down, offers) = ([1.0, 0.0][$face], &mut *offers);
            #[inline(always)]
            move |points: Quad<S>, lanes: u64| {
                let above = points.minus(origin).dot(slope);
                let (Quad([x, y, z]), heights) =
                    (points.minus(Quad::splat(simd, normal).times(above * down)), above * (2.0 * down - 1.0));
                let rows = [x.to_array(), y.to_array(), z.to_array(), heights.to_array()];
                let is_near = heights.simd_le(offers.radii[0] + offers.radii[1] + offers.slack);
                for lane in set_bits(lanes & is_near.to_bitmask()) {
                    let lane = lane % 4;
                    offers.offer(DVec3::new(rows[0][lane], rows[1][lane], rows[2][lane]), rows[3][lane]);
                }
            }
        }};
    }
    if flatness[floor] > least {
        outline(floor).cut(simd, &outline(1 - floor), margin, against!(floor));
    }
    if flatness[1 - floor] > least {
        outline(1 - floor).holding(simd, &outline(floor), margin, against!(1 - floor));
    }
}

impl Gap {
    /// Its one deepest point.
    #[inline(always)]
    pub fn pressure(&self) -> Pressure {
        let (normal, depth) = (self.normal, larger(-self.distance, 0.0));
        Pressure { point: self.point_a + normal * (0.5 * self.distance), normal, depth }
    }
}

#[inline]
pub fn are_alongside(a: DVec3, b: DVec3) -> bool {
    let sine = tolerance::ALONGSIDE;
    a.cross(b).length_squared() <= sine * sine * a.length_squared() * b.length_squared()
}
