//! How deep any convex shape that has a kernel is in many triangles, and where.

use super::cylinder::{self, Cylinder};
use super::hull::{self, Polyhedron};
use super::seams::{Neighbours, Spots};
use super::slabs::{Parting, Slab, Stretch};
use super::{Core, Triangles, Vectors, capsule, cuboid, is_over_face};
use crate::lanes::*;
use crate::space::{Vector, least};
use crate::tolerance;

/// What stands at the origin. Every method also takes a [`Core`], which for the last two is the box around them.
#[derive(Clone, Copy)]
pub enum Solid<'a> {
    Core,
    Cylinder(Cylinder),
    Hull(Polyhedron<'a>),
}

impl Solid<'_> {
    /// How far back and how far ahead it reaches along unit axes.
    #[inline(always)]
    pub fn span<F: Lanes>(&self, core: &Core, axis: Vectors<F>) -> [F; 2] {
        match self {
            Self::Core => {
                let reach = axis.abs().dot(WideOf::splat(axis[0].token(), core.half)) + core.radius;
                [-reach, reach]
            }
            Self::Cylinder(cylinder) => cylinder.span(axis),
            Self::Hull(hull) => hull.span(axis),
        }
    }

    /// A point of it that is furthest along a unit direction.
    #[inline(always)]
    fn support<F: Lanes>(&self, core: &Core, direction: Vectors<F>) -> Vectors<F> {
        let simd = direction[0].token();
        match self {
            Self::Core => {
                each_axis!(axis => F::splat(simd, core.half[axis]).copysign(direction[axis]) + direction[axis] * core.radius)
            }
            Self::Cylinder(cylinder) => cylinder.support(direction),
            Self::Hull(hull) => hull.support(direction),
        }
    }

    /// The radius of a ball around the origin that is all inside.
    #[inline(always)]
    fn thickness(&self, core: &Core) -> f32 {
        match self {
            Self::Core => Vector::min_element(core.half) + core.radius,
            Self::Cylinder(cylinder) => least(cylinder.half_height, cylinder.radius),
            Self::Hull(hull) => hull.thickness,
        }
    }

    /// The shortest way out of each triangle, or for one that stands clear, at most its distance. Only gaps of `limit`
    /// or less are complete.
    #[inline(always)]
    pub fn parting<F: Lanes>(&self, core: &Core, triangles: &Triangles<F>, lanes: F::Mask, limit: f32) -> Parting<F> {
        let simd = lanes.token();
        match self {
            Self::Core if core.is_box() => cuboid::full_parting(simd, core, triangles, lanes, limit),
            Self::Core => capsule::gaps(simd, core, triangles, None, lanes).0,
            _ => self.parting_beyond_faces(core, triangles, lanes, F::splat(simd, limit)),
        }
    }

    #[inline(always)]
    fn parting_beyond_faces<F: Lanes>(
        &self,
        core: &Core,
        triangles: &Triangles<F>,
        lanes: F::Mask,
        limit: F,
    ) -> Parting<F> {
        let (simd, normal) = (lanes.token(), triangles.normal());
        let mut face = Parting::new(simd);
        face.consider(Slab::along(triangles, normal, self.span(core, normal)));
        let lanes = lanes & face.gap.simd_le(limit);
        let parting = match self {
            Self::Cylinder(it) if lanes.any_true() => cylinder::parting(simd, it, triangles, face, lanes, limit),
            Self::Hull(it) if lanes.any_true() => hull::parting(simd, it, triangles, face, lanes, limit),
            _ => face,
        };
        parting.or_face(&face, core.tolerance(simd, triangles))
    }
}

/// For a cylinder or a hull: `None` if it is in a triangle by more than `slack` beyond doubt. Otherwise, the lanes
/// that are not beyond doubt clear of it, as bits.
#[simd]
pub fn doubtful_lanes<F: Lanes>(
    simd: F::Simd,
    solid: &Solid,
    core: &Core,
    triangles: &Triangles<F>,
    lanes: F::Mask,
    slack: f32,
) -> Option<u64> {
    let doubt = tolerance::beyond_doubt(triangles.reach() + core.size(), F::splat(simd, core.coordinate)) + slack;
    let normal = triangles.normal();
    let plane = normal.dot(triangles.0[0]);
    let towards = (-normal).or_else(plane.simd_lt(0.0), normal);
    let tip = solid.support(core, towards);
    let reach = tip.dot(towards);
    let lanes = lanes & !(plane.abs() - reach).simd_gt(doubt);
    if !lanes.any_true() {
        return Some(0);
    }

    // On the way from the centre to the tip, each point has a ball around it that is all inside.
    let share = plane.abs() / reach;
    let is_deep = ((-share + 1.0) * solid.thickness(core)).simd_gt(doubt * 2.0);
    if (lanes & is_deep & is_over_face(triangles, normal, tip * share, doubt)).any_true() {
        return None;
    }
    let gap = solid.parting_beyond_faces(core, triangles, lanes, doubt).gap;
    (!(lanes & gap.simd_lt(-doubt)).any_true()).then_some((lanes & !gap.simd_gt(doubt)).to_bitmask())
}

