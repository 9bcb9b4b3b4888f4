//! Text files as editors and other systems really save them.

use crate::samples::{FBX, OBJ, assert_refused, read, stl, texts};

#[test]
fn line_ends_marks_and_spacing_change_nothing() {
    for (name, clean) in texts() {
        let marked = format!("\u{feff}{clean}");
        let forms = [
            ("CRLF", clean.replace('\n', "\r\n").into_bytes()),
            ("CR", clean.replace('\n', "\r").into_bytes()),
            ("trailing spaces", clean.replace('\n', "  \t\n").into_bytes()),
            ("indents", clean.replace('\n', "\n\t ").into_bytes()),
            ("blank lines", format!("\n{}", clean.replace('\n', "\n\n")).into_bytes()),
            ("no last line end", clean.trim_end().into()),
            ("tabs", clean.replace(" 0", "\t0").replace(" 1", "\t1").replace("  ", "\t").into_bytes()),
            ("exponents", clean.replace("1.5", "15E-1").replace("1.0,", "0.1e+001,").into_bytes()),
            ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("UTF-8 mark", marked.into_bytes()),
        ];
        for (form, bytes) in forms {
            assert_eq!(read(&format!("{form} {name}"), bytes), read(name, &clean), "{form} {name}");
        }
        assert_eq!(read(&name.to_uppercase(), &clean), read(name, &clean));
    }
}

#[test]
fn a_name_in_an_old_code_page_costs_no_triangles() {
    for (name, clean) in texts() {
        let (before, after) = clean.split_once("울타리").unwrap();
        let data = read(name, [before.as_bytes(), b"\xbf\xef\xc5\xb8\xb8\xae", after.as_bytes()].concat());
        assert!(data.triangles().eq(read(name, &clean).triangles()), "{name}");
    }
}

#[test]
fn stl_keywords_may_be_capitals_and_normals_anything() {
    assert_eq!(read("a.stl", stl().replace("normal 0 0", "normal -1.#IND00 nan").to_uppercase()), read("a.stl", stl()));
}

#[test]
fn obj_statements_that_collision_does_not_need_may_be_wrong() {
    let text = OBJ.replace("f 1 3 2", "mtllib missing.mtl\nvn nan 0 -1.#IND00\nvt 0\nf 1/9/9 3/1/1 \\\n2/1/1 # base");
    assert_eq!(read("a.obj", text), read("a.obj", OBJ));
}

#[test]
fn no_obj_vertex_or_face_goes_missing_unseen() {
    assert_eq!(read("a.obj", format!("# from C:\\models\\\n{OBJ}")), read("a.obj", OBJ));
    assert_refused("a.obj", OBJ.replace("v 1.5", "v\u{a0}1.5"), "line 2: \"v\\u{a0}1.5\" is not an OBJ statement");
    for (sound, mangled) in
        [("v 1.5", "v1.5"), ("v 1.5", "v-1.5"), ("v 1.5", "V 1.5"), ("v 1.5", "\0v 1.5"), ("f 2", "f2")]
    {
        assert_refused("a.obj", OBJ.replace(sound, mangled), "is not an OBJ statement");
    }
    assert_eq!(read("a.obj", OBJ.replace("f 2 3 4", "f 2 3 \\\n\n4")), read("a.obj", OBJ));
}

#[test]
fn decimal_commas_are_refused() {
    assert_refused("a.obj", OBJ.replace("1.5", "1,5"), "line 2: `v` needs 3 numbers");
    assert_refused("a.stl", stl().replace("1.5", "1,5"), "line 6: expected a number");
    assert_refused("a.fbx", FBX.replace("1.5", "1,5"), "line 20: 12 coordinates are declared but 13 follow");
}
