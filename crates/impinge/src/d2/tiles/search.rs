//! Finding solid tiles: a row at a time, and 64 tiles of it at once. Positions are measured in tiles.

use std::ops::Range;

use super::Tiles;
use crate::convex::{larger, smaller};
use crate::d2::D2;
use crate::query::{LocalSearch, Scope};
use crate::tolerance;

/// Reading a row twice is quicker than leaving a loop at a turn that cannot be foreseen.
const ROWS_AT_ONCE: u32 = 3;

impl Tiles {
    /// Visits the solid cells that a search may reach within the limit. The visitor returns the limit from then on.
    #[inline]
    pub(in crate::d2) fn search(&self, search: &LocalSearch<D2>, limit: f32, visit: impl FnMut([u32; 2], f32) -> f32) {
        let size = self.tile_size.as_dvec2();
        let (centre, half) = ((search.centre.as_dvec2() / size).to_array(), (search.half.as_dvec2() / size).to_array());
        match search.scope {
            Scope::Touching => self.along(centre, half, [0.0; 2], limit, visit),
            Scope::Along(direction) => self.along(centre, half, (direction.truncate() / size).to_array(), limit, visit),
            Scope::Near => self.near(centre, half, (search.scale.as_dvec2() * size).to_array(), limit, visit),
        }
    }

    /// The cells along an axis that touch a stretch.
    #[inline]
    fn touching(&self, axis: usize, low: f64, high: f64) -> Range<u32> {
        // Casts round towards zero and saturate.
        let (first, count) = (low as u32, self.counts[axis]);
        first.saturating_sub((f64::from(first) == low).into())..((high + 1.0) as u32).min(count)
    }

    /// Takes the first or the last solid column out of `columns`, with the empty ones before it.
    #[inline]
    fn take_solid(&self, row: u32, columns: &mut Range<u32>, rising: bool) -> Option<u32> {
        while columns.start < columns.end {
            let bit = self.bit([if rising { columns.start } else { columns.end - 1 }, row]);
            let (word, place) = (self.solid[bit / 64], bit as u32 % 64);
            let (empty, left) = match rising {
                true => ((word >> place).trailing_zeros(), 64 - place),
                false => ((word << (63 - place)).leading_zeros(), place + 1),
            };
            let skipped = empty.min(left - 1) as usize;
            let column = if rising { columns.nth(skipped) } else { columns.nth_back(skipped) }?;
            if empty < left {
                return Some(column);
            }
        }
        None
    }

    /// Whether any solid cell shares more than a border with a box: it ends after `low` and starts before `high`.
    #[inline]
    pub(super) fn any_within(&self, low: [f64; 2], high: [f64; 2]) -> bool {
        let entered = |axis: usize| {
            let count = f64::from(self.counts[axis]);
            // Casts round towards zero, so the end is counted from the far side.
            let within = |at: f64| smaller(larger(at, 0.0), count) as u32;
            let end = self.counts[axis] - within(count - high[axis]);
            (within(low[axis]).min(end), end)
        };
        let ((left, right), (bottom, top)) = (entered(0), entered(1));
        (bottom..top).step_by(ROWS_AT_ONCE as usize).any(|first| {
            (left..right).step_by(64).any(|column| {
                let rows = (first..first + ROWS_AT_ONCE).map(|row| self.bits_from([column, row.min(top - 1)]));
                rows.fold(0, |all, row| all | row) << 64_u32.saturating_sub(right - column) != 0
            })
        })
    }

    /// Whether a cell is solid, and the 63 after it, which past the end of its row mean nothing.
    #[inline]
    fn bits_from(&self, cell: [u32; 2]) -> u64 {
        let (word, place) = (self.bit(cell) / 64, self.bit(cell) % 64);
        let next = self.solid[(word + 1).min(self.solid.len() - 1)];
        ((u128::from(next) << 64 | u128::from(self.solid[word])) >> place) as u64
    }

    /// The solid cells that a box touches as it moves at `speed` for a time of up to `limit`.
    #[inline]
    pub(super) fn along(
        &self,
        centre: [f64; 2],
        half: [f64; 2],
        speed: [f64; 2],
        mut limit: f32,
        mut visit: impl FnMut([u32; 2], f32) -> f32,
    ) {
        let inverse = speed.map(|speed| 1.0 / speed);
        // When the box begins and ends to touch what lies between two grid lines.
        let times = |axis: usize, low: u32, high: u32| {
            if speed[axis] == 0.0 {
                return (0.0, f64::MAX);
            }
            let [a, b] = [f64::from(low) - half[axis], f64::from(high) + half[axis]]
                .map(|at| (at - centre[axis]) * inverse[axis]);
            (larger(smaller(a, b), 0.0), larger(a, b))
        };
        let passed = |axis: usize, from: f64, to: f64| {
            let [a, b] = [from, to].map(|time| centre[axis] + speed[axis] * time);
            self.touching(axis, smaller(a, b) - half[axis], larger(a, b) + half[axis])
        };
        let latest = |limit: f32| f64::from(limit) * (1.0 + f64::from(tolerance::BOUNDS_SLACK));
        let (enters, leaves) = times(0, 0, self.counts[0]);
        let mut rows = passed(1, enters, smaller(leaves, latest(limit)));
        while let Some(row) = if speed[1] < 0.0 { rows.next_back() } else { rows.next() } {
            let (from, to) = times(1, row, row + 1);
            if from > latest(limit) {
                return;
            }
            let mut columns = passed(0, from, smaller(to, latest(limit)));
            while let Some(column) = self.take_solid(row, &mut columns, speed[0] >= 0.0) {
                if times(0, column, column + 1).0 > latest(limit) {
                    break;
                }
                limit = visit([column, row], limit);
                if limit < 0.0 {
                    return;
                }
            }
        }
    }

    /// The solid cells within `limit` of a box, outward from it. A tile is `size` large in the limit's unit.
    fn near(
        &self,
        centre: [f64; 2],
        half: [f64; 2],
        size: [f64; 2],
        mut limit: f32,
        mut visit: impl FnMut([u32; 2], f32) -> f32,
    ) {
        let gap = |axis: usize, cell: u32| {
            larger((f64::from(cell) + 0.5 - centre[axis]).abs() - 0.5 - half[axis], 0.0) * size[axis]
        };
        let reach = |limit: f32| f64::from(limit) * (1.0 + f64::from(tolerance::BOUNDS_SLACK));
        let middle = [0, 1].map(|axis| (centre[axis] as u32).min(self.counts[axis]));
        let (mut above, mut below) = (middle[1]..self.counts[1], 0..middle[1]);
        loop {
            let rows = [above.next(), below.next_back()].map(|row| row.filter(|row| gap(1, *row) <= reach(limit)));
            if rows == [None; 2] {
                return;
            }
            for (row, rising) in rows.into_iter().flatten().flat_map(|row| [(row, true), (row, false)]) {
                let wide = half[0] + reach(limit) / size[0];
                let all = self.touching(0, centre[0] - wide, centre[0] + wide);
                let mut columns =
                    if rising { middle[0].max(all.start)..all.end } else { all.start..middle[0].min(all.end) };
                while let Some(column) = self.take_solid(row, &mut columns, rising) {
                    let [x, y] = [gap(0, column), gap(1, row)];
                    if x * x + y * y > reach(limit) * reach(limit) {
                        break;
                    }
                    limit = visit([column, row], limit);
                    if limit < 0.0 {
                        return;
                    }
                }
            }
        }
    }
}
