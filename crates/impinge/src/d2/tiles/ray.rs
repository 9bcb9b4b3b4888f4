//! A ray through tiles. Neighbours work out the grid line between them alike, so no ray passes between them.

use super::{Tiles, beside};
use crate::convex::{Impact, larger, lift, smaller};
use crate::d2::{D2, Hit, Ray};
use crate::frame::Frame;
use crate::query::Label;
use crate::tolerance;

impl Tiles {
    /// Visits each place where a ray goes from empty to solid. The visitor returns how far it goes from then on.
    pub(in crate::d2) fn trace(&self, frame: &Frame<D2>, ray: Ray, visit: &mut dyn FnMut(Hit, f32) -> f32) {
        let (start, heading) = (lift(ray.origin), lift(ray.direction));
        let (origin, speed) = (self.in_tiles(frame, start - lift(frame.origin)), self.in_tiles(frame, heading));
        let label = |cell| Label { cell: Some(cell), ..Label::default() };
        let (around, mut length) = (Self::cells_at(origin), ray.length);
        if around.iter().all(|cell| self.is_solid(*cell)) {
            let impact = Impact { distance: 0.0, point: start, normal: -heading, started_inside: true };
            length = visit(label(around[0]).hit(&impact), length);
            if length < 0.0 {
                return;
            }
        }

        let margin =
            tolerance::SEARCH_NOISE * (origin[0].abs() + origin[1].abs() + f64::from(self.counts[0] + self.counts[1]));
        self.along(origin, [margin; 2], speed, length, |cell, length| {
            let [(enters_x, leaves_x), (enters_y, leaves_y)] = [0, 1].map(|axis| {
                let (low, high) = (f64::from(cell[axis]) - origin[axis], f64::from(cell[axis] + 1) - origin[axis]);
                match speed[axis] {
                    0.0 if low <= 0.0 && high >= 0.0 => (f64::NEG_INFINITY, f64::INFINITY),
                    0.0 => (f64::INFINITY, f64::NEG_INFINITY),
                    speed => (smaller(low / speed, high / speed), larger(low / speed, high / speed)),
                }
            });
            let distance = larger(enters_x, enters_y);
            let facing = |axis: usize| 2 * axis + usize::from(speed[axis] < 0.0);
            let is_open = |cell, axis| self.is_solid(cell) && !self.is_solid(beside(cell, facing(axis)));
            let entered = (0..2).find(|axis| [enters_x, enters_y][*axis] == distance && is_open(cell, *axis));
            let meets = (0.0..=smaller(leaves_x, leaves_y)).contains(&distance) && distance as f32 <= length;
            let Some(axis) = entered.filter(|_| meets) else { return length };
            // On a grid line, the lower of two tiles has the hit.
            let (low, sideways) = (f64::from(cell[1 - axis]) - origin[1 - axis], speed[1 - axis]);
            let on_line = if sideways == 0.0 { low == 0.0 } else { low / sideways == distance };
            if on_line && is_open(beside(cell, 2 * (1 - axis)), axis) {
                return length;
            }
            let (point, normal) = (start + heading * distance, lift(frame.basis[axis]) * -speed[axis].signum());
            visit(label(cell).hit(&Impact { distance: distance + 0.0, point, normal, started_inside: false }), length)
        });
    }
}
