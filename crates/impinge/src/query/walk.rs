//! The one walk through shapes that are made of pieces: first to a compound's members, then to their pieces.
//!
//! A visitor takes the limit so far and returns the limit from then on, or [`STOP`](crate::tree::STOP), and each walk
//! returns the last limit.

use super::piece::{Label, Piece, axes_of, to_local};
use super::seams::Seams;
use crate::aabb::Aabb;
use crate::convex::{Convex, DVec3, Gap, lift, lower, magnitude};
use crate::frame::Frame;
use crate::shape::{Concave, Form, Gaps, Geometry, Placed, VisitPiece};
use crate::space::{Space, Vector};
use crate::tolerance;
use crate::tree::{Path, Region, Tree, Vicinity};

/// What a walk looks for around a convex shape.
#[derive(Clone, Copy)]
pub enum Scope {
    /// What it touches.
    Touching,
    /// What it runs into along a unit direction. The limit is how far it goes.
    Along(DVec3),
    /// What is near it. The limit is how near.
    Near,
}

impl Scope {
    /// The same, as the other shape sees it.
    fn reversed(self) -> Self {
        if let Self::Along(direction) = self { Self::Along(-direction) } else { self }
    }
}

/// A search in a shape's own space, around a box. Limits stay lengths in the world.
pub struct LocalSearch<'a, D: Space> {
    pub centre: D::Vector,
    pub half: D::Vector,
    pub scale: D::Vector,
    pub scope: Scope,
    /// What the box is around, in the world, and by how much it must grow to cover rounding.
    pub around: &'a Convex<'a>,
    pub slack: f64,
}

impl<'a, D: Geometry> LocalSearch<'a, D> {
    #[inline(always)]
    fn new(frame: &Frame<D>, bounds: Aabb<D>, around: &'a Convex<'a>, scope: Scope) -> Self {
        let (axes, from) = (axes_of(frame), around.centre - lift(frame.origin));
        let reach = (bounds.max.max(-bounds.min) * frame.scale + frame.origin.abs()).max_element();
        let slack = f64::from(2.0 * tolerance::BOUNDS_SLACK) * (magnitude(from) + around.size + f64::from(reach));
        let (mut centre, mut half) = (D::Vector::ZERO, D::Vector::ZERO);
        for (axis, (back, front)) in around.spans(&axes.0).into_iter().enumerate().take(D::AXES) {
            centre[axis] = (axes.0[axis].dot(from) + 0.5 * (back + front)) as f32;
            half[axis] = (0.5 * (front - back) + slack) as f32;
        }
        let scope = if let Scope::Along(direction) = scope { Scope::Along(to_local(frame, direction)) } else { scope };
        Self { centre: centre / frame.scale, half: half / frame.scale, scale: frame.scale, scope, around, slack }
    }

    pub fn region(&self) -> Region<D> {
        Region::new(&Aabb::around(self.centre, self.half))
    }

    pub fn path(&self, direction: DVec3) -> Path<D> {
        Path::swept(self.centre, self.half, lower(direction))
    }

    pub fn vicinity(&self) -> Vicinity<D> {
        Vicinity::new(self.centre, self.half).scaled(self.scale)
    }

    pub fn visit(&self, tree: &Tree<D>, limit: f32, visit: &mut dyn FnMut(u32, f32) -> f32) {
        match self.scope {
            Scope::Touching => tree.visit(&self.region(), limit, visit),
            Scope::Along(direction) => tree.visit(&self.path(direction), limit, visit),
            Scope::Near => tree.visit(&self.vicinity(), limit, visit),
        }
    }
}

/// A shape that is not a compound, or a member of one.
#[derive(Clone, Copy)]
pub struct Leaf<'a, D: Geometry> {
    pub placed: Placed<'a, D>,
    /// The compound's child.
    pub part: Option<u32>,
}

type VisitLeaves<'v, 'a, 'b, D> = dyn FnMut(&Leaf<'a, D>, &Leaf<'b, D>, f32) -> f32 + 'v;

impl<'a, D: Geometry> Placed<'a, D> {
    /// Visits the leaves that may be in the scope of the shape that `around` makes.
    #[inline]
    pub(crate) fn each_leaf<'c>(
        &self,
        around: impl FnOnce() -> Convex<'c>,
        scope: Scope,
        mut limit: f32,
        visit: &mut dyn FnMut(&Leaf<'a, D>, f32) -> f32,
    ) -> f32 {
        let Form::Compound(compound) = &self.shape.0 else { return visit(&Leaf { placed: *self, part: None }, limit) };
        LocalSearch::new(&self.frame, compound.tree.bounds(), &around(), scope).visit(
            &compound.tree,
            limit,
            &mut |index, _| {
                let member = &compound.members[index as usize];
                // A scale that shears a member was refused when it was set.
                if let Ok(placed) = member.within(&self.frame) {
                    limit = visit(&Leaf { placed, part: Some(member.part) }, limit);
                }
                limit
            },
        );
        limit
    }

