//! The inside of a solid mesh, which none of its triangles holds.

use super::{Leaf, Scope};
use crate::convex::{DVec3, Gap, lift, lower};
use crate::shape::{Concave, Geometry};
use crate::tree::STOP;

/// The way out for a leaf that has a piece's centre inside the other, if either is a solid mesh.
#[inline]
pub fn buried<D: Geometry>(a: &Leaf<D>, b: &Leaf<D>, slack: f64) -> Option<Gap> {
    let is_shell = |leaf: &Leaf<D>| leaf.concave().is_some_and(Concave::is_shell);
    let b_in_a = if is_shell(a) { inside(a, b, slack) } else { None };
    b_in_a.or_else(|| if is_shell(b) { inside(b, a, slack).map(|gap| gap.reversed()) } else { None })
}

fn inside<D: Geometry>(solid: &Leaf<D>, other: &Leaf<D>, slack: f64) -> Option<Gap> {
    let (shell, frame) = (solid.concave()?, &solid.placed.frame);
    let envelope = other.placed.envelope();
    let way_out = |point: DVec3| {
        let point = Some(lower(point)).filter(|point| shell.contains(frame, *point))?;
        let surface = shell.wide_closest_point(frame, point, f32::INFINITY)??;
        let (point_a, normal) = (lift(surface.point), -lift(surface.normal));
        let distance = (envelope.extreme(-normal) - point_a).dot(normal);
        (f64::from(surface.distance) > slack).then_some(Gap { distance, normal, point_a })
    };
    // Two solids can share their whole surface.
    let middle = lower(envelope.centre);
    let shares_middle =
        other.concave().is_some_and(|twin| twin.is_shell() && twin.contains(&other.placed.frame, middle));
    let mut found = if shares_middle { way_out(envelope.centre) } else { None };
    if found.is_none() {
        other.each_piece(&solid.placed.envelope(), Scope::Touching, 0.0, &mut |piece, limit| {
            found = way_out(piece.convex.centre);
            if found.is_some() { STOP } else { limit }
        });
    }
    found
}
