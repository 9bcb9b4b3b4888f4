//! The sine and cosine of a rotation in the plane.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// Up to this angle, `f64` takes off the quarter turns with less error than an `f32` can show.
const MANY_TURNS: f32 = 4096.0;
/// Adding this rounds to a whole number, and leaves that in the lowest bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The same bits on every platform. Unlike libm, it has no branch on the quadrant, which nothing can predict.
#[inline(always)]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    if angle.abs() > MANY_TURNS {
        return far_sin_cos(angle);
    }
    let rounded = f64::from(angle) * FRAC_2_PI + ROUNDER;
    let (quarters, x) = (rounded.to_bits() as u32, f64::from(angle) - (rounded - ROUNDER) * FRAC_PI_2);
    // Taylor's series, in pairs of terms that need not wait for each other.
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let series = |[a, b, c, d, e, f]: [f64; 6]| {
        let pair = |first: f64, second: f64| 1.0 / first - x2 * (1.0 / second);
        (pair(a, b) + x4 * pair(c, d)) + (x4 * x4) * pair(e, f)
    };
    let sin = ((x * series([1.0, 6.0, 120.0, 5040.0, 362_880.0, 39_916_800.0])) as f32).to_bits();
    let cos = (series([1.0, 2.0, 24.0, 720.0, 40_320.0, 3_628_800.0]) as f32).to_bits();
    // Each quarter turn exchanges the two, and negates one.
    let (exchange, sign) = ((sin ^ cos) * (quarters & 1), |quarters: u32| (quarters & 2) << 30);
    (f32::from_bits(sin ^ exchange ^ sign(quarters)), f32::from_bits(cos ^ exchange ^ sign(quarters.wrapping_add(1))))
}

#[cold]
fn far_sin_cos(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_within_rounding_of_f64() {
        let mut rng = fastrand::Rng::with_seed(1);
        let quarter_turns = (-3000..3000).map(|quarters| (f64::from(quarters) * FRAC_PI_2) as f32);
        let any = (0..200_000).map(|_| (rng.f32() - 0.5) * 10f32.powi(rng.i32(-8..7)));
        for angle in quarter_turns.chain(any) {
            let ((sin, cos), exact) = (sin_cos(angle), f64::from(angle).sin_cos());
            for (found, exact) in [(sin, exact.0), (cos, exact.1)] {
                let allowed = 0.51 * f64::from(f32::EPSILON) * exact.abs() + 1e-15 * f64::from(angle.abs());
                assert!((f64::from(found) - exact).abs() <= allowed, "{angle}: {found}, not {exact}");
            }
        }
    }
}
