//! Tiles and polylines.

use std::assert_matches;

use fastrand::Rng;
use impinge::Error;
use impinge::d2::{Pose, Ray, Shape, ShapeKind, Vec2};

use super::{assert_at, assert_near};

#[test]
fn hits_name_the_cell_and_clones_keep_their_tiles() {
    let mut map = Shape::tiles([200, 3], [2.0, 1.0], |[column, row]| row == 0 || column == 150).unwrap();
    let (before, ray) = (map.clone(), Ray::new([1.0, 1.5], [1.0, 0.0], f32::INFINITY).unwrap());
    map.set_tile([70, 1], true).unwrap();
    let cast = |map: &Shape| map.at([0.0; 2]).unwrap().cast_ray(ray).map(|hit| (hit.cell, hit.distance, hit.normal));
    assert_eq!(cast(&before), Some((Some([150, 1]), 299.0, Vec2::NEG_X)));
    assert_eq!(cast(&map), Some((Some([70, 1]), 139.0, Vec2::NEG_X)));
    assert_eq!(map.at([0.0; 2]).unwrap().bounds(), before.at([0.0; 2]).unwrap().bounds());
    assert_eq!(map.set_tile([200, 0], true), Err(Error::BadCell { cell: [200, 0], counts: [200, 3] }));
    assert_matches!(map.kind(), ShapeKind::Tiles(tiles) if tiles.is_solid([70, 1]) && !tiles.is_solid([71, 1]));
    assert_matches!(Shape::circle(1.0).unwrap().set_tile([0, 0], true), Err(Error::BadShape(_)));
}

#[test]
fn a_large_sparse_grid_answers_like_a_compound_of_its_tiles() {
    let (rng, mut cells) = (&mut Rng::with_seed(3), Vec::new());
    let map = Shape::tiles([150, 70], [1.0; 2], |cell| {
        rng.u32(..40) == 0 && {
            cells.push(cell);
            true
        }
    })
    .unwrap();
    let tile = |&[column, row]: &[u32; 2]| (Shape::rect([1.0; 2]).unwrap(), [column as f32 + 0.5, row as f32 + 0.5]);
    let (compound, ball) = (Shape::compound(cells.iter().map(tile)).unwrap(), Shape::circle(0.7).unwrap());
    let (map, compound) = (map.at([0.0; 2]).unwrap(), compound.at([0.0; 2]).unwrap());
    for trial in 0..2000 {
        let mut anywhere = || Vec2::new(rng.f32() * 200.0 - 25.0, rng.f32() * 120.0 - 25.0);
        let from = anywhere();
        let motion = (anywhere() - from) * [Vec2::ONE, Vec2::X, Vec2::Y][trial % 3];
        let (ray, ball) = (Ray::new(from, motion, f32::INFINITY).unwrap(), ball.at(from).unwrap());
        let [on_map, on_compound] = [map, compound].map(|it| {
            let hits =
                [it.cast_ray(ray), ball.cast(motion, &it).unwrap(), it.closest_point(from, f32::INFINITY).unwrap()];
            hits.map(|hit| hit.map_or(-1.0, |hit| hit.distance))
        });
        (0..3).for_each(|query| assert_near(on_map[query], on_compound[query]));
        assert_eq!(ball.overlaps(&map), ball.overlaps(&compound));
        // On a lattice of halves, many only touch. Some are wider than a word has bits.
        let size =
            Vec2::new(rng.u32(1..[8, 8, 300][trial % 3]) as f32, rng.u32(1..[16, 16, 3][trial % 3]) as f32) * 0.5;
        let rect = Shape::rect(size).unwrap();
        let rect = rect.at((from * 2.0).round() * 0.5).unwrap();
        assert_eq!(rect.overlaps(&map), rect.overlaps(&compound), "{rect:?}");
    }
}

