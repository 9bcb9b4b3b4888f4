//! Whether two shapes overlap.

use super::aligned::aligned_boxes;
use super::shell::buried;
use super::simple::{Ordered, as_named, by_kind, pair};
use super::{Leaf, Scope};
use crate::convex;
use crate::shape::{Concave, Form, Geometry, Placed};
use crate::tree::STOP;

#[inline(always)]
pub fn overlaps<D: Geometry>(ordered: Ordered<D>) -> bool {
    if let Some(answer) = wide(ordered.1, ordered.0) {
        return answer;
    }
    if let Some(pair) = pair(ordered.0, ordered.1)
        && let Some(answer) = pair.overlap()
    {
        return answer;
    }
    let [a, b] = as_named(ordered);
    in_general(a, b)
}

#[inline(never)]
fn in_general<D: Geometry>(a: &Placed<D>, b: &Placed<D>) -> bool {
    if let Some((a, b)) = aligned_boxes(a, b) {
        return a.overlaps(&b);
    }
    let slack = a.tolerance(b);
    if a.shape.is_convex() && b.shape.is_convex() {
        return convex::searched_overlap(&a.envelope(), &b.envelope(), slack);
    }
    let visit = &mut |a: &Leaf<D>, b: &Leaf<D>, limit| {
        if pieces_overlap(a, b, slack) || buried(a, b, slack).is_some() { STOP } else { limit }
    };
    a.each_leaf_pair(b, Scope::Touching, 0.0, visit) < 0.0
}

/// A wide kernel's answer, where that is the whole answer.
#[inline(always)]
fn wide<D: Geometry>(a: &Placed<D>, b: &Placed<D>) -> Option<bool> {
    let Form::Concave(concave) = &a.shape.0 else { return None };
    concave.wide_overlap(&a.frame, b).filter(|overlaps| *overlaps || !concave.is_shell())
}

fn pieces_overlap<D: Geometry>(a: &Leaf<D>, b: &Leaf<D>, slack: f64) -> bool {
    if a.placed.shape.is_convex() && b.placed.shape.is_convex() {
        let (first, second, _) = by_kind(&a.placed, &b.placed);
        let found = pair(first, second).and_then(|pair| pair.with_slack(slack as f32).overlap());
        return found.unwrap_or_else(|| convex::searched_overlap(&a.placed.envelope(), &b.placed.envelope(), slack));
    }
    let wide = |a: &Leaf<D>, b: &Leaf<D>| a.concave()?.wide_overlap_by(&a.placed.frame, &b.placed, slack);
    wide(a, b).or_else(|| wide(b, a)).unwrap_or_else(|| {
        a.each_piece_pair(b, Scope::Touching, 0.0, &mut |a, b, limit| {
            if convex::overlap(&a.convex, &b.convex, slack) { STOP } else { limit }
        }) < 0.0
    })
}
