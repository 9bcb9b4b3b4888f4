//! Models for the tests: written here, in `assets`, or public.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use impinge::d3::{MeshData, Quat, Vec3};

/// One open triangle.
pub const TRIANGLE_OBJ: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// Twelve panels on a circle of radius 3, as OBJ. `section` gives how far each is moved outward, and its height.
pub fn ring(section: impl Fn(usize) -> (f32, f32)) -> String {
    let mut text = String::new();
    for panel in 0..12 {
        let towards = |corner: f32| Quat::from_rotation_y((panel as f32 + corner) * TAU / 12.0 + 0.2) * Vec3::X;
        let (moved, height) = section(panel);
        writeln!(text, "o panel{panel}").unwrap();
        for (corner, y) in [(0.0, 0.0), (1.0, 0.0), (1.0, height), (0.0, height)] {
            let Vec3 { x, z, .. } = towards(corner) * 3.0 + towards(0.5) * moved;
            writeln!(text, "v {x} {y} {z}").unwrap();
        }
        text += "f -4 -3 -2 -1\n";
    }
    text
}

pub fn asset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(name)
}

pub fn public_model(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("IMPINGE_MODELS").expect("IMPINGE_MODELS names the models' folder")).join(name)
}

/// A model file as the importer reads it by default.
pub fn merged(file: impl AsRef<Path>) -> MeshData {
    impinge_import::load(file, &Default::default()).unwrap().merge().unwrap()
}
