//! Shapes, and shapes that stand somewhere.

mod compound;
mod concave;
mod entries;
mod extent;
mod geometry;
mod placed;
mod polytope;

use std::sync::Arc;

pub use compound::Compound;
pub use concave::{Concave, Gaps, VisitGap, VisitHits, VisitPair, VisitPiece};
pub use extent::Measure;
pub use geometry::Geometry;
pub use placed::Placed;
pub use polytope::Polytope;

use crate::frame::Frame;
use crate::pose::Pose;
use crate::space::Vector;
use crate::{Result, limits};

/// A shape around its own origin. Cloning one is cheap: large data is shared.
#[derive(Clone, Debug)]
pub struct Shape<D: Geometry>(pub(crate) Form<D>);

/// In the order in which the formulas take shapes.
#[derive(Clone, Debug)]
pub enum Form<D: Geometry> {
    Ball { radius: f32 },
    Capsule { half_height: f32, radius: f32 },
    Box { half: D::Vector },
    Cylinder { half_height: f32, radius: f32 },
    Hull(Arc<Polytope<D>>),
    Concave(Arc<D::Concave>),
    Compound(Arc<Compound<D>>),
}

impl<D: Geometry> Shape<D> {
    /// A capsule along Y. `height` runs from tip to tip, so it is at least twice `radius`.
    pub fn capsule(height: f32, radius: f32) -> Result<Self> {
        let (height, radius) = (limits::size("the capsule's height", height)?, limits::size("radius", radius)?);
        limits::require(height >= 2.0 * radius, "the capsule's height", height, "at least its diameter")?;
        Ok(Self(Form::Capsule { half_height: height * 0.5, radius }))
    }

    /// Several shapes that move as one and make one event. A hit's `part` is the child's index.
    pub fn compound(children: impl IntoIterator<Item = (Self, impl Into<Pose<D>>)>) -> Result<Self> {
        let children = children.into_iter().take(limits::MAX_CHILDREN + 1).map(|(shape, pose)| (shape, pose.into()));
        Ok(Self(Form::Compound(Arc::new(D::compound(children.collect())?))))
    }

    /// This shape at a pose, or at a bare position, ready for queries with no world.
    #[inline(always)]
    pub fn at(&self, pose: impl Into<Pose<D>>) -> Result<Placed<'_, D>> {
        Ok(Placed { shape: self, frame: Frame::of(pose.into())? })
    }

    /// Whether it is a box, a ball, a capsule, a cylinder or a convex hull.
    #[inline]
    pub fn is_convex(&self) -> bool {
        !matches!(self.0, Form::Concave(_) | Form::Compound(_))
    }

    pub(crate) fn of_box(size: D::Vector) -> Result<Self> {
        for axis in 0..D::AXES {
            limits::size("size", size[axis])?;
        }
        Ok(Self(Form::Box { half: size * 0.5 }))
    }

    pub(crate) fn of_ball(radius: f32) -> Result<Self> {
        Ok(Self(Form::Ball { radius: limits::size("radius", radius)? }))
    }

    pub(crate) fn of_cylinder(height: f32, radius: f32) -> Result<Self> {
        let half_height = limits::size("the cylinder's height", height)? * 0.5;
        Ok(Self(Form::Cylinder { half_height, radius: limits::size("radius", radius)? }))
    }

    pub(crate) fn of_hull(points: Vec<D::Vector>) -> Result<Self> {
        Ok(Self(Form::Hull(D::polytope(points)?)))
    }

    pub(crate) fn of_concave(concave: D::Concave) -> Self {
        Self(Form::Concave(Arc::new(concave)))
    }

    /// The half extents of the core, and the radius around it, of a box, a ball or a capsule.
    #[inline]
    pub(crate) fn rounded_box(&self) -> Option<(D::Vector, f32)> {
        match self.0 {
            Form::Box { half } => Some((half, 0.0)),
            Form::Ball { radius } => Some((D::Vector::ZERO, radius)),
            Form::Capsule { half_height, radius } => Some((D::Vector::unit(1) * (half_height - radius), radius)),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        matches!(self.0, Form::Box { .. })
    }
}

/// Checks and collects the points of a convex shape or a polyline.
pub fn checked_points<V: Vector>(points: impl IntoIterator<Item = impl Into<V>>) -> Result<Vec<V>> {
    let points: Vec<V> = points.into_iter().take(limits::MAX_POINTS + 1).map(Into::into).collect();
    points.iter().try_for_each(|point| limits::coordinates("a point", *point).map(drop))?;
    limits::count("points", points.len(), limits::MAX_POINTS)?;
    Ok(points)
}
