//! A ray against sixteen triangles, with no gap between neighbours (Woop, Benthin and Wald, "Watertight ray/triangle
//! intersection").
//!
//! Space is sheared so that the ray is a point in a plane. A vertex lands on the same spot for all of its triangles,
//! and from there on every sign is exact.

use std::ops::{Mul, Sub};

use glam::Vec3;

use crate::d3::mesh::patch::Patch;
use crate::lanes::*;
use crate::space::Arithmetic;

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Copy)]
pub struct Shear {
    /// The two axes across the ray, then the one that it mostly runs along. The rest follows this order.
    axes: [Axis; 3],
    origin: [f32; 3],
    slopes: [f32; 2],
    speed: f32,
}

/// A ray's way through, or past, one triangle.
pub struct Crossing {
    pub lane: usize,
    pub distance: f32,
    /// Whether the ray meets the triangle at all, and not behind its origin.
    pub is_real: bool,
    corners: [[f64; 3]; 3],
}

impl Shear {
    #[inline(always)]
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        let (origin, direction, size) = (origin.to_array(), direction.to_array(), direction.abs());
        // Choosing among floats would be a branch, which nothing predicts.
        static ORDERS: [[Axis; 3]; 8] = {
            let [x, y, z] = [[Axis::Y, Axis::Z, Axis::X], [Axis::X, Axis::Z, Axis::Y], [Axis::X, Axis::Y, Axis::Z]];
            [x, y, z, y, x, z, z, z]
        };
        let axes = ORDERS
            [usize::from(size.y > size.x) | usize::from(size.z > size.x) << 1 | usize::from(size.z > size.y) << 2];
        let [x, y, z] = [axes[0] as usize, axes[1] as usize, axes[2] as usize];
        let speed = direction[z];
        Self {
            axes,
            origin: [origin[x], origin[y], origin[z]],
            slopes: [direction[x] / speed, direction[y] / speed],
            speed,
        }
    }

    /// The lanes that the ray's line may cross, as bits: those whose corners are not all on one side of it.
    ///
    /// Each vertex's bearing from the ray is worked out once, so that a corner takes one lookup and not three.
    #[inline(always)]
    pub fn candidates<S: Simd>(&self, simd: S, patch: &Patch<'_>) -> u64 {
        /// Well short of what rounding could make of it.
        const HALF_TURN: u32 = (1 << 31) - (1 << 12);
        let (codes, axes) = (Ints::load_array_ref(simd, patch.codes()), [self.axis(0), self.axis(1), self.axis(2)]);
        let [[a, b, c]] = patch.map_corners::<Floats<S>, 1>(
            codes,
            axes,
            #[inline(always)]
            |vertices| {
                let [x, y, _] = self.apply(vertices);
                // The second may come from the words after the table, which some processors divide slowly.
                [Native::<S>::from_bits(bearing::<S>(y, x))]
            },
        );
        let [a, b, c] = [a.to_bits(), b.to_bits(), c.to_bits()];
        let (to_b, to_c) = ((b - a).cast_signed(), (c - a).cast_signed());
        let spread = (to_b.max(to_c).max(0) - to_b.min(to_c).min(0)).cast_unsigned();
        let is_around = (spread + ((1 << 31) - HALF_TURN)) | spread | (a | b | c) << 31;
        Floats::from_bits(is_around).is_sign_negative().to_bitmask() & patch.lanes
    }

    /// Where the ray crosses one triangle, edges and corners included.
    #[inline(always)]
    pub fn crossing(&self, patch: &Patch<'_>, lane: usize) -> Crossing {
        // Products of two floats are exact as doubles, which also keeps the distance to a sliver accurate.
        let [a, b, c] = patch.places(lane);
        let [a, b, c] = [self.corner(patch, a), self.corner(patch, b), self.corner(patch, c)];
        let [u, v, w] = [turn(b, c), turn(c, a), turn(a, b)];
        let distance = ((u * a[2] + v * b[2] + w * c[2]) / ((u + v + w) * f64::from(self.speed))) as f32 + 0.0;
        let is_around = (u * v >= 0.0) & (v * w >= 0.0) & (w * u >= 0.0);
        Crossing { lane, distance, is_real: is_around & (distance >= 0.0), corners: [a, b, c] }
    }

    #[inline(always)]
    fn corner(&self, patch: &Patch<'_>, place: usize) -> [f64; 3] {
        let [x, y, z] = [self.axis(0), self.axis(1), self.axis(2)];
        let [x, y, z] =
            self.apply([patch.coordinate(x, place), patch.coordinate(y, place), patch.coordinate(z, place)]);
        [x.into(), y.into(), z.into()]
    }

    #[inline(always)]
    fn axis(&self, place: usize) -> usize {
        self.axes[place] as usize
    }

    #[inline(always)]
    fn apply<T: Arithmetic + Sub<f32, Output = T> + Mul<f32, Output = T>>(&self, [x, y, z]: [T; 3]) -> [T; 3] {
        let z = z - self.origin[2];
        [(x - self.origin[0]) - z * self.slopes[0], (y - self.origin[1]) - z * self.slopes[1], z]
    }
}

/// A number that rises with a point's angle around the origin, by 2^31 for half a turn. It is odd for the origin.
#[inline(always)]
fn bearing<S: Simd>(x: Native<S>, y: Native<S>) -> S::u32s {
    let (size, side) = (x.abs() + y.abs(), x.to_bits() & 1 << 31);
    let slope = y / Native::<S>::from_bits(size.to_bits() | side);
    // Adding 6 leaves the slope in the lowest 23 bits, with 2^21 for a quarter turn.
    (((slope + 6.0).to_bits() << 9) ^ side) | mask_bits::<S>(size.simd_eq(0.0), 1)
}

/// Which way round the ray an edge runs.
#[inline(always)]
fn turn<T: Arithmetic>(from: [T; 3], to: [T; 3]) -> T {
    from[0] * to[1] - from[1] * to[0]
}

impl Crossing {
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
