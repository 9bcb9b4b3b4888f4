//! A walk through any model file, in metres with Y up.

mod arguments;
mod start;
mod view;

use std::error::Error;

use impinge::d3::{Aabb, Character, Collider, Events, Mesh, MeshData, Movement, Quat, Ray, Shape, Vec3, World};
use impinge::{ColliderId, Layer, LayerMatrix};
use impinge_demos::{axis, delta_time, draw_captions, fail, run};
use impinge_import::{Options, printable};
use macroquad::prelude::{KeyCode, is_key_down, is_key_pressed, next_frame};

use arguments::Arguments;
use view::View;

const PLAYER: Layer = Layer::new(0);
const MODEL: Layer = Layer::new(1);
const FLOOR: Layer = Layer::new(2);

const HEIGHT: f32 = 1.8;
const RADIUS: f32 = 0.35;
const JUMP_SPEED: f32 = 6.5;
const GRAVITY: f32 = 20.0;
/// How far the floor reaches past the model.
const MARGIN: f32 = 150.0;

struct Game {
    model: MeshData,
    floor: Aabb,
    world: World,
    events: Events,
    player: ColliderId,
    character: Character,
    movement: Movement,
    start: Vec3,
    velocity: Vec3,
    yaw: f32,
    pitch: f32,
    eye: Vec3,
}

fn main() {
    // Before the window opens, so that a bad file gives only its message.
    let game = Arguments::parse().and_then(Game::load).unwrap_or_else(|error| fail(error));
    run("Impinge: walk", play(game));
}

async fn play(mut game: Game) -> Result<(), Box<dyn Error>> {
    let view = View::new(&game.model, game.floor)?;
    while !is_key_down(KeyCode::Escape) {
        game.update(delta_time())?;
        game.late_update()?;
        game.render(&view)?;
        next_frame().await;
    }
    Ok(())
}

impl Game {
    fn load(arguments: Arguments) -> Result<Self, Box<dyn Error>> {
        let model = impinge_import::load(&arguments.file, &Options::default().with_scale(arguments.scale))?.merge()?;
        let mut world = World::new(LayerMatrix::none());
        world.insert(Collider::new(Shape::mesh(Mesh::new(&model)?), MODEL))?;

        // The floor lies just under the model, so it shows only where the model has none.
        let mut floor = model.bounds();
        floor.max.y = floor.min.y - 0.02;
        floor.min -= Vec3::new(MARGIN, 1.0, MARGIN);
        floor.max += Vec3::new(MARGIN, 0.0, MARGIN);
        world.insert(Collider::new(Shape::cuboid(floor.size())?, FLOOR).with_position(floor.centre()))?;

        let feet = arguments.from.map_or_else(|| start::find(&world, &model), Ok)?;
        let start = feet + Vec3::Y * HEIGHT / 2.0;
        let player = world.insert(Collider::new(Shape::capsule(HEIGHT, RADIUS)?, PLAYER).with_position(start))?;
        let mut character = Character::new(Vec3::Y, MODEL | FLOOR)?;
        let movement = character.move_and_slide(&mut world, player, Vec3::ZERO)?;
        let (events, velocity, yaw, eye) = Default::default();
        Ok(Self { model, floor, world, events, player, character, movement, start, velocity, yaw, pitch: -0.3, eye })
    }

    /// Reads the keys and moves the player.
    fn update(&mut self, dt: f32) -> impinge::Result<()> {
        use KeyCode::{A, D, Down, Left, LeftShift, R, Right, S, Space, Up, W};
        self.yaw += axis(&[Right], &[Left]) * 2.2 * dt;
        self.pitch = (self.pitch + axis(&[Down], &[Up]) * 1.2 * dt).clamp(-1.4, 0.8);

        let keys = Vec3::new(axis(&[A], &[D]), 0.0, axis(&[W], &[S])).normalize_or_zero();
        let speed = if is_key_down(LeftShift) { 12.0 } else { 4.0 };
        self.velocity = (Quat::from_rotation_y(self.yaw) * keys * speed).with_y(self.velocity.y);
        if self.movement.ground.is_some() && is_key_pressed(Space) {
            self.velocity.y = JUMP_SPEED;
        }
        if is_key_pressed(R) || self.movement.position.y < self.floor.min.y - 20.0 {
            self.velocity = Vec3::ZERO;
            self.world.teleport(self.player, self.start)?;
        }

        // Half of gravity before the move and half after: a jump is as high at any frame rate.
        let half_pull = Vec3::NEG_Y * GRAVITY * dt / 2.0;
        self.velocity += half_pull;
        self.movement = self.character.move_and_slide(&mut self.world, self.player, self.velocity * dt)?;
        self.velocity = self.movement.clip_velocity(self.velocity + half_pull);
        Ok(())
    }

    /// Ends the world's frame, and puts the camera behind the player, short of any wall.
    fn late_update(&mut self) -> impinge::Result<()> {
        self.world.update(&mut self.events);
        let back = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch) * Vec3::Z;
        let hit = self.world.cast_shape(&Shape::sphere(0.2)?, self.head(), back * 5.0, MODEL | FLOOR)?;
        self.eye = self.head() + back * hit.map_or(5.0, |hit| hit.distance.max(0.01));
        Ok(())
    }

    fn render(&self, view: &View) -> impinge::Result<()> {
        let position = self.movement.position;
        let below = self.world.cast_ray(Ray::new(position, Vec3::NEG_Y, f32::INFINITY)?, MODEL | FLOOR);
        view.draw(self.eye, self.head(), position, below);

        // A hit's part leads back to the node and material in the file.
        let name = |part: Option<u32>| match part.map(|part| &self.model.parts[part as usize]) {
            Some(part) if part.name.is_empty() && part.material.is_empty() => "the model".into(),
            Some(part) => printable(format!("{} {}", part.name, part.material).trim()).into_owned(),
            None => "the floor".into(),
        };
        let ground = self.movement.ground.map_or("in the air".into(), |ground| format!("on {}", name(ground.part)));
        let wall = self.movement.hits().iter().find(|hit| hit.normal.y < self.character.max_slope.cos());
        let wall = wall.map_or(String::new(), |hit| format!(", against {}", name(hit.part)));
        let feet = position - Vec3::Y * HEIGHT / 2.0;
        draw_captions(
            &format!("{} triangles    feet at {feet:.2}    {ground}{wall}", self.model.indices.len()),
            "WASD: walk    Shift: run    Space: jump    Arrows: look    R: back to the start    Esc: quit",
        );
        Ok(())
    }

    fn head(&self) -> Vec3 {
        self.movement.position + Vec3::Y * (HEIGHT / 2.0 - RADIUS)
    }
}
