//! A leaf of a surface's tree: up to sixteen triangles, one to a lane, over a small table of their vertices.

use glam::Vec3;

use super::kernels::Triangles;
use crate::lanes::*;

/// A view of a patch's words, which are, in order:
///
/// - a code for each lane: three places in the table, six bits each, then three [`Edge`](super::Edge)s of four bits;
/// - the table's length, with the lanes in use above it;
/// - the table: every x, every y, every z;
/// - the triangles' numbers, which rise with the lane, so that the lowest lane wins a tie.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    codes: &'a [u32; LANES],
    /// From the table on. Its length is always the same, so that no read needs a check.
    rest: &'a [u32],
    /// How much of the table a lookup goes through.
    span: usize,
    /// The bits that a place in the table can have.
    place_mask: usize,
    pub vertices: usize,
    /// As bits. A spare lane's code is valid, but means nothing.
    pub lanes: u64,
}

/// Where the table starts.
pub const TABLE: usize = LANES + 1;
/// How many words a view takes from a patch's start. Those after its own may be anything.
const WINDOW: usize = TABLE + 3 * MAX_TABLE + LANES;
pub const PLACE_BITS: u32 = 6;
pub const EDGE_BITS: u32 = 4;
/// Where a code's edges start.
pub const EDGES_SHIFT: u32 = 3 * PLACE_BITS;
const PLACE_MASK: u32 = (1 << PLACE_BITS) - 1;

/// The word that follows the codes.
#[inline(always)]
fn header(vertices: usize, lanes: u64) -> u32 {
    vertices as u32 | (lanes as u32) << 16
}

impl<'a> Patch<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u32]) -> Self {
        // Most tables have about sixteen vertices. Taking them all as this long is quicker than telling them apart.
        const USUAL: usize = 24;
        let words: &[u32; WINDOW] = words.first_chunk().expect("a whole window");
        let vertices = (words[LANES] & PLACE_MASK).min(MAX_TABLE as u32) as usize;
        let span = if vertices <= LANES / 2 || words[LANES] >> 16 < 1 << 4 { vertices } else { vertices.max(USUAL) };
        let codes = words.first_chunk().expect("the codes come first");
        Self {
            codes,
            rest: &words[TABLE..],
            span,
            place_mask: PLACE_MASK as usize,
            vertices,
            lanes: (words[LANES] >> 16).into(),
        }
    }

    /// One whose table is sixteen long.
    #[inline(always)]
    pub fn of_rows(codes: &'a [u32; LANES], rows: &'a [Row; 4], lanes: u64) -> Self {
        Self { codes, rest: bytemuck::cast_slice(rows), span: LANES, place_mask: LANES - 1, vertices: LANES, lanes }
    }

    #[inline(always)]
    pub fn codes(&self) -> &'a [u32; LANES] {
        self.codes
    }

    /// From the start of an axis's coordinates, or for 3, of the numbers.
    #[inline(always)]
    fn column(&self, axis: usize) -> &'a [u32] {
        &self.rest[axis.min(3) * self.vertices.min(MAX_TABLE)..]
    }

    #[inline(always)]
    pub fn table(&self) -> &'a [u32] {
        &self.column(0)[..3 * self.vertices]
    }

    #[inline(always)]
    pub fn number(&self, lane: usize) -> u32 {
        self.column(3)[lane]
    }

    /// The lanes' numbers, and then padding.
    #[inline(always)]
    pub fn padded_numbers(&self) -> &'a [u32] {
        self.column(3)
    }

    /// For the triangles that have these of its codes, what `map` makes of each corner. That takes a register of
    /// vertices, along these axes.
    #[inline(always)]
    pub fn map_corners<F: Lanes, const N: usize>(
        &self,
        codes: F::Bits,
        axes: [usize; 3],
        map: impl Fn([Native<F::Simd>; 3]) -> [Native<F::Simd>; N],
    ) -> [[F; 3]; N] {
        let simd = codes.token();
        let column = |axis: usize| -> &[f32] { bytemuck::cast_slice(self.column(axis.min(2))) };
        let [x, y, z] = [column(axes[0]), column(axes[1]), column(axes[2])];
        let places = [codes & PLACE_MASK, (codes >> PLACE_BITS) & PLACE_MASK, (codes >> (2 * PLACE_BITS)) & PLACE_MASK];
        lookup(
            simd,
            self.span,
            places,
            #[inline(always)]
            |first| map([register(simd, x, first), register(simd, y, first), register(simd, z, first)]),
        )
    }

    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S) -> Triangles<Floats<S>> {
        self.triangles_of(Ints::load_array_ref(simd, self.codes()))
    }

    /// The triangles that have these of its codes.
    #[inline(always)]
    pub fn triangles_of<F: Lanes>(&self, codes: F::Bits) -> Triangles<F> {
        let [x, y, z] = self.map_corners::<F, 3>(codes, [0, 1, 2], |vertices| vertices);
        Triangles([WideOf([x[0], y[0], z[0]]), WideOf([x[1], y[1], z[1]]), WideOf([x[2], y[2], z[2]])])
    }

    /// Where a triangle's corners stand in the table.
    #[inline(always)]
    pub fn places(&self, lane: usize) -> [usize; 3] {
        let place = |corner: u32| (self.codes()[lane] >> (corner * PLACE_BITS)) as usize & self.place_mask;
        [place(0), place(1), place(2)]
    }

    #[inline(always)]
    pub fn vertex(&self, place: usize) -> Vec3 {
        Vec3::new(self.coordinate(0, place), self.coordinate(1, place), self.coordinate(2, place))
    }

    #[inline(always)]
    pub fn coordinate(&self, axis: usize, place: usize) -> f32 {
        f32::from_bits(self.column(axis.min(2))[place])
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
        self.words[start + LANES] = header(vertices, (1 << triangles) - 1);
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
        Patch::new(&self.words[name as usize * Self::STEP..])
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
