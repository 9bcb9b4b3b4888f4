//! The pairs of triangles in which two surfaces may touch.

use glam::Vec3;

use super::Surface;
use super::Triangle;
use super::kernels::{Slab, Triangles, Vectors, stored_corners, stored_vector};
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
        let mut lanes = Mask::splat(simd, false);
        for target in 0..LANES {
            lanes |= boxes.overlap(&self.targets.get(target));
        }
        (lanes, half)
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
        wide!(simd => walk(simd, self, &transfer, 0.0, #[inline(always)] |own_leaf, mut limit| {
            let (own, own_lanes) = self.leaves.triangles(simd, own_leaf);
            let moved = own.map(#[inline(always)] |corner| transfer.points(corner));
            let boxes = transfer.with_slack(simd, moved.boxes());
            let (region, mut own_rows) = (Region::new(&boxes.of_lanes(own_lanes).union()), None);
            walk(simd, other, &region, 0.0, #[inline(always)] |leaf, _| {
                let (triangles, used) = other.leaves.triangles(simd, leaf);
                let targets = triangles.boxes().of_lanes(used);
                let near = own_lanes & boxes.overlapping(&targets.union());
                if near == 0 {
                    return limit;
                }
                let rows =
                    own_rows.get_or_insert_with(#[inline(always)] || Rows::new(simd, &moved, boxes, transfer.slack));
                for (own_lane, lanes) in rows.may_touch(simd, near, &triangles, targets, transfer.slack) {
                    for lane in set_bits(may_cross(simd, rows.triangle(own_lane), &triangles, lanes, transfer.slack)) {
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

/// One surface's leaf in the other's space, in memory, from where each triangle is read into all lanes.
struct Rows {
    corners: [[Row; 3]; 3],
    bounds: Block<D3>,
    normals: [Row; 3],
    /// Along the normals.
    spans: [Row; 2],
}

/// Each triangle's own slab, with the slack.
#[inline(always)]
fn faces<S: Simd>(simd: S, triangles: &Triangles<Floats<S>>, slack: Vec3) -> Slab<Floats<S>> {
    let [first, second, _] = triangles.edges();
    let axis = first.cross(second);
    let width = axis.abs().dot(Wide::splat(simd, slack)) + f32::MIN_POSITIVE;
    Slab::along(triangles, axis, [-width, width])
}

#[inline(always)]
fn is_beside<F: Lanes>(slab: &Slab<F>, triangles: &Triangles<F>) -> F::Mask {
    let [a, b, c] = triangles.heights(slab.axis);
    a.least(b).least(c).simd_gt(slab.high) | a.most(b).most(c).simd_lt(slab.low)
}

impl Rows {
    #[inline(always)]
    fn new<S: Simd>(simd: S, triangles: &Triangles<Floats<S>>, boxes: Boxes<S, D3>, slack: Vec3) -> Self {
        let (Slab { axis, low, high }, [a, b, c]) = (faces(simd, triangles, slack), triangles.0);
        let spans = [Row(low.to_array()), Row(high.to_array())];
        Self { corners: [a.store(), b.store(), c.store()], bounds: boxes.store(), normals: axis.store(), spans }
    }

    #[inline(always)]
    fn triangle(&self, lane: usize) -> [Vec3; 3] {
        stored_corners(&self.corners, lane)
    }

    /// Those of these lanes that neither bounds nor faces part from all of another leaf's, each with those as bits.
    #[inline(always)]
    fn may_touch<S: Simd>(
        &self,
        simd: S,
        lanes: u64,
        others: &Triangles<Floats<S>>,
        boxes: Boxes<S, D3>,
        slack: Vec3,
    ) -> impl Iterator<Item = (usize, u64)> + use<S> {
        // Each test has a loop of its own, which notes who passes and takes no branch on it.
        let (mut partners, mut left) = ([0; LANES], 0);
        for lane in set_bits(lanes).map(|lane| lane % LANES) {
            partners[lane] = boxes.overlapping(&self.bounds.get(lane));
            left |= u64::from(partners[lane] != 0) << lane;
        }
        if left != 0 {
            let other_faces = faces(simd, others, slack);
            for lane in set_bits(left).map(|lane| lane % LANES) {
                let [low, high] =
                    [Floats::splat(simd, self.spans[0].0[lane]), Floats::splat(simd, self.spans[1].0[lane])];
                let face = Slab { axis: Wide::splat(simd, stored_vector(&self.normals, lane)), low, high };
                let is_parted =
                    is_beside(&face, others) | is_beside(&other_faces, &Triangles::splat(simd, self.triangle(lane)));
                partners[lane] &= !is_parted.to_bitmask();
                left ^= u64::from(partners[lane] == 0) << lane;
            }
        }
        set_bits(left).map(move |lane| (lane, partners[lane]))
    }
}

/// Those of these lanes that no axis across two edges parts from one triangle. They are few, so registers that hold
/// none are passed over.
#[simd]
fn may_cross<S: Simd>(
    simd: S,
    corners: [Vec3; 3],
    triangles: &Triangles<Floats<S>>,
    mut lanes: u64,
    slack: Vec3,
) -> u64 {
    let (origin, slack, step) = (WideOf::splat(simd, corners[0]), WideOf::splat(simd, slack), Native::<S>::LEN);
    let one = Triangles::<Native<S>>::splat(simd, corners).seen_from(origin);
    let mut left = lanes;
    while left != 0 {
        let first = left.trailing_zeros() as usize % LANES / step * step;
        let mut many = one;
        for (corner, all) in many.0.iter_mut().zip(&triangles.0) {
            *corner = each_axis!(axis => register(simd, all[axis].as_slice(), first) - origin[axis]);
        }
        let here = ((1 << step) - 1) << first;
        for own in one.edges() {
            let mut parted = S::mask32s::splat(simd, false);
            for theirs in many.edges() {
                parted |= parts(&one, &many, own.cross(theirs), slack);
            }
            lanes &= !(parted.to_bitmask() << first);
            if lanes & here == 0 {
                break;
            }
        }
        left &= !here;
    }
    lanes
}

/// The first corner of `one` is the origin.
#[inline(always)]
fn parts<F: Lanes>(one: &Triangles<F>, many: &Triangles<F>, axis: Vectors<F>, slack: Vectors<F>) -> F::Mask {
    let (zero, [b, c]) = (F::splat(axis[0].token(), 0.0), [axis.dot(one.0[1]), axis.dot(one.0[2])]);
    let gap = Slab::along(many, axis, [b.least(c).least(zero), b.most(c).most(zero)]).gap();
    gap.simd_gt(axis.abs().dot(slack) + f32::MIN_POSITIVE)
}
