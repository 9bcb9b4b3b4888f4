//! The scene of tests/scene.c, through Rust: `scene DIMENSION COLLIDERS FRAMES` prints a hash and nanoseconds a frame.

use std::error::Error;
use std::time::Instant;

use impinge::generic::{Character, Collider, Ray, Shape, Vector, World};
use impinge::{ColliderId, Dim, Events, ExitReason, Layer, LayerMask, LayerMatrix, Result, d2, d3};

struct Object<D: Dim> {
    id: ColliderId,
    position: D::Vector,
    velocity: D::Vector,
}

struct Scene<D: Dim> {
    world: World<D>,
    shapes: [Shape<D>; 2],
    reach: f32,
    seed: u32,
    hash: u64,
}

impl<D: Dim> Scene<D> {
    fn mix(&mut self, value: u64) {
        self.hash = (self.hash ^ self.hash >> 32 ^ value).wrapping_mul(0x100_0000_01b3);
    }

    fn mix_vector(&mut self, vector: D::Vector) {
        (0..D::AXES).for_each(|axis| self.mix(vector[axis].to_bits().into()));
    }

    fn random_vector(&mut self, reach: f32) -> D::Vector {
        Vector::from_fn(|_| {
            self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((self.seed >> 16) as f32 - 32768.0) / 32768.0 * reach
        })
    }

    fn spawn(&mut self, index: usize) -> Result<Object<D>> {
        let (position, velocity) = (self.random_vector(self.reach), self.random_vector(0.125));
        let mut collider = Collider::new(self.shapes[index % 2].clone(), Layer::new(index as u32 % 3));
        (collider.position, collider.user_data, collider.is_swept) = (position, index as u64, index.is_multiple_of(16));
        Ok(Object { id: self.world.insert(collider)?, position, velocity })
    }
}

fn play<D: Dim>(ball: Shape<D>, count: usize, frames: usize) -> Result<()> {
    let [first, third] = [0, 2].map(Layer::new);
    let world = World::new(LayerMatrix::all().without(third, third));
    let reach = (1..=count).find(|side| side.pow(D::AXES as u32) >= count).unwrap_or(1) as f32;
    let mut scene = Scene { world, shapes: [ball, Shape::capsule(1.5, 0.25)?], reach, seed: 1, hash: 0 };
    let mut objects = (0..count).map(|index| scene.spawn(index)).collect::<Result<Vec<_>>>()?;
    let hero = scene.spawn(5)?.id;
    let mut walker = Character::<D>::new(D::Vector::unit(1), first)?;
    let mut events = Events::new();

    let start = Instant::now();
    for frame in 0..frames {
        objects.iter_mut().for_each(|object| object.position += object.velocity);
        scene.world.set_positions(objects.iter().map(|object| (object.id, object.position)))?;
        scene.world.remove(objects[frame % count].id);
        objects[frame % count] = scene.spawn(frame % count)?;

        let motion = scene.random_vector(0.25);
        let position = walker.move_and_slide(&mut scene.world, hero, motion)?.position;
        scene.mix_vector(position);

        scene.world.update(&mut events);
        for pair in events.iter() {
            scene.mix(pair.a.id.to_bits());
            let was_removed = pair.reason == Some(ExitReason::Removed);
            scene.mix(pair.b.user_data + pair.b.layer.index() as u64 + u64::from(was_removed));
            if let Some(impact) = pair.impact {
                scene.mix(impact.fraction.to_bits().into());
                scene.mix_vector(impact.normal);
            }
        }

        for _ in 0..=count / 100 {
            let ray = Ray::new(scene.random_vector(reach), scene.random_vector(1.0), 8.0)?;
            if let Some(hit) = scene.world.cast_ray(ray, LayerMask::ALL) {
                scene.mix(hit.collider.id.to_bits());
                scene.mix_vector(hit.point);
            }
        }
    }
    println!("{:016x} {}", scene.hash, start.elapsed().as_nanos() / frames as u128);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|argument| argument.parse()).collect::<Result<Vec<usize>, _>>()?;
    match numbers[..] {
        [2, count @ (1..), frames @ (1..)] => Ok(play(d2::Shape::circle(0.5)?, count, frames)?),
        [3, count @ (1..), frames @ (1..)] => Ok(play(d3::Shape::sphere(0.5)?, count, frames)?),
        _ => Err("usage: scene DIMENSION COLLIDERS FRAMES".into()),
    }
}
