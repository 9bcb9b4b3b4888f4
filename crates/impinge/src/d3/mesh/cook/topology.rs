//! Which triangles share which edges.

use glam::Vec3;

use super::weld::first_equals;
use crate::d3::MeshData;
use crate::d3::mesh::Edge;
use crate::d3::mesh::report::{Findings, Leak};
use crate::lanes::*;

/// A triangle among its neighbours. Vertices are named by the first that equals them.
#[derive(Clone, Copy, Debug)]
pub struct Joined {
    pub corners: [u32; 3],
    /// The far corner of the neighbour across each edge, or the edge's own first corner if there is none.
    pub beyond: [u32; 3],
    /// Which edges are open or non-manifold, as a triangle's marks say it.
    pub edges: u32,
}

pub struct Topology {
    pub first_equals: Vec<u32>,
    pub triangles: Vec<Joined>,
    pub findings: Findings,
}

/// What an earlier cooking found. It saw the dropped triangles, which may have sealed edges, and a file has lost them.
pub struct Verdict {
    pub findings: Findings,
    /// By the triangle's number. Those for hidden edges are made afresh.
    pub marks: Vec<u16>,
}

/// A triangle's number, then two bits for its edge, then whether that runs from the higher vertex to the lower.
#[derive(Clone, Copy)]
struct Side(u32);

impl Side {
    #[inline(always)]
    fn triangle(self) -> usize {
        self.0 as usize >> 3
    }

    #[inline(always)]
    fn edge(self) -> usize {
        (self.0 as usize >> 1 & 3).min(2)
    }

    #[inline(always)]
    fn runs_down(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Every triangle's sides, sorted by their lower vertex.
struct Sides {
    /// Where each vertex's sides end.
    ends: Vec<u32>,
    higher: Vec<u32>,
    sides: Vec<Side>,
}

impl Sides {
    fn of(triangles: &[Joined], vertices: usize) -> Self {
        // A triangle with a corner twice joins nothing.
        let proper = || {
            (0..)
                .zip(triangles)
                .map(|(number, joined)| (number, joined.corners))
                .filter(|&(_, [a, b, c])| (a != b) & (b != c) & (c != a))
        };
        let mut ends = vec![0_u32; vertices];
        for (_, [a, b, c]) in proper() {
            ends[a.min(b).min(c) as usize] += 2;
            ends[a.min(b).max(a.max(b).min(c)) as usize] += 1;
        }
        let total = ends.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total)) as usize;
        let (mut higher, mut sides) = (vec![0; total + LANES], vec![Side(0); total]);
        for (number, [a, b, c]) in proper() {
            for (edge, from, to) in [(0, a, b), (1, b, c), (2, c, a)] {
                let end = &mut ends[from.min(to) as usize];
                let place = std::mem::replace(end, *end + 1) as usize;
                (higher[place], sides[place]) = (from.max(to), Side(number << 3 | edge << 1 | u32::from(from > to)));
            }
        }
        Self { ends, higher, sides }
    }

    /// Visits the sides along each edge.
    #[inline(always)]
    fn each_edge<S: Simd>(&self, simd: S, mut visit: impl FnMut(&[Side])) {
        let (mut start, mut crowd, mut group) = (0, Vec::new(), Vec::new());
        for &end in &self.ends {
            let (sides, higher) = (&self.sides[start..end as usize], &self.higher[start..]);
            start = end as usize;
            if sides.len() > LANES {
                crowd.clear();
                crowd.extend(
                    higher.iter().zip(sides).map(|(&higher, side)| u64::from(higher) << 32 | u64::from(side.0)),
                );
                crowd.sort_unstable();
                for run in crowd.chunk_by(|a, b| a >> 32 == b >> 32) {
                    group.clear();
                    group.extend(run.iter().map(|&key| Side(key as u32)));
                    visit(&group);
                }
                continue;
            }
            let ((low, high), mut left) =
                (Ints::from_slice(simd, &higher[..LANES]).split(), (1_u64 << sides.len()) - 1);
            while left != 0 {
                let first = left.trailing_zeros() as usize;
                let mut equal = low.simd_eq(higher[first]).to_bitmask() & left;
                if left >> (LANES / 2) != 0 {
                    equal |= high.simd_eq(higher[first]).to_bitmask() << (LANES / 2) & left;
                }
                left ^= equal;
                if equal.count_ones() == 2 {
                    visit(&[sides[first], sides[equal.ilog2() as usize]]);
                } else {
                    group.clear();
                    group.extend(set_bits(equal).map(|lane| sides[lane]));
                    visit(&group);
                }
            }
        }
    }
}

