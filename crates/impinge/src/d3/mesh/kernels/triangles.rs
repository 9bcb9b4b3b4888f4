//! Sixteen triangles in registers.

use glam::Vec3;

use crate::lanes::*;
use crate::space::D3;
use crate::tree::Boxes;

/// One vector a lane.
pub type Vectors<S> = Wide<S, D3>;

/// The three corners of one triangle a lane.
#[derive(Clone, Copy)]
pub struct Triangles<S: Simd>(pub [Vectors<S>; 3]);

impl<S: Simd> Triangles<S> {
    #[inline(always)]
    pub fn splat(simd: S, [a, b, c]: [Vec3; 3]) -> Self {
        Self([Wide::splat(simd, a), Wide::splat(simd, b), Wide::splat(simd, c)])
    }

    #[inline(always)]
    pub fn map(&self, corner: impl Fn(Vectors<S>) -> Vectors<S>) -> Self {
        Self([corner(self.0[0]), corner(self.0[1]), corner(self.0[2])])
    }

    /// The triangles as seen from `origin`.
    #[inline(always)]
    pub fn seen_from(&self, origin: Vectors<S>) -> Self {
        Self([self.0[0] - origin, self.0[1] - origin, self.0[2] - origin])
    }

    /// From each corner to the next.
    #[inline(always)]
    pub fn edges(&self) -> [Vectors<S>; 3] {
        let [a, b, c] = self.0;
        [b - a, c - b, a - c]
    }

    #[inline(always)]
    pub fn boxes(&self) -> Boxes<S, D3> {
        let [a, b, c] = self.0;
        Boxes { min: a.least(b).least(c), max: a.most(b).most(c) }
    }

    /// A normal on the front, and one over its length, which is not finite for a triangle that has shrunk to a line.
    #[inline(always)]
    pub fn across(&self) -> (Vectors<S>, Floats<S>) {
        // Crossing a sliver's long edges would tilt the normal. Crossing its base with its height does not.
        let [base, side, _] = self.edges();
        let step = base * base.length_squared().recip();
        let across = step.cross(side - step * base.dot(side));
        (across, across.length_squared().sqrt().recip())
    }

    /// The unit normal on the front, or NaN.
    #[inline(always)]
    pub fn normal(&self) -> Vectors<S> {
        let (across, inverse) = self.across();
        across * inverse
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [Vec3; 3] {
        [self.0[0].lane(lane), self.0[1].lane(lane), self.0[2].lane(lane)]
    }
}
