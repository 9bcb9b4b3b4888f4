//! The wide kernels for depths and seams, against the searches in `f64` on one triangle at a time.

use std::collections::BTreeMap;

use super::*;
use crate::convex::{Convex, gap};
use crate::d3::{PlacedShape, Shape};
use crate::query::{Leaf, Scope};
use crate::shape::Gaps;

/// A few tolerances, in scenes of this size.
const ERROR: f64 = 3e-5;

fn any_convex(rng: &mut Rng, case: usize) -> Shape {
    let size = vector(rng).abs() + 0.03;
    let shape = match case % 5 {
        0 => Shape::sphere(size.x * 0.5),
        1 => Shape::capsule(size.x + size.y, size.x * 0.5),
        2 => Shape::cuboid(size),
        3 => Shape::cylinder(size.y, size.x * 0.5),
        _ => Shape::convex((0..rng.usize(10..30)).map(|_| vector(rng).normalize() * (size * 0.3 + 0.3) + 0.2)),
    };
    shape.unwrap()
}

/// Compares every triangle that is clearly in a shape. Counts them, and those that only one way takes for seams.
fn compare(ground: PlacedShape<'_>, placed: PlacedShape<'_>, counts: &mut [usize; 2]) {
    let slack = ground.tolerance(&placed);
    let (ground, other) = (Leaf { placed: ground, part: None }, Leaf { placed, part: None });
    let (mut found, mut kept) = (BTreeMap::new(), Vec::new());
    let [all, sifted] = [false, true].map(|finds_seams| Gaps { limit: 0.0, finds_seams });
    if !ground.each_wide_gap(&other, all, &mut |piece, _, gap| _ = found.insert(piece.label, *gap)) {
        return;
    }
    ground.each_wide_gap(&other, sifted, &mut |piece, _, gap| {
        kept.extend((!ground.is_seam(piece, gap.point_a, gap.normal, slack)).then_some(piece.label));
    });
    let mut is_in = false;
    ground.each_piece_pair(&other, Scope::Touching, 0.0, &mut |piece, other, limit| {
        let exact = gap(&piece.convex, &other.convex, f64::INFINITY).unwrap();
        is_in |= exact.distance < -ERROR;
        let Some(wide) = found.remove(&piece.label) else {
            assert!(exact.distance > -ERROR, "{exact:?}");
            return limit;
        };
        // Deep in a cylinder, the search may stop short of the best way out.
        assert!(wide.distance >= exact.distance - ERROR, "{wide:?} {exact:?} {other:?}");
        let parted = other.convex.moved(wide.normal * -wide.distance);
        let distance = |a: &Convex, b: &Convex| gap(a, b, f64::INFINITY).unwrap().distance;
        assert!(distance(&piece.convex, &parted).abs() < ERROR, "{wide:?} {exact:?} {other:?}");
        let point = Convex::point(wide.point_a, false);
        assert!(distance(&point, &piece.convex).max(distance(&point, &parted)) < 3.0 * ERROR, "{wide:?} {other:?}");
        if exact.distance < -ERROR && exact.normal.distance(wide.normal) < 1e-2 {
            counts[0] += 1;
            counts[1] +=
                usize::from(ground.is_seam(piece, exact.point_a, exact.normal, slack) == kept.contains(&piece.label));
        }
        limit
    });
    assert!(found.values().all(|gap| gap.distance > -ERROR), "{found:?}");
    assert!(!is_in || ground.placed.overlaps(&placed));
}

fn presses_agree_with_the_searches_in(scenes: u64) {
    let mut counts = [[0; 2]; 5];
    for seed in 0..scenes {
        let rng = &mut Rng::with_seed(seed);
        let (cell, bumps) = ([0.15, 0.5, 2.0][seed as usize % 3], [0.0, 0.1, 0.5, 1.0][seed as usize % 4]);
        let bumpy = sheet(16, |x, z| [(x - 8.0) * cell, rng.f32() * cell * bumps, (z - 8.0) * cell]);
        let ground = Shape::mesh(cooked(&if seed % 5 == 4 { scattered(rng, 60) } else { bumpy }));
        let frame = if seed % 2 == 0 { at(Vec3::ZERO) } else { anywhere(rng) };
        for case in 0..100 {
            let (shape, centre) = (any_convex(rng, case), frame.point_to_world(vector(rng) * Vec3::new(1.3, 0.7, 1.3)));
            let mut own =
                if case % 3 == 0 { Frame { origin: centre, scale: Vec3::ONE, ..frame } } else { turned(rng, centre) };
            if case % 10 == 4 {
                own = own.scaled(Vec3::new(1.2, -0.8, 1.0));
            }
            compare(
                PlacedShape { shape: &ground, frame },
                PlacedShape { shape: &shape, frame: own },
                &mut counts[case % 5],
            );
        }
    }
    // The two differ only where a normal is within rounding of a neighbour's, or an edge is level within its tolerance.
    assert!(counts.iter().all(|&[all, differing]| all > 20 * scenes as usize && differing * 300 < all), "{counts:?}");
}

#[test]
fn presses_agree_with_the_searches() {
    presses_agree_with_the_searches_in(20);
}

#[test]
#[ignore = "the long form"]
fn many_presses_agree_with_the_searches() {
    presses_agree_with_the_searches_in(600);
}
