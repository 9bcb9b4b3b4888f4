//! A random shape of every kind, each with what the oracle knows of it.

use fastrand::Rng;
use impinge::d2::{self, D2};
use impinge::d3::{self, D3, HeightField};
use impinge::generic::{PlacedShape, Pose, Shape, Vector};
use impinge::glam::{DMat3, DQuat, DVec3, Vec2, Vec3};

use super::oracle::Solid;
use crate::kit::{Kit, corners, mesh};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Box,
    Ball,
    Capsule,
    Hull,
    Compound,
    Polyline,
    Tiles,
    Cylinder,
    FlatHull,
    Mesh,
    SolidMesh,
    HeightField,
}

pub trait Zoo: Kit {
    const KINDS: &[Kind];
    fn matrix(rotation: Self::Rotation) -> DMat3;
    /// A kind that only this dimension has.
    fn of_its_own(kind: Kind, size: f32, rng: &mut Rng) -> (Shape<Self>, Vec<Solid>);
}

/// In the oracle's form: three `f64`s.
pub fn wide<V: Vector>(vector: V) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| if axis < V::AXES { vector[axis].into() } else { 0.0 }))
}

pub fn narrow<V: Vector>(vector: DVec3) -> V {
    V::from_fn(|axis| vector[axis] as f32)
}

pub fn block<V: Vector>(low: V, high: V) -> Solid {
    Solid { points: corners(low, high).map(wide).collect(), edges: DVec3::AXES[..V::AXES].to_vec(), ..Solid::default() }
}

/// The segment from `-half` to `half` along Y.
pub fn upright(half: f64) -> Solid {
    Solid::around(vec![DVec3::Y * half, DVec3::Y * -half])
}

fn transformed(solids: &[Solid], matrix: DMat3, position: DVec3) -> Vec<Solid> {
    let stretch = matrix.x_axis.length();
    let each = |solid: &Solid| Solid {
        points: solid.points.iter().map(|point| position + matrix * *point).collect(),
        edges: solid.edges.iter().map(|edge| matrix * *edge).collect(),
        disc: solid.disc.map(|(axis, radius)| ((matrix * axis).normalize(), radius * stretch)),
        radius: solid.radius * stretch,
    };
    solids.iter().map(each).collect()
}

pub fn any_shape<D: Zoo>(kind: Kind, size: f32, rng: &mut Rng) -> (Shape<D>, Vec<Solid>) {
    let radius = size * (0.05 + 0.4 * rng.f32());
    match kind {
        Kind::Box => {
            let half = D::any_vector(rng, 0.02, 0.5) * size;
            (D::block(half * 2.0), vec![block(-half, half)])
        }
        Kind::Ball => (D::ball(radius), vec![Solid { radius: radius.into(), ..Solid::around(vec![DVec3::ZERO]) }]),
        Kind::Capsule => {
            let solid = Solid { radius: radius.into(), ..upright(f64::from(size) / 2.0 - f64::from(radius)) };
            (Shape::capsule(size, radius).unwrap(), vec![solid])
        }
        Kind::Hull => {
            let points: Vec<D::Vector> = (0..6).map(|_| D::any_vector(rng, -0.4, 0.6) * size).collect();
            (D::hull(points.clone()), vec![Solid::around(points.into_iter().map(wide).collect())])
        }
        Kind::Compound => {
            let (mut children, mut all) = (Vec::new(), Vec::new());
            for _ in 0..2 {
                let (child, solids) = any_shape::<D>(*rng.choice(D::KINDS).unwrap(), size * 0.6, rng);
                let pose = Pose::<D>::at(D::any_vector(rng, -0.3, 0.3) * size).with_rotation(D::any_rotation(rng));
                all.extend(transformed(&solids, D::matrix(pose.rotation), wide(pose.position)));
                children.push((child, pose));
            }
            (Shape::compound(children).unwrap(), all)
        }
        _ => D::of_its_own(kind, size, rng),
    }
}

impl Zoo for D2 {
    const KINDS: &[Kind] =
        &[Kind::Box, Kind::Ball, Kind::Capsule, Kind::Hull, Kind::Compound, Kind::Polyline, Kind::Tiles];

    fn matrix(angle: f32) -> DMat3 {
        DMat3::from_rotation_z(angle.into())
    }

    fn of_its_own(kind: Kind, size: f32, rng: &mut Rng) -> (d2::Shape, Vec<Solid>) {
        if kind == Kind::Polyline {
            let points: Vec<Vec2> = (0..6).map(|_| D2::any_vector(rng, -0.5, 0.5) * size).collect();
            let segments = points.windows(2).map(|ends| Solid::around(vec![wide(ends[0]), wide(ends[1])]));
            return (d2::Shape::polyline(points.clone()).unwrap(), segments.collect());
        }
        let (tile, mut solids) = (D2::any_vector(rng, 0.1, 0.25) * size, Vec::new());
        let shape = d2::Shape::tiles([4, 3], tile, |[column, row]| {
            let low = Vec2::new(column as f32, row as f32);
            let is_solid = rng.bool() || [column, row] == [1, 1];
            solids.extend(is_solid.then(|| block(low * tile, (low + 1.0) * tile)));
            is_solid
        });
        (shape.unwrap(), solids)
    }
}

