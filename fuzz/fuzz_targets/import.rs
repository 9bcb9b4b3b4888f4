//! Model files, each read as every format.
#![no_main]

use impinge_import::{Options, load_bytes};

// The importer turns a panic in another crate's parser into an error, so only those that get out of it count.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |bytes: &[u8]| {
    let mut options = Options::default();
    options.limits.max_decoded_bytes = 1 << 26;
    options.limits.max_triangles = 100_000;
    for name in ["model.fbx", "model.obj", "model.gltf", "model.stl"] {
        match load_bytes(name, bytes, &options).and_then(|model| model.merge()) {
            Ok(merged) => merged.validate().unwrap(),
            Err(error) => assert!(error.to_string().contains(name)),
        }
    }
});
