//! The closest points of many pairs of segments.

use crate::lanes::*;
use crate::space::Space;

/// One segment a lane, from `start` to `start + along`. It may be a point.
#[derive(Clone, Copy)]
pub struct Segments<F: Lanes, D: Space> {
    pub start: WideOf<F, D>,
    pub along: WideOf<F, D>,
}

impl<F: Lanes, D: Space> Segments<F, D> {
    /// The point of each of these segments, and of the other in its lane, that lie closest together.
    #[inline(always)]
    pub fn closest(self, other: Self) -> (WideOf<F, D>, WideOf<F, D>) {
        let (offset, own_square) = (other.start - self.start, self.along.length_squared());
        let zero = F::splat(own_square.token(), 0.0);
        let inverse = own_square.simd_gt(f32::MIN_POSITIVE).select(own_square.recip(), zero);
        let (offset_share, along_share) = (offset.dot(self.along) * inverse, other.along.dot(self.along) * inverse);

        // Seen down this segment's line, which is then a point. Unlike the usual determinant, that stays accurate
        // when the two are nearly parallel.
        let (seen_offset, seen_along) = (offset - self.along * offset_share, other.along - self.along * along_share);
        let first_guess = unit_share(-seen_offset.dot(seen_along) / seen_along.length_squared());
        let own = self.along * unit_share(offset_share + along_share * first_guess);
        let theirs = other.along * unit_share((own - offset).dot(other.along) / other.along.length_squared());
        (self.start + own, other.start + theirs)
    }
}

/// Clamps to between 0 and 1. The NaN of a segment with no length becomes 0.
#[inline(always)]
pub fn unit_share<F: Lanes>(share: F) -> F {
    share.most(F::splat(share.token(), 0.0)).least(F::splat(share.token(), 1.0))
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, Vec3};

    use super::*;
    use crate::space::D3;

    /// A search along one segment, where the distance to the other is convex.
    fn searched_distance([a, along_a, b, along_b]: [DVec3; 4]) -> f64 {
        let distance = |share: f64| {
            let offset = a + along_a * share - b;
            offset.distance(along_b * (offset.dot(along_b) / along_b.length_squared().max(1e-300)).clamp(0.0, 1.0))
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..60 {
            let third = (high - low) / 3.0;
            if distance(low + third) < distance(high - third) { high -= third } else { low += third }
        }
        distance(low)
    }

    #[test]
    fn distances_are_right_for_skew_parallel_and_empty_segments() {
        let mut rng = fastrand::Rng::with_seed(2);
        for case in 0..4000 {
            let [a, mut along_a, mut b, mut along_b] = [(); 4].map(|()| Vec3::from([(); 3].map(|()| rng.f32() - 0.5)));
            let tiny = 0.1_f32.powi(rng.i32(1..9));
            match case % 5 {
                0 => along_b = along_a + along_b * tiny,
                1 => (b, along_b) = (a + along_a * 0.2 - along_b * tiny * 0.5, along_a + along_b * tiny),
                2 => along_a = Vec3::ZERO,
                3 => along_b = Vec3::ZERO,
                _ => {}
            }
            let found = wide!(simd => {
                let of = |start, along| Segments::<_, D3> { start: Wide::splat(simd, start), along: Wide::splat(simd, along) };
                let (on_a, on_b) = of(a, along_a).closest(of(b, along_b));
                (on_a - on_b).lane(0).length()
            });
            let expected = searched_distance([a, along_a, b, along_b].map(|vector| vector.as_dvec3()));
            assert!((f64::from(found) - expected).abs() < 4e-7, "case {case}: {found} against {expected}");
        }
    }
}
