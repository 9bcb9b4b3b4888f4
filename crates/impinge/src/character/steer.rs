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

/// The normals of the surfaces that a motion must get past, each with its part along `up`.
pub struct Normals {
    all: Vec<(DVec3, f64)>,
    /// What [`Slopes::among_all`] makes of them.
    planes: Vec<Plane>,
}

impl Normals {
    pub fn new() -> Self {
        Self { all: Vec::with_capacity(64), planes: Vec::with_capacity(128) }
    }

    #[inline(always)]
    pub fn refill(&mut self, up: DVec3, normals: impl Iterator<Item = DVec3>) -> &mut Self {
        self.all.clear();
        self.extend(up, normals)
    }

    #[inline(always)]
    pub fn extend(&mut self, up: DVec3, normals: impl Iterator<Item = DVec3>) -> &mut Self {
        normals.for_each(|normal| self.all.push((normal, normal.dot(up))));
        self
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.all.iter().map(|(normal, _)| *normal)
    }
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

    /// Where a level motion goes. It rises with the ground, and if it `hugs` that, sinks with it down any slope that
    /// can be walked. To it, every wall is upright: nothing is climbed by pushing against it.
    #[inline(always)]
    pub fn follow(&self, wish: DVec3, hugs: bool, normals: &mut Normals) -> DVec3 {
        let length = wish.length();
        if length == 0.0 {
            return DVec3::ZERO;
        }
        let hugs = hugs && normals.all.iter().any(|&(_, upward)| upward >= self.cosine);
        let (drift, sunk) = (DRIFT * length, if hugs { -self.gradient * length } else { -0.0 });
        let (way, level) = match self.along_one_wall(wish, sunk, drift, &normals.all) {
            Some(found) => found,
            None => {
                let way = self.among_all(wish, sunk, drift, normals);
                (way, self.level(way))
            }
        };
        if level.length_squared() > drift * drift { way } else { DVec3::ZERO }
    }

    /// Mostly it is enough to turn along one wall at most, and to take the height from the ground. Returns the way,
    /// and its level part.
    #[inline(always)]
    fn along_one_wall(&self, wish: DVec3, sunk: f64, drift: f64, normals: &[(DVec3, f64)]) -> Option<(DVec3, DVec3)> {
        let met_wall = |way: DVec3, normal: DVec3, upward: f64| {
            let wall = (upward.abs() < self.cosine).then(|| normal - self.up * upward)?;
            (wall.dot(way) < -drift * wall.length_squared()).then_some(wall)
        };
        let wall = normals.iter().find_map(|&(normal, upward)| met_wall(wish, normal, upward));
        let level = wall.map_or(wish, |wall| wish - wall * (wall.dot(wish) / wall.length_squared()));
        let grounds = normals.iter().filter(|(_, upward)| *upward >= self.cosine);
        let way =
            level + self.up * grounds.fold(sunk, |rise, (normal, upward)| larger(-level.dot(*normal) / upward, rise));
        let is_met = |&(normal, upward): &(DVec3, f64)| {
            normal.dot(way) < -drift || (wall.is_some() && met_wall(level, normal, upward).is_some())
        };
        (!normals.iter().any(is_met)).then_some((way, level))
    }

    #[inline(never)]
    fn among_all(&self, wish: DVec3, sunk: f64, drift: f64, Normals { all, planes }: &mut Normals) -> DVec3 {
        let walls = all.iter().filter(|(_, upward)| upward.abs() < self.cosine);
        planes.clear();
        planes.extend(walls.map(|&(normal, upward)| Plane::through_origin(unit(normal - self.up * upward))));
        planes.extend(all.iter().map(|(normal, _)| Plane::through_origin(self.stretched(*normal))));
        let way = nearest(wish + self.up * (sunk / LEVERAGE), planes.iter().copied(), drift);
        way.map_or(DVec3::ZERO, |way| self.stretched(way))
    }

    #[inline]
    fn stretched(&self, vector: DVec3) -> DVec3 {
        vector + self.up * (vector.dot(self.up) * (LEVERAGE - 1.0))
    }

    /// Where a motion goes in the air. It slides down steep slopes, and never gets higher on them than it asked.
    #[inline(never)]
    pub fn fly(&self, wish: DVec3, normals: &mut Normals) -> DVec3 {
        if !normals.iter().any(|normal| runs_into(wish, normal)) {
            return wish;
        }
        let (way, rise) = (self.follow(self.level(wish), false, normals), wish.dot(self.up));
        let bumps_head = rise > 0.0 && normals.iter().any(|normal| self.is_ceiling(normal));
        // The ground's lift counts towards a jump.
        let rise = if bumps_head { 0.0 } else { larger(rise - larger(way.dot(self.up), 0.0), smaller(rise, 0.0)) };
        slide(way + self.up * rise, normals.iter())
    }
}
