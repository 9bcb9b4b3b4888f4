//! The character as the triangle kernels take it.

use glam::Vec3;

use super::shelf::Key;
use super::trays::{Block, Tray};
use crate::convex::{Axes, DVec3, lift, lower};
use crate::d3::mesh::Body;
use crate::d3::mesh::kernels::Core;
use crate::lanes::*;

/// The character, and the axes that triangles are stored along.
pub struct Gauge {
    pub body: Body,
    /// `None` if it is not turned.
    pub axes: Option<Axes>,
    pub core: Core,
    pub key: Key,
}

impl Gauge {
    #[inline(always)]
    pub fn new(body: Option<Body>, least_skin: f64) -> Self {
        let body = body.unwrap_or(Body { centre: Vec3::ZERO, basis: Vec3::AXES, half: Vec3::ZERO, radius: 0.0 });
        let core = Core { half: body.half, radius: body.radius, grain: 0.0, coordinate: 0.0 };
        let axes = (body.basis != Vec3::AXES).then(|| Axes(body.basis.map(lift)));
        Self { body, axes, core, key: Key::of_body(&body, least_skin) }
    }

    #[inline(always)]
    pub fn unrotate(&self, direction: DVec3) -> Vec3 {
        match &self.axes {
            Some(axes) => lower(axes.to_local(direction)),
            None => lower(direction),
        }
    }

    #[inline(always)]
    pub fn rotate(&self, direction: Vec3) -> DVec3 {
        match &self.axes {
            Some(axes) => axes.to_world(lift(direction)),
            None => lift(direction),
        }
    }

    /// Makes sure that a tray's measurements are from this centre. Points come only for the gaps up to `reach`.
    #[inline(always)]
    pub fn measure<F: Lanes>(&self, simd: F::Simd, tray: &mut Tray<F, &mut Block>, centre: Vec3, reach: f32) {
        let triangles = tray.triangles().seen_from(WideOf::splat(simd, centre));
        let (parting, nearest) =
            self.core.gaps(simd, &triangles, Some(&tray.across()), F::Mask::from_bitmask(simd, tray.lanes()));
        let touching = tray.lanes() & parting.gap.simd_le(reach).to_bitmask();
        tray.record(centre, &parting, &self.core.touching_points(&triangles, touching, &parting, nearest));
    }
}