impl Topology {
    /// `has_area` tells the triangles that stay.
    pub fn new(data: &MeshData, has_area: &[bool]) -> Self {
        let first_equals = first_equals(&data.vertices);
        let alone = |indices: &[u32; 3]| {
            let corners = indices.map(|index| first_equals[index as usize]);
            Joined { corners, beyond: corners, edges: 0 }
        };
        let triangles: Vec<Joined> = data.indices.iter().map(alone).collect();

        let mut is_used = vec![false; first_equals.len()];
        for (joined, _) in triangles.iter().zip(has_area).filter(|(_, has_area)| **has_area) {
            joined.corners.iter().for_each(|&corner| is_used[corner as usize] = true);
        }
        let findings = Findings {
            vertices: is_used.iter().filter(|&&is_used| is_used).count() as u32,
            welded_vertices: (0..).zip(&first_equals).filter(|(place, first)| place != *first).count() as u32,
            is_oriented: true,
            ..Findings::default()
        };

        let sides = Sides::of(&triangles, first_equals.len());
        let mut topology = Self { first_equals, triangles, findings };
        wide!(simd => sides.each_edge(simd, #[inline(always)] |sides| match *sides {
            [a, b] if has_area[a.triangle()] & has_area[b.triangle()] => {
                let far = [topology.far_corner(a), topology.far_corner(b)];
                topology.triangles[a.triangle()].beyond[a.edge()] = far[1];
                topology.triangles[b.triangle()].beyond[b.edge()] = far[0];
                topology.findings.is_oriented &= a.runs_down() != b.runs_down();
            }
            _ => topology.join_unusual(sides, has_area, &data.vertices),
        }));
        topology
    }

    pub fn adopt(&mut self, verdict: &Verdict) {
        self.findings = verdict.findings;
        self.triangles.iter_mut().zip(&verdict.marks).for_each(|(joined, &marks)| joined.edges = marks.into());
    }

    #[inline(always)]
    fn far_corner(&self, side: Side) -> u32 {
        static FAR: [usize; 3] = [2, 0, 1];
        self.triangles[side.triangle()].corners[FAR[side.edge()]]
    }

    #[inline(always)]
    fn join(&mut self, side: Side, neighbour: Side) {
        self.triangles[side.triangle()].beyond[side.edge()] = self.far_corner(neighbour);
    }

    /// An edge that does not simply lie between two triangles.
    fn join_unusual(&mut self, sides: &[Side], has_area: &[bool], vertices: &[[f32; 3]]) {
        let real = || sides.iter().copied().filter(|side| has_area[side.triangle()]);
        let (count, Some(first)) = (real().count(), real().next()) else { return };
        // A triangle with no area is dropped, but one that seals a T-junction still closes the mesh.
        let is_sealed = count % 2 == 1 && sides.len() > count;
        if count % 2 == 0 || is_sealed {
            let counted = sides.iter().filter(|side| is_sealed || has_area[side.triangle()]);
            self.findings.is_oriented &= counted.map(|side| if side.runs_down() { 1 } else { -1 }).sum::<i64>() == 0;
        } else {
            let corners = self.triangles[first.triangle()].corners;
            let edge = [0, 1].map(|end| Vec3::from(vertices[corners[(first.edge() + end) % 3] as usize]));
            self.findings.leak.get_or_insert(Leak { edges: 0, edge }).edges += 1;
        }

        let kind = match count {
            1 if !is_sealed => Edge::OPEN,
            1 | 2 => 0,
            _ => Edge::NON_MANIFOLD,
        };
        self.findings.open_edges += u32::from(kind == Edge::OPEN);
        self.findings.non_manifold_edges += u32::from(kind == Edge::NON_MANIFOLD);
        // Any neighbour will do but a copy of the triangle itself, as a double-sided face has.
        let other = real().find(|&side| self.far_corner(side) != self.far_corner(first));
        for side in real() {
            self.triangles[side.triangle()].edges |= u32::from(kind) << (side.edge() as u32 * Edge::BITS);
            if let Some(other) = other {
                self.join(side, if self.far_corner(side) == self.far_corner(first) { other } else { first });
            }
        }
    }
}
