//! A polyhedron's vertices, planes and edges, one to a lane.

use fearless_simd::f32x8;
use glam::Vec3;

use super::BLOCK;
use crate::convex::DVec3;
use crate::lanes::*;
use crate::space::D3;

/// One number for each of a block's items.
pub type Numbers = [f32; BLOCK];

/// One vector for each of them.
pub type Vectors<S> = WideOf<f32x8<S>, D3>;

/// Spare lanes repeat a block's first item, and so lose every tie.
#[derive(Clone, Debug)]
pub struct Rows {
    rows: Vec<Numbers>,
    first_plane: usize,
    first_edge: usize,
}

impl Rows {
    /// A plane is its normal and then its height, and an edge its start and then the way to its end.
    #[inline(always)]
    pub fn new(
        [points, planes, edges]: [usize; 3],
        point: impl Fn(usize) -> DVec3,
        mut plane: impl FnMut(usize) -> (DVec3, f64),
        edge: impl Fn(usize) -> [DVec3; 2],
    ) -> Self {
        let first_plane = 3 * points.div_ceil(BLOCK);
        let first_edge = first_plane + 4 * planes.div_ceil(BLOCK);
        let mut rows = Vec::with_capacity(first_edge + 6 * edges.div_ceil(BLOCK));
        pack(&mut rows, points, |index| point(index).to_array());
        pack(&mut rows, planes, |index| {
            let (normal, height) = plane(index);
            [normal.x, normal.y, normal.z, height]
        });
        pack(&mut rows, edges, |index| {
            let [start, way] = edge(index);
            [start.x, start.y, start.z, way.x, way.y, way.z]
        });
        Self { rows, first_plane, first_edge }
    }

    #[inline(always)]
    pub fn points(&self) -> &[[Numbers; 3]] {
        self.rows[..self.first_plane].as_chunks().0
    }

    /// The first block of points and the last, if there are no others.
    #[inline(always)]
    pub fn few_points(&self) -> Option<[&[Numbers; 3]; 2]> {
        let rows = self.rows.get(..self.first_plane).filter(|rows| rows.len() <= 6)?;
        Some([rows.first_chunk()?, rows.last_chunk()?])
    }

    #[inline(always)]
    pub fn planes(&self) -> &[[Numbers; 4]] {
        self.rows[self.first_plane..self.first_edge].as_chunks().0
    }

    #[inline(always)]
    pub fn plane(&self, index: usize) -> (Vec3, f32) {
        let ([x, y, z, height], lane) = (&self.planes()[index / BLOCK], index % BLOCK);
        (Vec3::new(x[lane], y[lane], z[lane]), height[lane])
    }

    #[inline(always)]
    pub fn edges(&self) -> &[[Numbers; 6]] {
        self.rows[self.first_edge..].as_chunks().0
    }
}

/// The vectors in the first three rows.
#[inline(always)]
pub fn vectors<S: Simd>(simd: S, rows: &[Numbers]) -> Vectors<S> {
    each_axis!(axis => f32x8::load_array_ref(simd, &rows[axis]))
}

#[inline(always)]
fn pack<const N: usize>(rows: &mut Vec<Numbers>, count: usize, mut item: impl FnMut(usize) -> [f64; N]) {
    for first in (0..count).step_by(BLOCK) {
        let mut block = [[0.0; BLOCK]; N];
        block.iter_mut().zip(item(first)).for_each(|(row, number)| *row = [number as f32; BLOCK]);
        for lane in 1..BLOCK.min(count - first) {
            block.iter_mut().zip(item(first + lane)).for_each(|(row, number)| row[lane] = number as f32);
        }
        rows.extend_from_slice(&block);
    }
}
