//! The separating axis test for two boxes.

use fearless_simd::f32x4;

use crate::lanes::*;
use crate::space::Space;
use crate::tolerance;

/// Two boxes to a lane, in the frame of the first.
pub struct Boxes<F: Lanes, D: Space> {
    /// The second's centre, and its axes.
    pub between: WideOf<F, D>,
    pub sides: D::Axes<WideOf<F, D>>,
    pub halves: [WideOf<F, D>; 2],
}

/// Axes and half extents.
pub type Cuboid<'a, D> = (&'a <D as Space>::Axes<<D as Space>::Vector>, <D as Space>::Vector);

impl<S: Simd, D: Space> Boxes<f32x4<S>, D> {
    /// One pair, whose axes each lane numbers from its own: what the lanes find for axis 0 then covers them all.
    /// `offset` is from the first's centre to the second's.
    #[inline(always)]
    pub fn of_one_pair(simd: S, (a, half_a): Cuboid<D>, (b, half_b): Cuboid<D>, offset: D::Vector) -> Self {
        #[inline(always)]
        fn renumbered<S: Simd, D: Space>(numbers: f32x4<S>) -> WideOf<f32x4<S>, D> {
            each_axis!(axis => later_axis::<S, D>(numbers, axis))
        }
        let (a, b) = (across_lanes::<S, D>(simd, a), across_lanes::<S, D>(simd, b));
        // Each lane's axis of the first against the one that is so many steps on in the second.
        let cosines: WideOf<f32x4<S>, D> =
            each_axis!(steps => a.dot(each_axis!(axis => later_axis::<S, D>(b[axis], steps))));
        let sides = D::axes(
            #[inline(always)]
            |side| each_axis!(axis => later_axis::<S, D>(cosines[(side + D::AXES - axis) % D::AXES], axis)),
        );
        let halves = [renumbered(by_axis(simd, half_a)), renumbered(by_axis(simd, half_b))];
        Self { between: renumbered(a.dot(WideOf::splat(simd, offset))), sides, halves }
    }
}

impl<F: Lanes, D: Space> Boxes<F, D> {
    /// The gap across an axis of the first, and across that of the second.
    #[inline(always)]
    pub fn across_faces(&self, axis: usize) -> [F; 2] {
        let Self { between, sides, halves: [own, other] } = *self;
        let across: WideOf<F, D> = each_axis!(side => sides[side][axis]);
        [
            between[axis].abs() - own[axis] - across.abs().dot(other),
            between.dot(sides[axis]).abs() - other[axis] - sides[axis].abs().dot(own),
        ]
    }

    /// Among those two and the axes across the first's edge there, a number with the sign of the widest gap, and no
    /// further from zero.
    #[inline(always)]
    pub fn widest(&self, axis: usize) -> F {
        let (Self { between, sides, halves: [own, other] }, [first, second]) = (self, self.across_faces(axis));
        let (mut gap, u, v) = (first.most(second), (axis + 1) % 3, (axis + 2) % 3);
        if D::AXES == 3 {
            for (edge, s, t) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
                // This axis is shorter than 1.
                let (along_u, along_v) = (sides[edge][u], sides[edge][v]);
                let shadow_a = own[u] * along_v.abs() + own[v] * along_u.abs();
                let shadow_b = other[s] * sides[t][axis].abs() + other[t] * sides[s][axis].abs();
                let edge_gap = (between[v] * along_u - between[u] * along_v).abs() - shadow_a - shadow_b;
                let are_parallel = (along_u.abs() + along_v.abs()).simd_lt(tolerance::PARALLEL_EDGES);
                gap = are_parallel.select(gap, gap.most(edge_gap));
            }
        }
        gap
    }
}
