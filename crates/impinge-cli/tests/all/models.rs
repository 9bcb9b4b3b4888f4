//! Public model files, against what other importers agree on.

use std::process::Command;

use impinge::d3::Vec3;
use serde_json::Value;

use crate::run::{BINARY, assert_failed, stdout_of};
use crate::samples::{merged, public_model};

#[test]
#[ignore = "needs the public models"]
fn every_expected_row_matches_through_inspect() {
    let table = std::fs::read_to_string(public_model("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let (file, expected) = (fields[0], |column: usize| fields[column].parse::<f64>().unwrap());
        let output = Command::new(BINARY).args(["inspect", "--json"]).arg(public_model(file)).output().unwrap();
        if expected(1) == 0.0 {
            assert_failed(&output, &["no polygon mesh"]);
            continue;
        }
        let json: Value = serde_json::from_str(&stdout_of(output)).unwrap();
        assert_eq!(json["triangles"].as_f64(), Some(expected(1)), "{file}");
        assert!((json["area"].as_f64().unwrap() / expected(2) - 1.0).abs() <= expected(3), "{file}");
        let slack = 1e-5 * (4..7).map(|column| expected(column + 3) - expected(column)).fold(0.0, f64::max);
        for place in 0..6 {
            let found = json["bounds"][["min", "max"][place / 3]][place % 3].as_f64().unwrap();
            assert!((found - expected(4 + place)).abs() <= slack, "{file}: {}", json["bounds"]);
        }
    }
}

#[test]
#[ignore = "needs the public models"]
fn mirrored_nodes_keep_outward_faces() {
    let data = merged(public_model("formats/fbx/blender_340_mirrored_normals_7400_binary.fbx"));
    let centre = data.bounds().centre();
    let corners = data.triangles().map(|corners| corners.map(|corner| Vec3::from(corner) - centre));
    assert!(corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>() > 0.0);
}

#[test]
#[ignore = "needs the public models"]
fn only_the_most_detailed_level_is_read() {
    let data = merged(public_model("formats/fbx/maya_lod_group_7500_binary.fbx"));
    let parts: Vec<_> = data.parts.iter().map(|part| (&*part.name, part.triangles.len())).collect();
    assert_eq!(parts, [("pPlatonic1", 120), ("pSphere1", 24)]);
}
