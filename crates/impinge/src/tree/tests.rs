//! Walks of the static tree, against a loop over its boxes.

use fastrand::Rng;

use super::*;
use crate::aabb::Aabb;
use crate::space::{D2, D3, Space, Vector};

/// Whole coordinates, so that touching is common and the arithmetic below is exact.
fn point<D: Space>(rng: &mut Rng, reach: i32) -> D::Vector {
    D::Vector::from_fn(|_| rng.i32(-reach..=reach) as f32)
}

fn visited<D: Space>(tree: &Tree<D>, probe: &impl Probe<D>, limit: f32) -> Vec<u32> {
    let mut leaves = Vec::new();
    tree.visit(probe, limit, &mut |leaf, limit| {
        leaves.push(leaf);
        limit
    });
    leaves.sort_unstable();
    leaves
}

fn gap<D: Space>(a: &Aabb<D>, b: &Aabb<D>) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(D::Vector::ZERO).length()
}

fn walks_equal_a_loop<D: Space>() {
    let mut rng = Rng::with_seed(1);
    for count in [0, 1, 2, 16, 17, 300, 3000] {
        let mut boxes: Vec<Aabb<D>> =
            (0..count).map(|_| Aabb::around(point::<D>(&mut rng, 30), point::<D>(&mut rng, 2).abs())).collect();
        boxes.push(Aabb::empty());
        let tree = Tree::new(&boxes);
        let those = |wanted: &dyn Fn(&Aabb<D>) -> bool| -> Vec<u32> {
            (0..count).filter(|&place| wanted(&boxes[place as usize])).collect()
        };
        assert_eq!(
            visited(&tree, &Vicinity::new(D::Vector::ZERO, D::Vector::ZERO), f32::INFINITY).len(),
            count as usize
        );
        for _ in 0..40 {
            let (centre, half) = (point::<D>(&mut rng, 30), point::<D>(&mut rng, 3).abs());
            let (start, direction) = (Aabb::<D>::around(centre, half), point::<D>(&mut rng, 1));
            assert_eq!(visited(&tree, &Region::new(&start), 0.0), those(&|other| gap(&start, other) == 0.0));
            assert_eq!(visited(&tree, &Vicinity::new(centre, half), 5.0), those(&|other| gap(&start, other) <= 5.0));
            let at = |step: i32| Aabb::around(centre + direction * step as f32, half);
            let on_path = those(&|other| (0..=20).any(|step| gap(&at(step), other) == 0.0));
            assert_eq!(visited(&tree, &Path::swept(centre, half, direction), 20.0), on_path);

            let mut nearest = f32::INFINITY;
            tree.visit(&Vicinity::new(centre, half), nearest, &mut |leaf, _| {
                nearest = nearest.min(gap(&start, &boxes[leaf as usize]));
                nearest
            });
            assert_eq!(nearest, boxes.iter().map(|other| gap(&start, other)).fold(f32::INFINITY, f32::min));
        }
    }
}

#[test]
fn walks_equal_a_loop_in_both_dimensions() {
    walks_equal_a_loop::<D2>();
    walks_equal_a_loop::<D3>();
}

#[test]
fn boxes_that_nest_or_coincide_make_trees_within_the_depth() {
    let cube = |size: f32| Aabb::<D3> { min: glam::Vec3::splat(size), max: glam::Vec3::splat(size * 1.5) };
    let nested: Vec<_> = (0..3000).map(|step| cube(1e9 * 0.98_f32.powi(step))).collect();
    for boxes in [nested, vec![cube(1.0); 3000]] {
        let tree = Tree::new(&boxes);
        assert!(Tree::<D3>::is_sound(&tree.links().copied().collect::<Vec<_>>(), boxes.len()));
        let mut visits = 0;
        tree.visit(&Region::new(&tree.bounds()), 0.0, &mut |_, limit| {
            visits += 1;
            if visits == 2000 { STOP } else { limit }
        });
        assert_eq!(visits, 2000);
    }
}
