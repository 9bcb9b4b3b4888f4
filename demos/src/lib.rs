//! The window, keys and drawing that the demos share.
//!
//! macroquad has its own version of glam. The games use Impinge's vectors, and convert only to draw.

use std::fmt::Display;
use std::process;

use impinge::ColliderId;
use impinge::d2::{Vec2, World};
use macroquad::prelude::*;

/// The window's first size in pixels, and the size of the 2D worlds. Y runs down.
pub const SCREEN: Vec2 = Vec2::new(1088.0, 640.0);

/// Dark blue, for backgrounds.
pub const NIGHT: Color = Color::from_hex(0x141a2b);
/// Grey-blue, for tiles and what is off.
pub const SLATE: Color = Color::from_hex(0x3b4868);
/// Near white, for text and walls.
pub const PAPER: Color = Color::from_hex(0xe4e9f5);
/// Green.
pub const MINT: Color = Color::from_hex(0x5fdba7);
/// Blue, for the player.
pub const AZURE: Color = Color::from_hex(0x62b0ff);
/// Yellow.
pub const AMBER: Color = Color::from_hex(0xffc95c);
/// Red, for danger and overlap.
pub const CORAL: Color = Color::from_hex(0xff5d6c);

/// Opens a window and plays `game` in it.
pub fn run(title: &str, game: impl Future<Output = Result<(), impl Display>> + 'static) {
    let (window_width, window_height) = (SCREEN.x as i32, SCREEN.y as i32);
    let window = Conf { window_title: title.into(), window_width, window_height, ..Conf::default() };
    macroquad::Window::from_config(window, async { game.await.unwrap_or_else(|error| fail(error)) });
}

/// Prints the error and ends the program.
pub fn fail(error: impl Display) -> ! {
    eprintln!("error: {error}");
    process::exit(2)
}

/// The last frame's length in seconds, capped so that a pause does not become one huge step.
pub fn delta_time() -> f32 {
    get_frame_time().min(0.05)
}

/// -1, 0 or 1, by which of the keys are held.
pub fn axis(negative: &[KeyCode], positive: &[KeyCode]) -> f32 {
    let held = |keys: &[KeyCode]| f32::from(keys.iter().copied().any(is_key_down));
    held(positive) - held(negative)
}

/// The direction on screen of WASD or the arrow keys.
pub fn direction_keys() -> Vec2 {
    use KeyCode::{A, D, Down, Left, Right, S, Up, W};
    Vec2::new(axis(&[A, Left], &[D, Right]), axis(&[W, Up], &[S, Down]))
}

/// Shows all of [`SCREEN`] in the middle of a window of any size.
pub fn screen_camera() -> Camera2D {
    let window = vec2(screen_width(), screen_height());
    let scale = (window.x / SCREEN.x).min(window.y / SCREEN.y);
    Camera2D { target: vec2(SCREEN.x, SCREEN.y) / 2.0, zoom: 2.0 * scale / window, ..Camera2D::default() }
}

/// Draws a convex collider from its outline.
pub fn draw_collider(world: &World, id: ColliderId, colour: Color) {
    let Some(placed) = world.placed(id) else { return };
    let centre = placed.bounds().centre().to_array().into();
    placed.outline(|from, to| {
        draw_triangle(centre, from.to_array().into(), to.to_array().into(), colour.with_alpha(0.25));
        draw_line(from.x, from.y, to.x, to.y, 2.0, colour);
    });
}

/// Draws a line of text along the top of the window and another along the bottom.
pub fn draw_captions(top: &str, bottom: &str) {
    set_default_camera();
    for (text, y) in [(top, 0.0), (bottom, screen_height() - 26.0)] {
        draw_rectangle(0.0, y, screen_width(), 26.0, NIGHT.with_alpha(0.85));
        draw_text(text, 12.0, y + 17.0, 16.0, PAPER);
    }
}
