//! Making and reading shapes in space.

use super::{MeshData, Part, Pose, Shape, Vec3};
use crate::shape::{Form, checked_points};
use crate::{Result, limits};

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
        let half_height = limits::size("the cylinder's height", height)? * 0.5;
        Ok(Self(Form::Cylinder { half_height, radius: limits::size("radius", radius)? }))
    }

    /// The convex hull of any number of points. Points in one plane give a flat shape, and on one line an error.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        Self::of_hull(&checked_points(points)?)
    }

    /// The convex hull of a model's triangles.
    pub fn convex_around(model: &MeshData) -> Result<Self> {
        model.validate()?;
        let mut used = vec![false; model.vertices.len()];
        model.indices.as_flattened().iter().for_each(|index| used[*index as usize] = true);
        Self::convex(model.vertices.iter().zip(used).filter_map(|(vertex, used)| used.then_some(*vertex)))
    }

    /// The faces of a convex hull as triangles, to draw or to save. `None` for any other shape.
    pub fn hull_mesh(&self) -> Option<MeshData> {
        let Form::Hull(polytope) = &self.0 else { return None };
        let indices: Vec<[u32; 3]> = polytope.hull.triangles().collect();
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
            Form::Concave(figure) => match **figure {},
            Form::Compound(compound) => ShapeKind::Compound { children: &compound.children },
        }
    }
}
