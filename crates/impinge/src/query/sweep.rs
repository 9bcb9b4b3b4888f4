//! One shape moved at another.

use super::aligned::aligned_boxes;
use super::pressed::Pressed;
use super::shell::buried;
use super::simple::{Ordered, as_named, by_kind, pair, sign};
use super::{Label, Leaf, Piece, Scope, keep_nearest};
use crate::convex::{Convex, DVec3, Impact, cast, gap, lift, searched_cast};
use crate::hit::Hit;
use crate::shape::{Concave, Form, Geometry, Placed};
use crate::space::most;
use crate::tolerance;
use crate::tree::STOP;

#[inline(always)]
pub fn sweep<D: Geometry>(ordered: Ordered<D>, direction: D::Vector, length: f32) -> Option<Hit<D>> {
    let [a, b] = as_named(ordered);
    if let Form::Concave(concave) = &ordered.1.shape.0
        && !(ordered.2 || concave.is_shell())
        && concave.has_wide_sweep(a)
    {
        return concave.wide_sweep(&b.frame, a, direction, length);
    }
    if aligned_boxes(ordered.0, ordered.1).is_some() {
        return by_exact_rule(a, direction, length, b);
    }
    match quickly(ordered, direction, length, None) {
        Some(Some(hit)) => Some(hit),
        Some(None) => None,
        None => in_general(a, direction, length, b),
    }
}

/// `slack` is the tolerance of the compounds that the two are members of.
#[inline(always)]
fn quickly<D: Geometry>(
    (first, second, exchanged): Ordered<D>,
    direction: D::Vector,
    length: f32,
    slack: Option<f32>,
) -> Option<Option<Hit<D>>> {
    let (sign, moves) = (sign(exchanged), 0.5 + 0.5 * sign(exchanged));
    let pair = pair(first, second)?;
    let Some(near) = slack.map_or(pair, |slack| pair.with_slack(slack)).cast(direction * sign, length)? else {
        return Some(None);
    };
    let point = first.frame.origin + (direction * (near.distance * moves) + near.on_a);
    Some(Some(Hit::new(near.distance + 0.0, point, near.normal * -sign)))
}

#[inline(never)]
fn in_general<D: Geometry>(a: &Placed<D>, direction: D::Vector, length: f32, b: &Placed<D>) -> Option<Hit<D>> {
    let slack = a.tolerance(b);
    if a.shape.is_convex() && b.shape.is_convex() {
        let impact = searched_cast(&a.envelope(), lift(direction), length, &b.envelope(), slack)?;
        return Some(Label::default().hit(&impact));
    }
    let mut best: Option<Hit<D>> = None;
    a.each_leaf_pair(b, Scope::Along(lift(direction)), length, &mut |a, b, limit| {
        let Some(hit) = between_leaves(a, direction, limit, b, slack) else { return limit };
        let limit = keep_nearest(&mut best, hit);
        if hit.started_inside { STOP } else { limit }
    });
    if !best?.started_inside {
        return best;
    }
    // The way out of one piece may lead into the next.
    let mut pressed = Pressed::new(slack);
    pressed.gather(a, b, slack);
    let Some((deepest, label)) = pressed.deepest else { return best };
    let point = deepest.point - deepest.normal * (0.5 * deepest.depth);
    Some(label.hit(&Impact { distance: 0.0, point, normal: -deepest.normal, started_inside: true }))
}

