//! Overlap with an unrotated grid, read straight from its bits.

use super::Tiles;
use crate::convex::{larger, lift};
use crate::d2::{D2, PlacedShape, Vec2};
use crate::frame::Frame;
use crate::shape::{Form, Measure};
use crate::tree::STOP;

impl Tiles {
    /// Always for a circle or an unrotated rectangle. For another shape, only if no tile is in its bounds.
    #[inline]
    pub(in crate::d2) fn overlaps(&self, frame: &Frame<D2>, other: &PlacedShape<'_>) -> Option<bool> {
        if !frame.is_unrotated() {
            return None;
        }
        let size = self.tile_size.as_dvec2() * frame.scale.as_dvec2();
        let slack = |measure: Measure| {
            let own = Measure {
                size: 0.5 * (self.tile_size * frame.scale).max_element(),
                coordinate: frame.origin.abs().max_element(),
            };
            f64::from(own.tolerance(measure))
        };
        if let Form::Box { half } = other.shape.0
            && other.frame.is_unrotated()
        {
            let half = half * other.frame.scale;
            let slack = slack(Measure { size: half.max_element(), coordinate: other.frame.origin.abs().max_element() });
            let (half, mirror) = (half.as_dvec2() - slack, Vec2::new(frame.basis[0].x, frame.basis[1].y).as_dvec2());
            let centre = (other.frame.origin.as_dvec2() - frame.origin.as_dvec2()) * mirror;
            return Some(self.any_within(((centre - half) / size).into(), ((centre + half) / size).into()));
        }
        let (offset, half) = other.extent();
        let centre = self.in_tiles(frame, lift(other.frame.origin) + lift(offset) - lift(frame.origin));
        let radius = f64::from(half.x) - slack(other.measure());
        let is_circle = matches!(other.shape.0, Form::Ball { .. }) && radius > 0.0;

        let mut answer = Some(false);
        self.along(centre, (half.as_dvec2() / size).into(), [0.0; 2], 0.0, |cell, limit| {
            let gap = |axis: usize| (f64::from(cell[axis]) + 0.5 - centre[axis]).abs() - 0.5;
            let [x, y] = [larger(gap(0), 0.0) * size.x, larger(gap(1), 0.0) * size.y];
            answer = is_circle.then_some(x * x + y * y < radius * radius);
            if answer == Some(false) { limit } else { STOP }
        });
        answer
    }
}
