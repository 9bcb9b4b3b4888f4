//! A room full of every kind of shape, and someone to wander through it.

use fastrand::Rng;

use super::*;

/// A closed room, 16 wide and 8 high, with things strewn over its floor.
pub fn junkyard<D: Terrain>(rng: &mut Rng) -> Vec<Collider<D>> {
    let floor: Vec<_> = (-16..=16).map(|x| [x as f32 * 0.5, -rng.f32() * 0.4]).collect();
    let mut scenery = vec![D::ground(&floor), D::ground(&[[-8.0, -1.0], [-8.0, 8.0], [8.0, 8.0], [8.0, -1.0]])];
    for z in [-3.0, 3.0].into_iter().filter(|_| D::AXES == 3) {
        let along_z = |z| D::Vector::unit(2) * z;
        scenery.push(Collider::new(D::block(D::xy(20.0, 20.0) + along_z(0.01)), SCENERY).with_position(along_z(z)));
    }
    for thing in 0..if D::AXES == 3 { 70 } else { 12 } {
        let corners: Vec<_> = (0..4).map(|_| [rng.f32() - 0.5, rng.f32() - 0.5]).collect();
        let thin = D::Vector::from_fn(|axis| [1.5, 1.5, 0.03][axis]);
        let collider = match thing % 3 {
            0 => Collider::new(D::strip(&corners), SCENERY).with_scale(thin),
            _ => Collider::new(D::any_shape(rng), SCENERY),
        };
        let place = D::any_vector(rng, -1.0, 1.0) * D::Vector::from_fn(|axis| [8.0, 1.5, 3.0][axis]) + D::xy(0.0, 1.0);
        scenery.push(collider.with_position(place).with_rotation(D::any_rotation(rng)));
    }
    scenery
}

/// Someone who walks, turns, jumps and dashes at random.
#[derive(Clone)]
pub struct Wanderer<D: Terrain> {
    rng: Rng,
    heading: D::Vector,
    rise: f32,
}

impl<D: Terrain> Wanderer<D> {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), heading: D::x(0.05), rise: 0.0 }
    }

    pub fn wish(&mut self) -> D::Vector {
        if self.rng.u32(..25) == 0 {
            self.heading = D::any_vector(&mut self.rng, -0.1, 0.1);
            self.heading[1] = 0.0;
        }
        self.rise -= 0.004;
        self.heading * if self.rng.u32(..40) == 0 { 30.0 } else { 1.0 } + D::xy(0.0, self.rise)
    }

    pub fn react(&mut self, moved: &Movement<D>) {
        let jumps = moved.ground.is_some() && self.rng.u32(..20) == 0;
        self.rise = if jumps { 0.14 } else { moved.clip_velocity(D::xy(0.0, self.rise))[1] };
    }
}
