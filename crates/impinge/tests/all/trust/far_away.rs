//! How exact answers are far from the origin.

use impinge::d3::{self, D3, Vec3};

use super::MESH;
use super::script::{Dice, Stage};

/// The figures in docs/limits.md. `--nocapture` prints them.
#[test]
fn errors_stay_within_the_spacing_of_floats_far_from_the_origin() {
    let (ball, mut dice) = (d3::Shape::sphere(0.5).unwrap(), Dice(1));
    let floor = D3::shape(MESH, &mut || 2.0).unwrap();
    for distance in [1.0_f32, 100.0, 1e3, 1e4, 1e5, 1e6] {
        let (spacing, mut worst) = (f64::from(distance.next_up() - distance), [0.0_f64; 4]);
        for _ in 0..500 {
            let centre = Vec3::splat(distance) + dice.vector::<Vec3>(0.0, 0.1);
            let from = centre + dice.vector::<Vec3>(2.0, 3.0);
            let [target, mover, ground] = [ball.at(centre), ball.at(from), floor.at(centre)].map(Result::unwrap);
            let apart = from.as_dvec3() - centre.as_dvec3();
            let hit = target.cast_ray(d3::Ray::between(from, centre).unwrap()).unwrap();
            let landing = mover.cast(Vec3::NEG_Y * 5.0, &ground).unwrap().unwrap();
            let sunk = |depth: f32| d3::Shape::sphere(apart.length() as f32 - 0.5 + depth).unwrap();
            let mut depths = (0..200).map(|step| 1e-8 * 1.1_f32.powi(step));
            let errors = [
                f64::from(hit.distance) - (apart.length() - 0.5),
                f64::from(landing.distance) - (apart.y - 1.0),
                (hit.point.as_dvec3() - centre.as_dvec3()).length() - 0.5,
                depths.find(|&depth| sunk(depth).at(from).unwrap().overlaps(&target)).unwrap().into(),
            ];
            worst = std::array::from_fn(|which| worst[which].max(errors[which].abs()));
        }
        println!(
            "at {distance}: spacing {spacing:.1e}; ray, cast, point, least overlap {:?}",
            worst.map(|error| format!("{error:.1e}"))
        );
        assert!(worst.iter().all(|&error| error < 3.0 * spacing + 1e-5), "{worst:?} at {distance}");
    }
}
