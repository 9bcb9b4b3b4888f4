//! Folding a binary tree into nodes of sixteen, so that their areas have the least sum (Ylitie, Karras and Laine,
//! "Efficient incoherent ray traversal on GPUs through compressed wide BVHs").

use std::ops::Range;

use super::split::{Fork, MAX_HEIGHT, Sizes, halves, split};
use super::{Child, Item, Link};
use crate::lanes::*;

/// The shape of a tree, with no bounds yet. Leaves are numbered in the order of their items.
#[derive(Debug, Default)]
pub struct Plan {
    pub links: Vec<[Link; LANES]>,
    /// Each leaf's run of items.
    pub leaves: Vec<Range<u32>>,
}

impl Plan {
    /// Reorders `items` so that each leaf holds a run of at most `leaf_size`.
    pub fn new(items: &mut [Item], leaf_size: usize) -> Self {
        let mut plan = Self::default();
        if !items.is_empty() {
            let mut forks = Vec::with_capacity(3 * items.len().div_ceil(leaf_size));
            let size = Sizes::new(items, leaf_size);
            let costs = wide!(simd => {
                split(simd, items, size, 0, &mut forks);
                costs(simd, &forks)
            });
            Folder { forks: &forks, costs: &costs, plan: &mut plan }.node(forks.len() - 1, MAX_HEIGHT);
        }
        plan
    }
}

/// For each fork and each `k`, the least area of nodes that hang its leaves from `k + 1` lanes of a parent.
#[inline(always)]
fn costs<S: Simd>(simd: S, forks: &[Fork]) -> Vec<Row> {
    let mut costs = vec![Row([0.0; LANES]); forks.len()];
    for (place, fork) in forks.iter().enumerate().filter(|(_, fork)| fork.leaves > 1) {
        let [first, second] = halves(forks, place);
        let (mut shifted, mut shared) = (costs[second].load(simd), Floats::splat(simd, f32::INFINITY));
        for cost in &costs[first].0[..(forks[first].leaves as usize).min(LANES - 1)] {
            shifted = shifted.shift_elements_right::<1>(f32::INFINITY);
            shared = (shifted + *cost).least(shared);
        }
        let own_node = fork.bounds.area() + shared[LANES - 1];
        costs[place] = Row(shared.least(Floats::splat(simd, own_node)).to_array());
    }
    costs
}

struct Folder<'a> {
    forks: &'a [Fork],
    costs: &'a [Row],
    plan: &'a mut Plan,
}

impl Folder<'_> {
    /// Makes a node of a fork. The levels from here down can take `room` halvings.
    fn node(&mut self, fork: usize, room: u32) -> u32 {
        let node = self.plan.links.len();
        self.plan.links.push([Link::NONE; LANES]);
        let (mut children, mut count) = ([0; LANES], 0);
        let must_be_even = self.forks[fork].height + 3 > room;
        self.spread(fork, LANES, must_be_even, &mut |child| {
            children[count] = child;
            count += 1;
        });
        for (lane, &child) in children[..count].iter().enumerate() {
            let child = if self.forks[child].leaves == 1 {
                let start = self.plan.leaves.last().map_or(0, |leaf| leaf.end);
                self.plan.leaves.push(start..start + self.forks[child].items);
                Child::Leaf(self.plan.leaves.len() as u32 - 1)
            } else {
                Child::Node(self.node(child, room - 4))
            };
            self.plan.links[node][lane] = Link::to(child);
        }
        node as u32
    }

    /// Shares out `lanes` among the forks under this one.
    fn spread(&self, fork: usize, lanes: usize, evenly: bool, place: &mut impl FnMut(usize)) {
        if lanes == 1 || self.forks[fork].leaves == 1 {
            return place(fork);
        }
        let [first, second] = halves(self.forks, fork);
        let cost = |share: usize| self.costs[first].0[share - 1] + self.costs[second].0[lanes - share - 1];
        let share = if evenly {
            lanes / 2
        } else if self.forks[fork].leaves as usize <= lanes {
            self.forks[first].leaves as usize
        } else {
            (1..lanes).fold(lanes / 2, |best, share| if cost(share) < cost(best) { share } else { best })
        };
        if !evenly && lanes < LANES && self.costs[fork].0[0] < cost(share) {
            return place(fork);
        }
        self.spread(first, share, evenly, place);
        self.spread(second, lanes - share, evenly, place);
    }
}
