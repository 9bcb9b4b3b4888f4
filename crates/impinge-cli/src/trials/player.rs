//! The player's measures.

use clap::Args;
use impinge::d3::{Character, Quat, Shape, Vec3};

use super::arena::SCENERY;
use crate::failure::{Failure, Result};
use crate::flags::{ModelFlags, parse_length, parse_slope};

#[derive(Args)]
#[command(next_help_heading = "Player, in the units of the result")]
pub struct PlayerFlags {
    /// The capsule's radius [default: 0.3 m]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = parse_length)]
    radius: Option<f32>,
    /// Its height from tip to tip [default: 1.8 m]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = parse_length)]
    height: Option<f32>,
    /// The highest step that it walks up [default: a fifth of its height]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = parse_length)]
    step: Option<f32>,
    /// The steepest slope that it walks up
    #[arg(long, value_name = "DEGREES", default_value_t = 50.0, allow_negative_numbers = true, value_parser = parse_slope)]
    slope: f32,
}

pub struct Player {
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    pub up: Vec3,
    /// One metre in the model's units.
    pub metre: f32,
    pub shape: Shape,
    pub character: Character,
}

impl Player {
    /// The thinnest player, as a share of its height. Paces follow the radius, so a thinner one would take for ever.
    const LEAST_RADIUS: f32 = 0.01;

    pub fn new(flags: &PlayerFlags, space: &ModelFlags) -> Result<Self> {
        let (metre, up) = (space.options().units.metres().recip() as f32, space.up());
        let (radius, height) = (flags.radius.unwrap_or(0.3 * metre), flags.height.unwrap_or(1.8 * metre));
        if height == 0.0 || !(Self::LEAST_RADIUS * height..=0.5 * height).contains(&radius) {
            return Err(Failure::new(format!(
                "--radius is {radius}, but must be from a hundredth to half of --height, {height}"
            )));
        }
        let step = flags.step.unwrap_or(0.2 * height);
        let character = Character::new(up, SCENERY)?.with_max_slope(flags.slope.to_radians()).with_step_height(step);
        Ok(Self { radius, height, step, up, metre, shape: Shape::capsule(height, radius)?, character })
    }

    /// The turn that stands its capsule upright.
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_arc(Vec3::Y, self.up)
    }

    /// The level direction at so many turns from X.
    pub fn heading(&self, turns: f32) -> Vec3 {
        let (sine, cosine) = (turns * std::f32::consts::TAU).sin_cos();
        Vec3::X * cosine + self.up.cross(Vec3::X) * sine
    }

    /// The part of a vector across `up`.
    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector * (Vec3::ONE - self.up)
    }

    /// From its feet to its centre.
    pub fn half(&self) -> Vec3 {
        self.up * (0.5 * self.height)
    }

    pub fn gravity(&self) -> f32 {
        9.81 * self.metre
    }
}
