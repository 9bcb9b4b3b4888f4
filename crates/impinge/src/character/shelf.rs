//! Triangles packed sixteen to a block, each with a name and a plane.

use glam::Vec3;

use crate::d3::mesh::kernels::{Triangles, Vectors};
use crate::lanes::*;

/// The rows: nine coordinates, a source and a triangle's number, and a plane's normal and offset.
const NAME: usize = 9;
const NORMAL: usize = NAME + 2;
const OFFSET: usize = NORMAL + 3;
const ROWS: usize = OFFSET + 1;

#[derive(Default)]
pub struct Shelf {
    /// Row after row, each `width` blocks long.
    rows: Vec<Row>,
    /// Odd, so that the rows do not crowd into one set of the cache.
    width: usize,
    count: usize,
}

impl Shelf {
    pub fn new() -> Self {
        const WIDTH: usize = 65;
        Self { rows: vec![Row([0.0; LANES]); ROWS * WIDTH], width: WIDTH, count: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Each block, and the lanes that it uses.
    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = (usize, u64)> + use<> {
        let count = self.count;
        (0..count.div_ceil(LANES)).map(move |block| (block, ALL_LANES >> ((block + 1) * LANES).saturating_sub(count)))
    }

    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        simd: S,
        triangles: &Triangles<Floats<S>>,
        lanes: u64,
        source: u32,
        numbers: Ints<S>,
    ) {
        if self.count + LANES > self.width * LANES {
            self.grow();
        }
        let (mask, stride) = (Mask::from_bitmask(simd, lanes), self.width * LANES);
        let floats: &mut [f32] = &mut bytemuck::cast_slice_mut(&mut self.rows)[self.count..];
        for row in 0..NAME {
            triangles.0[row / 3][row % 3].compress(mask).store_slice(&mut floats[row * stride..][..LANES]);
        }
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut floats[NAME * stride..]);
        Ints::splat(simd, source).store_slice(&mut words[..LANES]);
        numbers.compress(mask).store_slice(&mut words[stride..][..LANES]);
        self.count += lanes.count_ones() as usize;
    }

    #[cold]
    fn grow(&mut self) {
        let (old, new) = (self.width, 2 * self.width + 1);
        self.rows.resize(ROWS * new, Row([0.0; LANES]));
        (0..NORMAL).rev().for_each(|row| self.rows.copy_within(row * old..(row + 1) * old, row * new));
        self.width = new;
    }

    #[inline(always)]
    fn vectors<S: Simd>(&self, simd: S, first_row: usize, block: usize) -> Vectors<Floats<S>> {
        each_axis!(axis => self.rows[(first_row + axis) * self.width + block].load(simd))
    }

    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S, block: usize) -> Triangles<Floats<S>> {
        Triangles([self.vectors(simd, 0, block), self.vectors(simd, 3, block), self.vectors(simd, 6, block)])
    }

    /// With the character's centre at `p`, each gap is at least `normal.dot(p) - offset`.
    #[inline(always)]
    pub fn planes<S: Simd>(&self, simd: S, block: usize) -> (Vectors<Floats<S>>, Floats<S>) {
        (self.vectors(simd, NORMAL, block), self.rows[OFFSET * self.width + block].load(simd))
    }

    #[inline(always)]
    pub fn set_planes<S: Simd>(&mut self, block: usize, normal: Vectors<Floats<S>>, offset: Floats<S>) {
        for (row, numbers) in (NORMAL..).zip([normal[0], normal[1], normal[2], offset]) {
            self.rows[row * self.width + block] = Row(numbers.to_array());
        }
    }

    #[inline(always)]
    fn get(&self, row: usize, index: u32) -> f32 {
        self.rows[row * self.width + index as usize / LANES].0[index as usize % LANES]
    }

    #[inline(always)]
    pub fn corners(&self, index: u32) -> [Vec3; 3] {
        let corner = |row| Vec3::new(self.get(row, index), self.get(row + 1, index), self.get(row + 2, index));
        [corner(0), corner(3), corner(6)]
    }

    /// A triangle's source and its number there.
    #[inline(always)]
    pub fn name(&self, index: u32) -> [u32; 2] {
        [self.get(NAME, index).to_bits(), self.get(NAME + 1, index).to_bits()]
    }
}
