//! Bad input gives one line and a failing status, and never a backtrace.

use serde_json::{Value, json};

use crate::run::{Folder, stdout_of};
use crate::samples::TRIANGLE_OBJ;

/// A glTF with one mesh of `vertices` vertices, which come from a sparse accessor and so take no room in the file.
fn gltf(vertices: u64, change: impl FnOnce(&mut Value)) -> String {
    let sparse = json!({"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}});
    let mut document = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": vertices, "sparse": sparse}],
        "bufferViews": [{"buffer": 0, "byteLength": 12}],
        "buffers": [{"uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAA", "byteLength": 12}],
    });
    change(&mut document);
    document.to_string()
}

#[test]
fn every_subcommand_names_the_file_and_the_cause() {
    let folder = Folder::new();
    folder.run("cook fence.fbx");
    let files = [
        ("buffer.gltf", gltf(3, |gltf| gltf["buffers"][0]["uri"] = json!("gone.bin")).into_bytes(), "gone.bin"),
        ("cycle.gltf", gltf(3, |gltf| gltf["nodes"][0]["children"] = json!([0])).into_bytes(), "cycle"),
        ("cut.glb", folder.read("fence.glb")[..5000].to_vec(), "cut off"),
        ("cut.impinge", folder.read("fence.impinge")[..5000].to_vec(), "cut off"),
        ("pointer.fbx", b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "Git LFS"),
        ("pointer.impinge", b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "Git LFS"),
        ("model.dae", b"<COLLADA/>".to_vec(), "unknown extension"),
        ("points.obj", b"v 0 0 0\n".to_vec(), "no polygon mesh"),
    ];
    for (name, bytes, cause) in files {
        folder.write(name, bytes);
        for subcommand in ["inspect", "cook -o out.impinge", "export -o out.obj"] {
            folder.assert_fails(&format!("{subcommand} {name}"), &[&format!("{name}: "), cause]);
        }
    }
    folder.assert_fails("cook gone/a.fbx", &["gone/a.fbx: cannot be read"]);
    folder.assert_fails("export fence.fbx -o gone/a.obj", &["gone/a.obj: cannot be written"]);
    folder.assert_fails("inspect fence.fbx --scale -1", &["the scale is -1"]);
    for file in ["fence.fbx", "fence.impinge"] {
        folder.assert_fails(
            &format!("inspect {file} --max-triangles 9"),
            &["limit of 9 triangles (see --max-triangles)"],
        );
    }
}

#[test]
fn arguments_in_messages_stay_text() {
    let folder = Folder::new();
    for line in ["NAME", "inspect NAME", "inspect a NAME", "inspect a --NAME", "inspect a --units NAME", "cook NAME"] {
        let output = folder.command(&line.replace("NAME", "문\u{1b}[2J\r.obj")).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("문") && !message.contains(['\u{1b}', '\r']), "{message:?}");
        assert_eq!(output.status.code(), Some(2));
    }
    assert!(folder.run("--help").contains("Usage: impinge"));
}

/// A binary FBX of compressed arrays that claim these lengths. Nothing looks at their data.
#[cfg(target_os = "linux")]
fn fbx_claiming(name: &str, kind: u8, lengths: &[u32]) -> Vec<u8> {
    let mut bytes = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &7400u32.to_le_bytes()].concat();
    for &length in lengths {
        let array = [&[kind][..], [length, 1, 0].map(u32::to_le_bytes).as_flattened()].concat();
        let end = bytes.len() + 13 + name.len() + array.len();
        bytes.extend([end as u32, 1, array.len() as u32].map(u32::to_le_bytes).as_flattened());
        bytes.extend([&[name.len() as u8], name.as_bytes(), &array].concat());
    }
    bytes
}

/// The system ends the run if it takes a gibibyte of memory or a second of processor time.
#[cfg(target_os = "linux")]
#[test]
fn small_files_that_would_expand_past_the_limits_are_refused_at_once() {
    let instanced = |gltf: &mut Value| {
        gltf["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    };
    let repeated = |gltf: &mut Value| {
        gltf["nodes"] = vec![gltf["nodes"][0].clone(); 2000].into();
        gltf["meshes"][0]["primitives"] = vec![gltf["meshes"][0]["primitives"][0].clone(); 2000].into();
    };
    let compressed = |gltf: &mut Value| {
        let fallback =
            json!({"byteLength": 800_000_000, "extensions": {"EXT_meshopt_compression": {"fallback": true}}});
        gltf["buffers"].as_array_mut().unwrap().extend(vec![fallback; 3]);
    };
    let doubling = |gltf: &mut Value| {
        gltf["nodes"] = (1..60).map(|next| json!({"children": [next, next]})).chain([json!({"mesh": 0})]).collect();
    };
    let deep = |gltf: &mut Value| {
        gltf["nodes"] = (1..20_000).map(|next| json!({"children": [next]})).chain([json!({"mesh": 0})]).collect();
    };
    let named = |gltf: &mut Value| {
        gltf["nodes"] = vec![gltf["nodes"][0].clone(); 20_000].into();
        gltf["meshes"][0]["name"] = "n".repeat(200_000).into();
    };
    let files = [
        ("named.gltf", gltf(3, named).into_bytes(), "--max-decoded-bytes"),
        ("sparse.gltf", gltf(3_000_000_000, |_| {}).into_bytes(), "--max-triangles"),
        ("instanced.gltf", gltf(300_000, instanced).into_bytes(), "--max-triangles"),
        ("repeated.gltf", gltf(3, repeated).into_bytes(), "--max-parts"),
        ("compressed.gltf", gltf(3, compressed).into_bytes(), "--max-decoded-bytes"),
        ("doubling.gltf", gltf(3, doubling).into_bytes(), "two parents"),
        ("deep.gltf", gltf(3, deep).into_bytes(), "--max-node-depth"),
        ("vertices.fbx", fbx_claiming("Vertices", b'd', &[90_000_000; 4]), "--max-decoded-bytes"),
        ("faces.fbx", fbx_claiming("PolygonVertexIndex", b'i', &[90_000_000; 2]), "--max-triangles"),
        ("count.stl", [&[0; 80][..], &[0xff; 54]].concat(), "promises 4294967295 triangles"),
    ];
    let folder = Folder::new();
    for (name, bytes, cause) in files {
        folder.write(name, bytes);
        let output = folder.run_after("ulimit -v 1048576; ulimit -t 1", &format!("cook {name}"));
        crate::run::assert_failed(&output, &[name, cause]);
    }
}

#[test]
fn a_closed_pipe_stops_no_work() {
    let folder = Folder::new();
    folder.write("b.obj", TRIANGLE_OBJ);
    for line in ["inspect fence.fbx", "cook fence.fbx b.obj"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        stdout_of(folder.command(line).stdout(writer).output().unwrap());
    }
    assert!(folder.path("b.impinge").exists());
}
