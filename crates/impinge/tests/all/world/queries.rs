//! World queries against a loop over all colliders, also between updates.

use impinge::generic::{Hit, PlacedShape, Ray, Vector, World};
use impinge::{ColliderInfo, Filter, LayerMask, LayerMatrix, d2};

use super::game::{Game, Rules};
use super::{A, Kit, Scene, in_both};

type Found<D> = (ColliderInfo, f32, <D as impinge::generic::Space>::Vector, Option<u32>);

fn found<D: Kit, C>(collider: ColliderInfo, hit: Hit<D, C>) -> Found<D> {
    (collider, hit.distance, hit.normal, hit.part)
}

fn in_world<D: Kit>(hits: impl IntoIterator<Item = Hit<D, ColliderInfo>>) -> Vec<Found<D>> {
    hits.into_iter().map(|hit| found(hit.collider, hit)).collect()
}

/// Each collider's hits, nearest first. The sort is stable, so ties stay in order of ids.
fn by_loop<D: Kit, H: IntoIterator<Item = Hit<D>>>(
    colliders: &[(ColliderInfo, PlacedShape<'_, D>)],
    hits: impl Fn(&PlacedShape<'_, D>) -> H,
) -> Vec<Found<D>> {
    let hits = colliders.iter().flat_map(|(info, placed)| hits(placed).into_iter().map(|hit| found(*info, hit)));
    let mut hits: Vec<_> = hits.collect();
    hits.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
    hits
}

fn first<T: Copy>(list: &[T]) -> Vec<T> {
    list.first().copied().into_iter().collect()
}

/// Runs each query once, and returns how many hits there were.
fn compare_queries<D: Kit>(game: &mut Game<D>) -> usize {
    let (point, shape) = (game.any_position(), D::any_shape(&mut game.rng));
    let (pose, layers) =
        (game.any_pose(point), if game.rng.bool() { LayerMask::ALL } else { game.any_layer() | game.any_layer() });
    let (rng, world): (_, &World<D>) = (&mut game.rng, &game.scene.world);
    let motion = if rng.bool() { D::any_vector(rng, -6.0, 6.0) } else { D::x(-9.0) };
    let reach = [0.5, 4.0, f32::INFINITY][rng.usize(..3)];

    let (is_picky, skipped) = (rng.bool(), &game.ids[..game.ids.len() / 4]);
    let is_odd = |collider: ColliderInfo| collider.user_data % 2 == 1;
    let plain = Filter::new(layers);
    let filter = if is_picky {
        plain.skipping_all(skipped).skipping_owner(1).with_triggers().with_predicate(&is_odd)
    } else {
        plain
    };
    let colliders: Vec<_> =
        (world.iter().filter(|(_, collider)| collider.is_enabled && layers.contains(collider.layer)))
            .filter(|(id, collider)| match is_picky {
                true => !skipped.contains(id) && collider.owner != Some(1) && collider.user_data % 2 == 1,
                false => !collider.is_trigger,
            })
            .map(|(id, _)| (world.info(id).unwrap(), world.placed(id).unwrap()))
            .collect();
    let (mut hits, mut batch, mut flags, mut list, mut lists) = (vec![], vec![], vec![], vec![], vec![]);

    let ray = Ray::<D>::new(point, motion, reach).unwrap();
    let on_ray = by_loop(&colliders, |placed| {
        let mut hits = Vec::new();
        placed.cast_ray_all(ray, &mut hits);
        hits
    });
    world.cast_ray_all(ray, filter, &mut hits);
    assert_eq!(in_world(hits.clone()), on_ray);
    assert_eq!(in_world(world.cast_ray(ray, filter)), first(&by_loop(&colliders, |placed| placed.cast_ray(ray))));
    world.cast_rays(&[ray; 2], filter, &mut batch);
    assert_eq!(batch, [world.cast_ray(ray, filter); 2]);
    world.cast_rays_any(&[ray], filter, &mut flags);
    assert_eq!(flags, [!on_ray.is_empty()]);

    let query = shape.at(pose).unwrap();
    let on_path = by_loop(&colliders, |placed| query.cast(motion, placed).unwrap());
    world.cast_shape_all(&shape, pose, motion, filter, &mut hits).unwrap();
    assert_eq!(in_world(hits), on_path);
    assert_eq!(in_world(world.cast_shape(&shape, pose, motion, filter).unwrap()), first(&on_path));
    world.cast_shapes(&shape, &[(pose, motion)], filter, &mut batch).unwrap();
    assert_eq!(in_world(batch[0]), first(&on_path));

    let nearest = first(&by_loop(&colliders, |placed| placed.closest_point(point, reach).unwrap()));
    assert_eq!(in_world(world.closest_point(point, reach, filter).unwrap()), nearest);
    world.closest_points(&[point], reach, filter, &mut batch).unwrap();
    assert_eq!(in_world(batch[0]), nearest);
    let gaps =
        colliders.iter().filter_map(|(info, placed)| Some((query.distance(placed, reach).unwrap()?.distance, info.id)));
    let nearest = world.closest_to_shape(&shape, pose, reach, filter).unwrap();
    assert_eq!(nearest.map(|hit| (hit.distance, hit.collider.id)), gaps.min_by(|a, b| a.partial_cmp(b).unwrap()));

    let such_that = |test: &dyn Fn(&PlacedShape<'_, D>) -> bool| -> Vec<_> {
        colliders.iter().filter(|(_, placed)| test(placed)).map(|(info, _)| *info).collect()
    };
    let twice = |list: &[ColliderInfo]| -> Vec<_> {
        (0..2).flat_map(|index| list.iter().map(move |&info| (index, info))).collect()
    };
    world.overlaps(&shape, pose, filter, &mut list).unwrap();
    assert_eq!(list, such_that(&|placed| query.overlaps(placed)));
    world.overlaps_each(&shape, &[pose; 2], filter, &mut lists).unwrap();
    assert_eq!(lists, twice(&list));
    world.overlaps_any_each(&shape, &[pose], filter, &mut flags).unwrap();
    assert_eq!([flags[0], world.overlaps_any(&shape, pose, filter).unwrap()], [!list.is_empty(); 2]);
    let unmoved = world.cast_shape(&shape, pose, D::Vector::ZERO, filter).unwrap();
    assert_eq!(unmoved.map(|hit| hit.collider), list.first().copied());
    world.containing(point, filter, &mut list).unwrap();
    assert_eq!(list, such_that(&|placed| placed.contains(point).unwrap()));
    world.containing_each(&[point; 2], filter, &mut lists).unwrap();
    assert_eq!(lists, twice(&list));
    on_ray.len() + on_path.len()
}

in_both! {
    fn queries_equal_a_loop_over_all_colliders<D: Kit>() {
        let on_grid = Rules { on_grid: true, count: 700, layers: 20, corner: 1000.0, ..Rules::MIXED };
        for (seed, rules, updates) in [(1, Rules::MIXED, true), (2, on_grid, true), (3, Rules::MIXED, false)] {
            let (mut game, mut hits) = (Game::<D>::new(seed, rules), 0);
            for _ in 0..90 {
                game.play();
                hits += compare_queries(&mut game);
                game.change_something();
                hits += compare_queries(&mut game);
                if updates {
                    game.scene.step();
                }
            }
            assert!(hits > 100);
        }
    }

    fn large_batches_answer_as_single_queries_do<D: Kit>() {
        let layered = Rules { count: 1500, layers: 20, movers: 0.3, on_grid: true, corner: 1000.0 };
        for (seed, rules) in [(1, Rules { count: 900, ..Rules::MIXED }), (2, layered)] {
            let (mut game, mut hits, mut blocked) = (Game::<D>::new(seed, rules), Vec::new(), Vec::new());
            for frame in 0..40 {
                game.play();
                game.scene.step();
                game.change_something();
                if frame % 8 < 7 {
                    continue;
                }
                let any_cast = |_| {
                    let position = game.any_position();
                    let motion = if game.rng.bool() { D::any_vector(&mut game.rng, -6.0, 6.0) } else { D::x(-9.0) };
                    (game.any_pose(position), motion)
                };
                let casts: Vec<_> = (0..100).map(any_cast).collect();
                let rays: Vec<_> = casts.iter().map(|(pose, motion)| Ray::new(pose.position, *motion, 3.0).unwrap()).collect();
                let (shape, some_layers) = (D::any_shape(&mut game.rng), !(game.any_layer() | game.any_layer()));
                let world = &game.scene.world;
                for filter in [Filter::new(LayerMask::ALL), Filter::new(some_layers).skipping_owner(1).with_triggers()] {
                    world.cast_rays(&rays, filter, &mut hits);
                    assert!(rays.iter().map(|&ray| world.cast_ray(ray, filter)).eq(hits.iter().copied()));
                    world.cast_rays_any(&rays, filter, &mut blocked);
                    assert!(hits.iter().map(Option::is_some).eq(blocked.iter().copied()));
                    assert!(blocked.contains(&true) && blocked.contains(&false));
                    world.cast_shapes(&shape, &casts, filter, &mut hits).unwrap();
                    let singly = casts.iter().map(|&(pose, motion)| world.cast_shape(&shape, pose, motion, filter).unwrap());
                    assert!(singly.eq(hits.iter().copied()));
                }
            }
        }
    }

    fn queries_see_changes_before_any_update<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::none());
        let ray = Ray::<D>::new(D::Vector::ZERO, D::x(1.0), f32::INFINITY).unwrap();
        let ball = scene.add(D::ball(1.0), A, 5.0);
        assert_eq!(scene.world.cast_ray(ray, A).map(|hit| (hit.collider.id, hit.distance)), Some((ball, 4.0)));
        scene.world.set_position(ball, D::x(1000.0)).unwrap();
        assert_eq!(scene.world.cast_ray(ray, A).map(|hit| hit.distance), Some(999.0));
        scene.world.remove(ball);
        assert_eq!(scene.world.cast_ray(ray, A), None);
    }

    fn each_insert_is_seen_by_the_next_query<D: Kit>() {
        let (mut game, mut list) = (Game::<D>::new(4, Rules { count: 0, ..Rules::MIXED }), Vec::new());
        let ids: Vec<_> = (0..6000).map(|index| {
            let x = (index * 7919 % 6000) as f32;
            let id = game.scene.add(D::cube(0.5), A, x);
            game.scene.world.containing(D::x(x), A, &mut list).unwrap();
            assert!(list.len() == 1 && list[0].id == id);
            id
        }).collect();
        let world = &game.scene.world;
        std::thread::scope(|scope| {
            for ids in ids.chunks(3000) {
                scope.spawn(move || {
                    let nearest = |&id| world.closest_point(world.position(id).unwrap(), 1.0, A).unwrap().unwrap();
                    assert!(ids.iter().all(|id| nearest(id).collider.id == *id));
                });
            }
        });
    }
}

#[test]
fn a_point_goes_through_offset_then_scale_then_rotation() {
    let mut world = d2::World::new(LayerMatrix::none());
    let offset = d2::Pose::at([1.0, 0.0]).with_rotation(std::f32::consts::FRAC_PI_2);
    let collider =
        d2::Collider::new(d2::Shape::rect([2.0, 1.0]).unwrap(), A).with_offset(offset).with_scale([-3.0, 2.0]);
    let id = world.insert(collider.with_rotation(std::f32::consts::FRAC_PI_2).with_position([10.0, 20.0])).unwrap();
    let bounds = world.placed(id).unwrap().bounds();
    assert!(
        bounds.min.abs_diff_eq([8.0, 15.5].into(), 1e-4) && bounds.max.abs_diff_eq([12.0, 18.5].into(), 1e-4),
        "{bounds:?}"
    );
}
