//! Formulas and wide kernels for the common pairs, in `f32` and with few branches.
//!
//! Each answers only where rounding cannot change the verdict. `None` leaves the pair to the searches: so it is with
//! shapes that barely touch. Points are measured from a's origin.

mod approach;
mod box_faces;
mod boxes;
mod hulls;
mod polygon;
mod polygons;
mod polyhedron;
mod ray;
mod rects;
mod ring;
mod round;
mod stretch;

pub use box_faces::each_corner;
pub use hulls::PlacedHull;
pub use ray::Entry;
pub use stretch::shared_stretch;

use super::separating_axes::Boxes;
use super::{Convex, Core, DVec3, Gap, lift, lower, magnitude, unit};
use crate::frame::{to_local, to_world};
use crate::lanes::*;
use crate::space::{Space, Vector, least, most};
use crate::tolerance;

/// A length that a shape does not have. Unlike the other zero, adding it compiles to no instruction.
pub const NOTHING: f32 = -0.0;

/// A convex shape around its origin, along the world's axes.
#[derive(Clone, Copy)]
pub struct Simple<'a, D: Space> {
    pub form: Form<'a, D>,
    pub radius: f32,
    /// Half of the core's largest extent, roughly.
    pub size: f32,
}

/// As [`Core`], in its order. Vectors lie at the same places in every variant, or copies of it stall.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Form<'a, D: Space> {
    Point,
    Segment { end: D::Vector, axis: D::Vector },
    Box { axes: D::Axes<D::Vector>, half: D::Vector },
    Cylinder { axis: D::Vector, half_height: f32, radius: f32 },
    Hull(PlacedHull<'a, D>),
}

/// As [`Gap`]. After a cast, `distance` is how far a went, and `on_a` is from where a then is.
#[derive(Clone, Copy)]
pub struct Near<D: Space> {
    pub distance: f32,
    pub normal: D::Vector,
    pub on_a: D::Vector,
}

/// An edge of a's core and one of b's that face each other, each as its start and the way to its end.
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
    /// The same for shapes that are near enough to touch, which is quicker to work out.
    near_room: f32,
}

impl<'a, D: Space> Pair<'a, D> {
    /// `slack` is at least the part of their tolerance that comes from where they stand.
    #[inline(always)]
    pub fn new(a: Simple<'a, D>, b: Simple<'a, D>, offset: D::Vector, slack: f32) -> Self {
        let radii = a.radius + b.radius;
        let size = a.size + b.size + radii;
        let noise = tolerance::beyond_doubt(size, offset.abs().max_element());
        Self {
            a,
            b,
            offset,
            radii,
            noise,
            room: noise + slack,
            near_room: tolerance::beyond_doubt_nearby(size, 1.0) + slack,
        }
    }

    /// For members of compounds, whose tolerance is that of the whole.
    #[inline(always)]
    pub fn with_slack(self, slack: f32) -> Self {
        Self::new(self.a, self.b, self.offset, slack)
    }

    /// The radius of a, and both together.
    #[inline(always)]
    pub fn radii(&self) -> [f32; 2] {
        [self.a.radius, self.radii]
    }

    /// Whether the two overlap.
    #[inline(always)]
    pub fn overlap(&self) -> Option<bool> {
        let square = match (&self.a.form, &self.b.form) {
            (Form::Box { axes, half }, Form::Box { axes: other_axes, half: other_half }) => {
                let boxes = ((axes, *half), (other_axes, *other_half));
                let widest = narrow!(simd => {
                    Boxes::<_, D>::of_one_pair(simd, boxes.0, boxes.1, self.offset).widest(0).reduce_max()
                });
                return (widest.abs() > self.near_room).then_some(widest < 0.0);
            }
            (a, Form::Hull(hull)) if D::AXES == 3 || matches!(a, Form::Point) => {
                return self.overlap_by(hull.gap(self, self.radii + self.room, None)?);
            }
            (Form::Segment { .. }, Form::Hull(hull)) => {
                let Some(cores) = hull.gap(self, self.radii + self.room, None) else { return polygons::overlap(self) };
                return self.overlap_by(cores);
            }
            _ => match round::between_cores(self) {
                Some(between) => between.square,
                None if D::AXES == 2 => return polygons::overlap(self),
                None => boxes::from_segment(self).map(|(_, way)| Vector::dot(way, way))?,
            },
        };
        // One test of certainty, which is nearly always passed, leaves no branch on the answer.
        let excess = square - self.radii * self.radii;
        (excess.abs() > self.near_room * (2.0 * self.radii + self.near_room)).then_some(excess < 0.0)
    }

    /// Whether the two overlap, given the gap between their cores.
    #[inline(always)]
    fn overlap_by(&self, cores: Option<Near<D>>) -> Option<bool> {
        let Some(cores) = cores else { return Some(false) };
        ((cores.distance - self.radii).abs() > self.room).then_some(cores.distance < self.radii)
    }

    /// [`Self::gap`] and b's point, if one formula finds the two clearly apart. No point then waits for the normal.
    #[inline(always)]
    pub fn apart(&self) -> Option<(Near<D>, D::Vector)> {
        let between = round::between_cores(self)?;
        let cores = between.near(self).filter(|cores| self.radii == 0.0 || cores.distance > self.radii)?;
        let on_b = match self.b.form {
            Form::Point | Form::Segment { .. } => between.on_b() - cores.normal * self.b.radius,
            _ => between.on_b(),
        };
        let on_a = cores.on_a + cores.normal * self.a.radius;
        Some((Near { distance: cores.distance - self.radii.abs(), on_a, ..cores }, on_b))
    }

