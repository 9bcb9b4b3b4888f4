//! Finds the colliders whose bounds overlap, by descending tree against tree a level at a time.
//!
//! The work is lists of overlapping entries. Each step opens one entry of each pair, and tests the other against its
//! sixteen children. It writes masks without branching, and then turns their bits into the next list.

use std::ops::Range;

use super::Forest;
use super::candidates::{Candidates, Entries};
use super::tree::Tree;
use crate::LayerMatrix;
use crate::aabb::Aabb;
use crate::lanes::*;
use crate::shape::Geometry;
use crate::space::Space;
use crate::tree::Block;
use crate::world::store::CACHED;

/// How many pairs a step takes at a time. Going deep after each keeps the lists in the cache and bounds their memory.
const CHUNK: usize = 256;

type List = [Entries; CHUNK * LANES];

/// The lanes of a block that an entry overlaps.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Meeting {
    entry: u32,
    first_lane: u32,
    lanes: u32,
}

/// One of several equal parts of a job.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    #[inline]
    fn of(self, length: usize) -> Range<usize> {
        if self.count == 1 {
            return 0..length;
        }
        let size = length.div_ceil(self.count);
        length.min(size * self.index)..length.min(size * (self.index + 1))
    }
}

/// The level whose entries are twigs: sixteen leaves under one block. Work is shared out by twigs, as a refit is, so
/// that a core reads the bounds that it wrote.
const TWIGS: usize = 2;

/// The entries of one level of a tree. At level 0 they are colliders, and above the top there is one: the root.
#[derive(Clone, Copy)]
struct Side<'a, D: Space> {
    tree: &'a Tree<D>,
    level: usize,
}

impl<D: Geometry> Side<'_, D> {
    /// The side with the larger entries is opened first.
    fn urgency(self) -> f32 {
        match self.level {
            0 => -1.0,
            level if level == self.tree.levels().len() => f32::INFINITY,
            level => self.tree.levels()[level - 1].mean_size,
        }
    }
}

/// Working memory for the search.
#[derive(Debug, Default)]
pub struct Search {
    meetings: Vec<Meeting>,
    /// One for each depth.
    lists: Vec<Box<List>>,
}

struct Descent<'a> {
    meetings: &'a mut [Meeting; CHUNK],
    lists: &'a mut Vec<Box<List>>,
    /// `None` if every layer of one tree meets every layer of the other.
    matrix: Option<&'a LayerMatrix>,
    found: &'a mut dyn FnMut(Candidates<'_>),
}

impl Search {
    /// Passes on a share of the pairs of slots that overlap in their bounds and are not both resting. It leaves out
    /// most, but not all, of those whose layers do not meet.
    pub fn run<D: Geometry>(
        &mut self,
        forest: &Forest<D>,
        matrix: &LayerMatrix,
        share: Share,
        mut found: impl FnMut(Candidates<'_>),
    ) {
        self.meetings.resize(CHUNK, Meeting::default());
        let meetings = self.meetings.first_chunk_mut().expect("just sized");
        let mut descent = Descent { meetings, lists: &mut self.lists, matrix: None, found: &mut found };
        forest.each_tree_pair(|a, b| {
            if !matrix.any_meet(a.layers, b.layers) {
                return;
            }
            descent.matrix = Some(matrix).filter(|matrix| !matrix.all_meet(a.layers, b.layers));
            if std::ptr::eq(a, b) {
                descent.within(a, share);
            } else if a.bounds.overlaps(&b.bounds) {
                let (small, large) = if a.used < b.used { (a, b) } else { (b, a) };
                descent.between(small, large, share);
            }
        });
    }
}

impl Descent<'_> {
    fn take_list(&mut self) -> Box<List> {
        self.lists.pop().unwrap_or_else(|| Box::new([[0; 2]; CHUNK * LANES]))
    }

    /// Goes twig by twig, and pairs each with itself and those before it, so that most colliders are fetched only once.
    fn within<D: Geometry>(&mut self, tree: &Tree<D>, share: Share) {
        // Long lists are quicker, unless their colliders push each other out of the cache.
        let stride = if D::AXES == 3 && tree.used > CACHED { 2 } else { LANES };
        let twigs = share.of(tree.slots.len().div_ceil(LANES));
        for start in twigs.clone().step_by(stride) {
            let end = twigs.end.min(start + stride);
            self.among_siblings(tree, 0, start * LANES..end * LANES);
            self.among_siblings(tree, 1, start..end);
            if tree.levels().len() > TWIGS {
                let mut pairs: [Entries; LANES] = std::array::from_fn(|twig| [(start + twig) as u32, 0]);
                self.with_earlier(tree, tree.levels().len(), &mut pairs[..end - start]);
            }
        }
    }

