//! The convex pieces that every shape is made of.

use std::cmp::Ordering;

use super::Seams;
use crate::convex::{Axes, Convex, Core, DVec3, Impact, larger, lift, lower, magnitude};
use crate::frame::Frame;
use crate::hit::Hit;
use crate::shape::{Form, Geometry, Placed};
use crate::space::Space;

/// A convex shape, a triangle, a segment or a tile, where it stands in the world.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub convex: Convex<'a>,
    pub label: Label,
    pub seams: Seams,
}

/// What a hit says about the piece. The lowest wins a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub part: Option<u32>,
    pub triangle: Option<u32>,
    pub cell: Option<[u32; 2]>,
}

impl Label {
    #[inline]
    pub fn of<D: Space>(hit: &Hit<D>) -> Self {
        Self { part: hit.part, triangle: hit.triangle, cell: hit.cell }
    }

    #[inline]
    pub fn hit<D: Space>(self, impact: &Impact) -> Hit<D> {
        let hit = Hit::new(impact.distance as f32, lower(impact.point), lower(impact.normal));
        Hit { part: self.part, triangle: self.triangle, cell: self.cell, started_inside: impact.started_inside, ..hit }
    }
}

/// The order of the hits on one shape.
#[inline]
pub fn nearest_first<D: Space>(a: &Hit<D>, b: &Hit<D>) -> Ordering {
    let rest = |hit: &Hit<D>| (!hit.started_inside, Label::of(hit));
    a.distance.total_cmp(&b.distance).then_with(|| rest(a).cmp(&rest(b)))
}

/// Replaces the best hit so far if another comes before it. Returns the distance of the one that stays.
#[inline(always)]
pub fn keep_nearest<D: Space>(best: &mut Option<Hit<D>>, hit: Hit<D>) -> f32 {
    match best {
        Some(old) if nearest_first(old, &hit).is_le() => old.distance,
        _ => best.insert(hit).distance,
    }
}

#[inline(always)]
pub fn axes_of<D: Space>(frame: &Frame<D>) -> Axes {
    Axes([lift(frame.basis[0]), lift(frame.basis[1]), if D::AXES == 3 { lift(frame.basis[2]) } else { DVec3::Z }])
}

#[inline(always)]
fn scale_of<D: Space>(frame: &Frame<D>) -> DVec3 {
    if D::AXES == 3 { lift(frame.scale) } else { lift(frame.scale).with_z(1.0) }
}

/// A point of a frame's own space in the world.
#[inline(always)]
pub fn to_world<D: Space>(frame: &Frame<D>, local: DVec3) -> DVec3 {
    lift(frame.origin) + axes_of(frame).to_world(local * lift(frame.scale))
}

/// A direction, or a point less the frame's origin, in the frame's own space.
#[inline(always)]
pub fn to_local<D: Space>(frame: &Frame<D>, world: DVec3) -> DVec3 {
    axes_of(frame).to_local(world) / scale_of(frame)
}

impl<'a, D: Geometry> Placed<'a, D> {
    /// The shape itself if it is convex, and otherwise its bounds, turned with it.
    #[inline(always)]
    pub(crate) fn envelope(&self) -> Convex<'a> {
        let frame = &self.frame;
        let (centre, scale, planar) = (lift(frame.origin), scale_of(frame), D::AXES == 2);
        let sharp = |core, centre, size| Convex { core, centre, radius: 0.0, size, planar };
        let cuboid = |centre, half: DVec3| sharp(Core::Box { axes: axes_of(frame), half }, centre, magnitude(half));
        match &self.shape.0 {
            Form::Box { half } => cuboid(centre, lift(*half * frame.scale)),
            Form::Ball { radius } => {
                Convex { radius: (radius * frame.scale[0]).into(), ..Convex::point(centre, planar) }
            }
            Form::Capsule { half_height, radius } => {
                let size = (f64::from(*half_height) - f64::from(*radius)) * scale.y;
                let core = if size > 0.0 { Core::Segment { end: lift(frame.basis[1]) * size } } else { Core::Point };
                Convex { core, centre, radius: (radius * frame.scale[0]).into(), size, planar }
            }
            Form::Cylinder { half_height, radius } => {
                let (half_height, radius) = (f64::from(*half_height) * scale.y, f64::from(*radius) * scale.x);
                let axis = crate::convex::unit(lift(frame.basis[1]));
                sharp(Core::Cylinder { axis, half_height, radius }, centre, larger(half_height, radius))
            }
            Form::Hull(polytope) => {
                let (hull, axes) = (&polytope.hull, axes_of(frame));
                sharp(Core::Hull { hull, axes, scale }, to_world(frame, hull.centre), magnitude(hull.half * scale))
            }
            Form::Concave(_) | Form::Compound(_) => {
                let (middle, half) = self.own_extent();
                let slack =
                    f64::from(crate::tolerance::BOUNDS_SLACK) * magnitude((lift(middle).abs() + lift(half)) * scale);
                Convex { radius: slack, ..cuboid(to_world(frame, lift(middle)), lift(half) * scale) }
            }
        }
    }
}
