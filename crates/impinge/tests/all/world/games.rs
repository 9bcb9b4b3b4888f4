//! Seeded random games, frame by frame against the double loop.

use std::collections::BTreeMap;

use fastrand::Rng;
use impinge::generic::{Collider, Pose, Vector, World};
use impinge::{ColliderId, ColliderInfo, ExitReason, InstructionSet, Layer, LayerMatrix};

use super::{Kit, Scene, in_both};

#[derive(Clone, Copy)]
pub struct Rules {
    pub count: usize,
    pub layers: u32,
    /// Unrotated boxes on a grid of quarters, so that many are flush.
    pub on_grid: bool,
    /// The share of the colliders that move in a busy frame.
    pub movers: f32,
    /// Where the arena's corner is.
    pub corner: f32,
}

impl Rules {
    pub const MIXED: Self = Self { count: 150, layers: 4, on_grid: false, movers: 0.4, corner: 0.0 };
}

pub struct Game<D: Kit> {
    pub scene: Scene<D>,
    pub rng: Rng,
    rules: Rules,
    pub ids: Vec<ColliderId>,
    frame: usize,
}

impl<D: Kit> Game<D> {
    pub fn new(seed: u64, rules: Rules) -> Self {
        let mut game = Self {
            scene: Scene::new(LayerMatrix::none()),
            rng: Rng::with_seed(seed),
            rules,
            ids: Vec::new(),
            frame: 0,
        };
        for _ in 0..rules.layers * rules.layers {
            let (a, b) = (game.any_layer(), game.any_layer());
            game.scene.world.matrix_mut().set(a, b, a != b || a.index() != 0 || rules.layers == 1);
        }
        (0..rules.count).for_each(|_| game.insert());
        game
    }

    /// Half of all colliders are on the first.
    pub fn any_layer(&mut self) -> Layer {
        Layer::new(if self.rng.bool() { 0 } else { self.rng.u32(..self.rules.layers) })
    }

    fn any_vector(&mut self, low: f32, high: f32) -> D::Vector {
        let vector = D::any_vector(&mut self.rng, low, high);
        if self.rules.on_grid { D::Vector::from_fn(|axis| (vector[axis] * 4.0).round() / 4.0) } else { vector }
    }

    pub fn any_position(&mut self) -> D::Vector {
        let side = 1.5 * (self.rules.count as f32).powf(1.0 / D::AXES as f32);
        self.any_vector(self.rules.corner, self.rules.corner + side)
    }

    fn any_collider(&mut self) -> Collider<D> {
        let shape =
            if self.rules.on_grid { D::block(self.any_vector(0.0, 1.0) * 2.0) } else { D::any_shape(&mut self.rng) };
        let mut collider =
            Collider::new(shape, self.any_layer()).with_position(self.any_position()).with_user_data(self.rng.u64(..));
        match self.rng.u32(..24) {
            0 => collider.scale = D::Vector::splat(if self.rng.bool() { -0.5 } else { 4.0 }),
            1 => collider.offset = Pose::at(self.any_vector(-2.0, 2.0)),
            2 if !self.rules.on_grid => collider.offset = self.any_pose(D::x(0.5)),
            3..6 => collider.owner = Some(self.rng.u64(..2)),
            6 => collider.is_trigger = true,
            7 => collider.is_enabled = false,
            _ => {}
        }
        let pose = self.any_pose(collider.position);
        collider.with_pose(pose)
    }

    pub fn any_pose(&mut self, position: D::Vector) -> Pose<D> {
        let is_turned = !self.rules.on_grid && self.rng.u32(..3) > 0;
        Pose { position, rotation: if is_turned { D::any_rotation(&mut self.rng) } else { D::NO_ROTATION } }
    }

    fn insert(&mut self) {
        let collider = self.any_collider();
        self.ids.push(self.scene.world.insert(collider).unwrap());
    }

