//! Long scripted games whose every result goes into a hash. The platform check and the fuzzers compile this too.
//!
//! The script itself must give the same bits everywhere, so it has its own random numbers, and uses no trigonometry
//! and no quaternion products.

mod digest;
mod play;
mod stage;

pub use digest::Digest;
use impinge::d2::D2;
use impinge::d3::D3;
pub use play::Play;
pub use stage::{Dice, Stage};

const FRAMES: usize = 400;

/// The hash of a 2D and a 3D game at the origin, and of two more far from it.
pub fn golden_hash() -> u64 {
    fn add<D: Stage>(digest: &mut Digest, seed: u64, corner: f32) {
        let mut play = Play::<D>::new(seed, corner);
        (0..FRAMES * Play::<D>::STEPS_A_FRAME).for_each(|_| play.step(digest));
    }
    let mut digest = Digest::default();
    for (seed, corner) in [(1, 0.0), (2, 3000.0)] {
        add::<D2>(&mut digest, seed, corner);
        add::<D3>(&mut digest, seed, corner);
    }
    digest.0
}
