//! A ray against sixteen triangles, with no gap between neighbours (Woop, Benthin and Wald, "Watertight ray/triangle
//! intersection").
//!
//! Space is sheared so that the ray is a point in a plane. A vertex lands on the same spot for all of its triangles,
//! and from there on every sign is exact.

use std::ops::{Mul, Sub};

use fearless_simd::{f32x4, u8x16};
use glam::Vec3A;

use crate::d3::mesh::patch::Patch;
use crate::lanes::*;
use crate::space::{Arithmetic, D3};

/// Unlike a number, it needs no check.
#[derive(Clone, Copy, Default)]
enum Axis {
    #[default]
    X,
    Y,
    Z,
}

/// The two axes across a ray, then the one that it mostly runs along, by which axes it runs along more than the next.
static ORDERS: [[Axis; 4]; 8] = {
    use Axis::*;
    let [x, y, z] = [[Y, Z, X, X], [X, Z, Y, Y], [X, Y, Z, Z]];
    [x, x, y, x, z, z, y, x]
};

/// The shuffles that put a vector in those orders.
static SHUFFLES: [[u8; 16]; 8] = {
    let (mut shuffles, mut byte) = ([[0; 16]; 8], 0);
    while byte < 8 * 16 {
        shuffles[byte / 16][byte % 16] = 4 * ORDERS[byte / 16][byte / 4 % 4] as u8 + byte as u8 % 4;
        byte += 1;
    }
    shuffles
};

#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Shear {
    line: Line,
    /// One of [`ORDERS`], which the line follows.
    axes: [Axis; 4],
}

/// A ray, along axes of which it mostly follows the third.
#[derive(Clone, Copy, Default)]
struct Line {
    origin: [f32; 4],
    slopes: [f32; 4],
    speed: f32,
}

/// Sixteen triangles, each with a ray of its own.
pub struct Encounters {
    corners: Columns<9>,
    lines: Columns<6>,
}

/// A ray's way through, or past, one triangle.
pub struct Crossing {
    /// It may be negative, or NaN.
    pub distance: f32,
    /// Whether the ray's line meets the triangle.
    pub is_around: bool,
    corners: [[f64; 3]; 3],
}

impl Shear {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, origin: Vec3A, direction: Vec3A) -> Self {
        let (origin, direction) = (in_lanes(simd, origin), in_lanes(simd, direction));
        let size = direction.abs();
        let order = size.simd_gt(later_axis::<S, D3>(size, 1)).to_bitmask() as usize % 8;
        let shuffle = u8x16::load_array_ref(simd, &SHUFFLES[order]);
        let direction = direction.swizzle_dyn_within_blocks(shuffle);
        let (origin, slopes) = (origin.swizzle_dyn_within_blocks(shuffle), direction / direction[2]);
        let line = Line { origin: origin.to_array(), slopes: slopes.to_array(), speed: direction[2] };
        Self { axes: ORDERS[order], line }
    }

    /// The lanes that the ray's line may cross, as bits: those whose corners are not all on one side of it.
    ///
    /// Each vertex's bearing from the ray is worked out once, so that a corner takes one lookup and not three.
    #[inline(always)]
    pub fn candidates<S: Simd>(&self, simd: S, patch: &Patch<'_>) -> u64 {
        let mut steepest = S::u32s::splat(simd, 0);
        let [a, b, c] = patch.rate_corners(
            simd,
            [self.axis(0), self.axis(1), self.axis(2)],
            #[inline(always)]
            |vertices| {
                let [x, y, _] = self.line.shear(vertices);
                // The second may come from the words after the table, which some processors divide slowly.
                let slope = x / y;
                steepest = steepest.max(slope.abs().to_bits());
                bearing::<S>(y, slope)
            },
        );
        if Native::<S>::from_bits(steepest).is_nan().any_true() {
            // A vertex on the line has no bearing.
            return patch.lanes;
        }
        // The way from corner to corner and back is a whole turn only if it goes around the ray, or through it.
        let (first, second, third) = ((b - a).unsigned_abs(), (c - b).unsigned_abs(), (a - c).unsigned_abs());
        first.saturating_add(second).saturating_add(third).simd_eq(u8::MAX).to_bitmask() & patch.lanes
    }

    /// Where the ray crosses one triangle, edges and corners included.
    #[inline(always)]
    pub fn crossing(&self, patch: &Patch<'_>, lane: usize) -> Crossing {
        self.line.crossing(self.corners(patch, lane))
    }

    #[inline(always)]
    fn corners(&self, patch: &Patch<'_>, lane: usize) -> [[f32; 3]; 3] {
        let [a, b, c] = patch.places(lane);
        [self.corner(patch, a), self.corner(patch, b), self.corner(patch, c)]
    }

    #[inline(always)]
    fn corner(&self, patch: &Patch<'_>, place: usize) -> [f32; 3] {
        let [x, y, z] = [self.axis(0), self.axis(1), self.axis(2)];
        [patch.coordinate(x, place), patch.coordinate(y, place), patch.coordinate(z, place)]
    }

    #[inline(always)]
    fn axis(&self, place: usize) -> usize {
        self.axes[place] as usize
    }
}

