//! Halving a list of boxes again and again, where the halves' surface areas say that queries gain most.

use arrayvec::ArrayVec;
use fearless_simd::{f32x4, f32x8, i32x4};

use super::MAX_DEPTH;
use crate::aabb::Aabb;
use crate::lanes::*;
use crate::parallel;
use crate::space::{Space, Vector};

/// The most halvings above a leaf. Any four fit one node.
pub const MAX_HEIGHT: u32 = 4 * MAX_DEPTH as u32;

const BINS: usize = LANES;
/// About how many boxes are looked at to choose a cut.
const SAMPLES: usize = 128;
/// The fewest boxes that are worth another thread.
const PARALLEL_ITEMS: usize = 4096;

/// A box and its name, as `-min`, id, `max`, 0: the union of two is their greatest in every place.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Item([f32; 8]);

impl Item {
    /// Makes an id below 2^30 read as a float that is not subnormal, and so not slow.
    const ID_MARK: u32 = 1 << 30;
    const EMPTY: Self = Self([f32::NEG_INFINITY; 8]);

    #[inline(always)]
    pub fn new(id: u32, min: [f32; 3], max: [f32; 3]) -> Self {
        Self([-min[0], -min[1], -min[2], f32::from_bits(id | Self::ID_MARK), max[0], max[1], max[2], 0.0])
    }

    /// The boxes that are not empty, named by their places.
    pub fn all<D: Space>(boxes: &[Aabb<D>]) -> Vec<Self> {
        // In the plane the perimeter is what counts, and a tall prism's area follows it.
        let all = boxes.iter().fold(Aabb::<D>::empty(), |all, bounds| all.union(bounds));
        let height = all.size().max_element() * 16.0;
        let lift = |corner: D::Vector, z| [corner[0], corner[1], if D::AXES == 2 { z } else { corner[2] }];
        let filled = (0..).zip(boxes).filter(|(_, bounds)| !bounds.is_empty());
        filled.map(|(id, bounds)| Self::new(id, lift(bounds.min, 0.0), lift(bounds.max, height))).collect()
    }

    #[inline(always)]
    pub fn id(&self) -> u32 {
        self.0[3].to_bits() ^ Self::ID_MARK
    }

    /// Half the surface area.
    #[inline(always)]
    pub fn area(&self) -> f32 {
        let [x, y, z] = self.size();
        x * y + (x + y) * z
    }

    fn is_flat(&self) -> bool {
        let [x, y, z] = self.size();
        x.min(y).min(z) * 64.0 < x.max(y).max(z)
    }

    #[inline(always)]
    fn size(&self) -> [f32; 3] {
        [self.0[0] + self.0[4], self.0[1] + self.0[5], self.0[2] + self.0[6]]
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn doubled_centre<S: Simd>(&self, simd: S) -> f32x4<S> {
        let (negated_min, max) = self.load(simd).split();
        max - negated_min
    }

    #[inline(always)]
    fn along(&self, axis: usize) -> f32 {
        self.0[4 + axis] - self.0[axis]
    }
}

/// A node of a binary tree. It stands after its second half, which stands after its first.
#[derive(Clone, Copy, Debug)]
pub struct Fork {
    pub bounds: Item,
    pub items: u32,
    pub leaves: u32,
    pub height: u32,
}

/// How many items a leaf may hold, and which items are large.
///
/// Most queries come to a level's few largest triangles, and are done soonest if those are near the root, with tight
/// boxes and no company. Few can be many times the average, so this costs little memory.
#[derive(Clone, Copy)]
pub struct Sizes {
    leaf: usize,
    average_area: f32,
}

impl Sizes {
    pub fn new(items: &[Item], leaf: usize) -> Self {
        Self { leaf, average_area: area_of(items) / items.len() as f32 }
    }

    /// Moves the giants to the front, and counts them.
    fn set_giants_apart(self, items: &mut [Item]) -> usize {
        const TIMES_AVERAGE: f32 = 32.0;
        let mut giants = 0;
        for place in 0..items.len() {
            if items[place].area() > self.average_area * TIMES_AVERAGE {
                items.swap(place, giants);
                giants += 1;
            }
        }
        giants
    }

