//! Each limit lets through what just fits, and refuses one more.

use impinge_import::{Cause, Limit, Limits, Options};

use crate::samples::{FBX, fences, gltf_with, read_with, tetrahedra};

fn refusal(name: &str, bytes: &[u8], set: impl Fn(&mut Limits)) -> Option<Limit> {
    let mut options = Options::default();
    set(&mut options.limits);
    read_with(name, bytes, &options).err().map(|error| match error.cause() {
        Cause::TooLarge { limit, .. } => *limit,
        _ => panic!("{error}"),
    })
}

#[test]
fn every_format_keeps_to_every_limit() {
    for (name, bytes) in tetrahedra().chain(fences()) {
        let data = read_with(name, &bytes, &Options::default()).unwrap();
        let check = |limit: Limit, needed: usize, field: fn(&mut Limits) -> &mut u64| {
            assert_eq!(refusal(name, &bytes, |limits| *field(limits) = needed as u64), None, "{name}");
            assert_eq!(refusal(name, &bytes, |limits| *field(limits) = needed as u64 - 1), Some(limit), "{name}");
        };
        check(Limit::FileBytes, bytes.len(), |limits| &mut limits.max_file_bytes);
        check(Limit::Triangles, data.indices.len(), |limits| &mut limits.max_triangles);
        check(Limit::Parts, data.parts.len(), |limits| &mut limits.max_parts);
        assert_eq!(refusal(name, &bytes, |limits| limits.max_decoded_bytes = 90), Some(Limit::DecodedBytes), "{name}");
    }
}

#[test]
fn nodes_nest_up_to_the_limit() {
    let gltf = gltf_with(|gltf| gltf["nodes"] = serde_json::json!([{"children": [1]}, {"mesh": 0}]));
    for (name, text) in [("a.fbx", FBX), ("a.gltf", &gltf)] {
        assert_eq!(refusal(name, text.as_bytes(), |limits| limits.max_node_depth = 2), None);
        assert_eq!(refusal(name, text.as_bytes(), |limits| limits.max_node_depth = 1), Some(Limit::NodeDepth));
    }
}

#[test]
fn a_face_has_corners_up_to_the_limit() {
    let square = b"v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    assert_eq!(refusal("a.obj", square, |limits| limits.max_face_corners = 4), None);
    assert_eq!(refusal("a.obj", square, |limits| limits.max_face_corners = 3), Some(Limit::FaceCorners));
}
