//! A grid of tiles, each solid or empty.

mod overlap;
mod ray;
mod search;

use super::{Aabb, D2, Vec2};
use crate::convex::{Convex, Core, DVec3, lift, magnitude};
use crate::frame::Frame;
use crate::query::{Label, Piece, Seams, axes_of, to_local, to_world};
use crate::{Error, Result, limits};

/// The grid of a shape made by [`Shape::tiles`](super::Shape::tiles).
#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    counts: [u32; 2],
    tile_size: Vec2,
    /// One bit a tile, row after row.
    pub(crate) solid: Vec<u64>,
}

impl Tiles {
    pub(crate) fn new(counts: [u32; 2], tile_size: Vec2, is_solid: &mut dyn FnMut([u32; 2]) -> bool) -> Result<Self> {
        let count = (counts[0] as usize).saturating_mul(counts[1] as usize);
        limits::count("tiles", count, limits::MAX_TILES)?;
        if count == 0 {
            return Err(Error::BadShape("a grid of tiles needs a column and a row"));
        }
        for axis in 0..2 {
            limits::require(tile_size[axis] > 0.0, "the tile size", tile_size[axis], "more than 0")?;
            limits::size("the grid's size", tile_size[axis] * counts[axis] as f32)?;
        }
        let mut tiles = Self { counts, tile_size, solid: vec![0; count.div_ceil(64)] };
        let cells = (0..counts[1]).flat_map(|row| (0..counts[0]).map(move |column| [column, row]));
        cells.filter(|cell| is_solid(*cell)).for_each(|cell| tiles.flip(cell));
        Ok(tiles)
    }

    /// How many columns and rows there are.
    #[inline]
    pub fn counts(&self) -> [u32; 2] {
        self.counts
    }

    /// The width and height of one tile.
    #[inline]
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// Whether the tile at `[column, row]` is solid. None is outside the grid.
    #[inline]
    pub fn is_solid(&self, cell: [u32; 2]) -> bool {
        cell[0] < self.counts[0]
            && cell[1] < self.counts[1]
            && self.solid[self.bit(cell) / 64] >> (self.bit(cell) % 64) & 1 == 1
    }

    #[inline]
    fn bit(&self, [column, row]: [u32; 2]) -> usize {
        row as usize * self.counts[0] as usize + column as usize
    }

    pub(super) fn flip(&mut self, cell: [u32; 2]) {
        let bit = self.bit(cell);
        self.solid[bit / 64] ^= 1 << (bit % 64);
    }

    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        Aabb { min: Vec2::ZERO, max: self.corner(self.counts) }
    }

    #[inline]
    fn corner(&self, [column, row]: [u32; 2]) -> Vec2 {
        Vec2::new(column as f32, row as f32) * self.tile_size
    }

    #[inline]
    fn middle(&self, frame: &Frame<D2>, [column, row]: [u32; 2]) -> DVec3 {
        to_world(frame, DVec3::new(f64::from(column) + 0.5, f64::from(row) + 0.5, 0.0) * lift(self.tile_size))
    }

    /// A direction, or a point less the frame's origin, measured in tiles.
    #[inline]
    fn in_tiles(&self, frame: &Frame<D2>, world: DVec3) -> [f64; 2] {
        let local = to_local(frame, world);
        [local.x / f64::from(self.tile_size.x), local.y / f64::from(self.tile_size.y)]
    }

    #[inline]
    pub(super) fn piece(&self, frame: &Frame<D2>, cell: [u32; 2]) -> Piece<'static> {
        let half = lift(self.tile_size) * lift(frame.scale) * 0.5;
        let (core, centre) = (Core::Box { axes: axes_of(frame), half }, self.middle(frame, cell));
        let covered = (0..4).fold(0, |bits, side| bits | u8::from(self.is_solid(beside(cell, side))) << side);
        Piece {
            convex: Convex { core, centre, radius: 0.0, size: magnitude(half), planar: true },
            label: Label { cell: Some(cell), ..Label::default() },
            seams: Seams::Tile { covered },
        }
    }

    /// The cells, in the grid or not, that a point is in or on the border of. Some repeat.
    #[inline]
    fn cells_at(point: [f64; 2]) -> [[u32; 2]; 4] {
        let [[left, right], [below, above]] = point.map(|at| {
            let (cell, outside) = (at as u32, u32::MAX);
            if at < 0.0 { [outside; 2] } else { [cell.wrapping_sub((f64::from(cell) == at).into()), cell] }
        });
        [[left, below], [left, above], [right, below], [right, above]]
    }

    pub(super) fn contains(&self, frame: &Frame<D2>, point: Vec2) -> bool {
        Self::cells_at(self.in_tiles(frame, lift(point) - lift(frame.origin))).iter().any(|cell| self.is_solid(*cell))
    }

    /// The outward normal and a point of the open side that `other` gets past soonest, straight out from a solid cell.
    pub(super) fn way_out(&self, frame: &Frame<D2>, cell: [u32; 2], other: &Convex) -> (DVec3, DVec3) {
        let mut best = (f64::INFINITY, DVec3::Y, other.centre);
        for side in 0..4 {
            let normal = lift(frame.basis[side / 2]) * if side % 2 == 1 { 1.0 } else { -1.0 };
            let step = f64::from(self.tile_size[side / 2]) * f64::from(frame.scale[side / 2]);
            let (mut last, mut surface) = (cell, self.middle(frame, cell) + normal * (0.5 * step));
            let mut depth = (surface - other.extreme(-normal)).dot(normal);
            while depth < best.0 && self.is_solid(beside(last, side)) {
                (last, surface, depth) = (beside(last, side), surface + normal * step, depth + step);
            }
            if depth < best.0 {
                best = (depth, normal, surface);
            }
        }
        (best.1, best.2)
    }

    /// The borders between solid and empty tiles, each straight run as one line.
    pub(super) fn outline(&self, line: &mut dyn FnMut(Vec2, Vec2)) {
        for axis in 0..2 {
            for level in 0..=self.counts[1 - axis] {
                let cell = |along: u32| if axis == 0 { [along, level] } else { [level, along] };
                let mut run = None;
                for along in 0..=self.counts[axis] {
                    let is_border = self.is_solid(cell(along)) != self.is_solid(beside(cell(along), 2 * (1 - axis)));
                    if is_border {
                        run = run.or(Some(along));
                    } else if let Some(start) = run.take() {
                        line(self.corner(cell(start)), self.corner(cell(along)));
                    }
                }
            }
        }
    }
}

/// The next cell towards -X, +X, -Y or +Y. Below zero it wraps, and so is outside the grid.
#[inline]
fn beside(mut cell: [u32; 2], side: usize) -> [u32; 2] {
    cell[side / 2] = cell[side / 2].wrapping_add_signed(if side % 2 == 1 { 1 } else { -1 });
    cell
}
