//! Triangles in registers, one to a lane.

use glam::Vec3;

use super::least_value;
use crate::lanes::*;
use crate::space::{D3, Vector};
use crate::tree::BoxesOf;

/// One vector a lane.
pub type Vectors<F> = WideOf<F, D3>;

/// The three corners of one triangle a lane.
#[derive(Clone, Copy)]
pub struct Triangles<F: Lanes>(pub [Vectors<F>; 3]);

impl<F: Lanes> Triangles<F> {
    #[inline(always)]
    pub fn splat(simd: F::Simd, [a, b, c]: [Vec3; 3]) -> Self {
        Self([WideOf::splat(simd, a), WideOf::splat(simd, b), WideOf::splat(simd, c)])
    }

    #[inline(always)]
    pub fn map(&self, corner: impl Fn(Vectors<F>) -> Vectors<F>) -> Self {
        Self([corner(self.0[0]), corner(self.0[1]), corner(self.0[2])])
    }

    /// The triangles as seen from `origin`.
    #[inline(always)]
    pub fn seen_from(&self, origin: Vectors<F>) -> Self {
        Self([self.0[0] - origin, self.0[1] - origin, self.0[2] - origin])
    }

    /// From each corner to the next.
    #[inline(always)]
    pub fn edges(&self) -> [Vectors<F>; 3] {
        let [a, b, c] = self.0;
        [b - a, c - b, a - c]
    }

    #[inline(always)]
    pub fn boxes(&self) -> BoxesOf<F, D3> {
        let [a, b, c] = self.0;
        BoxesOf { min: a.least(b).least(c), max: a.most(b).most(c) }
    }

    /// How far along an axis each corner is.
    #[inline(always)]
    pub fn heights(&self, axis: Vectors<F>) -> [F; 3] {
        [axis.dot(self.0[0]), axis.dot(self.0[1]), axis.dot(self.0[2])]
    }

    /// The largest magnitude in each one's corners.
    #[inline(always)]
    pub fn reach(&self) -> F {
        self.0[0].abs().most(self.0[1].abs()).most(self.0[2].abs()).max_element()
    }

    /// A normal on the front, and one over its length, which is not finite for a triangle that has shrunk to a line.
    #[inline(always)]
    pub fn across(&self) -> (Vectors<F>, F) {
        // Crossing a sliver's long edges would tilt the normal. Crossing its base with its height does not.
        let [base, side, _] = self.edges();
        let step = base * base.length_squared().recip();
        let across = step.cross(side - step * base.dot(side));
        (across, across.length_squared().sqrt().recip())
    }

    /// The unit normal on the front, or NaN.
    #[inline(always)]
    pub fn normal(&self) -> Vectors<F> {
        let (across, inverse) = self.across();
        across * inverse
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [Vec3; 3] {
        [self.0[0].lane(lane), self.0[1].lane(lane), self.0[2].lane(lane)]
    }
}

/// Whether a kernel found a normal. A triangle whose squared sides underflow has none.
#[inline(always)]
pub fn is_normal(normal: Vec3) -> bool {
    (0.5..2.0).contains(&Vector::dot(normal, normal))
}

/// One lane of vectors that are in memory.
#[inline(always)]
pub fn stored_vector([x, y, z]: &[Row; 3], lane: usize) -> Vec3 {
    Vec3::new(x.0[lane], y.0[lane], z.0[lane])
}

/// One lane of triangles that are in memory.
#[inline(always)]
pub fn stored_corners([a, b, c]: &[[Row; 3]; 3], lane: usize) -> [Vec3; 3] {
    [stored_vector(a, lane), stored_vector(b, lane), stored_vector(c, lane)]
}

/// Some triangles of a surface.
#[derive(Clone, Copy)]
pub struct Handful<F: Lanes> {
    pub triangles: Triangles<F>,
    pub numbers: F::Bits,
    /// Those in use.
    pub lanes: F::Mask,
}

impl<F: Lanes> Handful<F> {
    /// The one of these lanes where `values` is least. Of equals, the lowest triangle.
    #[inline(always)]
    pub fn least(&self, values: F, lanes: F::Mask) -> Option<usize> {
        if !lanes.any_true() {
            return None;
        }
        let winners = lanes & values.simd_eq(least_value(values, lanes));
        let bits = winners.to_bitmask();
        if bits.is_power_of_two() {
            return Some(bits.trailing_zeros() as usize % F::LEN);
        }
        let numbers = select_bits::<F>(winners, self.numbers, F::Bits::splat(values.token(), u32::MAX));
        Some(numbers.simd_eq(numbers.reduce_min()).to_bitmask().trailing_zeros() as usize % F::LEN)
    }
}
