//! Thousands of swept bullets, outlines that show overlap, and a layer matrix that changes during play.

mod panel;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use impinge::d2::{Collider, Events, Pose, Shape, Vec2, World};
use impinge::{ColliderId, Layer, LayerMatrix, Result};
use impinge_demos::*;
use macroquad::prelude::{KeyCode, clear_background, draw_rectangle, get_fps, is_key_down, next_frame, set_camera};
use macroquad::rand::gen_range;

const PLAYER: Layer = Layer::new(0);
const BULLET: Layer = Layer::new(1);
const MONSTER: Layer = Layer::new(2);
const WALL: Layer = Layer::new(3);

const MATRIX: LayerMatrix = LayerMatrix::none()
    .with(PLAYER, MONSTER)
    .with(PLAYER, WALL)
    .with(BULLET, MONSTER)
    .with(BULLET, WALL)
    .with(MONSTER, MONSTER)
    .with(MONSTER, WALL);

const MONSTERS: usize = 22;
const SHOTS_A_SECOND: f32 = 1600.0;
const GOLDEN_ANGLE: f32 = 2.399_963;

struct Bullet {
    position: Vec2,
    velocity: Vec2,
}

struct Monster {
    pose: Pose,
    velocity: Vec2,
    health: u32,
}

struct Game {
    world: World,
    events: Events,
    player: ColliderId,
    position: Vec2,
    walls: Vec<ColliderId>,
    bullets: BTreeMap<ColliderId, Bullet>,
    monsters: BTreeMap<ColliderId, Monster>,
    shots_due: f32,
    aim: f32,
    score: u32,
}

fn main() {
    run("Impinge: shooter", play());
}

