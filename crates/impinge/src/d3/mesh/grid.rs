//! A height field's samples, in tiles of four by two cells that each unfold into a patch.

use fearless_simd::{f32x4, i32x4};
use glam::{Vec2, Vec3};

use super::leaves::Patchwork;
use super::patch::{Patch, Places};
use super::triangle::{Edge, Triangle, marked};
use crate::d3::Aabb;
use crate::lanes::*;

/// The cells in a tile, by column and row.
const TILE: [u32; 2] = [4, 2];
/// A tile's fifteen heights leave this lane free, for the bits of the triangles that exist.
const LANES_IN_USE: usize = LANES - 1;
/// The corners of a cell's two triangles. They face up, and share the diagonal from the cell's lowest corner.
const CORNERS: [[[u32; 2]; 3]; 2] = [[[0, 0], [0, 1], [1, 1]], [[0, 0], [1, 1], [1, 0]]];
/// Across each of their edges: the neighbour's cell and its far corner, from this cell's lowest corner.
const BEYOND: [[[[i32; 2]; 2]; 3]; 2] = [
    [[[-1, 0], [-1, 0]], [[0, 1], [1, 2]], [[0, 0], [1, 0]]],
    [[[0, 0], [0, 1]], [[1, 0], [2, 1]], [[0, -1], [0, -1]]],
];

/// The column and row in a tile of each triangle's cell and of each sample, and each triangle's places.
struct Layout {
    cells: [[u32; LANES]; 2],
    samples: [[u32; LANES]; 2],
    places: Places,
}

const LAYOUT: Layout = {
    let mut layout = Layout { cells: [[0; LANES]; 2], samples: [[0; LANES]; 2], places: [[0; LANES]; 3] };
    let mut lane = 0;
    while lane < LANES {
        let (column, row) = (lane as u32 / 2 % TILE[0], lane as u32 / 2 / TILE[0]);
        (layout.cells[0][lane], layout.cells[1][lane]) = (column, row);
        (layout.samples[0][lane], layout.samples[1][lane]) = (lane as u32 % (TILE[0] + 1), lane as u32 / (TILE[0] + 1));
        let mut corner = 0;
        while corner < 3 {
            let [right, down] = CORNERS[lane % 2][corner];
            layout.places[corner][lane] = ((row + down) * (TILE[0] + 1) + column + right) as u8;
            corner += 1;
        }
        lane += 1;
    }
    layout
};

/// A few tiles that lie together.
pub struct Window {
    /// As bits, row by row.
    pub tiles: u64,
    first: u32,
    column_bits: u32,
}

impl Window {
    const SIDE: u32 = 4;

    #[inline(always)]
    pub fn tile(&self, place: usize) -> u32 {
        self.first + ((place as u32 / Self::SIDE) << self.column_bits) + place as u32 % Self::SIDE
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    /// Columns and rows.
    pub cells: [u32; 2],
    pub cell_size: Vec2,
    tile_size: [f32; 2],
    /// Its column and row.
    last_tile: [f32; 2],
    tiles_per_row: u32,
    /// A tile's name is its row, then its column in so many bits.
    column_bits: u32,
    tiles: Vec<Row>,
}

impl Grid {
    /// `heights` holds the samples row by row, one more each way than `cells`.
    pub fn new(cells: [u32; 2], heights: &[f32], cell_size: Vec2) -> Self {
        let tiles_per_row = cells[0].div_ceil(TILE[0]);
        let mut grid = Self {
            cells,
            cell_size,
            tile_size: [0, 1].map(|axis| cell_size[axis] * TILE[axis] as f32),
            last_tile: [0, 1].map(|axis| ((cells[axis] - 1) / TILE[axis]) as f32),
            tiles_per_row,
            column_bits: tiles_per_row.next_power_of_two().ilog2(),
            tiles: Vec::new(),
        };
        let tile = |tile: u32| {
            let first = grid.first_cell(tile);
            let mut row = Row(std::array::from_fn(|lane| {
                let [column, row] =
                    [0, 1].map(|axis| (first[axis] + LAYOUT.samples[axis][lane]).min(cells[axis]) as usize);
                heights[row * (cells[0] as usize + 1) + column]
            }));
            let exists = |lane: &usize| (0..2).all(|axis| first[axis] + LAYOUT.cells[axis][*lane] < cells[axis]);
            row.0[LANES_IN_USE] = (0..LANES).filter(exists).fold(0_u16, |bits, lane| bits | 1 << lane).into();
            row
        };
        grid.tiles = grid.names().map(tile).collect();
        grid.tiles.shrink_to_fit();
        grid
    }

