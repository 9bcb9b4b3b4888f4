//! A parallel projection, fitted around what it should show.

use impinge::d3::{Aabb, MeshData, Ray, Vec3};
use impinge::glam::Mat3;

use super::SAMPLES;
use crate::flags::ModelFlags;

/// Maps the world to samples: x to the right, y down, and depth in the same unit.
#[derive(Clone, Copy)]
pub struct Camera {
    /// Right, down and forward.
    axes: Mat3,
    /// The top left corner of the plane that rays start from, along `axes`.
    corner: Vec3,
    /// The side of a sample, in the world.
    step: f32,
    pub(super) pixels: [usize; 2],
}

impl Camera {
    /// Looks along `look` at a model and at further `points`. The picture takes their proportions, and `size` pixels on
    /// its longer side.
    pub fn fit(
        model: &MeshData,
        points: impl IntoIterator<Item = Vec3>,
        look: Vec3,
        space: &ModelFlags,
        size: u32,
    ) -> Self {
        const MARGIN: f32 = 0.04;
        const LEAST_SHORT_SIDE: f32 = 0.25;
        let forward = look.normalize();
        let right = (forward.cross(space.up()) * space.cross_sign()).try_normalize().unwrap_or(Vec3::X);
        let axes = Mat3::from_cols(right, forward.cross(right) * space.cross_sign(), forward);

        let points = model.triangles().flatten().map(Vec3::from).chain(points);
        let seen = Aabb::of_points(points.map(|point| axes.transpose() * point));
        let longer = seen.size().truncate().max_element().max(seen.size().z * MARGIN);
        let framed = seen.size().max(Vec3::splat(longer * LEAST_SHORT_SIDE)) + 2.0 * MARGIN * longer;
        let pixel = framed.truncate().max_element() / size as f32;
        let pixels = [framed.x, framed.y].map(|side| ((side / pixel).round() as usize).clamp(1, size as usize));
        Self { axes, corner: seen.centre() - framed * 0.5, step: pixel / SAMPLES as f32, pixels }
    }

    /// Down at a slant, from the front right.
    pub fn slanted_look(space: &ModelFlags) -> Vec3 {
        -(0.55 * Vec3::X + 0.7 * space.up() + space.cross_sign() * Vec3::X.cross(space.up()))
    }

    /// The ray through the middle of a sample.
    pub(super) fn ray(&self, column: usize, row: usize) -> impinge::Result<Ray> {
        let offset = Vec3::new(column as f32 + 0.5, row as f32 + 0.5, 0.0) * self.step;
        Ray::new(self.axes * (self.corner + offset), self.axes.z_axis, f32::INFINITY)
    }

    pub(super) fn project(&self, point: Vec3) -> Vec3 {
        (self.axes.transpose() * point - self.corner) / self.step
    }

    /// How brightly a surface is lit, from 0 to 1, by a lamp above the viewer's left shoulder.
    pub(super) fn brightness(&self, normal: Vec3) -> f32 {
        const TOWARDS_LAMP: Vec3 = Vec3::new(-0.36, -0.6, -0.714);
        0.45 + 0.55 * normal.dot(self.axes * TOWARDS_LAMP).max(0.0)
    }
}
