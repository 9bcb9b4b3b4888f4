//! The layer matrix on screen. It is symmetric, so half of it shows every pair.

use impinge::{Layer, LayerMatrix};
use impinge_demos::{MINT, NIGHT, PAPER, SCREEN, SLATE, screen_camera};
use macroquad::prelude::*;

use crate::{BULLET, MONSTER, PLAYER, WALL};

const LAYERS: [(Layer, &str); 4] = [(PLAYER, "player"), (BULLET, "bullet"), (MONSTER, "monster"), (WALL, "wall")];
const PITCH: Vec2 = vec2(62.0, 26.0);
const CORNER: Vec2 = vec2(SCREEN.x - 4.0 * PITCH.x - 16.0, 66.0);

/// Each pair of layers, with its place on screen and its digit key.
fn cells() -> impl Iterator<Item = (Layer, Layer, Rect, char)> {
    let places = (0..LAYERS.len()).flat_map(|row| (0..=row).map(move |column| (row, column)));
    places.zip("1234567890".chars()).map(|((row, column), key)| {
        let corner = CORNER + vec2(column as f32, row as f32) * PITCH;
        (LAYERS[row].0, LAYERS[column].0, Rect::new(corner.x, corner.y, PITCH.x - 4.0, PITCH.y - 4.0), key)
    })
}

pub fn update(matrix: &mut LayerMatrix) {
    use KeyCode::{Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9};
    let mouse = screen_camera().screen_to_world(mouse_position().into());
    for ((a, b, cell, _), key) in cells().zip([Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0]) {
        if is_key_pressed(key) || (is_mouse_button_pressed(MouseButton::Left) && cell.contains(mouse)) {
            matrix.toggle(a, b);
        }
    }
}

pub fn render(matrix: &LayerMatrix) {
    draw_rectangle(CORNER.x - 70.0, CORNER.y - 30.0, 4.0 * PITCH.x + 76.0, 4.0 * PITCH.y + 36.0, NIGHT.with_alpha(0.9));
    for (index, (_, name)) in LAYERS.into_iter().enumerate() {
        let offset = PITCH * index as f32;
        draw_text(name, CORNER.x + offset.x + 2.0, CORNER.y - 9.0, 16.0, PAPER);
        draw_text(name, CORNER.x - 60.0, CORNER.y + offset.y + 15.0, 16.0, PAPER);
    }
    for (a, b, cell, key) in cells() {
        let (fill, ink, state) = if matrix.collides(a, b) { (MINT, NIGHT, "on") } else { (SLATE, PAPER, "off") };
        draw_rectangle(cell.x, cell.y, cell.w, cell.h, fill);
        draw_text(format!("{key} {state}"), cell.x + 8.0, cell.y + 15.0, 16.0, ink);
    }
}
