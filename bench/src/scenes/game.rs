//! Scenes that move.

use std::sync::Arc;

use impinge::glam::{Quat, Vec3};
use interface::{Frame, LAYERS, Pose, Purpose, Rotation, Scene};

use super::draft::{Draft, Form, Random, turned};
use super::meshes::Surface;
use super::shapes;

/// Bodies of one sort. A scene lists its moving crowds first.
#[derive(Clone, Copy)]
pub struct Crowd {
    pub count: usize,
    /// Its members take turns at so many layers, from `layer` on.
    pub layer: u32,
    pub layers: u32,
    pub forms: &'static [Form],
    pub size: fn(&mut Random) -> f32,
    /// The least and the most, in a frame.
    pub speed: [f32; 2],
    pub is_rotated: bool,
    pub is_swept: bool,
}

impl Crowd {
    /// Upright rects in two dimensions; boxes, spheres and capsules turned any way in three.
    pub fn new(dimensions: u32, count: usize) -> Self {
        let (forms, is_rotated) = if dimensions == 2 { (&[Form::BOX][..], false) } else { (Form::COMMON, true) };
        Self {
            count,
            layer: 0,
            layers: 1,
            forms,
            size: Random::usual_size,
            speed: [0.0, 0.1],
            is_rotated,
            is_swept: false,
        }
    }

    pub fn on(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    pub fn still(self) -> Self {
        Self { speed: [0.0; 2], ..self }
    }
}

/// How many of the first crowd go elsewhere in each frame.
#[derive(Clone, Copy, Default)]
pub enum Churn {
    #[default]
    None,
    Jumps(usize),
    Respawns(usize),
}

#[derive(Default)]
pub struct Setting<'a> {
    pub dimensions: u32,
    pub extent: Vec3,
    pub crowds: Vec<Crowd>,
    /// The pairs of layers that meet. If there are none, all do.
    pub meetings: Vec<[u32; 2]>,
    pub churn: Churn,
    pub turning: bool,
    /// Movers keep to so many small squares or cubes.
    pub clusters: usize,
    /// Movers keep near this mesh, which is on layer 1.
    pub level: Option<&'a interface::Shape>,
    /// A tile map fills the extent, on layer 1.
    pub tiles: bool,
}

pub struct Game {
    pub scene: Arc<Scene>,
    random: Random,
    velocities: Vec<Vec3>,
    /// Movers bounce inside a box of this size, which starts at their home if they have one.
    room: Vec3,
    homes: Vec<Vec3>,
    churn: Churn,
    first_crowd: u32,
}

