//! A capsule or a sphere against many triangles.

use glam::Vec3;

use super::slabs::{Parting, Slab, Span};
use super::{Core, Handful, Touch, Triangles, Vectors, inside_margin, least_value};
use crate::convex::wide_segments::unit_share;
use crate::lanes::*;
use crate::space::{Vector, least, most};

/// Newton's method needs a handful. Only a graze needs more, and then it halves what is left at each step.
const MAX_STEPS: usize = 40;

/// What does not change about the triangles while the capsule moves.
struct Faces<F: Lanes, const IS_SPHERE: bool> {
    half: F,
    tolerance: F,
    /// The normal is known early, and its length late: so it is used as it comes wherever that will do.
    across: Vectors<F>,
    inverse_length: F,
    normal: Vectors<F>,
    edges: [Vectors<F>; 3],
    inverse_squares: [[F; 2]; 3],
    /// Across each edge, into the triangle.
    inward: [Vectors<F>; 3],
    margins: [F; 3],
}

/// The shortest way from the capsule's axis to each triangle.
#[derive(Clone, Copy)]
struct Link<F: Lanes> {
    /// Where on the axis it starts.
    y: F,
    way: Vectors<F>,
    length: F,
    /// How far in front of the triangle's plane the axis stays.
    height: F,
}

impl<F: Lanes, const IS_SPHERE: bool> Faces<F, IS_SPHERE> {
    #[inline(always)]
    fn new(core: &Core, triangles: &Triangles<F>, across: (Vectors<F>, F), tolerance: F) -> Self {
        let (half, edges, (across, inverse_length)) =
            (F::splat(tolerance.token(), core.half.y), triangles.edges(), across);
        let (mut inverse_squares, mut inward, mut margins) = ([[half; 2]; 3], edges, [half; 3]);
        for (place, edge) in edges.into_iter().enumerate() {
            inverse_squares[place] = inverse_squares_of(edge, IS_SPHERE);
            inward[place] = across.cross(edge);
            margins[place] = inside_margin(across, edge, tolerance);
        }
        let normal = across * inverse_length;
        Self { half, tolerance, across, inverse_length, normal, edges, inverse_squares, inward, margins }
    }

    #[inline(always)]
    fn on_axis(&self, y: F) -> F {
        y.most(-self.half).least(self.half)
    }

    #[inline(always)]
    fn link(&self, triangles: &Triangles<F>) -> Link<F> {
        // The axis's point nearest to the plane: an end, or where it passes through.
        let plane = self.across.dot(triangles.0[0]);
        let face_y = if IS_SPHERE { F::splat(plane.token(), 0.0) } else { self.on_axis(plane / self.across[1]) };
        let height = if IS_SPHERE { -plane } else { face_y * self.across[1] - plane } * self.inverse_length;

        let (mut y, mut way, mut square) = (face_y, triangles.0[0], F::splat(plane.token(), f32::INFINITY));
        let mut is_over_face = F::Mask::splat(plane.token(), true);
        for edge in 0..3 {
            let (corner, along) = (triangles.0[edge], self.edges[edge]);
            let inside = -self.inward[edge].dot(WideOf([corner[0], corner[1] - face_y, corner[2]]));
            is_over_face &= inside.simd_gt(self.margins[edge]);

            let (edge_y, _, edge_way) =
                nearest_on_edge(corner, along, (!IS_SPHERE).then_some(self.half), self.inverse_squares[edge]);
            let edge_square = edge_way.length_squared();
            let is_nearer = edge_square.simd_lt(square);
            (y, way, square) =
                (is_nearer.select(edge_y, y), edge_way.or_else(is_nearer, way), edge_square.least(square));
        }
        Link {
            y: is_over_face.select(face_y, y),
            way: (self.normal * -height).or_else(is_over_face, way),
            length: is_over_face.select(height.abs(), square.sqrt()),
            height,
        }
    }

    /// The gap from the capsule's axis, which is negative where that goes through a triangle.
    #[inline(always)]
    fn parting(&self, triangles: &Triangles<F>, link: &Link<F>, lanes: F::Mask) -> Parting<F> {
        let clear = Parting { gap: link.length, normal: self.normal_of(link) };
        let is_pierced = lanes & link.length.simd_le(self.tolerance);
        if !is_pierced.any_true() {
            return clear;
        }
        let pierced = way_out(triangles.0[0][0].token(), triangles, self.normal, self.half);
        let is_through = is_pierced & pierced.gap.simd_lt(0.0) & pierced.gap.simd_ge(-self.half);
        Parting {
            gap: is_through.select(pierced.gap, clear.gap),
            normal: pierced.normal.or_else(is_pierced, clear.normal),
        }
    }

    /// Where the plane is as near as the edge, the plane's normal wins: so seams leave no trace in normals.
    #[inline(always)]
    fn normal_of(&self, link: &Link<F>) -> Vectors<F> {
        let is_flush = (link.length - link.height.abs()).simd_le(self.tolerance);
        let face = (-self.normal).or_else(link.height.simd_lt(0.0), self.normal);
        face.or_else(is_flush, link.way * -link.length.recip())
    }
}

