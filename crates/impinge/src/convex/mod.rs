//! Convex shapes as a core and a radius around it: one distance, one depth and one cast for every pair.
//!
//! The searches are in `f64` and in space. The plane is z = 0, so both dimensions share them. The formulas in
//! [`quick`] go first.

mod cast;
mod clip;
mod depth;
mod difference;
mod distance;
mod face;
mod highest;
mod hull;
mod manifold;
mod precise;
mod quad;
pub mod quick;
pub mod separating_axes;
mod simplex;
pub mod wide_segments;

use std::cmp::Ordering;
use std::hint::select_unpredictable;

pub use cast::{Impact, cast, searched_cast};
pub use distance::{Gap, gap, overlap, searched_gap, searched_overlap, triangle_gap};
pub use glam::DVec3;
pub use hull::{Edge, Hull, trim};
pub use manifold::{Offers, Pressure, are_alongside, manifold};
pub use precise::{across, larger, largest_axis, lift, lower, magnitude, smaller, unit};

use crate::lanes::*;

/// A convex shape where it stands in the world: every point within `radius` of the core.
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a> {
    /// Around `centre`, along the world's axes.
    pub core: Core<'a>,
    /// A point of the core, well inside if it has an inside.
    pub centre: DVec3,
    pub radius: f64,
    /// Half of the core's largest extent, roughly.
    pub size: f64,
    /// Whether it lives in two dimensions.
    pub planar: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    Point,
    /// From `-end` to `end`.
    Segment {
        end: DVec3,
    },
    Triangle([DVec3; 3]),
    Box {
        axes: Axes,
        half: DVec3,
    },
    Cylinder {
        axis: DVec3,
        half_height: f64,
        radius: f64,
    },
    Hull {
        hull: &'a Hull,
        axes: Axes,
        scale: DVec3,
    },
}

/// Three perpendicular unit vectors.
#[derive(Clone, Copy, Debug)]
pub struct Axes(pub [DVec3; 3]);

impl Axes {
    #[inline(always)]
    pub fn to_world(self, local: DVec3) -> DVec3 {
        self.0[0] * local.x + self.0[1] * local.y + self.0[2] * local.z
    }

    #[inline(always)]
    pub fn to_local(self, world: DVec3) -> DVec3 {
        DVec3::new(self.0[0].dot(world), self.0[1].dot(world), self.0[2].dot(world))
    }
}

