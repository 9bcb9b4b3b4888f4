//! A convex polygon in the plane, eight sides at a time.

use fearless_simd::f32x8;
use glam::Vec2;

use super::{BLOCK, SAMPLE};
use crate::convex::highest::{Highest, places};
use crate::convex::{DVec3, lift, lower};
use crate::lanes::*;
use crate::space::D2;

/// One point for each of a block's sides.
pub type Octet<S> = WideOf<f32x8<S>, D2>;

/// The x and y at which each side starts, and at which it ends, anticlockwise. Spare lanes go round again.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    starts: [[f32; BLOCK]; 2],
    ends: [[f32; BLOCK]; 2],
}

impl Sides {
    /// The sides from corner `first` on.
    #[inline(always)]
    pub const fn of(corners: &[Vec2], first: usize) -> Self {
        let mut sides = Self { starts: [[0.0; BLOCK]; 2], ends: [[0.0; BLOCK]; 2] };
        let (mut lane, mut corner) = (0, first);
        while lane < BLOCK {
            (sides.starts[0][lane], sides.starts[1][lane]) = (corners[corner].x, corners[corner].y);
            corner = if corner + 1 == corners.len() { 0 } else { corner + 1 };
            (sides.ends[0][lane], sides.ends[1][lane]) = (corners[corner].x, corners[corner].y);
            lane += 1;
        }
        sides
    }

    #[inline(always)]
    pub fn starts<S: Simd>(&self, simd: S) -> Octet<S> {
        each_axis!(axis => f32x8::load_array_ref(simd, &self.starts[axis]))
    }

    #[inline(always)]
    pub fn ends<S: Simd>(&self, simd: S) -> Octet<S> {
        each_axis!(axis => f32x8::load_array_ref(simd, &self.ends[axis]))
    }

    #[inline(always)]
    pub fn start(&self, lane: usize) -> Vec2 {
        Vec2::new(self.starts[0][lane % BLOCK], self.starts[1][lane % BLOCK])
    }

    #[inline(always)]
    pub fn end(&self, lane: usize) -> Vec2 {
        Vec2::new(self.ends[0][lane % BLOCK], self.ends[1][lane % BLOCK])
    }
}

#[derive(Clone, Debug)]
pub struct Polygon {
    pub sides: Vec<Sides>,
    pub corners: usize,
}

impl Polygon {
    #[inline(always)]
    pub fn new(corners: &[Vec2]) -> Self {
        let mut sides = Vec::with_capacity(corners.len().div_ceil(BLOCK));
        (0..corners.len()).step_by(BLOCK).for_each(|first| sides.push(Sides::of(corners, first)));
        Self { sides, corners: corners.len() }
    }

    #[inline(always)]
    pub fn corner(&self, corner: usize) -> DVec3 {
        lift(self.sides[corner / BLOCK].start(corner))
    }

    /// The corner that is furthest along a direction, to the accuracy of an `f32` that measures from `centre`.
    #[inline(always)]
    pub fn furthest<S: Simd>(&self, simd: S, centre: DVec3, direction: DVec3) -> usize {
        if self.corners > SAMPLE {
            return self.climb(centre, direction);
        }
        let (centre, direction) = (Octet::splat(simd, lower(centre)), Octet::splat(simd, lower(direction)));
        let mut highest = Highest::new(simd);
        for (block, sides) in self.sides.iter().enumerate() {
            highest.offer((sides.starts(simd) - centre).dot(direction), [places(simd, block * BLOCK)]);
        }
        let corner = highest.winner().1[0].to_bits() as usize;
        if corner < self.corners { corner } else { corner % self.corners }
    }

    fn climb(&self, centre: DVec3, direction: DVec3) -> usize {
        let height = |corner: usize| (self.corner(corner) - centre).dot(direction);
        let higher = |best: usize, next: usize| if height(next) > height(best) { next } else { best };
        let mut corner = (0..self.corners).step_by(self.corners.isqrt()).fold(0, higher);
        loop {
            match beside(corner, self.corners).into_iter().fold(corner, higher) {
                same if same == corner => return corner,
                next => corner = next,
            }
        }
    }
}

/// The corners before and after one of so many.
#[inline(always)]
pub fn beside(corner: usize, count: usize) -> [usize; 2] {
    [if corner == 0 { count - 1 } else { corner - 1 }, if corner + 1 == count { 0 } else { corner + 1 }]
}

/// Of the two sides at a corner, the other end of the one that lies flatter across a direction.
#[inline(always)]
pub fn flatter<T: Copy>([(before, back), (after, forth)]: [(T, Vec2); 2], direction: Vec2) -> T {
    let slope = |side: Vec2| side.dot(direction) * side.dot(direction) / side.length_squared();
    [before, after][usize::from(slope(forth) < slope(back))]
}
