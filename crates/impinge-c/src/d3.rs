//! What only space has.

use impinge::d3::{D3 as D, HeightField, Mesh, Quat, Shape, Vec3 as Vector};

use self::both::shape::ShapeN;
use crate::cooked::Cooked;
use crate::merge::MeshData;
use crate::pointer::{In, Out, given};
use crate::status::{Status, guard};

macro_rules! symbol {
    ($name:ident) => {
        concat!("impinge3_", stringify!($name))
    };
}

#[path = "both/mod.rs"]
mod both;

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct VecN {
    /// Along X.
    pub x: f32,
    /// Along Y.
    pub y: f32,
    /// Along Z.
    pub z: f32,
}

impl From<VecN> for Vector {
    #[inline]
    fn from(vector: VecN) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

impl From<Vector> for VecN {
    #[inline]
    fn from(vector: Vector) -> Self {
        Self { x: vector.x, y: vector.y, z: vector.z }
    }
}

/// A quaternion, which need not have unit length. No rotation is 0, 0, 0, 1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RotationN {
    /// The vector part, along X.
    pub x: f32,
    /// Along Y.
    pub y: f32,
    /// Along Z.
    pub z: f32,
    /// The scalar part.
    pub w: f32,
}

#[inline]
fn rotation_in(rotation: RotationN) -> Quat {
    Quat::from_xyzw(rotation.x, rotation.y, rotation.z, rotation.w)
}

fn rotation_out(rotation: Quat) -> RotationN {
    let [x, y, z, w] = rotation.to_array();
    RotationN { x, y, z, w }
}

/// A box of this full width, height and depth.
#[unsafe(export_name = symbol!(shape_cuboid))]
pub extern "C" fn shape_cuboid(size: VecN, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::cuboid(size)?))))
}

/// A filled sphere.
#[unsafe(export_name = symbol!(shape_sphere))]
pub extern "C" fn shape_sphere(radius: f32, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::sphere(radius)?))))
}

/// A cylinder along Y.
#[unsafe(export_name = symbol!(shape_cylinder))]
pub extern "C" fn shape_cylinder(height: f32, radius: f32, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::cylinder(height, radius)?))))
}

/// Cooks two-sided triangles, with no inside.
#[unsafe(export_name = symbol!(shape_mesh))]
pub extern "C" fn shape_mesh(data: Option<&MeshData>, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::mesh(Mesh::new(&given(data, "data")?.inner)?)))))
}

/// Cooks a closed mesh and everything that it surrounds.
#[unsafe(export_name = symbol!(shape_solid_mesh))]
pub extern "C" fn shape_solid_mesh(data: Option<&MeshData>, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::solid_mesh(Mesh::new(&given(data, "data")?.inner)?)?))))
}

/// The shape of a cooked model: a mesh, a hull or a compound of hulls.
#[unsafe(export_name = symbol!(shape_cooked))]
pub extern "C" fn shape_cooked(cooked: Option<&Cooked>, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(given(cooked, "cooked")?.0.shape()?))))
}

/// Terrain over the XZ plane, from columns * rows heights, row by row. holes has a column and a row for each of
/// hole_count cells to leave out.
#[unsafe(export_name = symbol!(shape_height_field))]
pub extern "C" fn shape_height_field(
    columns: u32,
    rows: u32,
    heights: In<f32>,
    cell_size_x: f32,
    cell_size_z: f32,
    holes: In<u32>,
    hole_count: usize,
    result: Out<Option<Box<ShapeN>>>,
) -> Status {
    guard(|| {
        result.create(|| {
            let heights: Vec<f32> =
                heights.items((columns as usize).saturating_mul(rows as usize), "heights")?.collect();
            let holes: Vec<u32> = holes.items(hole_count.saturating_mul(2), "holes")?.collect();
            let mut field = HeightField::new([columns, rows], &heights, [cell_size_x, cell_size_z])?;
            if hole_count > 0 {
                field = field.with_holes(holes.as_chunks().0.iter().copied())?;
            }
            Ok(ShapeN(Shape::height_field(field)))
        })
    })
}

/// Gives a mesh shape the vertices of data, without cooking again. Colliders keep the old ones until they are given
/// the shape again.
#[unsafe(export_name = symbol!(shape_refit))]
pub extern "C" fn shape_refit(shape: Option<&mut ShapeN>, data: Option<&MeshData>) -> Status {
    guard(|| Ok(given(shape, "shape")?.0.refit(&given(data, "data")?.inner)?))
}
