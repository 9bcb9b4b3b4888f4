//! Every shape as a list of convex pieces.

use impinge::glam::{DQuat, DVec3, Quat, Vec3};
use interface::{Body, Kind, Scene, Shape};

use super::convex::Convex;

/// How many pieces in a row share a bounding ball.
const RUN: usize = 64;

pub fn wide(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

fn rotation(body: &Body) -> DQuat {
    Quat::from_array(body.pose.rotation.quaternion).as_dquat().normalize()
}

fn placed(mut piece: Convex, body: &Body) -> Convex {
    let (rotation, position) = (rotation(body), wide(body.pose.position));
    piece.points.iter_mut().for_each(|point| *point = position + rotation * (*point * f64::from(body.scale)));
    Convex { disc: rotation * piece.disc, ..piece }
}

fn count(shape: &Shape) -> usize {
    match shape.kind {
        Kind::Mesh | Kind::HeightField => shape.triangles.len(),
        Kind::Polyline => shape.points.len() - 1,
        Kind::Tiles | Kind::Compound => shape.children.len(),
        _ => 1,
    }
}

fn piece(scene: &Scene, shape: &Shape, index: usize) -> Convex {
    let (half, radius) = (wide(shape.half), f64::from(shape.radius));
    let of = |points: &[[f32; 3]]| Convex { points: points.iter().copied().map(wide).collect(), ..Convex::default() };
    match shape.kind {
        Kind::Box => {
            let corner =
                |corner: u32| half * DVec3::from([1, 2, 4].map(|axis| if corner & axis == 0 { -1.0 } else { 1.0 }));
            Convex { points: (0..8).map(corner).collect(), ..Convex::default() }
        }
        Kind::Ball | Kind::Capsule => Convex { points: vec![-half, half], radius, ..Convex::default() },
        Kind::Cylinder => Convex { points: vec![-half, half], disc: DVec3::Y * radius, ..Convex::default() },
        Kind::Hull => of(&shape.points),
        Kind::Mesh | Kind::HeightField => of(&shape.triangles[index].map(|corner| shape.points[corner as usize])),
        Kind::Polyline => of(&shape.points[index..index + 2]),
        Kind::Tiles | Kind::Compound => {
            let child = &shape.children[index];
            placed(piece(scene, &scene.shapes[child.shape as usize], 0), child)
        }
    }
}

pub fn all(scene: &Scene, body: &Body) -> Vec<Convex> {
    let shape = &scene.shapes[body.shape as usize];
    (0..count(shape)).map(|index| placed(piece(scene, shape, index), body)).collect()
}

/// Balls around runs of a shape's pieces, which spare the search most of a large mesh.
pub struct Balls {
    runs: Vec<(DVec3, f64)>,
    /// How far the shape reaches from its origin.
    extent: f64,
}

impl Balls {
    pub fn new(scene: &Scene, shape: &Shape) -> Self {
        let around = |first: usize| {
            let balls: Vec<_> =
                (first..count(shape).min(first + RUN)).map(|at| piece(scene, shape, at).ball()).collect();
            let middle = balls[balls.len() / 2].0;
            (middle, balls.iter().map(|(centre, radius)| centre.distance(middle) + radius).fold(0.0, f64::max))
        };
        let runs: Vec<_> = (0..count(shape)).step_by(RUN).map(around).collect();
        Self { extent: runs.iter().map(|(centre, radius)| centre.length() + radius).fold(0.0, f64::max), runs }
    }

    /// The body's pieces that may come within `reach` of a ball that moves along `path`.
    pub fn near(&self, scene: &Scene, body: &Body, start: DVec3, path: DVec3, reach: f64) -> Vec<Convex> {
        let (start, scale) = (start - wide(body.pose.position), f64::from(body.scale));
        if distance_to_path(DVec3::ZERO, start, path) > self.extent * scale + reach {
            return Vec::new();
        }
        let (shape, back) = (&scene.shapes[body.shape as usize], rotation(body).inverse());
        let (start, path) = (back * start / scale, back * path / scale);
        let is_near = |(centre, radius): (DVec3, f64)| distance_to_path(centre, start, path) <= radius + reach / scale;
        let runs = self.runs.iter().enumerate().filter(|(_, ball)| is_near(**ball));
        let pieces = runs.flat_map(|(run, _)| run * RUN..count(shape).min((run + 1) * RUN));
        pieces
            .map(|at| piece(scene, shape, at))
            .filter(|piece| is_near(piece.ball()))
            .map(|piece| placed(piece, body))
            .collect()
    }
}

fn distance_to_path(point: DVec3, start: DVec3, path: DVec3) -> f64 {
    point.distance(start + path * ((point - start).dot(path) / path.length_squared().max(1e-30)).clamp(0.0, 1.0))
}
