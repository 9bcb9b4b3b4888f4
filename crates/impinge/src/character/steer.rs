//! What is left of a motion between the surfaces that the character touches.

use super::planes::{Plane, nearest};
use crate::convex::{DVec3, larger, smaller, unit};
use crate::tolerance::character::DRIFT;

/// How much less a change in height counts than a change sideways, so that slopes neither slow nor turn a walk.
const LEVERAGE: f64 = 1e3;

/// The nearest motion that runs into none of the surfaces with these normals.
#[inline]
pub fn slide(wish: DVec3, normals: impl Iterator<Item = DVec3> + Clone) -> DVec3 {
    let drift = DRIFT * wish.length();
    let way = nearest(wish, normals.map(Plane::through_origin), drift);
    way.filter(|way| way.length_squared() > drift * drift).unwrap_or(DVec3::ZERO)
}

/// Whether a motion runs into a surface.
#[inline]
pub fn runs_into(motion: DVec3, normal: DVec3) -> bool {
    let closing = -normal.dot(motion);
    closing > 0.0 && closing * closing > DRIFT * DRIFT * motion.length_squared()
}

/// Tells ground, walls and ceilings apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slopes {
    /// Of unit length.
    pub up: DVec3,
    /// Of the steepest ground.
    pub cosine: f64,
}

impl Slopes {
    #[inline]
    pub fn new(up: DVec3, max_slope: f32) -> Self {
        let up = if up.length_squared() == 1.0 { up } else { unit(up) };
        Self { up, cosine: larger(f64::from(libm::cosf(max_slope)) - DRIFT, DRIFT) }
    }

    /// The rise of the steepest ground over its run.
    #[inline]
    pub fn gradient(&self) -> f64 {
        (1.0 - self.cosine * self.cosine).sqrt() / self.cosine
    }

    #[inline]
    pub fn is_ground(&self, normal: DVec3) -> bool {
        normal.dot(self.up) >= self.cosine
    }

    #[inline]
    pub fn is_ceiling(&self, normal: DVec3) -> bool {
        self.is_ground(-normal)
    }

    #[inline]
    pub fn is_wall(&self, normal: DVec3) -> bool {
        normal.dot(self.up).abs() < self.cosine
    }

    /// The part of a vector across `up`.
    #[inline]
    pub fn level(&self, vector: DVec3) -> DVec3 {
        vector - self.up * vector.dot(self.up)
    }

    /// Where a level motion goes. It rises with the ground, and sinks with it by up to `sinking` times its length.
    /// To it, every wall is upright: nothing is climbed by pushing against it.
    pub fn follow(&self, wish: DVec3, sinking: f64, normals: impl Iterator<Item = DVec3> + Clone) -> DVec3 {
        let length = wish.length();
        if length == 0.0 {
            return DVec3::ZERO;
        }
        // Mostly there is only the ground.
        let mut all = normals.clone();
        if let (Some(normal), None) = (all.next(), all.next())
            && self.is_ground(normal)
        {
            return wish + self.up * larger(-wish.dot(normal) / normal.dot(self.up), -sinking * length);
        }
        let walls = normals.clone().filter(|normal| self.is_wall(*normal)).map(|normal| unit(self.level(normal)));
        let planes = walls.chain(normals.map(|normal| self.stretched(normal))).map(Plane::through_origin);
        let drift = DRIFT * length;
        let way = nearest(wish - self.up * (sinking * length / LEVERAGE), planes, drift);
        way.filter(|way| self.level(*way).length_squared() > drift * drift)
            .map_or(DVec3::ZERO, |way| self.stretched(way))
    }

    #[inline]
    fn stretched(&self, vector: DVec3) -> DVec3 {
        vector + self.up * (vector.dot(self.up) * (LEVERAGE - 1.0))
    }

    /// Where a motion goes in the air. It slides down steep slopes, and never gets higher on them than it asked.
    pub fn fly(&self, wish: DVec3, normals: impl Iterator<Item = DVec3> + Clone) -> DVec3 {
        if !normals.clone().any(|normal| runs_into(wish, normal)) {
            return wish;
        }
        let (way, rise) = (self.follow(self.level(wish), 0.0, normals.clone()), wish.dot(self.up));
        let bumps_head = rise > 0.0 && normals.clone().any(|normal| self.is_ceiling(normal));
        // The ground's lift counts towards a jump.
        let rise = if bumps_head { 0.0 } else { larger(rise - larger(way.dot(self.up), 0.0), smaller(rise, 0.0)) };
        slide(way + self.up * rise, normals)
    }
}
