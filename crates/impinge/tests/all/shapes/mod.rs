//! Shapes against each other, with no world.

mod contacts;
mod hulls;
mod lattice;
mod making;
mod oracle;
mod pairs;
mod sliding;
mod slivers;
mod tiles;
mod trial;
mod zoo;

use impinge::generic::Vector;

const NEAR: f32 = 1e-4;

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    crate::kit::assert_near!(found, expected, NEAR);
}

#[track_caller]
fn assert_at<V: Vector>(found: V, expected: impl Into<V>) {
    let expected = expected.into();
    assert!((found - expected).length() <= NEAR, "{found:?} is not {expected:?}");
}
