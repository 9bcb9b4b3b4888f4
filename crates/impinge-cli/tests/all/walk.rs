//! `impinge walk`.

use serde_json::Value;

use crate::run::Folder;
use crate::samples::ring;

fn walk(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("walk --json {arguments}"))).unwrap()
}

#[test]
fn the_fence_stops_every_walker_in_any_space() {
    let folder = Folder::new();
    for flags in
        ["fence.fbx --picture out.png", "fence.glb --units cm --up z --left-handed", "fence.obj --shape hull-per-part"]
    {
        let report = walk(&folder, &format!("{flags} --walkers 60"));
        let count = |key: &str| report[key].as_u64().unwrap();
        let stopped: u64 =
            report["parts"].as_array().unwrap().iter().map(|part| part["stopped"].as_u64().unwrap()).sum();
        assert_eq!((stopped, count("held") + count("slid_off"), count("got_through")), (60, 60, 0), "{report}");
        assert!(count("held") > 0, "{report}");
    }
    assert!(folder.read("out.png").starts_with(b"\x89PNG"));
}

#[test]
fn stepping_over_and_going_round_are_not_getting_through() {
    let folder = Folder::new();
    folder.write("kerb.obj", ring(|_| (0.0, 0.2)));
    let report = walk(&folder, "kerb.obj --walkers 40");
    assert!(report["unhindered"].as_u64() > Some(35) && report["got_through"] == 0, "{report}");
    folder.write("panel.obj", "v -1 0 0\nv 1 0 0\nv 1 3 0\nv -1 3 0\nf 1 2 3 4\n");
    let report = walk(&folder, "panel.obj --walkers 40");
    assert!(report["slid_off"].as_u64() > Some(30) && report["got_through"] == 0, "{report}");
}

#[test]
fn names_stay_text_and_bad_players_are_refused() {
    let folder = Folder::new();
    folder.write("named.obj", "o 울타리\u{1b}[2J\"\nv -1 0 0\nv 1 0 0\nv 1 3 0\nf 1 2 3\n");
    let text = folder.run("walk named.obj --walkers 5");
    assert!(text.contains("울타리") && !text.contains('\u{1b}') && text.contains("got through"), "{text}");
    assert_eq!(walk(&folder, "named.obj --walkers 5")["parts"][0]["name"], "울타리\u{1b}[2J\"");
    folder.assert_fails("walk named.obj --radius 2", &["--radius", "--height"]);
    folder.assert_fails("walk named.obj --radius 0 --height 0", &["--radius"]);
    folder.assert_fails("walk missing.fbx", &["missing.fbx"]);
}
