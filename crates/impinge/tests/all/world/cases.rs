//! Events that other engines have got wrong.

use impinge::generic::{Collider, Shape, Vector};
use impinge::{ExitReason, LayerMatrix, d2, d3};

use super::{A, B, C, Kit, Scene, in_both};
use crate::kit::cube_mesh;

in_both! {
    fn flush_boxes_do_not_overlap<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::all());
        scene.add(D::cube(2.0), A, 0.0);
        let second = scene.add(D::cube(2.0), A, 2.0);
        assert_eq!(scene.step(), [0, 0, 0]);
        assert_eq!(scene.move_and_step(second, 1.999), [1, 0, 0]);
        assert_eq!(scene.move_and_step(second, 2.0), [0, 0, 1]);
        assert_eq!(scene.move_and_step(second, 2.0_f32.next_down()), [1, 0, 0]);
    }

    fn an_exit_names_the_collider_as_it_was<D: Kit>() {
        // After 50 frames the pair is resting.
        for (way, frames) in (0..5).flat_map(|way| [(way, 0), (way, 50)]) {
            let mut scene = Scene::<D>::new(LayerMatrix::none().with(A, B));
            let ball = scene.world.insert(Collider::new(D::ball(0.5), A).with_user_data(7)).unwrap();
            let room = scene.add(D::cube(4.0), B, 0.0);
            assert_eq!(scene.step(), [1, 0, 0]);
            (0..frames).for_each(|_| assert_eq!(scene.step(), [0, 1, 0]));

            scene.world.set_user_data(ball, 8).unwrap();
            let reason = match way {
                0 => scene.world.remove(ball).map(|_| ExitReason::Removed),
                1 => scene.world.remove(room).map(|_| ExitReason::Removed),
                2 => scene.world.set_enabled(ball, false).ok().map(|()| ExitReason::Disabled),
                3 => scene.world.set_layer(ball, C).ok().map(|()| ExitReason::LayerChanged),
                _ => {
                    scene.world.clear();
                    Some(ExitReason::Removed)
                }
            };
            let newcomer = scene.add(D::ball(0.5), A, 100.0);
            assert_eq!(scene.step(), [0, 0, 1]);
            let exit = scene.events.exited().between(A, B).next().unwrap();
            assert_eq!((exit.a.id, exit.a.user_data, exit.b.id, exit.reason), (ball, 7, room, reason));
            assert!(![ball, room, newcomer].contains(&scene.add(D::ball(0.5), A, 200.0)));
            assert_eq!(scene.step(), [0, 0, 0]);
        }
    }

    fn a_growing_shape_enters_once<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::all());
        scene.add(D::ball(1.0), A, 0.0);
        let block = scene.add(D::cube(10.0), A, 0.0);
        assert_eq!(scene.step(), [1, 0, 0]);
        for size in 11..=20 {
            scene.world.set_shape(block, D::cube(size as f32)).unwrap();
            scene.world.set_layer(block, if size % 2 == 0 { A } else { B }).unwrap();
            assert_eq!(scene.step(), [0, 1, 0]);
        }
    }

    fn toggling_the_matrix_reaches_resting_colliders<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::none());
        scene.add(D::ball(1.0), A, 0.0);
        scene.add(D::ball(1.0), B, 1.0);
        (0..50).for_each(|_| assert_eq!(scene.step(), [0, 0, 0]));
        scene.world.matrix_mut().toggle(A, B);
        assert_eq!(scene.step(), [1, 0, 0]);
        (0..50).for_each(|_| assert_eq!(scene.step(), [0, 1, 0]));
        scene.world.matrix_mut().toggle(B, A);
        assert_eq!(scene.step(), [0, 0, 1]);
        assert_eq!(scene.only_event().reason, Some(ExitReason::MatrixChanged));
    }

    fn a_compound_enters_and_exits_as_one<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::all());
        let dumbbell = Shape::compound([-1.0, 1.0].map(|x| (D::ball(0.5), D::pose_at(x)))).unwrap();
        let mover = scene.add(dumbbell, A, -5.05);
        scene.add(D::cube(4.0), A, 0.0);
        let events = (0..101).filter_map(|step| {
            let [entered, _, exited] = scene.move_and_step(mover, -5.05 + 0.1 * step as f32);
            (entered + exited > 0).then_some((step, entered, exited))
        });
        assert_eq!(events.collect::<Vec<_>>(), [(16, 1, 0), (86, 0, 1)], "at -3.45 and 3.55");
    }

    fn a_ball_enters_a_still_box_with_its_depth<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::all());
        let (block, ball) = (scene.add(D::cube(2.0), A, 0.0), scene.add(D::ball(0.5), B, 3.0));
        assert_eq!(scene.step(), [0, 0, 0]);
        assert_eq!(scene.move_and_step(ball, 1.25), [1, 0, 0]);
        let contact = scene.world.contact(block, ball).unwrap();
        assert!((contact.depth - 0.25).abs() < 1e-6 && (contact.normal - D::x(1.0)).length() < 1e-6, "{contact:?}");
    }

    fn a_pile_that_ignores_itself_pairs_only_with_the_floor<D: Kit>() {
        // With a hundred thousand, comparing the pile with itself would outlast any test run.
        for (count, layers) in [(1000, 1), (100_000, 1), (50_000, 40)] {
            let layer = |index: u32| impinge::Layer::new(index % layers);
            let mut scene = Scene::<D>::new((0..layers).fold(LayerMatrix::none(), |all, index| all.with(layer(index), C)));
            scene.add(D::cube(100.0), C, -50.0);
            let pile: Vec<_> = (0..count).map(|index| scene.add(D::ball(0.5), layer(index), 0.0)).collect();
            assert_eq!(scene.step(), [pile.len(), 0, 0]);
            scene.world.set_positions(pile.iter().map(|&id| (id, D::x(0.1)))).unwrap();
            assert_eq!(scene.step(), [0, pile.len(), 0]);
        }
    }

    fn identical_boxes_on_one_spot_all_pair<D: Kit>() {
        for count in [32, 300] {
            let mut scene = Scene::<D>::new(LayerMatrix::all());
            (0..count).for_each(|_| _ = scene.add(D::cube(1.0), A, 0.0));
            assert_eq!(scene.step(), [count * (count - 1) / 2, 0, 0]);
        }
    }

    fn a_bullet_may_be_removed_on_each_of_its_events<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::none().with(A, B));
        let monsters = [-0.5, 0.5].map(|x| scene.add(D::cube(2.0), B, x));
        scene.add(D::ball(0.1), A, 0.0);
        scene.step();
        let hits = scene.events.entered().between(A, B);
        let removed: Vec<_> = hits.map(|hit| (hit.b.id, scene.world.remove(hit.a.id).is_some())).collect();
        assert_eq!(removed, [(monsters[0], true), (monsters[1], false)]);
        assert_eq!(scene.step(), [0, 0, 2]);
    }

    fn a_slow_bullet_enters_and_exits_in_the_right_frames<D: Kit>() {
        for is_swept in [false, true] {
            let mut scene = Scene::<D>::new(LayerMatrix::all());
            let mut bullet = Collider::new(D::ball(0.1), A).with_position(D::x(7.39814));
            bullet.is_swept = is_swept;
            let bullet = scene.world.insert(bullet).unwrap();
            scene.add(D::cube(1.0), B, 1.5);
            let events = (0..30).filter_map(|frame| {
                let [entered, _, exited] = scene.move_and_step(bullet, 7.39814 - frame as f32 * 20.0 / 60.0);
                (entered + exited > 0).then_some((frame, entered, exited))
            });
            assert_eq!(events.collect::<Vec<_>>(), [(16, 1, 0), (20, 0, 1)]);
        }
    }

    fn colliders_of_one_owner_never_pair<D: Kit>() {
        let mut scene = Scene::<D>::new(LayerMatrix::all());
        let [gun, hand, foe] = [0, 0, 1].map(|owner| scene.world.insert(Collider::new(D::ball(1.0), A).with_owner(owner)).unwrap());
        assert_eq!(scene.step(), [2, 0, 0]);
        assert_eq!(scene.world.overlapping(foe).map(|other| other.id).collect::<Vec<_>>(), [gun, hand]);
        scene.world.set_owner(gun, None).unwrap();
        assert_eq!(scene.step(), [1, 2, 0]);
    }
}