    /// The gap between the two, or `Some(None)` if it is found to be wider than `reach`.
    ///
    /// With `edges`, the caller clips faces for its points: where flat ones overlap, `on_a` is then only in the right
    /// plane. `edges` is filled where those faces are edges.
    #[inline(always)]
    pub fn gap(&self, reach: f32, mut edges: Option<&mut Edges<D>>) -> Option<Option<Near<D>>> {
        let reach = reach + self.radii;
        let cores = 'found: {
            if D::AXES == 2
                && let Some(rects) = rects::Rects::of(self, edges.is_some())
            {
                if let Some(found) = rects.gap(self, reach, edges.as_deref_mut()) {
                    break 'found found;
                }
            } else if let Some(cores) = round::gap(self) {
                if let Some(edges) = edges {
                    *edges = round::facing(self, cores.normal);
                }
                break 'found Some(cores);
            }
            if let Form::Hull(hull) = &self.b.form
                && let Some(found) = hull.gap(self, reach, edges.as_deref_mut())
            {
                break 'found found;
            }
            match self.a.form {
                Form::Point => None,
                _ if D::AXES == 2 => polygons::gap(self, reach, edges),
                _ => boxes::gap(self, reach, edges.is_none()),
            }?
        };
        let Some(cores) = cores else { return Some(None) };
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
            (Form::Segment { .. }, Form::Segment { .. }) => round::cast(self, direction),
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
        tolerance::beyond_doubt_nearby(self.a.size + self.b.size + self.radii, tolerance::SURE_DIRECTION)
    }

    /// Two pieces, unless one is a triangle. Their origins are their centres.
    #[inline(always)]
    pub fn of(a: &Convex<'a>, b: &Convex<'a>, slack: f64) -> Option<Self> {
        Some(Self::new(Simple::of(a)?, Simple::of(b)?, lower(b.centre - a.centre), slack as f32))
    }
}

impl<'a, D: Space> Simple<'a, D> {
    pub const POINT: Self = Self { form: Form::Point, radius: NOTHING, size: NOTHING };

    #[inline(always)]
    fn of(shape: &Convex<'a>) -> Option<Self> {
        let narrow = |axes: &[DVec3; 3]| D::axes(|axis| lower(axes[axis]));
        let mut size = shape.size;
        let form = match &shape.core {
            Core::Point => Form::Point,
            Core::Segment { end } => Form::Segment { end: lower(*end), axis: lower(unit(*end)) },
            Core::Triangle(_) => return None,
            Core::Box { axes, half } => Form::Box { axes: narrow(&axes.0), half: lower(*half) },
            &Core::Cylinder { axis, half_height, radius } => {
                Form::Cylinder { axis: lower(axis), half_height: half_height as f32, radius: radius as f32 }
            }
            &Core::Hull { hull, axes, scale } => {
                let origin = if D::AXES == 2 { -axes.to_world(hull.centre * scale) } else { DVec3::ZERO };
                // Far from its own origin, a polygon's corners would be rounded by more than its size allows.
                if magnitude(origin) > 2.0 * size {
                    return None;
                }
                size += magnitude(origin);
                Form::Hull(PlacedHull { hull, axes: narrow(&axes.0), scale: lower(scale), centre: lower(origin) })
            }
        };
        Some(Self { form, radius: shape.radius as f32, size: size as f32 })
    }

    /// Whether a point, from the origin, is in the shape or on it.
    #[inline(always)]
    pub fn contains(self, point: D::Vector) -> bool {
        if let Form::Hull(hull) = self.form {
            return hull.contains(point);
        }
        let between = round::between_cores(&Pair::new(Self::POINT, self, -point, 0.0));
        between.is_some_and(|between| between.square <= self.radius * self.radius)
    }
}

impl<D: Space> Near<D> {
    #[inline(always)]
    fn in_space<E: Space>(self) -> Near<E> {
        Near { distance: self.distance, normal: in_space(self.normal), on_a: in_space(self.on_a) }
    }

    /// The same gap, if a's origin is at `origin`.
    #[inline(always)]
    pub fn at(&self, origin: DVec3) -> Gap {
        Gap { distance: self.distance.into(), normal: lift(self.normal), point_a: origin + lift(self.on_a) }
    }
}

/// A vector as another type, with zero for an axis that it lacks.
#[inline(always)]
fn in_space<V: Vector, W: Vector>(vector: V) -> W {
    W::from_fn(|axis| if axis < V::AXES { vector[axis] } else { 0.0 })
}

/// A vector in the plane, turned a quarter anticlockwise.
#[inline(always)]
pub fn left_of<V: Vector>(vector: V) -> V {
    V::from_fn(|axis| if axis == 0 { -vector[1] } else { vector[0] })
}

/// Clamps to between `-half` and `half`. The NaN of parallel lines becomes the first.
#[inline(always)]
fn within(half: f32, place: f32) -> f32 {
    least(most(place, -half), half)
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
