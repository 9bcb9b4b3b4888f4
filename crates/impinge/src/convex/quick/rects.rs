//! A rectangle against another, or against a segment as one with no width, by the four axes that can part them.

use super::round::{facing, from_rect};
use super::{Edges, Form, Near, Pair, left_of, to_local};
use crate::space::{Space, Vector};

/// Axes and half extents.
type Rect<'a, D> = (&'a <D as Space>::Axes<<D as Space>::Vector>, <D as Space>::Vector);

/// The gap across each axis of each rectangle.
#[inline(always)]
pub fn gaps<D: Space>((a, half_a): Rect<D>, (b, half_b): Rect<D>, offset: D::Vector) -> [D::Vector; 2] {
    let (cos, sin) = (a[0].dot(b[0]).abs(), a[0].dot(b[1]).abs());
    let reach = |half: D::Vector| D::Vector::from_fn(|axis| half[axis] * cos + half[1 - axis % 2] * sin);
    [to_local::<D>(a, offset).abs() - half_a - reach(half_b), to_local::<D>(b, offset).abs() - half_b - reach(half_a)]
}

/// The side that best faces a direction, as its start and the way to its end.
#[inline(always)]
pub fn side<D: Space>((axes, half): Rect<D>, direction: D::Vector) -> [D::Vector; 2] {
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
        let [of_a, of_b] = gaps::<D>((a, half_a), (b, half_b), offset);
        let widest = of_a.max(of_b).max_element();
        if widest > reach + pair.noise {
            return Some(None);
        }
        let is_widest = |gap: f32, bit: u32| u32::from(gap >= widest) << bit;
        let which = (is_widest(of_a[0], 0) | is_widest(of_a[1], 1) | is_widest(of_b[0], 2) | 1 << 3).trailing_zeros();
        let axis = [a[0], a[1], b[0], b[1]][which as usize];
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
