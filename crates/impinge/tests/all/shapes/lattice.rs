//! Shapes on a coarse lattice, where faces are parallel, edges collinear and corners meet exactly.

use fastrand::Rng;
use impinge::d2::{self, D2};
use impinge::d3::{self, D3, HeightField};
use impinge::generic::{Pose, Shape, Vector};
use impinge::glam::{DVec3, Vec2, Vec3};

use super::oracle::Solid;
use super::trial::{Trial, assert_no_faults};
use super::zoo::{Specimen, Zoo, block, upright, wide};

/// From `low` to `high` halves.
fn step(rng: &mut Rng, low: i32, high: i32) -> f32 {
    rng.i32(low..=high) as f32 * 0.5
}

fn steps<V: Vector>(rng: &mut Rng, low: i32, high: i32) -> V {
    V::from_fn(|_| step(rng, low, high))
}

trait Lattice: Zoo {
    fn of_its_own_on_lattice(rng: &mut Rng) -> (Shape<Self>, Vec<Solid>);
    fn quarter_turn(rng: &mut Rng) -> Self::Rotation;
}

impl Lattice for D2 {
    fn of_its_own_on_lattice(rng: &mut Rng) -> (d2::Shape, Vec<Solid>) {
        let mut solids = Vec::new();
        if rng.bool() {
            let points = [Vec2::ZERO, Vec2::X, Vec2::X + steps::<Vec2>(rng, 0, 2), steps(rng, -2, 2)];
            solids.extend(points.windows(2).map(|ends| Solid::around(vec![wide(ends[0]), wide(ends[1])])));
            return (d2::Shape::polyline(points).unwrap(), solids);
        }
        let tiles = d2::Shape::tiles([3, 2], [0.5; 2], |[column, row]| {
            let (low, is_solid) = (Vec2::new(column as f32, row as f32) * 0.5, column == row || rng.bool());
            solids.extend(is_solid.then(|| block(low, low + 0.5)));
            is_solid
        });
        (tiles.unwrap(), solids)
    }

    fn quarter_turn(rng: &mut Rng) -> f32 {
        step(rng, 1, 3) * std::f32::consts::PI
    }
}

impl Lattice for D3 {
    fn of_its_own_on_lattice(rng: &mut Rng) -> (d3::Shape, Vec<Solid>) {
        if rng.bool() {
            let (half, radius) = (step(rng, 0, 2), step(rng, 1, 2));
            let solid = Solid { disc: Some((DVec3::Y, radius.into())), ..upright(half.into()) };
            return (d3::Shape::cylinder(2.0 * half, radius).unwrap(), vec![solid]);
        }
        let heights = [(); 4].map(|()| step(rng, 0, 1));
        let at = |index: usize| wide(Vec3::new((index % 2) as f32, heights[index], (index / 2) as f32));
        let solids = [[0, 2, 3], [0, 3, 1]].map(|corners| Solid::around(corners.map(at).to_vec()));
        (d3::Shape::height_field(HeightField::new([2, 2], &heights, [1.0; 2]).unwrap()), solids.to_vec())
    }

    fn quarter_turn(rng: &mut Rng) -> d3::Quat {
        d3::Quat::from_axis_angle(Vec3::AXES[rng.usize(..3)], D2::quarter_turn(rng))
    }
}

fn specimen<D: Lattice>(rng: &mut Rng) -> Specimen<D> {
    let radius = step(rng, 1, 2);
    let (shape, solids) = match rng.u32(..7) {
        0 | 1 => {
            let half: D::Vector = steps(rng, 0, 2);
            (D::block(half * 2.0), vec![block(-half, half)])
        }
        2 => (D::ball(radius), vec![Solid { radius: radius.into(), ..upright(0.0) }]),
        3 => {
            let half = step(rng, 0, 2);
            let solid = Solid { radius: radius.into(), ..upright(half.into()) };
            (Shape::capsule(2.0 * (half + radius), radius).unwrap(), vec![solid])
        }
        4 => {
            let mut points = vec![D::Vector::ZERO, D::x(1.0), D::Vector::unit(1)];
            points.extend([(); 3].map(|()| steps::<D::Vector>(rng, -1, 2)));
            (D::hull(points.clone()), vec![Solid::around(points.into_iter().map(wide).collect())])
        }
        _ => D::of_its_own_on_lattice(rng),
    };
    let rotation = if rng.u32(..3) == 0 { D::quarter_turn(rng) } else { D::NO_ROTATION };
    let scale = D::Vector::from_fn(|_| if rng.u32(..5) == 0 { -1.0 } else { 1.0 });
    Specimen {
        shape,
        pose: Pose::at(steps::<D::Vector>(rng, -2, 2)).with_rotation(rotation),
        scale,
        own_solids: solids,
    }
}

fn placements_agree_with_brute_force<D: Lattice>(trials: u64) {
    let mut faults = Vec::new();
    for seed in 0..trials {
        let rng = &mut Rng::with_seed(seed);
        let trial = Trial::of(specimen::<D>(rng), specimen(rng), [2.0; 2]);
        let from = trial.b.pose.position + steps(rng, -3, 3);
        let found = trial.faults(steps(rng, -4, 4), [from, from + steps::<D::Vector>(rng, -1, 1) * 8.0]);
        faults
            .extend(found.map(|fault| format!("{seed}: {fault}\n  {:?}\n  {:?}", trial.a.solids(), trial.b.solids())));
    }
    assert_no_faults(&faults);
}

#[test]
fn degenerate_placements_in_the_plane_agree_with_brute_force() {
    placements_agree_with_brute_force::<D2>(20_000);
}

#[test]
fn degenerate_placements_in_space_agree_with_brute_force() {
    placements_agree_with_brute_force::<D3>(5000);
}
