//! Seeded random games, frame by frame against the double loop.

use std::collections::BTreeMap;

use fastrand::Rng;
use impinge::generic::{Collider, Pose, Vector, World};
use impinge::{ColliderId, ColliderInfo, Events, ExitReason, Layer, LayerMatrix};

use super::game::{Game, Rules};
use super::{Kit, Scene, all_layers, in_both};
use crate::kit::assert_same_on_every_instruction_set;

type PairsById = BTreeMap<[ColliderId; 2], [ColliderInfo; 2]>;

/// Every collider against every other. Boxes on a grid go by the rule for rects, and not through the library.
fn double_loop<D: Kit>(world: &World<D>, on_grid: bool) -> PairsById {
    let enabled = world.iter().filter(|(_, collider)| collider.is_enabled);
    let colliders: Vec<_> = enabled
        .map(|(id, collider)| {
            let placed = world.placed(id).unwrap();
            let (centre, half) = if on_grid {
                let size = collider.shape.at(Pose::IDENTITY).unwrap().bounds().size();
                let size = D::Vector::from_fn(|axis| (size[axis] * 4.0).round() / 4.0);
                (collider.position + collider.offset.position * collider.scale, size * collider.scale.abs() * 0.5)
            } else {
                (placed.bounds().centre(), placed.bounds().size() * 0.5 + D::Vector::splat(0.1))
            };
            (world.info(id).unwrap(), collider.owner, placed, centre - half, centre + half)
        })
        .collect();
    let mut pairs = PairsById::new();
    for (index, (a, a_owner, a_placed, a_low, a_high)) in colliders.iter().enumerate() {
        for (b, b_owner, b_placed, b_low, b_high) in &colliders[index + 1..] {
            if (0..D::AXES).all(|axis| a_low[axis] < b_high[axis] && a_high[axis] > b_low[axis])
                && world.matrix().collides(a.layer, b.layer)
                && (a_owner.is_none() || a_owner != b_owner)
                && (on_grid || a_placed.overlaps(b_placed))
            {
                pairs.insert([a.id, b.id], [*a, *b]);
            }
        }
    }
    pairs
}

fn expected_reason<D: Kit>(world: &World<D>, sides: [ColliderInfo; 2]) -> ExitReason {
    match sides.map(|side| world.get(side.id)) {
        [Some(a), Some(b)] if !a.is_enabled || !b.is_enabled => ExitReason::Disabled,
        [Some(a), Some(b)] if world.matrix().collides(a.layer, b.layer) => ExitReason::Parted,
        [Some(a), Some(b)] if [a.layer, b.layer] != sides.map(|side| side.layer) => ExitReason::LayerChanged,
        [Some(_), Some(_)] => ExitReason::MatrixChanged,
        _ => ExitReason::Removed,
    }
}

fn play_against_double_loop<D: Kit>(seed: u64, rules: Rules, frames: usize) {
    let mut game = Game::<D>::new(seed, rules);
    let (mut before, mut stayed, mut enters) = (PairsById::new(), Vec::new(), 0);
    let mut spare = World::new(LayerMatrix::all());
    let sides = |pair: impinge::Pair<D>| [pair.a, pair.b];
    for frame in 0..frames {
        game.play();
        let context = format!("seed {seed}, frame {frame}");
        assert_eq!(game.scene.world.stayed().map(sides).collect::<Vec<_>>(), stayed, "between updates: {context}");
        if frame % 7 == 0 {
            spare.clone_from(&game.scene.world);
            std::mem::swap(&mut spare, &mut game.scene.world);
        }
        game.scene.step();

        let Scene { world, events } = &game.scene;
        let now = double_loop(world, rules.on_grid);
        let only_in = |one: &PairsById, other: &PairsById| -> Vec<_> {
            one.iter().filter(|(ids, _)| !other.contains_key(*ids)).map(|(_, sides)| *sides).collect()
        };
        assert_eq!(events.entered().map(sides).collect::<Vec<_>>(), only_in(&now, &before), "{context}");
        assert_eq!(events.exited().map(sides).collect::<Vec<_>>(), only_in(&before, &now), "{context}");
        events
            .exited()
            .for_each(|exit| assert_eq!(exit.reason, Some(expected_reason(world, sides(exit))), "{context}"));
        stayed = now.iter().filter(|(ids, _)| before.contains_key(*ids)).map(|(_, sides)| *sides).collect();
        assert_eq!(world.stayed().map(sides).collect::<Vec<_>>(), stayed, "{context}");
        for &id in game.ids.iter().skip(frame % 50).step_by(50) {
            let partners =
                now.values().filter_map(|&[a, b]| if a.id == id { Some(b) } else { (b.id == id).then_some(a) });
            assert!(world.overlapping(id).eq(partners), "{context}");
        }
        assert_eq!(world.len(), game.ids.len());
        enters += events.entered().len();
        before = now;
    }
    assert!(enters > 0, "seed {seed} tested nothing");
}

