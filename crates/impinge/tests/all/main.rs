//! Tests through the public interface, in one binary.

mod character;
mod kit;
mod merge;
mod shapes;
mod trust;
mod world;
