//! Rays, and what queries give back.

use impinge::ColliderInfo;
use impinge::generic::{Aabb, Contact, Ground, Hit, Ray, Separation};

use super::{D, VecN};
use crate::common::{Info, MAX_CONTACT_POINTS, NO_INDEX};
use crate::status::Result;

pub(super) type WorldHit = Hit<D, ColliderInfo>;

/// A half-line with a length.
#[repr(C)]
pub struct RayN {
    /// Where it starts.
    pub origin: VecN,
    /// Where it points, of any length but zero.
    pub direction: VecN,
    /// How far it reaches, which may be INFINITY.
    pub length: f32,
}

impl RayN {
    #[inline(always)]
    pub(super) fn checked(&self) -> Result<Ray<D>> {
        Ok(Ray::new(self.origin, self.direction, self.length)?)
    }
}

/// Where a query met a shape.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HitN {
    /// The collider that was hit. Zero for a query with no world.
    pub collider: Info,
    /// How far the ray or the shape travelled, or how far away the closest point is.
    pub distance: f32,
    /// The point that was hit, in world space.
    pub point: VecN,
    /// The unit normal there. It faces the query.
    pub normal: VecN,
    /// A triangle, by its place in the merged mesh; a polyline's segment; or IMPINGE_NO_INDEX.
    pub triangle: u32,
    /// A mesh's part, a compound's child, or IMPINGE_NO_INDEX.
    pub part: u32,
    /// The column and row in a tile grid or a height field, or IMPINGE_NO_INDEX.
    pub cell: [u32; 2],
    /// Whether there was a hit. If not, everything else is zero.
    pub found: bool,
    /// Whether the query began inside the shape. The distance is then 0.
    pub started_inside: bool,
}

impl HitN {
    #[inline]
    fn new<C>(hit: &Hit<D, C>, collider: Info) -> Self {
        Self {
            collider,
            distance: hit.distance,
            point: hit.point.into(),
            normal: hit.normal.into(),
            started_inside: hit.started_inside,
            ..Self::on_piece(hit.triangle, hit.part, hit.cell)
        }
    }

    #[inline]
    fn on_piece(triangle: Option<u32>, part: Option<u32>, cell: Option<[u32; 2]>) -> Self {
        let [triangle, part] = [triangle, part].map(|index| index.unwrap_or(NO_INDEX));
        Self { triangle, part, cell: cell.unwrap_or([NO_INDEX; 2]), found: true, ..Self::default() }
    }

    #[inline]
    pub(super) fn in_world(hit: Option<WorldHit>) -> Self {
        hit.map_or_else(Self::default, |hit| Self::new(&hit, hit.collider.into()))
    }

    #[inline]
    pub(super) fn on_ground(ground: &Ground<D>) -> Self {
        Self {
            collider: ground.collider.into(),
            point: ground.point.into(),
            normal: ground.normal.into(),
            ..Self::on_piece(ground.triangle, ground.part, ground.cell)
        }
    }

    pub(super) fn on_shape(hit: Option<Hit<D>>) -> Self {
        hit.map_or_else(Self::default, |hit| Self::new(&hit, Info::default()))
    }
}

/// One point of a contact.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ContactPointN {
    /// Midway between the two surfaces, in world space.
    pub point: VecN,
    /// The unit direction from a to b.
    pub normal: VecN,
    /// How deep the shapes are in each other here.
    pub depth: f32,
}

/// How two shapes, a and b, overlap.
#[repr(C)]
#[derive(Default)]
pub struct ContactN {
    /// The unit direction from a to b at the deepest point.
    pub normal: VecN,
    /// How far b must move along the normal to part the two there.
    pub depth: f32,
    /// How many points there are: 0 if the two do not overlap.
    pub point_count: u32,
    /// The deepest first.
    pub points: [ContactPointN; MAX_CONTACT_POINTS],
}

impl ContactN {
    pub(super) fn new(contact: Option<Contact<D>>) -> Self {
        let Some(contact) = contact else { return Self::default() };
        let mut result = Self { normal: contact.normal.into(), depth: contact.depth, ..Self::default() };
        for (to, from) in result.points.iter_mut().zip(contact.points()) {
            *to = ContactPointN { point: from.point.into(), normal: from.normal.into(), depth: from.depth };
            result.point_count += 1;
        }
        result
    }
}

/// The gap between two shapes, a and b.
#[repr(C)]
#[derive(Default)]
pub struct SeparationN {
    /// How wide it is: 0 if they touch or overlap.
    pub distance: f32,
    /// The point of a that is nearest to b.
    pub point_a: VecN,
    /// The point of b that is nearest to a.
    pub point_b: VecN,
    /// The unit direction from a to b.
    pub normal: VecN,
    /// Whether the gap is within the distance that was asked for. If not, everything else is zero.
    pub found: bool,
}

impl SeparationN {
    pub(super) fn new(gap: Option<Separation<D>>) -> Self {
        gap.map_or_else(Self::default, |gap| Self {
            distance: gap.distance,
            point_a: gap.point_a.into(),
            point_b: gap.point_b.into(),
            normal: gap.normal.into(),
            found: true,
        })
    }
}

/// An axis-aligned box.
#[repr(C)]
pub struct BoundsN {
    /// The lowest corner.
    pub min: VecN,
    /// The highest corner.
    pub max: VecN,
}

impl From<Aabb<D>> for BoundsN {
    fn from(bounds: Aabb<D>) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

/// One line of an outline, in world space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LineN {
    /// Whose outline it is. Zero for a shape with no world.
    pub collider: Info,
    /// One end.
    pub from: VecN,
    /// The other.
    pub to: VecN,
}