const GAMES: [Rules; 8] = [
    Rules::MIXED,
    Rules { on_grid: true, ..Rules::MIXED },
    Rules { count: 12, layers: 1, movers: 1.0, ..Rules::MIXED },
    // Few enough to do without trees in busy frames, and soon too many.
    Rules { count: 110, movers: 0.6, ..Rules::MIXED },
    Rules { count: 60, on_grid: true, movers: 0.5, ..Rules::MIXED },
    Rules { count: 200, layers: 64, corner: 30_000.0, ..Rules::MIXED },
    Rules { count: 700, layers: 3, on_grid: true, movers: 1.0, corner: -500.0 },
    Rules { count: 500, layers: 2, movers: 0.1, ..Rules::MIXED },
];

in_both! {
    fn events_equal_the_double_loop<D: Kit>() {
        for (seed, rules) in (0..).zip(GAMES) {
            play_against_double_loop::<D>(seed, rules, 160);
        }
        play_against_double_loop::<D>(9, Rules { count: 5000, on_grid: true, ..Rules::MIXED }, 3);
    }

    fn a_visitor_to_a_crowd_is_found_at_every_step_of_its_sorting<D: Kit>() {
        let (mut rng, [crowd, visitors]) = (Rng::with_seed(4), [0, 1].map(Layer::new));
        let (mut world, mut events) = (World::<D>::new(LayerMatrix::none().with(crowd, visitors)), Events::new());
        let ids: Vec<_> = (0..200).map(|_| world.insert(Collider::new(D::ball(0.5), crowd)).unwrap()).collect();
        let (mut visitor, mut met) = (None, 0);
        for frame in 0..1200 {
            // The crowd drifts, which is sorted out over several frames, and at times scatters, which cannot wait.
            let scatters = frame == 0 || rng.u32(..12) == 0;
            for &id in &ids {
                let drifted = world.position(id).unwrap() + D::any_vector(&mut rng, -0.7, 0.7);
                world.set_position(id, if scatters { D::any_vector(&mut rng, -10.0, 10.0) } else { drifted }).unwrap();
            }
            if rng.u32(..8) == 0 {
                visitor = match visitor {
                    Some(id) => world.remove(id).and(None),
                    None => world.insert(Collider::new(D::ball(5.0), visitors)).ok(),
                };
            }
            world.update(&mut events);
            let mut live: Vec<_> = world.stayed().chain(events.entered()).map(|pair| [pair.a.id, pair.b.id]).collect();
            live.sort();
            met += live.len();
            assert!(double_loop(&world, false).into_keys().eq(live), "frame {frame}");
        }
        assert!(met > 1000);
    }

    fn events_are_the_same_on_every_instruction_set<D: Kit>() {
        let events = assert_same_on_every_instruction_set(|| {
            let mut game = Game::<D>::new(3, Rules { count: 600, ..Rules::MIXED });
            let frame = |_| {
                game.play();
                game.scene.step();
                game.scene.events.iter().collect::<Vec<_>>()
            };
            (0..40).flat_map(frame).collect()
        });
        assert!(events.len() > 1000);
    }

    fn wide_tests_agree_with_the_general_one_near_touch<D: Kit>() {
        let mut rng = Rng::with_seed(5);
        for (size, corner) in [(1.0, 0.0), (1e-3, 0.0), (1e4, 0.0), (1.0, 5000.0)] {
            let mut scene = Scene::<D>::of_lone_layers();
            for _ in 0..25 {
                scene.world.clear();
                let mut expected = Vec::new();
                for layer in all_layers() {
                    let (away, shared) = (D::any_vector(&mut rng, -1.0, 1.0), D::any_rotation(&mut rng));
                    let (away, _) = away.direction_and_length().unwrap();
                    let [a, b] = [0.0, 5.0 * size].map(|distance| {
                        let rotation = if rng.bool() { shared } else { D::any_rotation(&mut rng) };
                        let pose = Pose { position: D::Vector::splat(corner) + away * distance, rotation };
                        let collider = Collider::new(D::any_shape(&mut rng), layer).with_pose(pose);
                        scene.world.insert(collider.with_scale(D::Vector::splat(size))).unwrap()
                    });
                    let world = &mut scene.world;
                    if let Some(hit) = world.placed(b).unwrap().cast(away * -5.0 * size, &world.placed(a).unwrap()).unwrap() {
                        let depth = (rng.f32() - 0.5) * size * 0.1_f32.powi(rng.i32(0..7));
                        world.set_position(b, world.position(b).unwrap() - away * (hit.distance + depth)).unwrap();
                    }
                    expected.extend(world.placed(a).unwrap().overlaps(&world.placed(b).unwrap()).then_some(layer));
                }
                scene.step();
                let mut found: Vec<_> = scene.events.entered().map(|pair| pair.a.layer).collect();
                found.sort();
                assert!(!found.is_empty());
                assert_eq!(found, expected, "size {size} at {corner}");
            }
        }
    }
}