    /// A run of large items gets small leaves, unless it is a floor or a wall, whose box is tight as it is.
    #[inline(always)]
    fn for_run<S: Simd>(self, simd: S, items: &[Item], depth: u32) -> Self {
        const SMALL: usize = 4;
        const TIMES_AVERAGE: usize = 16;
        let may_split = (SMALL + 1..=self.leaf).contains(&items.len()) && depth + LANES.ilog2() < MAX_HEIGHT;
        let is_crowded = may_split && area_of(items) > self.average_area * (TIMES_AVERAGE * self.leaf) as f32;
        if is_crowded && !(items.len() <= 2 * SMALL && bounds_of(simd, items).is_flat()) {
            Self { leaf: SMALL, ..self }
        } else {
            self
        }
    }
}

#[inline(always)]
fn bounds_of<S: Simd>(simd: S, items: &[Item]) -> Item {
    let mut bounds = Item::EMPTY.load(simd);
    for item in items {
        bounds = bounds.max(item.load(simd));
    }
    Item(bounds.to_array())
}

#[inline(always)]
fn area_of(items: &[Item]) -> f32 {
    items.iter().fold(0.0, |sum, item| sum + item.area())
}

/// Reorders `items` into runs that fit a leaf, and appends the tree over those runs to `forks`.
#[simd]
pub fn split<S: Simd>(simd: S, items: &mut [Item], size: Sizes, depth: u32, forks: &mut Vec<Fork>) {
    let (count, size) = (items.len(), size.for_run(simd, items, depth));
    let leaf_size = size.leaf;
    if count <= leaf_size {
        return forks.push(Fork { bounds: bounds_of(simd, items), items: count as u32, leaves: 1, height: 0 });
    }
    let mut middle = if depth == 0 { size.set_giants_apart(items) } else { 0 };
    // Areas that underflow can make giants of all.
    if middle == 0 || middle == count {
        let leaves = count.div_ceil(leaf_size);
        let has_room = depth + leaves.next_power_of_two().ilog2() < MAX_HEIGHT;
        let grid = Grid::around(simd, items);
        let cut = if has_room { grid.best_cut(items, leaf_size) } else { None };
        middle = match cut {
            Some((axis, bin)) => grid.partition(items, axis, bin),
            None => {
                sort_along(items, grid.longest_axis);
                leaves / 2 * leaf_size
            }
        };
    }

    let (first, second) = items.split_at_mut(middle);
    if parallel::ENABLED && first.len().min(second.len()) >= PARALLEL_ITEMS {
        let mut rest = Vec::new();
        parallel::join(
            || split(simd, first, size, depth + 1, forks),
            || split(simd, second, size, depth + 1, &mut rest),
        );
        forks.append(&mut rest);
    } else {
        split(simd, first, size, depth + 1, forks);
        split(simd, second, size, depth + 1, forks);
    }
    let [first, second] = halves(forks, forks.len()).map(|half| forks[half]);
    forks.push(Fork {
        bounds: Item(first.bounds.load(simd).max(second.bounds.load(simd)).to_array()),
        items: count as u32,
        leaves: first.leaves + second.leaves,
        height: first.height.max(second.height) + 1,
    });
}

/// Where the two halves of the fork at `place` stand.
#[inline(always)]
pub fn halves(forks: &[Fork], place: usize) -> [usize; 2] {
    [place - 2 * forks[place - 1].leaves as usize, place - 1]
}

fn sort_along(items: &mut [Item], axis: usize) {
    items.sort_unstable_by(|a, b| a.along(axis).total_cmp(&b.along(axis)).then(a.id().cmp(&b.id())));
}

/// Evenly spaced bins along each axis, between the outermost centres of a sample.
struct Grid<S: Simd> {
    low: f32x4<S>,
    bins_per_length: f32x4<S>,
    stride: usize,
    longest_axis: usize,
}

impl<S: Simd> Grid<S> {
    #[inline(always)]
    fn around(simd: S, items: &[Item]) -> Self {
        // Odd, so as not to fall in step with the pairs and rows that meshes come in.
        let stride = (items.len() / SAMPLES) | 1;
        let (mut low, mut high) = (f32x4::splat(simd, f32::INFINITY), f32x4::splat(simd, f32::NEG_INFINITY));
        let mut place = 0;
        while let Some(item) = items.get(place) {
            let centre = item.doubled_centre(simd);
            (low, high, place) = (low.min(centre), high.max(centre), place + stride);
        }
        let size = high - low;
        let bins_per_length =
            size.simd_gt(1e-30).select(f32x4::splat(simd, BINS as f32 - 0.01) / size, f32x4::splat(simd, 0.0));
        let longest_axis =
            if size[0] >= size[1] && size[0] >= size[2] { 0 } else { 1 + usize::from(size[2] > size[1]) };
        Self { low, bins_per_length, stride, longest_axis }
    }