    /// Each pair is a twig, and an entry of this level that overlaps it.
    fn with_earlier<D: Geometry>(&mut self, tree: &Tree<D>, level: usize, pairs: &mut [Entries]) {
        let shift = LANES.ilog2() as usize * (level - TWIGS);
        let pairs = keep(pairs, |[twig, entry]| entry << shift < twig);
        let twigs = Side { tree, level: TWIGS };
        if level == TWIGS {
            return self.descend([twigs; 2], pairs);
        }
        self.open(twigs, Side { tree, level: level - 1 }, pairs, 1, |this, pairs| {
            this.with_earlier(tree, level - 1, pairs)
        });
    }

    fn among_siblings<D: Geometry>(&mut self, tree: &Tree<D>, level: usize, blocks: Range<usize>) {
        let Some(nodes) = tree.levels().get(level) else { return };
        let (mut list, end) = (self.take_list(), blocks.end.min(nodes.blocks.len()));
        for start in (blocks.start..end).step_by(CHUNK / LANES) {
            let mut wanted = 0;
            for (index, &layers) in nodes.layers[start..end].iter().take(CHUNK / LANES).enumerate() {
                wanted |= u64::from(self.matrix.is_none_or(|matrix| matrix.any_meet(layers, layers))) << index;
            }
            let meetings = &mut *self.meetings;
            let count = wide!(simd => siblings(simd, &nodes.blocks, start, wanted, meetings, &mut list));
            self.descend([Side { tree, level }; 2], &mut list[..count]);
        }
        self.lists.push(list);
    }

    fn between<D: Geometry>(&mut self, small: &Tree<D>, large: &Tree<D>, share: Share) {
        let level = (small.levels().len() - 1).min(TWIGS);
        let entries = if level == 0 { small.used } else { small.levels()[level - 1].blocks.len() };
        let sides = [Side { tree: small, level }, Side { tree: large, level: large.levels().len() }];
        let (mut list, entries) = (self.take_list(), share.of(entries));
        for start in entries.clone().step_by(CHUNK) {
            let pairs = &mut list[..CHUNK.min(entries.end - start)];
            pairs.iter_mut().zip(start as u32..).for_each(|(pair, entry)| *pair = [entry, 0]);
            self.descend(sides, pairs);
        }
        self.lists.push(list);
    }

