//! Rays against triangles, singly and in batches.

use super::oracle::*;
use super::*;
use crate::InstructionSet;
use crate::d3::mesh::kernels::Shear;
use crate::lanes::{set_bits, wide};

#[test]
fn first_any_and_all_hits_agree_with_a_loop_in_f64() {
    let (mut rng, mut hits) = (Rng::with_seed(1), 0);
    for _ in 0..10 {
        let (data, frame) = (scattered(&mut rng, 200), anywhere(&mut rng));
        let (mesh, triangles) = (cooked(&data), in_world(&data, &frame));
        for _ in 0..200 {
            let ray = Ray::new(frame.origin + vector(&mut rng) * 2.0, vector(&mut rng), rng.f32() * 5.0).unwrap();
            let mut all = Vec::new();
            mesh.surface().each_ray_hit(&frame, ray, &mut |hit| all.push(hit));
            for (number, &corners) in (0..).zip(&triangles) {
                let (distance, inside) = ray_crossing(corners, &ray);
                match all.iter().find(|hit| hit.triangle == Some(number)) {
                    Some(hit) => assert!(
                        point_distance(corners, hit.point.as_dvec3()) < 3e-6 && hit.normal.dot(ray.direction) < 0.0
                    ),
                    None if distance.is_nan() => {}
                    None => assert!(inside.min(distance).min(f64::from(ray.length) - distance) < 1e-4),
                }
            }
            let first = all.iter().copied().min_by(|a, b| a.distance.total_cmp(&b.distance));
            assert_eq!(mesh.surface().cast_ray(&frame, ray), first);
            assert_eq!(mesh.surface().cast_ray_any(&frame, ray), first.is_some());
            let Some(first) = first else { continue };
            assert_eq!(mesh.surface().cast_ray(&frame, Ray { length: first.distance, ..ray }), Some(first));
            hits += 1;
        }
    }
    assert!(hits > 300, "{hits}");
}

fn batch(surface: &Surface, frame: &Frame<D3>, rays: &[Ray], any_will_do: bool) -> Vec<Option<Hit>> {
    let mut all = vec![None; rays.len()];
    surface.cast_rays(frame, rays, any_will_do, &mut |hits| {
        hits.iter().for_each(|&(place, hit)| assert!(all[place].replace(hit).is_none(), "ray {place} came twice"));
    });
    all
}

#[test]
fn a_batch_gives_the_same_bits_as_single_rays() {
    let mut rng = Rng::with_seed(7);
    let heights: Vec<f32> = (0..900).map(|_| rng.f32()).collect();
    let (mesh, field) = (cooked(&scattered(&mut rng, 3000)), HeightField::new([30, 30], &heights, [0.1, 0.1]).unwrap());
    for (surface, count) in [(mesh.surface(), 5), (mesh.surface(), 64), (mesh.surface(), 1000), (field.surface(), 1000)]
    {
        let frame = anywhere(&mut rng);
        let ray =
            |_| Ray::new(frame.point_to_world(vector(&mut rng) * 2.0), vector(&mut rng), rng.f32() * 3.0).unwrap();
        let rays: Vec<Ray> = (0..count).map(ray).collect();
        let [firsts, anys] = [false, true].map(|any_will_do| batch(surface, &frame, &rays, any_will_do));
        assert!(rays.iter().map(|&ray| surface.cast_ray(&frame, ray)).eq(firsts.iter().copied()));
        assert!(
            firsts.iter().map(Option::is_some).eq(anys.iter().map(Option::is_some))
                && firsts.iter().any(Option::is_some)
        );
    }
}

#[test]
fn a_batch_finds_its_way_through_a_deep_tree() {
    let mut rng = Rng::with_seed(8);
    let nested = |step| [Vec3::X, Vec3::Y, Vec3::Z].map(|corner| (corner + 2.0) * 1e8 * 0.98_f32.powi(step));
    let (mesh, frame) = (cooked(&loose((0..3500).map(nested))), at(Vec3::ZERO));
    let ray = |step| Ray::new(nested(step * 7)[0], Vec3::NEG_ONE + vector(&mut rng) * 0.2, f32::INFINITY).unwrap();
    let rays: Vec<Ray> = (0..500).map(ray).collect();
    let firsts = batch(mesh.surface(), &frame, &rays, false);
    assert!(rays.iter().map(|&ray| mesh.surface().cast_ray(&frame, ray)).eq(firsts.iter().copied()));
    assert!(firsts.iter().flatten().count() > 400);
}

#[test]
fn every_triangle_that_a_line_meets_is_a_candidate() {
    let (mut rng, sets) = (Rng::with_seed(5), Vec::from_iter(InstructionSet::available()));
    // With whole coordinates, lines often run through corners and along edges.
    let whole = |rng: &mut Rng| (vector(rng) * 3.0).round();
    let lattice = loose((0..200).map(|_| [(); 3].map(|()| whole(&mut rng))));
    for data in [lattice, scattered(&mut rng, 200), ball(&mut rng, 2, Vec3::ZERO), cube(Vec3::ZERO, 2.0)] {
        let (mesh, mut crossings) = (cooked(&data), 0);
        for case in 0..1500 {
            sets[case / 3 % sets.len()].select().unwrap();
            let [a, b, _] = data.indices[case % data.indices.len()].map(|at| Vec3::from(data.vertices[at as usize]));
            let (origin, share) = (whole(&mut rng), [0.0, 0.5, rng.f32()][case % 3]);
            let direction = if rng.bool() { whole(&mut rng) } else { a.lerp(b, share) - origin };
            let shear = wide!(simd => Shear::new(simd, origin.into(), direction.into()));
            for patch in mesh.0.patches().names().map(|name| mesh.0.patches().get(name)) {
                let candidates = wide!(simd => shear.candidates(simd, &patch));
                for lane in set_bits(patch.lanes) {
                    let crossing = shear.crossing(&patch, lane);
                    let is_met = crossing.is_around && !crossing.distance.is_nan();
                    assert!(!is_met || candidates >> lane & 1 == 1, "{origin} {direction} {:?}", patch.corners(lane));
                    crossings += usize::from(is_met);
                }
            }
        }
        assert!(crossings > 1000, "{crossings}");
    }
}

