//! Sequences of calls, against the double loop.
#![no_main]

use impinge::d2::D2;
use impinge::d3::D3;
use impinge_fuzz::calls::{empty_world, play};

libfuzzer_sys::fuzz_target!(|tape: &[u8]| {
    play::<D2>(empty_world(), tape);
    play::<D3>(empty_world(), tape);
});
