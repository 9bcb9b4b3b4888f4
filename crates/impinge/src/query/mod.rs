//! Every query between two shapes.

mod answers;

pub use answers::{Contact, ContactPoint, Separation};
