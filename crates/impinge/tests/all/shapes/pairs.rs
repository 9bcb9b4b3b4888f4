//! Every ordered pair of shapes through every query, against brute force and against each other.

use fastrand::Rng;
use impinge::d2::D2;
use impinge::d3::D3;
use impinge::generic::Ray;

use super::trial::{Trial, assert_no_faults};
use super::zoo::{Kind, Specimen, Zoo};
use crate::kit::assert_same_on_every_instruction_set;

fn faults_of<D: Zoo>(kinds: [Kind; 2], trial: u64) -> Vec<String> {
    let rng = &mut Rng::with_seed(trial << 8 | (kinds[0] as u64) << 4 | kinds[1] as u64);
    let pair = Trial::<D>::new(kinds, rng);
    let (motion, ends) = pair.any_queries(rng);
    pair.faults(motion, ends).map(|fault| format!("{kinds:?} {trial}: {fault}")).collect()
}

fn every_pair<D: Zoo>(trials: u64) {
    let pairs = D::KINDS.iter().flat_map(|a| D::KINDS.iter().map(|b| [*a, *b]));
    let faults: Vec<String> =
        pairs.flat_map(|kinds| (0..trials).flat_map(move |trial| faults_of::<D>(kinds, trial))).collect();
    assert_no_faults(&faults);
}

#[test]
fn every_pair_in_the_plane_agrees_with_brute_force() {
    every_pair::<D2>(400);
}

#[test]
fn every_pair_in_space_agrees_with_brute_force() {
    every_pair::<D3>(50);
}

#[test]
#[ignore = "the long form"]
fn every_pair_in_the_plane_agrees_with_brute_force_over_many_seeds() {
    every_pair::<D2>(10_000);
}

#[test]
#[ignore = "the long form"]
fn every_pair_in_space_agrees_with_brute_force_over_many_seeds() {
    every_pair::<D3>(600);
}

#[test]
fn a_cast_that_ends_on_a_sliver_of_a_simplex_has_the_right_point() {
    assert_no_faults(&faults_of::<D3>([Kind::Hull, Kind::Cylinder], 386));
}

#[test]
fn a_cast_that_starts_touching_a_flat_hull_has_the_right_point() {
    assert_no_faults(&faults_of::<D3>([Kind::Box, Kind::FlatHull], 92));
    assert_no_faults(&faults_of::<D3>([Kind::FlatHull, Kind::HeightField], 547));
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    fn answers<D: Zoo>() -> Vec<String> {
        let rng = &mut Rng::with_seed(9);
        let mut any = |kind: &Kind| Specimen::<D>::new(*kind, 1.0, D::any_vector(rng, -0.5, 0.5), rng);
        let all: Vec<_> = D::KINDS.iter().cycle().take(3 * D::KINDS.len()).map(&mut any).collect();
        let answer = |a: &Specimen<D>, b: &Specimen<D>| {
            let (from, way) = (a.pose.position, b.pose.position - a.pose.position + D::x(0.1));
            let (a, b, ray) = (a.placed(), b.placed(), Ray::new(from, way, 9.0).unwrap());
            let hits = [a.cast(way, &b).unwrap(), b.cast_ray(ray), b.closest_point(from, 9.0).unwrap()];
            format!("{:?}", (a.contact(&b), a.distance(&b, 9.0), hits))
        };
        all.iter().flat_map(|a| all.iter().map(move |b| answer(a, b))).collect()
    }
    assert_same_on_every_instruction_set(|| [answers::<D2>(), answers::<D3>()].concat());
}
