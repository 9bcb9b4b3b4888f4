//! A height field's samples, in tiles of four by two cells that each unfold into a patch.

use glam::{Vec2, Vec3};

use super::kernels::Triangles;
use super::patch::{PLACE_BITS, Patch, TABLE, header};
use super::triangle::{Edge, Triangle, mark_hidden_edges};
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

/// The column and row in a tile of each triangle's cell and of each sample, and each triangle's code.
struct Layout {
    cells: [[u32; LANES]; 2],
    samples: [[u32; LANES]; 2],
    codes: [u32; LANES],
}

const LAYOUT: Layout = {
    let mut layout = Layout { cells: [[0; LANES]; 2], samples: [[0; LANES]; 2], codes: [0; LANES] };
    let mut lane = 0;
    while lane < LANES {
        let (column, row) = (lane as u32 / 2 % TILE[0], lane as u32 / 2 / TILE[0]);
        (layout.cells[0][lane], layout.cells[1][lane]) = (column, row);
        (layout.samples[0][lane], layout.samples[1][lane]) = (lane as u32 % (TILE[0] + 1), lane as u32 / (TILE[0] + 1));
        let mut corner = 0;
        while corner < 3 {
            let [right, down] = CORNERS[lane % 2][corner];
            layout.codes[lane] |= ((row + down) * (TILE[0] + 1) + column + right) << (corner as u32 * PLACE_BITS);
            corner += 1;
        }
        lane += 1;
    }
    layout
};

/// Room for one tile as a patch. The triangles' numbers serve as the table's padding.
pub type Scratch = [u32; TABLE + 4 * LANES];

#[derive(Clone, Debug)]
pub struct Grid {
    /// Columns and rows.
    pub cells: [u32; 2],
    pub cell_size: Vec2,
    tiles_per_row: u32,
    tiles: Vec<Row>,
}

impl Grid {
    /// `heights` holds the samples row by row, one more each way than `cells`.
    pub fn new(cells: [u32; 2], heights: &[f32], cell_size: Vec2) -> Self {
        let tiles_per_row = cells[0].div_ceil(TILE[0]);
        let mut grid = Self { cells, cell_size, tiles_per_row, tiles: Vec::new() };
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
        grid.tiles = (0..tiles_per_row * cells[1].div_ceil(TILE[1])).map(tile).collect();
        grid
    }

    /// The tiles that have a triangle.
    pub fn filled_tiles(&self) -> Vec<u32> {
        (0..self.tiles.len() as u32).filter(|&tile| self.lanes(tile) != 0).collect()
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
        self.tiles[tile as usize].0[LANES_IN_USE] = (self.lanes(tile) & !lanes) as f32;
    }

    pub fn vertex(&self, [column, row]: [u32; 2]) -> Vec3 {
        let (tile, _) = self.lanes_of([column.min(self.cells[0] - 1), row.min(self.cells[1] - 1)]);
        let first = self.first_cell(tile);
        let height = self.tiles[tile as usize].0[((row - first[1]) * (TILE[0] + 1) + column - first[0]) as usize];
        Vec3::new(column as f32 * self.cell_size.x, height, row as f32 * self.cell_size.y)
    }

    pub fn corners(&self, tile: u32, lane: usize) -> [Vec3; 3] {
        let cell = self.cell_in(tile, lane);
        CORNERS[lane % 2].map(|[right, down]| self.vertex([cell[0] + right, cell[1] + down]))
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, tile: u32) {
        prefetch(simd, self.tiles.as_ptr().wrapping_add(tile as usize), size_of::<Row>());
    }

    /// Unfolds a tile, with the outermost vertices of the whole grid moved out by `rim`.
    #[inline(always)]
    pub fn patch<'a, S: Simd>(&self, simd: S, tile: u32, rim: f32, scratch: &'a mut Option<Scratch>) -> Patch<'a> {
        Patch::new(unfold(simd, self, tile, rim, scratch))
    }

    /// One triangle, with its edges marked, which wide queries do not need.
    pub fn triangle(&self, tile: u32, lane: usize) -> Triangle {
        let (cell, corners) = (self.cell_in(tile, lane), self.corners(tile, lane));
        let moved = |by: [i32; 2]| [cell[0].wrapping_add_signed(by[0]), cell[1].wrapping_add_signed(by[1])];
        let beyond: [Vec3; 3] = std::array::from_fn(|edge| {
            let [neighbour, far_corner] = BEYOND[lane % 2][edge];
            if self.is_filled(moved(neighbour)) { self.vertex(moved(far_corner)) } else { corners[edge] }
        });
        let code = wide!(simd => {
            let [triangles, beyond] = [Triangles::splat(simd, corners), Triangles::splat(simd, beyond)];
            mark_hidden_edges(simd, &[0; LANES], &triangles, &beyond)[0]
        });
        Triangle {
            corners,
            index: 2 * (cell[1] * self.cells[0] + cell[0]) + lane as u32 % 2,
            edges: Edge::of_code(code),
        }
    }

    #[inline(always)]
    fn first_cell(&self, tile: u32) -> [u32; 2] {
        [tile % self.tiles_per_row * TILE[0], tile / self.tiles_per_row * TILE[1]]
    }

    fn cell_in(&self, tile: u32, lane: usize) -> [u32; 2] {
        let first = self.first_cell(tile);
        [first[0] + LAYOUT.cells[0][lane], first[1] + LAYOUT.cells[1][lane]]
    }

    #[inline(always)]
    pub fn lanes(&self, tile: u32) -> u64 {
        (self.tiles[tile as usize].0[LANES_IN_USE] as u16).into()
    }

    /// A cell's tile, and its two lanes there.
    fn lanes_of(&self, [column, row]: [u32; 2]) -> (u32, u64) {
        let tile = (row / TILE[1]).wrapping_mul(self.tiles_per_row).wrapping_add(column / TILE[0]);
        (tile, 3 << (2 * (row % TILE[1] * TILE[0] + column % TILE[0])))
    }
}

#[inline(always)]
fn unfold<'a, S: Simd>(simd: S, grid: &Grid, tile: u32, rim: f32, scratch: &'a mut Option<Scratch>) -> &'a Scratch {
    let (first, words) = (grid.first_cell(tile), scratch.get_or_insert([0; _]));
    words[..LANES].copy_from_slice(&LAYOUT.codes);
    words[LANES] = header(LANES, grid.lanes(tile));
    let [x, y, z, numbers] = words[TABLE..].as_chunks_mut().0 else { unreachable!("four rows follow the header") };
    for (axis, row) in [x, z].into_iter().enumerate() {
        let samples = Ints::load_array(simd, LAYOUT.samples[axis]) + first[axis];
        let along = samples.cast_signed().to_float::<Floats<S>>() * grid.cell_size[axis];
        let along =
            samples.simd_eq(0).select(along - rim, samples.simd_eq(grid.cells[axis]).select(along + rim, along));
        along.to_bits().store_array(row);
    }
    grid.tiles[tile as usize].load(simd).to_bits().store_array(y);
    let (columns, rows) = (Ints::load_array(simd, LAYOUT.cells[0]), Ints::load_array(simd, LAYOUT.cells[1]));
    ((((rows + first[1]) * grid.cells[0] + columns + first[0]) << 1) + (lane_numbers(simd) & 1)).store_array(numbers);
    words
}
