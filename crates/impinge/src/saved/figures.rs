//! Concave shapes, which differ between the dimensions.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Fault, require, saved_as};
use crate::d2::{Polyline, Tiles};
use crate::d3::{HeightField, Mesh};
use crate::shape::checked_points;
use crate::{d2, d3};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Figure2 {
    Polyline(Vec<Vec2>),
    /// One bit a tile, row after row, from the lowest bit of each word.
    Tiles {
        counts: [u32; 2],
        tile_size: Vec2,
        solid: Vec<u64>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Figure3 {
    Mesh(Mesh),
    SolidMesh(Mesh),
    HeightField(HeightField),
}

#[derive(Serialize, Deserialize)]
struct Field {
    samples: [u32; 2],
    cell_size: Vec2,
    heights: Vec<f32>,
    holes: Vec<[u32; 2]>,
}

saved_as!(d2::Figure: Figure2, save_2d, load_2d);
saved_as!(d3::Figure: Figure3, save_3d, load_3d);
saved_as!(HeightField: Field, save_field, load_field);
// A cooked file has a version of its own, and keeps what was decided about a refitted mesh's edges.
saved_as!(Mesh: ByteBuf, |mesh| ByteBuf::from(mesh.to_bytes()), |bytes| Ok(Self::from_bytes(&bytes)?));

fn save_2d(figure: &d2::Figure) -> Figure2 {
    match figure {
        d2::Figure::Polyline(polyline) => Figure2::Polyline(polyline.points.clone()),
        d2::Figure::Tiles(tiles) => {
            Figure2::Tiles { counts: tiles.counts(), tile_size: tiles.tile_size(), solid: tiles.solid.clone() }
        }
    }
}

fn load_2d(figure: Figure2) -> Result<d2::Figure, Fault> {
    Ok(match figure {
        Figure2::Polyline(points) => d2::Figure::Polyline(Polyline::new(checked_points(points)?)?),
        Figure2::Tiles { counts, tile_size, solid } => {
            let place = |[column, row]: [u32; 2]| u64::from(row) * u64::from(counts[0]) + u64::from(column);
            require(place([0, counts[1]]).div_ceil(64) == solid.len() as u64, "a grid must have one bit a tile")?;
            let mut is_solid = |cell| solid[(place(cell) / 64) as usize] >> (place(cell) % 64) & 1 == 1;
            d2::Figure::Tiles(Tiles::new(counts, tile_size, &mut is_solid)?)
        }
    })
}

fn save_3d(figure: &d3::Figure) -> Figure3 {
    match figure {
        d3::Figure::Mesh(mesh) => Figure3::Mesh(mesh.clone()),
        d3::Figure::Solid(mesh) => Figure3::SolidMesh(mesh.clone()),
        d3::Figure::HeightField(field) => Figure3::HeightField(field.clone()),
    }
}

fn load_3d(figure: Figure3) -> Result<d3::Figure, Fault> {
    Ok(match figure {
        Figure3::Mesh(mesh) => d3::Figure::Mesh(mesh),
        Figure3::SolidMesh(mesh) => mesh.check_closed().map(|()| d3::Figure::Solid(mesh))?,
        Figure3::HeightField(field) => d3::Figure::HeightField(field),
    })
}

fn save_field(field: &HeightField) -> Field {
    let (heights, holes) = (field.heights().collect(), field.holes().collect());
    Field { samples: field.samples(), cell_size: field.cell_size(), heights, holes }
}

fn load_field(Field { samples, cell_size, heights, holes }: Field) -> Result<HeightField, Fault> {
    let field = HeightField::new(samples, &heights, cell_size)?;
    Ok(if holes.is_empty() { field } else { field.with_holes(holes)? })
}
