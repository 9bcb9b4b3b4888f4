//! Shapes by one name in both dimensions, and some meshes.

use fastrand::Rng;
use impinge::Dim;
use impinge::d2::D2;
use impinge::d3::{D3, HeightField, Mesh, MeshData, Quat, Vec3};
use impinge::generic::{Pose, Shape, Vector};

/// What a test needs to be written once for both dimensions.
pub trait Kit: Dim {
    fn block(size: Self::Vector) -> Shape<Self>;
    fn ball(radius: f32) -> Shape<Self>;
    fn hull(points: Vec<Self::Vector>) -> Shape<Self>;
    fn any_rotation(rng: &mut Rng) -> Self::Rotation;

    fn cube(size: f32) -> Shape<Self> {
        Self::block(Self::Vector::splat(size))
    }

    /// The same form as `block`, but as a hull.
    fn block_as_hull(size: Self::Vector) -> Shape<Self> {
        Self::hull(corners(size * -0.5, size * 0.5).collect())
    }

    /// The point at `x` on the X axis.
    fn x(x: f32) -> Self::Vector {
        Self::Vector::unit(0) * x
    }

    fn pose_at(x: f32) -> Pose<Self> {
        Pose::at(Self::x(x))
    }

    fn any_vector(rng: &mut Rng, low: f32, high: f32) -> Self::Vector {
        Self::Vector::from_fn(|_| low + (high - low) * rng.f32())
    }

    fn any_shape(rng: &mut Rng) -> Shape<Self> {
        let radius = 0.1 + rng.f32() * 0.5;
        match rng.u32(..16) {
            0..6 => Self::block(Self::any_vector(rng, 0.2, 1.5)),
            6..10 => Self::ball(radius),
            10..14 => Shape::capsule(2.0 * radius + rng.f32() * 1.5, radius).unwrap(),
            14 => Self::hull((0..7).map(|_| Self::any_vector(rng, -0.7, 0.9)).collect()),
            _ => Shape::compound([(Self::ball(radius), Self::pose_at(0.6)), (Self::cube(0.5), Self::pose_at(-0.4))])
                .unwrap(),
        }
    }
}

impl Kit for D2 {
    fn block(size: Self::Vector) -> Shape<Self> {
        Shape::rect(size).unwrap()
    }

    fn ball(radius: f32) -> Shape<Self> {
        Shape::circle(radius).unwrap()
    }

    fn hull(points: Vec<Self::Vector>) -> Shape<Self> {
        Shape::<Self>::convex(points).unwrap()
    }

    fn any_rotation(rng: &mut Rng) -> f32 {
        if rng.u32(..4) == 0 { rng.u32(..4) as f32 * std::f32::consts::FRAC_PI_2 } else { rng.f32() * 7.0 }
    }
}

impl Kit for D3 {
    fn block(size: Self::Vector) -> Shape<Self> {
        Shape::cuboid(size).unwrap()
    }

    fn ball(radius: f32) -> Shape<Self> {
        Shape::sphere(radius).unwrap()
    }

    fn hull(points: Vec<Self::Vector>) -> Shape<Self> {
        Shape::<Self>::convex(points).unwrap()
    }

    fn any_rotation(rng: &mut Rng) -> Quat {
        match rng.u32(..4) {
            0 => Quat::from_rotation_y(D2::any_rotation(rng)),
            _ => Quat::from_array([(); 4].map(|()| rng.f32() - 0.5)),
        }
    }
}

/// The corners of the box from `low` to `high`.
pub fn corners<V: Vector>(low: V, high: V) -> impl Iterator<Item = V> {
    (0..1 << V::AXES).map(move |bits| V::from_fn(|axis| if bits >> axis & 1 == 1 { high[axis] } else { low[axis] }))
}

pub fn mesh(vertices: &[[f32; 3]], indices: &[[u32; 3]]) -> Mesh {
    Mesh::new(&MeshData::new(vertices, indices).unwrap()).unwrap()
}

pub fn cube_mesh(side: f32) -> Mesh {
    Mesh::new(&D3::block_as_hull(Vec3::splat(side)).hull_mesh().unwrap()).unwrap()
}

/// Level ground from 0 to 8 along X and Z.
pub fn flat_field() -> Shape<D3> {
    Shape::height_field(HeightField::new([9, 9], &[0.0; 81], [1.0; 2]).unwrap())
}
