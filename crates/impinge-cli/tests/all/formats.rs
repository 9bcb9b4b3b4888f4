//! One model, saved in several formats, makes one collider.

use impinge::d3::{Cooked, CookedAs, Pose, Ray, Vec3};

use crate::run::Folder;
use crate::samples::{merged, public_model};

/// Rays between random points around the model. A few may graze an edge that rounding has moved.
fn assert_same_ray_hits(a: &Cooked, b: &Cooked, with_names: bool) {
    let (bounds, mut random) = (a.mesh().bounds(), fastrand::Rng::with_seed(2));
    let mut point = || bounds.centre() + bounds.size() * Vec3::from([(); 3].map(|()| 1.2 * random.f32() - 0.6));
    let models = [a, b].map(|cooked| (cooked.shape().unwrap(), cooked.mesh().parts()));
    let (mut hits, mut differences) = (0, 0);
    for _ in 0..5000 {
        let ray = Ray::between(point(), point()).unwrap();
        let [a, b] = models.each_ref().map(|(shape, parts)| {
            let hit = shape.at(Pose::IDENTITY).unwrap().cast_ray(ray)?;
            let part = &parts[hit.part.unwrap() as usize];
            Some((hit.distance, with_names.then_some((&part.name, &part.material))))
        });
        hits += usize::from(a.is_some());
        let same = a.zip(b).map_or(a == b, |(a, b)| (a.0 - b.0).abs() < 1e-3 && a.1 == b.1);
        differences += usize::from(!same);
    }
    assert!(hits > 500 && differences <= 2, "{differences} of {hits} hits differ");
}

#[test]
fn the_fence_gives_the_same_ray_hits_from_every_format() {
    let folder = Folder::new();
    let [fbx, glb, obj] = ["fbx", "glb", "obj"].map(|extension| {
        folder.run(&format!("cook fence.{extension}"));
        Cooked::from_bytes(&folder.read("fence.impinge")).unwrap()
    });
    assert_same_ray_hits(&fbx, &glb, true);
    assert_same_ray_hits(&fbx, &obj, true);
}

#[test]
#[ignore = "needs the public models"]
fn public_models_give_the_same_ray_hits_from_every_format() {
    let cooked = |name: String| Cooked::new(&merged(public_model(&name)), CookedAs::Mesh).unwrap();
    for extension in ["gltf", "obj"] {
        let [fbx, other] = ["fbx", extension].map(|extension| cooked(format!("fences/kaykit_fence.{extension}")));
        assert_same_ray_hits(&fbx, &other, false);
    }
}
