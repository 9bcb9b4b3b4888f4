//! What cooking and refitting make of a mesh.

use std::assert_matches;

use super::*;

#[test]
fn hits_name_the_input_triangle_and_its_part() {
    let mut first = cube(Vec3::ZERO, 1.0);
    first.indices.insert(0, [1, 1, 2]);
    let data = merged(&[first, cube(Vec3::X * 3.0, 1.0), cube(Vec3::X * 6.0, 1.0)]);
    let mesh = cooked(&data);
    assert_eq!((mesh.report().triangles, mesh.report().dropped_triangles), (36, 1));
    let hit = down(mesh.surface(), &at(Vec3::ZERO), [6.0, 5.0, 0.0]).unwrap();
    assert_eq!((hit.distance, hit.part, hit.triangle), (4.5, Some(2), Some(25 + 6)));
    assert_eq!(down(mesh.surface(), &at(Vec3::ZERO), [1.5, 5.0, 0.0]), None);

    let back = mesh.to_data();
    assert!(back.triangles().eq([[back.vertices[0]; 3]].into_iter().chain(data.triangles().skip(1))));
    assert_eq!((back.parts, back.vertices.len()), (data.parts, 24));
}

#[test]
fn bad_data_is_refused_by_name() {
    let refusal = |spoil: fn(&mut MeshData)| {
        let mut data = merged(&[cube(Vec3::ZERO, 1.0)]);
        spoil(&mut data);
        Mesh::new(&data).unwrap_err().to_string()
    };
    assert!(refusal(|data| data.vertices[3][1] = f32::NAN).starts_with("sub-mesh 0 \"piece\": vertex 3"));
    assert!(refusal(|data| data.indices[5][0] = 8).contains("triangle 5 uses vertex 8"));
    assert!(refusal(|data| data.indices[5][0] = 1_000_000_000).contains("triangle 5 uses vertex 1000000000"));
    assert!(refusal(|data| *data = MeshData::default()).contains("no triangles"));
    assert!(refusal(|data| data.vertices.fill([1.0; 3])).contains("zero area"));
}

#[test]
fn the_report_finds_welds_holes_and_fins() {
    let corners: Vec<_> = cube(Vec3::ZERO, 2.0).triangles().map(|corners| corners.map(Vec3::from)).collect();
    let whole = cooked(&loose(corners.clone())).report();
    assert_eq!((whole.vertices, whole.welded_vertices, whole.open_edges, whole.is_closed), (8, 28, 0, true));

    let holed = cooked(&loose(corners[1..].to_vec()));
    assert_eq!((holed.report().open_edges, holed.open_edges().len()), (3, 3));
    assert!(holed.open_edges().as_flattened().iter().all(|end| corners[0].contains(end)));
    let Err(Error::NotClosed { edges: 3, edge }) = holed.check_closed() else { panic!("a hole went unnoticed") };
    assert!(edge.iter().all(|&end| corners[0].contains(&end.into())));

    let [a, b, _] = corners[0];
    let finned = cooked(&loose(corners.iter().copied().chain([[a, b, Vec3::splat(-5.0)]])));
    assert_eq!((finned.report().open_edges, finned.report().non_manifold_edges), (2, 1));
    assert_matches!(finned.non_manifold_edges()[..], [ends] if ends.contains(&a) && ends.contains(&b));
}

#[test]
fn a_triangle_with_no_area_still_seals_its_t_junction() {
    let report = cooked(&sealed_cube(Vec3::ZERO)).report();
    assert_eq!((report.dropped_triangles, report.open_edges, report.is_closed), (1, 0, true));
}

/// How many edges of triangles are exposed in front, and how many behind.
fn exposed(surface: &Surface) -> [usize; 2] {
    let mut counts = [0; 2];
    surface.all_triangles(&mut |triangle| {
        for (count, front) in counts.iter_mut().zip([true, false]) {
            *count += triangle.edges.iter().filter(|edge| edge.is_exposed(front)).count();
        }
    });
    counts
}

