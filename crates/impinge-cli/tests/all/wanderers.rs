//! Characters on model files never cross a triangle, overlap one, or stick.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use impinge::d3::{Character, Collider, Mesh, MeshData, Ray, Shape, Vec3, World};
use impinge::{Layer, LayerMatrix};

use crate::judge::{Judge, RADIUS};
use crate::samples::{asset, merged, public_model};

const SCENERY: Layer = Layer::new(0);

/// A model as a world, with a capsule in it.
struct Level {
    world: World,
    id: impinge::ColliderId,
    judge: Judge,
    data: MeshData,
}

impl Level {
    fn new(data: MeshData) -> Self {
        let mut world = World::new(LayerMatrix::none());
        world.insert(Collider::new(Shape::mesh(Mesh::new(&data).unwrap()), SCENERY)).unwrap();
        let id = world.insert(Collider::new(Shape::capsule(1.8, RADIUS).unwrap(), Layer::new(1))).unwrap();
        Self { world, id, judge: Judge::new(&data), data }
    }

    /// A free place just above some surface, indoors or out.
    fn any_start(&self, rng: &mut Rng) -> Vec3 {
        let bounds = self.data.bounds();
        let mut starts = std::iter::repeat_with(|| {
            let above = bounds.min + Vec3::new(rng.f32(), rng.f32() * 1.1, rng.f32()) * bounds.size();
            let hit = self.world.cast_ray(Ray::new(above, -Vec3::Y, f32::INFINITY).unwrap(), SCENERY)?;
            Some(hit.point + Vec3::Y * 1.1).filter(|start| !self.judge.overlaps(*start))
        });
        starts.by_ref().take(100_000).flatten().next().expect("room for a character")
    }

    /// Random turns, jumps and dashes. Whoever falls off the level starts again.
    fn wander(&mut self, seed: u64, frames: usize) {
        let (mut rng, mut character) = (Rng::with_seed(seed), Character::new(Vec3::Y, SCENERY).unwrap());
        let (mut centre, mut heading, mut rise, bottom) =
            (Vec3::NEG_INFINITY, Vec3::X, 0.0, self.data.bounds().min.y - 3.0);
        let mut airborne_and_still = 0;
        for frame in 0..frames {
            if centre.y < bottom {
                (centre, rise) = (self.any_start(&mut rng), 0.0);
                self.world.teleport(self.id, centre).unwrap();
            }
            if frame == 0 || rng.u32(..60) == 0 {
                heading = level_direction(rng.f32());
            }
            rise -= 0.003;
            let wish = heading * if rng.u32(..50) == 0 { 0.3 + rng.f32() * 1.2 } else { 0.08 } + Vec3::Y * rise;
            let moved = character.move_and_slide(&mut self.world, self.id, wish).unwrap();
            let context = || format!("seed {seed}, frame {frame}: from {centre} by {wish}: {moved:?}");
            assert!(!self.judge.is_crossed(centre, moved.position), "crossed: {}", context());
            assert!(!self.judge.overlaps(moved.position) && !moved.crushed, "overlaps: {}", context());

            let is_still = moved.position.distance(centre) < 1e-4;
            airborne_and_still = if is_still && moved.ground.is_none() { airborne_and_still + 1 } else { 0 };
            assert!(airborne_and_still < 30, "hangs: {}", context());
            if is_still && frame % 4 == 0 {
                let way = [level_direction(rng.f32()), Vec3::Y][usize::from(frame % 16 == 0)] * 0.05;
                let made = character.compute(&self.world, self.id, way).unwrap().position - moved.position;
                assert!(!self.judge.is_stuck(moved.position, way, made), "stuck going {way}: {}", context());
            }
            let jumps = moved.ground.is_some() && rng.u32(..60) == 0;
            (centre, rise) = (moved.position, if jumps { 0.08 } else { moved.clip_velocity(Vec3::Y * rise).y });
        }
    }
}