impl Line {
    #[inline(always)]
    fn shear<T: Arithmetic + Sub<f32, Output = T> + Mul<f32, Output = T>>(&self, [x, y, z]: [T; 3]) -> [T; 3] {
        let z = z - self.origin[2];
        [(x - self.origin[0]) - z * self.slopes[0], (y - self.origin[1]) - z * self.slopes[1], z]
    }

    #[inline(always)]
    fn crossing(&self, [a, b, c]: [[f32; 3]; 3]) -> Crossing {
        // Products of two floats are exact as doubles, which also keeps the distance to a sliver accurate.
        let widened = |[x, y, z]: [f32; 3]| [f64::from(x), f64::from(y), f64::from(z)];
        let [a, b, c] = [widened(self.shear(a)), widened(self.shear(b)), widened(self.shear(c))];
        let [u, v, w] = [turn(b, c), turn(c, a), turn(a, b)];
        let distance = ((u * a[2] + v * b[2] + w * c[2]) / ((u + v + w) * f64::from(self.speed))) as f32 + 0.0;
        let is_around = (u * v >= 0.0) & (v * w >= 0.0) & (w * u >= 0.0);
        Crossing { distance, is_around, corners: [a, b, c] }
    }
}

impl Encounters {
    pub const NONE: Self = Self { corners: Columns::ZEROS, lines: Columns::ZEROS };

    /// Puts a ray and a patch's triangle at a place.
    #[inline(always)]
    pub fn set(&mut self, place: usize, shear: &Shear, patch: &Patch<'_>, lane: usize) {
        let Line { origin: [x, y, z, _], slopes: [across, up, ..], speed } = shear.line;
        self.lines.set(place, [x, y, z, across, up, speed]);
        self.corners.set(place, bytemuck::cast(shear.corners(patch, lane)));
    }

    /// The [`order`](Crossing::order) at each place.
    #[inline(always)]
    pub fn orders(&self) -> [u32; LANES] {
        let mut orders = [0; LANES];
        for (place, order) in orders.iter_mut().enumerate() {
            let [x, y, z, across, up, speed] = self.lines.get(place);
            let line = Line { origin: [x, y, z, 0.0], slopes: [across, up, 0.0, 0.0], speed };
            *order = line.crossing(bytemuck::cast(self.corners.get(place))).order();
        }
        orders
    }
}

/// A number that never falls as a point goes round the origin, and is exactly 128 on at the opposite point. It counts
/// in the quarter octaves of `slope`, the point's other coordinate over `x`, so it is finest near the axes.
#[inline(always)]
fn bearing<S: Simd>(x: Native<S>, slope: Native<S>) -> S::i32s {
    const DROPPED_BITS: u32 = 21;
    const LEAST: u16 = (1_f32.to_bits() >> DROPPED_BITS) as u16 - 32;
    let octaves: S::u16s = (slope.abs().to_bits() >> DROPPED_BITS).bitcast();
    let steps: S::i32s = octaves.saturating_sub(LEAST).bitcast();
    let (falls, is_left) = (slope.to_bits().cast_signed() >> 31, x.to_bits().cast_signed() >> 31);
    ((steps.min(64) ^ falls) - falls) ^ (is_left << 7)
}

#[inline(always)]
fn in_lanes<S: Simd>(simd: S, vector: Vec3A) -> f32x4<S> {
    f32x4::load_array(simd, bytemuck::cast(vector))
}

/// Which way round the ray an edge runs.
#[inline(always)]
fn turn<T: Arithmetic>(from: [T; 3], to: [T; 3]) -> T {
    from[0] * to[1] - from[1] * to[0]
}

impl Crossing {
    /// The distance's bits. Floats from zero up sort like them, and a miss, a negative distance or NaN comes after all.
    #[inline(always)]
    pub fn order(&self) -> u32 {
        self.distance.to_bits() | u32::from(!self.is_around) << 31
    }

    /// 1 or -1 by the side that the ray came from. Of the triangles around an edge or a vertex that the ray passes
    /// through, those that it would miss if it were nudged aside give 0.
    pub fn winding(&self) -> i32 {
        let side = |edge: usize| {
            let (from, to) = (self.corners[edge], self.corners[(edge + 1) % 3]);
            let signs = [turn(from, to), from[1] - to[1], to[0] - from[0]];
            signs.into_iter().find(|&sign| sign != 0.0).map_or(0, |sign| sign.signum() as i32)
        };
        (side(0) + side(1) + side(2)) / 3
    }
}
