//! Formulas and wide kernels for the common pairs, in `f32` and with few branches.
//!
//! Each answers only where rounding cannot change the verdict. `None` leaves the pair to the searches: so it is with
//! shapes that barely touch. Points are measured from a's origin.

mod approach;
mod boxes;
mod polygons;
mod ray;
mod round;

pub use polygons::Ring;
pub use ray::Entry;

use super::{Convex, Core, DVec3, Gap, Hull, lift, lower};
use crate::space::{Space, Vector};
use crate::tolerance;

/// A convex shape around its origin, along the world's axes.
#[derive(Clone, Copy)]
pub struct Simple<'a, D: Space> {
    pub form: Form<'a, D>,
    pub radius: f32,
    /// Half of the core's largest extent, roughly.
    pub size: f32,
}

/// As [`Core`], in its order.
#[derive(Clone, Copy)]
pub enum Form<'a, D: Space> {
    Point,
    Segment { end: D::Vector },
    Box { axes: D::Axes<D::Vector>, half: D::Vector },
    Cylinder { axis: D::Vector, half_height: f32, radius: f32 },
    Hull { hull: &'a Hull, axes: D::Axes<D::Vector>, scale: D::Vector, centre: D::Vector },
}

/// As [`Gap`]. After a cast, `distance` is how far a went, and `on_a` is from where a then is.
#[derive(Clone, Copy)]
pub struct Near<D: Space> {
    pub distance: f32,
    pub normal: D::Vector,
    pub on_a: D::Vector,
}

/// An edge of a's core and one of b's that face each other.
pub type Edges<D> = Option<[[<D as Space>::Vector; 2]; 2]>;

/// Two shapes. The first has the earlier [`Form`].
#[derive(Clone, Copy)]
pub struct Pair<'a, D: Space> {
    a: Simple<'a, D>,
    b: Simple<'a, D>,
    /// From a's origin to b's.
    offset: D::Vector,
    radii: f32,
    /// A length that is more than all rounding here.
    noise: f32,
    /// One that is also more than the tolerance for overlap.
    pub room: f32,
}

impl<'a, D: Space> Pair<'a, D> {
    /// `slack` is at least the part of their tolerance that comes from where they stand.
    #[inline(always)]
    pub fn new(a: Simple<'a, D>, b: Simple<'a, D>, offset: D::Vector, slack: f32) -> Self {
        let radii = a.radius + b.radius;
        let noise = tolerance::beyond_doubt(a.size + b.size + radii, offset.abs().max_element());
        Self { a, b, offset, radii, noise, room: noise + slack }
    }

    /// For members of compounds, whose tolerance is that of the whole.
    #[inline(always)]
    pub fn with_slack(self, slack: f32) -> Self {
        Self { room: self.noise + slack, ..self }
    }

    /// Whether the two overlap.
    #[inline(always)]
    pub fn overlap(&self) -> Option<bool> {
        let square = match (&self.a.form, &self.b.form) {
            (Form::Box { axes, half }, Form::Box { axes: other_axes, half: other_half }) => {
                let widest = match D::AXES {
                    2 => round::between_rects::<D>((axes, *half), (other_axes, *other_half), self.offset),
                    _ => boxes::widest(self),
                };
                return (widest.abs() > self.room).then_some(widest < 0.0);
            }
            _ => match round::between_cores(self) {
                Some((_, between)) => between.dot(between),
                None if D::AXES == 2 => return polygons::overlap(self),
                None => boxes::from_segment(self).map(|(_, way)| Vector::dot(way, way))?,
            },
        };
        let (near, far) = (self.radii - self.room, self.radii + self.room);
        let (overlaps, apart) = (square < near * near.abs(), square > far * far);
        (overlaps | apart).then_some(overlaps)
    }

    /// The gap between the two, or `Some(None)` if it is found to be wider than `reach`.
    ///
    /// With `edges`, the caller clips faces for its points: where flat ones overlap, `on_a` is then only in the right
    /// plane. `edges` is filled where those faces are edges.
    #[inline(always)]
    pub fn gap(&self, reach: f32, mut edges: Option<&mut Edges<D>>) -> Option<Option<Near<D>>> {
        let cores = if let Some(cores) = round::gap(self) {
            if let Some(edges) = &mut edges
                && let (Some(a), Some([b, c])) =
                    (round::facing(&self.a.form, cores.normal), round::facing(&self.b.form, -cores.normal))
            {
                **edges = Some([a, [self.offset + b, self.offset + c]]);
            }
            cores
        } else {
            let found = match D::AXES {
                2 => polygons::gap(self, reach + self.radii, edges),
                _ => boxes::gap(self, reach + self.radii, edges.is_none()),
            };
            let Some(cores) = found? else { return Some(None) };
            cores
        };
        Some(Some(Near {
            distance: cores.distance - self.radii,
            on_a: cores.on_a + cores.normal * self.a.radius,
            ..cores
        }))
    }

