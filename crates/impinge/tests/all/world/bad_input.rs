//! Bad numbers and stale ids are errors that name the cause and change nothing.

use std::assert_matches;

use impinge::generic::{Collider, Pose, Vector};
use impinge::{ColliderId, Error, LayerMatrix};

use super::{A, B, Kit, Scene, in_both};

in_both! {
    fn bad_numbers_change_nothing<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::all());
        let [ball, block] = [D::ball(1.0), D::cube(1.0)].map(|shape| scene.add(shape, A, -9e8));
        scene.step();
        let world = &mut scene.world;
        let before = format!("{:?}", world.iter().collect::<Vec<_>>());
        for number in [f32::NAN, f32::INFINITY, -2e9] {
            let (mut bad, good) = (D::Vector::ONE, D::Vector::ONE);
            bad[D::AXES - 1] = number;
            let collider = Collider::<D>::new(D::cube(1.0), A);
            let results = [
                world.insert(collider.clone().with_position(bad)).map(drop),
                world.insert(collider.clone().with_scale(bad)).map(drop),
                world.insert(collider.clone().with_offset(Pose::at(bad))).map(drop),
                world.insert(collider.one_way(bad)).map(drop),
                world.set_position(ball, bad),
                world.set_positions([(ball, good), (block, bad)]),
                world.set_pose(ball, Pose::at(bad)),
                world.set_poses([(ball, Pose::at(good)), (block, Pose::at(bad))]),
                world.teleport(ball, Pose::<D>::at(bad)),
                world.set_scale(block, bad),
                world.set_offset(block, Pose::at(bad)),
                world.shift_origin(bad),
                world.cast_shape(&D::ball(1.0), Pose::at(good), bad, A).map(drop),
                world.closest_point(bad, 1.0, A).map(drop),
                world.containing(bad, A, &mut Vec::new()),
                world.overlaps_any(&D::ball(1.0), Pose::at(bad), A).map(drop),
            ];
            for (call, result) in results.into_iter().enumerate() {
                let message = result.expect_err(&format!("call {call}")).to_string();
                assert!(message.contains(&format!("{number:?}")), "call {call}: {message}");
            }
        }
        assert_matches!(world.set_scale(ball, D::Vector::ONE + D::x(1.0)), Err(Error::BadScale(_)));
        assert!(world.set_scale(block, D::Vector::ZERO).is_err());
        assert!(world.shift_origin(D::x(9e8)).is_err());
        assert!(world.interpolated(world, 1.5).is_err());
        assert_eq!(format!("{:?}", world.iter().collect::<Vec<_>>()), before);
    }

    fn a_stale_id_reaches_nothing<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::all());
        let old = scene.add(D::ball(1.0), A, 0.0);
        scene.world.remove(old);
        let [new, other] = [(); 2].map(|()| scene.add(D::ball(1.0), A, 0.0));
        assert_eq!((new.index(), scene.step()), (old.index(), [1, 0, 0]));
        let world = &mut scene.world;
        for stale in [old, ColliderId::from_bits(1).unwrap(), ColliderId::from_bits(u64::MAX).unwrap()] {
            let results = [
                world.set_position(stale, D::x(5.0)),
                world.set_positions([(new, D::x(5.0)), (stale, D::x(5.0))]),
                world.set_layer(stale, B),
                world.set_enabled(stale, false),
                world.set_shape(stale, D::cube(1.0)),
                world.distance(stale, other, 1.0).map(drop),
            ];
            assert!(results.iter().all(|result| *result == Err(Error::StaleId(stale))));
            assert!(!world.contains(stale) && world.get(stale).is_none() && world.remove(stale).is_none());
            assert!(world.contact(stale, other).is_none() && world.overlapping(stale).count() == 0);
        }
        assert_eq!((ColliderId::from_bits(0), ColliderId::from_bits(new.to_bits())), (None, Some(new)));
        assert_eq!(scene.step(), [0, 1, 0]);
    }
}
