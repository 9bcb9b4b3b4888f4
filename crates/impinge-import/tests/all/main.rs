//! Tests through the public interface, in one binary.
#![cfg(all(feature = "fbx", feature = "obj", feature = "gltf", feature = "stl"))]

mod as_saved;
mod bad_files;
mod formats;
mod gltf;
mod limits;
mod links;
mod options;
mod samples;
