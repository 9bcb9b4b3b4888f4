//! Characters, in both dimensions. Y is up and the rate is 60 Hz unless a test says otherwise.

mod bad_input;
mod crowds;
mod junkyard;
mod kept;
mod leaps;
mod movers;
mod one_way;
mod rig;
mod slopes;
mod steps;
mod terrain;
mod walls;
mod wandering;

use impinge::generic::{Character, Collider, Movement, Pose, Shape, Vector};
use impinge::{Events, Layer};
use rig::Rig;
use terrain::Terrain;

use crate::kit::{Kit, assert_near, in_both};

pub const SCENERY: Layer = Layer::new(0);
pub const PLAYER: Layer = Layer::new(1);

/// The default skin of a character 1.8 tall, and a little for rounding.
pub const SKIN: f32 = 0.0042;
/// The fall of one frame, for tests that keep no velocity.
pub const FALL: f32 = -0.05;
