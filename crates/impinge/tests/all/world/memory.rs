//! What allocates, and how much.

use fastrand::Rng;
use impinge::generic::{Collider, Ray, Vector};
use impinge::{LayerMask, LayerMatrix};

use super::{A, B, Kit, Scene, in_both};

in_both! {
    fn steady_frames_allocate_nothing<D: Kit>() {
        let (mut scene, mut rng) = (Scene::<D>::new(LayerMatrix::all().without(B, B)), Rng::with_seed(1));
        let side = 2.0 * 1500_f32.powf(1.0 / D::AXES as f32);
        let places: Vec<_> = (0..1500).map(|_| (D::any_vector(&mut rng, 0.0, side), D::any_vector(&mut rng, -0.1, 0.1))).collect();
        let mut ids: Vec<_> = (places.iter().enumerate())
            .map(|(index, &(start, _))| {
                let mut collider = Collider::new(D::any_shape(&mut rng), [A, B][index % 2]).with_position(start);
                collider.is_swept = index % 50 == 0;
                scene.world.insert(collider).unwrap()
            })
            .collect();
        scene.step();
        let mut snapshot = scene.world.clone();
        // The movers go to and fro, and one is replaced each frame.
        let mut play = |frames: usize| {
            for frame in 0..frames {
                let moves = ids.iter().zip(&places).take(1000);
                let time = (frame % 32).abs_diff(16) as f32;
                scene.world.set_positions(moves.map(|(&id, &(start, speed))| (id, start + speed * time))).unwrap();
                let collider = scene.world.remove(ids[frame % 32]).unwrap();
                ids[frame % 32] = scene.world.insert(collider).unwrap();
                let ray = Ray::<D>::new(D::Vector::ZERO, D::Vector::ONE, 100.0).unwrap();
                assert!(scene.world.cast_ray(ray, LayerMask::ALL).is_some());
                assert!(scene.step()[1] > 0);
                assert!(scene.events.entered().first_hits(A).count() + scene.world.overlapping(ids[0]).count() > 0);
                snapshot.clone_from(&scene.world);
            }
        };
        play(256);
        assert_eq!(allocation_counter::measure(|| play(64)).count_total, 0);
    }

    fn inserts_and_removals_leave_memory_flat<D: Kit>() {
        for updates in [false, true] {
            let mut scene = Scene::<D>::new(LayerMatrix::all());
            let mut ids: Vec<_> = (0..100).map(|index| scene.add(D::cube(1.5), A, index as f32)).collect();
            let used = allocation_counter::measure(|| {
                for turn in 0..100_000 {
                    let collider = scene.world.remove(ids[turn % 100]).unwrap();
                    ids[turn % 100] = scene.world.insert(collider).unwrap();
                    if updates && turn % 50 == 0 {
                        scene.step();
                    }
                }
            });
            assert!(used.bytes_max < 400_000, "{used:?}");
        }
    }
}
