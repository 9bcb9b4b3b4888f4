//! Reading a mesh's triangles and edges back out of its patches.

use glam::Vec3;

use super::cook::first_equals;
use super::patch::Patches;
use super::{Edge, Mesh};
use crate::d3::{MeshData, Part};
use crate::lanes::set_bits;

impl Mesh {
    /// The welded mesh as flat arrays. Triangles keep their numbers, so one that was dropped comes back as `[0, 0, 0]`.
    /// If it sealed a T-junction, the copy is open there.
    pub fn to_data(&self) -> MeshData {
        to_data(self.0.patches(), self.parts().to_vec())
    }

    /// The ends of each edge that only one triangle has.
    pub fn open_edges(&self) -> Vec<[Vec3; 2]> {
        self.edges(Edge::OPEN)
    }

    /// The ends of each edge that three or more triangles have.
    pub fn non_manifold_edges(&self) -> Vec<[Vec3; 2]> {
        self.edges(Edge::NON_MANIFOLD)
    }

    fn edges(&self, kind: u8) -> Vec<[Vec3; 2]> {
        let (mut edges, bits) = (Vec::new(), |end: &Vec3| end.to_array().map(f32::to_bits));
        self.surface().all_triangles(&mut |triangle| {
            for edge in (0..3).filter(|&edge| triangle.edges[edge].is(kind)) {
                let mut ends = [triangle.corners[edge], triangle.corners[(edge + 1) % 3]];
                ends.sort_unstable_by_key(bits);
                edges.push(ends);
            }
        });
        edges.sort_unstable_by_key(|ends| ends.each_ref().map(bits));
        edges.dedup();
        edges
    }
}

/// Vertices come in the order in which triangles first use them, so the result does not depend on the patches.
pub fn to_data(patches: &Patches, parts: Vec<Part>) -> MeshData {
    let count = parts.last().map_or(0, |part| part.triangles.end as usize);
    let (mut tables, mut triangles) = (Vec::new(), vec![None; count]);
    for patch in patches.names().map(|name| patches.get(name)) {
        for lane in set_bits(patch.lanes) {
            triangles[patch.number(lane) as usize] =
                Some(patch.places(lane).map(|place| (tables.len() + place) as u32));
        }
        tables.extend((0..patch.vertices).map(|place| patch.vertex(place).to_array()));
    }
    let (firsts, mut numbers, mut vertices) = (first_equals(&tables), vec![None; tables.len()], Vec::new());
    let mut number = |place: u32| {
        *numbers[firsts[place as usize] as usize].get_or_insert_with(|| {
            vertices.push(tables[place as usize]);
            vertices.len() as u32 - 1
        })
    };
    let indices = triangles.iter().map(|places| places.map_or([0; 3], |places| places.map(&mut number))).collect();
    MeshData { vertices, indices, parts }
}
