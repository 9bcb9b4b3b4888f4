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

/// The share of a motion that is no longer than `limit`.
#[inline(always)]
pub fn share_within(motion: DVec3, limit: f64) -> f64 {
    let square = motion.length_squared();
    if square <= limit * limit { 1.0 } else { shortened(square, limit) }
}

/// Apart, so that a short motion does not wait for the root.
#[cold]
#[inline(never)]
fn shortened(square: f64, limit: f64) -> f64 {
    limit / square.sqrt()
}

/// Tells ground, walls and ceilings apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slopes {
    /// Of unit length.
    pub up: DVec3,
    /// Of the steepest ground.
    pub cosine: f64,
    /// Its rise over its run.
    pub gradient: f64,
}

impl Slopes {
    pub fn new(up: DVec3, max_slope: f32) -> Self {
        let up = if up.length_squared() == 1.0 { up } else { unit(up) };
        let cosine = larger(f64::from(libm::cosf(max_slope)) - DRIFT, DRIFT);
        Self { up, cosine, gradient: (1.0 - cosine * cosine).sqrt() / cosine }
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
    #[inline(always)]
    pub fn follow(&self, wish: DVec3, sinking: f64, normals: impl Iterator<Item = DVec3> + Clone) -> DVec3 {
        let length = wish.length();
        if length == 0.0 {
            return DVec3::ZERO;
        }
        let (drift, sunk) = (DRIFT * length, -sinking * length);
        let way = match self.along_one_wall(wish, sunk, drift, normals.clone()) {
            Some(way) => way,
            None => self.among_all(wish, sunk, drift, normals),
        };
        if self.level(way).length_squared() > drift * drift { way } else { DVec3::ZERO }
    }

    /// Mostly it is enough to turn along one wall at most, and to take the height from the ground.
    #[inline(always)]
    fn along_one_wall(
        &self,
        wish: DVec3,
        sunk: f64,
        drift: f64,
        normals: impl Iterator<Item = DVec3> + Clone,
    ) -> Option<DVec3> {
        let meets = |way: DVec3, wall: DVec3| wall.dot(way) < -drift * wall.length_squared();
        let (mut level, mut rise) = (wish, sunk);
        for normal in normals.clone() {
            if self.is_wall(normal) && meets(wish, self.level(normal)) {
                let wall = self.level(normal);
                level -= wall * (wall.dot(wish) / wall.length_squared());
                break;
            }
        }
        for normal in normals.clone() {
            if self.is_ground(normal) {
                rise = larger(-level.dot(normal) / normal.dot(self.up), rise);
            }
        }
        let way = level + self.up * rise;
        for normal in normals {
            if normal.dot(way) < -drift || (self.is_wall(normal) && meets(level, self.level(normal))) {
                return None;
            }
        }
        Some(way)
    }

    #[inline(never)]
    fn among_all(&self, wish: DVec3, sunk: f64, drift: f64, normals: impl Iterator<Item = DVec3> + Clone) -> DVec3 {
        let walls = normals.clone().filter(|normal| self.is_wall(*normal)).map(|normal| unit(self.level(normal)));
        let planes = walls.chain(normals.map(|normal| self.stretched(normal))).map(Plane::through_origin);
        nearest(wish + self.up * (sunk / LEVERAGE), planes, drift).map_or(DVec3::ZERO, |way| self.stretched(way))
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
