//! A model cooked as one kind of collider.

use glam::Vec3;

use super::{MAGIC, read, write};
use crate::Result;
use crate::d3::merge::has_area;
use crate::d3::{Mesh, MeshData, Part, Shape};

/// Which collider a model becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CookedAs {
    /// Its triangles.
    #[default]
    Mesh = 0,
    /// One convex hull around them all.
    Hull = 1,
    /// A compound of one convex hull for each part that has an area.
    HullPerPart = 2,
}

impl CookedAs {
    pub(super) fn numbered(number: u32) -> Option<Self> {
        [Self::Mesh, Self::Hull, Self::HullPerPart].into_iter().find(|&kind| kind as u32 == number)
    }
}

/// What an `.impinge` file holds: triangles, and which collider they stand for.
#[derive(Clone, Debug)]
pub struct Cooked {
    kind: CookedAs,
    mesh: Mesh,
}

impl Cooked {
    /// Cooks a model.
    ///
    /// # Errors
    /// As [`MeshData::validate`].
    pub fn new(data: &MeshData, kind: CookedAs) -> Result<Self> {
        if kind == CookedAs::Mesh {
            return Ok(Self { kind, mesh: Mesh::new(data)? });
        }
        data.validate()?;
        let mut faces = MeshData::default();
        for (part, hull) in hulls(data, kind)? {
            let hull = hull.hull_mesh().expect("a hull has faces");
            let (shift, start) = (faces.vertices.len() as u32, faces.indices.len() as u32);
            faces.vertices.extend(hull.vertices);
            faces.indices.extend(hull.indices.iter().map(|corners| corners.map(|corner| corner + shift)));
            faces.parts.push(Part { triangles: start..faces.indices.len() as u32, ..part });
        }
        Ok(Self { kind, mesh: Mesh::new(&faces)? })
    }

    /// Loads a file of any kind. The bytes need not be aligned, and are checked throughout.
    ///
    /// # Errors
    /// [`Error::Cooked`](crate::Error::Cooked).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read(bytes).map(|(mesh, kind)| Self { kind, mesh })
    }

    /// The file. The same model always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        write(&self.mesh.0, self.kind)
    }

    /// Whether bytes begin as a cooked file does. The first eight tell.
    pub fn is_cooked(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC)
    }

    /// Which collider it is.
    pub fn kind(&self) -> CookedAs {
        self.kind
    }

    /// Its triangles. For hulls these are their faces, with one part for each hull, in the order of a hit's `part`.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The collider's shape: a mesh, a convex hull or a compound of hulls.
    ///
    /// # Errors
    /// If a file from another writer has triangles that make no hull.
    pub fn shape(&self) -> Result<Shape> {
        match self.kind {
            CookedAs::Mesh => Ok(Shape::mesh(self.mesh.clone())),
            CookedAs::Hull => Shape::convex_around(&self.mesh.to_data()),
            CookedAs::HullPerPart => {
                Shape::compound(hulls(&self.mesh.to_data(), self.kind)?.into_iter().map(|(_, hull)| (hull, Vec3::ZERO)))
            }
        }
    }
}

/// The hulls around the triangles that have an area, each with the part that it stands for.
fn hulls(data: &MeshData, kind: CookedAs) -> Result<Vec<(Part, Shape)>> {
    let whole = [Part::new("", "", 0..data.indices.len() as u32)];
    let parts = if kind == CookedAs::Hull && data.parts.len() > 1 { &whole[..] } else { &data.parts };
    let mut hulls = Vec::new();
    for part in parts {
        let triangles = &data.indices[part.triangles.start as usize..part.triangles.end as usize];
        let mut used: Vec<u32> =
            triangles.iter().filter(|corners| has_area(&data.vertices, corners)).flatten().copied().collect();
        used.sort_unstable();
        used.dedup();
        if !used.is_empty() {
            hulls.push((part.clone(), Shape::convex(used.iter().map(|&vertex| data.vertices[vertex as usize]))?));
        }
    }
    Ok(hulls)
}
