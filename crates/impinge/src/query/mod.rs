//! Every query between two shapes: the convex routines, run on the pairs of pieces that one walker finds.

mod aligned;
mod answers;
mod contact;
mod distance;
mod outline;
mod overlap;
mod pair_contact;
mod piece;
mod point;
mod pressed;
mod ray;
mod seams;
mod shell;
mod simple;
mod spread;
mod sweep;
mod walk;

pub use answers::{Contact, ContactPoint, Separation};
pub use distance::distance;
pub use outline::outline;
pub use overlap::overlaps;
pub use pair_contact::contact;
pub use piece::{Label, Piece, axes_of, keep_nearest, nearest_first, to_local, to_world};
pub use point::{closest_point, contains};
pub use ray::{cast_ray, cast_ray_any, each_ray_hit};
pub use seams::Seams;
pub use simple::{by_kind, in_order};
pub use sweep::sweep;
pub use walk::{Leaf, LocalSearch, Scope};
