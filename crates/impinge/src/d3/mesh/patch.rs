//! A leaf of a surface's tree: up to sixteen triangles, one to a lane, over a small table of their vertices.

use bytemuck::{cast_mut, cast_ref, cast_slice};
use fearless_simd::{i8x16, u8x16};
use glam::Vec3;

use super::kernels::Triangles;
use crate::lanes::*;

/// For each corner, every lane's place in the table.
pub type Places = [[u8; LANES]; 3];

/// A view of a patch's words, which are, in order:
///
/// - its [`Places`], and a fourth such row. That row and the bits that no place needs hold the marks of the edges;
/// - a byte each for where the table's x, y and z start, and one for the number of triangles;
/// - the table: every x, every y, every z;
/// - the triangles' numbers, which rise with the lane, so that the lowest lane wins a tie.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    places: &'a Places,
    starts: &'a [u8; 4],
    /// From the table on. Its length is always the same, so that no read needs a check.
    rest: &'a [u32],
    /// How much of the table a lookup goes through.
    span: usize,
    /// The bits that a start and a place can have.
    masks: [u8; 2],
    pub vertices: usize,
    /// As bits. A spare lane's places are valid, but mean nothing.
    pub lanes: u64,
}

/// Where the table starts.
pub const TABLE: usize = LANES + 1;
const PLACE_BITS: u32 = 6;
const PLACE_MASK: u8 = (1 << PLACE_BITS) - 1;
const START_MASK: u8 = 127;
/// How many words a view takes from a patch's start. Those after its own may be anything.
const WINDOW: usize = TABLE + START_MASK as usize + PLACE_MASK as usize + LANES;

/// The rows of bytes at the start of a patch's words.
#[inline(always)]
fn rows(words: &[u32]) -> &[[u8; LANES]; 4] {
    cast_ref::<[u32; LANES], _>(words.first_chunk().expect("the rows come first"))
}

/// The same, to be written.
#[inline(always)]
fn rows_mut(words: &mut [u32]) -> &mut [[u8; LANES]; 4] {
    cast_mut::<[u32; LANES], _>(words.first_chunk_mut().expect("the rows come first"))
}

/// Gives a new patch its places.
#[inline(always)]
pub fn write_places(words: &mut [u32], places: &Places) {
    rows_mut(words)[..3].copy_from_slice(places);
}

/// After that, gives it the marks of each lane's [`Edge`](super::Edge)s.
#[inline(always)]
pub fn write_marks<S: Simd>(simd: S, words: &mut [u32], marks: Ints<S>) {
    let ([a, b, _, low], (first, second)) = (rows_mut(words), marks.split());
    let (first, second) = first.narrow(second).split();
    *low = first.narrow(second).to_array();
    let high = (first >> 8).narrow(second >> 8);
    *a = (u8x16::load_array_ref(simd, a) | high << PLACE_BITS).to_array();
    *b = (u8x16::load_array_ref(simd, b) | (high >> 2) << PLACE_BITS).to_array();
}

impl<'a> Patch<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u32]) -> Self {
        // Most tables have about sixteen vertices. Taking them all as this long is quicker than telling them apart.
        const USUAL: usize = 24;
        let words: &[u32; WINDOW] = words.first_chunk().expect("a whole window");
        let starts: &[u8; 4] = cast_ref(&words[LANES]);
        let (vertices, triangles) = (usize::from(starts[1] & PLACE_MASK), starts[3]);
        Self {
            places: rows(words).first_chunk().expect("three of four"),
            starts,
            rest: &words[TABLE..],
            span: if (LANES / 2 + 1..USUAL).contains(&vertices) { USUAL } else { vertices },
            masks: [START_MASK, PLACE_MASK],
            vertices,
            lanes: 1_u64.wrapping_shl(triangles.into()) - 1,
        }
    }

    /// One whose table is sixteen long.
    #[inline(always)]
    pub fn of_rows(places: &'a Places, rows: &'a [Row; 4], lanes: u64) -> Self {
        let (starts, masks) = (&[0, 16, 32, 0], [48, 15]);
        Self { places, starts, rest: cast_slice(rows), span: LANES, masks, vertices: LANES, lanes }
    }

    /// From the start of an axis's coordinates.
    #[inline(always)]
    fn column(&self, axis: usize) -> &'a [f32] {
        cast_slice(&self.rest[usize::from(self.starts[axis % 4] & self.masks[0])..])
    }

    #[inline(always)]
    pub fn table(&self) -> &'a [u32] {
        &self.rest[..3 * self.vertices]
    }

    #[inline(always)]
    pub fn number(&self, lane: usize) -> u32 {
        self.padded_numbers()[lane]
    }

    /// The lanes' numbers, and then padding.
    #[inline(always)]
    pub fn padded_numbers(&self) -> &'a [u32] {
        &self.rest[3 * self.vertices..]
    }

    /// For each corner of each lane, the number from -128 to 127 that `rate` gives its vertex. That takes a register
    /// of vertices, along these axes, and some of them may be anything.
    #[inline(always)]
    pub fn rate_corners<S: Simd>(
        &self,
        simd: S,
        axes: [usize; 3],
        mut rate: impl FnMut([Native<S>; 3]) -> S::i32s,
    ) -> [i8x16<S>; 3] {
        let [x, y, z] = [self.column(axes[0]), self.column(axes[1]), self.column(axes[2])];
        lookup_bytes(
            simd,
            self.span,
            self.places,
            #[inline(always)]
            |first| rate([register(simd, x, first), register(simd, y, first), register(simd, z, first)]),
        )
    }

    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S) -> Triangles<Floats<S>> {
        self.triangles_in(lane_numbers(simd))
    }

    /// The triangles in these of its lanes.
    #[inline(always)]
    pub fn triangles_in<F: Lanes>(&self, lanes: F::Bits) -> Triangles<F> {
        let (simd, mut places) = (lanes.token(), [lanes; 3]);
        for (places, row) in places.iter_mut().zip(self.places) {
            *places = pick_bytes::<F>(row, lanes) & u32::from(PLACE_MASK);
        }
        let [x, y, z] = [self.column(0), self.column(1), self.column(2)];
        let [x, y, z] = lookup::<F, 3, 3>(
            simd,
            self.span,
            places,
            #[inline(always)]
            |first| [register(simd, x, first), register(simd, y, first), register(simd, z, first)],
        );
        Triangles([WideOf([x[0], y[0], z[0]]), WideOf([x[1], y[1], z[1]]), WideOf([x[2], y[2], z[2]])])
    }

    /// Where a triangle's corners stand in the table.
    #[inline(always)]
    pub fn places(&self, lane: usize) -> [usize; 3] {
        let place = |corner: usize| usize::from(self.places[corner][lane] & self.masks[1]);
        [place(0), place(1), place(2)]
    }

    #[inline(always)]
    pub fn vertex(&self, place: usize) -> Vec3 {
        Vec3::new(self.coordinate(0, place), self.coordinate(1, place), self.coordinate(2, place))
    }

    #[inline(always)]
    pub fn coordinate(&self, axis: usize, place: usize) -> f32 {
        self.column(axis)[place]
    }

    #[inline(always)]
    pub fn corners(&self, lane: usize) -> [Vec3; 3] {
        let [a, b, c] = self.places(lane);
        [self.vertex(a), self.vertex(b), self.vertex(c)]
    }
}