    fn descend<D: Geometry>(&mut self, sides: [Side<'_, D>; 2], mut pairs: &mut [Entries]) {
        let [a, b] = sides;
        if pairs.is_empty() {
            return;
        }
        if a.level == 0 && b.level == 0 {
            let slots = sides.map(|side| side.tree.slots.as_flattened());
            let classes = sides.map(|side| side.tree.classes.as_flattened());
            return (self.found)(Candidates { pairs, slots, classes, layers_meet: self.matrix.is_none() });
        }
        if a.level > 0 && b.level > 0 {
            let (first, second) = (&a.tree.levels()[a.level - 1], &b.tree.levels()[b.level - 1]);
            if let Some(matrix) = self.matrix {
                pairs = keep(pairs, |[x, y]| matrix.any_meet(first.layers[x as usize], second.layers[y as usize]));
            }
            if std::ptr::eq(first, second) {
                // Opening the larger first confines the harm of a block that one collider has stretched.
                for pair in &mut *pairs {
                    let larger = usize::from(first.sizes[pair[1] as usize] > first.sizes[pair[0] as usize]);
                    *pair = [pair[1 - larger], pair[larger]];
                }
            }
        }
        let open = usize::from(b.urgency() >= a.urgency());
        let (kept, opened) = (sides[1 - open], Side { level: sides[open].level - 1, ..sides[open] });
        self.open(kept, opened, pairs, open, |this, pairs| this.descend([kept, opened], pairs));
    }

    /// Passes on the pairs of each pair's `kept` entry with the children of its entry number `open`.
    #[inline(always)]
    fn open<D: Geometry>(
        &mut self,
        kept: Side<'_, D>,
        opened: Side<'_, D>,
        pairs: &[Entries],
        open: usize,
        next: impl Fn(&mut Self, &mut [Entries]),
    ) {
        let (entries, blocks) = (&kept.tree.levels()[kept.level].blocks, &opened.tree.levels()[opened.level].blocks);
        let mut list = self.take_list();
        for pairs in pairs.chunks(CHUNK) {
            let meetings = &mut *self.meetings;
            let count = wide!(simd => children(simd, entries, blocks, pairs, open, meetings, &mut list));
            next(self, &mut list[..count]);
        }
        self.lists.push(list);
    }
}

fn keep(pairs: &mut [Entries], mut wanted: impl FnMut(Entries) -> bool) -> &mut [Entries] {
    let mut count = 0;
    for index in 0..pairs.len() {
        pairs[count] = pairs[index];
        count += usize::from(wanted(pairs[count]));
    }
    &mut pairs[..count]
}

/// Which of a block's first `COUNT` lanes, or more, share more than a border with a box, as bits.
#[inline(always)]
fn overlapping<S: Simd, D: Space, const COUNT: usize>(
    simd: S,
    block: &Block<D>,
    other: &Aabb<D>,
    hidden_width: u32,
) -> u32 {
    let (width, mut bits) = (Native::<S>::LEN, 0);
    for part in (0..COUNT.div_ceil(width)).rev() {
        let load = |row: &Row| Native::<S>::from_slice(simd, &row.0[part * width..][..width]);
        let mut lanes = load(&block.min[0]).simd_lt(other.max[0]) & load(&block.max[0]).simd_gt(other.min[0]);
        for axis in 1..D::AXES {
            lanes &= load(&block.min[axis]).simd_lt(other.max[axis]) & load(&block.max[axis]).simd_gt(other.min[axis]);
        }
        bits = bits << hidden_width | lanes.to_bitmask() as u32;
    }
    bits
}

/// Lists the overlapping lanes within each block whose distance from `start` is a bit of `wanted`.
#[simd]
fn siblings<S: Simd, D: Space>(
    simd: S,
    blocks: &[Block<D>],
    start: usize,
    wanted: u64,
    meetings: &mut [Meeting; CHUNK],
    list: &mut List,
) -> usize {
    let (mut count, width) = (0, hidden_shift(Native::<S>::LEN));
    for index in set_bits(wanted) {
        let (block, first_lane) = (&blocks[start + index], ((start + index) * LANES) as u32);
        let mut meet = |lane: usize, lanes: u32| {
            let lanes = lanes & ((1 << lane) - 1);
            meetings[count % CHUNK] = Meeting { entry: first_lane + lane as u32, first_lane, lanes };
            count += usize::from(lanes != 0);
        };
        // The first entries need only half of the comparisons.
        for lane in 1..=LANES / 2 {
            meet(lane, overlapping::<_, _, { LANES / 2 }>(simd, block, &block.get(lane), width));
        }
        let filled = block.min[0].load(simd).simd_lt(f32::INFINITY).to_bitmask();
        for lane in LANES / 2 + 1..((filled | 1).ilog2() as usize + 1).min(LANES) {
            meet(lane, overlapping::<_, _, LANES>(simd, block, &block.get(lane), width));
        }
    }
    spread(&mut meetings[..count], list)
}

/// For each pair, lists the children of its entry number `open` that overlap its other entry.
#[simd]
fn children<S: Simd, D: Space>(
    simd: S,
    entries: &[Block<D>],
    blocks: &[Block<D>],
    pairs: &[Entries],
    open: usize,
    meetings: &mut [Meeting; CHUNK],
    list: &mut List,
) -> usize {
    let (mut count, width) = (0, hidden_shift(Native::<S>::LEN));
    for pair in pairs {
        let (entry, block) = (pair[(open + 1) % 2], pair[open % 2]);
        let bounds = entries[entry as usize / LANES].get(entry as usize % LANES);
        let lanes = overlapping::<_, _, LANES>(simd, &blocks[block as usize], &bounds, width);
        meetings[count % CHUNK] = Meeting { entry, first_lane: block * LANES as u32, lanes };
        count += usize::from(lanes != 0);
    }
    spread(&mut meetings[..count], list)
}

/// Lists a pair for each bit. Taking one bit from every meeting in turn leaves no branch to mispredict.
#[inline(always)]
fn spread(mut meetings: &mut [Meeting], list: &mut List) -> usize {
    let mut count = 0;
    while !meetings.is_empty() {
        let mut left = 0;
        for (index, pair) in list[count..][..meetings.len()].iter_mut().enumerate() {
            let meeting = meetings[index];
            *pair = [meeting.entry, meeting.first_lane + meeting.lanes.trailing_zeros()];
            let lanes = meeting.lanes & meeting.lanes.wrapping_sub(1);
            meetings[left] = Meeting { lanes, ..meeting };
            left += usize::from(lanes != 0);
        }
        count += meetings.len();
        meetings = &mut meetings[..left];
    }
    count
}