    /// The axis, and the first bin of the second half. `None` if all centres coincide.
    #[inline(always)]
    fn best_cut(&self, items: &[Item], leaf_size: usize) -> Option<(usize, usize)> {
        let simd = self.low.simd;
        let (mut bounds, mut counts) = ([[Item::EMPTY; BINS]; 3], [[0_u32; BINS]; 3]);
        // Finding all bins first spares the processor from guessing which items share one.
        let mut samples = ArrayVec::<_, { 2 * SAMPLES }>::new();
        let mut place = 0;
        while let Some(item) = items.get(place) {
            let bins: i32x4<S> = ((item.doubled_centre(simd) - self.low) * self.bins_per_length).to_int();
            samples.push(bins.to_array());
            place += self.stride;
        }
        for (bins, item) in samples.iter().zip(items.iter().step_by(self.stride)) {
            for axis in 0..3 {
                let bin = bins[axis] as usize % BINS;
                bounds[axis][bin] = Item(bounds[axis][bin].load(simd).max(item.load(simd)).to_array());
                counts[axis][bin] += 1;
            }
        }

        // Lane k cuts after bin k. A leaf costs the same however full it is, so costs count whole leaves. A query
        // comes to far from all of a half's leaves, and their square root makes better trees than their number.
        let leaves_per_sample = self.stride as f32 / leaf_size as f32;
        let (mut best, mut lowest) = (None, f32::INFINITY);
        for axis in 0..3 {
            let (mut before, mut after) = ([Item::EMPTY; BINS], [Item::EMPTY; BINS]);
            let (mut rising, mut falling) = (Item::EMPTY.load(simd), Item::EMPTY.load(simd));
            let mut total = 0;
            for bin in 0..BINS {
                after[BINS - 1 - bin] = Item(falling.to_array());
                falling = falling.max(bounds[axis][BINS - 1 - bin].load(simd));
                rising = rising.max(bounds[axis][bin].load(simd));
                before[bin] = Item(rising.to_array());
                total += counts[axis][bin];
                counts[axis][bin] = total;
            }
            let first: Floats<S> = Ints::load_array(simd, counts[axis]).cast_signed().to_float();
            let second = -first + total as f32;
            let costs = areas(simd, &before) * (first * leaves_per_sample).ceil().sqrt()
                + areas(simd, &after) * (second * leaves_per_sample).ceil().sqrt();
            let usable = first.simd_gt(0.0) & second.simd_gt(0.0) & costs.simd_lt(lowest);
            if usable.any_true() {
                lowest = usable.select(costs, Floats::splat(simd, f32::INFINITY)).reduce_min();
                best = Some((axis, (usable & costs.simd_eq(lowest)).to_bitmask().trailing_zeros() as usize + 1));
            }
        }
        best
    }

    /// Moves the items before `bin` to the front, and counts them. It always swaps, and so never mispredicts.
    #[inline(always)]
    fn partition(&self, items: &mut [Item], axis: usize, bin: usize) -> usize {
        let (low, bins_per_length, axis) = (self.low[axis], self.bins_per_length[axis], axis % 4);
        let mut middle = 0;
        for place in 0..items.len() {
            let is_before = (items[place].along(axis) - low) * bins_per_length < bin as f32;
            let (item, other) = (items[place].load(self.low.simd), items[middle].load(self.low.simd));
            (items[place], items[middle]) = (Item(other.to_array()), Item(item.to_array()));
            middle += usize::from(is_before);
        }
        middle
    }
}

#[inline(always)]
fn areas<S: Simd>(simd: S, boxes: &[Item; LANES]) -> Floats<S> {
    let mut sizes = [[0.0; 4]; LANES];
    for (size, item) in sizes.iter_mut().zip(boxes) {
        let (negated_min, max) = item.load(simd).split();
        *size = (max + negated_min).to_array();
    }
    let [x, y, z, _] = gather::<Floats<S>>(simd, |lane| &sizes[lane]);
    x * y + (x + y) * z
}
