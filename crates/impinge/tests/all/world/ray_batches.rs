//! Batches of rays, in worlds whose meshes take them all at once.

use impinge::d3::{Collider, HeightField, Ray, Shape, Vec3, World};
use impinge::{Filter, Layer, LayerMask, LayerMatrix};

use crate::kit::mesh;

#[test]
fn a_batch_of_rays_over_meshes_answers_as_single_rays_do_and_allocates_nothing() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut point = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 20.0;
    let heights: Vec<f32> = (0..21 * 21).map(|_| point().y * 0.5).collect();
    let ground = Shape::height_field(HeightField::new([21, 21], &heights, [1.0, 1.0]).unwrap());
    let corners: Vec<[f32; 3]> = (0..90).map(|_| point().into()).collect();
    let indices: Vec<[u32; 3]> = (0..30).map(|n| [n, n + 30, n + 60]).collect();
    let shards = Shape::mesh(mesh(&corners, &indices));

    let mut world = World::new(LayerMatrix::none());
    let layers = [0, 1, 2].map(Layer::new);
    // The two grounds tie at every hit.
    let first = world.insert(Collider::new(ground.clone(), layers[0])).unwrap();
    world.insert(Collider::new(ground, layers[0])).unwrap();
    world.insert(Collider::new(shards.clone(), layers[1]).with_scale([1.0, 0.5, 1.0])).unwrap();
    world.insert(Collider::new(shards, layers[1]).trigger()).unwrap();
    for _ in 0..300 {
        world.insert(Collider::new(Shape::sphere(0.4).unwrap(), layers[2]).with_position(point())).unwrap();
    }

    let rays: Vec<Ray> = (0..1300).map(|_| Ray::between(point(), point()).unwrap()).collect();
    let (mut hits, mut blocked, all) = (Vec::new(), Vec::new(), Filter::new(LayerMask::ALL));
    for filter in [all, all.skipping(first), all.with_triggers(), Filter::new(layers[0]), Filter::new(layers[2])] {
        world.cast_rays(&rays, filter, &mut hits);
        world.cast_rays_any(&rays, filter, &mut blocked);
        assert!(rays.iter().map(|&ray| world.cast_ray(ray, filter)).eq(hits.iter().copied()));
        assert!(hits.iter().map(Option::is_some).eq(blocked.iter().copied()));
        assert!(blocked.contains(&true) && blocked.contains(&false));
    }
    assert_eq!(allocation_counter::measure(|| world.cast_rays(&rays[..500], all, &mut hits)).count_total, 0);
}
