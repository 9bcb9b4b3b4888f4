//! Puts two shapes through every query, and checks the answers against the oracle and against each other.

use fastrand::Rng;
use impinge::generic::{Ray, Vector};
use impinge::glam::DVec3;

use super::oracle::{Solid, least_gap};
use super::zoo::{Kind, Specimen, Zoo, narrow, wide};

/// Ends a check with the condition that failed, and the values named.
macro_rules! require {
    ($condition:expr $(, $value:expr)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!("{}: {:?}", stringify!($condition), ($((stringify!($value), &$value),)*)));
        }
    };
}

type Check = Result<(), String>;

/// Two shapes, and the oracle's view of them.
pub struct Trial<D: Zoo> {
    pub a: Specimen<D>,
    pub b: Specimen<D>,
    of_a: Vec<Solid>,
    of_b: Vec<Solid>,
    /// The signed gap.
    gap: f64,
    /// How far an answer may be from the oracle's.
    error: f64,
    sizes: [f32; 2],
}

impl<D: Zoo> Trial<D> {
    /// Of any size, and half of the time within a few errors of touching.
    pub fn new(kinds: [Kind; 2], rng: &mut Rng) -> Self {
        let any_size = |rng: &mut Rng| 10f32.powf(7.0 * rng.f32() - 3.0);
        let first = any_size(rng);
        let sizes = [first, if rng.u32(..5) == 0 { any_size(rng) } else { first * (0.3 + 2.0 * rng.f32()) }];
        let both = sizes[0] + sizes[1];
        let place = D::any_vector(rng, -1.0, 1.0) * both * [0.0, 1.0, 30.0][rng.usize(..3)];
        let a = Specimen::<D>::new(kinds[0], sizes[0], place, rng);
        let mut b =
            Specimen::<D>::new(kinds[1], sizes[1], place + D::any_vector(rng, -0.8, 0.8) * both * rng.f32(), rng);
        if rng.bool() {
            let (gap, normal) = least_gap(&a.solids(), &b.solids(), D::AXES == 2);
            let wanted = Self::error(&a, sizes) * [0.0, 0.1, -0.1, 1.5, -1.5, 20.0, -20.0, 1e3, -1e3][rng.usize(..9)];
            b.pose.position += narrow(normal * (wanted - gap));
        }
        Self::of(a, b, sizes)
    }

    pub fn of(a: Specimen<D>, b: Specimen<D>, sizes: [f32; 2]) -> Self {
        let (of_a, of_b, error) = (a.solids(), b.solids(), Self::error(&a, sizes));
        Self { gap: Self::between(&of_a, &of_b), a, b, of_a, of_b, error, sizes }
    }

    fn error(a: &Specimen<D>, sizes: [f32; 2]) -> f64 {
        f64::from(f32::EPSILON * (16.0 * (sizes[0] + sizes[1]) + 4.0 * a.pose.position.abs().max_element()))
    }

    /// A motion for a, and the ends of a ray at b.
    pub fn any_queries(&self, rng: &mut Rng) -> (D::Vector, [D::Vector; 2]) {
        let aim = (self.b.pose.position - self.a.pose.position) * (2.0 * rng.f32());
        let mut motion = aim + D::any_vector(rng, -0.3, 0.3) * (self.sizes[0] + self.sizes[1]);
        if rng.u32(..4) == 0 {
            motion = motion * D::Vector::unit(rng.usize(..D::AXES));
        }
        let centre = self.b.placed().bounds().centre();
        (motion, [(); 2].map(|()| centre + D::any_vector(rng, -0.8, 0.8) * self.sizes[1] * rng.f32()))
    }

    pub fn faults(&self, motion: D::Vector, [from, to]: [D::Vector; 2]) -> impl Iterator<Item = String> {
        let checks = [self.overlap(), self.distance(), self.contact(), self.cast(motion), self.point_and_ray(from, to)];
        checks.into_iter().filter_map(Result::err)
    }