/// The most that the normal of a touch on a face tilts.
pub const FACE_TILT: f32 = (tolerance::SAME_NORMAL * tolerance::SAME_NORMAL) as f32;

/// Where triangles touch a shape that has gone the way out.
pub struct Touches<F: Lanes> {
    pub points: Vectors<F>,
    /// The squared sine of the angle between the way out and the face's normal.
    pub tilts: F,
    /// The lanes that may be seams, as bits, and what tells.
    pub on_edges: u64,
    pub spots: Option<Spots<F>>,
}

#[simd]
#[inline(never)]
pub fn touches<F: Lanes>(
    simd: F::Simd,
    solid: &Solid,
    core: &Core,
    own: &Neighbours<F>,
    lanes: F::Mask,
    parting: &Parting<F>,
) -> Touches<F> {
    let triangles = &own.handful.triangles;
    let (normal, shift, slack) =
        (triangles.normal(), parting.normal * -parting.gap, core.tolerance(simd, triangles) * 2.0);
    let tilts = normal.cross(parting.normal).length_squared();
    let tip = solid.support(core, -parting.normal) + shift;
    let is_at_tip = tilts.simd_le(FACE_TILT) & is_over_face(triangles, normal, tip, slack);
    if !(lanes & !is_at_tip).any_true() {
        return Touches { points: tip, tilts, on_edges: 0, spots: None };
    }

    // Otherwise an edge touches. For each: how far along it comes nearest, and a measure of how far it misses.
    let (parted, edges) = (triangles.seen_from(shift), triangles.edges());
    let mut touches = [[slack; 2]; 3];
    if let Solid::Hull(hull) = solid {
        let [a, b, c] = hull.stretches(&parted, slack);
        touches = [a.touch(), b.touch(), c.touch()];
    } else {
        for (touch, (from, along)) in touches.iter_mut().zip(parted.0.into_iter().zip(edges)) {
            *touch = match solid {
                Solid::Cylinder(cylinder) => cylinder.touch_on_edge(from, along, slack),
                _ if core.is_box() => {
                    let mut stretch = Stretch::whole(simd);
                    for axis in 0..3 {
                        stretch.keep_within(from[axis], along[axis], slack + core.half[axis]);
                    }
                    stretch.touch()
                }
                _ => capsule::touch_on_edge(core, from, along),
            };
        }
    }
    let (mut point, mut ends, mut least_miss) = (triangles.0[0], [triangles.0[0]; 2], F::splat(simd, f32::INFINITY));
    for (edge, [share, miss]) in touches.into_iter().enumerate() {
        let (from, to, is_nearer) = (triangles.0[edge], triangles.0[(edge + 1) % 3], miss.simd_lt(least_miss));
        point = (from + edges[edge] * share).or_else(is_nearer, point);
        ends[0] = to.or_else(share.simd_eq(1.0), from).or_else(is_nearer, ends[0]);
        ends[1] = from.or_else(share.simd_eq(0.0), to).or_else(is_nearer, ends[1]);
        least_miss = miss.least(least_miss);
    }

    // A round shape that is just past an edge was given the face's normal, and belongs to the neighbour all the same.
    let (mut on_edges, mut leans) = (tilts.simd_gt(FACE_TILT), parting.normal);
    if core.radius > 0.0 {
        let is_past = !on_edges & !is_at_tip & (parting.gap + core.radius).simd_gt(slack);
        let half = F::splat(simd, core.half.y);
        let to_axis: Vectors<F> = WideOf([-point[0], point[1].most(-half).least(half) - point[1], -point[2]]);
        (on_edges, leans) = (on_edges | is_past, to_axis.unit().or_else(is_past, leans));
    }
    let spots = Some(Spots::new(core, own, point, ends, leans, parting.gap));
    Touches { points: tip.or_else(is_at_tip, point), tilts, on_edges: on_edges.to_bitmask(), spots }
}
