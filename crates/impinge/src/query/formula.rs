//! Pairs whose gap is a short formula. Each gets its own copy of it, with nothing left to decide at run time.

use crate::convex::{Gap, formula_gap};
use crate::shape::{Form, Geometry, Placed};
use crate::space::Vector;
use crate::tolerance;

/// The gap between two shapes, if a formula has it, and a length that is well above their tolerance.
#[inline(always)]
pub fn by_formula<D: Geometry>(a: &Placed<D>, b: &Placed<D>) -> Option<(Gap, f64)> {
    let exchanged = match (&a.shape.0, &b.shape.0) {
        (Form::Ball { .. }, _) => false,
        (_, Form::Ball { .. }) => true,
        // One order, whichever was named first.
        (Form::Capsule { .. }, Form::Capsule { .. }) if a.frame.origin[0] != b.frame.origin[0] => {
            a.frame.origin[0] > b.frame.origin[0]
        }
        _ => return None,
    };
    let (first, second) = std::hint::select_unpredictable(exchanged, (b, a), (a, b));
    let (gap, size) = match (&first.shape.0, &second.shape.0) {
        (Form::Ball { .. }, Form::Ball { .. }) => in_order(first, second),
        (Form::Ball { .. }, Form::Box { .. }) => in_order(first, second),
        (Form::Ball { .. }, Form::Capsule { .. }) => in_order(first, second),
        (Form::Capsule { .. }, Form::Capsule { .. }) => in_order(first, second),
        _ => None,
    }?;
    let room = tolerance::beyond_doubt(size as f32, a.frame.origin.abs().max_element());
    Some((gap.reversed_if(exchanged), room.into()))
}

#[inline(always)]
fn in_order<D: Geometry>(first: &Placed<D>, second: &Placed<D>) -> Option<(Gap, f64)> {
    let (a, b) = (first.envelope_inline(), second.envelope_inline());
    Some((formula_gap(&a, &b)?, (a.size + a.radius) + (b.size + b.radius)))
}
