//! Every kind of shape, made from whatever numbers it is given.

use impinge::d2::{self, D2};
use impinge::d3::{self, D3, HeightField, Mesh, MeshData, Quat};
use impinge::generic::{Pose, Shape, Vector, World};
use impinge::{ColliderId, Dim, Result};

/// Random numbers from a seed, the same on every platform.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    /// A whole number from 0 to below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// A number from `low` to below `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    /// One such number for each axis.
    pub fn vector<V: Vector>(&mut self, low: f32, high: f32) -> V {
        V::from_fn(|_| self.between(low, high))
    }
}

/// Gives the next number each time that it is called.
pub type Numbers<'a> = &'a mut dyn FnMut() -> f32;

/// What the script needs to be written once for both dimensions.
pub trait Stage: Dim {
    /// The kinds below this are convex.
    const CONVEX: usize = 5;
    /// The last is a compound.
    const KINDS: usize = 9;

    /// A box for kind 0, and a ball for kind 1.
    fn single_shape(kind: usize, number: Numbers) -> Result<Shape<Self>>;
    /// A rotation.
    fn turn(number: Numbers) -> Self::Rotation;
    /// Flips a tile, or moves a mesh's vertices. An error for other shapes.
    fn deform(world: &mut World<Self>, id: ColliderId, choice: u32, number: Numbers) -> Result<()>;

    /// It is sound if the numbers are near 1.
    fn shape(kind: usize, number: Numbers) -> Result<Shape<Self>> {
        if kind < Self::KINDS - 1 {
            return Self::single_shape(kind, number);
        }
        let mut child = |kind, axis: usize| -> Result<_> {
            let pose = Pose { position: Self::Vector::unit(axis % 2) * number(), rotation: Self::turn(number) };
            Ok((Self::single_shape(kind, number)?, pose))
        };
        let inner = Shape::compound([child(1, 0)?, child(6, 1)?])?;
        Shape::compound([child(0, 1)?, child(3, 0)?, (inner, Pose::IDENTITY)])
    }

    /// A box of this full size.
    fn block(size: Self::Vector) -> Shape<Self> {
        let mut sides = (0..Self::AXES).map(|axis| size[axis]);
        Self::shape(0, &mut || sides.next().unwrap()).unwrap()
    }
}

/// A point on each side of the origin along each axis.
fn star<V: Vector>(number: Numbers) -> Vec<V> {
    (0..2 * V::AXES).map(|tip| V::unit(tip / 2) * if tip % 2 == 0 { number() } else { -number() }).collect()
}

/// So many that a hull of them takes the path for large ones.
fn cloud<V: Vector>(number: Numbers) -> Vec<V> {
    let (mut dice, size) = (Dice(7), V::from_fn(|_| number()));
    // Saved files hold these points, so they must not follow the library's own rounding.
    let on_ball = |way: V| {
        let inverse = 1.0 / (0..V::AXES).map(|axis| f64::from(way[axis]) * f64::from(way[axis])).sum::<f64>().sqrt();
        V::from_fn(|axis| (f64::from(way[axis]) * inverse) as f32) * size
    };
    (0..60).map(|_| on_ball(dice.vector(-1.0, 1.0))).collect()
}

fn capsule<D: Dim>(number: Numbers) -> Result<Shape<D>> {
    let width = number();
    Shape::capsule(width + number(), width * 0.5)
}

impl Stage for D2 {
    fn single_shape(kind: usize, number: Numbers) -> Result<d2::Shape> {
        match kind {
            0 => d2::Shape::rect([number(), number()]),
            1 => d2::Shape::circle(number() * 0.5),
            2 => capsule(number),
            3 => d2::Shape::convex(star::<d2::Vec2>(number)),
            4 => d2::Shape::convex(cloud::<d2::Vec2>(number)),
            5 => d2::Shape::tiles([5, 4], [number() * 0.5, number() * 0.25], |[column, row]| row <= column % 3),
            6 => d2::Shape::polyline([0, 2, 1, 3, 0].map({
                let tips = star::<d2::Vec2>(number);
                move |tip| tips[tip]
            })),
            _ => {
                let (step, heights) = (number() * 0.125, [number(), number(), number()]);
                d2::Shape::polyline((0..21).map(|point| [point as f32 * step, heights[point % 3] * 0.25]))
            }
        }
    }

    fn turn(number: Numbers) -> f32 {
        number() * 4.0
    }

    fn deform(world: &mut d2::World, id: ColliderId, choice: u32, _: Numbers) -> Result<()> {
        world.set_tile(id, [choice % 6, choice / 6 % 4], choice < 24)
    }
}

fn hills(number: Numbers) -> Vec<f32> {
    let heights = [number(), number(), number(), number()];
    (0..49).map(|sample| heights[sample * sample / 11 % 4] * 0.25).collect()
}

fn sheet(number: Numbers) -> Result<MeshData> {
    let step = number() * 0.5;
    let vertices =
        (0..).zip(hills(number)).map(|(at, height)| [(at % 7) as f32 * step, height, (at / 7) as f32 * step]);
    let cells = (0..42).filter(|at| at % 7 < 6).flat_map(|at| [[at, at + 7, at + 1], [at + 1, at + 7, at + 8]]);
    MeshData::new(vertices.collect::<Vec<_>>(), cells.collect::<Vec<_>>())
}

impl Stage for D3 {
    fn single_shape(kind: usize, number: Numbers) -> Result<d3::Shape> {
        match kind {
            0 => d3::Shape::cuboid([number(), number(), number()]),
            1 => d3::Shape::sphere(number() * 0.5),
            2 => capsule(number),
            3 => d3::Shape::cylinder(number(), number() * 0.5),
            4 => d3::Shape::convex(cloud::<d3::Vec3>(number)),
            5 => Ok(d3::Shape::mesh(Mesh::new(&sheet(number)?)?)),
            6 => {
                let faces = d3::Shape::convex(star::<d3::Vec3>(number))?.hull_mesh().unwrap();
                d3::Shape::solid_mesh(Mesh::new(&faces)?)
            }
            _ => {
                let field = HeightField::new([7, 7], &hills(number), [number() * 0.5, number() * 0.5])?;
                Ok(d3::Shape::height_field(field.with_holes([[2, 3]])?))
            }
        }
    }

    fn turn(number: Numbers) -> Quat {
        Quat::from_array([number(), number(), number(), number()])
    }

    fn deform(world: &mut d3::World, id: ColliderId, _: u32, number: Numbers) -> Result<()> {
        let mut shape = world.get(id).ok_or(impinge::Error::StaleId(id))?.shape;
        shape.refit(&sheet(number)?)?;
        world.set_shape(id, shape)
    }
}
