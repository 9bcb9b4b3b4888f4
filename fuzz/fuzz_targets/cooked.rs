//! Cooked files. The checksum is put right, or no changed file would get past it.
#![no_main]

use impinge::d3::Cooked;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((body, _)) = bytes.split_last_chunk::<4>() else { return };
    let Ok(cooked) = Cooked::from_bytes(&[body, &crc32fast::hash(body).to_le_bytes()].concat()) else { return };
    let again = Cooked::from_bytes(&cooked.to_bytes()).unwrap();
    assert_eq!(again.mesh().to_data(), cooked.mesh().to_data());
    cooked.mesh().open_edges();
    if let Ok(shape) = cooked.shape() {
        impinge_fuzz::question(&shape);
    }
});
