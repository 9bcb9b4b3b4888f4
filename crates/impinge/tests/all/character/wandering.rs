//! Random walks through heaps of every kind of shape.

use fastrand::Rng;
use impinge::InstructionSet;

use super::*;

/// A closed room, 16 wide and 8 high, with things strewn over its floor.
pub fn junkyard<D: Terrain>(rng: &mut Rng) -> Vec<Collider<D>> {
    let floor: Vec<_> = (-16..=16).map(|x| [x as f32 * 0.5, -rng.f32() * 0.4]).collect();
    let mut scenery = vec![D::ground(&floor), D::ground(&[[-8.0, -1.0], [-8.0, 8.0], [8.0, 8.0], [8.0, -1.0]])];
    for z in [-3.0, 3.0].into_iter().filter(|_| D::AXES == 3) {
        let along_z = |z| D::Vector::unit(2) * z;
        scenery.push(Collider::new(D::block(D::xy(20.0, 20.0) + along_z(0.01)), SCENERY).with_position(along_z(z)));
    }
    for thing in 0..if D::AXES == 3 { 70 } else { 12 } {
        let corners: Vec<_> = (0..4).map(|_| [rng.f32() - 0.5, rng.f32() - 0.5]).collect();
        let thin = D::Vector::from_fn(|axis| [1.5, 1.5, 0.03][axis]);
        let collider = match thing % 3 {
            0 => Collider::new(D::strip(&corners), SCENERY).with_scale(thin),
            _ => Collider::new(D::any_shape(rng), SCENERY),
        };
        let place = D::any_vector(rng, -1.0, 1.0) * D::Vector::from_fn(|axis| [8.0, 1.5, 3.0][axis]) + D::xy(0.0, 1.0);
        scenery.push(collider.with_position(place).with_rotation(D::any_rotation(rng)));
    }
    scenery
}

/// Someone who walks, turns, jumps and dashes at random.
#[derive(Clone)]
pub struct Wanderer<D: Terrain> {
    rng: Rng,
    heading: D::Vector,
    rise: f32,
}

impl<D: Terrain> Wanderer<D> {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), heading: D::x(0.05), rise: 0.0 }
    }

    pub fn wish(&mut self) -> D::Vector {
        if self.rng.u32(..25) == 0 {
            self.heading = D::any_vector(&mut self.rng, -0.1, 0.1);
            self.heading[1] = 0.0;
        }
        self.rise -= 0.004;
        self.heading * if self.rng.u32(..40) == 0 { 30.0 } else { 1.0 } + D::xy(0.0, self.rise)
    }

    pub fn react(&mut self, moved: &Movement<D>) {
        let jumps = moved.ground.is_some() && self.rng.u32(..20) == 0;
        self.rise = if jumps { 0.14 } else { moved.clip_velocity(D::xy(0.0, self.rise))[1] };
    }
}

fn wander<D: Terrain>(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let shapes = D::figures()
            .into_iter()
            .chain([D::ball(0.4), D::hull((0..9).map(|_| D::any_vector(&mut rng, -0.6, 0.6)).collect())]);
        let shape = shapes.cycle().nth(seed as usize % 5).unwrap();
        let (mut rig, mut wanderer) =
            (Rig::<D>::new(shape, D::xy(0.0, 6.0), junkyard(&mut rng)), Wanderer::<D>::new(seed));
        if seed % 3 == 0 {
            rig.world.set_rotation(rig.id, D::any_rotation(&mut rng)).unwrap();
        }
        let mut airborne_and_still = 0;
        for frame in 0..600 {
            let (from, moved) = (rig.position(), rig.go(wanderer.wish()));
            wanderer.react(&moved);
            let centre = rig.world.placed(rig.id).unwrap().bounds().centre();
            let [x, y] = [centre[0], centre[1]];
            assert!(
                !rig.overlaps_scenery() && !moved.crushed && x.abs() < 8.0 && (-1.0..8.0).contains(&y),
                "seed {seed}, frame {frame}: {moved:?}"
            );
            let hangs = moved.ground.is_none() && (moved.position - from).length() < 1e-4;
            airborne_and_still = if hangs { airborne_and_still + 1 } else { 0 };
            assert!(airborne_and_still < 30, "seed {seed}, frame {frame}: {moved:?}");
        }
    }
}

#[test]
#[ignore = "long"]
fn wanderers_never_overlap_escape_or_hang_in_full() {
    wander::<d2::D2>(0..3000);
    wander::<d3::D3>(0..3000);
}

on_both! {
    fn wanderers_never_overlap_escape_or_hang<D>() {
        wander::<D>(0..15);
    }

    fn the_bits_do_not_depend_on_the_instruction_set_or_the_trees<D>() {
        for shape in D::figures() {
            let mut start = Rig::<D>::new(shape, D::xy(0.0, 6.0), junkyard(&mut Rng::with_seed(4)));
            let run = |rig: &mut Rig<D>, stirs: bool| {
                let (mut wanderer, ids) = (Wanderer::<D>::new(4), rig.world.iter().map(|(id, _)| id).collect::<Vec<_>>());
                let frames = (0..300).map(|frame| {
                    for is_enabled in [false, true].into_iter().filter(|_| stirs) {
                        rig.world.set_enabled(ids[frame * 7 % ids.len()], is_enabled).unwrap();
                    }
                    let moved = rig.go(wanderer.wish());
                    wanderer.react(&moved);
                    moved
                });
                frames.collect::<Vec<_>>()
            };
            start.walk(0.0, -9.0);
            let expected = run(&mut start.clone(), false);
            for set in InstructionSet::available() {
                set.select().unwrap();
                assert!(run(&mut start.clone(), true) == expected, "{set}");
            }
        }
    }

    fn a_move_allocates_nothing<D>() {
        for shape in D::figures() {
            let mut rig = Rig::<D>::new(shape, D::xy(0.0, 6.0), junkyard(&mut Rng::with_seed(5)));
            let mut wanderer = Wanderer::<D>::new(5);
            let mut frames = |count| for _ in 0..count {
                let moved = rig.character.move_and_slide(&mut rig.world, rig.id, wanderer.wish()).unwrap();
                wanderer.react(&moved);
            };
            frames(100);
            assert_eq!(allocation_counter::measure(|| frames(500)).count_total, 0);
        }
    }
}
