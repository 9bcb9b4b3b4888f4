//! What only glTF has. The public models cover Draco, meshopt, and sparse and quantised data.

use impinge::d3::Vec3;
use serde_json::json;

use crate::samples::{CORNERS, VOLUME, assert_refused, gltf_with, part_names, read, signed_volume};

#[test]
fn transforms_apply_from_the_mesh_outward() {
    let half = 0.5f64.sqrt();
    let nodes = json!([
        {"children": [1], "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1]},
        {"mesh": 0, "translation": [0, 1, 0], "rotation": [0, 0, half, half], "scale": [2, 1, 1]},
    ]);
    let data = read("a.gltf", gltf_with(|gltf| gltf["nodes"] = nodes));
    assert!(Vec3::from(data.vertices[1]).abs_diff_eq(Vec3::new(10.0, 8.0, 0.0), 1e-6));
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let indices = |mode: u32| {
        let primitive = json!([{"attributes": {"POSITION": 0}, "mode": mode}]);
        read("a.gltf", gltf_with(|gltf| gltf["meshes"][0]["primitives"] = primitive)).indices
    };
    assert_eq!(indices(5), [[0, 1, 2], [1, 3, 2]]);
    assert_eq!(indices(6), [[1, 2, 0], [2, 3, 0]]);
}

#[test]
fn each_gpu_instance_is_a_sub_mesh() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let data = read("a.gltf", gltf_with(|gltf| gltf["nodes"][0]["extensions"] = instancing));
    assert_eq!(data.vertices.iter().step_by(4).copied().collect::<Vec<_>>(), CORNERS);
    assert_eq!((data.parts.len(), signed_volume(&data)), (8, 4.0 * VOLUME));
}

#[test]
fn the_default_scene_is_read_or_else_the_first() {
    let names = |scene| {
        let text = gltf_with(|gltf| {
            gltf["nodes"] = json!([{"mesh": 0, "name": "first"}, {"mesh": 0, "name": "second"}]);
            (gltf["scenes"], gltf["scene"]) = (json!([{"nodes": [0]}, {"nodes": [1]}]), scene);
        });
        part_names(&read("a.gltf", text))
    };
    assert_eq!(names(json!(null)), ["first/wood", "first/iron"]);
    assert_eq!(names(json!(1)), ["second/wood", "second/iron"]);
}

#[test]
fn a_required_extension_is_refused_only_if_it_could_move_triangles() {
    let requiring =
        |name| gltf_with(|gltf| (gltf["extensionsRequired"], gltf["extensionsUsed"]) = (json!([name]), json!([name])));
    assert_eq!(read("a.gltf", requiring("EXT_texture_webp")).indices.len(), 4);
    assert_refused("a.gltf", requiring("ACME_packed_mesh"), "needs the glTF extension ACME_packed_mesh");
}

#[test]
fn wrong_fields_are_named() {
    assert_refused("a.gltf", gltf_with(|gltf| gltf["asset"]["version"] = json!("1.0")), "glTF version 1.0");
    assert_refused("a.gltf", gltf_with(|gltf| gltf["nodes"][0]["mesh"] = json!(7)), "meshes[7] does not exist");
    assert_refused(
        "a.gltf",
        gltf_with(|gltf| gltf["nodes"][0]["scale"] = json!([1, "2", 3])),
        "scale must be 3 numbers",
    );
    assert_refused("a.gltf", gltf_with(|gltf| gltf["accessors"][2]["count"] = json!(8)), "not a whole number");
    assert_refused("a.gltf", gltf_with(|gltf| gltf["accessors"][2]["count"] = json!(12)), "out of bounds");
    assert_refused("a.gltf", gltf_with(|gltf| gltf["accessors"][2]["byteOffset"] = json!("60")), "byteOffset");
    assert_refused("a.gltf", gltf_with(|gltf| gltf["nodes"][0]["children"] = json!(1)), "children");
}
