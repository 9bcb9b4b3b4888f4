//! What each format's sound files give.

use impinge::d3::Vec3;
use impinge_import::{Options, load_bytes};
use serde_json::json;

use crate::samples::{
    CORNERS, FACES, FBX, OBJ, VOLUME, gltf_with, part_names, read, signed_volume, stl, tetrahedra, texts,
};

#[test]
fn every_format_gives_the_tetrahedron() {
    let expected = FACES.map(|face| face.map(|index| CORNERS[index as usize]));
    for (name, bytes) in tetrahedra() {
        assert_eq!(read(name, bytes).triangles().collect::<Vec<_>>(), expected, "{name}");
    }
}

#[test]
fn material_groups_become_parts_that_share_their_vertices() {
    for (name, text) in texts().into_iter().filter(|(name, _)| *name != "a.stl") {
        let data = read(name, text);
        assert_eq!(part_names(&data), ["울타리/wood", "울타리/iron"], "{name}");
        assert_eq!((data.vertices.len(), data.parts[1].triangles.clone()), (4, 1..4), "{name}");
    }
}

#[test]
fn each_solid_of_an_stl_is_a_sub_mesh() {
    let text = stl() + &stl().replace("울타리", "gate post");
    assert_eq!(load_bytes("a.stl", text.as_bytes(), &Options::default()).unwrap().sub_meshes().count(), 2);
    assert_eq!(part_names(&read("a.stl", text)), ["울타리/", "gate post/"]);
}

#[test]
fn an_obj_material_holds_across_objects() {
    let text = format!("{OBJ}o gate\nf 1 2 3\nusemtl wood\nf 1 2 4\no post\nf 1 3 4\nusemtl\nf 2 3 4\n");
    assert_eq!(part_names(&read("a.obj", text))[2..], ["gate/iron", "gate/wood", "post/wood", "post/"]);
    assert_eq!(part_names(&read("a.obj", OBJ.replace("usemtl wood\n", ""))), ["울타리/", "울타리/iron"]);
}

#[test]
fn an_obj_group_takes_only_the_vertices_that_it_uses() {
    let vertices: String = (0..100).map(|x| format!("v {x} {} 0\n", x * x)).collect();
    let groups: String = (2..100).map(|corner| format!("g {corner}\nf 1 {corner} 100\n")).collect();
    assert_eq!(read("a.obj", vertices + &groups).vertices.len(), 3 * 98);
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let data = read("a.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf 1 2 3 4 5\nl 1 3\np 2\n");
    assert_eq!((data.indices.len(), data.area()), (3, 10.0));
}

#[test]
fn mirrored_nodes_keep_outward_faces() {
    for scale in [[-1, 1, 1], [-1, -1, 1], [-1, -1, -1]] {
        let fbx = FBX.replace("\"A\",1,1,1", &format!("\"A\",{}", scale.map(|factor| factor.to_string()).join(",")));
        for data in [read("a.fbx", fbx), read("a.gltf", gltf_with(|gltf| gltf["nodes"][0]["scale"] = json!(scale)))] {
            assert_eq!((data.bounds().min.x, signed_volume(&data)), (-1.5, VOLUME), "{scale:?}");
        }
    }
}

#[test]
fn an_fbx_is_turned_from_its_own_units_and_axes() {
    let setting = |text: String, name: &str, from: &str, to: &str| {
        let line = text.lines().find(|line| line.contains(&format!("\"{name}\""))).unwrap();
        text.replace(line, &format!("{}{to}", line.strip_suffix(from).unwrap()))
    };
    let centimetres = read("a.fbx", setting(FBX.into(), "UnitScaleFactor", "100", "1"));
    assert_eq!(centimetres.bounds().max, Vec3::new(0.015, 0.02, 0.04));

    let left_handed_z_up = read("a.fbx", setting(setting(FBX.into(), "UpAxis", "1", "2"), "FrontAxis", "2", "1"));
    assert!(left_handed_z_up.bounds().size().abs_diff_eq(Vec3::new(1.5, 4.0, 2.0), 1e-6));
    assert!((signed_volume(&left_handed_z_up) - VOLUME).abs() < 1e-6);
}
