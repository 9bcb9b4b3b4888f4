//! Where the faces of two boxes in space lie over each other: the flatter is the floor, and the other is cut to it.

use fearless_simd::f32x4;
use glam::Vec3;

use super::{Form, Pair, in_space, to_local};
use crate::convex::{largest_axis, lift};
use crate::lanes::*;
use crate::space::{Space, Vector};

/// A face's corners, in order, as multiples of its two half sides.
const CORNERS: [[f32; 4]; 2] = [[-1.0, 1.0, 1.0, -1.0], [-1.0, -1.0, 1.0, 1.0]];

/// The face of a box that best faces a direction.
struct Face {
    middle: Vec3,
    /// Its two unit axes, and then its outward normal.
    axes: [Vec3; 3],
    half: [f32; 2],
    /// The cosine between that and the direction.
    flatness: f32,
}

impl Face {
    #[inline(always)]
    fn of<D: Space>(form: &Form<D>, centre: D::Vector, direction: D::Vector) -> Option<Self> {
        let Form::Box { axes, half } = form else { return None };
        let local = to_local::<D>(axes, direction);
        let [u, v, out] = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][largest_axis(lift(local.abs()))];
        let outward = axes[out] * 1f32.copysign(local[out]);
        let (middle, axes) =
            (in_space(centre + outward * half[out]), [in_space(axes[u]), in_space(axes[v]), in_space(outward)]);
        Some(Self { middle, axes, half: [half[u], half[v]], flatness: local[out].abs() })
    }
}

/// Visits the corners of what both faces cover, looking along `normal`: each on a's face, and how far beyond that b's
/// is. Those further than `slack` may be left out. `None` unless both are boxes.
#[inline(always)]
pub fn each_corner<D: Space>(pair: &Pair<D>, normal: D::Vector, visit: impl FnMut(Vec3, f32)) -> Option<()> {
    let faces = [Face::of(&pair.a.form, D::Vector::ZERO, normal)?, Face::of(&pair.b.form, pair.offset, -normal)?];
    let slack = pair.point_error();
    wide!(simd => cut(simd, &faces, in_space(normal), slack, visit));
    Some(())
}

#[inline(always)]
fn cut<S: Simd>(simd: S, faces: &[Face; 2], normal: Vec3, slack: f32, mut visit: impl FnMut(Vec3, f32)) {
    let is_b = usize::from(faces[1].flatness > faces[0].flatness);
    let (floor, other, up) = (&faces[is_b], &faces[1 - is_b], normal * (1.0 - 2.0 * is_b as f32));
    // Where on the floor a point is seen, and how high it is.
    let seen = |way: Vec3| {
        let height = Vector::dot(way, floor.axes[2]) / floor.flatness;
        [Vector::dot(way - up * height, floor.axes[0]), Vector::dot(way - up * height, floor.axes[1]), height]
    };
    let [middle, u, v] =
        [seen(other.middle - floor.middle), seen(other.axes[0] * other.half[0]), seen(other.axes[1] * other.half[1])];
    let (signs, zero) =
        ([f32x4::load_array(simd, CORNERS[0]), f32x4::load_array(simd, CORNERS[1])], f32x4::splat(simd, 0.0));
    let on_other =
        |along_u: f32x4<S>, along_v: f32x4<S>, axis: usize| along_u * u[axis] + along_v * v[axis] + middle[axis];
    let starts = [on_other(signs[0], signs[1], 0), on_other(signs[0], signs[1], 1), on_other(signs[0], signs[1], 2)];
    let edge = |axis: usize| starts[axis].rotate_elements_left::<1>() - starts[axis];
    let edges = [edge(0), edge(1), edge(2)];

    // An edge that runs within a side gives NaN, which `most` and `least` pass over.
    let (mut enter, mut leave) = (zero, zero + 1.0);
    for axis in 0..2 {
        let (far, pace) =
            (f32x4::splat(simd, floor.half[axis] + 0.5 * slack).copysign(edges[axis]), edges[axis].recip());
        (enter, leave) = (((-far - starts[axis]) * pace).most(enter), ((far - starts[axis]) * pace).least(leave));
    }
    let (x, y) = (signs[0] * floor.half[0], signs[1] * floor.half[1]);
    let (aside, inverse) = ([x - middle[0], y - middle[1]], 1.0 / (u[0] * v[1] - u[1] * v[0]));
    let (along_u, along_v) =
        ((aside[0] * v[1] - aside[1] * v[0]) * inverse, (aside[1] * u[0] - aside[0] * u[1]) * inverse);

    let (is_kept, is_under) = (enter.simd_le(leave), along_u.abs().simd_lt(1.0) & along_v.abs().simd_lt(1.0));
    // An edge gives its end unless the next one gives that corner as its start.
    let is_ended = is_kept & is_kept.select(enter, zero + 1.0).rotate_elements_left::<1>().simd_gt(0.0);
    let (mut rows, mut lanes) = ([[[0.0; 4]; 3]; 3], 0);
    for (set, mask) in [is_kept, is_ended, is_under].into_iter().enumerate() {
        for axis in 0..3 {
            let row = if set < 2 {
                starts[axis] + edges[axis] * [enter, leave][set]
            } else {
                [x, y, on_other(along_u, along_v, 2)][axis]
            };
            rows[axis][set] = row.to_array();
        }
        lanes |= (mask & f32x4::load_array(simd, rows[2][set]).simd_le(slack)).to_bitmask() << (4 * set);
    }
    for lane in set_bits(lanes) {
        let [x, y, height] = [0, 1, 2].map(|axis| rows[axis].as_flattened()[lane]);
        visit(floor.middle + floor.axes[0] * x + floor.axes[1] * y + up * (height * is_b as f32), height);
    }
}
