//! From a [`MeshData`] to a mesh: weld, drop, join, build the tree, pack.

mod pack;
mod refit;
mod topology;
mod weld;

use std::ops::Range;

use glam::Vec3;
use pack::{NOTES, pack};
pub use refit::Deformation;
use topology::Topology;
pub use topology::Verdict;
pub use weld::first_equals;

use super::Contents;
use super::leaves::Leaves;
use super::patch::Patches;
use crate::d3::merge::{MeshData, has_area};
use crate::lanes::*;
use crate::parallel;
use crate::space::Vector;
use crate::tree::{Item, Plan};

/// Fewer triangles than this are not worth another thread.
const PARALLEL_TRIANGLES: usize = 8192;

/// Cooks valid data. With `rigged`, it also keeps what refitting needs. An `earlier` verdict on the same
/// triangles stands in place of a new one.
pub fn cook(data: &MeshData, rigged: bool, earlier: Option<&Verdict>) -> Contents {
    let has_area: Vec<bool> = data.indices.iter().map(|indices| has_area(&data.vertices, indices)).collect();
    let join = || Topology::new(data, &has_area);
    let build = || {
        let mut items = items(data, &has_area);
        (Plan::new(&mut items, LANES), items)
    };
    let (mut topology, (plan, items)) =
        if has_area.len() < PARALLEL_TRIANGLES { (join(), build()) } else { parallel::join(join, build) };
    if let Some(verdict) = earlier {
        topology.adopt(verdict);
    }

    let leaves_per_job = if parallel::ENABLED { PARALLEL_TRIANGLES / LANES } else { plan.leaves.len() };
    let jobs = parallel::map_chunks(
        &plan.leaves,
        leaves_per_job,
        |_, leaves| wide!(simd => Packed::new(simd, leaves, &items, &topology, &data.vertices, rigged)),
    );
    let Packed { patches, names, sources } = Packed::concatenated(jobs);

    let mut contents = Contents::new(&plan.links, patches, &names, data.parts.clone(), topology.findings);
    if let Leaves::Mesh { deformation, .. } = &mut contents.surface.leaves {
        *deformation = rigged.then(|| Box::new(Deformation::new(data, &topology, plan.links, names, sources)));
    }
    contents
}

#[inline(always)]
fn corners(vertices: &[[f32; 3]], &[a, b, c]: &[u32; 3]) -> [Vec3; 3] {
    [vertices[a as usize].into(), vertices[b as usize].into(), vertices[c as usize].into()]
}

fn items(data: &MeshData, has_area: &[bool]) -> Vec<Item> {
    let item = |(number, indices)| {
        let [a, b, c] = corners(&data.vertices, indices);
        Item::new(number, Vector::min(Vector::min(a, b), c).into(), Vector::max(Vector::max(a, b), c).into())
    };
    let mut items: Vec<Item> = (0..data.indices.len() as u32).zip(&data.indices).map(item).collect();
    if has_area.contains(&false) {
        items.retain(|item| has_area[item.id() as usize]);
    }
    items
}

/// The patches of a run of leaves.
struct Packed {
    patches: Patches,
    names: Vec<u32>,
    /// The vertices in their tables, if refitting needs them.
    sources: Vec<u32>,
}

impl Packed {
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        leaves: &[Range<u32>],
        items: &[Item],
        topology: &Topology,
        vertices: &[[f32; 3]],
        rigged: bool,
    ) -> Self {
        let patches = Patches::with_capacity(leaves.len() * Patches::size(LANES, 2 * LANES));
        let mut packed = Self { patches, names: Vec::with_capacity(leaves.len()), sources: Vec::new() };
        let mut notes = [0; NOTES];
        for leaf in leaves {
            let items = &items[leaf.start as usize..leaf.end as usize];
            let (name, sources) = pack(simd, items, &topology.triangles, &mut notes, &mut packed.patches);
            sources.fill(simd, vertices, packed.patches.words_mut(name));
            packed.names.push(name);
            if rigged {
                packed.sources.extend(&sources.table[..packed.patches.get(name).vertices]);
            }
        }
        packed
    }

    fn concatenated(jobs: Vec<Self>) -> Self {
        let words = jobs.iter().skip(1).map(|job| job.patches.len()).sum();
        let mut jobs = jobs.into_iter();
        let mut all = jobs.next().expect("a valid mesh has a triangle");
        all.patches.reserve(words);
        for job in jobs {
            let shift = all.patches.append(&job.patches);
            all.names.extend(job.names.iter().map(|name| name + shift));
            all.sources.extend(job.sources);
        }
        all
    }
}