    /// As [`cast`](super::cast), for a start that is clear of b.
    #[inline(always)]
    pub fn cast(&self, direction: D::Vector, length: f32) -> Option<Option<Near<D>>> {
        let found = match (&self.a.form, &self.b.form) {
            (Form::Point, Form::Point | Form::Segment { .. } | Form::Box { .. }) => round::cast(self, direction),
            _ if D::AXES == 2 => polygons::cast(self, direction, length),
            (Form::Box { .. }, Form::Box { .. }) => boxes::cast(self, direction, length),
            _ => None,
        };
        Some(found?.filter(|near| near.distance <= length))
    }

    /// How far a point that was found may be from its surface.
    #[inline(always)]
    pub fn point_error(&self) -> f32 {
        tolerance::SURE_POINT * self.noise
    }

    /// The least gap between cores that has a good direction.
    #[inline(always)]
    fn sure_gap(&self) -> f32 {
        tolerance::SURE_DIRECTION * self.noise
    }

    /// Two pieces, unless one is a triangle. Their origins are their centres.
    #[inline(always)]
    pub fn of(a: &Convex<'a>, b: &Convex<'a>, slack: f64) -> Option<Self> {
        Some(Self::new(Simple::of(a)?, Simple::of(b)?, lower(b.centre - a.centre), slack as f32))
    }
}

impl<'a, D: Space> Simple<'a, D> {
    pub const POINT: Self = Self { form: Form::Point, radius: 0.0, size: 0.0 };

    #[inline(always)]
    fn of(shape: &Convex<'a>) -> Option<Self> {
        let narrow = |axes: &[DVec3; 3]| D::axes(|axis| lower(axes[axis]));
        let form = match &shape.core {
            Core::Point => Form::Point,
            Core::Segment { end } => Form::Segment { end: lower(*end) },
            Core::Triangle(_) => return None,
            Core::Box { axes, half } => Form::Box { axes: narrow(&axes.0), half: lower(*half) },
            &Core::Cylinder { axis, half_height, radius } => {
                Form::Cylinder { axis: lower(axis), half_height: half_height as f32, radius: radius as f32 }
            }
            Core::Hull { hull, axes, scale } => {
                Form::Hull { hull, axes: narrow(&axes.0), scale: lower(*scale), centre: D::Vector::ZERO }
            }
        };
        Some(Self { form, radius: shape.radius as f32, size: shape.size as f32 })
    }

    /// Whether a point, from the origin, is in the shape or on it.
    #[inline(always)]
    pub fn contains(self, point: D::Vector) -> bool {
        if let Form::Hull { hull, axes, scale, centre } = self.form {
            return hull.contains(in_space(to_local::<D>(&axes, point - centre) / scale));
        }
        let between = round::between_cores(&Pair::new(Self::POINT, self, -point, 0.0));
        between.is_some_and(|(_, between)| between.dot(between) <= self.radius * self.radius)
    }
}

impl<D: Space> Near<D> {
    /// The same gap, if a's origin is at `origin`.
    #[inline(always)]
    pub fn at(&self, origin: DVec3) -> Gap {
        Gap { distance: self.distance.into(), normal: lift(self.normal), point_a: origin + lift(self.on_a) }
    }
}

#[inline(always)]
fn to_local<D: Space>(axes: &D::Axes<D::Vector>, world: D::Vector) -> D::Vector {
    D::Vector::from_fn(|axis| axes[axis].dot(world))
}

#[inline(always)]
fn to_world<D: Space>(axes: &D::Axes<D::Vector>, local: D::Vector) -> D::Vector {
    (1..D::AXES).fold(axes[0] * local[0], |sum, axis| sum + axes[axis] * local[axis])
}

/// A vector as another type, with zero for an axis that it lacks.
#[inline(always)]
fn in_space<V: Vector, W: Vector>(vector: V) -> W {
    W::from_fn(|axis| if axis < V::AXES { vector[axis] } else { 0.0 })
}

/// The way from a box around the origin to a point. Zero inside.
#[inline(always)]
fn outside<V: Vector>(point: V, half: V) -> V {
    point - point.max(-half).min(half)
}

/// Whether a way out of a box is straight across a face, which gives its direction exactly.
#[inline(always)]
fn is_straight<V: Vector>(way: V) -> bool {
    (0..V::AXES).map(|axis| u8::from(way[axis] != 0.0)).sum::<u8>() == 1
}