impl Convex<'_> {
    #[inline]
    pub fn point(centre: DVec3, planar: bool) -> Self {
        Self { core: Core::Point, centre, radius: 0.0, size: 0.0, planar }
    }

    #[inline]
    pub fn segment(from: DVec3, to: DVec3, planar: bool) -> Self {
        let end = (to - from) * 0.5;
        Self { core: Core::Segment { end }, centre: from + end, radius: 0.0, size: magnitude(end), planar }
    }

    #[inline]
    pub fn triangle([a, b, c]: [DVec3; 3]) -> Self {
        let centre = (a + b + c) * (1.0 / 3.0);
        let [a, b, c] = [a - centre, b - centre, c - centre];
        let size = larger(magnitude(a), magnitude(b));
        Self { core: Core::Triangle([a, b, c]), centre, radius: 0.0, size, planar: false }
    }

    #[inline]
    pub fn moved(&self, motion: DVec3) -> Self {
        Self { centre: self.centre + motion, ..*self }
    }

    /// A point of the core that is furthest along `direction`, from the centre. The direction has any length.
    #[inline(always)]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.support_by(direction, |hull, local| wide!(simd => hull.furthest(simd, local)))
    }

    /// [`Self::support`], given the way to find a hull's furthest vertex.
    #[inline(always)]
    fn support_by(&self, direction: DVec3, furthest: impl FnOnce(&Hull, DVec3) -> usize) -> DVec3 {
        match &self.core {
            Core::Point => DVec3::ZERO,
            Core::Segment { end } => *end * 1f64.copysign(end.dot(direction)),
            Core::Triangle(corners) => {
                let [a, b, c] = [corners[0].dot(direction), corners[1].dot(direction), corners[2].dot(direction)];
                corners[select_unpredictable(c > larger(a, b), 2, usize::from(b > a))]
            }
            Core::Box { axes, half } => axes.to_world(half.copysign(axes.to_local(direction))),
            Core::Cylinder { axis, half_height, radius } => {
                // Unlike subtracting the part along the axis, this is across the axis however short it is.
                let aside = axis.cross(direction);
                let square = larger(aside.length_squared(), 1e-280);
                // The root and the quotient do not wait for each other.
                *axis * half_height.copysign(axis.dot(direction))
                    + aside.cross(*axis) * (radius / square) * square.sqrt()
            }
            Core::Hull { hull, axes, scale } => {
                axes.to_world(hull.vertex(furthest(hull, axes.to_local(direction) * *scale)) * *scale)
            }
        }
    }

    /// The point of the whole shape that is furthest along a unit direction, in the world.
    pub fn extreme(&self, direction: DVec3) -> DVec3 {
        self.centre + self.support(direction) + direction * self.radius
    }

    /// Bounds on how far the shape reaches from its centre along unit directions, backward (negative) and forward.
    #[inline(always)]
    pub fn spans<const N: usize>(&self, directions: &[DVec3; N]) -> [(f64, f64); N] {
        let mut spans = [(0.0, 0.0); N];
        macro_rules! each {
            ($direction:ident => $span:expr) => {
                for (span, &$direction) in spans.iter_mut().zip(directions) {
                    *span = $span;
                }
            };
        }
        let around = |middle: f64, half: f64| (middle - (half + self.radius), middle + (half + self.radius));
        match &self.core {
            Core::Point => spans.fill(around(0.0, 0.0)),
            Core::Segment { end } => each!(along => around(0.0, end.dot(along).abs())),
            Core::Triangle([a, b, c]) => each!(along => {
                let [a, b, c] = [a.dot(along), b.dot(along), c.dot(along)];
                (smaller(smaller(a, b), c), larger(larger(a, b), c))
            }),
            Core::Box { axes, half } => each!(along => around(0.0, axes.to_local(along).abs().dot(*half))),
            Core::Cylinder { axis, half_height, radius } => {
                each!(along => around(0.0, axis.dot(along).abs() * half_height + axis.cross(along).length() * radius));
            }
            Core::Hull { hull, axes, scale } => each!(along => {
                let local = axes.to_local(along) * *scale;
                around(local.dot(hull.middle - hull.centre), local.abs().dot(hull.half))
            }),
        }
        spans
    }

    /// The radius of a ball around the centre that is in the core, or zero if that is not known.
    #[inline]
    pub fn thickness(&self) -> f64 {
        match self.core {
            Core::Box { half, .. } => smaller(smaller(half.x, half.y), if self.planar { half.x } else { half.z }),
            Core::Hull { hull, scale, .. } => hull.thickness * smaller(smaller(scale.x, scale.y), scale.z),
            Core::Cylinder { half_height, radius, .. } => smaller(half_height, radius),
            _ => 0.0,
        }
    }

    /// An order among all shapes. Working on a pair in this order gives the same bits whichever was named first.
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        let by_kind = self.rank().cmp(&other.rank());
        by_kind.then_with(|| self.centre.x.total_cmp(&other.centre.x)).then_with(|| self.order_by_every_number(other))
    }

    #[inline]
    fn rank(&self) -> u8 {
        match self.core {
            Core::Point => 0,
            Core::Segment { .. } => 1,
            Core::Triangle(_) => 2,
            Core::Box { .. } => 3,
            Core::Cylinder { .. } => 4,
            Core::Hull { .. } => 5,
        }
    }

    #[cold]
    fn order_by_every_number(&self, other: &Self) -> Ordering {
        self.numbers().cmp(other.numbers())
    }

    fn numbers(&self) -> impl Iterator<Item = [u64; 3]> {
        let zero = DVec3::ZERO;
        let ([a, b, c], sizes, hull) = match self.core {
            Core::Point => ([zero; 3], zero, None),
            Core::Segment { end } => ([zero; 3], end, None),
            Core::Triangle(corners) => (corners, zero, None),
            Core::Box { axes, half } => (axes.0, half, None),
            Core::Cylinder { axis, half_height, radius } => ([axis; 3], DVec3::new(half_height, radius, 0.0), None),
            Core::Hull { hull, axes, scale } => (axes.0, scale, Some(hull)),
        };
        let all = [self.centre, DVec3::splat(self.radius), a, b, c, sizes]
            .into_iter()
            .chain(hull.into_iter().flat_map(Hull::all_vertices));
        all.map(|vector| vector.to_array().map(f64::to_bits))
    }
}
