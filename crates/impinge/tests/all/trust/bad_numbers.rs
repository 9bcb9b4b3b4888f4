//! NaN, infinity, huge, tiny, zero and negative numbers, and stale ids, get an error or a right answer.

use impinge::d2::D2;
use impinge::d3::D3;
use impinge::generic::{Character, Collider, Pose, Ray, Vector};
use impinge::{Layer, LayerMask};

use super::calls::{ODD_NUMBERS, empty_world, play};
use super::script::{Dice, Stage};
use super::{HEIGHT_FIELD, MESH};

/// One tape in four has no odd numbers, and the others up to an eighth.
fn tape(seed: u64) -> Vec<u8> {
    let mut dice = Dice(seed);
    let oddness = [0, 4, 12, 32][seed as usize % 4];
    (0..900).map(|_| if dice.below(256) < oddness { 224 + dice.below(32) } else { dice.below(224) } as u8).collect()
}

fn play_tapes(seeds: std::ops::Range<u64>) {
    let (mut refusals, mut failures) = (0, Vec::new());
    for seed in seeds {
        for (axes, run) in [
            (2, (|tape| play::<D2>(empty_world(), tape)) as fn(&[u8]) -> usize),
            (3, |tape| play::<D3>(empty_world(), tape)),
        ] {
            match std::panic::catch_unwind(|| run(&tape(seed))) {
                Ok(count) => refusals += count,
                Err(_) => failures.push(format!("seed {seed} in {axes}D")),
            }
        }
    }
    assert!(failures.is_empty() && refusals > 0, "{failures:?}");
}

#[test]
fn random_calls_with_odd_numbers_agree_with_the_double_loop() {
    play_tapes(0..400);
}

#[test]
#[ignore = "the long form"]
fn many_random_calls_with_odd_numbers_agree_with_the_double_loop() {
    play_tapes(400..40_000);
}

#[test]
fn a_height_field_that_is_scaled_unevenly_ends_at_its_border() {
    let field = D3::shape(HEIGHT_FIELD, &mut || 1.0).unwrap();
    let field = field.at([0.0; 3]).unwrap().with_scale([1000.0, 0.001, 1000.0]).unwrap();
    let hits_at = |x: f32| field.cast_ray_any(Ray::new([x, 100.0, 100.0], [0.0, -1.0, 0.0], 200.0).unwrap());
    assert_eq!([-0.01, 0.0, 3000.0, 3000.01].map(hits_at), [false, true, true, false]);
}

#[test]
fn a_mesh_of_any_size_has_a_nearest_point_with_a_normal() {
    for exponent in 0..44 {
        let size = 0.1_f64.powi(exponent) as f32;
        for height in [size, 1.0] {
            let mut numbers = [size].into_iter();
            let mesh = D3::shape(MESH, &mut || numbers.next().unwrap_or(height)).unwrap();
            let hit = mesh.at([0.0; 3]).unwrap().closest_point([-3.0, 0.0, -4.0], f32::INFINITY).unwrap().unwrap();
            let is_right = (hit.distance - 5.0).abs() < 0.01 && hit.normal.distance([-0.6, 0.0, -0.8].into()) < 0.1;
            assert!(is_right, "{size} by {height}: {hit:?}");
        }
    }
}

/// Random calls show that what is accepted is answered well. This shows that what is not a number is never accepted.
#[test]
fn numbers_past_the_limits_are_refused_wherever_they_stand() {
    fn run<D: Stage>(bad: f32) {
        for kind in 0..D::KINDS {
            let mut count = 0;
            let counting = &mut || (count += 1, 1.0).1;
            D::shape(kind, counting).unwrap();
            for place in 0..count {
                let mut numbers = (0..).map(|at| if at == place { bad } else { 1.0 });
                let is_refused = D::shape(kind, &mut || numbers.next().unwrap()).is_err();
                // A compound's numbers include angles, which may be of any size.
                assert!(
                    is_refused || (kind == D::KINDS - 1 && bad.is_finite()),
                    "{bad} as number {place} of kind {kind}"
                );
            }
        }
        let (mut world, shape, all) = (empty_world::<D>(), D::block(D::Vector::ONE), LayerMask::ALL);
        let id = world.insert(Collider::new(shape.clone(), Layer::new(0))).unwrap();
        let (good, vector, here) = (D::Vector::ONE, D::Vector::splat(bad), Pose::IDENTITY);
        let (placed, character) = (shape.at(here).unwrap(), Character::<D>::new(good, all).unwrap());
        let (there, reach) = (Pose::at(vector), -bad.abs());
        // It cannot refuse, but it must return.
        character.compute(&world, id, good).unwrap().clip_velocity(vector);
        let results = [
            shape.at(there).map(drop),
            placed.with_scale(vector).map(drop),
            placed.cast(vector, &placed).map(drop),
            placed.contains(vector).map(drop),
            placed.closest_point(vector, 1.0).map(drop),
            placed.closest_point(good, reach).map(drop),
            placed.distance(&placed, reach).map(drop),
            Ray::<D>::new(vector, good, 1.0).map(drop),
            Ray::<D>::new(good, vector * bad, 1.0).map(drop),
            Ray::<D>::new(good, good, reach).map(drop),
            Ray::<D>::between(good, vector).map(drop),
            world.distance(id, id, reach).map(drop),
            world.interpolated(&world, bad).map(drop),
            world.closest_to_shape(&shape, here, reach, all).map(drop),
            world.cast_shape_all(&shape, there, good, all, &mut Vec::new()),
            world.cast_shapes(&shape, &[(here, good), (here, vector)], all, &mut Vec::new()),
            world.closest_points(&[good, vector], 1.0, all, &mut Vec::new()),
            world.overlaps_any_each(&shape, &[here, there], all, &mut Vec::new()),
            world.overlaps_each(&shape, &[here, there], all, &mut Vec::new()),
            world.containing_each(&[good, vector], all, &mut Vec::new()),
            character.compute(&world, id, vector).map(drop),
            Character::<D>::new(vector, all).map(drop),
            Character::move_crowd(&mut [character], &mut world, &[(id, vector)], &mut Vec::new()),
        ];
        results.iter().enumerate().for_each(|(call, result)| assert!(result.is_err(), "{bad} in call {call}"));
    }
    for bad in ODD_NUMBERS[..3].iter().flat_map(|&bad| [bad, -bad]) {
        run::<D2>(bad);
        run::<D3>(bad);
    }
}
