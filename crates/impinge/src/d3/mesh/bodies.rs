//! Spheres, capsules, boxes and points against a surface.

use glam::Vec3;

use super::Surface;
use super::hand::Hand;
use super::kernels::{Touch, Triangles, is_normal};
use super::placement::Placement;
use crate::d3::{Aabb, D3, Hit};
use crate::frame::{Frame, to_local, to_world};
use crate::lanes::*;
use crate::space::{Vector, least, most};
use crate::tolerance;
use crate::tree::{Block, Path, Probe, Region, Vicinity};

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

/// What a query makes its body from. One that was written just before the call would be slow to read back.
pub trait ToBody {
    fn to_body(&self) -> Body;
}

impl ToBody for Body {
    #[inline(always)]
    fn to_body(&self) -> Body {
        *self
    }
}

impl Body {
    /// A direction in the world, along the body's own axes.
    #[inline(always)]
    pub(super) fn unrotate(&self, world: Vec3) -> Vec3 {
        to_local::<D3>(&self.basis, world)
    }

    /// A kernel's answer in the world.
    #[inline(always)]
    pub(super) fn hit(&self, touch: &Touch) -> Hit {
        // A triangle with no normal is as good as a point, and faces the body.
        let facing = || (-touch.point).direction_and_length().map_or(Vec3::Y, |(direction, _)| direction);
        let normal = if is_normal(touch.normal) { touch.normal } else { facing() };
        let point = self.centre + to_world::<D3>(&self.basis, touch.point);
        Hit::new(touch.distance, point, to_world::<D3>(&self.basis, normal) + 0.0)
    }
}

/// A sweep's hit, whose distance is negative if it began in overlap, as users see it.
#[inline(always)]
fn as_sweep(hit: Hit) -> Hit {
    Hit { distance: most(hit.distance, 0.0), started_inside: hit.distance < 0.0, ..hit }
}

/// The boxes that a body may reach, from its centre outwards. Among leaves that are small beside the body, its bounds
/// alone would meet many that it does not, and those first.
struct Outwards<'a> {
    placement: &'a Placement,
    region: Region<D3>,
}

impl Probe<D3> for Outwards<'_> {
    const ORDERED: bool = true;

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, block: &Block<D3>) -> (Mask<S>, Floats<S>) {
        let (Placement { core, centre, basis, scale, .. }, boxes) = (self.placement, block.load(simd));
        let scale = Wide::splat(simd, *scale * 0.5);
        let centres = (boxes.min + boxes.max) * scale - Wide::splat(simd, *centre);
        let halves = (boxes.max - boxes.min) * scale;
        let gaps: Wide<S, D3> = each_axis!(axis => {
            let along = Wide::splat(simd, basis[axis]);
            (centres.dot(along).abs() - halves.dot(along.abs()) - core.half[axis]).most(Floats::splat(simd, 0.0))
        });
        let reach = core.radius + self.placement.slack();
        (self.region.meet(simd, block).0 & gaps.length_squared().simd_le(reach * reach), centres.length_squared())
    }
}

#[simd]
fn overlaps<F: Lanes>(simd: F::Simd, placement: &Placement, triangles: &Triangles<F>, lanes: F::Mask) -> bool {
    placement.core.overlaps(simd, &placement.place(simd, triangles), lanes)
}

/// Apart from the walk, which would otherwise prepare every number that this needs, even if it finds no triangle.
#[simd]
#[inline(never)]
fn sweep<F: Lanes>(simd: F::Simd, placement: &Placement, hand: &Hand<F>, heading: &Vec3, limit: f32) -> Option<Touch> {
    placement.core.sweep(simd, &placement.handful(simd, hand), *heading, limit)
}

impl Surface {
    /// Whether any triangle is deeper in the body than the tolerance.
    pub fn overlaps(&self, frame: &Frame<D3>, body: &impl ToBody) -> bool {
        wide!(simd => {
            let body = &body.to_body();
            let placement = Placement::new(simd, self, frame, body);
            let bounds = placement.bounds(body.radius);
            let test = |hand: &Hand<_>| overlaps(simd, &placement, &hand.triangles, hand.lanes());
            if placement.core.size() <= self.leaf_size * Vector::min_element(frame.scale) * 0.5 {
                self.any_hand(simd, &Region::exact(bounds), bounds, test)
            } else {
                self.any_hand(simd, &Outwards { placement: &placement, region: Region::exact(bounds) }, bounds, test)
            }
        })
    }

    /// Where a body that moves along a unit direction first touches a triangle that it would go on to overlap. If it
    /// starts in overlap, the normal leads out of the deepest triangle.
    pub fn sweep(&self, frame: &Frame<D3>, body: &impl ToBody, direction: Vec3, length: f32) -> Option<Hit> {
        // Written number by number, it would stall the reads that take several at once.
        let packed = direction.extend(length);
        wide!(simd => {
            let (body, direction, length) = (&body.to_body(), packed.truncate(), packed.w);
            let placement = Placement::new(simd, self, frame, body);
            let (centre, half) = placement.extent(body.radius + placement.slack());
            let local = if placement.is_shift { direction } else { frame.unrotate(direction) / frame.scale };
            let reach = |limit: f32| {
                let way = local * least(limit * (1.0 + tolerance::TREE_SLACK), f32::MAX);
                let (back, forth) = (Vector::min(way, Vec3::ZERO), Vector::max(way, Vec3::ZERO));
                Aabb { min: centre - half + back, max: centre + half + forth }
            };
            let kernel = |hand: &_, limit| sweep(simd, &placement, hand, &body.unrotate(direction), limit);
            let touch = self.best_touch(simd, &Path::exact(centre, half, local), length, reach, kernel)?;
            Some(self.label(as_sweep(body.hit(&touch)), touch.triangle))
        })
    }

    /// The surface's nearest point, if it is within `limit`.
    pub fn closest_point(&self, frame: &Frame<D3>, point: Vec3, limit: f32) -> Option<Hit> {
        let body = &Body { centre: point, basis: frame.basis, half: Vec3::ZERO, radius: 0.0 };
        let touch = wide!(simd => {
            let placement = Placement::new(simd, self, frame, body);
            let (centre, half) = placement.extent(placement.slack());
            let vicinity = Vicinity::new(centre, half).scaled(frame.scale);
            let shrink = (1.0 + tolerance::TREE_SLACK) / frame.scale;
            let reach = |limit: f32| Aabb::around(centre, half + shrink * limit);
            self.best_touch(simd, &vicinity, limit, reach, #[inline(always)] |hand, limit| {
                placement.core.nearest(simd, &placement.handful(simd, hand), limit)
            })
        })?;
        Some(self.label(body.hit(&touch), touch.triangle))
    }

    /// The least of a kernel's answers.
    #[inline(always)]
    fn best_touch<S: Simd>(
        &self,
        simd: S,
        probe: &impl Probe<D3>,
        mut limit: f32,
        reach: impl Fn(f32) -> Aabb,
        kernel: impl Fn(&Hand<Native<S>>, f32) -> Option<Touch>,
    ) -> Option<Touch> {
        let mut best = None::<Touch>;
        self.each_hand(
            simd,
            probe,
            most(limit, 0.0),
            reach,
            #[inline(always)]
            |hand, _| {
                if let Some(touch) = kernel(hand, limit)
                    && best.is_none_or(|best| (touch.distance, touch.triangle) < (best.distance, best.triangle))
                {
                    (best, limit) = (Some(touch), touch.distance);
                }
                most(limit, 0.0)
            },
        );
        best
    }
}
