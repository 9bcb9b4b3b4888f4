//! Scenery and figures that are drawn in X and Y, and so serve both dimensions.

use impinge::generic::{Collider, Shape, Vector};
use impinge::{d2, d3};

use super::SCENERY;
use crate::kit::{Kit, mesh};

pub trait Terrain: Kit {
    /// A line through points in X and Y. In space it is a mesh, 40 wide.
    fn strip(points: &[[f32; 2]]) -> Shape<Self>;
    /// A turn from +X towards +Y.
    fn tilt(angle: f32) -> Self::Rotation;

    fn xy(x: f32, y: f32) -> Self::Vector {
        Self::Vector::from_fn(|axis| [x, y, 0.0][axis])
    }

    /// A box between two corners in X and Y. In space it is 40 wide.
    fn slab([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Collider<Self> {
        let size = Self::Vector::from_fn(|axis| [right - left, top - bottom, 40.0][axis]);
        Collider::new(Self::block(size), SCENERY).with_position(Self::xy((left + right) / 2.0, (bottom + top) / 2.0))
    }

    fn ground(points: &[[f32; 2]]) -> Collider<Self> {
        Collider::new(Self::strip(points), SCENERY)
    }

    fn capsule() -> Shape<Self> {
        Shape::capsule(1.8, 0.3).unwrap()
    }

    /// A capsule, a box and a hull, each 1.8 tall and 0.6 wide.
    fn figures() -> [Shape<Self>; 3] {
        let size = Self::Vector::from_fn(|axis| [0.6, 1.8, 0.6][axis]);
        [Self::capsule(), Self::block(size), Self::block_as_hull(size)]
    }
}

impl Terrain for d2::D2 {
    fn strip(points: &[[f32; 2]]) -> d2::Shape {
        Shape::polyline(points.iter().copied()).unwrap()
    }

    fn tilt(angle: f32) -> f32 {
        angle
    }
}

impl Terrain for d3::D3 {
    fn strip(points: &[[f32; 2]]) -> d3::Shape {
        mesh_of_quads(points.windows(2).map(|ends| {
            let ([x, y], [u, v]) = (ends[0], ends[1]);
            [[x, y, -20.0], [x, y, 20.0], [u, v, 20.0], [u, v, -20.0]]
        }))
    }

    fn tilt(angle: f32) -> d3::Quat {
        d3::Quat::from_rotation_z(angle)
    }
}

pub fn mesh_of_quads(quads: impl IntoIterator<Item = [[f32; 3]; 4]>) -> d3::Shape {
    let vertices: Vec<_> = quads.into_iter().flatten().collect();
    let indices: Vec<_> =
        (0..vertices.len() as u32).step_by(4).flat_map(|a| [[a, a + 1, a + 2], [a, a + 2, a + 3]]).collect();
    Shape::mesh(mesh(&vertices, &indices))
}