    /// One frame's changes. Busy spells alternate with calm ones that are long enough for colliders to rest.
    pub fn play(&mut self) {
        self.frame += 1;
        let is_busy = self.frame % 70 < 18;
        let movers = if is_busy { (self.ids.len() as f32 * self.rules.movers) as usize } else { self.ids.len() / 20 };
        let steps: Vec<_> = (0..movers).map(|_| self.any_vector(-0.3, 0.3)).collect();
        let world = &mut self.scene.world;
        let moves: Vec<_> =
            self.ids.iter().zip(steps).map(|(&id, step)| (id, world.position(id).unwrap() + step)).collect();
        world.set_positions(moves).unwrap();
        for _ in 0..self.rng.usize(..if is_busy { 4 + self.rules.count / 10 } else { 3 }) {
            self.change_something();
        }
    }

    pub fn change_something(&mut self) {
        if self.ids.len() < self.rules.count / 2 {
            return (0..self.rules.count / 2).for_each(|_| self.insert());
        }
        let index = self.rng.usize(..self.ids.len());
        let (id, other, layer, shift) =
            (self.ids[index], self.any_collider(), self.any_layer(), self.any_vector(-1.0, 1.0));
        let (world, pose) = (&mut self.scene.world, Pose { position: other.position, rotation: other.rotation });
        match self.rng.u32(..400) {
            0..80 => self.ids.push(world.insert(other).unwrap()),
            80..160 => assert!(world.remove(self.ids.swap_remove(index)).is_some()),
            160..200 => world.set_position(id, other.position).unwrap(),
            200..220 => world.teleport(id, pose).unwrap(),
            220..240 => world.set_poses([(id, pose)]).unwrap(),
            240..260 => world.set_rotation(id, other.rotation).unwrap(),
            260..300 => world.set_enabled(id, self.rng.u32(..3) > 0).unwrap(),
            300..330 => world.set_layer(id, layer).unwrap(),
            330..350 => world.set_shape(id, other.shape).unwrap(),
            350..360 => world.set_scale(id, other.scale).unwrap(),
            360..370 => world.set_offset(id, other.offset).unwrap(),
            370..380 => world.set_user_data(id, other.user_data).unwrap(),
            380..388 => world.set_owner(id, other.owner).unwrap(),
            388..397 => world.matrix_mut().toggle(layer, other.layer),
            397..399 => world.shift_origin(shift).unwrap(),
            _ if self.rng.u32(..4) == 0 => {
                world.clear();
                self.ids.clear();
            }
            _ => {}
        }
    }
}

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
    fn events_equal_the_double_loop<D>() {
        for (seed, rules) in (0..).zip(GAMES) {
            play_against_double_loop::<D>(seed, rules, 160);
        }
        play_against_double_loop::<D>(9, Rules { count: 5000, on_grid: true, ..Rules::MIXED }, 3);
    }

    fn events_are_the_same_on_every_instruction_set<D>() {
        let logs: Vec<Vec<_>> = InstructionSet::available()
            .map(|instructions| {
                instructions.select().unwrap();
                let mut game = Game::<D>::new(3, Rules { count: 600, ..Rules::MIXED });
                let frame = |_| {
                    game.play();
                    game.scene.step();
                    game.scene.events.iter().collect::<Vec<_>>()
                };
                (0..40).flat_map(frame).collect()
            })
            .collect();
        assert!(logs[0].len() > 1000 && logs.iter().all(|log| *log == logs[0]));
    }

    fn wide_tests_agree_with_the_general_one_near_touch<D>() {
        let mut rng = Rng::with_seed(5);
        for (size, corner) in [(1.0, 0.0), (1e-3, 0.0), (1e4, 0.0), (1.0, 5000.0)] {
            // Each layer holds one pair, so that all can stand on one spot.
            let layers = (0..64).map(Layer::new);
            let mut scene = Scene::<D>::new(layers.clone().fold(LayerMatrix::none(), |all, layer| all.with(layer, layer)));
            for _ in 0..25 {
                scene.world.clear();
                let mut expected = Vec::new();
                for layer in layers.clone() {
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
    fn events_are_the_same_on_any_number_of_threads<D>() {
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
}

#[test]
#[ignore = "takes minutes"]
fn events_equal_the_double_loop_over_many_seeds() {
    for (seed, rules) in (100..400).zip(GAMES.into_iter().cycle()) {
        play_against_double_loop::<impinge::d2::D2>(seed, rules, 300);
        play_against_double_loop::<impinge::d3::D3>(seed, rules, 300);
    }
}
