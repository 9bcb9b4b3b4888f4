//! The character's own shape.

use glam::Vec3;

use crate::convex::{Convex, Core, DVec3, lift, lower};
use crate::d3::mesh::Body;
use crate::query::axes_of;
use crate::shape::{Geometry, Placed};

/// A convex shape that only ever moves in straight lines.
pub struct Figure<'w> {
    /// Where it starts.
    pub convex: Convex<'w>,
    /// The same, as the wide kernels take it, if they do.
    pub body: Option<Body>,
    /// See [`aligned_half`].
    pub aligned: Option<DVec3>,
    /// Its bounds, from its centre.
    pub bounds: [DVec3; 2],
}

impl<'w> Figure<'w> {
    #[inline(always)]
    pub fn new<D: Geometry>(placed: &Placed<'w, D>) -> Self {
        let (convex, frame) = (placed.envelope(), &placed.frame);
        let aligned = aligned_half(&convex);
        let body = placed.shape.rounded_box().filter(|_| D::AXES == 3).map(|(half, radius)| Body {
            centre: Vec3::ZERO,
            basis: axes_of(frame).0.map(lower),
            half: lower(lift(half * frame.scale)),
            radius: radius * frame.scale[0],
        });
        let (middle, half) = match aligned {
            Some(half) => (DVec3::ZERO, half + convex.radius),
            None => {
                let (middle, half) = placed.extent();
                (lift(frame.origin) - convex.centre + lift(middle), lift(half))
            }
        };
        Self { convex, body, aligned, bounds: [middle - half, middle + half] }
    }

    /// For a ball, a capsule or a box, which borrow nothing.
    #[inline(always)]
    pub fn unborrowed(self) -> Figure<'static> {
        let Convex { core, centre, radius, size, planar } = self.convex;
        let core = match core {
            Core::Segment { end } => Core::Segment { end },
            Core::Box { axes, half } => Core::Box { axes, half },
            _ => Core::Point,
        };
        let convex = Convex { core, centre, radius, size, planar };
        Figure { convex, body: self.body, aligned: self.aligned, bounds: self.bounds }
    }

    #[inline]
    pub fn at(&self, centre: DVec3) -> Convex<'w> {
        Convex { centre, ..self.convex }
    }

    /// How far it reaches from its centre along a unit direction.
    #[inline(always)]
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.convex.radius
            + self.aligned.map_or_else(
                || core_reach(&self.convex, direction.x, direction.y, direction.z),
                |half| half.dot(direction.abs()),
            )
    }

    /// Its full extent along a unit direction.
    #[inline]
    pub fn extent(&self, direction: DVec3) -> f64 {
        self.reach(direction) + self.reach(-direction)
    }

    /// The radius of a ball within it. What moves no further than this cannot get past its centre.
    #[inline]
    pub fn girth(&self) -> f64 {
        self.convex.thickness() + self.convex.radius
    }

    /// Half its largest extent, roughly.
    #[inline]
    pub fn size(&self) -> f64 {
        self.convex.size + self.convex.radius
    }
}

/// A vector would be passed through memory, which also slows the callers that take another way.
#[inline(never)]
pub fn core_reach(convex: &Convex, x: f64, y: f64, z: f64) -> f64 {
    let direction = DVec3::new(x, y, z);
    convex.support(direction).dot(direction)
}

/// The half extents of a core that is a box along the world's axes, even a box as thin as a segment or a point.
#[inline(always)]
pub fn aligned_half(convex: &Convex) -> Option<DVec3> {
    let is_aligned = |vector: DVec3| vector.cmpne(DVec3::ZERO).bitmask().count_ones() <= 1;
    match convex.core {
        Core::Point => Some(DVec3::ZERO),
        Core::Segment { end } if is_aligned(end) => Some(end.abs()),
        Core::Box { axes, half } if axes.0.into_iter().all(is_aligned) => Some(axes.to_world(half).abs()),
        _ => None,
    }
}
