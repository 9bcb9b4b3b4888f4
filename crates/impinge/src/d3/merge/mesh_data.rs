//! The merged mesh: two flat arrays, and the names of their parts.

use std::borrow::Borrow;
use std::ops::Range;

use glam::{DVec3, Vec3};

use super::append::check_indices;
use super::fault::{check_size, check_vertices};
use super::{MeshFault, SubMesh};
use crate::d3::Aabb;
use crate::{Error, Result};

/// A run of triangles that came from one material group of one sub-mesh.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The sub-mesh's name: in a model file, its node's.
    pub name: String,
    /// The material's name, or empty if there is none.
    pub material: String,
    /// Its triangles in [`MeshData::indices`]. There may be none.
    pub triangles: Range<u32>,
}

impl Part {
    /// Names a run of triangles.
    pub fn new(name: impl Into<String>, material: impl Into<String>, triangles: Range<u32>) -> Self {
        Self { name: name.into(), material: material.into(), triangles }
    }
}

/// Triangles as two flat arrays: what a mesh collider is cooked from, and what other engines take.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    /// Positions.
    pub vertices: Vec<[f32; 3]>,
    /// Three indices into `vertices` for each triangle, counter-clockwise seen from outside.
    pub indices: Vec<[u32; 3]>,
    /// Runs that cover all triangles once, in order.
    pub parts: Vec<Part>,
}

impl MeshData {
    /// A mesh of one unnamed part.
    ///
    /// # Errors
    /// As [`validate`](Self::validate).
    pub fn new(vertices: impl Into<Vec<[f32; 3]>>, indices: impl Into<Vec<[u32; 3]>>) -> Result<Self> {
        let indices = indices.into();
        let parts = vec![Part::new("", "", 0..indices.len() as u32)];
        let data = Self { vertices: vertices.into(), indices, parts };
        data.validate()?;
        Ok(data)
    }

    /// Concatenates sub-meshes, shifting each one's indices by the vertices before it. Each group becomes a part, in
    /// order, and the groups of one sub-mesh share its vertices.
    ///
    /// # Errors
    /// [`Error::Mesh`], which names the sub-mesh and the element at fault.
    pub fn merge<'a>(sub_meshes: impl IntoIterator<Item = impl Borrow<SubMesh<'a>>>) -> Result<Self> {
        let mut merged = Self::default();
        for (place, sub_mesh) in sub_meshes.into_iter().enumerate() {
            let sub_mesh = sub_mesh.borrow();
            sub_mesh.append_to(&mut merged).map_err(|fault| fault.at(place, sub_mesh.name))?;
        }
        merged.check_area()?;
        merged.vertices.shrink_to_fit();
        merged.indices.shrink_to_fit();
        Ok(merged)
    }

    /// Checks a mesh whose fields were set by hand. Cooking does so too.
    ///
    /// # Errors
    /// [`Error::Mesh`] for a bad position, an index out of range, parts that do not cover the triangles, too many
    /// triangles, or none that has an area.
    pub fn validate(&self) -> Result<()> {
        check_size(self.vertices.len(), self.indices.len()).map_err(MeshFault::anywhere)?;
        self.check_parts().map_err(MeshFault::anywhere)?;
        for (place, part) in self.parts.iter().enumerate() {
            let Range { start, end } = part.triangles;
            check_indices(&self.indices[start as usize..end as usize], 0, self.vertices.len(), start as usize)
                .map_err(|fault| fault.at(place, &part.name))?;
        }
        check_vertices(&self.vertices, 0).map_err(|fault| self.blame_user_of_vertex(fault))?;
        self.check_area()
    }

    /// The box around all triangles. Vertices that no triangle uses do not count.
    pub fn bounds(&self) -> Aabb {
        Aabb::of_points(self.triangles().flatten())
    }

    /// The sum of the triangles' areas.
    pub fn area(&self) -> f64 {
        self.triangles().map(|corners| doubled_area_vector(corners).length()).sum::<f64>() * 0.5
    }

    /// The place in [`parts`](Self::parts) of the part that holds `triangle`.
    pub fn part_of(&self, triangle: u32) -> Option<u32> {
        let place = self.parts.partition_point(|part| part.triangles.end <= triangle);
        (place < self.parts.len()).then_some(place as u32)
    }

    /// Each triangle's corners. A triangle with an index out of range, which `validate` refuses, is left out.
    pub fn triangles(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        let corner = |index: u32| self.vertices.get(index as usize).copied();
        self.indices.iter().filter_map(move |&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?]))
    }

    fn check_parts(&self) -> Result<(), MeshFault> {
        let mut covered = 0;
        for Part { triangles, .. } in &self.parts {
            if triangles.start != covered || triangles.end < covered {
                return Err(MeshFault::Parts { triangle: covered as usize });
            }
            covered = triangles.end;
        }
        if covered as usize != self.indices.len() {
            return Err(MeshFault::Parts { triangle: self.indices.len().min(covered as usize) });
        }
        Ok(())
    }

    fn check_area(&self) -> Result<()> {
        if self.indices.iter().any(|indices| has_area(&self.vertices, indices)) {
            return Ok(());
        }
        let triangles = self.indices.len();
        let fault = if triangles == 0 { MeshFault::NoTriangles } else { MeshFault::NoArea { triangles } };
        Err(match self.parts.first() {
            Some(first) if self.parts.iter().all(|part| part.name == first.name) => fault.at(0, &first.name),
            _ => fault.anywhere(),
        })
    }

    fn blame_user_of_vertex(&self, fault: MeshFault) -> Error {
        let MeshFault::Vertex { vertex, .. } = fault else { return fault.anywhere() };
        let user = self.indices.iter().position(|triangle| triangle.contains(&(vertex as u32)));
        match user.and_then(|triangle| self.part_of(triangle as u32)) {
            Some(place) => fault.at(place as usize, &self.parts[place as usize].name),
            None => fault.anywhere(),
        }
    }
}

/// Whether a triangle is more than a point or a line. Its indices must be in range.
#[inline(always)]
pub fn has_area(vertices: &[[f32; 3]], &[a, b, c]: &[u32; 3]) -> bool {
    doubled_area_vector([vertices[a as usize], vertices[b as usize], vertices[c as usize]]) != DVec3::ZERO
}

#[inline(always)]
fn doubled_area_vector([a, b, c]: [[f32; 3]; 3]) -> DVec3 {
    let (a, b, c) = (Vec3::from(a).as_dvec3(), Vec3::from(b).as_dvec3(), Vec3::from(c).as_dvec3());
    (b - a).cross(c - a)
}
