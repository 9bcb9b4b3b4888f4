//! Casts that start in touch.

use fastrand::Rng;
use impinge::generic::{Pose, Shape, Vector};
use impinge::glam::{Quat, Vec3};
use impinge::{d2, d3};

use super::{assert_at, assert_near};
use crate::kit::{Kit, flat_field, in_both};

/// Shapes that reach 0.5 down from their origins.
fn movers<D: Kit>() -> [Shape<D>; 4] {
    [D::cube(1.0), D::ball(0.5), Shape::capsule(1.0, 0.2).unwrap(), D::block_as_hull(D::Vector::ONE)]
}

in_both! {
    fn touching_blocks_only_motion_into_the_surface<D: Kit>() {
        let up = D::Vector::unit(1);
        for (mover, floor) in movers::<D>().iter().flat_map(|mover| movers::<D>().map(|floor| (mover, floor))) {
            for height in [1.0, 1f32.next_up()] {
                let (mover, floor) = (mover.at(Pose::at(up * height)).unwrap(), floor.at(Pose::IDENTITY).unwrap());
                assert!(!mover.overlaps(&floor));
                for motion in [D::x(3.0), up, D::Vector::ZERO] {
                    assert_eq!(mover.cast(motion, &floor), Ok(None));
                }
                let hit = mover.cast(D::x(1.0) - up, &floor).unwrap().unwrap();
                assert!(hit.distance < 1e-6 && !hit.started_inside);
                assert_at(hit.normal, up);
            }
        }
    }

    fn a_flush_neighbour_does_not_catch_what_slides_onto_it<D: Kit>() {
        for (mover, floor) in movers::<D>().iter().flat_map(|mover| movers::<D>().map(|floor| (mover, floor))) {
            let (floor, up) = (floor.at(Pose::at(D::x(3.0))).unwrap(), D::Vector::unit(1));
            let slide = |height: f32| mover.at(Pose::at(up * height)).unwrap().cast(D::x(9.0), &floor).unwrap();
            assert_eq!([slide(1.0), slide(1f32.next_down())], [None; 2]);
            assert!(slide(0.9999).is_some());
        }
    }

    fn a_cast_that_ends_head_on_in_touch_hits<D: Kit>() {
        let wall = D::cube(2.0);
        for mover in movers::<D>() {
            let (mover, up) = (mover.at(Pose::IDENTITY).unwrap(), D::Vector::unit(1));
            let wall = wall.at(Pose::at(up * 4.5)).unwrap();
            assert_eq!(mover.cast(up * 3.0, &wall).unwrap().unwrap().distance, 3.0);
            assert_eq!(mover.cast(up * 2.9999, &wall), Ok(None));
        }
    }

    fn a_box_stops_where_the_exact_rule_sees_no_overlap<D: Kit>() {
        let rng = &mut Rng::with_seed(1);
        for _ in 0..2000 {
            let (mover, wall) = (D::block(D::any_vector(rng, 0.1, 1.0)), D::block(D::any_vector(rng, 4.0, 9.0)));
            let (place, away) = (D::any_vector(rng, -100.0, 100.0), D::x(9.0) + D::any_vector(rng, -1.0, 1.0));
            let (start, wall) = (place + away, wall.at(Pose::at(place)).unwrap());
            let hit = mover.at(Pose::at(start)).unwrap().cast(-away, &wall).unwrap().unwrap();
            let stop = start + (-away).direction_and_length().unwrap().0 * hit.distance;
            assert!(!mover.at(Pose::at(stop)).unwrap().overlaps(&wall));
        }
    }
}

#[test]
fn nothing_catches_on_the_seams_of_a_turned_height_field() {
    let (ground, rng) = (flat_field(), &mut Rng::with_seed(2));
    for mover in movers::<d3::D3>().into_iter().chain(d3::Shape::cylinder(1.0, 0.4)) {
        for trial in 0..100 {
            let turn = if trial % 2 == 0 { Quat::IDENTITY } else { d3::D3::any_rotation(rng).normalize() };
            let ground = ground.at(d3::Pose::IDENTITY.with_rotation(turn)).unwrap();
            let place = Vec3::new(1.0 + rng.u32(..8) as f32 * 0.25, 0.5, 1.0 + rng.u32(..8) as f32 * 0.25);
            let mover = mover.at(d3::Pose::at(turn * place).with_rotation(turn)).unwrap();
            let across = Vec3::new(rng.u32(1..4) as f32, 0.0, rng.u32(..4) as f32);
            assert_eq!(mover.cast(turn * across, &ground), Ok(None));
            let hit = mover.cast(turn * (across - Vec3::Y), &ground).unwrap().unwrap();
            assert_near(hit.distance, 0.0);
            assert!(hit.normal.abs_diff_eq(turn * Vec3::Y, 3e-3), "{hit:?}");
        }
    }
}

#[test]
fn nothing_catches_on_the_joints_of_tiles_or_polylines() {
    let tiles = d2::Shape::tiles([9, 2], [1.0; 2], |_| true).unwrap();
    for floor in [tiles, d2::Shape::polyline((0..10).map(|x| [x as f32, 2.0])).unwrap()] {
        let floor = floor.at([0.0; 2]).unwrap();
        for (mover, step) in movers::<d2::D2>().iter().flat_map(|mover| (0..16).map(move |step| (mover, step as f32))) {
            for (sign, height) in [(1.0, 2.5), (-1.0, 2.5), (1.0, 3.0), (-1.0, 3.0)] {
                let mover = mover.at([2.5 + step * 0.25, height]).unwrap();
                assert_eq!(mover.cast([sign * 9.0, 0.0], &floor), Ok(None));
                assert_at(mover.cast([sign * 2.0, -1.0], &floor).unwrap().unwrap().normal, [0.0, 1.0]);
            }
        }
    }
}

#[test]
fn a_speck_does_not_fall_through_a_seam() {
    let ground = flat_field();
    let (ground, speck) = (ground.at([1e4, 0.0, 0.0]).unwrap(), d3::Shape::cylinder(1e-4, 1e-4).unwrap());
    for (x, z) in [(1.0, 1.0), (1.5, 1.5), (2.0, 1.5)] {
        assert_near(
            speck.at([1e4 + x, 1.0, z]).unwrap().cast([0.0, -2.0, 0.0], &ground).unwrap().unwrap().distance,
            1.0,
        );
    }
}
