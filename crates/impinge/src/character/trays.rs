//! Gathered triangles, a register of them to a tray, each with its latest measurement.

use std::ops::Deref;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::d3::mesh::kernels::{Handful, Parting, Triangles, Vectors};
use crate::lanes::*;

/// The most trays in a block: the narrowest registers have four lanes.
const TRAYS: usize = LANES / 4;

/// Room for sixteen triangles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    corners: [[Row; 3]; 3],
    normals: [Row; 3],
    gaps: Row,
    points: [Row; 3],
    numbers: [u32; LANES],
    sources: [u32; LANES],
    /// Where the character was when each tray was last measured.
    measured_from: [[f32; 3]; TRAYS],
    /// Each tray's lanes that are in use, as bits.
    lanes: [u32; TRAYS],
}

/// One triangle's measurement, in the character's axes.
pub struct Reading {
    pub normal: Vec3,
    pub gap: f32,
    pub point: Vec3,
    pub source: u32,
    pub number: u32,
}

#[inline(always)]
fn lane_of([x, y, z]: &[Row; 3], lane: usize) -> Vec3 {
    Vec3::new(x.0[lane], y.0[lane], z.0[lane])
}

impl Block {
    #[inline(always)]
    pub fn corners(&self, lane: usize) -> [Vec3; 3] {
        let [a, b, c] = &self.corners;
        [lane_of(a, lane), lane_of(b, lane), lane_of(c, lane)]
    }

    #[inline(always)]
    pub fn reading(&self, lane: usize) -> Reading {
        let (normal, point) = (lane_of(&self.normals, lane), lane_of(&self.points, lane));
        Reading { normal, gap: self.gaps.0[lane], point, source: self.sources[lane], number: self.numbers[lane] }
    }
}

/// As many triangles of a block as a register holds.
pub struct Tray<F: Lanes, B> {
    simd: F::Simd,
    block: B,
    /// In its block.
    place: usize,
}

impl<F: Lanes, B: Deref<Target = Block>> Tray<F, B> {
    /// Trays are numbered through all blocks.
    #[inline(always)]
    pub fn of(simd: F::Simd, block: B, number: usize) -> Self {
        Self { simd, block, place: number % (LANES / F::LEN) }
    }

    #[inline(always)]
    fn load(&self, row: &Row) -> F {
        F::from_slice(self.simd, &row.0[self.place * F::LEN..][..F::LEN])
    }

    #[inline(always)]
    fn vectors(&self, rows: &[Row; 3]) -> Vectors<F> {
        each_axis!(axis => self.load(&rows[axis]))
    }

    /// Those in use, as bits.
    #[inline(always)]
    pub fn lanes(&self) -> u64 {
        self.block.lanes[self.place].into()
    }

    #[inline(always)]
    pub fn triangles(&self) -> Triangles<F> {
        let [a, b, c] = &self.block.corners;
        Triangles([self.vectors(a), self.vectors(b), self.vectors(c)])
    }

    #[inline(always)]
    pub fn is_measured_from(&self, centre: Vec3) -> bool {
        self.block.measured_from[self.place] == centre.to_array()
    }

    #[inline(always)]
    pub fn parting(&self) -> Parting<F> {
        Parting { gap: self.load(&self.block.gaps), normal: self.vectors(&self.block.normals) }
    }

    /// The lanes that may be within `reach` of the character, for all that their planes say.
    #[inline(always)]
    pub fn may_be_within(&self, centre: Vec3, reach: f32) -> F::Mask {
        let (moved, Parting { gap, normal }) =
            (centre - Vec3::from(self.block.measured_from[self.place]), self.parting());
        !(gap + normal.dot(WideOf::splat(self.simd, moved))).simd_gt(reach)
    }
}

impl<F: Lanes> Tray<F, &mut Block> {
    #[inline(always)]
    fn store(place: usize, numbers: F, row: &mut Row) {
        numbers.store_slice(&mut row.0[place * F::LEN..][..F::LEN]);
    }

    #[inline(always)]
    fn store_vectors(place: usize, vectors: &Vectors<F>, rows: &mut [Row; 3]) {
        for axis in 0..3 {
            Self::store(place, vectors[axis], &mut rows[axis]);
        }
    }

    /// Takes these lanes of a handful, as yet unmeasured.
    #[inline(always)]
    pub fn fill(&mut self, handful: &Handful<F>, lanes: u64, source: u32) {
        let (place, block) = (self.place, &mut *self.block);
        for corner in 0..3 {
            Self::store_vectors(place, &handful.triangles.0[corner], &mut block.corners[corner]);
        }
        handful.numbers.store_slice(&mut block.numbers[place * F::LEN..][..F::LEN]);
        block.sources[place * F::LEN..][..F::LEN].fill(source);
        (block.lanes[place], block.measured_from[place]) = (lanes as u32, [f32::NAN; 3]);
    }

    #[inline(always)]
    pub fn record(&mut self, centre: Vec3, parting: &Parting<F>, points: &Vectors<F>) {
        let (place, block) = (self.place, &mut *self.block);
        Self::store(place, parting.gap, &mut block.gaps);
        Self::store_vectors(place, &parting.normal, &mut block.normals);
        Self::store_vectors(place, points, &mut block.points);
        block.measured_from[place] = centre.to_array();
    }
}
