//! Worlds that make a broad phase quadratic, or make it leak. Each has an answer that can be counted.

use impinge::d2::D2;
use impinge::d3::D3;
use impinge::generic::{Collider, Ray, Shape, Vector, World};
use impinge::{ColliderId, Events, Layer, LayerMatrix};

use super::script::Stage;

const CROWD: Layer = Layer::new(0);
const OTHER: Layer = Layer::new(1);

fn cube<D: Stage>(side: f32) -> Shape<D> {
    D::block(D::Vector::splat(side))
}

/// The point with this number in a lattice of unit steps, in rows of 100.
fn lattice<D: Stage>(number: usize) -> D::Vector {
    let steps = if D::AXES == 2 {
        [number % 100, number / 100, 0]
    } else {
        [number % 100, number / 100 % 100, number / 10_000]
    };
    D::Vector::from_fn(|axis| steps[axis] as f32)
}

/// The pairs must enter, stay while everything moves alike, and exit.
fn check<D: Stage>(name: &str, matrix: LayerMatrix, colliders: impl Iterator<Item = Collider<D>>, pairs: usize) {
    let (start, mut world, mut events) = (std::time::Instant::now(), World::new(matrix), Events::new());
    let ids: Vec<ColliderId> = colliders.map(|collider| world.insert(collider).unwrap()).collect();
    let mut step = |world: &mut World<D>| {
        world.update(&mut events);
        [events.entered().len(), world.stayed().count(), events.exited().len()]
    };
    assert_eq!(step(&mut world), [pairs, 0, 0], "{name}");
    for _ in 0..3 {
        ids.iter().for_each(|&id| world.set_position(id, world.position(id).unwrap() + D::Vector::ONE).unwrap());
        assert_eq!(step(&mut world), [0, pairs, 0], "{name}");
    }
    let at_last = Ray::new(world.position(ids[ids.len() - 1]).unwrap(), D::Vector::unit(1), 1.0).unwrap();
    assert!(world.cast_ray(at_last, CROWD).unwrap().started_inside, "{name}");
    world.clear();
    assert_eq!(step(&mut world), [0, 0, pairs], "{name}");
    println!("{}D, {name}: {} colliders, {pairs} pairs, {:.2?}", D::AXES, ids.len(), start.elapsed());
}

/// `count` is a multiple of 100.
fn hard_worlds<D: Stage>(count: usize) {
    let at = |side: f32, position: D::Vector| Collider::new(cube::<D>(side), CROWD).with_position(position);
    let (all, x, origin) = (LayerMatrix::all, D::Vector::unit(0), D::Vector::ZERO);
    let lone = |side: f32| std::iter::once(Collider::new(cube::<D>(side), OTHER));

    check("twins", all(), (0..count).map(|number| at(0.5, lattice::<D>(number / 2))), count / 2);
    let heap = 2 * count.isqrt();
    check("on one spot", all(), (0..heap).map(|_| at(1.0, origin)), heap * (heap - 1) / 2);
    let bullets = lone(1.0).chain((0..count).map(|_| at(1.0, origin)));
    check("on one spot, ignoring each other", all().without(CROWD, CROWD), bullets, count);
    for axis in [0, D::AXES - 1] {
        let line = (0..count).map(|number| at(1.5, D::Vector::unit(axis) * number as f32));
        check("on one line", all(), line, count - 1);
    }
    let dust = lone(1e8).chain((0..count).map(|number| at(0.01, lattice::<D>(number))));
    check("one huge among tiny ones", all(), dust, count);
    let clusters = (0..count).map(|number| at(0.5, lattice::<D>(number / 8) + x * (1e6 * (number % 4) as f32)));
    check("in clusters a million apart", all(), clusters, count / 2);
}

/// Half of the inserts and removals have no update between them.
fn churn<D: Stage>(count: usize) {
    const LIVING: usize = 500;
    let (mut world, mut events) = (World::<D>::new(LayerMatrix::all()), Events::new());
    let mut ids = [None; LIVING];
    let mut run = |count: usize| {
        for number in 0..count {
            let collider = Collider::new(cube::<D>(1.5), CROWD).with_position(lattice::<D>(number * 7 % 5000));
            let old = ids[number % LIVING].replace(world.insert(collider).unwrap());
            assert!(old.is_none_or(|old| world.remove(old).is_some() && old.index() <= 3 * LIVING));
            if number % 100 == 0 && number < count / 2 {
                world.update(&mut events);
            }
        }
    };
    run(20_000);
    let growth = allocation_counter::measure(|| run(count)).bytes_current;
    assert!(growth < 100_000, "{growth} bytes more after {count} inserts and removals");
}

#[test]
fn small_hard_worlds_have_the_right_pairs_and_flat_memory() {
    hard_worlds::<D2>(10_000);
    hard_worlds::<D3>(10_000);
    churn::<D2>(100_000);
    churn::<D3>(100_000);
}

#[test]
#[ignore = "takes ten seconds and 420 MB"]
fn large_hard_worlds_have_the_right_pairs_and_flat_memory() {
    for count in [100_000, 1_000_000] {
        hard_worlds::<D2>(count);
        hard_worlds::<D3>(count);
    }
    churn::<D2>(10_000_000);
    churn::<D3>(10_000_000);
}

/// The figures in docs/limits.md. `--nocapture` prints them.
#[test]
fn errors_stay_within_the_spacing_of_floats_far_from_the_origin() {
    use impinge::d3::{self, Vec3};
    let (ball, mut dice) = (d3::Shape::sphere(0.5).unwrap(), super::script::Dice(1));
    let floor = D3::shape(5, &mut || 2.0).unwrap();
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
