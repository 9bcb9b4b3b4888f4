//! Where one edge lies under another.

use crate::space::{Vector, least, most};
use crate::tolerance;

/// Both ends of the stretch of an edge that is under another, looking along `normal`, and the heights there, the lower
/// first. The heights are infinite if there is no such stretch.
///
/// An edge is its start and the way to its end. `level` is the unit direction across the normal in which they run.
#[inline(always)]
pub fn shared_stretch<V: Vector>([[a, along_a], [b, along_b]]: [[V; 2]; 2], normal: V, level: V) -> [(V, f32); 2] {
    let (run_a, run_b, from) = (along_a.dot(level), along_b.dot(level), (b - a).dot(level));
    let low = most(least(run_a, 0.0), from + least(run_b, 0.0));
    let high = least(most(run_a, 0.0), from + most(run_b, 0.0));
    let (slope_a, slope_b) = (along_a.dot(normal) / run_a, along_b.dot(normal) / run_b);
    // An edge that stands on end has only its lower end, which is the gap's own point.
    let steepness = most(slope_a.abs(), slope_b.abs()) * tolerance::ALONGSIDE as f32;
    let is_shared = least(high - low, 1.0 - steepness) > 0.0;
    let (places, first) = ([low, high], usize::from(slope_b < slope_a));
    let end = |place: f32| {
        let height = (b - a).dot(normal) + (place - from) * slope_b - place * slope_a;
        (a + along_a * (place / run_a), [f32::INFINITY, height][usize::from(is_shared)])
    };
    [end(places[first]), end(places[1 - first])]
}
