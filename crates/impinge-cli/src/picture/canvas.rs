//! The samples of a picture, with their depths.

use impinge::d3::{Pose, Shape, Vec3};

use super::palette::{BACKGROUND, part_colour};
use super::{Camera, Colour, SAMPLES};
use crate::failure::Result;
use crate::output::Output;

/// How many samples deep a step must be to count as one thing behind another.
const DEPTH_STEP: f32 = 8.0;

pub struct Picture {
    camera: Camera,
    columns: usize,
    colours: Vec<Colour>,
    depths: Vec<f32>,
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: Colour,
    /// In pixels.
    pub width: f32,
    /// Whether it is drawn where the collider would hide it.
    pub shows_through: bool,
}

impl Picture {
    /// Casts a ray for each sample.
    pub fn render(camera: Camera, shape: &Shape) -> Result<Self> {
        let [columns, rows] = camera.pixels.map(|pixels| pixels * SAMPLES);
        let mut colours = vec![BACKGROUND; columns * rows];
        let mut depths = vec![f32::INFINITY; columns * rows];
        let placed = shape.at(Pose::IDENTITY)?;
        for (sample, (colour, depth)) in colours.iter_mut().zip(&mut depths).enumerate() {
            if let Some(hit) = placed.cast_ray(camera.ray(sample % columns, sample / columns)?) {
                *colour = dimmed(part_colour(hit.part.unwrap_or(0)), camera.brightness(hit.normal));
                *depth = camera.project(hit.point).z;
            }
        }
        let mut picture = Self { camera, columns, colours, depths };
        picture.darken_silhouettes();
        Ok(picture)
    }

    /// Draws a line between two points of the world. With both the same, it is a dot.
    pub fn line(&mut self, from: Vec3, to: Vec3, stroke: Stroke) {
        let (from, to) = (self.camera.project(from), self.camera.project(to));
        let steps = (to - from).truncate().abs().max_element().ceil().max(1.0);
        for step in 0..=steps as usize {
            self.stamp(from.lerp(to, step as f32 / steps), stroke);
        }
    }

    pub fn save(&self, output: &Output) -> Result<()> {
        let [width, height] = self.camera.pixels;
        let pixels: Vec<Colour> = (0..width * height).map(|pixel| self.pixel(pixel % width, pixel / width)).collect();
        output.write(|writer| {
            let mut encoder = png::Encoder::new(writer, width as u32, height as u32);
            encoder.set_color(png::ColorType::Rgb);
            let mut image = encoder.write_header()?;
            image.write_image_data(pixels.as_flattened())?;
            Ok(image.finish()?)
        })
    }

    /// Without this, parallel faces at different depths would run together. A slope alone leaves no second difference.
    fn darken_silhouettes(&mut self) {
        for sample in self.columns..self.depths.len() - self.columns {
            let step =
                |apart: usize| self.depths[sample - apart] + self.depths[sample + apart] - 2.0 * self.depths[sample];
            if step(1) > DEPTH_STEP || step(self.columns) > DEPTH_STEP {
                self.colours[sample] = dimmed(self.colours[sample], 0.5);
            }
        }
    }

    fn stamp(&mut self, centre: Vec3, stroke: Stroke) {
        let radius = stroke.width * SAMPLES as f32 * 0.5;
        let span = |middle: f32, end: usize| (middle - radius) as usize..((middle + radius + 1.0) as usize).min(end);
        for row in span(centre.y, self.depths.len() / self.columns) {
            for column in span(centre.x, self.columns) {
                let sample = row * self.columns + column;
                let covered = centre.truncate().distance([column as f32 + 0.5, row as f32 + 0.5].into()) <= radius;
                if covered && (stroke.shows_through || centre.z < self.depths[sample] + DEPTH_STEP) {
                    self.colours[sample] = stroke.colour;
                }
            }
        }
    }

    fn pixel(&self, x: usize, y: usize) -> Colour {
        let first = (y * self.columns + x) * SAMPLES;
        let samples = (0..SAMPLES).flat_map(|row| &self.colours[first + row * self.columns..][..SAMPLES]);
        let sum = |channel: usize| samples.clone().map(|colour| usize::from(colour[channel])).sum::<usize>();
        [0, 1, 2].map(|channel| (sum(channel) / (SAMPLES * SAMPLES)) as u8)
    }
}

fn dimmed(colour: Colour, brightness: f32) -> Colour {
    colour.map(|channel| (f32::from(channel) * brightness) as u8)
}
