//! Bullets that cannot tunnel.

use fastrand::Rng;
use impinge::generic::{Collider, Pose, Vector};
use impinge::{ColliderId, LayerMatrix};

use super::{A, B, C, Kit, Scene, all_layers, in_both};

/// A bullet of radius 0.05 at the origin, and a wall from 4.9 to 5.1.
fn firing_range<D: Kit>() -> (Scene<D>, ColliderId, ColliderId) {
    let mut scene = Scene::<D>::new(LayerMatrix::none().with(A, B).with(A, C));
    let wall = scene.add(D::block(D::Vector::splat(4.0) - D::x(3.8)), B, 5.0);
    let bullet = scene.world.insert(Collider::new(D::ball(0.05), A).swept()).unwrap();
    assert_eq!(scene.step(), [0, 0, 0]);
    (scene, bullet, wall)
}

/// The least distance from the origin's box to a straight path, in f64.
fn distance_to_path(half: &[f64], from: &[f64], to: &[f64], end: f64) -> f64 {
    let distance = |share: f64| {
        let outside = |axis: usize| ((from[axis] + (to[axis] - from[axis]) * share).abs() - half[axis]).max(0.0);
        (0..half.len()).map(|axis| outside(axis).powi(2)).sum::<f64>().sqrt()
    };
    let (mut low, mut high) = (0.0, end);
    for _ in 0..45 {
        let third = (high - low) / 3.0;
        if distance(low + third) <= distance(high - third) { high -= third } else { low += third }
    }
    distance(low)
}

in_both! {
    fn a_crossing_enters_with_its_impact_and_exits_next<D: Kit>() {
        for (wall_end, fraction) in [(5.0, 0.485), (-5.0, 0.2425)] {
            let (mut scene, bullet, wall) = firing_range::<D>();
            scene.world.set_position(wall, D::x(wall_end)).unwrap();
            assert_eq!(scene.move_and_step(bullet, 10.0), [1, 0, 0]);
            let impact = scene.events.entered().between(A, B).next().unwrap().impact.unwrap();
            assert!((impact.fraction - fraction).abs() < 1e-5, "{impact:?}");
            assert!((impact.point - D::x(10.0 * fraction + 0.05)).length() < 1e-4, "{impact:?}");
            assert!((impact.normal - D::x(-1.0)).length() < 1e-5, "{impact:?}");
            assert_eq!(scene.step(), [0, 0, 1]);
            assert_eq!(scene.step(), [0, 0, 0]);
        }
    }

    fn the_first_hit_is_the_wall_before_the_monster<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::none().with(A, B).with(A, C));
        let monster = scene.add(D::cube(1.0), C, 8.0);
        let bullet = scene.world.insert(Collider::new(D::ball(0.05), A).swept()).unwrap();
        let wall = scene.add(D::cube(0.2), B, 5.0);
        assert_eq!(scene.move_and_step(bullet, 10.0), [2, 0, 0]);
        let hits: Vec<_> = scene.events.entered().first_hits(A).map(|hit| (hit.a.id, hit.b.id)).collect();
        assert_eq!(hits, [(bullet, wall)]);
        assert!(scene.events.entered().first_hits_between(A, C).map(|hit| hit.b.id).eq([monster]));
    }

    fn a_resting_bullet_is_hit_by_a_passing_wall<D: Kit>() {
        let (mut scene, _, wall) = firing_range::<D>();
        (0..50).for_each(|_| assert_eq!(scene.step(), [0, 0, 0]));
        assert_eq!(scene.move_and_step(wall, -5.0), [1, 0, 0]);
    }

    fn crossing_back_is_a_new_enter<D: Kit>() {
        let (mut scene, bullet, _) = firing_range::<D>();
        assert_eq!(scene.move_and_step(bullet, 10.0), [1, 0, 0]);
        assert_eq!(scene.move_and_step(bullet, 0.0), [1, 0, 1]);
        assert_eq!(scene.move_and_step(bullet, 5.0), [1, 0, 1]);
        assert!(scene.events.entered().all(|pair| pair.impact.is_some()));
        assert_eq!(scene.step(), [0, 1, 0]);
        assert_eq!(scene.move_and_step(bullet, 10.0), [0, 0, 1], "an overlapping pair does not sweep");
    }

    fn only_moves_sweep<D: Kit>() {
        let (mut scene, bullet, _) = firing_range::<D>();
        scene.world.teleport(bullet, Pose::<D>::at(D::x(10.0))).unwrap();
        assert_eq!(scene.step(), [0, 0, 0]);
        scene.world.set_enabled(bullet, false).unwrap();
        scene.world.set_position(bullet, D::x(0.0)).unwrap();
        scene.world.set_enabled(bullet, true).unwrap();
        assert_eq!(scene.step(), [0, 0, 0]);
        scene.world.shift_origin(D::x(-20.0)).unwrap();
        assert_eq!(scene.step(), [0, 0, 0]);
        assert_eq!(scene.move_and_step(bullet, 24.85), [0, 0, 0], "touching is not overlapping");
        assert_eq!(scene.move_and_step(bullet, 30.0), [1, 0, 0]);
    }

    fn no_bullet_misses_a_thin_moving_target<D: Kit>() {
        let mut rng = Rng::with_seed(8);
        let mut scene = Scene::<D>::of_lone_layers();
        let exact = |vector: D::Vector| -> Vec<f64> { (0..D::AXES).map(|axis| f64::from(vector[axis])).collect() };
        let apart = |a, b| -> Vec<f64> { exact(a).iter().zip(exact(b)).map(|(a, b)| a - b).collect() };
        let mut hits = 0;
        for _ in 0..100_000_usize.div_ceil(64) {
            scene.world.clear();
            let shots: Vec<_> = all_layers().map(|layer| {
                let (radius, mut size) = (0.1_f32.powi(rng.i32(1..4)), D::any_vector(&mut rng, 0.5, 3.0));
                size[rng.usize(..D::AXES)] = if rng.bool() { 0.0 } else { 0.01 };
                let [from, aim, target_from, target_to] = [30.0, 1.5, 1.0, 1.0].map(|side| D::any_vector(&mut rng, -side, side));
                let to = aim + (aim - from) * rng.f32();
                let target = scene.world.insert(Collider::new(D::block(size), layer).with_position(target_from)).unwrap();
                let bullet = scene.world.insert(Collider::new(D::ball(radius), layer).with_position(from).swept()).unwrap();
                scene.world.set_positions([(target, target_to), (bullet, to)]).unwrap();
                (f64::from(radius), exact(size * 0.5), apart(from, target_from), apart(to, target_to))
            }).collect();
            scene.step();
            let mut impacts = [None; 64];
            scene.events.entered().for_each(|pair| impacts[pair.a.layer.index()] = pair.impact);
            for ((radius, half, from, to), impact) in shots.iter().zip(impacts) {
                let gap = distance_to_path(half, from, to, impact.map_or(1.0, |impact| impact.fraction.into())) - radius;
                // Floats at 60 are 4e-6 apart.
                let is_right = match impact {
                    Some(impact) => gap < 3e-5 && (gap > -3e-5 || impact.fraction == 0.0),
                    None => gap > -3e-5,
                };
                assert!(is_right, "{gap} {impact:?} {radius} {half:?} {from:?} {to:?}");
                hits += usize::from(impact.is_some());
            }
        }
        assert!(hits > 10_000, "{hits}");
    }
}