    /// The tiles that have a triangle.
    pub fn filled_tiles(&self) -> Vec<u32> {
        self.names().filter(|&tile| self.lanes(tile) != 0).collect()
    }

    pub fn memory(&self) -> usize {
        size_of_val(self.tiles.as_slice())
    }

    #[inline]
    pub fn cell_of(&self, triangle: u32) -> [u32; 2] {
        [triangle / 2 % self.cells[0], triangle / 2 / self.cells[0]]
    }

    /// Whether a cell is in the grid and not a hole.
    pub fn is_filled(&self, cell: [u32; 2]) -> bool {
        let (tile, lanes) = self.lanes_of(cell);
        cell[0] < self.cells[0] && cell[1] < self.cells[1] && self.lanes(tile) & lanes != 0
    }

    pub fn cut_hole(&mut self, cell: [u32; 2]) {
        let (tile, lanes) = self.lanes_of(cell);
        let place = self.place(tile);
        self.tiles[place].0[LANES_IN_USE] = (self.lanes(tile) & !lanes) as f32;
    }

    pub fn vertex(&self, [column, row]: [u32; 2]) -> Vec3 {
        let tile = self.lanes_of([column.min(self.cells[0] - 1), row.min(self.cells[1] - 1)]).0;
        let first = self.first_cell(tile);
        let height = self.tiles[self.place(tile)].0[((row - first[1]) * (TILE[0] + 1) + column - first[0]) as usize];
        Vec3::new(column as f32 * self.cell_size.x, height, row as f32 * self.cell_size.y)
    }

    #[inline(always)]
    pub fn corners(&self, tile: u32, lane: usize) -> [Vec3; 3] {
        let (first, heights) = (self.first_cell(tile), &self.tiles[self.place(tile)].0);
        let along = |axis: usize, place: usize| {
            (first[axis] + LAYOUT.samples[axis][place]) as i32 as f32 * self.cell_size[axis]
        };
        let corner = |corner: usize| {
            let place = usize::from(LAYOUT.places[corner][lane]) % LANES;
            Vec3::new(along(0, place), heights[place], along(1, place))
        };
        [corner(0), corner(1), corner(2)]
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, tile: u32) {
        prefetch(simd, self.tiles.as_ptr().wrapping_add(self.place(tile)), size_of::<Row>());
    }

    /// The tiles that may meet a box, or `None` if it is over too many.
    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S, bounds: &Aabb) -> Option<Window> {
        let corners = f32x4::load_array(simd, [bounds.min.x, bounds.min.z, bounds.max.x, bounds.max.z]);
        let ([width, depth], [across, along]) = (self.tile_size, self.last_tile);
        let tiles = (corners / f32x4::load_array(simd, [width, depth, width, depth]))
            .most(f32x4::splat(simd, 0.0))
            .least(f32x4::load_array(simd, [across, along, across, along]));
        let [column, row, last_column, last_row] = tiles.to_int::<i32x4<S>>().cast_unsigned().to_array();
        let (columns, rows) = (last_column - column, last_row - row);
        if columns.max(rows) >= Window::SIDE {
            return None;
        }
        let mut window = Window { tiles: 0, first: row << self.column_bits | column, column_bits: self.column_bits };
        let places: u64 = (((2 << columns) - 1) * 0x1111) & ((16 << (rows * Window::SIDE)) - 1);
        for place in set_bits(places).map(|place| place as u32) {
            let tile = (row + place / Window::SIDE) * self.tiles_per_row + column + place % Window::SIDE;
            let (heights, samples) =
                (self.tiles[tile as usize].load(simd), lane_numbers(simd).simd_lt(LANES_IN_USE as u32));
            let (is_below, is_above) =
                (heights.simd_le(bounds.max.y) & samples, heights.simd_ge(bounds.min.y) & samples);
            window.tiles |= u64::from(is_below.any_true() & is_above.any_true()) << place;
        }
        Some(window)
    }