/// A mesh's patches, one after another. A patch's name says where it starts.
#[derive(Clone, Debug)]
pub struct Patches {
    /// They end with a window of padding.
    words: Vec<u32>,
}

impl Patches {
    /// Patches start at multiples of this many words, so that 31 bits can name those of the largest mesh.
    const STEP: usize = 4;

    /// The words that a patch takes.
    #[inline(always)]
    pub fn size(triangles: usize, vertices: usize) -> usize {
        (TABLE + 3 * vertices + triangles).next_multiple_of(Self::STEP)
    }

    pub fn with_capacity(words: usize) -> Self {
        let mut words = Vec::with_capacity(words + WINDOW);
        words.extend([0; WINDOW]);
        Self { words }
    }

    pub fn reserve(&mut self, words: usize) {
        self.words.reserve_exact(words);
    }

    pub fn shrink_to_fit(&mut self) {
        self.words.shrink_to_fit();
    }

    /// Adds a patch of so many triangles, from 1 to 16, and returns its name and its words, to be filled in.
    #[inline(always)]
    pub fn push(&mut self, triangles: usize, vertices: usize) -> (u32, &mut [u32]) {
        let start = self.len();
        self.words.resize(self.words.len() + Self::size(triangles, vertices), 0);
        self.words[start + LANES] = u32::from_ne_bytes([0, vertices, 2 * vertices, triangles].map(|byte| byte as u8));
        ((start / Self::STEP) as u32, &mut self.words[start..])
    }

    /// Adds another list's patches, and returns what to add to their names.
    pub fn append(&mut self, other: &Self) -> u32 {
        let start = self.len();
        self.words.truncate(start);
        self.words.extend_from_slice(&other.words);
        (start / Self::STEP) as u32
    }

    /// In words.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.len() - WINDOW
    }

    pub fn memory(&self) -> usize {
        self.words.capacity() * size_of::<u32>()
    }

    #[inline(always)]
    pub fn get(&self, name: u32) -> Patch<'_> {
        let start = name as usize * Self::STEP;
        Patch::new(&self.words[start..start + WINDOW])
    }

    /// The marks of a triangle's [`Edge`](super::Edge)s.
    #[inline(always)]
    pub fn marks(&self, name: u32, lane: usize) -> u32 {
        let [a, b, _, low] = rows(&self.words[name as usize * Self::STEP..]);
        u32::from(low[lane]) | u32::from(a[lane] >> PLACE_BITS) << 8 | u32::from(b[lane] >> PLACE_BITS) << 10
    }

    /// Asks for as much memory as most patches take, ahead of need.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, name: u32) {
        prefetch(simd, self.words.as_ptr().wrapping_add(name as usize * Self::STEP), 6 * size_of::<Row>());
    }

    #[inline(always)]
    pub fn words_mut(&mut self, name: u32) -> &mut [u32] {
        &mut self.words[name as usize * Self::STEP..]
    }

    /// The names in a list that is not empty, in order.
    pub fn names(&self) -> impl Iterator<Item = u32> {
        let after = |&name: &u32| {
            let patch = self.get(name);
            let next = name as usize * Self::STEP + Self::size(patch.lanes.count_ones() as usize, patch.vertices);
            (next < self.len()).then_some((next / Self::STEP) as u32)
        };
        std::iter::successors(Some(0), after)
    }
}
