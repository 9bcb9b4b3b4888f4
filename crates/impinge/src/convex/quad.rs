//! Four vectors at a time, in `f64`.

use fearless_simd::{f64x4, mask64x4};

use super::DVec3;
use crate::lanes::*;

#[derive(Clone, Copy)]
pub struct Quad<S: Simd>(pub [f64x4<S>; 3]);

impl<S: Simd> Quad<S> {
    #[inline(always)]
    pub fn of(simd: S, [a, b, c, d]: [DVec3; 4]) -> Self {
        let [x, y, z] = [[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z]];
        Self([f64x4::load_array(simd, x), f64x4::load_array(simd, y), f64x4::load_array(simd, z)])
    }

    #[inline(always)]
    pub fn splat(simd: S, vector: DVec3) -> Self {
        Self::of(simd, [vector; 4])
    }

    #[inline(always)]
    pub fn minus(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }

    #[inline(always)]
    pub fn times(self, factor: f64x4<S>) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> f64x4<S> {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn cross(self, Self([x, y, z]): Self) -> Self {
        let [own_x, own_y, own_z] = self.0;
        Self([own_y * z - own_z * y, own_z * x - own_x * z, own_x * y - own_y * x])
    }

    /// `self` in the lanes of `mask`, and `other` in the rest.
    #[inline(always)]
    pub fn or_else(self, mask: mask64x4<S>, Self([x, y, z]): Self) -> Self {
        Self([mask.select(self.0[0], x), mask.select(self.0[1], y), mask.select(self.0[2], z)])
    }

    /// A lane with the least score, and its vector. The last lane loses every tie.
    ///
    /// Lanes play off in registers, which is sooner done than finding the lane and then reading it.
    #[inline(always)]
    pub fn least_by(self, scores: f64x4<S>) -> (usize, DVec3) {
        let (low, high) = scores.split();
        let (is_high, mut vector) = (high.simd_lt(low), DVec3::ZERO);
        let least = is_high.select(high, low);
        let is_odd = least.rotate_elements_left::<1>().simd_lt(least);
        for axis in 0..3 {
            let (low, high) = self.0[axis].split();
            let pair = is_high.select(high, low);
            vector[axis] = is_odd.select(pair.rotate_elements_left::<1>(), pair)[0];
        }
        let odd = is_odd.to_bitmask() & 1;
        ((odd + 2 * (is_high.to_bitmask() >> odd & 1)) as usize, vector)
    }
}
