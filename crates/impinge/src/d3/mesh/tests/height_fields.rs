//! Height fields, against meshes of the same triangles.

use super::*;

#[test]
fn rays_hit_grid_lines_and_corners() {
    let field = HeightField::new([7, 7], &[0.0; 49], [5.0, 5.0]).unwrap();
    let mesh = cooked(&sheet(6, |x, z| [x * 5.0, 0.0, z * 5.0]));
    for n in 0..13 * 13 {
        let from = [(n % 13) as f32 * 2.5, 10.0, (n / 13) as f32 * 2.5];
        for surface in [field.surface(), mesh.surface()] {
            assert_eq!(
                down(surface, &at(Vec3::ZERO), from).map(|hit| (hit.distance, hit.normal)),
                Some((10.0, Vec3::Y))
            );
        }
    }
}

#[test]
fn a_field_with_holes_answers_as_the_same_mesh_does() {
    let mut rng = Rng::with_seed(1);
    let mut data = sheet(11, |x, z| [x * 0.5, rng.f32(), z * 0.25]);
    let heights: Vec<f32> = data.vertices.iter().map(|vertex| vertex[1]).collect();
    let holes: Vec<[u32; 2]> = (0..121).filter(|n| n % 7 == 0 || *n < 33).map(|n| [n % 11, n / 11]).collect();
    let field = HeightField::new([12, 12], &heights, [0.5, 0.25]).unwrap().with_holes(holes.clone()).unwrap();
    assert!(field.heights().eq(heights) && field.holes().eq(holes.clone()));
    for [column, row] in holes {
        data.indices[2 * (row * 11 + column) as usize..][..2].fill([0; 3]);
    }
    let (mesh, frame) = (cooked(&data), anywhere(&mut rng));
    assert_eq!(field.bounds(), mesh.bounds());

    let [of_field, of_mesh] = [field.surface(), mesh.surface()].map(|surface| {
        let mut triangles = Vec::new();
        surface.all_triangles(&mut |triangle| {
            triangles.push((
                triangle.index,
                triangle.corners,
                triangle.edges.map(|edge| [true, false].map(|side| edge.is_exposed(side))),
            ));
        });
        triangles.sort_by_key(|triangle| triangle.0);
        triangles
    });
    assert_eq!(of_field, of_mesh);

    let in_cell = |hit: Hit| Hit { part: None, cell: hit.triangle.map(|n| [n / 2 % 11, n / 22]), ..hit };
    for case in 0..900 {
        let centre = frame.point_to_world(vector(&mut rng).abs() * Vec3::new(5.5, 2.0, 2.75));
        let (body, direction) = (body(&mut rng, case, centre), vector(&mut rng).normalize());
        assert_eq!(
            field.surface().sweep(&frame, &body, direction, 3.0),
            mesh.surface().sweep(&frame, &body, direction, 3.0).map(in_cell)
        );
        let ray = Ray::new(centre, direction, 3.0).unwrap();
        let [ours, theirs] = [field.surface().cast_ray(&frame, ray), mesh.surface().cast_ray(&frame, ray).map(in_cell)];
        assert_eq!(ours.map(|hit| hit.cell), theirs.map(|hit| hit.cell));
    }
}

#[test]
fn no_ray_slips_between_neighbouring_fields() {
    let mut rng = Rng::with_seed(2);
    let field = HeightField::new([4, 4], &[0.3; 16], [0.7, 0.7]).unwrap();
    for case in 0..20_000 {
        let origin = vector(&mut rng) * [1.0, 1000.0][case % 2];
        let first = turned(&mut rng, origin);
        let second = Frame { origin: first.point_to_world(Vec3::X * 2.1), ..first };
        let (target, back) =
            (first.point_to_world(Vec3::new(2.1, 0.3, 1.0)), first.rotate(vector(&mut rng).with_y(1.0)));
        let ray = Ray::new(target + back * 20.0, -back, 100.0).unwrap();
        assert!([first, second].iter().any(|frame| field.surface().cast_ray_any(frame, ray)), "case {case}");
    }
}

#[test]
fn bad_fields_are_refused_by_name() {
    let refusal = |field: Result<HeightField>| field.unwrap_err().to_string();
    let cell = || HeightField::new([2, 2], &[0.0; 4], [1.0, 1.0]).unwrap();
    assert!(
        refusal(HeightField::new([3, 2], &[0.0; 5], [1.0, 1.0])).contains("5 heights do not make a field of 3 by 2")
    );
    assert!(refusal(HeightField::new([1, 4], &[0.0; 4], [1.0, 1.0])).contains("at least 2"));
    assert!(refusal(HeightField::new([2, 2], &[0.0, 0.0, f32::NAN, 0.0], [1.0, 1.0])).contains("column 0, row 1"));
    assert!(refusal(HeightField::new([2, 2], &[0.0; 4], [1.0, 0.0])).contains("cell size"));
    assert!(refusal(cell().with_holes([[1, 0]])).contains("outside a grid of 1 by 1"));
    assert!(refusal(cell().with_holes([[0, 0]])).contains("every cell"));
}