#[cfg(feature = "parallel")]
in_both! {
    fn events_are_the_same_on_any_number_of_threads<D: Kit>() {
        let logs = [1, 2, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut game = Game::<D>::new(6, Rules { count: 40_000, movers: 1.0, ..Rules::MIXED });
                *game.scene.world.matrix_mut() = LayerMatrix::all();
                for _ in 0..1000 {
                    let bullet = Collider::new(D::ball(0.1), game.any_layer()).with_position(game.any_position());
                    game.ids.push(game.scene.world.insert(bullet.swept()).unwrap());
                }
                let frame = |_| {
                    let world = &mut game.scene.world;
                    for &id in &game.ids {
                        world.set_position(id, world.position(id).unwrap() + D::any_vector(&mut game.rng, -0.3, 0.3)).unwrap();
                    }
                    game.scene.step();
                    game.scene.events.iter().collect::<Vec<_>>()
                };
                (0..3).flat_map(frame).collect::<Vec<_>>()
            })
        });
        assert!(logs[0].len() > 50_000 && logs.iter().all(|log| *log == logs[0]));
    }

    fn a_small_world_takes_no_pairs_from_the_large_one_before_it<D: Kit>() {
        rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(|| {
            let (mut scene, mut rng) = (Scene::<D>::new(LayerMatrix::all()), Rng::with_seed(2));
            let side = 0.8 * 30_000_f32.powf(1.0 / D::AXES as f32);
            let ids: Vec<_> = (0..30_000).map(|_| scene.add(D::ball(0.5), Layer::new(0), 0.0)).collect();
            for _ in 0..2 {
                scene.world.set_positions(ids.iter().map(|&id| (id, D::any_vector(&mut rng, 0.0, side)))).unwrap();
                assert!(scene.step()[0] > 50_000);
            }
            let mut small = Scene::<D>::new(LayerMatrix::all());
            let ids = [0.0, 0.5].map(|x| small.add(D::ball(0.5), Layer::new(0), x));
            scene.world.clone_from(&small.world);
            assert_eq!(scene.move_and_step(ids[1], 0.6), [1, 0, 0]);
        });
    }
}

#[test]
#[ignore = "the long form"]
fn events_equal_the_double_loop_over_many_seeds() {
    for (seed, rules) in (100..400).zip(GAMES.into_iter().cycle()) {
        play_against_double_loop::<impinge::d2::D2>(seed, rules, 300);
        play_against_double_loop::<impinge::d3::D3>(seed, rules, 300);
    }
}
