//! Spheres, capsules and boxes against triangles.

use glam::DVec3;

use super::oracle::*;
use super::*;
use crate::InstructionSet;
use crate::d3::mesh::kernels::Solid;

/// A few tolerances, in scenes of this size.
const ERROR: f64 = 2e-5;

/// Calls `check(surface, frame, triangles in the world, body, direction)`.
fn in_random_scenes(scenes: u64, mut check: impl FnMut(&Surface, &Frame<D3>, &[Corners], Body, Vec3)) {
    for seed in 0..scenes {
        let mut rng = Rng::with_seed(seed);
        let (data, frame) = (scattered(&mut rng, 60), anywhere(&mut rng));
        let (mesh, triangles) = (cooked(&data), in_world(&data, &frame));
        for case in 0..90 {
            let centre = frame.origin + vector(&mut rng) * 2.0;
            check(mesh.surface(), &frame, &triangles, body(&mut rng, case, centre), vector(&mut rng).normalize());
        }
    }
}

/// A cast that starts in overlap, with the gap of the deepest press for its distance.
fn way_out(surface: &Surface, frame: &Frame<D3>, body: &Body) -> Option<Hit> {
    let mut distance = 0_f32;
    surface.each_press(frame, &(*body, Solid::Core), 0.0, false, &mut |press| distance = distance.min(press.gap));
    surface.sweep(frame, body, Vec3::Y, 0.0).filter(|hit| hit.started_inside).map(|hit| Hit { distance, ..hit })
}

fn check_touch(body: &Body, shift: Vec3, hit: &Hit, corners: Corners) {
    let (shift, point, normal) = (shift.as_dvec3(), hit.point.as_dvec3(), hit.normal.as_dvec3());
    assert!(point_distance(corners, point) < ERROR && hit.normal.is_normalized(), "{body:?} {hit:?}");
    assert!(meets(body, shift, ERROR, [point, point + DVec3::X * 1e-9, point + DVec3::Y * 1e-9]), "{body:?} {hit:?}");
    let depth = if hit.distance < 0.0 { -f64::from(hit.distance) } else { 0.0 };
    assert!(!meets(body, shift + normal * (depth + 3.0 * ERROR), 0.0, corners), "{body:?} {hit:?}");
}

#[test]
fn overlaps_and_depths_agree_with_f64() {
    let mut overlaps = 0;
    in_random_scenes(12, |surface, frame, triangles, body, way| {
        let meets_any = |growth| triangles.iter().any(|&corners| meets(&body, DVec3::ZERO, growth, corners));
        if !surface.overlaps(frame, &body) {
            return assert!(!meets_any(-ERROR));
        }
        overlaps += 1;
        let hit = way_out(surface, frame, &body).unwrap();
        check_touch(&body, Vec3::ZERO, &hit, triangles[hit.triangle.unwrap() as usize]);
        for way in [way, hit.normal] {
            let too_short = (way * -hit.distance * 0.999).as_dvec3();
            assert!(meets(&body, too_short, ERROR, triangles[hit.triangle.unwrap() as usize]));
        }
        assert_eq!(surface.sweep(frame, &body, way, 0.0), Some(Hit { distance: 0.0, ..hit }));
    });
    assert!(overlaps > 200, "{overlaps}");
}

fn sweeps_agree_with_f64_in(scenes: u64) {
    let mut hits = 0;
    in_random_scenes(scenes, |surface, frame, triangles, body, direction| {
        let hit = surface.sweep(frame, &body, direction, 2.0);
        assert_eq!(hit.is_some_and(|hit| hit.started_inside), surface.overlaps(frame, &body));
        if hit.is_some_and(|hit| hit.started_inside) {
            return;
        }
        let travel = direction * hit.map_or(2.0, |hit| hit.distance);
        for shift in (1..=12).map(|step| travel.as_dvec3() * f64::from(step) / 12.0) {
            assert!(!triangles.iter().any(|&corners| meets(&body, shift, -ERROR, corners)), "{body:?} {hit:?}");
        }
        let Some(hit) = hit else { return };
        hits += 1;
        check_touch(&body, travel, &hit, triangles[hit.triangle.unwrap() as usize]);
        assert!(hit.normal.dot(direction) < 0.0);
        for length in [hit.distance, hit.distance + 0.1, f32::INFINITY] {
            assert_eq!(surface.sweep(frame, &body, direction, length), Some(hit));
        }
        let stopped = Body { centre: body.centre + travel, ..body };
        assert!(!surface.overlaps(frame, &stopped));
        assert_eq!(surface.sweep(frame, &stopped, -direction, hit.distance * 0.9), None);
    });
    assert!(hits > 15 * scenes, "{hits}");
}

