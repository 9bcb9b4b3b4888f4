//! Pictures of colliders, rendered with the library's own rays, and lines drawn over them.

mod camera;
mod canvas;
mod palette;

pub use camera::Camera;
pub use canvas::{Picture, Stroke};
pub use palette::Colour;

pub const EXTENSION: &str = "png";

/// The longer side, in pixels, unless the user chooses.
pub const SIZE: u32 = 1024;

/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
