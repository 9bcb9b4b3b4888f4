//! Tests through the public interface, in one binary.

mod merge;
mod shapes;
mod world;
