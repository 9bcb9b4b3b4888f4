//! Small models, and ways to read them.

use std::path::PathBuf;

use impinge::d3::{MeshData, Vec3};
use impinge_import::{Options, load_bytes, load_bytes_with};
use serde_json::{Value, json};

/// Every sample is this tetrahedron, with its faces outward.
pub const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [1.5, 0., 0.], [0., 2., 0.], [0., 0., 4.]];
pub const FACES: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
pub const VOLUME: f32 = 2.0;

pub const OBJ: &str = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nv 0 0 4\no 울타리\n\
    usemtl wood\nf 1 3 2\nusemtl iron\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

pub const FBX: &str = include_str!("tetrahedron.fbx");

pub fn stl() -> String {
    let vertex = |index: u32| CORNERS[index as usize].map(|coordinate| coordinate.to_string()).join(" ");
    let vertices = |face: [u32; 3]| face.map(|index| format!("vertex {}\n", vertex(index))).concat();
    let facets = FACES.map(|face| format!("facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n", vertices(face)));
    format!("solid 울타리\n{}endsolid 울타리\n", facets.concat())
}

pub fn binary_stl() -> Vec<u8> {
    let mut bytes = format!("{:80}", "solid, though binary").into_bytes();
    bytes.extend(4u32.to_le_bytes());
    for face in FACES {
        let numbers = [0.0; 3].into_iter().chain(face.into_iter().flat_map(|index| CORNERS[index as usize]));
        bytes.extend(numbers.flat_map(f32::to_le_bytes).chain([0, 0]));
    }
    bytes
}

/// Its buffer, "data.bin", is [`gltf_buffer`].
pub fn gltf() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "울타리", "mesh": 0, "scale": [1.0, 1.0, 1.0]}],
        "materials": [{"name": "wood"}, {"name": "iron"}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0}, "indices": 1, "material": 0},
            {"attributes": {"POSITION": 0}, "indices": 2, "material": 1},
        ]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
            {"bufferView": 0, "componentType": 5125, "type": "SCALAR", "count": 3, "byteOffset": 48},
            {"bufferView": 0, "componentType": 5125, "type": "SCALAR", "count": 9, "byteOffset": 60},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 96}],
        "buffers": [{"uri": "data.bin", "byteLength": 96}],
    })
}

pub fn gltf_buffer() -> Vec<u8> {
    let corners = CORNERS.into_iter().flatten().flat_map(f32::to_le_bytes);
    corners.chain(FACES.into_iter().flatten().flat_map(u32::to_le_bytes)).collect()
}

/// The glTF sample after a change.
pub fn gltf_with(change: impl FnOnce(&mut Value)) -> String {
    let mut document = gltf();
    change(&mut document);
    format!("{document:#}\n")
}

/// Each text format's sample, and a name for it.
pub fn texts() -> [(&'static str, String); 4] {
    [("a.obj", OBJ.into()), ("a.fbx", FBX.into()), ("a.stl", stl()), ("a.gltf", gltf_with(|_| {}))]
}

pub fn asset(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../assets", name].iter().collect()
}

pub fn read_with(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> impinge_import::Result<MeshData> {
    load_bytes_with(name, bytes.as_ref(), options, |_| Ok(gltf_buffer()))?.merge()
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> MeshData {
    read_with(name, bytes, &Options::default()).unwrap_or_else(|error| panic!("{error}"))
}

/// Asserts that the model is refused, in one line that names it and holds `cause`.
#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = read_with(name, bytes, &Options::default()).map(drop).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{name}: ")) && message.contains(cause), "{message}");
    assert!(!message.contains(char::is_control), "{message:?}");
}

pub fn signed_volume(data: &MeshData) -> f32 {
    data.triangles().map(|corners| corners.map(Vec3::from)).map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>() / 6.0
}

pub fn part_names(data: &MeshData) -> Vec<String> {
    data.parts.iter().map(|part| format!("{}/{}", part.name, part.material)).collect()
}

#[test]
fn every_format_gives_the_tetrahedron() {
    let expected = FACES.map(|face| face.map(|index| CORNERS[index as usize]));
    for (name, bytes) in
        texts().map(|(name, text)| (name, text.into_bytes())).into_iter().chain([("b.stl", binary_stl())])
    {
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
