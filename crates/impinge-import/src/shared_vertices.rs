//! One vertex list for a whole file, dealt out to its sub-meshes.

use crate::model::Geometry;

const UNUSED: u32 = u32::MAX;

pub(crate) struct SharedVertices {
    positions: Vec<[f32; 3]>,
    /// Each vertex's number in the geometry being made. All are unused between calls.
    numbers: Vec<u32>,
}

impl SharedVertices {
    pub(crate) fn new(positions: Vec<[f32; 3]>) -> Self {
        Self { numbers: vec![UNUSED; positions.len()], positions }
    }

    /// These triangles with only the vertices that they use, in their old order. It costs nothing for the others.
    pub(crate) fn geometry_of(&mut self, mut slots: Vec<Vec<[u32; 3]>>) -> Geometry {
        let corners = slots.iter().flat_map(|triangles| triangles.as_flattened()).map(|&index| index as usize);
        let mut used: Vec<usize> =
            corners.filter(|&old| std::mem::replace(&mut self.numbers[old], 0) == UNUSED).collect();
        used.sort_unstable();
        used.iter().zip(0..).for_each(|(&old, new)| self.numbers[old] = new);
        for index in slots.iter_mut().flat_map(|triangles| triangles.as_flattened_mut()) {
            *index = self.numbers[*index as usize];
        }
        used.iter().for_each(|&old| self.numbers[old] = UNUSED);
        Geometry { vertices: used.iter().map(|&old| self.positions[old]).collect(), slots }
    }
}
