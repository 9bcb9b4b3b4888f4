//! Convex sets in f64, and the gap between two of them. Slow, simple, and apart from Impinge's own code.

use impinge::glam::DVec3;

/// The sum of the hull of some points, a disc, a straight path and a ball.
#[derive(Clone, Default)]
pub struct Convex {
    pub points: Vec<DVec3>,
    /// The disc's normal, as long as its radius.
    pub disc: DVec3,
    pub path: DVec3,
    pub radius: f64,
}

/// Cores that are nearer than this intersect.
const TOUCHING: f64 = 1e-7;

impl Convex {
    /// A ball around it, apart from its path.
    pub fn ball(&self) -> (DVec3, f64) {
        let centre = self.points.iter().sum::<DVec3>() / self.points.len() as f64;
        let spread = self.points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        (centre, spread + self.disc.length() + self.radius)
    }

    /// The farthest point of the core, which is the set without its ball.
    fn farthest(&self, direction: DVec3) -> DVec3 {
        let corner = self.points.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        let rim = self.disc.cross(direction).cross(self.disc).normalize_or_zero() * self.disc.length();
        *corner.expect("a set has points") + rim + if self.path.dot(direction) > 0.0 { self.path } else { DVec3::ZERO }
    }

    /// The shortest vector from the other's core to this core moved by `shift`, by Gilbert, Johnson and Keerthi.
    fn between(&self, other: &Self, shift: DVec3) -> DVec3 {
        let farthest = |direction: DVec3| self.farthest(direction) + shift - other.farthest(-direction);
        let mut nearest = farthest(DVec3::X);
        let mut simplex = vec![nearest];
        for _ in 0..200 {
            let corner = farthest(-nearest);
            if nearest.length() < TOUCHING || nearest.dot(nearest - corner) < 1e-9 * nearest.length() {
                break;
            }
            simplex.push(corner);
            let (nearer, corners) = nearest_on(&simplex);
            if nearer.length() >= nearest.length() {
                break;
            }
            (nearest, simplex) = (nearer, corners);
        }
        nearest
    }

    /// The distance between the two, or at most 0 if they overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        self.between(other, DVec3::ZERO).length() - self.radius - other.radius
    }

    /// Whether they overlap however this one is nudged by `slack`.
    pub fn overlaps_surely(&self, other: &Self, slack: f64, directions: &[DVec3]) -> bool {
        let reach = self.radius + other.radius + TOUCHING;
        directions.iter().all(|&direction| self.between(other, direction * slack).length() < reach)
    }

    /// The shortest move that parts the two. From each direction, it moves clear and turns to the gap that is left.
    pub fn depth(&self, other: &Self, directions: &[DVec3]) -> f64 {
        if self.between(other, DVec3::ZERO).length() > TOUCHING {
            return -self.gap(other);
        }
        let along = |direction: DVec3| (other.farthest(direction) - self.farthest(-direction)).dot(direction);
        let turn = |direction: DVec3, _| self.between(other, direction * (along(direction) + 0.05)).normalize();
        let depths = directions.iter().map(|&direction| along((0..20).fold(direction, turn)));
        depths.fold(f64::INFINITY, f64::min) + self.radius + other.radius
    }
}

/// The point of a simplex that is nearest to the origin, and the corners of its face, by trying every face.
fn nearest_on(simplex: &[DVec3]) -> (DVec3, Vec<DVec3>) {
    let faces = (1..1 << simplex.len()).filter_map(|chosen: u32| {
        let face: Vec<_> =
            (0..simplex.len()).filter(|corner| chosen >> corner & 1 != 0).map(|at| simplex[at]).collect();
        Some((origin_projected_into(&face)?, face))
    });
    faces.min_by(|a, b| a.0.length().total_cmp(&b.0.length())).expect("a corner is a face")
}

fn origin_projected_into(face: &[DVec3]) -> Option<DVec3> {
    match *face {
        [a] => Some(a),
        [a, b] => Some(a.dot(a - b) / a.distance_squared(b)).filter(|t| (0.0..=1.0).contains(t)).map(|t| a.lerp(b, t)),
        [a, b, c] => {
            let normal = (b - a).cross(c - a).try_normalize()?;
            let weights = [b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(normal));
            let total: f64 = weights.iter().sum();
            (weights.iter().all(|&weight| weight >= 0.0) && total > 1e-18).then(|| normal * a.dot(normal))
        }
        [a, b, c, d] => {
            let volumes = [b.cross(c).dot(d), c.cross(a).dot(d), a.cross(b).dot(d), b.cross(a).dot(c)];
            [1.0, -1.0].iter().any(|sign| volumes.iter().all(|volume| volume * sign > 1e-18)).then_some(DVec3::ZERO)
        }
        _ => None,
    }
}
