//! A saved 2D world and character, and then 3D ones. Whatever loads must save again, and must play on.
#![no_main]

use impinge::d2::D2;
use impinge::d3::D3;
use impinge::generic::{Character, Vector, World};
use impinge_fuzz::calls::play;
use impinge_fuzz::script::Stage;

/// Returns the bytes that are left.
fn load<D: Stage>(bytes: &[u8]) -> Option<&[u8]> {
    let ((world, character), rest) = postcard::take_from_bytes::<(World<D>, Character<D>)>(bytes).ok()?;
    let saved = postcard::to_allocvec(&world).unwrap();
    assert!(postcard::to_allocvec(&postcard::from_bytes::<World<D>>(&saved).unwrap()).unwrap() == saved);
    for (id, _) in world.iter() {
        drop(character.compute(&world, id, D::Vector::ONE));
    }
    play(world, bytes[..bytes.len() - rest.len()].rchunks(48).next()?);
    Some(rest)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    load::<D3>(load::<D2>(bytes).unwrap_or(bytes));
});
