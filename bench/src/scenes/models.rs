//! The meshes: model files and generated ones.

use std::cell::OnceCell;
use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use impinge::d3::MeshData;
use impinge::glam::Vec3;
use interface::{Kind, Shape};

use super::Random;
use crate::Options;

const DIAGONAL: f32 = 100.0;

pub enum Source {
    File(PathBuf),
    Generated(fn(u64) -> Shape),
}

pub struct Model {
    pub name: String,
    pub source: Source,
    shape: OnceCell<Shape>,
}

pub struct Models {
    pub all: Vec<Model>,
}

impl Models {
    /// The first that is there.
    fn named(&self, names: [&str; 2]) -> &Model {
        let found = names.iter().find_map(|name| self.all.iter().find(|model| model.name == *name));
        found.expect("the last name is always there")
    }

    /// The level that characters walk through.
    pub fn level(&self) -> &Model {
        self.named(["recast_dungeon", "rooms"])
    }

    pub fn fence(&self) -> &Model {
        self.named(["kenney_iron_fence_border_curve", "fence"])
    }

    pub fn largest(&self) -> &Model {
        self.named(["terrain", "rooms"])
    }
}

/// A model that comes in several formats counts once, as the first of them.
pub fn find(options: &Options) -> Result<Models> {
    let mut files = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/fence.fbx")];
    for folder in options.models.iter().flat_map(|models| ["levels", "fences"].map(|name| models.join(name))) {
        let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
        let mut found: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        found.retain(|file| file.extension().is_some_and(|extension| extension != "bin"));
        found.sort();
        found.dedup_by(|a, b| a.file_stem() == b.file_stem());
        files.extend(found);
    }
    let stem = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut sources: Vec<_> = files.into_iter().map(|file| (stem(&file), Source::File(file))).collect();
    sources.push(("rooms".into(), Source::Generated(rooms)));
    sources.extend((!options.quick).then(|| ("terrain".into(), Source::Generated(terrain))));
    Ok(Models {
        all: sources.into_iter().map(|(name, source)| Model { name, source, shape: OnceCell::new() }).collect(),
    })
}

pub fn import(file: &Path) -> MeshData {
    let model = impinge_import::load(file, &Default::default()).unwrap_or_else(|error| panic!("{error}"));
    model.merge().unwrap_or_else(|error| panic!("{error}"))
}

impl Model {
    /// A file's merged arrays as they are.
    pub fn unscaled(&self, seed: u64) -> Shape {
        match &self.source {
            Source::Generated(make) => make(seed),
            Source::File(file) => {
                let data = import(file);
                mesh(data.vertices.into_iter().map(Vec3::from), data.indices)
            }
        }
    }

    /// Centred, and 100 m across.
    pub fn shape(&self, seed: u64) -> &Shape {
        self.shape.get_or_init(|| fitted(self.unscaled(seed), DIAGONAL))
    }
}

/// Centres a mesh, and scales it to a diagonal.
pub fn fitted(mut shape: Shape, diagonal: f32) -> Shape {
    let used = shape.triangles.iter().flatten().map(|&corner| Vec3::from(shape.points[corner as usize]));
    let (low, high) = used.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
    for point in shape.points.iter_mut() {
        *point = ((Vec3::from(*point) - low.midpoint(high)) * diagonal / low.distance(high)).into();
    }
    shape
}

fn mesh(points: impl Iterator<Item = Vec3>, triangles: impl IntoIterator<Item = [u32; 3]>) -> Shape {
    let (points, triangles) = (points.map(Vec3::into).collect(), triangles.into_iter().collect());
    Shape { kind: Kind::Mesh, points, triangles, ..Shape::default() }
}

/// A mesh of `side` by `side` points, a unit apart.
pub fn grid(side: u32, height: impl Fn(f32, f32) -> f32) -> Shape {
    let places = (0..side * side).map(|at| ((at % side) as f32, (at / side) as f32));
    let cells = (0..side * (side - 1)).filter(|at| at % side != side - 1);
    let triangles = cells.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    Shape { side, ..mesh(places.map(|(x, z)| Vec3::new(x, height(x, z), z)), triangles) }
}

/// Hills of a million triangles.
fn terrain(seed: u64) -> Shape {
    let mut random = Random::new(2, seed);
    let waves: Vec<_> =
        (0..8).map(|octave| (random.direction(), 1.7f32.powi(octave), random.between(0.0, TAU))).collect();
    let wave = |x: f32, z: f32, &(way, pitch, phase): &(Vec3, f32, f32)| {
        ((way.x * x + way.y * z) * pitch / 90.0 + phase).sin() * 22.0 / pitch
    };
    grid(708, |x, z| waves.iter().map(|each| wave(x, z, each)).sum())
}

/// A floor with walls, and steps of several heights.
fn rooms(seed: u64) -> Shape {
    let floor = grid(71, |x, z| 0.3 * (x * 0.2).sin() * (z * 0.15).cos());
    let (mut points, mut triangles) =
        (Vec::from_iter(floor.points.iter().copied().map(Vec3::from)), floor.triangles.to_vec());
    let mut random = Random::new(3, seed);
    for block in 0..200 {
        let size = [Vec3::new(6.0, 4.0, 0.4), Vec3::new(3.0, random.between(0.5, 1.5), 3.0)][block % 2];
        let (place, angle) =
            (random.point(Vec3::new(62.0, 0.0, 62.0)) + Vec3::new(4.0, -0.4, 4.0), random.between(0.0, TAU));
        let first = points.len() as u32;
        let corner = |corner: u32| Vec3::from([1, 2, 4].map(|axis| f32::from(corner & axis != 0)));
        points.extend((0..8).map(|at| place + (corner(at) * size).rotate_y(angle)));
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        triangles.extend(
            faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|corners| corners.map(|at| first + at)),
        );
    }
    mesh(points.into_iter(), triangles)
}
