//! The exact rule for two unrotated boxes.

use crate::aabb::Aabb;
use crate::shape::{Form, Geometry, Placed};

/// The bounds of both, in `f32` as a game would work them out, if both are unrotated boxes.
#[inline(always)]
pub fn aligned_boxes<D: Geometry>(a: &Placed<D>, b: &Placed<D>) -> Option<(Aabb<D>, Aabb<D>)> {
    let (Form::Box { half: half_a }, Form::Box { half: half_b }) = (&a.shape.0, &b.shape.0) else { return None };
    let bounds = |shape: &Placed<D>, half: D::Vector| Aabb::around(shape.frame.origin, shape.frame.scale * half);
    (a.frame.is_unrotated() && b.frame.is_unrotated()).then(|| (bounds(a, *half_a), bounds(b, *half_b)))
}
