//! Each bad file gives one line that names the file and the cause.

use std::assert_matches;

use impinge_import::{Cause, Options, load};
use serde_json::json;

use crate::samples::{
    FBX, OBJ, assert_refused, binary_stl, fences, gltf_with, read, read_with, stl, tetrahedra, texts,
};

#[test]
fn files_that_are_no_model_are_refused() {
    for (name, _) in texts() {
        assert_refused(name, "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "Git LFS");
        assert_refused(name, "", "empty");
        assert_refused(name, "<html><body>Not found</body></html>\n", "");
    }
    assert_refused("a.blend", "BLENDER", "unknown extension \"blend\": the formats are .fbx");
    assert_matches!(load("missing.fbx", &Options::default()).unwrap_err().cause(), Cause::Io(_));
}

#[test]
fn files_with_no_mesh_are_refused() {
    assert_refused("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "no polygon mesh");
    assert_refused("a.stl", "solid\nendsolid\n", "no polygon mesh");
    assert_refused("a.fbx", FBX.replace("C: \"OO\",10,20", ""), "no polygon mesh");
    assert_refused("a.gltf", gltf_with(|gltf| gltf["nodes"][0] = json!({})), "no polygon mesh");
}

#[test]
fn cut_off_files_are_refused() {
    for (name, text) in texts() {
        assert_refused(name, &text.as_bytes()[..text.len() - 20], "cut off");
    }
    assert_refused("a.obj", OBJ.replace("f 2 3 4", "f 2 3 4 \\"), "line 11: the file is cut off");
    assert_refused("a.stl", &binary_stl()[..200], "promises 4 triangles, but it holds 2");
    for (name, bytes) in fences() {
        (1..8).for_each(|eighths| assert_refused(name, &bytes[..bytes.len() * eighths / 8], "cut off"));
    }
}

/// OBJ is left out: it has no end mark, so a cut between two lines cannot be seen.
#[test]
fn no_cut_gives_a_different_mesh() {
    for (name, bytes) in tetrahedra().filter(|(name, _)| *name != "a.obj") {
        let whole = read(name, &bytes);
        for end in 0..bytes.len() {
            assert!(
                read_with(name, &bytes[..end], &Options::default()).ok().is_none_or(|data| data == whole),
                "{name} {end}"
            );
        }
    }
}

#[test]
fn node_cycles_are_refused() {
    let cycle = json!([{"mesh": 0, "children": [1]}, {"children": [0]}]);
    assert_refused("a.gltf", gltf_with(|gltf| gltf["nodes"] = cycle.clone()), "node 0 is in a cycle");
    assert_refused("a.gltf", gltf_with(|gltf| (gltf["nodes"], gltf["scenes"]) = (cycle, json!([]))), "cycle");
    assert_refused("a.fbx", FBX.replace("\"OO\",21,0", "\"OO\",21,20"), "cycle");
}

#[test]
fn bad_vertices_and_indices_name_their_mesh() {
    for (name, text) in texts().into_iter().filter(|(name, _)| *name != "a.gltf") {
        assert_refused(name, text.replace("1.5", "1e30"), "\"울타리\": vertex");
    }
    assert_refused("a.obj", OBJ.replace("1.5", "nan"), "\"울타리\": vertex 1 is at [NaN");
    assert_refused("a.stl", stl().replace("1.5", "0").replace('2', "0"), "\"울타리\": all 4 triangles have zero area");
    for index in ["0", "5", "-5", "1000000000"] {
        assert_refused(
            "a.obj",
            OBJ.replace("f 2 3 4", &format!("f 2 3 {index}")),
            &format!("line 11: the face \"2 3 {index}\" uses a vertex"),
        );
    }
    for corners in ["2 3 0.4", "2 3 0-4", "2 3 --1", "1 /2 3 4", "2 3\0 4"] {
        assert_refused("a.obj", OBJ.replace("2 3 4", corners), "line 11: a face's corners");
    }
    assert_refused("a.fbx", FBX.replace("1,2,-4", "1,4,-4"), "mesh \"울타리\": face 3 uses a vertex");
    assert_refused("a.fbx", FBX.replace("0,1,-4", "0,1,-5"), "mesh \"울타리\": face 1 uses a vertex");
    let fewer_vertices = gltf_with(|gltf| gltf["accessors"][0]["count"] = json!(3));
    assert_refused("a.gltf", fewer_vertices, "\"울타리\": triangle 1 uses vertex 3");
}

#[test]
fn names_in_messages_stay_text() {
    assert_refused("a.gltf", gltf_with(|gltf| gltf["extensionsRequired"] = json!(["X\n\u{1b}[2J"])), "X\\n\\u{1b}[2J");
}

#[test]
fn changed_bytes_never_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    for (name, clean) in tetrahedra().chain(fences()) {
        for _ in 0..100 {
            let mut bytes = clean.clone();
            bytes[random.usize(..clean.len())] = random.u8(..);
            match read_with(name, bytes, &Options::default()) {
                Ok(data) => data.validate().unwrap(),
                Err(error) => assert!(!error.to_string().contains("gave up"), "{error}"),
            }
        }
    }
}

/// A copy or a download that stops leaves zeros in place of what it had not reached.
#[test]
fn a_block_of_zeros_costs_no_triangles_unseen() {
    for (name, text) in texts() {
        let whole = read(name, &text);
        let starts: Vec<_> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        for (from, to) in starts.windows(2).flat_map(|line| [(line[0], line[1]), (line[0], text.len())]) {
            let damaged = [&text[..from], &"\0".repeat(512), &text[to..]].concat();
            let data = read_with(name, damaged, &Options::default());
            assert!(data.ok().is_none_or(|data| data == whole), "{name} {from}..{to}");
        }
    }
    assert_refused("a.obj", OBJ.replace("f 2 3 4\n", &"\0".repeat(512)), "line 11: a block of zero bytes");
    assert_eq!(read("a.obj", format!("{OBJ}\0")), read("a.obj", OBJ));
}
