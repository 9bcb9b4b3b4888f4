//! All that follows from a character's shape and settings. Most of a game's characters share it, so a thread keeps the
//! latest.

use super::Character;
use super::figure::Figure;
use super::sheets::Gauge;
use super::skin::Skin;
use super::steer::Slopes;
use super::walker::Gait;
use crate::Dim;
use crate::convex::{DVec3, across, larger, lift, smaller};
use crate::frame::Frame;
use crate::shape::{Form, Placed};
use crate::space::Vector;
use crate::tolerance::character::{LEAST_SKIN, SKIN_PER_SIZE};

/// The default lengths, as shares of the collider's height.
const STEP: f64 = 0.2;
const SNAP: f64 = 0.25;
const SKIN: f64 = 0.002;
const MOST_SKIN: f64 = 0.1;

pub struct Outfit<'w> {
    pub figure: Figure<'w>,
    pub gauge: Gauge,
    pub gait: Gait,
    pub least_skin: f64,
    least_pace: f64,
}

impl<'w> Outfit<'w> {
    #[inline(always)]
    fn new<D: Dim>(character: &Character<D>, figure: Figure<'w>, bearings: &mut Bearings) -> Self {
        let Bearings { slopes, sideways: [right, ahead], .. } = *bearings.of(lift(character.up), character.max_slope);
        let extent = figure.extent(slopes.up);
        let height = if extent > 0.0 { extent } else { 2.0 * figure.size() };
        let length = |setting: Option<f32>, share: f64| setting.map_or(share * height, f64::from);
        let skin = smaller(length(character.skin, SKIN), MOST_SKIN * height);
        let least_skin = larger(larger(skin, SKIN_PER_SIZE * figure.size()), LEAST_SKIN);

        let depth = if D::AXES == 3 { figure.extent(ahead) } else { f64::INFINITY };
        let pace = 0.125 * larger(smaller(figure.extent(right), depth), 0.25 * height);
        let (step, snap) = (length(character.step_height, STEP), length(character.snap_distance, SNAP));
        let (gait, gauge) = (Gait { slopes, step, snap, height, pace }, Gauge::new(figure.body, least_skin));
        Self { figure, gauge, gait, least_skin, least_pace: pace }
    }

    #[inline(always)]
    fn start_at(&mut self, centre: DVec3) -> &Self {
        self.figure.convex.centre = centre;
        self.gait.pace = larger(self.least_pace, 8.0 * Skin::at(centre, self.least_skin).width);
        self
    }
}

/// The latest outfit for a ball, a capsule or a box.
#[derive(Default)]
pub struct Wardrobe {
    latest: Option<(Order, Outfit<'static>)>,
    bearings: Bearings,
}

impl Wardrobe {
    /// One that borrows from its shape cannot be kept, and is made in `unkept`.
    #[inline(always)]
    pub fn outfit<'a, 'w: 'a, D: Dim>(
        &'a mut self,
        character: &Character<D>,
        placed: &Placed<'w, D>,
        unkept: &'a mut Option<Outfit<'w>>,
    ) -> &'a Outfit<'w> {
        let Some(order) = Order::of(character, placed) else { return self.make_unkept(character, placed, unkept) };
        if !self.latest.as_ref().is_some_and(|(latest, _)| latest.is(&order)) {
            self.make(character, placed, order);
        }
        self.latest.as_mut().expect("it has just been made").1.start_at(lift(placed.frame.origin))
    }

    #[inline(never)]
    fn make<D: Dim>(&mut self, character: &Character<D>, placed: &Placed<D>, order: Order) {
        let frame = Frame { origin: D::Vector::ZERO, basis: telling_axes(placed), ..placed.frame };
        let figure = Figure::new(&Placed { frame, ..*placed }).unborrowed();
        self.latest = Some((order, Outfit::new(character, figure, &mut self.bearings)));
    }

    #[inline(never)]
    fn make_unkept<'a, 'w, D: Dim>(
        &mut self,
        character: &Character<D>,
        placed: &Placed<'w, D>,
        unkept: &'a mut Option<Outfit<'w>>,
    ) -> &'a Outfit<'w> {
        let outfit = unkept.insert(Outfit::new(character, Figure::new(placed), &mut self.bearings));
        outfit.start_at(outfit.figure.convex.centre)
    }
}

/// The shape's axes, unless it is the same whichever way it faces, as a ball or an upright capsule is.
#[inline(always)]
fn telling_axes<D: Dim>(placed: &Placed<D>) -> D::Axes<D::Vector> {
    match placed.shape.0 {
        Form::Ball { .. } => D::axes(D::Vector::unit),
        Form::Capsule { .. } if placed.frame.basis[1] == D::Vector::unit(1) => D::axes(D::Vector::unit),
        _ => placed.frame.basis,
    }
}

/// All that an outfit is made from, bit for bit.
struct Order([f32; 24]);

impl Order {
    #[inline(always)]
    fn of<D: Dim>(character: &Character<D>, placed: &Placed<D>) -> Option<Self> {
        const UNUSED: f32 = -1.0;
        let spatial = |vector: D::Vector| [vector[0], vector[1], if D::AXES == 3 { vector[2] } else { f32::NAN }];
        let sizes = match placed.shape.0 {
            Form::Ball { radius } => [radius, UNUSED, UNUSED],
            Form::Capsule { half_height, radius } => [radius, half_height, UNUSED],
            Form::Box { half } => spatial(half),
            _ => return None,
        };
        let axes = telling_axes(placed);
        let [x, y, z, scale, up] = [axes[0], axes[1], axes[D::AXES - 1], placed.frame.scale, character.up].map(spatial);
        let lengths = [character.step_height, character.snap_distance, character.skin].map(|it| it.unwrap_or(UNUSED));
        Some(Self(bytemuck::cast([sizes, x, y, z, scale, up, lengths, [character.max_slope; 3]])))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        same_bits(&self.0, &other.0)
    }
}

/// Compares without a call or a branch.
#[inline(always)]
pub fn same_bits<T: bytemuck::Pod>(one: &T, other: &T) -> bool {
    let [one, other] = [one, other].map(|value| bytemuck::cast_slice::<u8, u32>(bytemuck::bytes_of(value)));
    one.iter().zip(other).fold(0, |differing, (one, other)| differing | one ^ other) == 0
}

/// What follows from `up` and the slope limit alone, which stay the same while a character turns.
struct Bearings {
    settings: [f64; 4],
    slopes: Slopes,
    /// Two directions across `up`.
    sideways: [DVec3; 2],
}

impl Default for Bearings {
    fn default() -> Self {
        Self::new(DVec3::Y, 0.0)
    }
}

impl Bearings {
    #[cold]
    fn new(up: DVec3, max_slope: f32) -> Self {
        let slopes = Slopes::new(up, max_slope);
        let right = across(slopes.up);
        Self { settings: up.extend(max_slope.into()).to_array(), slopes, sideways: [right, slopes.up.cross(right)] }
    }

    #[inline(always)]
    fn of(&mut self, up: DVec3, max_slope: f32) -> &Self {
        if !same_bits(&self.settings, &up.extend(max_slope.into()).to_array()) {
            *self = Self::new(up, max_slope);
        }
        self
    }
}
