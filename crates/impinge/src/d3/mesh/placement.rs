//! Between a surface's own space and a body's frame.

use bytemuck::cast;
use fearless_simd::u32x8;
use glam::{Vec3, Vec3A};

use super::hand::Hand;
use super::kernels::{Core, Handful, Solid, Triangles};
use super::{Body, Surface};
use crate::d3::{Aabb, D3};
use crate::frame::{Frame, extents_to_world};
use crate::lanes::*;
use crate::space::Vector;
use crate::tolerance;

/// Whether a frame neither turns nor scales, as is usual for a level.
#[inline(always)]
pub fn is_shift<S: Simd>(simd: S, frame: &Frame<D3>) -> bool {
    have_equal_bits(simd, &frame.basis, &Vec3::AXES) & (cast::<_, [u32; 3]>(frame.scale) == [1f32.to_bits(); 3])
}

/// In one register. Word by word, it would add several percent to an overlap.
#[inline(always)]
fn have_equal_bits<S: Simd>(simd: S, a: &[Vec3; 3], b: &[Vec3; 3]) -> bool {
    let ([a @ .., last_a], [b @ .., last_b]): ([u32; 9], [u32; 9]) = (cast(*a), cast(*b));
    u32x8::load_array(simd, a).simd_eq(u32x8::load_array(simd, b)).all_true() & (last_a == last_b)
}

/// A body as a surface sees it, and the way from that surface's triangles to the body's frame.
pub(super) struct Placement {
    pub core: Core,
    /// The body's centre in the surface's frame, but scaled as in the world.
    pub centre: Vec3,
    /// Its axes there.
    pub basis: [Vec3; 3],
    pub scale: Vec3,
    /// The largest magnitude of any corner, from the body.
    reach: f32,
    pub is_shift: bool,
    /// Whether the body's axes are the surface's.
    is_aligned: bool,
}

impl Placement {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, surface: &Surface, frame: &Frame<D3>, body: &Body) -> Self {
        let (is_shift, is_aligned) = (is_shift(simd, frame), have_equal_bits(simd, &body.basis, &frame.basis));
        let (centre, origin) = (Vec3A::from(body.centre), Vec3A::from(frame.origin));
        let mut placement = Self {
            core: Core { half: body.half, radius: body.radius, grain: surface.diagonal_grain, coordinate: 0.0 },
            centre: (centre - origin).into(),
            basis: body.basis,
            scale: frame.scale,
            reach: surface.reach,
            is_shift,
            is_aligned,
        };
        let mut offset = centre - origin;
        if !is_shift {
            placement.turn(surface, frame);
            offset = placement.centre.into();
        }
        let offset = offset.abs().max_element();
        placement.core.coordinate = centre.abs().max(origin.abs()).max_element() + offset;
        placement.reach += offset;
        placement
    }

    /// From a frame that only shifts to this one.
    #[inline(always)]
    fn turn(&mut self, surface: &Surface, frame: &Frame<D3>) {
        let [x, y, z] = self.basis;
        self.centre = frame.unrotate(self.centre);
        self.basis =
            if self.is_aligned { Vec3::AXES } else { [frame.unrotate(x), frame.unrotate(y), frame.unrotate(z)] };
        self.core.grain = Vector::length(surface.grain * frame.scale);
        self.reach *= Vector::max_element(frame.scale);
    }

    /// How far bounds must grow to cover the tolerance, and rounding that turns from one axis to another.
    #[inline(always)]
    pub fn slack(&self) -> f32 {
        // No triangle is longer than four times the surface's reach.
        5.0 * tolerance::overlap(self.core.size() + 4.0 * self.reach, self.core.coordinate)
    }

    /// The centre and the half extents, in the surface's own space, of the body grown by `radius`.
    #[inline(always)]
    pub fn extent(&self, radius: f32) -> (Vec3, Vec3) {
        let half = if self.is_aligned { self.core.half } else { extents_to_world::<D3>(&self.basis, self.core.half) };
        let (centre, half) = (self.centre, half + radius);
        if self.is_shift { (centre, half) } else { (centre / self.scale, half / self.scale) }
    }

    /// The bounds, in the surface's own space, of the body grown by `radius` and of the rounding in them.
    #[inline(always)]
    pub fn bounds(&self, radius: f32) -> Aabb {
        let (centre, half) = self.extent(radius + (self.core.coordinate + self.core.size()) * tolerance::BOUNDS_SLACK);
        Aabb::around(centre, half)
    }

    #[inline(always)]
    pub fn handful<F: Lanes>(&self, simd: F::Simd, hand: &Hand<F>) -> Handful<F> {
        Handful { triangles: self.place(simd, &hand.triangles), numbers: hand.numbers, lanes: hand.lanes() }
    }

    /// Triangles of the surface in the body's frame.
    #[inline(always)]
    pub fn place<F: Lanes>(&self, simd: F::Simd, triangles: &Triangles<F>) -> Triangles<F> {
        let mut scaled = *triangles;
        if !self.is_shift {
            scaled = triangles.map(
                #[inline(always)]
                |corner| corner * WideOf::splat(simd, self.scale),
            );
        }
        let offsets = scaled.seen_from(WideOf::splat(simd, self.centre));
        if self.is_aligned {
            return offsets;
        }
        offsets.map(
            #[inline(always)]
            |offset| each_axis!(axis => offset.dot(WideOf::splat(simd, self.basis[axis]))),
        )
    }

    /// The bounds, in the surface's own space, of a solid that is grown by `margin`.
    #[inline(always)]
    pub fn bounds_of<S: Simd>(&self, simd: S, solid: &Solid, margin: f32) -> Aabb {
        if let Solid::Core = solid {
            return self.bounds(self.core.radius + margin);
        }
        // The first three lanes take the surface's axes.
        let axes = each_axis!(own => Native::<S>::from_fn(simd, #[inline(always)] |lane| self.basis[own][lane.min(2)]));
        let [back, front] = solid.span(&self.core, axes);
        let (back, front) = (Vec3::from_slice(back.as_slice()), Vec3::from_slice(front.as_slice()));
        self.unscaled(&Aabb { min: back - margin, max: front + margin })
    }

    /// A box around the body's centre, along the surface's axes, in the surface's own space.
    #[inline(always)]
    pub fn unscaled(&self, Aabb { min, max }: &Aabb) -> Aabb {
        Aabb { min: (self.centre + min) / self.scale, max: (self.centre + max) / self.scale }
    }
}