fn no_ray_leaves_a_closed_ball(rays: usize) {
    let mut rng = Rng::with_seed(2);
    for centre in [Vec3::ZERO, Vec3::splat(1000.0)] {
        let data = ball(&mut rng, 5, centre);
        assert_eq!(data.indices.len(), 20_480);
        let mesh = cooked(&data);
        for case in 0..rays {
            let [a, b, _] = data.indices[rng.usize(..20_480)].map(|corner| Vec3::from(data.vertices[corner as usize]));
            let (origin, target) = (centre + vector(&mut rng) * 5.0, a.lerp(b, rng.f32() * (case % 2) as f32));
            let ray = Ray::new(origin, target - origin, 100.0).unwrap();
            assert!(mesh.surface().cast_ray(&at(Vec3::ZERO), ray).is_some(), "{ray:?}");
        }
    }
}

#[test]
fn rays_aimed_at_vertices_and_edges_never_slip_through() {
    no_ray_leaves_a_closed_ball(50_000);
}

#[test]
#[ignore = "the long form"]
fn a_million_rays_aimed_at_vertices_and_edges_never_slip_through() {
    no_ray_leaves_a_closed_ball(1_000_000);
}

#[test]
fn a_ray_along_the_plane_of_a_diagonal_hits_the_lower_triangle() {
    let square = cooked(&sheet(1, |x, y| [x * 10.0 - 5.0, y * 10.0 - 5.0, 0.0]));
    let ray = Ray::new([0.0, 0.0, 10.0], [0.30458447, 0.30458447, -0.9024725], 100.0).unwrap();
    let hit = square.surface().cast_ray(&at(Vec3::ZERO), ray).unwrap();
    assert!((hit.distance - 11.0807).abs() < 1e-4);
    assert_eq!((hit.triangle, hit.normal), (Some(0), Vec3::Z));
}

#[test]
fn a_ray_that_runs_in_a_triangles_plane_beside_it_misses() {
    let (mut rng, mesh) = (Rng::with_seed(3), cooked(&cube(Vec3::ZERO, 2.0)));
    for _ in 0..2000 {
        let frame = turned(&mut rng, Vec3::ZERO);
        let ray = Ray::between(
            frame.point_to_world(Vec3::new(-3.0, 1.0, 0.0)),
            frame.point_to_world(Vec3::new(0.5, 1.0, 3.5)),
        );
        assert_eq!(mesh.surface().cast_ray(&frame, ray.unwrap()), None);
    }
}

#[test]
fn a_mirrored_triangle_is_hit_where_it_now_lies() {
    let mesh = cooked(&loose([[Vec3::X, Vec3::X + Vec3::Z, Vec3::X * 2.0]]));
    let frame = at(Vec3::ZERO).scaled(Vec3::new(-1.0, 1.0, 1.0));
    let hit = down(mesh.surface(), &frame, [-1.25, 5.0, 0.25]).unwrap();
    assert_eq!((hit.distance, hit.normal), (5.0, Vec3::Y));
    assert_eq!(down(mesh.surface(), &frame, [1.25, 5.0, 0.25]), None);
}

#[test]
fn closed_meshes_contain_what_they_surround_however_they_are_wound() {
    let pair = merged(&[cube(Vec3::ZERO, 2.0), cube(Vec3::X, 2.0)]);
    let mut jumbled = cube(Vec3::ZERO, 2.0);
    jumbled.indices.iter_mut().step_by(5).for_each(|corners| corners.swap(0, 1));
    for (data, right) in [(pair, 2.0), (jumbled, 1.0)] {
        let mesh = cooked(&data);
        mesh.check_closed().unwrap();
        // Many of these points line up with edges and diagonals.
        for n in 0..13 * 13 * 13 {
            let point = Vec3::new((n % 13) as f32, (n / 13 % 13) as f32, (n / 169) as f32) * 0.5 - 3.0;
            let outside = (point.y.abs() - 1.0).max(point.z.abs() - 1.0).max(-1.0 - point.x).max(point.x - right);
            assert!(outside == 0.0 || mesh.surface().contains(&at(Vec3::ZERO), point) == (outside < 0.0), "{point}");
        }
    }

    let mut rng = Rng::with_seed(4);
    let (mesh, frame) = (cooked(&ball(&mut rng, 3, Vec3::ZERO)), anywhere(&mut rng));
    for point in (0..3000).map(|_| vector(&mut rng) * 10.0).filter(|point| (point.length() - 10.0).abs() > 0.2) {
        assert_eq!(mesh.surface().contains(&frame, frame.point_to_world(point)), point.length() < 10.0);
    }
}