impl<F: Lanes> Link<F> {
    #[inline(always)]
    fn end(&self) -> Vectors<F> {
        WideOf([self.way[0], self.way[1] + self.y, self.way[2]])
    }

    #[inline(always)]
    fn touch(&self, handful: &Handful<F>, parting: &Parting<F>, radius: f32, lanes: F::Mask) -> Option<Touch> {
        let depths = parting.gap - radius;
        let lane = handful.least(depths, lanes)?;
        Some(Touch {
            triangle: handful.numbers[lane],
            distance: depths[lane],
            point: self.end().lane(lane),
            normal: parting.normal.lane(lane),
        })
    }
}

/// One over an edge's squared length, in full and as seen down the capsule's axis.
#[inline(always)]
fn inverse_squares_of<F: Lanes>(edge: Vectors<F>, is_sphere: bool) -> [F; 2] {
    let seen_square = edge[0] * edge[0] + edge[2] * edge[2];
    [(seen_square + edge[1] * edge[1]).recip(), if is_sphere { seen_square } else { seen_square.recip() }]
}

/// Where on the axis and how far along an edge the two are nearest, and the way between. A sphere has no `half`.
///
/// This is `Segments::nearest_to` at less than half the work, since one segment lies along Y.
#[inline(always)]
fn nearest_on_edge<F: Lanes>(
    corner: Vectors<F>,
    along: Vectors<F>,
    half: Option<F>,
    [inverse, seen_inverse]: [F; 2],
) -> (F, F, Vectors<F>) {
    let seen = -(corner[0] * along[0] + corner[2] * along[2]);
    let y = match half {
        Some(half) => (corner[1] + along[1] * unit_share(seen * seen_inverse)).most(-half).least(half),
        None => F::splat(seen.token(), 0.0),
    };
    let start: Vectors<F> = WideOf([corner[0], corner[1] - y, corner[2]]);
    let share = unit_share((seen - start[1] * along[1]) * inverse);
    (y, share, start + along * share)
}

/// How far along an edge it is nearest to the axis, and its squared distance there.
#[inline(always)]
pub fn touch_on_edge<F: Lanes>(core: &Core, from: Vectors<F>, along: Vectors<F>) -> [F; 2] {
    let half = Some(F::splat(from[0].token(), core.half.y));
    let (_, share, way) = nearest_on_edge(from, along, half, inverse_squares_of(along, false));
    [share, way.length_squared()]
}

/// The shortest way out for an axis that goes through a triangle: off its face, or past one of its edges.
#[simd]
fn way_out<F: Lanes>(simd: F::Simd, triangles: &Triangles<F>, normal: Vectors<F>, half: F) -> Parting<F> {
    let (mut parting, zero) = (Parting::new(simd), F::splat(simd, 0.0));
    let half = WideOf([zero, half, zero]);
    parting.consider(Slab::of_face(triangles, normal, half));
    // A sphere's centre, or an axis in the plane, leaves by the face alone.
    let (by_face, is_flat) = (parting, parting.gap.simd_ge(0.0));
    for edge in 0..3 {
        let (slab, length) = Slab::of_edge(triangles, edge, 1, half);
        parting.consider(slab.divided(length));
    }
    Parting { gap: is_flat.select(by_face.gap, parting.gap), normal: by_face.normal.or_else(is_flat, parting.normal) }
}

#[simd]
pub fn overlaps<F: Lanes, const IS_SPHERE: bool>(
    simd: F::Simd,
    core: &Core,
    triangles: &Triangles<F>,
    lanes: F::Mask,
) -> bool {
    let tolerance = core.tolerance(simd, triangles);
    let faces = Faces::<F, IS_SPHERE>::new(core, triangles, triangles.across(), tolerance);
    let link = faces.link(triangles);
    (lanes & (link.length - core.radius).simd_lt(-tolerance)).any_true()
        || (lanes & (faces.parting(triangles, &link, lanes).gap - core.radius).simd_lt(-tolerance)).any_true()
}

#[simd]
pub fn nearest_to_point<F: Lanes>(
    simd: F::Simd,
    core: &Core,
    handful: &Handful<F>,
    lanes: F::Mask,
    limit: f32,
) -> Option<Touch> {
    let triangles = &handful.triangles;
    let faces = Faces::<F, true>::new(core, triangles, triangles.across(), core.tolerance(simd, triangles));
    let link = faces.link(triangles);
    let parting = faces.parting(triangles, &link, lanes);
    link.touch(handful, &parting, 0.0, lanes & parting.gap.simd_le(limit))
}

#[inline(always)]
pub fn gaps<F: Lanes>(
    simd: F::Simd,
    core: &Core,
    triangles: &Triangles<F>,
    across: Option<&(Vectors<F>, F)>,
    lanes: F::Mask,
) -> (Parting<F>, Vectors<F>) {
    if core.is_sphere() {
        gaps_of::<F, true>(simd, core, triangles, across, lanes)
    } else {
        gaps_of::<F, false>(simd, core, triangles, across, lanes)
    }
}

