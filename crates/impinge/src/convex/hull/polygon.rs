//! A convex polygon in the plane, eight sides at a time.

use fearless_simd::f32x8;
use glam::Vec2;

use super::{BLOCK, SAMPLE};
use crate::convex::highest::{Highest, tag};
use crate::convex::{DVec3, larger, smaller};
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
    pub const fn of(corners: &[DVec3], first: usize) -> Self {
        let mut sides = Self { starts: [[0.0; BLOCK]; 2], ends: [[0.0; BLOCK]; 2] };
        let (mut lane, mut corner) = (0, first);
        while lane < BLOCK {
            (sides.starts[0][lane], sides.starts[1][lane]) = (corners[corner].x as f32, corners[corner].y as f32);
            corner = if corner + 1 == corners.len() { 0 } else { corner + 1 };
            (sides.ends[0][lane], sides.ends[1][lane]) = (corners[corner].x as f32, corners[corner].y as f32);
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

#[inline]
pub fn sides(corners: &[DVec3]) -> Vec<Sides> {
    (0..corners.len().div_ceil(BLOCK)).map(|block| Sides::of(corners, block * BLOCK)).collect()
}

/// How far the origin is from the nearest side.
#[inline]
pub fn thickness(corners: &[DVec3]) -> f64 {
    let (mut from, mut least) = (corners[corners.len() - 1], f64::MAX);
    for &to in corners {
        let area = larger(from.cross(to - from).z, 0.0);
        (from, least) = (to, smaller(area * area / from.truncate().distance_squared(to.truncate()), least));
    }
    least.sqrt()
}

/// The corners before and after one of so many.
#[inline(always)]
pub fn beside(corner: usize, count: usize) -> [usize; 2] {
    [if corner == 0 { count - 1 } else { corner - 1 }, if corner + 1 == count { 0 } else { corner + 1 }]
}

/// The corner that is furthest along a direction, to the accuracy of an `f32`.
#[inline(always)]
pub fn furthest<S: Simd>(simd: S, sides: &[Sides], corners: &[DVec3], direction: DVec3) -> usize {
    if corners.len() > SAMPLE {
        return climb(corners, direction);
    }
    let (direction, mut highest) = (Octet::splat(simd, direction.truncate().as_vec2()), Highest::new(simd));
    for (block, sides) in sides.iter().enumerate() {
        highest.offer(sides.starts(simd).dot(direction), [tag(simd, block)]);
    }
    let (lane, _, [block]) = highest.winner();
    let corner = block.to_bits() as usize * BLOCK + lane;
    if corner < corners.len() { corner } else { corner % corners.len() }
}

fn climb(corners: &[DVec3], direction: DVec3) -> usize {
    let height = |corner: usize| corners[corner].dot(direction);
    let higher = |best: usize, next: usize| if height(next) > height(best) { next } else { best };
    let mut corner = (0..corners.len()).step_by(corners.len().isqrt()).fold(0, higher);
    loop {
        match beside(corner, corners.len()).into_iter().fold(corner, higher) {
            same if same == corner => return corner,
            next => corner = next,
        }
    }
}

/// Of the two sides at a corner, the other end of the one that lies flatter across a direction.
#[inline(always)]
pub fn flatter<T: Copy>([(before, back), (after, forth)]: [(T, Vec2); 2], direction: Vec2) -> T {
    let slope = |side: Vec2| side.dot(direction) * side.dot(direction) / side.length_squared();
    [before, after][usize::from(slope(forth) < slope(back))]
}
