//! Turning a leaf's triangles into a patch.

use fearless_simd::f32x4;
use glam::Vec3;

use super::topology::Joined;
use crate::d3::Aabb;
use crate::d3::mesh::kernels::Triangles;
use crate::d3::mesh::patch::{EDGES_SHIFT, PLACE_BITS, Patch, Patches, TABLE};
use crate::d3::mesh::triangle::mark_hidden_edges;
use crate::lanes::*;
use crate::tree::Item;

/// Which of the input's vertices a patch's shape comes from.
#[derive(Clone, Copy, Debug)]
pub struct Sources {
    pub table: [u32; MAX_TABLE],
    beyond: [[u32; LANES]; 3],
}

/// Adds a patch of these triangles, with no shape yet, and returns its name.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, items: &[Item], triangles: &[Joined], patches: &mut Patches) -> (u32, Sources) {
    let mut unsorted = [u32::MAX; LANES];
    for (number, item) in unsorted.iter_mut().zip(items) {
        *number = item.id();
    }
    let (all, mut numbers) = (Ints::load_array(simd, unsorted), [0; LANES]);
    for item in items {
        numbers[all.simd_lt(item.id()).to_bitmask().count_ones() as usize % LANES] = item.id();
    }

    let mut sources = Sources { table: [0; MAX_TABLE], beyond: [[0; LANES]; 3] };
    let (mut corners, mut edges) = ([[0; LANES]; 3], [0; LANES]);
    for lane in 0..LANES {
        let joined = &triangles[numbers[lane.min(items.len() - 1)] as usize];
        for (corner, row) in corners.iter_mut().enumerate() {
            (row[lane], sources.beyond[corner][lane]) = (joined.corners[corner], joined.beyond[corner]);
        }
        edges[lane] = joined.edges;
    }

    // Each round gives one vertex its place, at all the corners that have it.
    let (mut codes, mut vertices, mut left) =
        (Ints::load_array(simd, edges) << EDGES_SHIFT, 0, (1_u64 << MAX_TABLE) - 1);
    while left != 0 {
        let vertex = corners.as_flattened()[left.trailing_zeros() as usize];
        for (corner, row) in corners.iter().enumerate() {
            let has_it = Ints::load_array_ref(simd, row).simd_eq(vertex);
            codes = has_it.select(codes | (vertices as u32) << (corner as u32 * PLACE_BITS), codes);
            left &= !(has_it.to_bitmask() << (corner * LANES));
        }
        sources.table[vertices] = vertex;
        vertices += 1;
    }

    let (name, words) = patches.push(items.len(), vertices);
    codes.store_slice(&mut words[..LANES]);
    words[TABLE + 3 * vertices..][..items.len()].copy_from_slice(&numbers[..items.len()]);
    (name, sources)
}

impl Sources {
    /// Writes a patch's vertices, and marks its edges by them. `words` must hold its whole window.
    #[inline(always)]
    pub fn fill<S: Simd>(&self, simd: S, vertices: &[[f32; 3]], words: &mut [u32]) {
        write_table(simd, &self.table, vertices, words);
        let mut beyond = [[Row([0.0; LANES]); 3]; 3];
        for ([x, y, z], sources) in beyond.iter_mut().zip(&self.beyond) {
            for lane in 0..LANES {
                [x.0[lane], y.0[lane], z.0[lane]] = vertices[sources[lane] as usize];
            }
        }
        let beyond =
            Triangles([Wide::load(simd, &beyond[0]), Wide::load(simd, &beyond[1]), Wide::load(simd, &beyond[2])]);
        let patch = Patch::new(words);
        let codes = mark_hidden_edges(simd, patch.codes(), &patch.triangles(simd), &beyond);
        words[..LANES].copy_from_slice(&codes);
    }
}

/// Fills a patch's table from the first of `sources`. Returns how many it took, and their bounds.
#[inline(always)]
pub fn write_table<S: Simd>(simd: S, sources: &[u32], vertices: &[[f32; 3]], words: &mut [u32]) -> (usize, Aabb) {
    let length = Patch::new(words).vertices;
    let (x, rest) = words[TABLE..].split_at_mut(length);
    let (y, z) = rest.split_at_mut(length);
    let (mut min, mut max) = (f32x4::splat(simd, f32::INFINITY), f32x4::splat(simd, f32::NEG_INFINITY));
    for (((x, y), z), &source) in x.iter_mut().zip(y).zip(z).zip(sources) {
        let vertex = vertices[source as usize];
        [*x, *y, *z] = vertex.map(f32::to_bits);
        let vertex = f32x4::load_array(simd, [vertex[0], vertex[1], vertex[2], 0.0]);
        (min, max) = (min.min(vertex), max.max(vertex));
    }
    // Adding zero gives every zero one sign.
    (length, Aabb { min: Vec3::from_slice(&*(min + 0.0)), max: Vec3::from_slice(&*(max + 0.0)) })
}
