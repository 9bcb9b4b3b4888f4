//! From placed shapes straight to the formulas for the common pairs.

use std::hint::select_unpredictable;

use crate::convex::quick::{Form as Kind, NOTHING, Pair, PlacedHull, Simple};
use crate::shape::{Form, Geometry, Placed};
use crate::space::Vector;
use crate::tolerance;

impl<'a, D: Geometry> Placed<'a, D> {
    /// `None` unless it is convex.
    #[inline(always)]
    pub(super) fn simple(&self) -> Option<Simple<'a, D>> {
        let (axes, scale) = (self.frame.basis, self.frame.scale);
        let (form, radius, size) = match &self.shape.0 {
            Form::Ball { radius } => (Kind::Point, radius * scale[0], NOTHING),
            Form::Capsule { half_height, radius } => {
                let size = (half_height - radius) * scale[1];
                (Kind::Segment { end: axes[1] * size, axis: axes[1] }, radius * scale[0], size)
            }
            Form::Box { half } => (Kind::Box { axes, half: *half * scale }, NOTHING, (*half * scale).max_element()),
            Form::Cylinder { half_height, radius } => {
                let (half_height, radius) = (half_height * scale[1], radius * scale[0]);
                (Kind::Cylinder { axis: axes[1], half_height, radius }, NOTHING, half_height + radius)
            }
            Form::Hull(polytope) => {
                let hull = &polytope.hull;
                let centre = if D::AXES == 2 { -D::Vector::ZERO } else { self.frame.rotate(polytope.centre * scale) };
                (Kind::Hull(PlacedHull { hull, axes, scale, centre }), NOTHING, (polytope.reach * scale).max_element())
            }
            Form::Concave(_) | Form::Compound(_) => return None,
        };
        Some(Simple { form, radius, size })
    }

    /// Its place in the order in which the formulas take shapes.
    #[inline(always)]
    fn rank(&self) -> u8 {
        match self.shape.0 {
            Form::Ball { .. } => 0,
            Form::Capsule { .. } => 1,
            Form::Box { .. } => 2,
            Form::Cylinder { .. } => 3,
            Form::Hull(_) => 4,
            Form::Concave(_) => 5,
            Form::Compound(_) => 6,
        }
    }
}

/// Two shapes in the order that the formulas take, and whether that exchanged them.
pub type Ordered<'p, 'a, D> = (&'p Placed<'a, D>, &'p Placed<'a, D>, bool);

#[inline(always)]
pub fn by_kind<'p, 'a, D: Geometry>(a: &'p Placed<'a, D>, b: &'p Placed<'a, D>) -> Ordered<'p, 'a, D> {
    if a.rank() > b.rank() { (b, a, true) } else { (a, b, false) }
}

/// As [`by_kind`], and the same whichever was named first, unless they are of one kind and on one spot.
#[inline(always)]
pub fn in_order<'p, 'a, D: Geometry>(a: &'p Placed<'a, D>, b: &'p Placed<'a, D>) -> Ordered<'p, 'a, D> {
    if a.rank() != b.rank() {
        return by_kind(a, b);
    }
    let axis = (0..D::AXES).find(|axis| a.frame.origin[*axis] != b.frame.origin[*axis]).unwrap_or(0);
    select_unpredictable(a.frame.origin[axis] > b.frame.origin[axis], (b, a, true), (a, b, false))
}

/// Two shapes as they were named.
#[inline(always)]
pub fn as_named<'p, 'a, D: Geometry>((first, second, exchanged): Ordered<'p, 'a, D>) -> [&'p Placed<'a, D>; 2] {
    if exchanged { [second, first] } else { [first, second] }
}

/// Minus one if two shapes were exchanged, and otherwise one.
#[inline(always)]
pub fn sign(exchanged: bool) -> f32 {
    f32::from_bits(1f32.to_bits() | u32::from(exchanged) << 31)
}

/// Two shapes in order, if there may be a formula for them.
#[inline(always)]
pub fn pair<'a, D: Geometry>(a: &Placed<'a, D>, b: &Placed<'a, D>) -> Option<Pair<'a, D>> {
    if !b.shape.is_convex() || (D::AXES == 3 && a.rank() > 1 && b.rank() > 2) {
        return None;
    }
    // More than what the coordinates of two nearby shapes add to their tolerance.
    let slack = a.frame.origin.abs().max_element() * tolerance::BOUNDS_SLACK;
    Some(Pair::new(a.simple()?, b.simple()?, b.frame.origin - a.frame.origin, slack))
}
