//! `impinge inspect`, and the flags that all subcommands share.

use std::collections::HashSet;
use std::io::Cursor;

use serde_json::json;

use crate::run::Folder;
use crate::samples::TRIANGLE_OBJ;

#[test]
fn json_gives_the_merged_mesh_and_what_cooking_found() {
    let folder = Folder::new();
    // Three panels on one hinge, which one of them repeats, and a triangle with no area.
    let vertices = "v 0 0 0\nv 0 2 0\nv 1 0 0\nv -1 0 0\nv 0 0 1.1\nv 0 2 0\n";
    folder.write("문.OBJ", format!("{vertices}o 문짝\nusemtl oak\nf 1 2 3\nf 1 2 4\nusemtl iron\nf 1 6 5\nf 3 3 3\n"));
    let json = folder.inspect("문.OBJ");
    assert_eq!(
        (&json["triangles"], &json["bounds"]),
        (&json!(4), &json!({"min": [-1., 0., 0.], "max": [1., 2., 1.1]}))
    );
    assert!((json["area"].as_f64().unwrap() - 3.1).abs() < 1e-6);
    let part = |material| json!({"name": "문짝", "material": material, "triangles": 2});
    assert_eq!(json["parts"], json!([part("oak"), part("iron")]));
    let found = ["triangles", "welded_vertices", "dropped_triangles", "open_edges", "non_manifold_edges"];
    assert_eq!(found.map(|key| json["cooked"][key].as_u64().unwrap()), [3, 1, 1, 6, 1]);

    let text = folder.run("inspect 문.OBJ").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(["1 2 문짝 [iron]", "size 2 x 2 x 1.1", "open edges 6"].iter().all(|row| text.contains(row)), "{text}");
}

#[test]
fn flags_reach_the_importer() {
    let folder = Folder::new();
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 2 4\nf 1 2 3\n");
    let highest = |flags: &str| folder.inspect(&format!("a.obj {flags}"))["bounds"]["max"].clone();
    assert_eq!(highest("--units cm --scale 2"), json!([200., 400., 800.]));
    assert_eq!(highest("--up Z --left-handed"), json!([1., 4., 2.]));
    assert_eq!(highest("--source-up z --source-units mm"), json!([0.001, 0.004, 0.]));

    let chosen =
        folder.inspect("fence.fbx --include gate --include Panel? --exclude *2 --exclude wood --exclude brass");
    let names: Vec<_> = chosen["parts"].as_array().unwrap().iter().map(|part| part["name"].clone()).collect();
    assert_eq!(names, ["Panel1", "Panel3", "Panel4", "Panel5"]);
}

#[test]
fn names_stay_text() {
    let folder = Folder::new();
    let name = "a\"\\\u{1b}[2J\u{9b}\u{202e}\u{7f}b";
    folder.write("a.obj", format!("o {name}\n{TRIANGLE_OBJ}"));
    assert_eq!(folder.inspect("a.obj")["parts"][0]["name"], name);
    for line in ["inspect a.obj", "inspect a.obj --json"] {
        assert!(folder.run(line).chars().all(|c| c == '\n' || (' '..='~').contains(&c)));
    }
}

#[test]
fn the_picture_shows_parts_in_colour_and_open_edges_in_red() {
    let folder = Folder::new();
    let pixels = |arguments: &str| {
        folder.run(&format!("inspect {arguments} --picture out.png --picture-size 64"));
        let mut reader = png::Decoder::new(Cursor::new(folder.read("out.png"))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        assert_eq!(reader.next_frame(&mut bytes).unwrap().width, 64);
        bytes.as_chunks::<3>().0.to_vec()
    };
    let is_red = |&[red, green, _]: &[u8; 3]| red > 200 && green < 60;
    assert!(!pixels("fence.fbx").iter().any(is_red));

    // Two parts fill the lower left and the lower right of a square, and leave a notch above.
    folder.write("a.obj", "v -1 0 0\nv 0 0 0\nv -1 2 0\nv 1 0 0\nv 1 2 0\no a\nf 1 2 3\no b\nf 2 4 5\n");
    let front = pixels("a.obj --look 0,0,-1");
    let [left, right, notch] = [(12, 48), (52, 48), (32, 16)].map(|(x, y)| front[64 * y + x]);
    assert_eq!((HashSet::from([left, right, notch]).len(), notch), (3, front[0]));
    assert!(front.iter().any(is_red));
    assert_eq!(pixels("a.obj --look 0,0,1")[64 * 48 + 12], right);
    assert_eq!(pixels("a.obj --look 0,0,1 --left-handed")[64 * 48 + 12], left);
}