#[test]
fn only_borders_and_ridges_are_exposed() {
    assert_eq!(exposed(cooked(&cube(Vec3::ZERO, 1.0)).surface()), [24, 0]);
    let valley = sheet(4, |x, z| [x, (x - 2.0).abs(), z]);
    assert_eq!(exposed(cooked(&valley).surface()), [16, 16 + 8]);

    let mut both_sides = [sheet(4, |x, z| [x, 0.0, z]), sheet(4, |x, z| [x, 0.0, z])];
    both_sides[1].indices.iter_mut().for_each(|corners| corners.swap(0, 1));
    assert_eq!(exposed(cooked(&merged(&both_sides)).surface()), [32, 32]);
}

#[test]
fn a_refitted_mesh_answers_as_a_newly_cooked_one() {
    let wave = |phase: f32| sheet(20, |x, z| [x, (x * 0.5 + phase).sin() * (z * phase).cos(), z]);
    let (mut rng, first) = (Rng::with_seed(1), cooked(&wave(0.0)));
    let mut split = loose(wave(3.0).triangles().map(|corners| corners.map(Vec3::from)));
    let (mut mesh, welded) = (first.clone(), split.clone());
    split.vertices[100][1] = 9.0;
    for data in [wave(1.0), wave(2.0), welded, split] {
        mesh.refit(&data).unwrap();
        let fresh = cooked(&data);
        assert_eq!((mesh.to_data(), mesh.bounds()), (fresh.to_data(), fresh.bounds()));
        assert_eq!(exposed(mesh.surface()), exposed(fresh.surface()));
        assert_eq!(exposed(Mesh::from_bytes(&mesh.to_bytes()).unwrap().surface()), exposed(fresh.surface()));
        for _ in 0..300 {
            let from = (vector(&mut rng).abs() * 20.0).with_y(10.0).into();
            assert_eq!(down(mesh.surface(), &at(Vec3::ZERO), from), down(fresh.surface(), &at(Vec3::ZERO), from));
        }
    }
    let (before, mut spoilt) = (mesh.to_data(), wave(1.0));
    spoilt.vertices[7][0] = f32::NAN;
    assert!(mesh.refit(&spoilt).is_err() && mesh.to_data() == before);
    assert_eq!(first.to_bytes(), cooked(&wave(0.0)).to_bytes());
}

#[test]
fn a_fan_duplicates_and_a_book_stay_right() {
    const COUNT: u32 = 100_000;
    let rim = |n: u32| Quat::from_rotation_y((n % COUNT) as f32 / COUNT as f32 * std::f32::consts::TAU) * Vec3::X;
    let fan = cooked(&loose((0..COUNT).map(|n| [Vec3::ZERO, rim(n), rim(n + 1)])));
    assert_eq!((fan.report().open_edges, fan.report().vertices), (100_000, 100_001));
    assert_eq!(down(fan.surface(), &at(Vec3::ZERO), [0.0, 1.0, 0.0]).unwrap().triangle, Some(0));
    for n in (0..COUNT).step_by(997) {
        let hit = down(fan.surface(), &at(Vec3::ZERO), (rim(n).midpoint(rim(n + 1)) * 0.9 + Vec3::Y).into()).unwrap();
        assert_eq!((hit.triangle, hit.distance, hit.normal), (Some(n), 1.0, Vec3::Y));
    }

    let copies = cooked(&loose((0..COUNT).map(|_| [Vec3::ZERO, Vec3::X, Vec3::Z])));
    assert_eq!((copies.report().non_manifold_edges, copies.report().vertices), (3, 3));
    assert_eq!(down(copies.surface(), &at(Vec3::ZERO), [0.2, 1.0, 0.2]).unwrap().triangle, Some(0));

    let book = cooked(&loose((0..COUNT).map(|n| [Vec3::ZERO, Vec3::Y, rim(n)])));
    assert_eq!((book.report().non_manifold_edges, book.report().open_edges), (1, 200_000));
}

#[test]
fn a_connected_mesh_takes_under_32_bytes_a_triangle() {
    let report = cooked(&ball(&mut Rng::with_seed(1), 4, Vec3::ZERO)).report();
    assert!(report.memory < 32 * report.triangles, "{report:?}");
}
