//! `impinge leaks`.

use serde_json::Value;

use crate::run::Folder;
use crate::samples::ring;

/// The report on a level, whose status must match its verdict.
#[track_caller]
fn leaks(level: &str, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("level.obj", level);
    let output = folder.command(&format!("leaks level.obj --json --from 0.2,0.5,-0.1 {flags}")).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.status.code(), Some(i32::from(report["enclosed"] == false)));
    report
}

fn names(report: &Value) -> Vec<&str> {
    report["gap"]["parts"].as_array().unwrap().iter().map(|part| part["name"].as_str().unwrap()).collect()
}

#[test]
fn a_closed_ring_encloses_the_player() {
    let report = leaks(&ring(|_| (0.0, 2.0)), "--floor");
    assert!(
        report["enclosed"] == true && report["resolution"] == 0.3 && report["places"].as_u64() > Some(200),
        "{report}"
    );
}

#[test]
fn a_section_moved_by_just_over_the_diameter_leaks_and_just_under_does_not() {
    let moved = |section, by| ring(|panel| (if panel == section { by } else { 0.0 }, 2.0));
    for section in 0..12 {
        let report = leaks(&moved(section, 0.612), "--floor");
        assert!(
            report["gap"]["how"] == "walks out" && names(&report).contains(&&*format!("panel{section}")),
            "{report}"
        );
    }
    assert_eq!(leaks(&moved(4, 0.595), "--floor")["enclosed"], true);
}

#[test]
fn a_low_section_leaks_only_to_those_who_can_jump_it() {
    let level = ring(|panel| (0.0, if panel == 7 { 0.95 } else { 2.0 }));
    let report = leaks(&level, "--floor");
    assert_eq!((&report["gap"]["how"], names(&report)), (&"jumps out".into(), vec!["panel7"]), "{report}");
    assert!(report["route"].as_array().unwrap().iter().any(|waypoint| waypoint["by"] == "jump"));
    assert_eq!(leaks(&level, "--floor --jump 0.6")["enclosed"], true);
    assert_eq!(leaks(&level, "--floor --jump 0 --step 1")["gap"]["how"], "walks out");
}

#[test]
fn a_platform_overhead_and_a_hole_in_the_floor_are_ways_out() {
    let square = |name: &str, [x, y, z]: [f32; 3], [width, depth]: [f32; 2]| {
        let corners =
            [(x, z), (x + width, z), (x + width, z + depth), (x, z + depth)].map(|(x, z)| format!("v {x} {y} {z}\n"));
        format!("o {name}\n{}f -4 -3 -2 -1\n", corners.concat())
    };
    let shelves = square("low", [-1.5, 0.9, 0.0], [0.5, 0.5]) + &square("high", [0.5, 1.85, 0.5], [0.5, 0.5]);
    assert_eq!(leaks(&(ring(|_| (0.0, 2.4)) + &shelves), "--floor")["gap"]["how"], "jumps out");

    let around_hole = [
        ([-4.0, -4.0], [5.0, 8.0]),
        ([1.65, -4.0], [2.35, 8.0]),
        ([1.0, -4.0], [0.65, 4.5]),
        ([1.0, 1.15], [0.65, 2.85]),
    ];
    let floor = around_hole.map(|([x, z], size)| square("floor", [x, 0.0, z], size)).concat();
    let report = leaks(&(ring(|_| (0.0, 2.0)) + &floor), "--jump 0");
    assert_eq!((&report["gap"]["how"], names(&report)), (&"falls out".into(), vec!["floor"]), "{report}");
}

#[test]
fn the_text_names_the_route_and_the_parts_and_the_picture_is_written() {
    let folder = Folder::new();
    folder.write("level.obj", ring(|panel| (if panel == 2 { 1.0 } else { 0.0 }, 2.0)).replace("panel2", "문\u{1b}[2J"));
    let output = folder.command("leaks level.obj --from 0,0,0 --floor --scale 2 --picture out.png").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        ["start", "walk", "leak: ", "문"].iter().all(|word| text.contains(word)) && !text.contains('\u{1b}'),
        "{text}"
    );
    assert!(output.status.code() == Some(1) && folder.read("out.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_start_or_a_search_that_makes_no_sense_is_an_error() {
    let folder = Folder::new();
    folder.write("level.obj", ring(|_| (0.0, 2.0)));
    folder.assert_fails("leaks level.obj --from 0,0,0", &["no ground", "--floor"]);
    folder.assert_fails("leaks level.obj --from -9,0,0 --floor", &["outside the model"]);
    folder.assert_fails("leaks level.obj --from 0,0,0 --floor --resolution 5", &["--resolution"]);
    folder.assert_fails("leaks level.obj --from 0,0,0 --floor --max-places 50", &["--max-places"]);
    folder.assert_fails("leaks level.obj --from 2.5,0,0 --floor --shape hull", &["pushed"]);
    folder.write("crawl.obj", "v -9 1 -9\nv 9 1 -9\nv 0 1 9\nf 1 2 3\n");
    folder.assert_fails("leaks crawl.obj --from 0,0,0 --floor-height 0", &["does not fit"]);
}
