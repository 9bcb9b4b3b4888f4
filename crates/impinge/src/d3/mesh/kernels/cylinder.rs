//! A cylinder against many triangles.

use super::slabs::{Parting, Slab, Stretch};
use super::{Triangles, Vectors};
use crate::convex::wide_segments::unit_share;
use crate::lanes::*;
use crate::tolerance;

/// Newton's method needs a handful, and this many only where the answer hardly changes any more.
const MAX_STEPS: usize = 24;

/// Along Y, at the origin.
#[derive(Clone, Copy)]
pub struct Cylinder {
    pub half_height: f32,
    pub radius: f32,
}

/// The length of a vector's part across the axis.
#[inline(always)]
fn width<F: Lanes>(vector: Vectors<F>) -> F {
    (vector[0] * vector[0] + vector[2] * vector[2]).sqrt()
}

/// The unit vector along that part. NaN if it is too short for its square to be accurate.
#[inline(always)]
fn outward<F: Lanes>(vector: Vectors<F>) -> Vectors<F> {
    WideOf([vector[0], F::splat(vector[0].token(), 0.0), vector[2]]).unit()
}

impl Cylinder {
    #[inline(always)]
    pub fn span<F: Lanes>(&self, axis: Vectors<F>) -> [F; 2] {
        let reach = axis[1].abs() * self.half_height + width(axis) * self.radius;
        [-reach, reach]
    }

    #[inline(always)]
    pub fn support<F: Lanes>(&self, direction: Vectors<F>) -> Vectors<F> {
        let (simd, rim) = (direction[0].token(), outward(direction));
        let rim = (rim * F::splat(simd, self.radius)).or_else(rim[1].simd_eq(0.0), WideOf([F::splat(simd, 0.0); 3]));
        WideOf([rim[0], F::splat(simd, self.half_height).copysign(direction[1]), rim[2]])
    }

    /// How far along an edge that can only touch it comes nearest, and by how much it misses.
    #[inline(always)]
    pub fn touch_on_edge<F: Lanes>(&self, from: Vectors<F>, along: Vectors<F>, slack: F) -> [F; 2] {
        let mut between_caps = Stretch::whole(slack.token());
        between_caps.keep_within(from[1], along[1], slack + self.half_height);
        let nearest = -(from[0] * along[0] + from[2] * along[2]) / (along[0] * along[0] + along[2] * along[2]);
        let share = unit_share(nearest.most(between_caps.entry).least(between_caps.exit));
        let (is_at_corner, zero) = (self.miss(from).simd_le(slack), F::splat(slack.token(), 0.0));
        [is_at_corner.select(zero, share), is_at_corner.select(zero - f32::MAX, self.miss(from + along * share))]
    }

    #[inline(always)]
    fn miss<F: Lanes>(&self, point: Vectors<F>) -> F {
        (width(point) - self.radius).most(point[1].abs() - self.half_height)
    }

    #[inline(always)]
    fn consider<F: Lanes>(&self, parting: &mut Parting<F>, triangles: &Triangles<F>, axis: Vectors<F>) {
        parting.consider(Slab::along(triangles, axis, self.span(axis)));
    }
}

/// Goes on from the gap across each face, through the caps, the side and the rims. It stops early if no lane's gap can
/// be `limit` or less.
#[simd]
pub fn parting<F: Lanes>(
    simd: F::Simd,
    cylinder: &Cylinder,
    triangles: &Triangles<F>,
    mut parting: Parting<F>,
    lanes: F::Mask,
    limit: F,
) -> Parting<F> {
    let (zero, one, edges) = (F::splat(simd, 0.0), F::splat(simd, 1.0), triangles.edges());
    cylinder.consider(&mut parting, triangles, WideOf([zero, one, zero]));
    for (corner, along) in triangles.0.into_iter().zip(edges) {
        cylinder.consider(&mut parting, triangles, outward(corner));
        cylinder.consider(&mut parting, triangles, outward(WideOf([along[2], zero, -along[0]])));
    }

    // Seen along an edge, which is then a point, each rim is an ellipse.
    for (corner, along) in triangles.0.into_iter().zip(edges) {
        let lanes = lanes & parting.gap.simd_le(limit);
        if !lanes.any_true() {
            break;
        }
        let (level, along) = (outward(along), along.unit());
        let (sine, cosine) = (width(along), along[1].abs());
        let side: Vectors<F> = WideOf([level[2], zero, -level[0]]);
        let up: Vectors<F> = WideOf([-level[0] * along[1], sine, -level[2] * along[1]]);
        let (across, height) = (side.dot(corner), up.dot(corner));
        let above = [height - sine * cylinder.half_height, -height - sine * cylinder.half_height];
        let feet = feet(across.abs(), [above[0] * cosine, above[1] * cosine], sine * sine * cylinder.radius, lanes);
        for ([x, y], up) in feet.into_iter().zip([up, -up]) {
            cylinder.consider(&mut parting, triangles, (side * (x * cosine).copysign(across) + up * y).unit());
        }
    }
    parting
}

/// Where two points are nearest to the upper half of an ellipse, as the cosine and sine of the angle on its circle.
///
/// Each step looks at the point from the centre of curvature at the last guess, which is `focal` along the long axis
/// at its furthest. That is Newton's method on a convex function, so from the top it never overshoots.
#[inline(always)]
fn feet<F: Lanes>(across: F, heights: [F; 2], focal: F, lanes: F::Mask) -> [[F; 2]; 2] {
    let simd = across.token();
    let (mut feet, mut live) = ([[F::splat(simd, 0.0), F::splat(simd, 1.0)]; 2], [lanes; 2]);
    for _ in 0..MAX_STEPS {
        for point in 0..2 {
            let [cos, sin] = feet[point];
            let (x, y) = (across - focal * cos * cos * cos, heights[point] + focal * sin * sin * sin);
            let inverse = (x * x + y * y).sqrt().recip();
            let (x, y) = (x * inverse, y * inverse);
            live[point] &= x.simd_gt(0.0) & y.simd_gt(0.0);
            feet[point] = [live[point].select(x, cos), live[point].select(y, sin)];
            live[point] &= (x * sin - y * cos).simd_gt(tolerance::RIM_ANGLE);
        }
        if !(live[0] | live[1]).any_true() {
            break;
        }
    }
    feet
}
