//! Tests through the public interface, in one binary.

mod character;
mod merge;
mod shapes;
mod trust;
mod world;
