//! A small 2D game with no window: the player turns on the spot and shoots at monsters that close in.
//!
//! Each frame is update, late update, render.

use impinge::d2::{Collider, Events, Shape, Vec2, World};
use impinge::{ColliderId, Layer, LayerMatrix, Result};

const PLAYER: Layer = Layer::new(0);
const MONSTER: Layer = Layer::new(1);
const BULLET: Layer = Layer::new(2);

const SECONDS_A_FRAME: f32 = 1.0 / 60.0;
const ARENA_RADIUS: f32 = 300.0;

struct Mover {
    id: ColliderId,
    velocity: Vec2,
}

struct Game {
    world: World,
    events: Events,
    movers: Vec<Mover>,
    kills: u32,
    bites: u32,
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new(LayerMatrix::none().with(BULLET, MONSTER).with(MONSTER, PLAYER));
        world.insert(Collider::new(Shape::capsule(48.0, 12.0)?, PLAYER))?;
        Ok(Self { world, events: Events::new(), movers: Vec::new(), kills: 0, bites: 0 })
    }

    fn spawn(&mut self, collider: Collider, velocity: Vec2) -> Result<()> {
        self.movers.push(Mover { id: self.world.insert(collider)?, velocity });
        Ok(())
    }

    /// Objects move.
    fn update(&mut self, frame: u32) -> Result<()> {
        if frame.is_multiple_of(10) {
            let side = Vec2::from_angle(frame as f32);
            let monster = Collider::new(Shape::rect([32.0, 48.0])?, MONSTER).with_position(side * ARENA_RADIUS);
            self.spawn(monster, side * -120.0)?;
        }
        if frame.is_multiple_of(12) {
            // It goes 50 units a frame, more than a monster is wide, so it is swept.
            let bullet = Collider::new(Shape::circle(2.0)?, BULLET).swept();
            self.spawn(bullet, Vec2::from_angle(frame as f32 * 0.04) * 3000.0)?;
        }
        for mover in &self.movers {
            let Some(position) = self.world.position(mover.id) else { continue };
            if position.length() > 2.0 * ARENA_RADIUS {
                self.world.remove(mover.id);
            } else {
                self.world.set_position(mover.id, position + mover.velocity * SECONDS_A_FRAME)?;
            }
        }
        Ok(())
    }

    /// The world says who touches whom, and the game reacts.
    fn late_update(&mut self) {
        self.world.update(&mut self.events);
        for hit in self.events.entered().first_hits(BULLET) {
            self.world.remove(hit.a.id);
            self.kills += u32::from(self.world.remove(hit.b.id).is_some());
        }
        for bite in self.events.entered().between(MONSTER, PLAYER) {
            self.bites += u32::from(self.world.remove(bite.a.id).is_some());
        }
        self.movers.retain(|mover| self.world.contains(mover.id));
    }

    fn render(&self, frame: u32) {
        if frame.is_multiple_of(60) {
            println!(
                "{:2} s: {:2} colliders, {:2} kills, {:2} bites",
                frame / 60,
                self.world.len(),
                self.kills,
                self.bites
            );
        }
    }
}

fn main() -> Result<()> {
    let mut game = Game::new()?;
    for frame in 1..=600 {
        game.update(frame)?;
        game.late_update();
        game.render(frame);
    }
    Ok(())
}
