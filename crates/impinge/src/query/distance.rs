//! The gap between two shapes.

use super::shell::buried;
use super::simple::{Ordered, as_named, pair, sign};
use super::{Label, Scope, Separation};
use crate::convex::quick::Near;
use crate::convex::{Gap, gap, larger, lower, searched_gap, smaller};
use crate::shape::{Form, Gaps, Geometry, Placed};
use crate::space::{least, most};
use crate::tolerance::DOUBT;

#[inline(always)]
pub fn distance<D: Geometry>(ordered @ (first, second, exchanged): Ordered<D>, reach: f32) -> Option<Separation<D>> {
    // The formula for two balls is its own mirror image. Other shapes on one spot may have no order.
    let has_order = matches!(first.shape.0, Form::Ball { .. }) || first.frame.origin != second.frame.origin;
    let Some(pair) = pair(first, second).filter(|_| has_order) else { return in_general(ordered, reach) };
    if let Some((Near { distance, normal, on_a }, on_b)) = pair.apart() {
        let (point_a, point_b) = if exchanged { (on_b, on_a) } else { (on_a, on_b) };
        let (point_a, point_b) = (first.frame.origin + point_a, first.frame.origin + point_b);
        return (distance <= reach).then_some(Separation {
            distance,
            point_a,
            point_b,
            normal: normal * sign(exchanged),
        });
    }
    let Some(near) = pair.gap(reach, None) else { return in_general(ordered, reach) };
    let near = near.filter(|near| near.distance <= reach)?;
    let (distance, sign) = (most(near.distance, 0.0), sign(exchanged));
    let on_first = near.on_a + near.normal * (0.5 * least(near.distance, 0.0));
    let point = |share: f32| first.frame.origin + (on_first + near.normal * (distance * share));
    Some(Separation {
        distance,
        point_a: point(0.5 - 0.5 * sign),
        point_b: point(0.5 + 0.5 * sign),
        normal: near.normal * sign,
    })
}

#[inline(never)]
fn in_general<D: Geometry>(ordered: Ordered<D>, reach: f32) -> Option<Separation<D>> {
    let [a, b] = as_named(ordered);
    let gap = if a.shape.is_convex() && b.shape.is_convex() {
        searched_gap(&a.envelope(), &b.envelope(), with_rounding(reach))
    } else {
        between_pieces(a, b, reach)
    }?;
    // Shapes that overlap share the point midway between their deepest points.
    let (distance, point_a) = (width(&gap), gap.point_a + gap.normal * (0.5 * smaller(gap.distance, 0.0)));
    let point_b = point_a + gap.normal * larger(gap.distance, 0.0);
    let (point_a, point_b, normal) = (lower(point_a), lower(point_b), lower(gap.normal));
    (distance <= reach).then_some(Separation { distance, point_a, point_b, normal })
}

/// A limit that lets through every distance that rounds to `reach`.
#[inline]
pub fn with_rounding(reach: f32) -> f64 {
    reach.next_up().into()
}

/// The distance that users see.
#[inline]
pub fn width(gap: &Gap) -> f32 {
    larger(gap.distance, 0.0) as f32
}

fn between_pieces<D: Geometry>(a: &Placed<D>, b: &Placed<D>, reach: f32) -> Option<Gap> {
    let slack = a.tolerance(b);
    let mut best: Option<(Gap, [Label; 2])> = None;
    let mut offer = |gap: Gap, labels: [Label; 2], limit: f32| {
        if best.is_none_or(|(old, old_labels)| (gap.distance, labels) < (old.distance, old_labels)) {
            best = Some((gap, labels));
        }
        limit.min(width(&gap))
    };
    a.each_leaf_pair(b, Scope::Near, reach, &mut |a, b, limit| match buried(a, b, slack) {
        Some(gap) => offer(gap, [a.label(), b.label()], limit),
        None => {
            // Of pieces that clearly overlap the deepest counts, and searching each one's depth would be slow.
            let (deep, mut is_deep) = (Gaps { limit: -DOUBT * slack, finds_seams: false }, false);
            a.each_wide_gap(b, deep, &mut |a, b, gap| is_deep = offer(*gap, [a.label, b.label], limit) == 0.0);
            if is_deep {
                return 0.0;
            }
            a.each_piece_pair(b, Scope::Near, limit, &mut |a, b, limit| {
                gap(&a.convex, &b.convex, with_rounding(limit))
                    .map_or(limit, |gap| offer(gap, [a.label, b.label], limit))
            })
        }
    });
    best.map(|(gap, _)| gap)
}
