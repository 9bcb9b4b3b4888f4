//! Spheres, capsules, boxes and points against a surface.

use glam::Vec3;

use super::Surface;
use super::kernels::{Core, Touch, Triangles};
use super::patch::Patch;
use super::surface::is_shift;
use crate::d3::{D3, Hit};
use crate::frame::Frame;
use crate::lanes::*;
use crate::space::{Vector, most};
use crate::tolerance;
use crate::tree::{Path, Probe, Region, STOP, Vicinity, walk};

/// A sphere, a capsule or a box in the world, at its full, scaled size.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub centre: Vec3,
    /// Where its own axes point. Orthonormal.
    pub basis: [Vec3; 3],
    /// A box's half extents. For a capsule, half its straight part, along Y alone.
    pub half: Vec3,
    /// Zero for a box.
    pub radius: f32,
}

impl Body {
    /// A direction in the world, along the body's own axes.
    #[inline(always)]
    pub(super) fn unrotate(&self, world: Vec3) -> Vec3 {
        self.frame().unrotate(world)
    }

    /// A kernel's answer in the world.
    #[inline(always)]
    pub(super) fn hit(&self, touch: &Touch) -> Hit {
        // A triangle whose squared sides underflow has no normal. It is as good as a point, and faces the body.
        let facing = || (-touch.point).direction_and_length().map_or(Vec3::Y, |(direction, _)| direction);
        let is_sound = (0.5..2.0).contains(&Vector::dot(touch.normal, touch.normal));
        let (frame, normal) = (self.frame(), if is_sound { touch.normal } else { facing() });
        Hit::new(touch.distance, self.centre + frame.rotate(touch.point), frame.rotate(normal) + 0.0)
    }

    #[inline(always)]
    fn frame(&self) -> Frame<D3> {
        Frame { origin: self.centre, basis: self.basis, scale: Vec3::ONE }
    }
}

/// A sweep's hit, whose distance is negative if it began in overlap, as users see it.
#[inline(always)]
pub(super) fn as_sweep(hit: Hit) -> Hit {
    Hit { distance: most(hit.distance, 0.0), started_inside: hit.distance < 0.0, ..hit }
}

/// A body as a surface sees it, and the way from that surface's triangles to the body's frame.
pub(super) struct Placement {
    pub core: Core,
    /// The body in the surface's frame, but scaled as in the world.
    pub body: Frame<D3>,
    scale: Vec3,
    /// How far bounds must grow to cover the tolerance, and rounding that turns from one axis to another.
    pub slack: f32,
    is_shift: bool,
    /// Whether the body's axes are the surface's.
    is_aligned: bool,
}

impl Placement {
    #[inline(always)]
    pub fn new(surface: &Surface, frame: &Frame<D3>, body: &Body) -> Self {
        let (is_shift, is_aligned) = (is_shift(frame), body.basis == frame.basis);
        let (mut origin, mut basis, scale) = (body.centre - frame.origin, body.basis, frame.scale);
        if !is_shift {
            origin = frame.unrotate(origin);
            basis = if is_aligned {
                Vec3::AXES
            } else {
                [frame.unrotate(basis[0]), frame.unrotate(basis[1]), frame.unrotate(basis[2])]
            };
        }
        let offset = Vector::max_element(origin.abs());
        let coordinate = Vector::max_element(Vector::max(body.centre.abs(), frame.origin.abs())) + offset;
        let core =
            Core { half: body.half, radius: body.radius, grain: Vector::length(surface.grain * scale), coordinate };
        // No triangle is longer than four times the surface's reach.
        let reach = surface.reach * Vector::max_element(scale) + offset;
        let slack = 5.0 * tolerance::overlap(core.size() + 4.0 * reach, coordinate);
        Self { core, body: Frame { origin, basis, scale: Vec3::ONE }, scale, slack, is_shift, is_aligned }
    }

    /// The centre and the half extents, in the surface's own space, of the body grown by `radius`.
    #[inline(always)]
    pub fn extent(&self, radius: f32) -> (Vec3, Vec3) {
        let half = if self.is_aligned { self.core.half } else { self.body.extents_to_world(self.core.half) };
        let (centre, half) = (self.body.origin, half + radius);
        if self.is_shift { (centre, half) } else { (centre / self.scale, half / self.scale) }
    }

    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S, patch: &Patch<'_>) -> Triangles<S> {
        let (scale, origin) = (Wide::splat(simd, self.scale), Wide::splat(simd, self.body.origin));
        let offsets = patch.triangles(simd).map(
            #[inline(always)]
            |corner| corner * scale - origin,
        );
        if self.is_aligned {
            return offsets;
        }
        offsets.map(
            #[inline(always)]
            |offset| each_axis!(axis => offset.dot(Wide::splat(simd, self.body.basis[axis]))),
        )
    }
}

