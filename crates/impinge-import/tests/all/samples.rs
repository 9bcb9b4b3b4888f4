//! Small models, and ways to read them.

use std::path::Path;

use impinge::d3::{MeshData, Vec3};
use impinge_import::{Options, load_bytes_with};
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
fn gltf() -> Value {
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

/// The same as bytes, and then the binary STL.
pub fn tetrahedra() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    texts().into_iter().map(|(name, text)| (name, text.into_bytes())).chain([("b.stl", binary_stl())])
}

/// Our fence, in the other two binary formats.
pub fn fences() -> [(&'static str, Vec<u8>); 2] {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    ["fence.fbx", "fence.glb"].map(|name| (name, std::fs::read(assets.join(name)).unwrap()))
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