impl Setting<'_> {
    /// One crowd in a square or cube with a side of twice the root of its count.
    pub fn swarm(dimensions: u32, count: usize) -> Self {
        let extent = Vec3::splat(2.0 * (count as f32).powf(1.0 / dimensions as f32));
        Self { dimensions, extent, crowds: vec![Crowd::new(dimensions, count)], ..Self::default() }
    }

    pub fn game(&self, seed: u64) -> Game {
        let mut draft = Draft::new(self.dimensions, seed);
        let clusters: Vec<_> = (0..self.clusters).map(|_| draft.random.point(self.extent)).collect();
        let surface = self.level.map(Surface::new);
        let room = match self.clusters {
            0 => surface.as_ref().map_or(self.extent, |_| Vec3::splat(4.0)),
            // Twice as dense as a swarm.
            count => {
                Vec3::splat(2.0 * (self.crowds[0].count as f32 / count as f32 / 2.0).powf(1.0 / self.dimensions as f32))
            }
        };
        let (mut velocities, mut homes) = (Vec::new(), Vec::new());
        for (crowd, member) in self.crowds.iter().flat_map(|crowd| (0..crowd.count).map(move |member| (crowd, member)))
        {
            let random = &mut draft.random;
            let home = surface.as_ref().map(|surface| surface.point(random).0 - room * 0.5);
            let home = home.or_else(|| random.source.choice(&clusters).copied());
            homes.extend(home);
            velocities.extend((crowd.speed[1] > 0.0).then(|| random.offset(crowd.speed[0], crowd.speed[1])));
            let position = (home.unwrap_or_default() + random.point(room)).into();
            let rotation = if crowd.is_rotated { random.rotation() } else { Rotation::default() };
            let shape = random.shape(crowd.forms[member % crowd.forms.len()], crowd.size);
            let body = draft.add(shape, Pose { position, rotation });
            (body.layer, body.swept) = (crowd.layer + member as u32 % crowd.layers, crowd.is_swept);
        }
        let tiles = self.tiles.then(|| shapes::tiles(&mut draft, self.extent.x as u32));
        if let Some(scenery) = tiles.or_else(|| self.level.cloned()) {
            draft.add(scenery, Pose::default()).layer = 1;
        }

        let mut meets = [if self.meetings.is_empty() { !0 } else { 0 }; LAYERS];
        for &[a, b] in &self.meetings {
            meets[a as usize] |= 1 << b;
            meets[b as usize] |= 1 << a;
        }
        let (random, movers) = (draft.random.clone(), velocities.len() as u32);
        let scene = Arc::new(Scene { meets, movers, turning: self.turning, ..draft.finish(Purpose::Frames) });
        Game { scene, random, velocities, room, homes, churn: self.churn, first_crowd: self.crowds[0].count as u32 }
    }
}

/// A game under way. Every play of a game has the same frames.
pub struct Play<'a> {
    game: &'a Game,
    random: Random,
    velocities: Vec<Vec3>,
    frame: Frame,
    has_begun: bool,
}

impl Game {
    pub fn play(&self) -> Play<'_> {
        let poses = self.scene.bodies[..self.velocities.len()].iter().map(|body| body.pose);
        let rotations = poses.clone().filter(|_| self.scene.turning).map(|pose| pose.rotation).collect();
        let frame = Frame { positions: poses.map(|pose| pose.position).collect(), rotations, ..Frame::default() };
        Play { game: self, random: self.random.clone(), velocities: self.velocities.clone(), frame, has_begun: false }
    }
}

impl Play<'_> {
    /// The first frame leaves everything where it was inserted.
    pub fn next_frame(&mut self) -> &Frame {
        if std::mem::replace(&mut self.has_begun, true) {
            self.advance();
            self.churn();
        }
        &self.frame
    }

    fn advance(&mut self) {
        for (mover, (position, velocity)) in self.frame.positions.iter_mut().zip(&mut self.velocities).enumerate() {
            let next = Vec3::from(*position) + *velocity - self.game.homes.get(mover).copied().unwrap_or_default();
            *velocity = Vec3::select(next.cmplt(Vec3::ZERO) | next.cmpgt(self.game.room), -*velocity, *velocity);
            *position = (Vec3::from(*position) + *velocity).into();
        }
        for (rotation, spin) in self.frame.rotations.iter_mut().zip(&self.game.velocities) {
            *rotation = if self.game.scene.dimensions == 2 {
                turned(rotation.angle + spin.x)
            } else {
                let quaternion = Quat::from_scaled_axis(*spin) * Quat::from_array(rotation.quaternion);
                Rotation { quaternion: quaternion.normalize().into(), angle: 0.0 }
            };
        }
    }

    fn churn(&mut self) {
        let (Churn::Jumps(count) | Churn::Respawns(count)) = self.game.churn else { return };
        let mut chosen = self.random.source.choose_multiple(0..self.game.first_crowd, count);
        chosen.sort_unstable();
        for &mover in &chosen {
            self.frame.positions[mover as usize] = self.random.point(self.game.room).into();
        }
        if matches!(self.game.churn, Churn::Respawns(_)) {
            self.frame.respawned = chosen.into_iter().collect();
        }
    }
}