impl Surface {
    /// Whether any triangle is deeper in the body than the tolerance.
    pub fn overlaps(&self, frame: &Frame<D3>, body: &Body) -> bool {
        let (mut found, mut scratch) = (false, None);
        wide!(simd => {
            let placement = Placement::new(self, frame, body);
            let (centre, half) = placement.extent(body.radius);
            walk(simd, self, &Region::exact(centre, half), 0.0, #[inline(always)] |leaf, limit| {
                let patch = self.leaves.open(simd, leaf, [0.0; 2], &mut scratch);
                found = placement.core.overlaps(simd, &placement.triangles(simd, &patch), patch.lanes);
                if found { STOP } else { limit }
            });
        });
        found
    }

    /// Where a body that moves along a unit direction first touches a triangle that it would go on to overlap. If it
    /// starts in overlap, the normal leads out of the deepest triangle.
    pub fn sweep(&self, frame: &Frame<D3>, body: &Body, direction: Vec3, length: f32) -> Option<Hit> {
        let (touch, triangle) = wide!(simd => {
            let (placement, heading) = (Placement::new(self, frame, body), body.unrotate(direction));
            let (centre, half) = placement.extent(body.radius + placement.slack);
            let local = if placement.is_shift { direction } else { frame.unrotate(direction) / frame.scale };
            let kernel = |triangles: &_, lanes, limit| placement.core.sweep(simd, triangles, lanes, heading, most(limit, 0.0));
            // The box around a short path meets hardly more leaves than the path does, and is far quicker to test.
            let halfway = local * (0.5 * length);
            if length <= self.leaf_size * Vector::min_element(frame.scale) * 0.5 {
                self.best_touch(simd, &placement, &Region::exact(centre + halfway, half + halfway.abs()), length, 0.0, kernel)
            } else {
                self.best_touch(simd, &placement, &Path::swept(centre, half, local), length, 0.0, kernel)
            }
        })?;
        Some(self.label(as_sweep(body.hit(&touch)), triangle))
    }

    /// The triangle nearest to a body, if within `limit`, as [`Core::nearest`] measures it. A negative distance is the
    /// depth of the deepest one.
    pub fn nearest(&self, frame: &Frame<D3>, body: &Body, limit: f32) -> Option<Hit> {
        let (touch, triangle) = wide!(simd => {
            let placement = Placement::new(self, frame, body);
            let (centre, half) = placement.extent(placement.slack);
            let vicinity = Vicinity::new(centre, half).scaled(frame.scale);
            self.best_touch(simd, &placement, &vicinity, limit, body.radius, #[inline(always)] |triangles, lanes, limit| {
                placement.core.nearest(simd, triangles, lanes, limit)
            })
        })?;
        Some(self.label(body.hit(&touch), triangle))
    }

    pub fn closest_point(&self, frame: &Frame<D3>, point: Vec3, max_distance: f32) -> Option<Hit> {
        self.nearest(frame, &Body { centre: point, basis: frame.basis, half: Vec3::ZERO, radius: 0.0 }, max_distance)
    }

    /// The least of a kernel's answers, with its triangle. The probe's distances exceed the kernel's by `excess`.
    #[inline(always)]
    fn best_touch<S: Simd>(
        &self,
        simd: S,
        placement: &Placement,
        probe: &impl Probe<D3>,
        mut limit: f32,
        excess: f32,
        kernel: impl Fn(&Triangles<S>, u64, f32) -> Option<Touch>,
    ) -> Option<(Touch, u32)> {
        let (mut best, mut scratch) = (None::<(Touch, u32)>, None);
        walk(
            simd,
            self,
            probe,
            most(limit + excess, 0.0),
            #[inline(always)]
            |leaf, _| {
                let patch = self.leaves.open(simd, leaf, [0.0; 2], &mut scratch);
                if let Some(touch) = kernel(&placement.triangles(simd, &patch), patch.lanes, limit) {
                    let triangle = patch.number(touch.lane);
                    if best.is_none_or(|(best, lowest)| (touch.distance, triangle) < (best.distance, lowest)) {
                        (best, limit) = (Some((touch, triangle)), touch.distance);
                    }
                }
                most(limit + excess, 0.0)
            },
        );
        best
    }
}