    /// One triangle, with its edges marked, which wide queries do not need.
    pub fn triangle(&self, tile: u32, lane: usize) -> Triangle {
        let (cell, corners) = (self.cell_in(tile, lane), self.corners(tile, lane));
        let moved = |by: [i32; 2]| [cell[0].wrapping_add_signed(by[0]), cell[1].wrapping_add_signed(by[1])];
        let beyond: [Vec3; 3] = std::array::from_fn(|edge| {
            let [neighbour, far_corner] = BEYOND[lane % 2][edge];
            if self.is_filled(moved(neighbour)) { self.vertex(moved(far_corner)) } else { corners[edge] }
        });
        Triangle {
            corners,
            index: 2 * (cell[1] * self.cells[0] + cell[0]) + lane as u32 % 2,
            edges: Edge::of_marks(marked(0, corners, beyond)),
        }
    }

    #[inline(always)]
    fn first_cell(&self, tile: u32) -> [u32; 2] {
        [(tile & ((1 << self.column_bits) - 1)) * TILE[0], (tile >> self.column_bits) * TILE[1]]
    }

    #[inline(always)]
    fn place(&self, tile: u32) -> usize {
        let [column, row] = self.first_cell(tile);
        (row / TILE[1] * self.tiles_per_row + column / TILE[0]) as usize
    }

    fn names(&self) -> impl Iterator<Item = u32> {
        let bits = self.column_bits;
        let in_row = move |row: u32| (0..self.tiles_per_row).map(move |column| row << bits | column);
        (0..self.cells[1].div_ceil(TILE[1])).flat_map(in_row)
    }

    #[inline(always)]
    fn cell_in(&self, tile: u32, lane: usize) -> [u32; 2] {
        let first = self.first_cell(tile);
        [first[0] + LAYOUT.cells[0][lane], first[1] + LAYOUT.cells[1][lane]]
    }

    #[inline(always)]
    pub fn lanes(&self, tile: u32) -> u64 {
        (self.tiles[self.place(tile)].0[LANES_IN_USE] as u16).into()
    }

    /// A cell's tile, and its two lanes there.
    fn lanes_of(&self, [column, row]: [u32; 2]) -> (u32, u64) {
        let tile = (row / TILE[1]) << self.column_bits | (column / TILE[0]);
        (tile, 3 << (2 * (row % TILE[1] * TILE[0] + column % TILE[0])))
    }
}

impl Patchwork for Grid {
    #[inline(always)]
    fn with_patch<S: Simd, R>(&self, simd: S, tile: u32, rim: [f32; 2], visit: impl FnOnce(&Patch<'_>) -> R) -> R {
        let (first, mut rows) = (self.first_cell(tile), [self.tiles[self.place(tile)]; 4]);
        for axis in 0..2 {
            let samples = Ints::load_array(simd, LAYOUT.samples[axis]) + first[axis];
            let mut along = samples.cast_signed().to_float::<Floats<S>>() * self.cell_size[axis];
            if first[axis] == 0 || first[axis] + TILE[axis] >= self.cells[axis] {
                let (is_first, is_last) = (samples.simd_eq(0), samples.simd_eq(self.cells[axis]));
                along = is_first.select(along - rim[axis], is_last.select(along + rim[axis], along));
            }
            rows[2 * axis] = Row(along.to_array());
        }
        let (across, down) = (Ints::load_array(simd, LAYOUT.cells[0]), Ints::load_array(simd, LAYOUT.cells[1]));
        let cells = down * self.cells[0];
        let numbers = ((cells + across) << 1) + (lane_numbers(simd) & 1) + 2 * (first[1] * self.cells[0] + first[0]);
        rows[3] = Row(Floats::from_bits(numbers).to_array());
        visit(&Patch::of_rows(&LAYOUT.places, &rows, self.lanes(tile)))
    }
}