#[test]
fn a_resting_collider_notices_a_changed_tile() {
    let mut scene = Scene::<d2::D2>::new(LayerMatrix::all());
    let map = scene.add(d2::Shape::tiles([8, 8], [1.0, 1.0], |_| false).unwrap(), A, 0.0);
    scene.world.insert(d2::Collider::new(d2::Shape::circle(0.25).unwrap(), B).with_position([2.5, 3.5])).unwrap();
    (0..50).for_each(|_| assert_eq!(scene.step(), [0, 0, 0]));
    let mut past = scene.world.clone();
    scene.world.set_tile(map, [2, 3], true).unwrap();
    assert_eq!(scene.step(), [1, 0, 0]);
    assert!(scene.world.set_tile(map, [8, 0], true).is_err());
    past.update(&mut scene.events);
    assert!(scene.events.is_empty());
}

#[test]
fn a_resting_collider_notices_a_deformed_mesh() {
    let mut scene = Scene::<d3::D3>::new(LayerMatrix::all());
    let mut data = d3::MeshData::new([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], [[0, 1, 2]]).unwrap();
    let sail = scene.add(d3::Shape::mesh(d3::Mesh::new(&data).unwrap()), A, 0.0);
    scene.world.set_scale(sail, [2.0; 3]).unwrap();
    scene.add(d3::Shape::sphere(0.5).unwrap(), B, 9.0);
    (0..50).for_each(|_| assert_eq!(scene.step(), [0, 0, 0]));
    data.vertices[1][0] = 5.0;
    scene.world.refit(sail, &data).unwrap();
    assert_eq!(scene.step(), [1, 0, 0]);
    data.vertices[1][0] = -9e8;
    assert!(scene.world.refit(sail, &data).is_err());
    assert_eq!(scene.step(), [0, 1, 0]);
}

#[test]
fn a_ball_enters_a_solid_mesh_once_and_stays_inside() {
    let mut scene = Scene::<d3::D3>::new(LayerMatrix::all());
    scene.add(d3::Shape::solid_mesh(cube_mesh(100.0)).unwrap(), A, 0.0);
    let ball = scene.add(d3::Shape::sphere(1.0).unwrap(), B, -60.0);
    for x in (-480..=0).map(|eighths| eighths as f32 / 8.0) {
        let expected = [x == -50.875, x > -50.875, false].map(usize::from);
        assert_eq!(scene.move_and_step(ball, x), expected, "at {x}");
    }
}
