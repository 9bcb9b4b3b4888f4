//! The pairs of triangles in which two surfaces may touch.

use glam::Vec3;

use super::Surface;
use super::Triangle;
use super::kernels::{Triangles, Vectors};
use crate::d3::D3;
use crate::frame::Frame;
use crate::lanes::*;
use crate::space::Vector;
use crate::tolerance;
use crate::tree::{Block, Boxes, Nodes, Probe, Region, STOP, walk};

/// The way from one surface's own space to another's, where the two are compared.
struct Transfer<'a> {
    /// Where each axis goes, then the origin.
    columns: [Vec3; 4],
    /// How far rounding, and the tolerance, can move a point there.
    slack: Vec3,
    /// The other's top node, as one box a lane.
    targets: &'a Block<D3>,
}

impl Transfer<'_> {
    #[inline(always)]
    fn points<S: Simd>(&self, points: Vectors<Floats<S>>) -> Vectors<Floats<S>> {
        let [x, y, z, origin] = self.columns;
        each_axis!(axis => points[0] * x[axis] + points[1] * y[axis] + points[2] * z[axis] + origin[axis])
    }

    #[inline(always)]
    fn with_slack<S: Simd>(&self, simd: S, boxes: Boxes<S, D3>) -> Boxes<S, D3> {
        let slack = Wide::splat(simd, self.slack);
        Boxes { min: boxes.min - slack, max: boxes.max + slack }
    }
}

impl Probe<D3> for Transfer<'_> {
    const ORDERED: bool = false;

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, block: &Block<D3>) -> (Mask<S>, Floats<S>) {
        let (boxes, half, [x, y, z, _]) = (block.load(simd), Floats::splat(simd, 0.5), self.columns.map(Vec3::abs));
        let (centre, size) = (self.points((boxes.min + boxes.max) * half), (boxes.max - boxes.min) * half);
        let size: Vectors<Floats<S>> = each_axis!(axis => size[0] * x[axis] + size[1] * y[axis] + size[2] * z[axis]);
        // An empty box has become NaN, which overlaps nothing.
        let boxes = self.with_slack(simd, Boxes { min: centre - size, max: centre + size });
        let mut lanes = 0;
        for target in 0..LANES {
            lanes |= boxes.overlapping(&self.targets.get(target));
        }
        (Mask::from_bitmask(simd, lanes), half)
    }
}

impl Surface {
    /// Visits pairs of its own and another's triangles, among them all that touch, until `visit` returns false.
    pub fn each_touching_pair(
        &self,
        frame: &Frame<D3>,
        (other, other_frame): (&Self, &Frame<D3>),
        visit: &mut dyn FnMut(&Triangle, &Triangle) -> bool,
    ) {
        let size = |surface: &Self, frame: &Frame<D3>| {
            surface.reach * Vector::max_element(frame.scale) + Vector::max_element(frame.origin.abs())
        };
        let slack = 4.0 * tolerance::TREE_SLACK * (size(self, frame) + size(other, other_frame));
        let axis = |axis: usize| other_frame.unrotate(frame.basis[axis]) * frame.scale[axis] / other_frame.scale;
        let transfer = Transfer {
            columns: [axis(0), axis(1), axis(2), other_frame.point_to_local(frame.origin)],
            slack: slack / other_frame.scale,
            targets: other.block(0),
        };
        let (mut own_scratch, mut other_scratch) = (None, None);
        wide!(simd => walk(simd, self, &transfer, 0.0, #[inline(always)] |own_leaf, mut limit| {
            let own = self.leaves.open(simd, own_leaf, [0.0; 2], &mut own_scratch);
            let moved = own.triangles(simd).map(#[inline(always)] |corner| transfer.points(corner));
            let boxes = transfer.with_slack(simd, moved.boxes());
            let (region, bounds) = (Region::new(&boxes.of_lanes(own.lanes).union()), boxes.store());
            walk(simd, other, &region, 0.0, #[inline(always)] |leaf, _| {
                let patch = other.leaves.open(simd, leaf, [0.0; 2], &mut other_scratch);
                let triangles = patch.triangles(simd);
                let targets = triangles.boxes().of_lanes(patch.lanes);
                for own_lane in set_bits(own.lanes & boxes.overlapping(&targets.union())) {
                    let mut lanes = targets.overlapping(&bounds.get(own_lane));
                    if lanes != 0 {
                        lanes &= may_cross(simd, moved.lane(own_lane), &triangles, transfer.slack);
                    }
                    for lane in set_bits(lanes) {
                        if !visit(&self.triangle(own_leaf, own_lane), &other.triangle(leaf, lane)) {
                            limit = STOP;
                            return limit;
                        }
                    }
                }
                limit
            });
            limit
        }));
    }
}

/// The lanes that no face's normal, and no axis across two edges, parts from one triangle.
#[simd]
fn may_cross<S: Simd>(simd: S, corners: [Vec3; 3], triangles: &Triangles<Floats<S>>, slack: Vec3) -> u64 {
    let origin = Wide::splat(simd, corners[0]);
    let one = Triangles::splat(simd, corners).seen_from(origin);
    let (many, slack) = (triangles.seen_from(origin), Wide::splat(simd, slack));
    let (own, theirs) = (one.edges(), many.edges());
    let mut parted =
        parts(&one, &many, own[0].cross(own[1]), slack) | parts(&one, &many, theirs[0].cross(theirs[1]), slack);
    for pair in 0..9 {
        parted |= parts(&one, &many, own[pair / 3].cross(theirs[pair % 3]), slack);
    }
    !parted.to_bitmask()
}

/// The first corner of `one` is the origin.
#[inline(always)]
fn parts<S: Simd>(
    one: &Triangles<Floats<S>>,
    many: &Triangles<Floats<S>>,
    axis: Vectors<Floats<S>>,
    slack: Vectors<Floats<S>>,
) -> Mask<S> {
    let (zero, [b, c]) = (Floats::splat(axis[0].simd, 0.0), [axis.dot(one.0[1]), axis.dot(one.0[2])]);
    let [x, y, z] = [axis.dot(many.0[0]), axis.dot(many.0[1]), axis.dot(many.0[2])];
    let gap = (x.least(y).least(z) - b.most(c).most(zero)).most(b.least(c).least(zero) - x.most(y).most(z));
    gap.simd_gt(axis.abs().dot(slack) + f32::MIN_POSITIVE)
}
