//! Characters on model files, judged in `f64` by code that shares nothing with the library.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use impinge::d3::{Character, Collider, Mesh, MeshData, Ray, Shape, Vec3, World};
use impinge::glam::DVec3;
use impinge::{Layer, LayerMatrix};

const SCENERY: Layer = Layer::new(0);
const RADIUS: f32 = 0.3;
/// From the centre to an end of the capsule's axis.
const AXIS: DVec3 = DVec3::new(0.0, 0.6, 0.0);

/// Triangles in the cells of a grid.
struct Judge {
    triangles: Vec<[DVec3; 3]>,
    /// Each triangle comes with its bounds.
    cells: HashMap<[i32; 3], Vec<([Vec3; 2], u32)>>,
    side: f64,
}

impl Judge {
    fn new(data: &MeshData) -> Self {
        let triangles = data.triangles().map(|corners| corners.map(|corner| Vec3::from(corner).as_dvec3())).collect();
        let side = f64::from(data.bounds().size().max_element() / 100.0).max(0.5);
        let mut judge = Self { triangles, cells: HashMap::new(), side };
        for (index, [a, b, c]) in (0..).zip(judge.triangles.clone()) {
            let bounds = [a.min(b).min(c), a.max(b).max(c)];
            for cell in judge.cells_of(bounds[0], bounds[1]) {
                judge.cells.entry(cell).or_default().push((bounds.map(DVec3::as_vec3), index));
            }
        }
        judge
    }

    fn cells_of(&self, low: DVec3, high: DVec3) -> impl Iterator<Item = [i32; 3]> + use<> {
        let [low, high] = [low, high].map(|corner| (corner / self.side).floor().to_array().map(|cell| cell as i32));
        (low[0]..=high[0])
            .flat_map(move |x| (low[1]..=high[1]).flat_map(move |y| (low[2]..=high[2]).map(move |z| [x, y, z])))
    }

    /// Whether a segment comes within a distance of any triangle.
    fn is_within(&self, from: DVec3, to: DVec3, distance: f64) -> bool {
        let (low, high) = (from.min(to), from.max(to));
        let is_near = |[min, max]: [Vec3; 2]| {
            (min.as_dvec3() - high).max(low - max.as_dvec3()).max(DVec3::ZERO).length_squared() <= distance * distance
        };
        let mut entries =
            self.cells_of(low - distance, high + distance).filter_map(|cell| self.cells.get(&cell)).flatten();
        entries.any(|&(bounds, index)| is_near(bounds) && gap(from, to, self.triangles[index as usize]) <= distance)
    }

    fn overlaps(&self, centre: Vec3) -> bool {
        self.is_within(centre.as_dvec3() - AXIS, centre.as_dvec3() + AXIS, f64::from(RADIUS))
    }

    fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        self.is_within(from.as_dvec3(), to.as_dvec3(), 0.0)
    }

    /// Whether the capsule could go a short way in a straight line, clear of everything.
    fn is_open(&self, centre: Vec3, way: Vec3) -> bool {
        let is_clear =
            |centre: DVec3, margin| !self.is_within(centre - AXIS, centre + AXIS, f64::from(RADIUS) + margin);
        [0.01, 0.1, 0.5, 1.0]
            .into_iter()
            .all(|share| is_clear(centre.as_dvec3() + way.as_dvec3() * share, 0.003 + 0.005 * share))
    }
}

/// The distance from a segment to a triangle.
fn gap(from: DVec3, to: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
    let is_over = |point: DVec3| edges.iter().all(|(p, q)| (*q - *p).cross(point - *p).dot(normal) >= 0.0);
    let heights = [from, to].map(|end| (end - a).dot(normal));
    if heights[0] * heights[1] < 0.0 && is_over(from.lerp(to, heights[0] / (heights[0] - heights[1]))) {
        return 0.0;
    }
    let to_face = [from, to].into_iter().zip(heights).filter(|(end, _)| is_over(*end)).map(|(_, height)| height.abs());
    let to_edges = edges.map(|(p, q)| {
        let share = |over: f64, under: f64| if under > 0.0 { (over / under).clamp(0.0, 1.0) } else { 0.0 };
        let nearest =
            |point: DVec3, p: DVec3, q: DVec3| p.lerp(q, share((point - p).dot(q - p), p.distance_squared(q)));
        let across = (to - from).cross(q - p);
        let guess = from.lerp(to, share((p - from).cross(q - p).dot(across), across.length_squared()));
        let on_edge = nearest(guess, p, q);
        on_edge.distance(nearest(on_edge, from, to))
    });
    to_face.chain(to_edges).fold(f64::INFINITY, f64::min)
}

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
                let has_room = || {
                    self.judge.is_open(moved.position + Vec3::Y * 0.01, way)
                        && self.judge.is_open(moved.position, way + Vec3::Y * 0.01)
                };
                assert!(made.dot(way) > 0.5 * way.length_squared() || !has_room(), "stuck going {way}: {}", context());
            }
            let jumps = moved.ground.is_some() && rng.u32(..60) == 0;
            (centre, rise) = (moved.position, if jumps { 0.08 } else { moved.clip_velocity(Vec3::Y * rise).y });
        }
    }
}

fn level_direction(turns: f32) -> Vec3 {
    Vec3::new((turns * TAU).cos(), 0.0, (turns * TAU).sin())
}

fn load(file: &Path) -> MeshData {
    impinge_import::load(file, &Default::default()).unwrap().merge().unwrap()
}

/// A fence made 2.5 tall, on a floor.
fn fence_on_a_floor(file: &Path) -> MeshData {
    let data = load(file);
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
                let has_room = || {
                    level.judge.is_open(moved.position, way + Vec3::Y * 0.01)
                        && level.judge.is_open(moved.position + Vec3::Y * 0.01, way)
                };
                assert!(
                    made.dot(way) > 0.5 * way.length_squared() || !has_room(),
                    "{file:?} sticks going {way}: {moved:?}"
                );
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
    walk_into_and_along(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/fence.fbx"), 60);
}

fn files_in(folder: &str) -> Vec<std::path::PathBuf> {
    let files = crate::models::model(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension != "bin")).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

fn wander_the_levels(characters: u64) {
    for file in files_in("levels") {
        println!("{}", file.display());
        let mut level = Level::new(load(&file));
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
#[ignore = "long, and needs the public models"]
fn a_thousand_wanderers_on_each_level() {
    wander_the_levels(1000);
}
