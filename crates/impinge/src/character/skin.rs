//! The gap that the character keeps, and a straight move that must keep it.

use crate::convex::{DVec3, larger, magnitude, smaller};
use crate::tolerance::character::{BAND, SKIN_PER_COORDINATE};

/// The gap that the character keeps.
#[derive(Clone, Copy, Debug)]
pub struct Skin {
    pub width: f64,
    /// How far a gap may be from the width and still be a touch.
    pub band: f64,
}

impl Skin {
    /// It is thicker than `least` only far from the origin.
    #[inline]
    pub fn at(centre: DVec3, least: f64) -> Self {
        let width = larger(least, SKIN_PER_COORDINATE * magnitude(centre));
        Self { width, band: width * BAND }
    }

    /// The widest gap that is a touch.
    #[inline]
    pub fn reach(self) -> f64 {
        self.width + self.band
    }

    /// How far a gap may close in one leg. One that is already narrow gives a little, or rounding would block a slide.
    #[inline]
    pub fn floor(self, gap: f64) -> f64 {
        smaller(self.width, gap - 0.5 * self.band)
    }
}

/// A straight move that is to be tested.
pub struct Leg<'a> {
    pub from: DVec3,
    /// Of unit length.
    pub direction: DVec3,
    pub skin: Skin,
    /// Planes that the character stays in front of all the way. What lies behind one cannot stop it: that is how seams
    /// vanish, within a mesh and between flush colliders.
    pub covers: &'a [Cover],
}

/// A piece lies behind this plane if it reaches no further along the normal than the level.
#[derive(Clone, Copy)]
pub struct Cover {
    pub normal: DVec3,
    pub level: f64,
}

/// Newton's method needs a handful. After this many, the character stops where it has got to.
pub const MAX_STEPS: usize = 24;