#[test]
fn sweeps_agree_with_f64() {
    sweeps_agree_with_f64_in(15);
}

#[test]
#[ignore = "the long form"]
fn many_sweeps_agree_with_f64() {
    sweeps_agree_with_f64_in(1500);
}

/// Overlaps look at planes first, and sweeps do not.
fn planes_settle_no_close_call_in(cases: usize) {
    let (mut rng, mut counts) = (Rng::with_seed(9), [0; 2]);
    for case in 0..cases {
        let (size, mut data) = (10_f32.powi(rng.i32(-15..6)), scattered(&mut rng, 3));
        data.vertices.as_flattened_mut().iter_mut().for_each(|coordinate| *coordinate *= size);
        let Ok(mesh) = Mesh::new(&data) else { continue };
        let (surface, origin) = (mesh.surface(), vector(&mut rng) * size * [0.0, 100.0][case % 2]);
        let frame = if rng.bool() { at(origin) } else { Frame { origin, ..anywhere(&mut rng) } };
        let [a, b, c] = [0, 1, 2].map(|corner| frame.point_to_world(data.vertices[corner].into()));
        let (target, way) = (a.lerp(b, rng.f32()).lerp(c, rng.f32().powi(8)), vector(&mut rng).normalize());
        let (unit, own_size) = (body(&mut rng, case, target - way * size * 2.0), size * 0.1_f32.powi(rng.i32(0..4)));
        let start = Body { half: unit.half * own_size, radius: unit.radius * own_size, ..unit };
        let Some(hit) = surface.sweep(&frame, &start, way, f32::INFINITY) else { continue };
        for step in 0..20 {
            let body = Body { centre: start.centre + way * (hit.distance + size * 0.4_f32.powi(step)), ..start };
            let is_inside = surface.sweep(&frame, &body, way, 0.0).is_some_and(|hit| hit.started_inside);
            assert_eq!(surface.overlaps(&frame, &body), is_inside, "{body:?} {data:?} {frame:?}");
            counts[usize::from(is_inside)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > cases), "{counts:?}");
}

#[test]
fn planes_settle_no_close_call() {
    planes_settle_no_close_call_in(5000);
}

#[test]
#[ignore = "the long form"]
fn planes_settle_none_of_many_close_calls() {
    planes_settle_no_close_call_in(300_000);
}

#[test]
fn closest_points_agree_with_f64() {
    in_random_scenes(8, |surface, frame, triangles, Body { centre, .. }, _| {
        let hit = surface.closest_point(frame, centre, f32::INFINITY).unwrap();
        let nearest = triangles.iter().map(|&corners| point_distance(corners, centre.as_dvec3())).fold(9.0, f64::min);
        assert!((f64::from(hit.distance) - nearest).abs() < 2e-6);
        assert!(point_distance(triangles[hit.triangle.unwrap() as usize], hit.point.as_dvec3()) < ERROR);
        assert!((hit.point.distance(centre) - hit.distance).abs() < 2e-6);
        assert_eq!(surface.closest_point(frame, centre, hit.distance), Some(hit));
        assert_eq!(surface.closest_point(frame, centre, hit.distance * 0.999), None);
    });
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let answers = |set: InstructionSet| {
        set.select().unwrap();
        let mut answers = format!("{:?}", cooked(&ball(&mut Rng::with_seed(1), 3, Vec3::ZERO)).to_bytes());
        in_random_scenes(6, |surface, frame, _, body, direction| {
            let ray = surface.cast_ray(frame, Ray::new(body.centre, direction, 9.0).unwrap());
            let nearest = surface.closest_point(frame, body.centre, 9.0);
            answers += &format!(
                "{:?}",
                [ray, surface.sweep(frame, &body, direction, 2.0), way_out(surface, frame, &body), nearest]
            );
        });
        answers
    };
    let all: Vec<_> = InstructionSet::available().map(answers).collect();
    assert!(all.iter().all(|answers| *answers == all[0]));
}

#[test]
fn a_slide_never_catches_on_a_seam_and_a_landing_shows_none() {
    let mut rng = Rng::with_seed(5);
    // Cells from a fiftieth of a unit to eight across, most of them long and thin.
    let mesh = cooked(&sheet(12, |x, z| [(x - 6.0).powi(3) * 0.09, 0.0, (z - 6.0).powi(3) * 0.02]));
    for case in 0..6000 {
        let origin = vector(&mut rng) * [0.0, 1.0, 100.0, 1000.0][case / 3 % 4];
        let frame = if case % 5 == 0 { at(origin) } else { turned(&mut rng, origin) };
        let (up, start) = (frame.basis[1], frame.point_to_world(vector(&mut rng).with_y(1.5)));
        let mut body = body(&mut rng, case, start);
        body.basis = if case % 2 == 0 { frame.basis } else { body.basis };
        let landing = mesh.surface().sweep(&frame, &body, -up, 2.0).unwrap();
        assert!(landing.normal.distance(up) < 1e-4, "case {case}: {landing:?}");
        body.centre -= up * landing.distance;
        let along = frame.rotate(vector(&mut rng).with_y(0.0).normalize());
        assert_eq!(mesh.surface().sweep(&frame, &body, along, 30.0), None, "case {case}");
        assert_eq!(mesh.surface().sweep(&frame, &body, up, 1.0), None, "case {case}");
        let pressed = mesh.surface().sweep(&frame, &body, (along - up * 0.3).normalize(), 1.0).unwrap();
        assert!(
            !pressed.started_inside && pressed.distance < 1e-3 && pressed.normal.distance(up) < 1e-4,
            "case {case}"
        );
    }
}

#[test]
fn bodies_with_no_thickness_do_not_pass_through() {
    let (mut rng, mesh) = (Rng::with_seed(6), cooked(&sheet(8, |x, z| [x * 50.0 - 200.0, 0.0, z * 50.0 - 200.0])));
    for case in 0..600 {
        let centre = vector(&mut rng).with_y(1.0);
        let half = [Vec3::ZERO, Vec3::new(0.5, 0.0, 0.5), Vec3::splat(1e-6)][case % 3];
        let mut body = Body { centre, basis: Vec3::AXES, half, radius: 0.0 };
        for distance in [1.0, 0.0] {
            let hit = mesh.surface().sweep(&at(Vec3::ZERO), &body, Vec3::NEG_Y, 2.0).unwrap();
            assert!((hit.distance - distance).abs() < 1e-3 && hit.normal == Vec3::Y && !hit.started_inside, "{hit:?}");
            body.centre.y = 1e-5;
        }
        assert_eq!(mesh.surface().sweep(&at(Vec3::ZERO), &body, Vec3::Y, 2.0), None);
    }
}

#[test]
fn a_capsule_that_lies_in_a_triangles_plane_starts_inside() {
    let mesh = cooked(&loose([[Vec3::ZERO, Vec3::X * 2.0, Vec3::Y * 2.0]]));
    for half_height in [0.1, 5.0] {
        let body =
            Body { centre: Vec3::new(0.5, 0.5, 0.0), basis: Vec3::AXES, half: Vec3::Y * half_height, radius: 0.2 };
        let hit = mesh.surface().sweep(&at(Vec3::ZERO), &body, Vec3::X, 1.0).unwrap();
        assert_eq!((hit.distance, hit.started_inside, hit.normal.abs()), (0.0, true, Vec3::Z));
    }
}

#[test]
fn a_sunken_sphere_keeps_its_depth_and_normal_across_a_diagonal() {
    let (mesh, up) = (cooked(&sheet(1, |x, z| [4.0 * x, -2.0 * x, 4.0 * z])), Vec3::new(1.0, 2.0, 0.0).normalize());
    for step in -300..300 {
        let centre = Vec3::new(2.0, -1.0, 2.0 + step as f32 * 5e-4) + up * 0.49;
        let body = Body { centre, basis: Vec3::AXES, half: Vec3::ZERO, radius: 0.5 };
        let hit = way_out(mesh.surface(), &at(Vec3::ZERO), &body).unwrap();
        assert!((hit.distance + 0.01).abs() < 1e-6 && hit.normal.distance(up) < 1e-6, "{hit:?}");
    }
}

#[test]
fn meshes_of_any_size_have_a_closest_point() {
    for (side, scale, distance) in [(1e-10, 1.0, 3.741_657_5), (1e9, 1e6, 5e14)] {
        let (mesh, frame) = (cooked(&cube(Vec3::ZERO, side)), at(Vec3::ZERO).scaled(Vec3::splat(scale)));
        let hit = mesh.surface().closest_point(&frame, Vec3::new(1.0, -2.0, 3.0), f32::INFINITY).unwrap();
        assert!((hit.distance / distance - 1.0).abs() < 1e-6 && hit.normal.is_normalized(), "{hit:?}");
    }
}
