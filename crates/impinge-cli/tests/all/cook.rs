//! `impinge cook`, and cooked files as input.

use impinge::d3::{Cooked, Pose, Ray, Vec3};

use crate::run::Folder;
use crate::samples::TRIANGLE_OBJ;

#[test]
fn a_cooked_file_inspects_like_its_model() {
    let folder = Folder::new();
    assert!(folder.run("cook fence.fbx").starts_with("fence.fbx -> fence.impinge: mesh, "));
    assert_eq!(folder.inspect("fence.impinge"), folder.inspect("fence.fbx"));
    for key in ["triangles", "bounds", "parts"] {
        let flags = "--scale 2 --up z --exclude iron";
        assert_eq!(
            folder.inspect(&format!("fence.impinge {flags}"))[key],
            folder.inspect(&format!("fence.fbx {flags}"))[key]
        );
    }
    folder.run("cook fence.fbx -o 다시.IMPINGE");
    folder.run("cook 다시.IMPINGE -o again.impinge");
    assert!(folder.read("again.impinge") == folder.read("fence.impinge"));
}

#[test]
fn the_shape_flag_picks_the_collider() {
    let folder = Folder::new();
    // Two tetrahedra with a gap between them. The first lacks the face that looks at the ray.
    let corners = |x: i32| format!("v {x} 0 0\nv {} 0 0\nv {x} 1 0\nv {x} 0 1\n", x + 1);
    let sides = "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\n";
    folder.write("two.obj", format!("o a\n{}{sides}o b\n{}{sides}f -3 -2 -1\n", corners(0), corners(4)));
    for (shape, heights) in
        [("mesh", [Some(0.0), None]), ("hull-per-part", [Some(0.5), None]), ("hull", [Some(0.75); 2])]
    {
        folder.run(&format!("cook two.obj --shape {shape}"));
        let collider = Cooked::from_bytes(&folder.read("two.impinge")).unwrap().shape().unwrap();
        let height_at = |x: f32| {
            let hit = collider.at(Pose::IDENTITY).unwrap().cast_ray(Ray::new([x, 2.0, 0.25], -Vec3::Y, 9.0).unwrap());
            hit.map(|hit| (hit.point.y * 100.0).round() / 100.0)
        };
        assert_eq!([0.25, 2.5].map(height_at), heights, "{shape}");
        assert_eq!(folder.inspect("two.impinge --scale 2")["shape"], shape);
    }
}

#[test]
fn one_bad_model_does_not_stop_the_others() {
    let folder = Folder::new();
    folder.write("bad.stl", "solid");
    folder.write("level.v2.obj", TRIANGLE_OBJ);
    folder.assert_fails("cook fence.glb bad.stl level.v2.obj -o out/cooked", &["bad.stl: ", "cut off"]);
    assert_eq!(folder.inspect("out/cooked/level.v2.impinge")["triangles"], 1);
    assert!(folder.path("out/cooked/fence.impinge").exists() && !folder.path("out/cooked/bad.impinge").exists());
}

#[test]
fn a_failed_cook_leaves_the_older_file() {
    let folder = Folder::new();
    folder.run("cook fence.fbx");
    let older = folder.read("fence.impinge");
    folder.write("fence.fbx", &folder.read("fence.fbx")[..9000]);
    folder.assert_fails("cook fence.fbx", &["fence.fbx: ", "cut off"]);

    // As on a full disk, the write itself fails part of the way through.
    #[cfg(target_os = "linux")]
    crate::run::assert_failed(
        &folder.run_after("trap '' XFSZ; ulimit -f 4", "cook fence.glb --scale 2"),
        &["fence.impinge: cannot be written"],
    );
    assert!(folder.read("fence.impinge") == older);
    assert_eq!(folder.file_count(), 4);
}

#[test]
fn nothing_is_overwritten_by_accident() {
    let folder = Folder::new();
    folder.assert_fails("cook fence.fbx fence.glb", &["fence.impinge: both fence.fbx and fence.glb"]);
    assert_eq!(folder.file_count(), 3);

    folder.run("cook fence.fbx");
    folder.write("buffer.bin", "precious");
    let contents =
        || ["fence.fbx", "fence.glb", "fence.obj", "fence.impinge", "buffer.bin"].map(|name| folder.read(name));
    let before = contents();
    folder.assert_fails("cook fence.impinge --scale 2", &["is an input"]);
    folder.assert_fails("export fence.obj -o ./fence.obj", &["is an input"]);
    folder.assert_fails("cook -o fence.fbx fence.glb", &["fence.fbx: names another kind of file"]);
    folder.assert_fails("cook -o fence.fbx fence.glb fence.obj", &["must be a folder"]);
    folder.assert_fails("cook fence.glb -o buffer.bin", &["another kind of file"]);
    folder.assert_fails("export fence.glb -o new.fbx", &["extension .obj"]);
    folder.assert_fails("inspect --picture fence.fbx fence.glb", &["extension .png"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("fence.obj", folder.path("link.obj")).unwrap();
        folder.assert_fails("export fence.obj -o link.obj", &["is an input"]);
    }
    assert!(contents() == before);
}
