//! What a thread keeps from one move to the next never shows in a result.

use fastrand::Rng;
use impinge::d3::{D3, Mesh, MeshData, Quat, Vec3};

use super::junkyard::{Wanderer, junkyard};
use super::*;

/// Rough ground, 16 wide, with so many cells a side.
fn rough_ground(cells: u32, rng: &mut Rng) -> MeshData {
    let (side, pitch) = (cells + 1, 16.0 / cells as f32);
    let vertex =
        |at: u32| [(at % side) as f32 * pitch - 8.0, rng.f32() * pitch * 0.6, (at / side) as f32 * pitch - 8.0];
    let corners = (0..side * cells).filter(|at| at % side != cells);
    let indices = corners.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    MeshData::new((0..side * side).map(vertex).collect::<Vec<_>>(), indices.collect::<Vec<_>>()).unwrap()
}

/// The ground is refitted, moved and replaced on the way. `between` runs before each move.
fn wander(seed: u64, between: &dyn Fn()) -> Vec<Movement<D3>> {
    let mut rng = Rng::with_seed(seed);
    let (shape, cells) = (D3::figures()[seed as usize % 2].clone(), [12, 30, 90][seed as usize % 3]);
    // Its walls, or all that is in it.
    let scenery = junkyard::<D3>(&mut rng).into_iter().skip(1).take(if seed % 4 == 3 { usize::MAX } else { 3 });
    let (mut rig, mut wanderer) = (Rig::<D3>::new(shape, Vec3::Y * 5.0, scenery), Wanderer::<D3>::new(seed));
    let mesh = |rng: &mut Rng| Shape::mesh(Mesh::new(&rough_ground(cells, rng)).unwrap());
    let ground = rig.add(Collider::new(mesh(&mut rng), SCENERY));
    let frames = (0..400).map(|frame| {
        match frame % 100 {
            20 | 40 => rig.world.refit(ground, &rough_ground(cells, &mut rng)).unwrap(),
            50 => rig.shift(ground, Vec3::new(0.01, -0.02, 0.0)),
            60 => rig.world.set_scale(ground, Vec3::new(1.0, 0.5 + rng.f32(), 1.0)).unwrap(),
            70 => rig.world.set_rotation(rig.id, Quat::from_rotation_y(rng.f32())).unwrap(),
            90 => rig.world.set_shape(ground, mesh(&mut rng)).unwrap(),
            _ => {}
        }
        between();
        let moved = rig.go(if frame % 20 < 2 || frame % 10 == 0 { Vec3::Y * FALL } else { wanderer.wish() });
        wanderer.react(&moved);
        moved
    });
    frames.collect()
}

fn assert_same_afresh(seeds: std::ops::Range<u64>) {
    // A character with the same id in another world takes the place of what was kept.
    let other = Rig::<D3>::standing(D3::ball(0.9), [0.0, 0.0], [D3::ground(&[[-1.0, 0.0], [1.0, 0.0]])]);
    let forget = || _ = other.character.compute(&other.world, other.id, Vec3::ZERO).unwrap();
    for seed in seeds {
        for (frame, (kept, afresh)) in wander(seed, &|| {}).into_iter().zip(wander(seed, &forget)).enumerate() {
            assert_eq!(kept, afresh, "seed {seed}, frame {frame}");
        }
    }
}

/// Characters that each differ from the first in one thing, on their way down to a step.
fn near_twins<D: Terrain>() -> Vec<Rig<D>> {
    let step = D::ground(&[[-9.0, 0.0], [0.5, 0.0], [0.5, 0.3], [1.2, 0.3], [1.2, 0.0], [2.0, 0.0], [5.0, 2.5]]);
    let changes: [fn(&mut Rig<D>); 12] = [
        |_| {},
        |rig| rig.character.up = D::xy(0.1, 1.0),
        |rig| rig.character.max_slope = 0.3,
        |rig| rig.character.step_height = Some(0.1),
        |rig| rig.character.snap_distance = Some(0.0),
        |rig| rig.character.skin = Some(0.02),
        |rig| rig.world.set_scale(rig.id, D::Vector::splat(0.9)).unwrap(),
        |rig| rig.world.set_rotation(rig.id, D::tilt(0.4)).unwrap(),
        |rig| rig.world.set_shape(rig.id, Shape::capsule(1.7, 0.3).unwrap()).unwrap(),
        |rig| rig.world.set_shape(rig.id, Shape::capsule(1.8, 0.2).unwrap()).unwrap(),
        |rig| rig.world.set_shape(rig.id, D::ball(0.3)).unwrap(),
        |rig| rig.world.set_shape(rig.id, D::block(D::Vector::splat(0.6))).unwrap(),
    ];
    let twins = changes.map(|change| {
        let mut rig = Rig::<D>::new(D::capsule(), D::xy(0.0, 1.0), [step.clone()]);
        change(&mut rig);
        rig
    });
    twins.into()
}

in_both! {
    fn no_character_takes_on_the_measures_of_the_one_before<D: Terrain>() {
        const FRAMES: usize = 50;
        let twins = near_twins::<D>();
        let alone = |mut rig: Rig<D>| std::thread::spawn(move || [(); FRAMES].map(|()| rig.walk(0.08, FALL).position));
        let expected: Vec<_> = twins.iter().map(|rig| alone(rig.clone()).join().unwrap()).collect();
        for other in 1..twins.len() {
            assert_ne!(expected[other], expected[0], "twin {other}");
            let mut pair = [0, other].map(|twin| (twins[twin].clone(), expected[twin].into_iter()));
            for turn in 0..2 * FRAMES {
                let (rig, path) = &mut pair[turn % 2];
                assert_eq!(Some(rig.walk(0.08, FALL).position), path.next(), "twin {other}");
            }
        }
    }
}

#[test]
fn moves_are_the_same_afresh() {
    assert_same_afresh(0..12);
}

#[test]
#[ignore = "the long form"]
fn moves_are_the_same_afresh_in_full() {
    assert_same_afresh(0..1500);
}