/// Makes a sweep of unrotated boxes agree with their exact rule, at the start and where it stops.
#[inline(never)]
fn by_exact_rule<D: Geometry>(a: &Placed<D>, direction: D::Vector, length: f32, b: &Placed<D>) -> Option<Hit<D>> {
    let hit = quickly((a, b, false), direction, length, None).unwrap_or_else(|| in_general(a, direction, length, b));
    let overlaps_at = |distance: f32| {
        let mut moved = *a;
        moved.frame.origin += direction * distance;
        aligned_boxes(&moved, b).is_some_and(|(a, b)| a.overlaps(&b))
    };
    if overlaps_at(0.0) {
        return hit.filter(|hit| hit.started_inside).or_else(|| {
            let gap = gap(&a.envelope(), &b.envelope(), f64::INFINITY)?;
            Some(Label::default().hit(&Impact::from_inside(&gap)))
        });
    }
    let mut hit = Hit { started_inside: false, ..hit? };
    let mut step = most(hit.distance * f32::EPSILON, f32::MIN_POSITIVE);
    while overlaps_at(hit.distance) {
        (hit.distance, step) = (most(hit.distance - step, 0.0), 2.0 * step);
    }
    Some(hit)
}

fn between_leaves<D: Geometry>(
    a: &Leaf<D>,
    direction: D::Vector,
    length: f32,
    b: &Leaf<D>,
    slack: f64,
) -> Option<Hit<D>> {
    let ordered = by_kind(&a.placed, &b.placed);
    if let Some(found) = quickly(ordered, direction, length, Some(slack as f32)) {
        return found.map(|hit| Hit { part: b.part, ..hit });
    }
    if let Some(gap) = buried(a, b, slack) {
        return Some(b.label().hit(&Impact::from_inside(&gap)));
    }
    if let Some(concave) = b.concave().filter(|it| it.has_wide_sweep(&a.placed)) {
        let found = concave.wide_sweep(&b.placed.frame, &a.placed, direction, length);
        return found.map(|hit| Hit { part: b.part.or(hit.part), ..hit });
    }
    if let Some(concave) = a.concave().filter(|it| it.has_wide_sweep(&b.placed)) {
        let found = concave.wide_sweep(&a.placed.frame, &b.placed, -direction, length);
        return found.map(|hit| {
            let turned = Hit::new(hit.distance, hit.point + direction * hit.distance, -hit.normal);
            Hit { part: b.part, started_inside: hit.started_inside, ..turned }
        });
    }

    let direction = lift(direction);
    let mut best: Option<(Impact, (f32, bool, Label, Label))> = None;
    a.each_piece_pair(b, Scope::Along(direction), length, &mut |mover, target, limit| {
        let Some(mut impact) = cast(&mover.convex, direction, limit, &target.convex, slack) else { return limit };
        if impact.started_inside {
            best = Some((impact, (0.0, false, target.label, mover.label)));
            return STOP;
        }
        let motion = direction * impact.distance;
        let on_target = b.mend_impact(target, &mover.convex.moved(motion), direction, &impact, slack);
        let from_target = Impact { point: impact.point - motion, normal: -impact.normal, ..impact };
        let on_mover = a.mend_impact(mover, &target.convex.moved(-motion), -direction, &from_target, slack);
        let mended = on_target.or(on_mover.map(|normal| -normal));
        impact.normal = mended.unwrap_or(impact.normal);
        let rank = (impact.distance as f32, mended.is_some(), target.label, mover.label);
        if best.is_none_or(|(_, old)| rank < old) {
            best = Some((impact, rank));
        }
        rank.0
    });
    best.map(|(impact, (_, _, label, _))| label.hit(&impact))
}

impl<D: Geometry> Leaf<'_, D> {
    /// The normal to use if an impact on a piece is on a seam, where it ties with one on the neighbour.
    ///
    /// `mover` stands where it stopped.
    pub fn mend_impact(
        &self,
        piece: &Piece,
        mover: &Convex,
        direction: DVec3,
        impact: &Impact,
        slack: f64,
    ) -> Option<DVec3> {
        let concave = self.concave().filter(|_| self.is_seam(piece, impact.point, impact.normal, slack))?;
        let (face, _) = concave.face_under(&self.placed.frame, piece, mover);
        Some(if face.dot(direction) < -tolerance::SLIDING { face } else { impact.normal })
    }
}
