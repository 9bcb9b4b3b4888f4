//! Two cores as one convex set, whose distance from the origin is the gap between them.

use super::{Convex, Core, DVec3, magnitude};
use crate::lanes::Simd;
use crate::tolerance;

/// Every point of b's core minus every point of a's.
#[derive(Clone, Copy)]
pub struct Difference<'a> {
    pub a: &'a Convex<'a>,
    pub b: &'a Convex<'a>,
    /// From a's centre to b's, which is a point of the set.
    pub offset: DVec3,
    /// The set is smeared from `-smear` to `smear`, to stand for a whole path.
    pub smear: Option<DVec3>,
    /// A length that is only rounding.
    pub noise: f64,
    /// How closely a search must bracket its answer.
    pub accuracy: f64,
}

/// A point of a [`Difference`].
#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: DVec3,
    /// The point of a's core that it came from, from a's centre.
    pub on_a: DVec3,
}

impl<'a> Difference<'a> {
    #[inline(always)]
    pub fn new(a: &'a Convex<'a>, b: &'a Convex<'a>) -> Self {
        let curve = |shape: &Convex| match shape.core {
            Core::Cylinder { radius, .. } => radius,
            _ => shape.radius,
        };
        let offset = b.centre - a.centre;
        let noise = tolerance::SEARCH_NOISE * (a.size + b.size) + tolerance::SEARCH_SPACING * magnitude(offset);
        let accuracy = noise + tolerance::CURVE_ACCURACY * (curve(a) + curve(b));
        Self { a, b, offset, smear: None, noise, accuracy }
    }

    /// The radius of a ball around `offset` that is surely in the set.
    #[inline(always)]
    pub fn thickness(&self) -> f64 {
        (self.a.thickness() + self.b.thickness()) * f64::from(1.0 - tolerance::DISTORTION)
    }

    /// A first guess at the direction from a to b. From a triangle, which may be large, that is its normal.
    #[inline(always)]
    pub fn first_guess(&self) -> DVec3 {
        let guess = match (&self.a.core, &self.b.core) {
            (Core::Triangle([a, b, c]), _) | (_, Core::Triangle([a, b, c])) => {
                let normal = (b - a).cross(c - a);
                normal * (1f64.copysign(normal.dot(self.offset)) / (self.a.size + self.b.size))
            }
            _ => self.offset,
        };
        if guess.length_squared() > 0.0 { guess } else { DVec3::Y }
    }

    /// The point that is least far along `direction`.
    #[inline(always)]
    pub fn lowest<S: Simd>(&self, simd: S, direction: DVec3) -> Vertex {
        let (on_a, on_b) = self.supports(simd, direction);
        let offset = self.smear.map_or(self.offset, |smear| self.offset - smear * 1f64.copysign(smear.dot(direction)));
        Vertex { at: (offset - on_a) + on_b, on_a }
    }

    /// The points of a and of b behind that one, from their centres.
    #[inline(always)]
    pub fn supports<S: Simd>(&self, simd: S, direction: DVec3) -> (DVec3, DVec3) {
        #[inline(always)]
        fn support<S: Simd>(simd: S, shape: &Convex, direction: DVec3) -> DVec3 {
            shape.support_by(
                direction,
                #[inline(always)]
                |hull, local| hull.furthest(simd, local),
            )
        }
        (support(simd, self.a, direction), support(simd, self.b, -direction))
    }
}
