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
    /// For a segment around the origin, of this unit axis and half length: where along it each of these is nearest, and
    /// the way from there to that.
    #[inline(always)]
    pub fn nearest_to(self, axis: WideOf<F, D>, half: F) -> (F, WideOf<F, D>) {
        let Self { start, along } = self;
        let (ahead, rise) = (start.dot(axis), along.dot(axis));
        // Seen down the axis, which is then a point. Unlike the usual determinant, that stays accurate when the two are
        // nearly parallel.
        let (seen_start, seen_along) = (start - axis * ahead, along - axis * rise);
        let guess = unit_share(seen_start.dot(seen_along) / -seen_along.length_squared());
        let place = (ahead + rise * guess).most(-half).least(half);
        let share = unit_share((rise * place - start.dot(along)) * along.length_squared().recip());
        (place, (start - axis * place) + along * share)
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
                let (start, along) = (Wide::splat(simd, b - (a + along_a * 0.5)), Wide::splat(simd, along_b));
                let axis = Wide::splat(simd, along_a.normalize_or(Vec3::Y));
                let half = Floats::splat(simd, 0.5 * along_a.length());
                Segments::<_, D3> { start, along }.nearest_to(axis, half).1.lane(0).length()
            });
            let expected = searched_distance([a, along_a, b, along_b].map(|vector| vector.as_dvec3()));
            assert!((f64::from(found) - expected).abs() < 4e-7, "case {case}: {found} against {expected}");
        }
    }
}
