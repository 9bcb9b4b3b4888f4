//! Units, axes, scale and the choice of parts.

use std::assert_matches;

use impinge::d3::{MeshData, Vec3};
use impinge_import::{Cause, Handedness, Options, Units, UpAxis};
use serde_json::json;

use crate::samples::{FBX, OBJ, VOLUME, gltf_with, part_names, read_with, signed_volume, texts};

/// Where the tetrahedron's three arms point.
fn reach(data: &MeshData) -> Vec3 {
    data.bounds().min + data.bounds().max
}

#[test]
fn every_space_keeps_faces_outward() {
    let plain = Options::default;
    let spaces = [
        (plain().with_units(Units::Centimetres), [150., 200., 400.]),
        (plain().with_units(Units::Feet).with_scale(0.6096), [3., 4., 8.]),
        (plain().with_up(UpAxis::Z), [1.5, -4., 2.]),
        (plain().with_handedness(Handedness::Left), [1.5, 2., -4.]),
        (plain().with_up(UpAxis::Z).with_handedness(Handedness::Left), [1.5, 4., 2.]),
    ];
    for (name, text) in texts() {
        for (options, expected) in &spaces {
            let data = read_with(name, &text, options).unwrap();
            assert_eq!(reach(&data), Vec3::from(*expected), "{name} {options:?}");
            assert_eq!(signed_volume(&data), VOLUME * (expected[0] / 1.5).powi(3), "{name} {options:?}");
        }
    }
}

#[test]
fn the_source_space_applies_only_where_the_format_states_none() {
    for (name, text) in texts() {
        let data = read_with(name, text, &Options::default().with_source(Units::Millimetres, UpAxis::Z)).unwrap();
        let expected = if ["a.obj", "a.stl"].contains(&name) { [0.0015, 0.004, -0.002] } else { [1.5, 2., 4.] };
        assert_eq!(reach(&data), Vec3::from(expected), "{name}");
    }
}

#[test]
fn a_bad_scale_is_refused() {
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let error = read_with("a.fbx", FBX, &Options::default().with_scale(scale)).unwrap_err();
        assert_matches!(error.cause(), Cause::BadScale(_));
    }
}

#[test]
fn patterns_match_materials_nodes_and_the_nodes_above() {
    let nested =
        gltf_with(|gltf| gltf["nodes"] = json!([{"name": "yard", "children": [1]}, {"name": "울타리", "mesh": 0}]));
    for (name, text) in [("a.fbx", FBX), ("a.gltf", &nested)] {
        let chosen = |options: Options| read_with(name, text, &options).map(|data| part_names(&data));
        let plain = Options::default;
        assert_eq!(chosen(plain().including("W*")).unwrap(), ["울타리/wood"]);
        assert_eq!(chosen(plain().including("울?리").excluding("wood")).unwrap(), ["울타리/iron"]);
        assert_eq!(chosen(plain().including("gate").including("yard").excluding("gate")).unwrap().len(), 2);
        for options in [plain().excluding("yard"), plain().including("woo")] {
            assert_matches!(chosen(options).unwrap_err().cause(), Cause::NothingChosen);
        }
    }
}

#[test]
fn patterns_match_the_groups_inside_an_obj_object() {
    let text = OBJ.replace("f 2 3 4", "g lid\nf 2 3 4");
    let triangles = |options: Options| read_with("a.obj", &text, &options).unwrap().indices.len();
    assert_eq!([Options::default().including("lid"), Options::default().excluding("lid")].map(triangles), [1, 3]);
}
