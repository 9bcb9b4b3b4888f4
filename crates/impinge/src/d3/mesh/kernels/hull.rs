//! A small convex hull against many triangles, by the axes that can part them.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::slabs::{Parting, Slab, Stretch};
use super::{Triangles, Vectors};
use crate::convex::{Edge, Hull, lower};
use crate::lanes::*;
use crate::space::Vector;
use crate::tolerance;

/// With more faces, the searches are quicker.
const MAX_FACES: usize = 64;

/// A hull with its centre at the origin.
#[derive(Clone, Copy)]
pub struct Polyhedron<'a> {
    hull: &'a Hull,
    scale: Vec3,
    /// Half extents around the centre.
    pub half: Vec3,
    /// The radius of a ball around the centre that is all inside.
    pub thickness: f32,
}

impl<'a> Polyhedron<'a> {
    /// `None` if it has too many faces, or is so thin that its edges may be too sharp for `f32`.
    #[inline]
    pub fn new(hull: &'a Hull, scale: Vec3) -> Option<Self> {
        let half = lower::<Vec3>((hull.middle - hull.centre).abs() + hull.half) * scale;
        let thickness = hull.thickness as f32 * Vector::min_element(scale);
        let is_stout = thickness > tolerance::STOUT_HULL * Vector::max_element(half);
        (is_stout && hull.face_planes().len() <= MAX_FACES).then_some(Self { hull, scale, half, thickness })
    }

    /// Each face's unit normal and its distance from the centre.
    #[inline(always)]
    fn planes(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let scale = self.scale;
        self.hull.face_planes().map(
            #[inline(always)]
            move |(normal, height)| {
                if scale == Vec3::splat(scale.x) {
                    return (normal, height * scale.x);
                }
                let inverse = 1.0 / Vector::length(normal / scale);
                (normal / scale * inverse, height * inverse)
            },
        )
    }

    #[inline(always)]
    pub fn span<F: Lanes>(&self, axis: Vectors<F>) -> [F; 2] {
        let simd = axis[0].token();
        let (axis, mut back, mut front) =
            (axis * WideOf::splat(simd, self.scale), F::splat(simd, 0.0), F::splat(simd, 0.0));
        for &vertex in &self.hull.vertices {
            let along = axis.dot(WideOf::splat(simd, lower(vertex)));
            (back, front) = (back.least(along), front.most(along));
        }
        [back, front]
    }

    #[inline(always)]
    pub fn support<F: Lanes>(&self, direction: Vectors<F>) -> Vectors<F> {
        let (simd, scale) = (direction[0].token(), WideOf::splat(direction[0].token(), self.scale));
        let (direction, mut best, mut front) =
            (direction * scale, WideOf::splat(simd, Vec3::ZERO), F::splat(simd, 0.0));
        for &vertex in &self.hull.vertices {
            let vertex = WideOf::splat(simd, lower(vertex));
            let along = direction.dot(vertex);
            (best, front) = (vertex.or_else(along.simd_gt(front), best), along.most(front));
        }
        best * scale
    }

    /// The stretch of each of the triangles' edges that is inside, give or take `slack`.
    #[inline(always)]
    pub fn stretches<F: Lanes>(&self, triangles: &Triangles<F>, slack: F) -> [Stretch<F>; 3] {
        let mut stretches = [Stretch::whole(slack.token()); 3];
        for (normal, height) in self.planes() {
            let heights = triangles.heights(WideOf::splat(slack.token(), normal));
            for edge in 0..3 {
                stretches[edge].keep_below(heights[edge], heights[(edge + 1) % 3] - heights[edge], slack + height);
            }
        }
        stretches
    }
}

/// Goes on from the gap across each triangle's face, through the hull's faces and then the pairs of edges. It stops
/// early if no lane's gap can be `limit` or less.
#[simd]
pub fn parting<F: Lanes>(
    simd: F::Simd,
    polyhedron: &Polyhedron,
    triangles: &Triangles<F>,
    mut parting: Parting<F>,
    lanes: F::Mask,
    limit: F,
) -> Parting<F> {
    // How far each corner is above each face. In the hull's own measure, fourth powers stay within range.
    let (mut normals, mut above) = (ArrayVec::<Vec3, MAX_FACES>::new(), ArrayVec::<[F; 3], MAX_FACES>::new());
    let per_length = 1.0 / polyhedron.thickness;
    for (normal, height) in polyhedron.planes() {
        let inward = WideOf::splat(simd, -normal);
        let [a, b, c] = triangles.heights(-inward);
        parting.offer(a.least(b).least(c) - height, inward);
        normals.push(normal);
        above.push([(a - height) * per_length, (b - height) * per_length, (c - height) * per_length]);
    }
    if !(lanes & parting.gap.simd_le(limit)).any_true() {
        return parting;
    }

    // An axis across two edges is a mix of the normals at the hull's edge, and so is a corner's height along it. There
    // is one only if the triangle's edge rises from one of those faces and falls to the other.
    let (zero, never) = (F::splat(simd, 0.0), F::splat(simd, f32::NEG_INFINITY));
    let (mut widest, mut outward) = (never, WideOf([zero; 3]));
    for &Edge { faces: [left, right], .. } in polyhedron.hull.edges() {
        let (u, v) = (&above[left as usize], &above[right as usize]);
        let (left, right) = (normals[left as usize], normals[right as usize]);
        let (twice_cosine, before) = (2.0 * Vector::dot(left, right), widest);
        let mut shares = [zero; 2];
        for (from, to, apex) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let (of_right, of_left) = (u[to] - u[from], v[from] - v[to]);
            let product = of_left * of_right;
            let square = of_left * of_left + of_right * of_right + product * twice_cosine;
            let (of_left, of_right) = (of_left.abs(), of_right.abs());
            let gap = (of_left * u[from] + of_right * v[from]).least(of_left * u[apex] + of_right * v[apex]);
            let signed_square = product.simd_gt(0.0).select(gap * gap.abs() / square, never);
            let is_wider = signed_square.simd_gt(widest);
            shares = [is_wider.select(of_left, shares[0]), is_wider.select(of_right, shares[1])];
            widest = signed_square.most(widest);
        }
        let axis = WideOf::splat(simd, left) * shares[0] + WideOf::splat(simd, right) * shares[1];
        outward = axis.or_else(widest.simd_gt(before), outward);
    }
    let axis = outward.unit();
    parting.consider(Slab::along(triangles, axis, polyhedron.span(axis)));
    parting
}
