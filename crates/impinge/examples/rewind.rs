//! Lag compensation: a server tests a shot against the world as the shooter saw it, between two past ticks.

use impinge::d3::{Collider, Events, Ray, Shape, World};
use impinge::{Layer, LayerMatrix, Result};

const PLAYER: Layer = Layer::new(0);

/// How many ticks the server keeps. It refuses older shots.
const KEPT: usize = 16;
const METRES_A_TICK: f32 = 0.5;

fn main() -> Result<()> {
    let (mut world, mut events) = (World::new(LayerMatrix::none()), Events::new());
    let runner = world.insert(Collider::new(Shape::capsule(1.8, 0.2)?, PLAYER))?;
    let mut history = vec![world.clone(); KEPT];
    for tick in 0..100 {
        world.set_position(runner, [tick as f32 * METRES_A_TICK, 0.0, -20.0])?;
        world.update(&mut events);
        history[tick % KEPT].clone_from(&world);
    }

    // The client drew the runner halfway from tick 93 to the next, and aimed well.
    let (tick, share) = (93, 0.5);
    let shot = Ray::new([(tick as f32 + share) * METRES_A_TICK, 0.0, 0.0], [0.0, 0.0, -1.0], 100.0)?;
    let (past, next) = (&history[tick % KEPT], &history[(tick + 1) % KEPT]);
    let seen = past.interpolated(next, share)?;

    for (when, world) in [("now", &world), ("at tick 93", past), ("at tick 94", next), ("as the client saw it", &seen)]
    {
        match world.cast_ray(shot, PLAYER) {
            Some(hit) => println!("{when}: a hit on {} after {:.1} m", hit.collider.id, hit.distance),
            None => println!("{when}: a miss"),
        }
    }
    Ok(())
}
