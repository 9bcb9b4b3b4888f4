//! Shapes against each other, with no world.

pub mod contacts;
mod hulls;
mod lattice;
mod making;
mod oracle;
mod pairs;
mod sliding;
mod slivers;
mod tiles;
mod zoo;

use impinge::generic::Vector;

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-4, "{found} is not {expected}");
}

#[track_caller]
fn assert_at<V: Vector>(found: V, expected: impl Into<V>) {
    let expected = expected.into();
    assert!((found - expected).length() <= 1e-4, "{found:?} is not {expected:?}");
}
