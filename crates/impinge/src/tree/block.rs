//! Sixteen boxes, laid out so that one box meets all of them in a few instructions.

use crate::aabb::Aabb;
use crate::lanes::*;
use crate::space::{Space, Vector};

/// Sixteen boxes in memory. A spare lane holds [`Aabb::empty`].
#[derive(Clone, Copy, Debug)]
pub struct Block<D: Space> {
    pub min: D::Axes<Row>,
    pub max: D::Axes<Row>,
}

/// Boxes in registers, one to a lane.
#[derive(Clone, Copy)]
pub struct BoxesOf<F: Lanes, D: Space> {
    pub min: WideOf<F, D>,
    pub max: WideOf<F, D>,
}

/// Sixteen of them.
pub type Boxes<S, D> = BoxesOf<Floats<S>, D>;

impl<D: Space> Block<D> {
    pub fn empty() -> Self {
        Self { min: D::axes(|_| Row([f32::INFINITY; LANES])), max: D::axes(|_| Row([f32::NEG_INFINITY; LANES])) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Aabb<D> {
        Aabb {
            min: D::Vector::from_fn(|axis| self.min[axis].0[lane]),
            max: D::Vector::from_fn(|axis| self.max[axis].0[lane]),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, bounds: &Aabb<D>) {
        for axis in 0..D::AXES {
            self.min[axis].0[lane] = bounds.min[axis];
            self.max[axis].0[lane] = bounds.max[axis];
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Boxes<S, D> {
        Boxes { min: Wide::load(simd, &self.min), max: Wide::load(simd, &self.max) }
    }
}

impl<S: Simd, D: Space> Boxes<S, D> {
    #[inline(always)]
    pub fn store(self) -> Block<D> {
        Block { min: self.min.store(), max: self.max.store() }
    }

    /// These lanes, given as bits, with the rest empty.
    #[inline(always)]
    pub fn of_lanes(self, lanes: u64) -> Self {
        let simd = self.min[0].simd;
        let (lanes, far) = (Mask::from_bitmask(simd, lanes), Wide::splat(simd, D::Vector::splat(f32::INFINITY)));
        Self { min: self.min.or_else(lanes, far), max: self.max.or_else(lanes, -far) }
    }

    /// Each with the slack that a walk needs. An empty box stays empty.
    #[inline(always)]
    pub fn grown(self) -> Self {
        let slack = (-self.min).most(self.max).max_element() * crate::tolerance::TREE_SLACK;
        Self { min: each_axis!(axis => self.min[axis] - slack), max: each_axis!(axis => self.max[axis] + slack) }
    }

    /// The bounds of all sixteen. The sign of a zero depends on the instruction set, so only compare them.
    #[inline(always)]
    pub fn union(self) -> Aabb<D> {
        let mut all = Aabb::<D>::empty();
        for axis in 0..D::AXES {
            all.min[axis] = self.min[axis].reduce_min();
            all.max[axis] = self.max[axis].reduce_max();
        }
        all
    }

    /// The lanes that share more than a border with `other`, as bits.
    #[inline(always)]
    pub fn overlapping(self, other: &Aabb<D>) -> u64 {
        prompt_bits(self.overlap(other))
    }

    #[inline(always)]
    pub fn overlap(self, other: &Aabb<D>) -> Mask<S> {
        let mut lanes = self.min[0].simd_lt(other.max[0]) & self.max[0].simd_gt(other.min[0]);
        for axis in 1..D::AXES {
            lanes = lanes & self.min[axis].simd_lt(other.max[axis]) & self.max[axis].simd_gt(other.min[axis]);
        }
        lanes
    }
}
