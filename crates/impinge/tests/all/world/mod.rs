//! Worlds, in both dimensions.

mod bad_input;
mod cases;
mod games;
mod memory;
mod queries;
mod ray_batches;
mod swept;

use fastrand::Rng;
use impinge::d2::D2;
use impinge::d3::D3;
use impinge::generic::{Collider, Shape, Vector, World};
use impinge::glam::Quat;
use impinge::{ColliderId, Dim, Events, Layer, LayerMatrix, Pair};

/// What a test needs to be written once.
pub trait Kit: Dim {
    fn block(size: Self::Vector) -> Shape<Self>;
    fn ball(radius: f32) -> Shape<Self>;
    fn hull(points: Vec<Self::Vector>) -> Shape<Self>;
    fn any_rotation(rng: &mut Rng) -> Self::Rotation;

    fn cube(size: f32) -> Shape<Self> {
        Self::block(Self::Vector::splat(size))
    }

    /// The point at `x` on the X axis.
    fn x(x: f32) -> Self::Vector {
        Self::Vector::unit(0) * x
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
            _ => {
                Shape::compound([(Self::ball(radius), pose_at::<Self>(0.6)), (Self::cube(0.5), pose_at(-0.4))]).unwrap()
            }
        }
    }
}

fn pose_at<D: Kit>(x: f32) -> impinge::generic::Pose<D> {
    impinge::generic::Pose::at(D::x(x))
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

/// Declares tests that run a generic function of the same name in each dimension.
macro_rules! in_both {
    ($(fn $name:ident<D>() $body:block)*) => {$(
        #[test]
        fn $name() {
            fn run<D: $crate::world::Kit>() $body
            run::<impinge::d2::D2>();
            run::<impinge::d3::D3>();
        }
    )*};
}
pub(crate) use in_both;

pub const A: Layer = Layer::new(0);
pub const B: Layer = Layer::new(1);
pub const C: Layer = Layer::new(63);

/// A world and its events.
pub struct Scene<D: Kit> {
    pub world: World<D>,
    pub events: Events<D>,
}

impl<D: Kit> Scene<D> {
    pub fn new(matrix: LayerMatrix) -> Self {
        Self { world: World::new(matrix), events: Events::new() }
    }

    pub fn add(&mut self, shape: Shape<D>, layer: Layer, x: f32) -> ColliderId {
        self.world.insert(Collider::new(shape, layer).with_position(D::x(x))).unwrap()
    }

    /// Updates, and counts the enters, stays and exits.
    pub fn step(&mut self) -> [usize; 3] {
        self.world.update(&mut self.events);
        [self.events.entered().len(), self.world.stayed().count(), self.events.exited().len()]
    }

    pub fn move_and_step(&mut self, id: ColliderId, x: f32) -> [usize; 3] {
        self.world.set_position(id, D::x(x)).unwrap();
        self.step()
    }

    pub fn only_event(&self) -> Pair<D> {
        assert_eq!(self.events.iter().count(), 1);
        self.events.iter().next().unwrap()
    }
}
