//! Making, scaling, reading back and drawing shapes.

use std::assert_matches;

use fastrand::Rng;
use impinge::generic::{Pose, Ray, Shape, Vector};
use impinge::{Error, d2, d3, limits};

use super::oracle::{Solid, least_gap};
use super::zoo::{Specimen, Zoo, wide};
use super::{assert_at, assert_near};
use crate::kit::{Kit, cube_mesh, in_both, mesh};

in_both! {
    fn a_scale_may_not_squash_shear_or_overflow<D: Kit>() {
        let stretch = D::Vector::ONE + D::x(1.0);
        let scaled = |shape: &Shape<D>, scale| shape.at(Pose::IDENTITY).unwrap().with_scale(scale).map(drop);
        let compound = |shape, rotation| Shape::compound([(shape, Pose::<D>::IDENTITY.with_rotation(rotation))]).unwrap();
        let turned = compound(D::cube(1.0), D::any_rotation(&mut Rng::with_seed(1)));
        for shape in [D::ball(1.0), Shape::capsule(2.0, 0.5).unwrap(), compound(D::ball(1.0), D::NO_ROTATION), turned] {
            assert_matches!(scaled(&shape, stretch), Err(Error::BadScale(_)));
            assert_eq!(scaled(&shape, D::Vector::splat(3.0) - D::x(6.0)), Ok(()));
        }
        assert_eq!(scaled(&compound(D::cube(1.0), D::NO_ROTATION), stretch), Ok(()));
        assert!(scaled(&D::cube(1e6), D::Vector::splat(1e6)).is_err() && scaled(&D::cube(1.0), D::x(1.0)).is_err());
    }

    fn a_compound_names_its_child_and_has_limits<D: Kit>() {
        let pair = |shape: &Shape<D>, x: f32| Shape::compound([-x, x].map(|x| (shape.clone(), Pose::at(D::x(x)))));
        let four = pair(&pair(&D::ball(0.5), 1.0).unwrap(), 5.0).unwrap();
        let mut hits = Vec::new();
        four.at(Pose::IDENTITY).unwrap().cast_ray_all(Ray::new(D::x(9.0), D::x(-1.0), 99.0).unwrap(), &mut hits);
        let found: Vec<_> = hits.iter().map(|hit| (hit.distance, hit.part.unwrap())).collect();
        assert_eq!(found, [(2.5, 1), (4.5, 1), (12.5, 0), (14.5, 0)]);

        let nest = |shape, _| Shape::compound([(shape, Pose::<D>::IDENTITY)]);
        assert_matches!((0..=limits::MAX_NESTING).try_fold(D::ball(1.0), nest), Err(Error::TooMany { .. }));
        assert_matches!(Shape::<D>::compound(Vec::<(_, Pose<D>)>::new()), Err(Error::BadShape(_)));
    }

    fn shapes_of_no_size_touch_but_never_overlap_each_other<D: Kit>() {
        let (specks, cube) = ([D::ball(0.0), D::cube(0.0), Shape::capsule(0.0, 0.0).unwrap()], D::cube(1.0));
        let (here, there) = (Pose::IDENTITY, Pose::at(D::x(2.0)));
        for (a, b) in specks.iter().flat_map(|a| specks.iter().map(move |b| (a.at(here).unwrap(), b))) {
            assert!(!a.overlaps(&b.at(here).unwrap()) && a.overlaps(&cube.at(here).unwrap()));
            assert_eq!(a.distance(&b.at(there).unwrap(), 9.0).unwrap().unwrap().distance, 2.0);
            assert_near(a.cast(D::x(5.0), &cube.at(there).unwrap()).unwrap().unwrap().distance, 1.5);
        }
    }
}

#[test]
fn a_shape_is_sixteen_bytes() {
    assert_eq!([size_of::<d2::Shape>(), size_of::<d3::Shape>()], [16; 2]);
}

#[test]
fn bad_grids_and_polylines_are_refused() {
    assert_matches!(d2::Shape::tiles([u32::MAX; 2], [1.0; 2], |_| true), Err(Error::TooMany { .. }));
    assert_matches!(d2::Shape::tiles([0, 4], [1.0; 2], |_| true), Err(Error::BadShape(_)));
    assert_matches!(d2::Shape::tiles([4, 4], [1.0, 0.0], |_| true), Err(Error::BadNumber { .. }));
    assert_matches!(d2::Shape::polyline([[1.0; 2]; 3]), Err(Error::BadShape(_)));
}

#[test]
fn refitting_changes_one_shape_and_keeps_a_solid_closed() {
    let mut solid = d3::Shape::solid_mesh(cube_mesh(2.0)).unwrap();
    let before = solid.clone();
    solid.refit(&cube_mesh(4.0).to_data()).unwrap();
    let open = mesh(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], &[[0, 1, 2]]);
    assert_matches!(solid.refit(&open.to_data()), Err(Error::NotClosed { .. }));
    assert_matches!(d3::Shape::solid_mesh(open), Err(Error::NotClosed { .. }));
    assert_at(solid.at([0.0; 3]).unwrap().bounds().max, [2.0; 3]);
    assert_at(before.at([0.0; 3]).unwrap().bounds().max, [1.0; 3]);
}

in_both! {
    fn outlines_lie_on_their_shapes_and_queries_allocate_nothing<D: Zoo>() {
        let rng = &mut Rng::with_seed(8);
        let all: Vec<_> =
            D::KINDS.iter().map(|kind| Specimen::<D>::new(*kind, 1.0, D::x(rng.f32() * 0.3), rng)).collect();
        for specimen in &all {
            let (placed, solids, mut ends) = (specimen.placed(), specimen.solids(), Vec::new());
            placed.outline(|from, to| ends.extend([from, to]));
            let off = |end: &D::Vector| least_gap(&[Solid::around(vec![wide(*end)])], &solids, D::AXES == 2).0;
            let deepest = if specimen.shape.is_convex() { -1e-5 } else { -1.0 };
            assert!(ends.len() >= 6 && ends.iter().step_by(5).all(|end| (deepest..1e-5).contains(&off(end))));
            let counted = allocation_counter::measure(|| {
                for other in all.iter().map(Specimen::placed) {
                    let ray = Ray::new(D::x(-2.0), D::x(1.0), 9.0).unwrap();
                    let pair = (placed.contact(&other), placed.distance(&other, 9.0), placed.cast(D::x(1.0), &other));
                    let _ = std::hint::black_box((pair, other.cast_ray(ray), other.closest_point(D::x(2.0), 9.0)));
                }
            });
            assert_eq!(counted.count_total, 0);
        }
    }
}