    /// Visits the pairs of this shape's and another's leaves that may be in scope, as this one sees it.
    pub(crate) fn each_leaf_pair<'b>(
        &self,
        other: &Placed<'b, D>,
        scope: Scope,
        limit: f32,
        visit: &mut VisitLeaves<'_, 'a, 'b, D>,
    ) -> f32 {
        self.each_leaf(|| other.envelope(), scope.reversed(), limit, &mut |a, limit| {
            other.each_leaf(|| a.placed.envelope(), scope, limit, &mut |b, limit| visit(a, b, limit))
        })
    }
}

impl<'a, D: Geometry> Leaf<'a, D> {
    #[inline]
    pub fn concave(&self) -> Option<&'a D::Concave> {
        if let Form::Concave(concave) = &self.placed.shape.0 { Some(concave) } else { None }
    }

    /// Visits the pieces that may be in the scope of a convex shape.
    pub fn each_piece(&self, around: &Convex, scope: Scope, mut limit: f32, visit: &mut VisitPiece<'_, 'a>) -> f32 {
        let Some(concave) = self.concave() else { return visit(&self.whole(), limit) };
        let search = LocalSearch::new(&self.placed.frame, concave.bounds(), around, scope);
        concave.each_piece(&self.placed.frame, &search, limit, &mut |piece, _| {
            limit = match self.part {
                Some(_) => visit(&self.own(piece), limit),
                None => visit(piece, limit),
            };
            limit
        });
        limit
    }

    /// Visits the pairs of this leaf's and another's pieces that may be in scope, as this one sees it.
    pub fn each_piece_pair<'b>(
        &self,
        other: &Leaf<'b, D>,
        scope: Scope,
        limit: f32,
        visit: &mut dyn FnMut(&Piece<'a>, &Piece<'b>, f32) -> f32,
    ) -> f32 {
        if let (Scope::Touching, Some(own), Some(theirs)) = (scope, self.concave(), other.concave()) {
            let mut limit = limit;
            let visit = &mut |a: &Piece<'static>, b: &Piece<'static>| {
                limit = visit(&self.own(a), &other.own(b), limit);
                limit >= 0.0
            };
            if own.wide_pairs(&self.placed.frame, theirs, &other.placed.frame, visit) {
                return limit;
            }
        }
        // Each piece of the first is looked up in the second, so the first is the convex one, or else the smaller.
        if self.placed.shape.is_convex() {
            let a = self.whole();
            return other.each_piece(&a.convex, scope, limit, &mut |b, limit| visit(&a, b, limit));
        }
        let weight = |shape: &Placed<D>| shape.extent().1.max_element();
        if !other.placed.shape.is_convex() && weight(&self.placed) <= weight(&other.placed) {
            self.each_piece(&other.placed.envelope(), scope.reversed(), limit, &mut |a, limit| {
                other.each_piece(&a.convex, scope, limit, &mut |b, limit| visit(a, b, limit))
            })
        } else if other.placed.shape.is_convex() {
            let b = other.whole();
            self.each_piece(&b.convex, scope.reversed(), limit, &mut |a, limit| visit(a, &b, limit))
        } else {
            other.each_piece(&self.placed.envelope(), scope, limit, &mut |b, limit| {
                self.each_piece(&b.convex, scope.reversed(), limit, &mut |a, limit| visit(a, b, limit))
            })
        }
    }

    /// Visits the pairs of pieces that overlap or all but touch, with their gaps, if a wide kernel can find them.
    pub fn each_wide_gap<'b>(
        &self,
        other: &Leaf<'b, D>,
        wanted: Gaps,
        visit: &mut dyn FnMut(&Piece<'a>, &Piece<'b>, &Gap),
    ) -> bool {
        match (self.concave(), other.concave()) {
            (Some(concave), None) if D::AXES == 3 => {
                let b = other.whole();
                concave.wide_gaps(&self.placed.frame, &other.placed, wanted, &mut |a, gap| visit(&self.own(a), &b, gap))
            }
            (None, Some(_)) => other.each_wide_gap(self, wanted, &mut |b, a, gap| visit(a, b, &gap.reversed())),
            _ => false,
        }
    }

    /// What a hit says about it as a whole.
    #[inline]
    pub fn label(&self) -> Label {
        Label { part: self.part, ..Label::default() }
    }

    /// A piece of its shape, named as part of the compound that it may be in.
    #[inline]
    fn own(&self, piece: &Piece<'a>) -> Piece<'a> {
        Piece { label: Label { part: self.part.or(piece.label.part), ..piece.label }, ..*piece }
    }

    /// A convex leaf as its one piece.
    #[inline]
    fn whole(&self) -> Piece<'a> {
        Piece { convex: self.placed.envelope(), label: self.label(), seams: Seams::None }
    }
}
