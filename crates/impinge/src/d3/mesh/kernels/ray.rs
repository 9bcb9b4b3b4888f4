//! A ray against sixteen triangles, with no gap between neighbours (Woop, Benthin and Wald, "Watertight ray/triangle
//! intersection").
//!
//! Space is sheared so that the ray is a point in a plane. A vertex lands on the same spot for all of its triangles,
//! and from there on every sign is exact.

use glam::{DVec2, Vec3};

use crate::d3::mesh::patch::Patch;
use crate::lanes::*;

#[derive(Clone, Copy)]
pub struct Shear {
    /// The two axes across the ray, then the one that it mostly runs along. The rest follows this order.
    axes: [u8; 3],
    origin: [f32; 3],
    slopes: [f32; 2],
    speed: f32,
}

/// A ray's way through one triangle.
pub struct Crossing {
    pub lane: usize,
    pub distance: f32,
    corners: [DVec2; 3],
}

impl Shear {
    #[inline(always)]
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        let (origin, direction, size) = (origin.to_array(), direction.to_array(), direction.abs());
        let is_z = (size.z > size.x) & (size.z > size.y);
        let main = std::hint::select_unpredictable(is_z, 2, usize::from(size.y > size.x));
        let axes = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][main];
        let [x, y, z] = [axes[0] as usize, axes[1] as usize, main];
        let speed = direction[z];
        Self {
            axes,
            origin: [origin[x], origin[y], origin[z]],
            slopes: [direction[x] / speed, direction[y] / speed],
            speed,
        }
    }

    /// Visits the triangles that the ray crosses between 0 and `limit`, edges and corners included.
    #[inline(always)]
    pub fn each_crossing<S: Simd>(&self, simd: S, patch: &Patch<'_>, limit: f32, mut visit: impl FnMut(&Crossing)) {
        let mut x = patch.along(simd, self.axes[0].into());
        let mut y = patch.along(simd, self.axes[1].into());
        let mut z = patch.along(simd, self.axes[2].into());
        for corner in 0..3 {
            z[corner] -= self.origin[2];
            x[corner] = (x[corner] - self.origin[0]) - z[corner] * self.slopes[0];
            y[corner] = (y[corner] - self.origin[1]) - z[corner] * self.slopes[1];
        }
        // Rounding can turn one of these to zero, but cannot change its sign.
        let [u, v, w] = [x[1] * y[2] - y[1] * x[2], x[2] * y[0] - y[2] * x[0], x[0] * y[1] - y[0] * x[1]];
        let around = u.min(v).min(w).simd_ge(0.0) | u.max(v).max(w).simd_le(0.0);

        for lane in set_bits(around.to_bitmask() & patch.lanes) {
            let lane = lane % LANES;
            // Products of two floats are exact as doubles, which also keeps the distance to a sliver accurate.
            let corner = |corner: usize| DVec2::new(x[corner][lane].into(), y[corner][lane].into());
            let [a, b, c] = [corner(0), corner(1), corner(2)];
            let [u, v, w] = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
            let depth = u * f64::from(z[0][lane]) + v * f64::from(z[1][lane]) + w * f64::from(z[2][lane]);
            let distance = (depth / ((u + v + w) * f64::from(self.speed))) as f32 + 0.0;
            let is_around = ((u >= 0.0) & (v >= 0.0) & (w >= 0.0)) | ((u <= 0.0) & (v <= 0.0) & (w <= 0.0));
            if is_around & (distance >= 0.0) & (distance <= limit) {
                visit(&Crossing { lane, distance, corners: [a, b, c] });
            }
        }
    }
}

impl Crossing {
    /// 1 or -1 by the side that the ray came from. Of the triangles around an edge or a vertex that the ray passes
    /// through, those that it would miss if it were nudged aside give 0.
    pub fn winding(&self) -> i32 {
        let side = |edge: usize| {
            let (from, to) = (self.corners[edge], self.corners[(edge + 1) % 3]);
            let signs = [from.perp_dot(to), from.y - to.y, to.x - from.x];
            signs.into_iter().find(|&sign| sign != 0.0).map_or(0, |sign| sign.signum() as i32)
        };
        (side(0) + side(1) + side(2)) / 3
    }
}
