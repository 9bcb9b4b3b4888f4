//! Convex shapes.

pub mod wide_segments;