#[test]
fn no_ray_leaves_a_ring_through_a_joint() {
    let walls = Shape::tiles([9, 9], [0.3; 2], |[x, y]| x.abs_diff(4) + y.abs_diff(4) == 4).unwrap();
    let corners: Vec<Vec2> = (0..=64).map(|at| Vec2::from_angle((at % 64) as f32 * 0.098) + 1.35).collect();
    let (ring, rng, mut hits) = (Shape::polyline(corners.clone()).unwrap(), &mut Rng::with_seed(4), Vec::new());
    for trial in 0..4000 {
        let angle = if trial % 2 == 0 { 0.0 } else { rng.f32() };
        let (pose, turn) = (Pose::IDENTITY.with_rotation(angle), |point| Vec2::from_angle(angle).rotate(point));
        let from = Vec2::new(rng.u32(8..11) as f32, rng.u32(8..11) as f32) * 0.15;
        let at_tile = Vec2::new(rng.u32(..10) as f32, rng.u32(..10) as f32) * 0.3;
        for (shape, aim) in [(&walls, at_tile), (&ring, corners[trial % 64])] {
            let Ok(ray) = Ray::new(turn(from), turn(aim - from), 9.0) else { continue };
            shape.at(pose).unwrap().cast_ray_all(ray, &mut hits);
            assert!(!hits.is_empty(), "{ray:?}");
        }
    }
}

#[test]
fn a_ray_hits_each_wall_once_and_no_inner_edge() {
    let (map, mut hits) = (Shape::tiles([8, 2], [1.0; 2], |[column, _]| column % 4 < 3).unwrap(), Vec::new());
    for y in [0.5, 1.0] {
        map.at([0.0; 2]).unwrap().cast_ray_all(Ray::new([-1.0, y], [1.0, 0.0], 20.0).unwrap(), &mut hits);
        assert_eq!(hits.iter().map(|hit| hit.distance).collect::<Vec<_>>(), [1.0, 5.0]);
    }
    let diamond = Shape::polyline([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]]).unwrap();
    diamond.at([0.0; 2]).unwrap().cast_ray_all(Ray::new([-3.0, 0.0], [1.0, 0.0], 20.0).unwrap(), &mut hits);
    assert_eq!(
        hits.iter().map(|hit| (hit.distance, hit.triangle)).collect::<Vec<_>>(),
        [(2.0, Some(1)), (4.0, Some(0))]
    );
}

#[test]
fn what_is_buried_in_tiles_is_led_to_the_nearest_open_side() {
    let (map, ball) = (Shape::tiles([20, 10], [1.0; 2], |_| true).unwrap(), Shape::circle(0.25).unwrap());
    let map = map.at([0.0; 2]).unwrap();
    let contact = map.contact(&ball.at([9.0, 7.5]).unwrap()).unwrap();
    assert_at(contact.normal, [0.0, 1.0]);
    assert_near(contact.depth, 2.75);
    let nearest = map.closest_point([9.0, 7.0], 0.0).unwrap().unwrap();
    assert!(nearest.started_inside && nearest.normal == Vec2::Y && map.contains([9.0, 7.0]).unwrap());
}

#[test]
fn a_ray_meets_a_polyline_where_it_first_touches_it() {
    let rng = &mut Rng::with_seed(4);
    let whole = |rng: &mut Rng| Vec2::new(rng.i32(-2..3) as f32, rng.i32(-2..3) as f32);
    for trial in 0..5000 {
        let mut points: Vec<Vec2> = (0..6).map(|_| whole(rng)).collect();
        points.extend((trial % 2 == 0).then_some(points[0]));
        let way = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][rng.usize(..4)];
        let from = whole(rng) - way * 5.0;
        let touches = points.windows(2).filter_map(|ends| {
            let [a, b] = [ends[0], ends[1]].map(|end| Vec2::new(way.dot(end - from), way.perp_dot(end - from)));
            (a.y * b.y <= 0.0).then(|| if a.y == b.y { a.x.min(b.x) } else { a.x + (b.x - a.x) * a.y / (a.y - b.y) })
        });
        let line = Shape::polyline(points.clone()).unwrap();
        let hit = line.at([0.0; 2]).unwrap().cast_ray(Ray::new(from, way, 20.0).unwrap());
        assert_near(hit.map_or(20.0, |hit| hit.distance), touches.fold(20.0, f32::min));
    }
}

#[test]
fn a_ray_along_a_floor_stops_once_at_either_wall() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [2.0, 0.0], [4.0, 0.0], [6.0, 0.0], [6.0, 3.0], [0.0, 3.0], [0.0, 0.0]];
    let (room, mut hits) = (Shape::polyline(corners).unwrap(), Vec::new());
    for way in [Vec2::X, Vec2::NEG_X] {
        room.at([0.0; 2]).unwrap().cast_ray_all(Ray::new([3.0, 0.0], way, 9.0).unwrap(), &mut hits);
        assert_eq!(Vec::from_iter(hits.iter().map(|hit| (hit.distance, hit.normal))), [(3.0, -way)]);
    }
}
