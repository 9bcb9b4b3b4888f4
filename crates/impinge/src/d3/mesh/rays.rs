//! Rays against a surface, and what lies inside a closed one.

use std::hint::select_unpredictable;

use glam::{Vec3, Vec3A};

use super::Surface;
use super::kernels::{Crossing, Shear};
use super::leaves::{Leaves, Patchwork};
use super::placement::is_shift;
use crate::d3::{Aabb, D3, Hit, Ray};
use crate::frame::Frame;
use crate::lanes::*;
use crate::space::Vector;
use crate::tolerance;
use crate::tree::{Path, STOP, walk};

/// A ray in a surface's own space. Its direction is scaled, so distances are still the world's.
#[derive(Clone, Copy)]
pub(super) struct LocalRay {
    pub path: Path<D3>,
    pub aim: Aim,
}

/// What a leaf needs of a ray.
#[derive(Clone, Copy, Default)]
pub(super) struct Aim {
    pub shear: Shear,
    /// How far a height field's border moves out along X and Z, to close the gap that rounding leaves before its neighbour.
    pub rim: [f32; 2],
}

/// Where a surface stands, and whether that is only a shift.
#[derive(Clone, Copy)]
pub(super) struct Stance<'a> {
    frame: &'a Frame<D3>,
    is_shift: bool,
}

impl<'a> Stance<'a> {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, frame: &'a Frame<D3>) -> Self {
        Self { frame, is_shift: is_shift(simd, frame) }
    }

    /// A triangle's unit normal in the world, against a ray's direction.
    #[inline(always)]
    pub fn normal(self, [a, b, c]: [Vec3; 3], direction: Vec3) -> Vec3 {
        let mut across = (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3());
        if !self.is_shift {
            across /= self.frame.scale.as_dvec3();
        }
        let square = across.length_squared();
        let normal = (across * square.recip() * square.sqrt()).as_vec3();
        let normal = if self.is_shift { normal } else { self.frame.rotate(normal) };
        let normal = if square == 0.0 { direction } else { normal };
        normal * -1.0_f32.copysign(Vector::dot(normal, direction)) + 0.0
    }
}

/// The nearest crossing so far.
#[derive(Clone, Copy)]
pub(super) struct First {
    /// The distance, then the triangle.
    rank: u64,
    /// The leaf, then the lane.
    place: u64,
}

impl First {
    const NONE: u32 = u32::MAX;

    #[inline(always)]
    pub fn within(length: f32) -> Self {
        Self::new(length.abs().to_bits(), Self::NONE, 0, 0)
    }

    /// Takes a crossing's [`order`](Crossing::order), and its triangle's number, leaf and lane.
    #[inline(always)]
    pub fn new(order: u32, triangle: u32, leaf: u32, lane: usize) -> Self {
        Self { rank: u64::from(order) << 32 | u64::from(triangle), place: u64::from(leaf) << 32 | lane as u64 }
    }

    #[inline(always)]
    pub fn distance(&self) -> f32 {
        f32::from_bits((self.rank >> 32) as u32).abs()
    }

    #[inline(always)]
    pub fn is_found(&self) -> bool {
        self.rank as u32 != Self::NONE
    }

    #[inline(always)]
    pub fn offer(&mut self, other: Self) {
        let wins = other.rank < self.rank;
        self.rank = select_unpredictable(wins, other.rank, self.rank);
        self.place = select_unpredictable(wins, other.place, self.place);
    }
}

/// Offers a ray's crossings in one leaf. Apart from the walk, neither crowds the other out of the registers.
#[simd]
#[inline(never)]
fn cross_leaf<S: Simd>(simd: S, leaves: &impl Patchwork, leaf: u32, aim: &Aim, mut first: First) -> First {
    leaves.with_patch(
        simd,
        leaf,
        aim.rim,
        #[inline(always)]
        |patch| {
            for lane in set_bits(aim.shear.candidates(simd, patch)) {
                let lane = lane % LANES;
                first.offer(First::new(aim.shear.crossing(patch, lane).order(), patch.number(lane), leaf, lane));
            }
        },
    );
    first
}

