//! Shapes made of shapes.

use super::{Form, Geometry, Placed, Shape};
use crate::aabb::Aabb;
use crate::frame::Frame;
use crate::pose::Pose;
use crate::tree::Tree;
use crate::{Error, Result, limits};

#[derive(Debug)]
pub struct Compound<D: Geometry> {
    /// As they were given.
    pub children: Vec<(Shape<D>, Pose<D>)>,
    /// The same, with compounds among them taken apart.
    pub members: Vec<Member<D>>,
    /// Over the members.
    pub tree: Tree<D>,
    nesting: usize,
}

/// A shape in a compound that is not itself a compound.
#[derive(Debug)]
pub struct Member<D: Geometry> {
    pub shape: Shape<D>,
    pub frame: Frame<D>,
    /// The child that it is, or that it came from.
    pub part: u32,
}

impl<D: Geometry> Compound<D> {
    pub fn new(children: Vec<(Shape<D>, Pose<D>)>) -> Result<Self> {
        if children.is_empty() {
            return Err(Error::BadShape("a compound needs a child, but has none"));
        }
        let (count, nesting) = children.iter().fold((0_usize, 1), |(count, nesting), (shape, _)| match &shape.0 {
            Form::Compound(inner) => (count.saturating_add(inner.members.len()), nesting.max(inner.nesting + 1)),
            _ => (count.saturating_add(1), nesting),
        });
        limits::count("shapes in a compound", count, limits::MAX_CHILDREN)?;
        limits::count("compounds within each other", nesting, limits::MAX_NESTING)?;

        let mut members = Vec::with_capacity(count);
        for (part, (shape, pose)) in (0..).zip(&children) {
            let frame = Frame::of(*pose)?;
            if let Form::Compound(inner) = &shape.0 {
                for member in &inner.members {
                    members.push(Member { shape: member.shape.clone(), frame: frame.child(&member.frame)?, part });
                }
            } else {
                members.push(Member { shape: shape.clone(), frame, part });
            }
        }
        let bounds = |member: &Member<D>| Placed { shape: &member.shape, frame: member.frame }.bounds();
        let tree = Tree::new(&members.iter().map(bounds).collect::<Vec<Aabb<D>>>());
        limits::coordinates("the compound's bounds", tree.bounds().min)?;
        limits::coordinates("the compound's bounds", tree.bounds().max)?;
        Ok(Self { children, members, tree, nesting })
    }
}

impl<D: Geometry> Member<D> {
    /// Where it stands if its compound stands at `frame`.
    #[inline]
    pub fn within(&self, frame: &Frame<D>) -> Result<Placed<'_, D>> {
        Ok(Placed { shape: &self.shape, frame: frame.child(&self.frame)? })
    }
}