async fn play() -> Result<()> {
    let mut game = Game::new()?;
    while !is_key_down(KeyCode::Escape) {
        game.update(delta_time())?;
        game.late_update()?;
        game.render();
        next_frame().await;
    }
    Ok(())
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new(MATRIX);
        let position = SCREEN / 2.0;
        let player = world.insert(Collider::new(Shape::circle(14.0)?, PLAYER).with_position(position))?;
        let wall = Collider::new(Shape::rect([130.0, 10.0])?, WALL);
        let walls = [([250.0, 210.0], -0.9), ([830.0, 440.0], -0.9), ([330.0, 500.0], 0.4)]
            .into_iter()
            .map(|(position, angle)| world.insert(wall.clone().with_position(position).with_rotation(angle)))
            .collect::<Result<_>>()?;
        let (events, bullets, monsters) = Default::default();
        Ok(Self { world, events, player, position, walls, bullets, monsters, shots_due: 0.0, aim: 0.0, score: 0 })
    }

    /// Reads the keys and moves everything.
    fn update(&mut self, dt: f32) -> Result<()> {
        panel::update(self.world.matrix_mut());

        // Before the player moves: it may then be inside a wall until the late update, with its muzzle beyond.
        self.fire(dt)?;
        self.position += direction_keys().normalize_or_zero() * 260.0 * dt;
        self.position = self.position.clamp(Vec2::ZERO, SCREEN);
        self.world.set_position(self.player, self.position)?;

        for (&id, bullet) in &mut self.bullets {
            bullet.position += bullet.velocity * dt;
            self.world.set_position(id, bullet.position)?;
        }

        while self.monsters.len() < MONSTERS {
            self.spawn_monster()?;
        }
        for (&id, Monster { pose, velocity, .. }) in &mut self.monsters {
            if !is_on_screen(pose.position) {
                *velocity = velocity.copysign(SCREEN / 2.0 - pose.position);
            }
            pose.position += *velocity * dt;
            pose.rotation += velocity.x * 0.01 * dt;
            self.world.set_pose(id, *pose)?;
        }
        Ok(())
    }

    /// Finds what overlaps, and reacts.
    fn late_update(&mut self) -> Result<()> {
        self.world.update(&mut self.events);

        // A bullet is spent on the first thing in its path, so a wall shields the monster behind it.
        for hit in self.events.entered().first_hits(BULLET) {
            self.world.remove(hit.a.id);
            self.bullets.remove(&hit.a.id);
            let Some(monster) = self.monsters.get_mut(&hit.b.id) else { continue };
            monster.health -= 1;
            if monster.health == 0 {
                self.world.remove(hit.b.id);
                self.monsters.remove(&hit.b.id);
                self.score += 1;
            }
        }
        for (id, _) in self.bullets.extract_if(.., |_, bullet| !is_on_screen(bullet.position)) {
            self.world.remove(id);
        }

        // A monster's touch costs the whole score.
        if self.world.overlapping(self.player).any(|other| other.layer == MONSTER) {
            self.score = 0;
        }

        for pair in self.events.entered().between(MONSTER, WALL) {
            let contact = self.world.contact(pair.a.id, pair.b.id);
            if let (Some(monster), Some(contact)) = (self.monsters.get_mut(&pair.a.id), contact) {
                monster.velocity -= 2.0 * monster.velocity.dot(contact.normal).max(0.0) * contact.normal;
            }
        }
        for wall in self.world.overlapping(self.player).filter(|other| other.layer == WALL) {
            if let Some(contact) = self.world.contact(self.player, wall.id) {
                self.position -= contact.normal * contact.depth;
            }
        }
        self.world.set_position(self.player, self.position)
    }

    fn render(&self) {
        clear_background(NIGHT);
        set_camera(&screen_camera());
        for Bullet { position, .. } in self.bullets.values() {
            draw_rectangle(position.x - 1.0, position.y - 1.0, 2.0, 2.0, AMBER);
        }
        let draw = |id, colour| {
            let overlaps = self.world.overlapping(id).any(|other| other.layer != BULLET);
            draw_collider(&self.world, id, if overlaps { CORAL } else { colour });
        };
        self.walls.iter().for_each(|&id| draw(id, PAPER));
        self.monsters.keys().for_each(|&id| draw(id, MINT));
        draw(self.player, AZURE);

        panel::render(self.world.matrix());
        let (score, bullets, entered) = (self.score, self.bullets.len(), self.events.entered().len());
        draw_captions(
            &format!("score {score:<4} bullets {bullets:<6} entered {entered:<5} fps {}", get_fps()),
            "WASD or arrows: move    Space: fast bullets    0-9 or click: switch a pair of layers    Esc: quit",
        );
    }

    fn fire(&mut self, dt: f32) -> Result<()> {
        // A fast bullet crosses several walls' thickness in a frame. Being swept, it still hits.
        let speed = if is_key_down(KeyCode::Space) { 3000.0 } else { 110.0 };
        let collider = Collider::new(Shape::circle(1.0)?, BULLET).swept();
        self.shots_due += SHOTS_A_SECOND * dt;
        while self.shots_due >= 1.0 {
            self.shots_due -= 1.0;
            self.aim = (self.aim + GOLDEN_ANGLE) % TAU;
            let direction = Vec2::from_angle(self.aim);
            let muzzle = self.position + direction * 16.0;
            let id = self.world.insert(collider.clone().with_position(muzzle))?;
            // A shot that is due late in the frame flies for less of it.
            let delay = dt - self.shots_due / SHOTS_A_SECOND;
            let velocity = direction * speed;
            self.bullets.insert(id, Bullet { position: muzzle - velocity * delay, velocity });
        }
        Ok(())
    }

    fn spawn_monster(&mut self) -> Result<()> {
        let size = gen_range(18.0, 32.0);
        let shape = match gen_range(0, 4) {
            0 => Shape::circle(size)?,
            1 => Shape::rect([size * 2.0, size * 1.4])?,
            2 => Shape::capsule(size * 2.6, size * 0.6)?,
            _ => Shape::convex((0..5).map(|corner| Vec2::from_angle(corner as f32 * TAU / 5.0) * size))?,
        };
        let outward = Vec2::from_angle(gen_range(0.0, TAU));
        let pose = Pose::at(SCREEN / 2.0 * (1.0 + outward / outward.abs().max_element()));
        let velocity = Vec2::from_angle(gen_range(-1.0, 1.0)).rotate(-outward) * gen_range(35.0, 80.0);
        let id = self.world.insert(Collider::new(shape, MONSTER).with_pose(pose))?;
        self.monsters.insert(id, Monster { pose, velocity, health: 300 });
        Ok(())
    }
}

fn is_on_screen(point: Vec2) -> bool {
    point == point.clamp(Vec2::ZERO, SCREEN)
}