fn level_direction(turns: f32) -> Vec3 {
    Vec3::new((turns * TAU).cos(), 0.0, (turns * TAU).sin())
}

/// A fence made 2.5 tall, on a floor.
fn fence_on_a_floor(file: &Path) -> MeshData {
    let data = merged(file);
    let (bounds, first) = (data.bounds(), data.vertices.len() as u32);
    let place =
        |vertex: &[f32; 3]| (Vec3::from(*vertex) - bounds.centre().with_y(bounds.min.y)) * (2.5 / bounds.size().y);
    let reach = bounds.size().max_element() * (1.25 / bounds.size().y) + 2.0;
    let floor = [[-reach, 0.0, -reach], [reach, 0.0, -reach], [reach, 0.0, reach], [-reach, 0.0, reach]];
    let vertices: Vec<_> = data.vertices.iter().map(|vertex| place(vertex).to_array()).chain(floor).collect();
    let indices: Vec<_> = data
        .indices
        .iter()
        .copied()
        .chain([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|at| at + first)))
        .collect();
    MeshData::new(vertices, indices).unwrap()
}

/// Walks straight at points of the fence, and so into and along it, and then away again.
fn walk_into_and_along(file: &Path, walkers: usize) {
    let (mut level, mut rng) = (Level::new(fence_on_a_floor(file)), Rng::with_seed(1));
    let mut blocked = 0;
    for _ in 0..walkers {
        let target = level.judge.triangles[rng.usize(..level.judge.triangles.len() - 2)][0].as_vec3();
        let (heading, pace) = (level_direction(rng.f32()), [0.02, 0.08, 0.25][rng.usize(..3)]);
        let (mut centre, mut character) = ((target - heading).with_y(0.91), Character::new(Vec3::Y, SCENERY).unwrap());
        if level.judge.overlaps(centre) {
            continue;
        }
        level.world.teleport(level.id, centre).unwrap();
        let mut has_met_wall = false;
        for _ in 0..100 {
            let moved = character.move_and_slide(&mut level.world, level.id, heading * pace - Vec3::Y * 0.05).unwrap();
            // Bars narrower than the capsule cannot be passed without overlap somewhere on the way.
            let middle = (centre + moved.position).as_dvec3() * 0.5;
            assert!(
                !level.judge.overlaps(moved.position) && !level.judge.is_within(middle, middle, 0.2),
                "{file:?} {moved:?}"
            );
            for way in [heading, level_direction(rng.f32())].map(|way| way * 0.05).into_iter().filter(|_| moved.wall) {
                let made = character.compute(&level.world, level.id, way).unwrap().position - moved.position;
                assert!(!level.judge.is_stuck(moved.position, way, made), "{file:?} sticks going {way}: {moved:?}");
            }
            (centre, has_met_wall) = (moved.position, has_met_wall || moved.wall);
        }
        blocked += usize::from(has_met_wall);
    }
    assert!(blocked > walkers / 3, "{file:?} blocked {blocked}");
    (0..walkers as u64 / 10).for_each(|seed| level.wander(seed, 500));
}

#[test]
fn our_fence_is_never_passed_and_never_sticks() {
    walk_into_and_along(&asset("fence.fbx"), 60);
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let files = public_model(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension != "bin")).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

fn wander_the_levels(characters: u64) {
    for file in files_in("levels") {
        println!("{}", file.display());
        let mut level = Level::new(merged(&file));
        (0..characters).for_each(|seed| level.wander(seed, 2000));
    }
}

mod models {
    #[test]
    #[ignore = "needs the public models"]
    fn no_fence_is_passed_and_none_sticks() {
        super::files_in("fences").iter().for_each(|file| super::walk_into_and_along(file, 100));
    }

    #[test]
    #[ignore = "needs the public models"]
    fn wanderers_never_cross_overlap_or_stick() {
        super::wander_the_levels(20);
    }
}

#[test]
#[ignore = "the long form, and needs the public models"]
fn a_thousand_wanderers_on_each_level() {
    wander_the_levels(1000);
}
