//! Ids and layers, which are saved as the numbers that they are.

use super::{Fault, require, saved_as};
use crate::{ColliderId, Layer, LayerMask, LayerMatrix};

saved_as!(ColliderId: u64, |id| id.to_bits(), |bits| Self::from_bits(bits).ok_or("no id is an even number".into()));
saved_as!(Layer: u32, |layer| layer.index() as u32, |index| Ok(Self::try_new(index)?));
saved_as!(LayerMask: u64, |mask| mask.bits(), |bits| Ok(Self::from_bits(bits)));
saved_as!(LayerMatrix: Vec<LayerMask>, rows_of, matrix_of);

fn rows_of(matrix: &LayerMatrix) -> Vec<LayerMask> {
    LayerMask::ALL.iter().map(|layer| matrix.row(layer)).collect()
}

fn matrix_of(rows: Vec<LayerMask>) -> Result<LayerMatrix, Fault> {
    let mut matrix = LayerMatrix::none();
    for (layer, row) in LayerMask::ALL.iter().zip(&rows) {
        row.iter().for_each(|other| matrix.set(layer, other, true));
    }
    require(rows_of(&matrix) == rows, "a layer matrix must have 64 rows and be symmetric").map(|()| matrix)
}
