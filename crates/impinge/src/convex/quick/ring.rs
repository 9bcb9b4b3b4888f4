//! A core in the plane, as a ring of sides.

use fearless_simd::f32x8;
use glam::Vec2;

use super::{Form, Simple, in_space};
use crate::convex::hull::polygon::{Octet, Sides, beside, flatter};
use crate::convex::hull::{BLOCK, Body};
use crate::lanes::*;
use crate::space::Space;

/// A core's sides, and where its own two axes lie in the world.
#[derive(Clone, Copy)]
pub struct Ring<'a> {
    pub blocks: &'a [Sides],
    pub corners: usize,
    pub axes: [Vec2; 2],
}

impl<'a> Ring<'a> {
    /// A shape's ring, and where its origin is.
    #[inline(always)]
    pub fn of<D: Space>(shape: &Simple<'a, D>, sign: f32) -> Option<(Self, Vec2)> {
        const fn at(x: f32, y: f32) -> Vec2 {
            Vec2::new(x, y)
        }
        static SEGMENT: [Sides; 1] = [Sides::of(&[at(-1.0, 0.0), at(1.0, 0.0)], 0)];
        static SQUARE: [Sides; 1] = [Sides::of(&[at(-1.0, -1.0), at(1.0, -1.0), at(1.0, 1.0), at(-1.0, 1.0)], 0)];
        let line = |corners, end: Vec2| Some((Self { blocks: &SEGMENT, corners, axes: [end, Vec2::ZERO] }, Vec2::ZERO));
        let (blocks, corners, axes, stretch, centre) = match &shape.form {
            Form::Point => return line(1, Vec2::ZERO),
            Form::Segment { end, .. } => return line(2, in_space(*end * sign)),
            Form::Box { axes, half } => (&SQUARE[..], 4, axes, *half * sign, Vec2::ZERO),
            Form::Hull(it) => {
                let Body::Polygon(polygon) = &it.hull.body else { return None };
                (&polygon.sides[..], polygon.corners, &it.axes, it.scale * sign, in_space(it.centre))
            }
            Form::Cylinder { .. } => return None,
        };
        let axes = [in_space(axes[0] * stretch[0]), in_space(axes[1] * stretch[1])];
        // A box with no area lacks the sides that close its ends.
        (stretch[0] * stretch[1] > 0.0).then_some((Self { blocks, corners, axes }, centre))
    }

    #[inline(always)]
    pub fn place(&self, local: Vec2) -> Vec2 {
        self.axes[0] * local.x + self.axes[1] * local.y
    }

    #[inline(always)]
    pub fn place_all<S: Simd>(&self, local: Octet<S>) -> Octet<S> {
        each_axis!(axis => local[0] * self.axes[0][axis] + local[1] * self.axes[1][axis])
    }

    #[inline(always)]
    pub fn corner(&self, corner: usize) -> Vec2 {
        self.blocks[corner / BLOCK].start(corner)
    }

    /// A side's start, and the way to its end.
    #[inline(always)]
    pub fn side(&self, side: usize) -> [Vec2; 2] {
        let sides = &self.blocks[side / BLOCK];
        [self.place(sides.start(side)), self.place(sides.end(side) - sides.start(side))]
    }

    /// The way from a corner along the side there that lies flatter across a direction.
    #[inline(always)]
    pub fn flatter_side(&self, corner: usize, direction: Vec2) -> Vec2 {
        let [back, forth] = beside(corner, self.corners);
        let way = |end: usize| self.place(self.corner(end) - self.corner(corner));
        flatter([(way(back), way(back)), (way(forth), way(forth))], direction)
    }

    /// How far the lowest corner is along each direction, and which that is.
    #[inline(always)]
    pub fn lowest<S: Simd>(&self, simd: S, directions: Octet<S>) -> (f32x8<S>, f32x8<S>) {
        let seen: Octet<S> = each_axis!(axis => directions.dot(Octet::splat(simd, self.axes[axis])));
        let (mut lowest, mut corner) = (f32x8::splat(simd, f32::INFINITY), f32x8::splat(simd, 0.0));
        let mut place = f32x8::<S>::to_bits(corner);
        macro_rules! offer {
            ($sides:expr, $lanes:expr) => {
                for lane in $lanes {
                    let height = seen.dot(Octet::splat(simd, $sides.start(lane)));
                    corner = height.simd_lt(lowest).select(f32x8::from_bits(place), corner);
                    (lowest, place) = (height.least(lowest), place + 1);
                }
            };
        }
        offer!(self.blocks[0], 0..2);
        if self.corners > 2 {
            offer!(self.blocks[0], 2..4);
        }
        if self.corners > 4 {
            offer!(self.blocks[0], 4..BLOCK);
            for sides in &self.blocks[1..] {
                offer!(sides, 0..BLOCK);
            }
        }
        (lowest, corner)
    }
}