impl Surface {
    /// The nearest hit. Of equals, the lowest triangle.
    #[inline(always)]
    pub fn cast_ray(&self, frame: &Frame<D3>, ray: Ray) -> Option<Hit> {
        // Written number by number, it would stall the reads that take several at once.
        let packed = [ray.origin.extend(ray.length), ray.direction.extend(0.0)];
        wide!(simd => {
            let ray = Ray { origin: packed[0].truncate(), direction: packed[1].truncate(), length: packed[0].w };
            let frame = Stance::of(simd, frame);
            let first = self.first_crossing(simd, frame, &ray, false);
            first.is_found().then(#[inline(always)] || self.ray_hit(frame, &ray, &first))
        })
    }

    pub fn cast_ray_any(&self, frame: &Frame<D3>, ray: Ray) -> bool {
        wide!(simd => self.first_crossing(simd, Stance::of(simd, frame), &ray, true).is_found())
    }

    /// Visits a hit for every triangle that the ray meets, in no set order.
    pub fn each_ray_hit(&self, frame: &Frame<D3>, ray: Ray, visit: &mut dyn FnMut(Hit)) {
        let frame = wide!(simd => Stance::of(simd, frame));
        self.each_crossing(&wide!(simd => self.local_ray(simd, frame, &ray)), ray.length, &mut |only, _| {
            visit(self.ray_hit(frame, &ray, &only))
        });
    }

    /// Whether a closed surface surrounds a point in the world. On the surface itself, the answer may be either.
    pub fn contains(&self, frame: &Frame<D3>, point: Vec3) -> bool {
        let (point, Aabb { min, max }) = (frame.point_to_local(point), self.bounds());
        let ways_out = [(max - point).to_array(), (point - min).to_array()];
        let ways_out = ways_out.as_flattened();
        let way = (1..6).fold(0, |shortest, way| if ways_out[way] < ways_out[shortest] { way } else { shortest });
        if ways_out[way] < 0.0 {
            return false;
        }
        let direction = Vec3::unit(way % 3) * if way < 3 { 1.0 } else { -1.0 };
        let ray = LocalRay {
            path: Path::ray(point, direction),
            aim: Aim { shear: wide!(simd => Shear::new(simd, point.into(), direction.into())), rim: [0.0; 2] },
        };
        let mut winding = 0;
        self.each_crossing(&ray, f32::INFINITY, &mut |_, crossing| winding += crossing.winding());
        // The winding number also gets pieces that overlap right, but needs them to agree on which side is out.
        if self.is_oriented { winding != 0 } else { winding % 2 != 0 }
    }

    #[inline(always)]
    pub(super) fn local_ray<S: Simd>(&self, simd: S, Stance { frame, is_shift }: Stance<'_>, ray: &Ray) -> LocalRay {
        let (offset, mut direction) = (Vec3A::from(ray.origin) - Vec3A::from(frame.origin), Vec3A::from(ray.direction));
        let mut origin = offset;
        if !is_shift {
            origin = (frame.unrotate(offset.into()) / frame.scale).into();
            direction = (frame.unrotate(ray.direction) / frame.scale).into();
        }
        let (path, rim) = if let Leaves::Grid(_) = self.leaves {
            let reach = offset.abs().max_element() + Vec3A::from(frame.origin).abs().max_element();
            let share = Vec3A::new(tolerance::BOUNDS_SLACK, 0.0, tolerance::BOUNDS_SLACK);
            let margin = (reach / Vec3A::from(frame.scale) + Vec3A::from(self.bounds().max)) * share;
            (Path::swept(origin.into(), margin.into(), direction.into()), [margin.x, margin.z])
        } else {
            (Path::ray(origin.into(), direction.into()), [0.0; 2])
        };
        LocalRay { path, aim: Aim { shear: Shear::new(simd, origin, direction), rim } }
    }

    #[inline(always)]
    fn ray_hit(&self, stance: Stance<'_>, ray: &Ray, first: &First) -> Hit {
        let normal = stance.normal(self.corners_of(first), ray.direction);
        Hit { normal, ..self.hit_without_normal(ray, first) }
    }

    #[inline(always)]
    pub(super) fn corners_of(&self, first: &First) -> [Vec3; 3] {
        self.leaves.corners((first.place >> 32) as u32, first.place as usize % LANES)
    }

    #[inline(always)]
    pub(super) fn hit_without_normal(&self, ray: &Ray, first: &First) -> Hit {
        self.label(Hit::new(first.distance(), ray.point_at(first.distance()), Vec3::ZERO), first.rank as u32)
    }

    #[inline(always)]
    fn first_crossing<S: Simd>(&self, simd: S, frame: Stance<'_>, ray: &Ray, any_will_do: bool) -> First {
        let (LocalRay { path, aim }, mut first) = (self.local_ray(simd, frame, ray), First::within(ray.length));
        walk(
            simd,
            self,
            &path,
            ray.length,
            #[inline(always)]
            |leaf, _| {
                first = match &self.leaves {
                    Leaves::Mesh { patches, .. } => cross_leaf(simd, patches, leaf, &aim, first),
                    Leaves::Grid(grid) => cross_leaf(simd, grid, leaf, &aim, first),
                };
                if any_will_do && first.is_found() { STOP } else { first.distance() }
            },
        );
        first
    }

    fn each_crossing(&self, ray: &LocalRay, length: f32, visit: &mut dyn FnMut(First, &Crossing)) {
        wide!(simd => walk(simd, self, &ray.path, length, #[inline(always)] |leaf, limit| {
            self.leaves.with_patch(simd, leaf, ray.aim.rim, #[inline(always)] |patch| {
                for lane in set_bits(ray.aim.shear.candidates(simd, patch)) {
                    let crossing = ray.aim.shear.crossing(patch, lane);
                    if crossing.is_around && (0.0..=limit).contains(&crossing.distance) {
                        visit(First::new(crossing.order(), patch.number(lane), leaf, lane), &crossing);
                    }
                }
            });
            limit
        }));
    }
}
