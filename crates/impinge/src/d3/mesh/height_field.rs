//! Terrain from a grid of heights.

use std::sync::Arc;

use glam::Vec2;

use super::Surface;
use super::grid::Grid;
use super::leaves::Leaves;
use crate::d3::Aabb;
use crate::tree::{Item, Plan};
use crate::{Error, Result, limits};

/// Terrain: a grid of heights over the XZ plane, in a fifth of a mesh's memory. Cloning one is cheap.
///
/// The sample in `column` and `row` stands at `[column * cell_size.x, height, row * cell_size.y]`. Each cell is two
/// triangles, which share the diagonal from its lowest x and z to its highest. A hit names its `cell`, and its
/// `triangle` is twice the cell's place, counted row by row, or one more for the half with the higher x.
#[derive(Clone, Debug)]
pub struct HeightField(Arc<Surface>);

impl HeightField {
    /// A field of so many columns and rows of samples, at least two each way. `heights` holds them row by row.
    pub fn new(samples: [u32; 2], heights: &[f32], cell_size: impl Into<Vec2>) -> Result<Self> {
        let ([columns, rows], cell_size) = (samples, cell_size.into());
        if columns < 2 || rows < 2 || u64::from(columns) * u64::from(rows) != heights.len() as u64 {
            return Err(Error::HeightCount { columns, rows, heights: heights.len() });
        }
        let cells = [columns - 1, rows - 1];
        limits::count("triangles", (cells[0] as usize * cells[1] as usize).saturating_mul(2), limits::MAX_TRIANGLES)?;
        for axis in 0..2 {
            limits::count("cells along a height field", cells[axis] as usize, limits::MAX_HEIGHT_FIELD_SIDE)?;
            limits::require(cell_size[axis] > 0.0, "the cell size", cell_size[axis], "more than 0")?;
            limits::size("the height field's side", cell_size[axis] * cells[axis] as f32)?;
        }
        if let Some(place) = heights.iter().position(|&height| !limits::is_coordinate(height)) {
            let (column, row) = (place as u32 % columns, place as u32 / columns);
            return Err(Error::BadHeight { column, row, value: heights[place] });
        }
        Ok(Self::of(Grid::new(cells, heights, cell_size)))
    }

    /// This field without the cells at these columns and rows. At least one cell must remain.
    pub fn with_holes(self, cells: impl IntoIterator<Item = [u32; 2]>) -> Result<Self> {
        let mut grid = self.grid().clone();
        for cell in cells {
            limits::cell(cell, grid.cells)?;
            grid.cut_hole(cell);
        }
        if grid.filled_tiles().is_empty() {
            return Err(Error::BadShape("every cell of the height field is a hole"));
        }
        Ok(Self::of(grid))
    }

    /// How many columns and rows of samples it has.
    pub fn samples(&self) -> [u32; 2] {
        self.grid().cells.map(|cells| cells + 1)
    }

    /// A cell's size along X and Z.
    pub fn cell_size(&self) -> Vec2 {
        self.grid().cell_size
    }

    /// The heights, row by row.
    pub fn heights(&self) -> impl Iterator<Item = f32> {
        row_by_row(self.samples()).map(|sample| self.grid().vertex(sample).y)
    }

    /// The columns and rows of the cells that are holes.
    pub fn holes(&self) -> impl Iterator<Item = [u32; 2]> {
        row_by_row(self.grid().cells).filter(|&cell| !self.grid().is_filled(cell))
    }

    /// The box around all cells that are not holes.
    pub fn bounds(&self) -> Aabb {
        self.0.bounds()
    }

    /// The bytes that it takes.
    pub fn memory(&self) -> usize {
        size_of::<Surface>() + self.0.tree.memory() + self.grid().memory()
    }

    #[inline]
    pub(crate) fn surface(&self) -> &Surface {
        &self.0
    }

    fn grid(&self) -> &Grid {
        let Leaves::Grid(grid) = &self.0.leaves else { unreachable!("a height field is made of a grid") };
        grid
    }

    fn of(grid: Grid) -> Self {
        let (tiles, leaves) = (grid.filled_tiles(), Leaves::Grid(grid));
        let mut items = Item::all(&leaves.measure(&tiles).0);
        let links = Plan::new(&mut items, 1).links;
        let names: Vec<u32> = items.iter().map(|item| tiles[item.id() as usize]).collect();
        Self(Arc::new(Surface::new(&links, leaves, &names, true)))
    }
}

fn row_by_row([columns, rows]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
}
