//! A character among tiles, slopes, one-way ledges and moving platforms, in pixels with Y down.

use impinge::d2::{Character, Collider, Events, Shape, Vec2, World};
use impinge::{ColliderId, Layer, LayerMatrix, Result};
use impinge_demos::*;
use macroquad::prelude::{KeyCode, clear_background, draw_line, draw_rectangle, next_frame, set_camera};
use macroquad::prelude::{is_key_down, is_key_pressed};

const PLAYER: Layer = Layer::new(0);
const TILES: Layer = Layer::new(1);
const SLOPE: Layer = Layer::new(2);
const LEDGE: Layer = Layer::new(3);
const PLATFORM: Layer = Layer::new(4);
const COIN: Layer = Layer::new(5);
const LAVA: Layer = Layer::new(6);

const UP: Vec2 = Vec2::NEG_Y;
const TILE: f32 = 32.0;
const START: Vec2 = Vec2::new(2.5 * TILE, 17.0 * TILE);
const RUN_SPEED: f32 = 230.0;
const JUMP_SPEED: f32 = 640.0;
const GRAVITY: f32 = 1800.0;

const MAP: [&[u8; 34]; 20] = [
    br"##################################",
    br"#                                #",
    br"#                                #",
    br"#                       o        #",
    br"# o o        o                   #",
    br"######                /###\      #",
    br"####       -----   ###########   #",
    br"##                               #",
    br"#     ----                       #",
    br"#                 o              #",
    br"#         o      ###     o       #",
    br"#       -----           ---      #",
    br"#                                #",
    br"#        o                       #",
    br"#      -----            ---      #",
    br"#                  o             #",
    br"#      /###\               o     #",
    br"#     /#####\             ###    #",
    br"###############~~~~~~~~~##########",
    br"##################################",
];

/// The two ends of each moving platform's path, in tiles: a ferry and a lift.
const PATHS: [[Vec2; 2]; 2] =
    [[Vec2::new(16.25, 18.125), Vec2::new(22.75, 18.125)], [Vec2::new(31.5, 17.875), Vec2::new(31.5, 6.125)]];

struct Game {
    world: World,
    events: Events,
    player: ColliderId,
    character: Character,
    velocity: Vec2,
    is_grounded: bool,
    platforms: Vec<(ColliderId, [Vec2; 2])>,
    time: f32,
}

fn main() {
    run("Impinge: platformer", play());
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
        // The matrix is only for events. What stops the player is the character's own list of layers.
        let mut world = World::new(LayerMatrix::none().with(PLAYER, COIN).with(PLAYER, LAVA));
        let character =
            Character::new(UP, TILES | SLOPE | LEDGE | PLATFORM)?.with_step_height(10.0).with_snap_distance(14.0);
        let player = world.insert(Collider::new(Shape::rect([20.0, 30.0])?, PLAYER).with_position(START))?;
        insert_map(&mut world)?;

        let mut platforms = Vec::new();
        for path in PATHS {
            let platform = Collider::new(Shape::rect([2.5 * TILE, 0.25 * TILE])?, PLATFORM);
            platforms.push((world.insert(platform.with_position(path[0] * TILE))?, path));
        }
        let (events, velocity) = Default::default();
        Ok(Self { world, events, player, character, velocity, is_grounded: false, platforms, time: 0.0 })
    }

    /// Moves the platforms, and then the player, whom they carry and push.
    fn update(&mut self, dt: f32) -> Result<()> {
        self.time += dt;
        let share = 0.5 - 0.5 * (self.time * 0.8).cos();
        for &(id, [from, to]) in &self.platforms {
            self.world.set_position(id, from.lerp(to, share) * TILE)?;
        }

        let keys = direction_keys();
        self.velocity.x = keys.x * RUN_SPEED;
        if self.is_grounded && is_key_pressed(KeyCode::Space) {
            self.velocity.y = -JUMP_SPEED;
        }
        if keys.y > 0.0 {
            self.character.drop_through();
        }

        // Half of gravity before the move and half after: a jump is as high at any frame rate.
        let half_pull = -UP * GRAVITY * dt / 2.0;
        self.velocity += half_pull;
        let movement = self.character.move_and_slide(&mut self.world, self.player, self.velocity * dt)?;
        self.velocity = movement.clip_velocity(self.velocity + half_pull);
        self.is_grounded = movement.ground.is_some();
        if movement.crushed {
            self.respawn()?;
        }
        Ok(())
    }

    /// Finds what the player has entered, and reacts.
    fn late_update(&mut self) -> Result<()> {
        self.world.update(&mut self.events);
        for pair in self.events.entered().between(PLAYER, COIN) {
            self.world.remove(pair.b.id);
        }
        if self.events.entered().between(PLAYER, LAVA).next().is_some() {
            self.respawn()?;
        }
        Ok(())
    }

    fn render(&self) {
        clear_background(NIGHT);
        set_camera(&screen_camera());
        for (corner, _) in cells().filter(|&(_, symbol)| symbol == b'#') {
            draw_rectangle(corner.x, corner.y, TILE, TILE, SLATE);
        }
        self.world.outline(TILES, |_, from, to| draw_line(from.x, from.y, to.x, to.y, 2.0, MINT));

        let mut coins = 0;
        for (id, collider) in self.world.iter() {
            coins += u32::from(collider.layer == COIN);
            let colour = match collider.layer {
                TILES => continue,
                SLOPE => MINT,
                LEDGE => PAPER,
                COIN => AMBER,
                LAVA => CORAL,
                _ => AZURE,
            };
            draw_collider(&self.world, id, colour);
        }
        draw_captions(
            &format!("coins left {coins:<4} {}", if self.is_grounded { "on the ground" } else { "in the air" }),
            "A, D or arrows: run    Space: jump    S or down: drop through a ledge    Esc: quit",
        );
    }

    fn respawn(&mut self) -> Result<()> {
        (self.velocity, self.is_grounded) = (Vec2::ZERO, false);
        self.world.teleport(self.player, START)
    }
}

/// Each cell of the map: its top left corner and its symbol.
fn cells() -> impl Iterator<Item = (Vec2, u8)> {
    let row = |(y, row): (u8, &'static [u8; 34])| {
        (0_u8..).zip(*row).map(move |(x, symbol)| (Vec2::new(x.into(), y.into()) * TILE, symbol))
    };
    (0..).zip(MAP).flat_map(row)
}

fn insert_map(world: &mut World) -> Result<()> {
    let counts = [MAP[0].len() as u32, MAP.len() as u32];
    let tiles = Shape::tiles(counts, [TILE; 2], |[x, y]| MAP[y as usize][x as usize] == b'#')?;
    world.insert(Collider::new(tiles, TILES))?;

    let half = TILE / 2.0;
    let slope = Collider::new(Shape::convex([[-half, half], [half, half], [half, -half]])?, SLOPE);
    for (corner, symbol) in cells() {
        let collider = match symbol {
            b'/' => slope.clone(),
            b'\\' => slope.clone().with_scale([-1.0, 1.0]),
            b'-' => Collider::new(Shape::rect([TILE, 6.0])?, LEDGE).with_offset([0.0, 3.0 - half]).one_way(UP),
            b'~' => Collider::new(Shape::rect([TILE, half])?, LAVA).with_offset([0.0, half / 2.0]).trigger(),
            b'o' => Collider::new(Shape::circle(7.0)?, COIN).trigger(),
            _ => continue,
        };
        world.insert(collider.with_position(corner + half))?;
    }
    Ok(())
}