impl Zoo for D3 {
    const KINDS: &[Kind] = &[
        Kind::Box,
        Kind::Ball,
        Kind::Capsule,
        Kind::Hull,
        Kind::Compound,
        Kind::Cylinder,
        Kind::FlatHull,
        Kind::Mesh,
        Kind::SolidMesh,
        Kind::HeightField,
    ];

    fn matrix(rotation: d3::Quat) -> DMat3 {
        DMat3::from_quat(DQuat::from_array(rotation.to_array().map(f64::from)).normalize())
    }

    fn of_its_own(kind: Kind, size: f32, rng: &mut Rng) -> (d3::Shape, Vec<Solid>) {
        let mut points: Vec<Vec3> = (0..6).map(|_| D3::any_vector(rng, -0.5, 0.5) * size).collect();
        let solid = |points: &[Vec3]| Solid::around(points.iter().copied().map(wide).collect());
        let vertices: Vec<_> = points.iter().map(Vec3::to_array).collect();
        let triangles = |points: &[Vec3], indices: &[[u32; 3]]| {
            indices.iter().map(|corners| solid(&corners.map(|corner| points[corner as usize]))).collect()
        };
        match kind {
            Kind::Cylinder => {
                let (height, radius) = (size * (0.05 + rng.f32()), size * (0.05 + 0.5 * rng.f32()));
                let solid = Solid { disc: Some((DVec3::Y, radius.into())), ..upright(f64::from(height) / 2.0) };
                (d3::Shape::cylinder(height, radius).unwrap(), vec![solid])
            }
            Kind::FlatHull => {
                points.iter_mut().for_each(|point| point.y = 0.25 * point.x + 0.5 * point.z);
                (d3::Shape::convex(points[..4].to_vec()).unwrap(), vec![solid(&points[..4])])
            }
            Kind::Mesh => {
                let indices = [[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]];
                (d3::Shape::mesh(mesh(&vertices, &indices)), triangles(&points, &indices))
            }
            Kind::SolidMesh => {
                let tetrahedron = mesh(&vertices, &[[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]]);
                (d3::Shape::solid_mesh(tetrahedron).unwrap(), vec![solid(&points[..4])])
            }
            _ => {
                let (cell, heights): (f32, Vec<f32>) = (size * 0.4, points.iter().map(|point| point.y * 0.5).collect());
                let at = |index: usize| Vec3::new((index % 3) as f32 * cell, heights[index], (index / 3) as f32 * cell);
                let solids = triangles(&[0, 1, 2, 3, 4, 5].map(at), &[[0, 3, 4], [0, 4, 1], [1, 4, 5], [1, 5, 2]]);
                (d3::Shape::height_field(HeightField::new([3, 2], &heights, [cell; 2]).unwrap()), solids)
            }
        }
    }
}

/// A random shape at a random pose and scale.
#[derive(Debug)]
pub struct Specimen<D: Zoo> {
    pub shape: Shape<D>,
    pub pose: Pose<D>,
    pub scale: D::Vector,
    pub own_solids: Vec<Solid>,
}

impl<D: Zoo> Specimen<D> {
    pub fn new(kind: Kind, size: f32, position: D::Vector, rng: &mut Rng) -> Self {
        let factor = if rng.bool() { 1.0 } else { 10f32.powf(2.0 * rng.f32() - 1.0) };
        let (shape, own_solids) = any_shape::<D>(kind, size / factor, rng);
        let stretch = match kind {
            _ if factor == 1.0 => D::Vector::ONE,
            Kind::Ball | Kind::Capsule | Kind::Compound => D::Vector::ONE,
            Kind::Cylinder => D::Vector::ONE - D::Vector::unit(1) * (0.7 * rng.f32()),
            _ => D::any_vector(rng, 0.3, 1.0),
        };
        let scale = stretch * D::Vector::from_fn(|_| if rng.u32(..4) == 0 { -factor } else { factor });
        let rotation = if rng.u32(..4) == 0 { D::NO_ROTATION } else { D::any_rotation(rng) };
        Self { shape, pose: Pose::at(position).with_rotation(rotation), scale, own_solids }
    }

    pub fn placed(&self) -> PlacedShape<'_, D> {
        self.shape.at(self.pose).unwrap().with_scale(self.scale).unwrap()
    }

    pub fn solids(&self) -> Vec<Solid> {
        let matrix = D::matrix(self.pose.rotation) * DMat3::from_diagonal(wide(self.scale));
        transformed(&self.own_solids, matrix, wide(self.pose.position))
    }
}
