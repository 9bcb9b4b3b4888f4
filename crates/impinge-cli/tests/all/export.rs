//! `impinge export`.

use impinge::d3::{Cooked, CookedAs};

use crate::run::Folder;
use crate::samples::merged;

#[test]
fn the_exported_mesh_reads_back_exactly() {
    let folder = Folder::new();
    folder.run("cook fence.fbx");
    let original = merged(folder.path("fence.fbx"));
    for input in ["fence.fbx", "fence.impinge"] {
        folder.run(&format!("export {input} -o out.obj"));
        let exported = merged(folder.path("out.obj"));
        assert!(exported.triangles().eq(original.triangles()), "{input}");
        assert_eq!(exported.parts, original.parts);
    }
}

#[test]
fn a_name_cannot_add_statements() {
    let folder = Folder::new();
    let data = merged(folder.path("fence.fbx"));
    let mut renamed = data.clone();
    (renamed.parts[0].name, renamed.parts[0].material) = ("a\nf 1 2 3\r# b".into(), "c\\".into());
    folder.write("a.impinge", Cooked::new(&renamed, CookedAs::Mesh).unwrap().to_bytes());
    folder.run("export a.impinge -o out.obj");
    let exported = merged(folder.path("out.obj"));
    assert!(exported.triangles().eq(data.triangles()));
    assert_eq!((&*exported.parts[0].name, &*exported.parts[0].material), ("a_nf 1 2 3_r_ b", "c_"));
}
