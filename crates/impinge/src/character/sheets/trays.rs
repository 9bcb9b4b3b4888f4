//! Gathered triangles, a register of them to a tray, each with its latest measurement.

use std::cell::Cell;
use std::ops::Deref;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::d3::mesh::kernels::{Handful, Parting, Triangles, Vectors, stored_corners, stored_vector};
use crate::lanes::*;
use crate::space::Vector;
use crate::tolerance::character::PLANE_SLACK;

/// The most trays in a block: the narrowest registers have four lanes.
const TRAYS: usize = LANES / 4;

/// Room for sixteen triangles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    corners: [[Row; 3]; 3],
    /// As [`Triangles::across`] gives them.
    across: [Row; 3],
    inverse_lengths: Row,
    numbers: [u32; LANES],
    sources: [u32; LANES],
    normals: [Row; 3],
    /// With the character's centre at `p`, each gap is at least `normal.dot(p) - offset`. NaN until measured.
    offsets: Row,
    gaps: Row,
    points: [Row; 3],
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

impl Block {
    /// How many rows, from the first, go with a triangle when it changes lanes: all up to its plane's offset.
    const OWN_ROWS: usize = std::mem::offset_of!(Self, gaps) / size_of::<Row>();

    #[inline(always)]
    pub fn corners(&self, lane: usize) -> [Vec3; 3] {
        stored_corners(&self.corners, lane)
    }

    #[inline(always)]
    pub fn reading(&self, lane: usize) -> Reading {
        let (normal, point) = (stored_vector(&self.normals, lane), stored_vector(&self.points, lane));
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
    /// How many go to a block.
    const PER_BLOCK: usize = LANES / F::LEN;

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
    pub fn across(&self) -> (Vectors<F>, F) {
        (self.vectors(&self.block.across), self.load(&self.block.inverse_lengths))
    }

    #[inline(always)]
    pub fn is_measured_from(&self, centre: Vec3) -> bool {
        self.block.measured_from[self.place] == centre.to_array()
    }

    #[inline(always)]
    pub fn parting(&self) -> Parting<F> {
        Parting { gap: self.load(&self.block.gaps), normal: self.vectors(&self.block.normals) }
    }

    /// The lanes that may be within `reach` of the character somewhere, for all that their planes say, as bits.
    #[inline(always)]
    pub fn may_be_within<const N: usize>(&self, centres: &[Vectors<F>; N], reach: f32) -> u64 {
        let normal = self.vectors(&self.block.normals);
        let least = (1..N).fold(
            normal.dot(centres[0]),
            #[inline(always)]
            |least, place| least.least(normal.dot(centres[place])),
        );
        !(least - self.load(&self.block.offsets)).simd_gt(reach).to_bitmask() & self.lanes()
    }
}

impl<'a, F: Lanes> Tray<F, &'a Block> {
    /// Trays are numbered through all blocks.
    #[inline(always)]
    pub fn of(simd: F::Simd, blocks: &'a [Block], number: usize) -> Self {
        Self { simd, block: &blocks[number / Self::PER_BLOCK], place: number % Self::PER_BLOCK }
    }
}

impl<'a, F: Lanes> Tray<F, &'a mut Block> {
    /// As [`Tray::of`], to be changed.
    #[inline(always)]
    pub fn of_mut(simd: F::Simd, blocks: &'a mut [Block], number: usize) -> Self {
        Self { simd, block: &mut blocks[number / Self::PER_BLOCK], place: number % Self::PER_BLOCK }
    }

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
        let (across, inverse_lengths) = handful.triangles.across();
        Self::store_vectors(place, &across, &mut block.across);
        Self::store(place, inverse_lengths, &mut block.inverse_lengths);
        Self::store(place, F::splat(self.simd, f32::NAN), &mut block.offsets);
        handful.numbers.store_slice(&mut block.numbers[place * F::LEN..][..F::LEN]);
        block.sources[place * F::LEN..][..F::LEN].fill(source);
        (block.lanes[place], block.measured_from[place]) = (lanes as u32, [f32::NAN; 3]);
    }

    #[inline(always)]
    pub fn record(&mut self, centre: Vec3, parting: &Parting<F>, points: &Vectors<F>) {
        let (place, block) = (self.place, &mut *self.block);
        Self::store(place, parting.gap, &mut block.gaps);
        // A plane found from far away is rough, and must still hold on the way back.
        let sure_gap = parting.gap - Vector::max_element(centre.abs()) * PLANE_SLACK;
        Self::store(place, parting.normal.dot(WideOf::splat(self.simd, centre)) - sure_gap, &mut block.offsets);
        Self::store_vectors(place, &parting.normal, &mut block.normals);
        Self::store_vectors(place, points, &mut block.points);
        block.measured_from[place] = centre.to_array();
    }
}

/// Moves the `wanted` triangles, given as bits, to the first tray if they fit, so that measuring that will do.
#[inline(always)]
pub fn bring_forward<F: Lanes>(blocks: &mut [Block], mut wanted: u64) -> u64 {
    let first = (1 << F::LEN) - 1;
    if wanted > first && wanted.count_ones() as usize <= F::LEN {
        for (from, to) in set_bits(wanted & !first).zip(set_bits(!wanted)) {
            exchange(blocks, [from, to], F::LEN);
            wanted ^= 1 << from | 1 << to;
        }
    }
    wanted
}

/// `to` is in the first tray, and may be a spare lane.
fn exchange(blocks: &mut [Block], [from, to]: [usize; 2], tray_lanes: usize) {
    let (from_lane, to, tray) = (from % LANES, to % LANES, from % LANES / tray_lanes % TRAYS);
    let words = Cell::from_mut(bytemuck::cast_slice_mut::<_, u32>(blocks)).as_slice_of_cells();
    let column = |start: usize| &words[start..][..(Block::OWN_ROWS - 1) * LANES + 1];
    let (one, other) = (column(to), column(from / LANES * (size_of::<Block>() / size_of::<u32>()) + from_lane));
    for row in 0..Block::OWN_ROWS {
        one[row * LANES].set(other[row * LANES].replace(one[row * LANES].get()));
    }
    let is_spare = !blocks[0].lanes[0] >> to & 1;
    (blocks[0].lanes[0], blocks[0].measured_from[0]) = (blocks[0].lanes[0] | 1 << to, [f32::NAN; 3]);
    let other = &mut blocks[from / LANES];
    (other.lanes[tray], other.measured_from[tray]) =
        (other.lanes[tray] & !(is_spare << (from % tray_lanes)), [f32::NAN; 3]);
}
