//! Wireframes, for games to draw.

use std::f32::consts::TAU;
use std::ops::Range;

use crate::shape::{Concave, Form, Geometry, Placed};
use crate::space::Vector;

/// The lines in a whole circle.
const STEPS: u32 = 32;

pub fn outline<D: Geometry>(shape: &Placed<D>, line: &mut dyn FnMut(D::Vector, D::Vector)) {
    let frame = &shape.frame;
    let local = &mut |from, to| line(frame.point_to_world(from), frame.point_to_world(to));
    let (unit, sideways) = (D::Vector::unit, (0..D::AXES).step_by(2));
    match &shape.shape.0 {
        Form::Box { half } => {
            let corner =
                |bits: usize| D::Vector::from_fn(|axis| half[axis] * if bits >> axis & 1 == 1 { 1.0 } else { -1.0 });
            for bits in 0..1 << D::AXES {
                let ends = (0..D::AXES).map(|axis| bits | 1 << axis).filter(|end| *end != bits);
                ends.for_each(|end| local(corner(bits), corner(end)));
            }
        }
        Form::Ball { radius } => {
            for axis in 0..2 * D::AXES - 3 {
                arc(D::Vector::ZERO, unit(axis) * *radius, unit((axis + 1) % D::AXES) * *radius, 0..STEPS, local);
            }
        }
        Form::Capsule { half_height, radius } => {
            let top = unit(1) * (half_height - radius);
            for side in sideways.map(|axis| unit(axis) * *radius) {
                arc(top, side, unit(1) * *radius, 0..STEPS / 2, local);
                arc(-top, side, unit(1) * *radius, STEPS / 2..STEPS, local);
            }
            shaft(top, *radius, local);
        }
        Form::Cylinder { half_height, radius } => shaft(unit(1) * *half_height, *radius, local),
        Form::Hull(it) => it.hull.each_edge(|from, to| local(it.vertices[from], it.vertices[to])),
        Form::Concave(concave) => concave.outline(frame, line),
        Form::Compound(compound) => {
            compound.members.iter().flat_map(|member| member.within(frame)).for_each(|member| outline(&member, line));
        }
    }
}

/// The sides of a tube along Y, and in space its two rims.
fn shaft<V: Vector>(top: V, radius: f32, line: &mut dyn FnMut(V, V)) {
    for side in (0..V::AXES).step_by(2).flat_map(|axis| [V::unit(axis) * radius, V::unit(axis) * -radius]) {
        line(side - top, side + top);
    }
    if V::AXES == 3 {
        [top, -top].into_iter().for_each(|end| arc(end, V::unit(0) * radius, V::unit(2) * radius, 0..STEPS, line));
    }
}

/// Some steps of the circle that starts at `centre + first` and turns towards `centre + second`.
fn arc<V: Vector>(centre: V, first: V, second: V, steps: Range<u32>, line: &mut dyn FnMut(V, V)) {
    let at = |step: u32| {
        let (sin, cos) = libm::sincosf((step % STEPS) as f32 * (TAU / STEPS as f32));
        centre + first * cos + second * sin
    };
    steps.for_each(|step| line(at(step), at(step + 1)));
}
