//! Gaps by brute force in `f64`: the widest gap along any direction in which two features can face each other.

use std::f64::consts::TAU;

use impinge::glam::DVec3;

/// The hull of some points, grown by a disc and by a ball.
#[derive(Clone, Debug, Default)]
pub struct Solid {
    pub points: Vec<DVec3>,
    /// At least the direction of each edge.
    pub edges: Vec<DVec3>,
    /// The unit axis and the radius.
    pub disc: Option<(DVec3, f64)>,
    pub radius: f64,
}

impl Solid {
    pub fn around(points: Vec<DVec3>) -> Self {
        let edges = points.iter().enumerate().flat_map(|(i, a)| points[..i].iter().map(move |b| *b - *a)).collect();
        Self { points, edges, ..Self::default() }
    }

    pub fn moved(&self, motion: DVec3) -> Self {
        Self { points: self.points.iter().map(|point| *point + motion).collect(), ..self.clone() }
    }

    /// Everything that it covers on its way.
    pub fn swept(&self, motion: DVec3) -> Self {
        let mut swept = self.moved(motion);
        swept.points.extend(&self.points);
        swept.edges.push(motion);
        swept
    }

    fn reach(&self, direction: DVec3) -> f64 {
        let disc = self.disc.map_or(0.0, |(axis, radius)| axis.cross(direction).length() * radius);
        self.points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max) + disc + self.radius
    }
}

/// How far b is beyond a along a unit direction.
fn gap_along(a: &Solid, b: &Solid, direction: DVec3) -> f64 {
    -b.reach(-direction) - a.reach(direction)
}

/// The least signed gap between a piece of a and one of b, and its direction.
pub fn least_gap(a: &[Solid], b: &[Solid], planar: bool) -> (f64, DVec3) {
    let mut least = (f64::INFINITY, DVec3::X);
    for (a, b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
        let between = (b.points[0] - a.points[0]).normalize_or(DVec3::X);
        if gap_along(a, b, between).max(gap_along(a, b, least.1)) < least.0 {
            least = Some(gap(a, b, planar)).filter(|gap| gap.0 < least.0).unwrap_or(least);
        }
    }
    least
}

fn gap(a: &Solid, b: &Solid, planar: bool) -> (f64, DVec3) {
    let mut best = (f64::MIN, DVec3::X);
    let mut offer = |direction: DVec3| {
        let Some(unit) = direction.try_normalize().filter(|unit| !planar || unit.z == 0.0) else { return f64::MIN };
        let [forward, backward] = [unit, -unit].map(|unit| (gap_along(a, b, unit), unit));
        let better = if forward.0 > backward.0 { forward } else { backward };
        best = if better.0 > best.0 { better } else { best };
        better.0
    };
    let corners: Vec<DVec3> = a.points.iter().flat_map(|a| b.points.iter().map(move |b| *b - *a)).collect();
    let edges: Vec<DVec3> = a.edges.iter().chain(&b.edges).copied().collect();
    offer(DVec3::X);
    corners.iter().for_each(|corner| _ = offer(*corner));
    for (index, edge) in edges.iter().enumerate() {
        if planar {
            offer(edge.cross(DVec3::Z));
        } else {
            edges[..index].iter().for_each(|other| _ = offer(edge.cross(*other)));
            corners.iter().for_each(|corner| _ = offer(edge.cross(*corner).cross(*edge)));
        }
    }

    let discs: Vec<(DVec3, f64)> = a.disc.into_iter().chain(b.disc).collect();
    let to_rim = |point: DVec3, (axis, radius): (DVec3, f64)| {
        let outward = point.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
        [outward, point - outward * radius]
    };
    for &disc in &discs {
        offer(disc.0);
        corners.iter().flat_map(|corner| to_rim(*corner, disc)).for_each(|direction| _ = offer(direction));
    }
    if !discs.is_empty() {
        edges.iter().filter_map(|edge| edge.try_normalize()).for_each(|edge| search_around(edge, &mut offer));
    }
    if let [(axis, radius), other] = discs[..] {
        for corner in &corners {
            search_around(axis, &mut |outward| {
                let [other_outward, between] = to_rim(*corner - outward * radius, other);
                offer(between).max(offer(axis.cross(outward).cross(other.0.cross(other_outward))))
            });
        }
    }
    best
}

/// Narrows in on each peak of a score over the unit vectors across an axis.
fn search_around(axis: DVec3, score: &mut dyn FnMut(DVec3) -> f64) {
    const SAMPLES: usize = 48;
    let ((u, v), step) = (axis.any_orthonormal_pair(), TAU / SAMPLES as f64);
    let mut at = |angle: f64| score(u * angle.cos() + v * angle.sin());
    let samples: [f64; SAMPLES] = std::array::from_fn(|index| at(index as f64 * step));
    for index in 0..SAMPLES {
        if samples[index] > samples[(index + 1) % SAMPLES] && samples[index] >= samples[(index + SAMPLES - 1) % SAMPLES]
        {
            let (mut peak, mut reach) = ((samples[index], index as f64 * step), step);
            while reach > 1e-9 {
                reach *= 0.5;
                for angle in [peak.1 - reach, peak.1 + reach] {
                    peak = Some((at(angle), angle)).filter(|next| next.0 > peak.0).unwrap_or(peak);
                }
            }
        }
    }
}
