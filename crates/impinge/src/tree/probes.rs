//! What a walk carries down a tree. Each probe errs towards a meeting, and meets a box that it only touches.

use std::marker::PhantomData;

use glam::Vec4;

use super::Block;
use crate::aabb::Aabb;
use crate::lanes::*;
use crate::space::{Space, Vector};
use crate::tolerance;

/// A test against sixteen boxes.
pub trait Probe<D: Space> {
    /// Whether it measures distances.
    const ORDERED: bool;

    /// The lanes that it meets, and how far off each is: positive zero or more. An empty box is never met.
    fn meet<S: Simd>(&self, simd: S, block: &Block<D>) -> (Mask<S>, Floats<S>);
}

/// Half extents that also cover the rounding in a probe's own place.
#[inline(always)]
fn with_slack<V: Vector>(centre: V, half: V) -> V {
    half + V::splat((centre.abs() + half).max_element() * tolerance::TREE_SLACK)
}

/// A point or a box that moves in a straight line. Distances are in lengths of its direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Path<D: Space> {
    /// The corner that meets a box first.
    front: Vec4,
    /// The corner that leaves it last.
    back: Vec4,
    /// Of the way back, so that the boxes are what is subtracted, straight from memory.
    inverse: Vec4,
    /// The axes along which it runs towards the negative end, as bits.
    falls: u32,
    space: PhantomData<D>,
}

impl<D: Space> Path<D> {
    #[inline(always)]
    pub fn ray(origin: D::Vector, direction: D::Vector) -> Self {
        let origin = padded(origin);
        Self::of(origin, Vec4::splat(origin.abs().max_element() * tolerance::TREE_SLACK), padded(direction))
    }

    #[inline(always)]
    pub fn swept(centre: D::Vector, half: D::Vector, direction: D::Vector) -> Self {
        let (centre, half) = (padded(centre), padded(half));
        Self::of(centre, half + (centre.abs() + half).max_element() * tolerance::TREE_SLACK, padded(direction))
    }

    /// For a caller whose own tolerance covers the rounding in it.
    #[inline(always)]
    pub fn exact(centre: D::Vector, half: D::Vector, direction: D::Vector) -> Self {
        Self::of(padded(centre), padded(half), padded(direction))
    }

    #[inline(always)]
    fn of(centre: Vec4, half: Vec4, direction: Vec4) -> Self {
        let (ahead, falls) = (half.copysign(direction), direction.is_negative_bitmask());
        Self {
            front: centre + ahead,
            back: centre - ahead,
            inverse: Vec4::NEG_ONE / direction,
            falls,
            space: PhantomData,
        }
    }
}

/// Four numbers make one register, where three would be taken apart and put together again.
#[inline(always)]
fn padded<V: Vector>(vector: V) -> Vec4 {
    Vec4::new(vector[0], vector[1], vector[V::AXES - 1], vector[V::AXES - 1])
}

impl<D: Space> Probe<D> for Path<D> {
    const ORDERED: bool = true;

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, block: &Block<D>) -> (Mask<S>, Floats<S>) {
        let (mut entry, mut exit) = (Floats::splat(simd, 0.0), Floats::splat(simd, f32::MAX));
        for axis in 0..D::AXES {
            let (inverse, min, max) = (self.inverse[axis], &block.min[axis], &block.max[axis]);
            let (near, far) = std::hint::select_unpredictable(self.falls >> axis & 1 == 1, (max, min), (min, max));
            // A path that runs within a side gives NaN, which `most` and `least` pass over.
            entry = ((Floats::splat(simd, self.front[axis]) - near.load(simd)) * inverse).most(entry);
            exit = ((Floats::splat(simd, self.back[axis]) - far.load(simd)) * inverse).least(exit);
        }
        (entry.simd_le(exit), entry)
    }
}

/// A box that stands still.
#[derive(Clone, Copy, Debug)]
pub struct Region<D: Space>(Aabb<D>);

impl<D: Space> Region<D> {
    /// A finite box, for a caller whose own tolerance covers the rounding in it.
    #[inline(always)]
    pub fn exact(bounds: Aabb<D>) -> Self {
        Self(bounds)
    }

    #[inline(always)]
    pub fn new(bounds: &Aabb<D>) -> Self {
        // Infinite bounds would meet empty boxes.
        let (slack, far) = (with_slack(bounds.min.abs().max(bounds.max.abs()), D::Vector::ZERO), f32::MAX);
        let min = (bounds.min - slack).max(D::Vector::splat(-far));
        let max = (bounds.max + slack).min(D::Vector::splat(far));
        Self(if bounds.is_empty() { Aabb::empty() } else { Aabb { min, max } })
    }
}

impl<D: Space> Probe<D> for Region<D> {
    const ORDERED: bool = false;

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, block: &Block<D>) -> (Mask<S>, Floats<S>) {
        let mut lanes = Mask::splat(simd, true);
        for axis in 0..D::AXES {
            let (min, max) = (block.min[axis].load(simd), block.max[axis].load(simd));
            lanes = lanes & min.simd_le(self.0.max[axis]) & max.simd_ge(self.0.min[axis]);
        }
        (lanes, Floats::splat(simd, 0.0))
    }
}

/// The surroundings of a point or a box. Distances are measured from it.
#[derive(Clone, Copy, Debug)]
pub struct Vicinity<D: Space> {
    bounds: Aabb<D>,
    scale: D::Vector,
}

impl<D: Space> Vicinity<D> {
    #[inline(always)]
    pub fn new(centre: D::Vector, half: D::Vector) -> Self {
        Self { bounds: Aabb::around(centre, with_slack(centre, half)), scale: D::Vector::ONE }
    }

    /// For a tree that stands scaled in the world: distances are then the world's.
    #[inline(always)]
    pub fn scaled(self, scale: D::Vector) -> Self {
        Self { scale, ..self }
    }
}

impl<D: Space> Probe<D> for Vicinity<D> {
    const ORDERED: bool = true;

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, block: &Block<D>) -> (Mask<S>, Floats<S>) {
        let (boxes, zero) = (block.load(simd), Floats::splat(simd, 0.0));
        let gap: Wide<S, D> = each_axis!(axis => {
            let (before, after) = (boxes.min[axis] - self.bounds.max[axis], -(boxes.max[axis] - self.bounds.min[axis]));
            before.most(after).most(zero) * self.scale[axis]
        });
        let distance = gap.length_squared().sqrt();
        (distance.simd_lt(f32::INFINITY), distance)
    }
}
