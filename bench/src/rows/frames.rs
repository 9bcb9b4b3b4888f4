//! Frames.

use impinge::glam::Vec3;
use interface::LAYERS;

use crate::measure::Bench;
use crate::report::Group::{Frames, Games, SmallThreads, Threads};
use crate::scenes::models::Models;
use crate::scenes::{Churn, Crowd, Form, Random, Setting};

const SIZES: [(&str, usize); 5] = [("10", 10), ("100", 100), ("1k", 1_000), ("10k", 10_000), ("100k", 100_000)];
const SWARMS: [(u32, &str); 2] = [(2, "2d-swarm"), (3, "3d-shapes")];

fn scene(dimensions: u32, side: f32, crowds: &[Crowd], meetings: &[[u32; 2]]) -> Setting<'static> {
    let (crowds, meetings) = (crowds.to_vec(), meetings.to_vec());
    Setting { dimensions, extent: Vec3::splat(side), crowds, meetings, ..Setting::default() }
}

pub fn run(bench: &mut Bench, models: &Models) {
    let (seed, is_quick) = (bench.options.seed, bench.options.quick);
    let many = if is_quick { 10_000 } else { 100_000 };
    let (rects, solids) = (|count| Crowd::new(2, count), |count| Crowd::new(3, count));
    let swarm = |dimensions| Setting::swarm(dimensions, 10_000);

    let bullets = Crowd { size: |_| 0.2, speed: [0.5; 2], ..rects(20_000) };
    let monsters = Crowd { size: |random| random.between(1.0, 3.0), ..rects(500).on(1) };
    let shooter = |bullets| scene(2, 200.0, &[bullets, monsters, rects(1).on(2)], &[[0, 1], [1, 2]]);
    let sizes = Crowd { size: |random| (0.1 / random.between(1e-9, 1.0).powf(0.7)).min(100.0), ..rects(10_000) };
    let layered = || Setting { crowds: vec![Crowd { layers: LAYERS as u32, ..rects(10_000) }], ..swarm(2) };
    let mut random = Random::new(2, seed);
    let matrix =
        (0..LAYERS as u32).flat_map(|a| (0..=a).map(move |b| [a, b])).filter(|_| random.source.bool()).collect();
    let with_scenery = [[0, 0], [0, 1]];
    let level = scene(3, 0.0, &[solids(1_000), solids(many).on(1).still()], &with_scenery);
    let turning = |dimensions| {
        let crowd = Crowd { forms: Form::COMMON, is_rotated: true, ..Crowd::new(dimensions, 10_000) };
        Setting { turning: true, crowds: vec![crowd], ..swarm(dimensions) }
    };
    let clustered = |dimensions| Setting { clusters: 20, extent: Vec3::splat(1000.0), ..swarm(dimensions) };
    let shots = Crowd { forms: &[Form::BALL], ..bullets };
    let swept = |dimensions, side| {
        let shots = Crowd { count: 5_000, speed: [2.0, 4.0], is_swept: true, ..shots };
        scene(dimensions, side, &[shots, Crowd::new(dimensions, 2_000).on(1)], &[[0, 1]])
    };

    for (dimensions, name) in SWARMS {
        for (size, count) in SIZES.into_iter().filter(|&(_, count)| count <= many) {
            let group = if count > 10 { Frames } else { Games };
            bench.frames(&format!("{name}-{size}"), group, || Setting::swarm(dimensions, count).game(seed));
        }
    }
    for (name, group, setting) in [
        ("2d-shooter", Frames, shooter(bullets)),
        ("2d-level", Frames, scene(2, 632.0, &[rects(1_000), rects(many).on(1).still()], &with_scenery)),
        ("2d-sizes", Frames, scene(2, 150.0, &[sizes], &[])),
        ("2d-churn-jumps", Frames, Setting { churn: Churn::Jumps(200), ..swarm(2) }),
        ("2d-churn-respawns", Frames, Setting { churn: Churn::Respawns(200), ..swarm(2) }),
        ("2d-resting", Frames, scene(2, 632.0, &[rects(100), rects(many).still()], &[])),
        ("2d-layers-all", Frames, layered()),
        ("2d-layers-random", Frames, Setting { meetings: matrix, ..layered() }),
        ("3d-level", Frames, Setting { extent: Vec3::new(316.0, 8.0, 316.0), ..level }),
        ("2d-turning", Games, turning(2)),
        ("3d-turning", Games, turning(3)),
        ("2d-clusters", Games, clustered(2)),
        ("3d-clusters", Games, clustered(3)),
        ("2d-bullet-storm", Games, Setting { churn: Churn::Respawns(500), ..shooter(shots) }),
        ("2d-swept-bullets", Games, swept(2, 300.0)),
        ("3d-swept-bullets", Games, swept(3, 50.0)),
        ("2d-tile-map", Games, Setting { tiles: true, ..scene(2, 256.0, &[rects(1_000)], &with_scenery) }),
    ] {
        bench.frames(name, group, || setting.game(seed));
    }
    bench.frames("3d-mesh", Frames, || {
        let capsules = Crowd { forms: &[Form::CAPSULE], size: |_| 1.8, is_rotated: false, ..solids(1_000) };
        Setting { level: Some(models.level().shape(seed)), ..scene(3, 0.0, &[capsules], &with_scenery) }.game(seed)
    });

    for (dimensions, name) in SWARMS {
        let game = |count| Setting::swarm(dimensions, count).game(seed);
        bench.world_bytes(&format!("bytes/{name}"), || game(many));
        bench.threaded_frames(&format!("threads/{name}-100k"), Threads, || game(many));
        bench.threaded_frames(&format!("threads/{name}-1k"), SmallThreads, || game(1_000));
        if !is_quick {
            bench.growth(&format!("million/{name}"), || [100_000, 1_000_000].map(game));
        }
    }
}
