//! Worlds that make a broad phase quadratic, or make it leak. Each has an answer that can be counted.

use impinge::d2::D2;
use impinge::d3::D3;
use impinge::generic::{Collider, Ray, Vector, World};
use impinge::{ColliderId, Events, Layer, LayerMatrix};

use crate::kit::Kit;
use crate::world::Scene;

const CROWD: Layer = Layer::new(0);
const OTHER: Layer = Layer::new(1);

/// The point with this number in a lattice of unit steps, in rows of 100.
fn lattice<D: Kit>(number: usize) -> D::Vector {
    let steps = if D::AXES == 2 {
        [number % 100, number / 100, 0]
    } else {
        [number % 100, number / 100 % 100, number / 10_000]
    };
    D::Vector::from_fn(|axis| steps[axis] as f32)
}

/// The pairs must enter, stay while everything moves alike, and exit.
fn check<D: Kit>(name: &str, matrix: LayerMatrix, colliders: impl Iterator<Item = Collider<D>>, pairs: usize) {
    let (start, mut scene) = (std::time::Instant::now(), Scene::new(matrix));
    let ids: Vec<ColliderId> = colliders.map(|collider| scene.world.insert(collider).unwrap()).collect();
    assert_eq!(scene.step(), [pairs, 0, 0], "{name}");
    for _ in 0..3 {
        let world = &mut scene.world;
        ids.iter().for_each(|&id| world.set_position(id, world.position(id).unwrap() + D::Vector::ONE).unwrap());
        assert_eq!(scene.step(), [0, pairs, 0], "{name}");
    }
    let at_last = Ray::new(scene.world.position(ids[ids.len() - 1]).unwrap(), D::Vector::unit(1), 1.0).unwrap();
    assert!(scene.world.cast_ray(at_last, CROWD).unwrap().started_inside, "{name}");
    scene.world.clear();
    assert_eq!(scene.step(), [0, 0, pairs], "{name}");
    println!("{}D, {name}: {} colliders, {pairs} pairs, {:.2?}", D::AXES, ids.len(), start.elapsed());
}

/// `count` is a multiple of 100.
fn hard_worlds<D: Kit>(count: usize) {
    let at = |side: f32, position: D::Vector| Collider::new(D::cube(side), CROWD).with_position(position);
    let (all, x, origin) = (LayerMatrix::all, D::Vector::unit(0), D::Vector::ZERO);
    let lone = |side: f32| std::iter::once(Collider::new(D::cube(side), OTHER));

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
fn churn<D: Kit>(count: usize) {
    const LIVING: usize = 500;
    let (mut world, mut events) = (World::<D>::new(LayerMatrix::all()), Events::new());
    let mut ids = [None; LIVING];
    let mut run = |count: usize| {
        for number in 0..count {
            let collider = Collider::new(D::cube(1.5), CROWD).with_position(lattice::<D>(number * 7 % 5000));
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
