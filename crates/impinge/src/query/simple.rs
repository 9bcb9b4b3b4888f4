//! From placed shapes straight to the formulas for the common pairs.

use std::hint::select_unpredictable;

use crate::convex::lower;
use crate::convex::quick::{Form as Kind, Pair, Simple};
use crate::shape::{Form, Geometry, Placed};
use crate::space::Vector;
use crate::tolerance;

impl<'a, D: Geometry> Placed<'a, D> {
    /// `None` unless it is convex.
    #[inline(always)]
    pub(super) fn simple(&self) -> Option<Simple<'a, D>> {
        let (axes, scale) = (self.frame.basis, self.frame.scale);
        let (form, radius, size) = match &self.shape.0 {
            Form::Ball { radius } => (Kind::Point, radius * scale[0], 0.0),
            Form::Capsule { half_height, radius } => {
                let size = (half_height - radius) * scale[1];
                (Kind::Segment { end: axes[1] * size }, radius * scale[0], size)
            }
            Form::Box { half } => (Kind::Box { axes, half: *half * scale }, 0.0, (*half * scale).max_element()),
            Form::Cylinder { half_height, radius } => {
                let (half_height, radius) = (half_height * scale[1], radius * scale[0]);
                (Kind::Cylinder { axis: axes[1], half_height, radius }, 0.0, half_height + radius)
            }
            Form::Hull(polytope) => {
                let (hull, bounds) = (&polytope.hull, &polytope.bounds);
                let centre = self.frame.rotate(lower::<D::Vector>(hull.centre) * scale);
                (Kind::Hull { hull, axes, scale, centre }, 0.0, (bounds.max.max(-bounds.min) * scale).max_element())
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

/// As [`by_kind`], and the same whichever was named first. `None` if they are too alike to tell.
#[inline(always)]
pub fn in_order<'p, 'a, D: Geometry>(a: &'p Placed<'a, D>, b: &'p Placed<'a, D>) -> Option<Ordered<'p, 'a, D>> {
    // The formula for two balls is its own mirror image.
    if a.rank() != b.rank() || a.rank() == 0 {
        return Some(by_kind(a, b));
    }
    let axis = (0..D::AXES).find(|axis| a.frame.origin[*axis] != b.frame.origin[*axis])?;
    Some(select_unpredictable(a.frame.origin[axis] > b.frame.origin[axis], (b, a, true), (a, b, false)))
}

/// Two convex shapes, in order. `slack` is as for [`Pair::new`].
#[inline(always)]
pub fn pair<'a, D: Geometry>(a: &Placed<'a, D>, b: &Placed<'a, D>, slack: f32) -> Option<Pair<'a, D>> {
    Some(Pair::new(a.simple()?, b.simple()?, b.frame.origin - a.frame.origin, slack))
}

/// More than what two nearby shapes' coordinates add to their tolerance.
#[inline(always)]
pub fn spacing<D: Geometry>(shape: &Placed<D>) -> f32 {
    shape.frame.origin.abs().max_element() * tolerance::BOUNDS_SLACK
}

/// `with_pair!(a, b, |pair| option)` for two shapes in order. Each arm compiles to its own formula, with nothing left
/// to decide at run time.
macro_rules! with_pair {
    ($a:ident, $b:ident, |$pair:ident| $answer:expr) => {{
        use $crate::shape::Form::{Ball, Box, Capsule, Hull};
        macro_rules! answer {
            () => {
                match $crate::query::simple::pair($a, $b, $crate::query::simple::spacing($a)) {
                    Some($pair) => $answer,
                    None => None,
                }
            };
        }
        match (&$a.shape.0, &$b.shape.0) {
            (Ball { .. }, Ball { .. }) => answer!(),
            (Ball { .. }, Capsule { .. }) => answer!(),
            (Ball { .. }, Box { .. }) => answer!(),
            (Capsule { .. }, Capsule { .. }) => answer!(),
            (Capsule { .. }, Box { .. }) => answer!(),
            (Box { .. }, Box { .. }) => answer!(),
            (_, Hull(_)) if D::AXES == 3 => None,
            _ => answer!(),
        }
    }};
}
pub(super) use with_pair;

/// `with_simple!(shape, |simple| option)` does the same for one shape.
macro_rules! with_simple {
    ($shape:ident, |$simple:ident| $answer:expr) => {{
        use $crate::shape::Form::{Ball, Box, Capsule, Cylinder};
        macro_rules! answer {
            () => {
                match $shape.simple() {
                    Some($simple) => $answer,
                    None => None,
                }
            };
        }
        match &$shape.shape.0 {
            Ball { .. } => answer!(),
            Capsule { .. } => answer!(),
            Box { .. } => answer!(),
            Cylinder { .. } if D::AXES == 3 => answer!(),
            _ => answer!(),
        }
    }};
}
pub(super) use with_simple;