    fn between(a: &[Solid], b: &[Solid]) -> f64 {
        least_gap(a, b, D::AXES == 2).0
    }

    fn outside(point: DVec3, solids: &[Solid]) -> f64 {
        Self::between(&[Solid::around(vec![point])], solids)
    }

    /// Pieces are judged one by one, so a shape smaller than the error can be lost between them.
    fn is_clearly_in(&self, gap: f64) -> bool {
        let are_convex = self.a.shape.is_convex() && self.b.shape.is_convex();
        gap < -self.error && (are_convex || f64::from(self.sizes[0].min(self.sizes[1])) > 300.0 * self.error)
    }

    fn overlap(&self) -> Check {
        let (a, b, gap) = (self.a.placed(), self.b.placed(), self.gap);
        require!(a.overlaps(&b) == b.overlaps(&a), gap);
        require!(a.overlaps(&b) || !self.is_clearly_in(gap), gap, self.error);
        require!(!a.overlaps(&b) || gap < 0.25 * self.error, gap, self.error);
        let (bounds, all) = (b.bounds(), self.of_b.iter().flat_map(|solid| &solid.points));
        let spill =
            all.map(|at| (wide(bounds.min) - *at).max(*at - wide(bounds.max)).max_element()).fold(0.0, f64::max);
        require!(spill <= self.error, spill);
        Ok(())
    }

    fn distance(&self) -> Check {
        let (a, b, gap, error) = (self.a.placed(), self.b.placed(), self.gap, self.error);
        let found = a.distance(&b, f32::INFINITY).unwrap().unwrap();
        require!((f64::from(found.distance) - gap.max(0.0)).abs() <= error, found, gap, error);
        require!(b.distance(&a, f32::INFINITY).unwrap().unwrap().distance == found.distance, found);
        require!(a.distance(&b, found.distance).unwrap() == Some(found), found);
        require!((found.normal.length() - 1.0).abs() < 1e-5, found);
        if gap > error {
            require!(a.distance(&b, found.distance.next_down()).unwrap().is_none(), found);
            let (on_a, on_b) = (wide(found.point_a), wide(found.point_b));
            require!(Self::outside(on_a, &self.of_a).max(Self::outside(on_b, &self.of_b)) <= error, found, error);
            require!((on_a + wide(found.normal) * gap).distance(on_b) <= 2.0 * error, found, gap);
        }
        Ok(())
    }

    fn contact(&self) -> Check {
        let (a, b, gap, error) = (self.a.placed(), self.b.placed(), self.gap, self.error);
        require!(a.contact(&b).is_some() == a.overlaps(&b), gap, error);
        let Some(contact) = a.contact(&b) else { return Ok(()) };
        let points = contact.points();
        require!(points[0].depth == contact.depth && points[0].normal == contact.normal, points);
        require!(points.iter().all(|point| (0.0..=contact.depth).contains(&point.depth)), points);
        require!(points.iter().all(|point| (point.normal.length() - 1.0).abs() < 1e-5), points);
        if self.a.shape.is_convex() && self.b.shape.is_convex() {
            let (normal, depth) = (wide(contact.normal), f64::from(contact.depth));
            // Deep in a cylinder, many ways out are almost equally short.
            let on_cylinder = f64::from(u8::from(self.of_a[0].disc.or(self.of_b[0].disc).is_some()));
            require!((depth + gap).abs() <= error + 1e-3 * depth * on_cylinder, depth, gap, error);
            let left = Self::between(&self.of_a, &[self.of_b[0].moved(normal * depth)]);
            require!(left.abs() <= error + 1e-3 * depth * on_cylinder, left, error);
            for point in points {
                let (middle, half) = (wide(point.point), normal * f64::from(point.depth) * 0.5);
                let off = Self::outside(middle + half, &self.of_a).max(Self::outside(middle - half, &self.of_b));
                // Edges that are almost parallel count as parallel.
                let are_round = [&self.of_a[0], &self.of_b[0]].iter().all(|solid| solid.points.len() == 2);
                let sag = if are_round { 1e-3 * f64::from(self.sizes[0] + self.sizes[1]) } else { 0.0 };
                require!(off <= 2.0 * error + sag + 0.05 * depth * on_cylinder, off, error, points);
            }
        }
        Ok(())
    }