#[simd]
fn gaps_of<F: Lanes, const IS_SPHERE: bool>(
    simd: F::Simd,
    core: &Core,
    triangles: &Triangles<F>,
    across: Option<&(Vectors<F>, F)>,
    lanes: F::Mask,
) -> (Parting<F>, Vectors<F>) {
    let across = match across {
        Some(across) => *across,
        None => triangles.across(),
    };
    let faces = Faces::<F, IS_SPHERE>::new(core, triangles, across, core.tolerance(simd, triangles));
    let link = faces.link(triangles);
    let parting = faces.parting(triangles, &link, lanes);
    (Parting { gap: parting.gap - core.radius, normal: parting.normal }, link.end())
}

/// The gap to a triangle is convex along the path, so stepping by the gap over the speed at which it closes never
/// overshoots. A lane steps until it touches, and then on until it is sure to overlap or the gap opens again.
#[simd]
pub fn sweep<F: Lanes, const IS_SPHERE: bool>(
    simd: F::Simd,
    core: &Core,
    handful: &Handful<F>,
    direction: Vec3,
    limit: f32,
) -> Option<Touch> {
    let (Handful { triangles, lanes, .. }, only_inside, mut limit) = (handful, limit < 0.0, most(limit, 0.0));
    let (heading, half, zero) = (WideOf::splat(simd, direction), WideOf::splat(simd, core.half), F::splat(simd, 0.0));
    let tolerance = core.tolerance(simd, triangles);
    // Anything thinner could pass through a triangle without ever overlapping it.
    let radius = (tolerance * 2.0).most(F::splat(simd, core.radius));

    let (mut span, boxes) = (Span::new(simd), triangles.boxes());
    for axis in 0..3 {
        span.clip(Slab::of_side(&boxes, axis, half).widened(radius), heading[axis], tolerance * 0.5);
    }
    let across = triangles.across();
    let normal = across.0 * across.1;
    span.clip(Slab::of_face(triangles, normal, half).widened(radius), normal.dot(heading), tolerance * 0.5);
    let mut live = *lanes & span.is_open(limit);
    if !live.any_true() {
        return None;
    }

    let (faces, deep) = (Faces::<F, IS_SPHERE>::new(core, triangles, across, tolerance), radius - tolerance);
    let mut travelled = span.touch.most(zero);
    let (mut has_touched, mut is_hit) = (F::Mask::splat(simd, false), F::Mask::splat(simd, false));
    let (mut distance, mut point, mut met) =
        (travelled, heading, Link { y: zero, way: heading, length: zero, height: zero });
    for step in 0..MAX_STEPS {
        let shift = heading * travelled;
        let link = faces.link(&triangles.seen_from(shift));
        let (gap, closing) = (link.length - radius, link.way.dot(heading) / link.length);
        let is_deep = gap.simd_lt(-tolerance);
        if step == 0 && (live & is_deep).any_true() {
            let starts = live & travelled.simd_eq(0.0);
            let parting = faces.parting(triangles, &link, starts);
            let inside =
                link.touch(handful, &parting, core.radius, starts & (parting.gap - core.radius).simd_lt(-tolerance));
            if inside.is_some() {
                return inside;
            }
        }
        if only_inside {
            return None;
        }

        // If the two nearest points alone pass closer than `deep`, the shapes surely do.
        let (is_closing, approach) = (closing.simd_gt(0.0), link.length * closing);
        let will_overlap = is_closing & ((link.length - deep) * (link.length + deep)).simd_lt(approach * approach);
        let (is_first, is_touching) = (live & !has_touched, gap.simd_le(tolerance * 0.25));
        let last_step = (is_touching & will_overlap).select(gap.most(zero) / closing, zero);
        distance = is_first.select(travelled + last_step, distance);
        point = (link.end() + shift).or_else(is_first, point);
        met.way = link.way.or_else(is_first, met.way);
        (met.length, met.height) = (is_first.select(link.length, met.length), is_first.select(link.height, met.height));
        has_touched |= is_touching;
        is_hit |= live & has_touched & if step == 0 { will_overlap } else { will_overlap | is_deep };

        travelled = live.select(travelled + has_touched.select(gap + tolerance * 1.5, gap) / closing, travelled);
        live = live & !is_hit & is_closing & travelled.simd_le(span.exit);
        if (live & has_touched.select(distance, travelled).simd_le(limit)).any_true() {
            limit = least(least_value(distance, is_hit), limit);
        }
        live &= has_touched.select(distance, travelled).simd_le(limit);
        if !live.any_true() {
            break;
        }
    }

    let lane = handful.least(distance, (is_hit | live) & distance.simd_le(limit))?;
    let mut normal = faces.normal_of(&met).lane(lane);
    if Vector::dot(normal, direction) >= 0.0 {
        normal = met.way.lane(lane) / -met.length[lane];
    }
    Some(Touch { triangle: handful.numbers[lane], distance: distance[lane], point: point.lane(lane), normal })
}
