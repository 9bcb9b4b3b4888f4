//! Overlap with an unrotated grid, read straight from its bits.

use super::Tiles;
use crate::convex::{larger, lift};
use crate::d2::{D2, PlacedShape};
use crate::frame::Frame;
use crate::shape::Form;
use crate::tolerance;
use crate::tree::STOP;

impl Tiles {
    /// Always for a circle or an unrotated rectangle. For another shape, only if no tile is in its bounds.
    #[inline]
    pub(in crate::d2) fn overlaps(&self, frame: &Frame<D2>, other: &PlacedShape<'_>) -> Option<bool> {
        if !frame.is_unrotated() {
            return None;
        }
        let (size, (offset, half)) = (self.tile_size.as_dvec2() * frame.scale.as_dvec2(), other.extent());
        let (measure, own_size) = (other.measure(), 0.5 * (self.tile_size * frame.scale).max_element());
        let coordinate = measure.coordinate.max(frame.origin.abs().max_element());
        let slack = f64::from(tolerance::overlap(own_size + measure.size, coordinate));
        let centre = self.in_tiles(frame, lift(other.frame.origin) + lift(offset) - lift(frame.origin));
        let (radius, is_rect) = (f64::from(half.x) - slack, other.shape.is_box() && other.frame.is_unrotated());
        let is_circle = matches!(other.shape.0, Form::Ball { .. }) && radius > 0.0;
        let half = ((half.as_dvec2() - if is_rect { slack } else { 0.0 }) / size).to_array();

        let mut answer = Some(false);
        self.along(centre, half.map(|half| larger(half, 0.0)), [0.0; 2], 0.0, |cell, limit| {
            let gap = |axis: usize| (f64::from(cell[axis]) + 0.5 - centre[axis]).abs() - 0.5;
            let [x, y] = [larger(gap(0), 0.0) * size.x, larger(gap(1), 0.0) * size.y];
            answer = if is_circle {
                Some(x * x + y * y < radius * radius)
            } else {
                is_rect.then(|| gap(0) < half[0] && gap(1) < half[1])
            };
            if answer == Some(false) { limit } else { STOP }
        });
        answer
    }
}
