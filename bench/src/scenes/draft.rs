//! Random shapes and poses, and a scene in the making.

use std::f32::consts::TAU;

use impinge::glam::{Quat, Vec3};
use interface::{Body, Kind, LAYERS, Pose, Purpose, Rotation, Scene, Shape};

#[derive(Clone)]
pub struct Random {
    pub dimensions: u32,
    pub source: fastrand::Rng,
}

/// A kind of convex shape, and for a hull how many corners it has.
#[derive(Clone, Copy)]
pub struct Form(pub Kind, pub usize);

impl Form {
    pub const BOX: Self = Self(Kind::Box, 0);
    pub const BALL: Self = Self(Kind::Ball, 0);
    pub const CAPSULE: Self = Self(Kind::Capsule, 0);
    pub const CYLINDER: Self = Self(Kind::Cylinder, 0);
    pub const COMMON: &[Self] = &[Self::BOX, Self::BALL, Self::CAPSULE];

    pub fn name(self, dimensions: u32) -> String {
        let names = match self.0 {
            Kind::Box => ["rect", "box"],
            Kind::Ball => ["circle", "sphere"],
            Kind::Capsule => ["capsule"; 2],
            Kind::Cylinder => ["cylinder"; 2],
            _ => return format!("{}{}", ["polygon", "hull"][dimensions as usize - 2], self.1),
        };
        names[dimensions as usize - 2].into()
    }
}

impl Random {
    pub fn new(dimensions: u32, seed: u64) -> Self {
        Self { dimensions, source: fastrand::Rng::with_seed(seed) }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.source.f32()
    }

    pub fn vector(&mut self, mut component: impl FnMut(&mut Self) -> f32) -> Vec3 {
        Vec3::new(component(self), component(self), if self.dimensions == 3 { component(self) } else { 0.0 })
    }

    /// Between the origin and `extent`.
    pub fn point(&mut self, extent: Vec3) -> Vec3 {
        self.vector(|random| random.source.f32()) * extent
    }

    fn normal(&mut self) -> f32 {
        (-2.0 * self.between(1e-7, 1.0).ln()).sqrt() * self.between(0.0, TAU).cos()
    }

    pub fn direction(&mut self) -> Vec3 {
        self.vector(Self::normal).normalize_or(Vec3::X)
    }

    /// In any direction, with a length between the two.
    pub fn offset(&mut self, low: f32, high: f32) -> Vec3 {
        self.direction() * self.between(low, high)
    }

    pub fn rotation(&mut self) -> Rotation {
        if self.dimensions == 2 {
            return turned(self.between(0.0, TAU));
        }
        Rotation { quaternion: Quat::from_array([(); 4].map(|()| self.normal())).normalize().into(), angle: 0.0 }
    }

    /// At `position`, turned any way.
    pub fn pose(&mut self, position: Vec3) -> Pose {
        Pose { position: position.into(), rotation: self.rotation() }
    }

    /// Each of its extents is drawn from `size`.
    pub fn shape(&mut self, Form(kind, corners): Form, mut size: impl FnMut(&mut Self) -> f32) -> Shape {
        let half = self.vector(&mut size) * 0.5;
        let corner = |corner: usize| match self.dimensions {
            2 => Vec3::X.rotate_z((corner as f32 + self.between(0.0, 0.6)) * TAU / corners as f32),
            _ => self.direction(),
        };
        let points = (0..corners).map(corner).map(|direction| (direction * half * 1.2).into()).collect();
        let (half, radius) = match kind {
            Kind::Ball => (Vec3::ZERO, half.x),
            Kind::Capsule => (Vec3::Y * half.x * 0.5, half.x * 0.5),
            Kind::Cylinder => (Vec3::Y * half.y, half.x),
            _ => (half, 0.0),
        };
        Shape { kind, half: half.into(), radius, points, ..Shape::default() }
    }

    pub fn usual_size(&mut self) -> f32 {
        self.between(0.5, 1.5)
    }
}

/// A rotation in the plane.
pub fn turned(angle: f32) -> Rotation {
    Rotation { quaternion: Quat::from_rotation_z(angle).into(), angle }
}

pub struct Draft {
    pub random: Random,
    pub shapes: Vec<Shape>,
    pub bodies: Vec<Body>,
}

impl Draft {
    pub fn new(dimensions: u32, seed: u64) -> Self {
        Self { random: Random::new(dimensions, seed), shapes: Vec::new(), bodies: Vec::new() }
    }

    /// Adds a shape, and gives a body of it that is not yet in the scene.
    pub fn body(&mut self, shape: Shape, pose: Pose) -> Body {
        self.shapes.push(shape);
        Body { pose, scale: 1.0, shape: self.shapes.len() as u32 - 1, layer: 0, swept: false }
    }

    /// Adds a body of a new shape.
    pub fn add(&mut self, shape: Shape, pose: Pose) -> &mut Body {
        let (body, place) = (self.body(shape, pose), self.bodies.len());
        self.bodies.push(body);
        &mut self.bodies[place]
    }

    /// Adds a shape of the usual size that only queries use.
    pub fn add_probe(&mut self, form: Form) {
        let shape = self.random.shape(form, Random::usual_size);
        self.shapes.push(shape);
    }

    pub fn finish(self, purpose: Purpose) -> Scene {
        let (shapes, bodies) = (self.shapes.into_iter().collect(), self.bodies.into_iter().collect());
        Scene { dimensions: self.random.dimensions, purpose, meets: [!0; LAYERS], shapes, bodies, ..Scene::default() }
    }
}
