//! What the targets share. The script and the calls are the library's own tests.
#![warn(missing_docs)]

#[path = "../../crates/impinge/tests/all/trust/calls.rs"]
pub mod calls;
#[path = "../../crates/impinge/tests/all/trust/script/mod.rs"]
pub mod script;

use impinge::d3::{Ray, Shape, Vec3};

/// Whatever has been accepted must answer queries.
pub fn question(shape: &Shape) {
    let (placed, ball) = (shape.at(Vec3::ZERO).unwrap(), Shape::sphere(0.5).unwrap());
    let middle = placed.bounds().centre().clamp(Vec3::splat(-1e8), Vec3::splat(1e8));
    let (above, down) = (middle + Vec3::Y, Vec3::new(0.1, -2.0, 0.2));
    placed.cast_ray_all(Ray::new(above, down, f32::INFINITY).unwrap(), &mut Vec::new());
    ball.at(above).unwrap().cast(down, &placed).unwrap();
    ball.at(middle).unwrap().contact(&placed);
    let nearest = placed.closest_point(above, f32::INFINITY).unwrap().expect("a shape has a nearest point");
    assert!(nearest.point.is_finite() && nearest.normal.is_finite(), "{nearest:?}");
}
