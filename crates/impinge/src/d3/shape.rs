//! Making and reading shapes in space.

use std::sync::Arc;

use super::{Figure, HeightField, Mesh, MeshData, Part, Pose, Shape, Vec3};
use crate::shape::{Form, checked_points};
use crate::{Error, Result};

/// What a shape is. Making a shape from these values again gives one that answers with the same bits.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the function that each variant names")]
pub enum ShapeKind<'a> {
    /// From [`Shape::cuboid`].
    Cuboid { size: Vec3 },
    /// From [`Shape::sphere`].
    Sphere { radius: f32 },
    /// From [`Shape::capsule`].
    Capsule { height: f32, radius: f32 },
    /// From [`Shape::cylinder`].
    Cylinder { height: f32, radius: f32 },
    /// From [`Shape::convex`]: only the hull's vertices, sorted by X, then Y, then Z.
    Convex { points: &'a [Vec3] },
    /// From [`Shape::mesh`].
    Mesh(&'a Mesh),
    /// From [`Shape::solid_mesh`].
    SolidMesh(&'a Mesh),
    /// From [`Shape::height_field`].
    HeightField(&'a HeightField),
    /// From [`Shape::compound`].
    Compound { children: &'a [(Shape, Pose)] },
}

impl Shape {
    /// A box of this full width, height and depth.
    pub fn cuboid(size: impl Into<Vec3>) -> Result<Self> {
        Self::of_box(size.into())
    }

    /// A filled sphere.
    pub fn sphere(radius: f32) -> Result<Self> {
        Self::of_ball(radius)
    }

    /// A cylinder along Y.
    pub fn cylinder(height: f32, radius: f32) -> Result<Self> {
        Self::of_cylinder(height, radius)
    }

    /// The convex hull of any number of points. Points in one plane give a flat shape, and on one line an error.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        Self::of_hull(checked_points(points)?)
    }

    /// The convex hull of a model's triangles.
    pub fn convex_around(model: &MeshData) -> Result<Self> {
        model.validate()?;
        let mut used = vec![false; model.vertices.len()];
        model.indices.as_flattened().iter().for_each(|index| used[*index as usize] = true);
        Self::convex(model.vertices.iter().zip(used).filter_map(|(vertex, used)| used.then_some(*vertex)))
    }

    /// Two-sided triangles, with no inside.
    pub fn mesh(mesh: Mesh) -> Self {
        Self::of_concave(Figure::Mesh(mesh))
    }

    /// A closed mesh and everything that it surrounds.
    ///
    /// # Errors
    /// [`Error::NotClosed`], which says where.
    pub fn solid_mesh(mesh: Mesh) -> Result<Self> {
        mesh.check_closed().map(|()| Self::of_concave(Figure::Solid(mesh)))
    }

    /// Terrain: two-sided triangles over a grid, with no inside.
    pub fn height_field(field: HeightField) -> Self {
        Self::of_concave(Figure::HeightField(field))
    }

    /// Gives a mesh or a solid mesh the vertices of `data`, as [`Mesh::refit`] does. Clones keep the old ones.
    ///
    /// # Errors
    /// The shape is of another kind, `data` is not valid, or a solid mesh would no longer be closed.
    pub fn refit(&mut self, data: &MeshData) -> Result<()> {
        if let Form::Concave(figure) = &mut self.0 {
            match Arc::make_mut(figure) {
                Figure::Mesh(mesh) => return mesh.refit(data),
                Figure::Solid(mesh) => {
                    let mut changed = mesh.clone();
                    changed.refit(data)?;
                    return changed.check_closed().map(|()| *mesh = changed);
                }
                Figure::HeightField(_) => {}
            }
        }
        Err(Error::BadShape("only a mesh or a solid mesh can be refitted"))
    }

    /// The faces of a convex hull as triangles, to draw or to save. `None` for any other shape.
    pub fn hull_mesh(&self) -> Option<MeshData> {
        let Form::Hull(polytope) = &self.0 else { return None };
        let indices = polytope.hull.triangles().to_vec();
        let parts = vec![Part::new("", "", 0..indices.len() as u32)];
        Some(MeshData { vertices: polytope.vertices.iter().map(Vec3::to_array).collect(), indices, parts })
    }

    /// What the shape is, and what it was made from.
    pub fn kind(&self) -> ShapeKind<'_> {
        match &self.0 {
            Form::Box { half } => ShapeKind::Cuboid { size: *half * 2.0 },
            Form::Ball { radius } => ShapeKind::Sphere { radius: *radius },
            Form::Capsule { half_height, radius } => ShapeKind::Capsule { height: half_height * 2.0, radius: *radius },
            Form::Cylinder { half_height, radius } => {
                ShapeKind::Cylinder { height: half_height * 2.0, radius: *radius }
            }
            Form::Hull(polytope) => ShapeKind::Convex { points: &polytope.vertices },
            Form::Concave(figure) => match &**figure {
                Figure::Mesh(mesh) => ShapeKind::Mesh(mesh),
                Figure::Solid(mesh) => ShapeKind::SolidMesh(mesh),
                Figure::HeightField(field) => ShapeKind::HeightField(field),
            },
            Form::Compound(compound) => ShapeKind::Compound { children: &compound.children },
        }
    }
}