    fn cast(&self, motion: D::Vector) -> Check {
        let (a, b, gap, error) = (self.a.placed(), self.b.placed(), self.gap, self.error);
        let along = |distance: f64| wide(motion).normalize_or_zero() * distance;
        let swept = |distance: f64| self.of_a.iter().map(|solid| solid.swept(along(distance))).collect::<Vec<_>>();
        let Some(hit) = a.cast(motion, &b).unwrap() else {
            let passing = Self::between(&swept(motion.length().into()), &self.of_b);
            require!(!self.is_clearly_in(passing), passing, error, motion);
            return Ok(());
        };
        require!((hit.normal.length() - 1.0).abs() < 1e-5, hit);
        if hit.started_inside {
            require!(hit.distance == 0.0 && gap < 0.25 * error, hit, gap);
            return Ok(());
        }
        require!(!self.is_clearly_in(gap) && hit.normal.dot(motion) < 0.0, hit, gap, motion);
        require!(a.cast(motion * 4.0, &b).unwrap() == Some(hit), hit);
        let stopped: Vec<Solid> = self.of_a.iter().map(|solid| solid.moved(along(hit.distance.into()))).collect();
        let (there, on_the_way) =
            (Self::between(&stopped, &self.of_b), Self::between(&swept(hit.distance.into()), &self.of_b));
        require!(there <= error && !self.is_clearly_in(on_the_way), hit, there, on_the_way, error);
        let off = Self::outside(wide(hit.point), &stopped).max(Self::outside(wide(hit.point), &self.of_b));
        require!(off <= 2.0 * error || self.is_clearly_in(gap) != (gap < -error), hit, off, error);
        Ok(())
    }

    fn point_and_ray(&self, from: D::Vector, to: D::Vector) -> Check {
        let (b, error) = (self.b.placed(), self.error);
        let gap = Self::outside(wide(from), &self.of_b);
        let nearest = b.closest_point(from, f32::INFINITY).unwrap().unwrap();
        require!((f64::from(nearest.distance) - gap.max(0.0)).abs() <= error, nearest, gap);
        require!(Self::outside(wide(nearest.point), &self.of_b) <= error, nearest);
        let miss = (nearest.point + nearest.normal * nearest.distance - from).length();
        require!(miss <= 2.0 * error as f32 + 0.05 * nearest.distance, nearest, from);
        let Ok(ray) = Ray::<D>::between(from, to) else { return Ok(()) };
        let (hit, mut all) = (b.cast_ray(ray), Vec::new());
        b.cast_ray_all(ray, &mut all);
        require!(all.first() == hit.as_ref() && b.cast_ray_any(ray) == hit.is_some(), hit, all);
        if gap.abs() > error {
            let answers =
                [b.contains(from).unwrap(), nearest.started_inside, hit.is_some_and(|hit| hit.started_inside)];
            require!(answers == [gap < 0.0; 3], answers, gap);
        }
        let end = wide(from) + wide(ray.direction()) * f64::from(hit.map_or(ray.length(), |hit| hit.distance));
        if gap > error {
            let passing = Self::between(&[Solid::around(vec![wide(from), end])], &self.of_b);
            require!(passing >= -error, hit, passing);
        }
        if let Some(hit) = hit {
            require!(Self::outside(end, &self.of_b) <= 4.0 * error && end.distance(wide(hit.point)) <= error, hit);
            require!(hit.normal.dot(ray.direction()) <= 0.0 && (hit.normal.length() - 1.0).abs() < 1e-5, hit);
        }
        Ok(())
    }
}

#[track_caller]
pub fn assert_no_faults(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
