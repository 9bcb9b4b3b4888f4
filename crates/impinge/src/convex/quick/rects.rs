//! A rectangle against another, or against a segment as one with no width, by the four axes that can part them.

use super::round::{facing, from_rect};
use super::{Edges, Form, Near, Pair, left_of, to_local};
use crate::convex::highest::highest;
use crate::convex::separating_axes::{Boxes, Cuboid};
use crate::lanes::*;
use crate::space::{Space, Vector};

/// The side that best faces a direction, as its start and the way to its end.
#[inline(always)]
pub fn side<D: Space>((axes, half): Cuboid<D>, direction: D::Vector) -> [D::Vector; 2] {
    let local = to_local::<D>(axes, direction);
    let (x, y) = (axes[0] * half[0].copysign(local[0]), axes[1] * half[1].copysign(local[1]));
    [x + y, (x - y) * 1f32.copysign(local[0].abs() - local[1].abs()) - (x + y)]
}

pub struct Rects<D: Space> {
    axes: [D::Axes<D::Vector>; 2],
    halves: [D::Vector; 2],
}

impl<D: Space> Rects<D> {
    /// A segment counts only for a contact, where it is often inside: otherwise its own formula is quicker.
    #[inline(always)]
    pub fn of(pair: &Pair<D>, is_contact: bool) -> Option<Self> {
        let (own_axes, own_half) = match pair.a.form {
            Form::Box { axes, half } => (axes, half),
            Form::Segment { end, axis } if is_contact && pair.a.size > 0.0 => {
                (D::axes(|which| [axis, left_of(axis)][which % 2]), D::Vector::unit(0) * end.dot(axis))
            }
            _ => return None,
        };
        let Form::Box { axes, half } = pair.b.form else { return None };
        Some(Self { axes: [own_axes, axes], halves: [own_half, half] })
    }

    /// As [`Pair::gap`], between the cores.
    #[inline(always)]
    pub fn gap(&self, pair: &Pair<D>, reach: f32, edges: Option<&mut Edges<D>>) -> Option<Option<Near<D>>> {
        let ([a, b], [half_a, half_b], offset) = (&self.axes, self.halves, pair.offset);
        let (which, widest) = narrow!(simd => {
            let [of_a, of_b] = Boxes::<_, D>::of_one_pair(simd, (a, half_a), (b, half_b), offset).across_faces(0);
            highest(of_a.slide::<2>(of_b))
        });
        if widest > reach + pair.noise {
            return Some(None);
        }
        let axis = [a[0], a[1], b[0], b[1]][which];
        let normal = axis * 1f32.copysign(axis.dot(offset));

        // The nearest point of the first is on its side that faces the widest gap, or it is that side's corner.
        let [start, along] = side::<D>((a, half_a), normal);
        let near = if widest > pair.noise {
            let (end, middle) = match pair.a.form {
                Form::Segment { end, .. } => (end, D::Vector::ZERO),
                _ => (along * 0.5, start + along * 0.5),
            };
            let near = from_rect::<D>(end, offset - middle, b, half_b).near(pair)?;
            Near { on_a: near.on_a + middle, ..near }
        } else if widest < -pair.noise && edges.is_some() {
            Near { distance: widest, normal, on_a: start }
        } else {
            return None;
        };
        if let Some(edges) = edges {
            *edges = facing(pair, near.normal);
        }
        Some(Some(near))
    }
}
