//! Turning a leaf's triangles into a patch.

use std::hint::select_unpredictable;

use fearless_simd::{f32x4, i32x16};
use glam::Vec3;

use super::topology::Joined;
use crate::d3::Aabb;
use crate::d3::mesh::kernels::Triangles;
use crate::d3::mesh::patch::{Patch, Patches, TABLE, write_marks, write_places};
use crate::d3::mesh::triangle::mark_hidden_edges;
use crate::lanes::*;
use crate::tree::Item;

/// How many vertices' places in a table are noted, by the lowest bits of their numbers.
pub const NOTES: usize = 4096;

/// Which of the input's vertices a patch's shape comes from.
#[derive(Clone, Copy, Debug)]
pub struct Sources {
    pub table: [u32; MAX_TABLE],
    beyond: [[u32; LANES]; 3],
    /// Those that do not depend on the shape.
    marks: [u32; LANES],
}

/// Adds a patch of these triangles, with no shape yet, and returns its name. `notes` may hold anything.
#[inline(always)]
pub fn pack<S: Simd>(
    simd: S,
    items: &[Item],
    triangles: &[Joined],
    notes: &mut [u8; NOTES],
    patches: &mut Patches,
) -> (u32, Sources) {
    let mut unsorted = [i32::MAX; LANES];
    for (number, item) in unsorted.iter_mut().zip(items) {
        *number = item.id() as i32;
    }
    let (all, mut ranks) = (i32x16::load_array(simd, unsorted), i32x16::splat(simd, 0));
    for &number in &unsorted[..items.len()] {
        ranks -= all.simd_gt(number).to_vector();
    }
    let (ranks, mut numbers) = (ranks.to_array(), [0; LANES]);
    for (item, rank) in items.iter().zip(ranks) {
        numbers[rank as usize % LANES] = item.id();
    }

    let mut sources = Sources { table: [0; MAX_TABLE], beyond: [[0; LANES]; 3], marks: [0; LANES] };
    let (mut places, mut vertices) = ([[0; LANES]; 3], 0);
    for (lane, &number) in numbers[..items.len()].iter().enumerate() {
        let joined = &triangles[number as usize];
        sources.marks[lane] = joined.edges;
        for (corner, vertex) in joined.corners.into_iter().enumerate() {
            // It goes at the end in any case, and stays there unless its note names an earlier place that holds it.
            let note = &mut notes[vertex as usize % NOTES];
            sources.table[vertices] = vertex;
            let mut earlier = usize::from(*note).min(vertices);
            let difference = (sources.table[earlier] ^ vertex).rotate_right(NOTES.ilog2());
            if (1..1 << (32 - NOTES.ilog2())).contains(&difference) {
                // Another vertex has taken the note.
                earlier = sources.table.iter().position(|&other| other == vertex).unwrap_or(vertices);
            }
            let place = select_unpredictable(sources.table[earlier] == vertex, earlier, vertices);
            (*note, vertices) = (place as u8, vertices + usize::from(place == vertices));
            places[corner][lane] = place as u8;
            sources.beyond[corner][lane] = joined.beyond[corner];
        }
    }

    let (name, words) = patches.push(items.len(), vertices);
    write_places(words, &places);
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
        let marks = mark_hidden_edges(simd, &self.marks, &Patch::new(words).triangles(simd), &beyond);
        write_marks(simd, words, Ints::load_array(simd, marks));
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
