//! Rays, casts, overlaps and distances against a world. They see every change so far, whether or not an update has.

use std::cell::Cell;

use super::index::Course;
use super::{ColliderInfo, Dim, Filter, World};
use crate::aabb::Aabb;
use crate::hit::Hit;
use crate::pose::Pose;
use crate::ray::Ray;
use crate::shape::{Placed, Shape};
use crate::space::{Vector, least};
use crate::tree::{Probe, Region, STOP, Vicinity};
use crate::{Result, limits, tolerance};

/// Where a query met a collider.
pub type WorldHit<D> = Hit<D, ColliderInfo>;

/// A checked query whose hits have distances. Each has its reach last.
#[derive(Clone, Copy)]
pub enum Query<'a, D: Dim> {
    Ray(Ray<D>),
    Cast(Placed<'a, D>, D::Vector, f32),
    NearPoint(D::Vector, f32),
    NearShape(Placed<'a, D>, f32),
}

impl<'a, D: Dim> Query<'a, D> {
    #[inline]
    pub fn cast(shape: &'a Shape<D>, pose: Pose<D>, motion: D::Vector) -> Result<Self> {
        let path = limits::coordinates("motion", motion)?.direction_and_length();
        let (direction, length) = path.unwrap_or((D::Vector::unit(0), 0.0));
        Ok(Self::Cast(shape.at(pose)?, direction, length))
    }

    #[inline]
    pub fn near_point(point: D::Vector, max_distance: f32) -> Result<Self> {
        Ok(Self::NearPoint(limits::coordinates("point", point)?, limits::reach("max_distance", max_distance)?))
    }

    /// Where it goes. One that goes nowhere has no direction.
    #[inline(always)]
    pub fn course(&self) -> Course<D> {
        let nothing = D::Vector::ZERO;
        let ((centre, half), direction, limit) = match self {
            Self::Ray(ray) => ((ray.origin, nothing), ray.direction, ray.length),
            Self::Cast(shape, direction, length) => (extent(shape), *direction, *length),
            Self::NearPoint(point, reach) => ((*point, nothing), nothing, *reach),
            Self::NearShape(shape, reach) => (extent(shape), nothing, *reach),
        };
        Course { centre, half, direction, limit }
    }

    /// The hit on one collider. Those further off than `limit` may be left out.
    #[inline]
    fn hit(&self, target: &Placed<'_, D>, limit: f32) -> Option<Hit<D>> {
        // A hit at the limit itself may win the tie.
        let within = |reach| least(reach, limit * (1.0 + tolerance::TIE));
        match *self {
            Self::Ray(ray) => target.cast_ray(Ray { length: within(ray.length), ..ray }),
            // Whether a graze counts depends on how far the cast goes on, so it is never cut short.
            Self::Cast(shape, direction, length) => {
                shape.sweep(direction, length, target).filter(|hit| length > 0.0 || hit.started_inside)
            }
            Self::NearPoint(point, reach) => target.closest_point(point, within(reach)).ok()?,
            Self::NearShape(shape, reach) => {
                let gap = shape.distance(target, within(reach)).ok()??;
                let started_inside = gap.distance == 0.0 && shape.overlaps(target);
                Some(Hit { started_inside, ..Hit::new(gap.distance, gap.point_b, -gap.normal) })
            }
        }
    }
}

/// A checked query that finds colliders, or does not.
#[derive(Clone, Copy)]
pub enum Finds<'a, D: Dim> {
    Overlapping(Placed<'a, D>),
    Containing(D::Vector),
    /// Those whose bounds meet these, and perhaps some whose paths do.
    Near(Aabb<D>),
}

/// The probe for a finite box.
#[inline(always)]
pub fn region<D: Dim>(Aabb { min, max }: Aabb<D>) -> (D::Vector, impl FnOnce(D::Vector) -> Region<D>) {
    (min, move |slack| Region::exact(Aabb { min: min - slack, max: max + slack }))
}

/// Whether a hit on this slot comes before the best so far.
#[inline]
pub fn beats<D: Dim>(distance: f32, slot: usize, best: Option<WorldHit<D>>) -> bool {
    best.is_none_or(|best| (distance, slot) < (best.distance, best.collider.id.index()))
}

/// The centre and the half extents of a shape's bounds.
#[inline(always)]
fn extent<D: Dim>(shape: &Placed<'_, D>) -> (D::Vector, D::Vector) {
    let (middle, half) = shape.extent();
    (shape.frame.origin + middle, half)
}

impl<D: Dim> World<D> {
    /// The first collider that a ray meets.
    #[inline]
    pub fn cast_ray<'a>(&self, ray: Ray<D>, filter: impl Into<Filter<'a>>) -> Option<WorldHit<D>> {
        D::first_hit(self, &Query::Ray(ray), &filter.into())
    }

    /// Whether a ray meets any collider. For lines of sight, it is quicker than finding the first.
    #[inline]
    pub fn cast_ray_any<'a>(&self, ray: Ray<D>, filter: impl Into<Filter<'a>>) -> bool {
        D::blocks_ray(self, ray, &filter.into())
    }

    /// Refills `hits` with all that a ray meets, nearest first. It can meet a concave shape more than once.
    #[inline]
    pub fn cast_ray_all<'a>(&self, ray: Ray<D>, filter: impl Into<Filter<'a>>, hits: &mut Vec<WorldHit<D>>) {
        D::all_hits(self, &Query::Ray(ray), &filter.into(), hits);
    }

    /// The first collider that a shape meets as it moves from `pose` by `motion`.
    #[inline]
    pub fn cast_shape<'a>(
        &self,
        shape: &Shape<D>,
        pose: impl Into<Pose<D>>,
        motion: impl Into<D::Vector>,
        filter: impl Into<Filter<'a>>,
    ) -> Result<Option<WorldHit<D>>> {
        Ok(D::first_hit(self, &Query::cast(shape, pose.into(), motion.into())?, &filter.into()))
    }

    /// Refills `hits` with the first hit on each collider that a moving shape meets, nearest first.
    #[inline]
    pub fn cast_shape_all<'a>(
        &self,
        shape: &Shape<D>,
        pose: impl Into<Pose<D>>,
        motion: impl Into<D::Vector>,
        filter: impl Into<Filter<'a>>,
        hits: &mut Vec<WorldHit<D>>,
    ) -> Result<()> {
        D::all_hits(self, &Query::cast(shape, pose.into(), motion.into())?, &filter.into(), hits);
        Ok(())
    }

    /// The point of any collider that is nearest to `point`, within `max_distance`, which may be infinite.
    #[inline]
    pub fn closest_point<'a>(
        &self,
        point: impl Into<D::Vector>,
        max_distance: f32,
        filter: impl Into<Filter<'a>>,
    ) -> Result<Option<WorldHit<D>>> {
        Ok(D::first_hit(self, &Query::near_point(point.into(), max_distance)?, &filter.into()))
    }

    /// The point of any collider that is nearest to a shape, within `max_distance`, which may be infinite.
    #[inline]
    pub fn closest_to_shape<'a>(
        &self,
        shape: &Shape<D>,
        pose: impl Into<Pose<D>>,
        max_distance: f32,
        filter: impl Into<Filter<'a>>,
    ) -> Result<Option<WorldHit<D>>> {
        let query = Query::NearShape(shape.at(pose)?, limits::reach("max_distance", max_distance)?);
        Ok(D::first_hit(self, &query, &filter.into()))
    }

    /// Refills `found` with the colliders that a shape overlaps, in order of ids.
    #[inline]
    pub fn overlaps<'a>(
        &self,
        shape: &Shape<D>,
        pose: impl Into<Pose<D>>,
        filter: impl Into<Filter<'a>>,
        found: &mut Vec<ColliderInfo>,
    ) -> Result<()> {
        self.list(&Finds::Overlapping(shape.at(pose)?), &filter.into(), found);
        Ok(())
    }

    /// Whether a shape overlaps any collider.
    #[inline]
    pub fn overlaps_any<'a>(
        &self,
        shape: &Shape<D>,
        pose: impl Into<Pose<D>>,
        filter: impl Into<Filter<'a>>,
    ) -> Result<bool> {
        Ok(self.finds_any(&Finds::Overlapping(shape.at(pose)?), &filter.into()))
    }

    /// Refills `found` with the colliders that hold a point, in order of ids.
    #[inline]
    pub fn containing<'a>(
        &self,
        point: impl Into<D::Vector>,
        filter: impl Into<Filter<'a>>,
        found: &mut Vec<ColliderInfo>,
    ) -> Result<()> {
        self.list(&Finds::Containing(limits::coordinates("point", point.into())?), &filter.into(), found);
        Ok(())
    }

    fn list(&self, finds: &Finds<'_, D>, filter: &Filter<'_>, found: &mut Vec<ColliderInfo>) {
        found.clear();
        D::each_found(self, finds, filter, &mut |slot| {
            found.push(self.store.info(slot));
            true
        });
        found.sort_unstable_by_key(|collider| collider.id);
    }

    #[inline]
    pub(super) fn finds_any(&self, finds: &Finds<'_, D>, filter: &Filter<'_>) -> bool {
        let mut any = false;
        D::each_found(self, finds, filter, &mut |_| {
            any = true;
            false
        });
        any
    }

    /// Calls `found(slot)`, in no fixed order, until it returns false.
    pub(crate) fn each_found(&self, finds: &Finds<'_, D>, filter: &Filter<'_>, found: &mut dyn FnMut(usize) -> bool) {
        let bounds = match finds {
            Finds::Overlapping(shape) => {
                let (centre, half) = extent(shape);
                Aabb::around(centre, half)
            }
            Finds::Containing(point) => Aabb { min: *point, max: *point },
            Finds::Near(bounds) => *bounds,
        };
        self.visit(region(bounds), filter, 0.0, |slot, limit| {
            let is_found = match finds {
                Finds::Overlapping(shape) => shape.overlaps(&self.store.placed(slot)),
                Finds::Containing(point) => self.store.placed(slot).contains(*point).is_ok_and(|inside| inside),
                Finds::Near(_) => true,
            };
            if !is_found || found(slot) { limit } else { STOP }
        });
    }

    pub(super) fn blocks_ray(&self, ray: Ray<D>, filter: &Filter<'_>) -> bool {
        let mut is_blocked = false;
        self.visit(Query::Ray(ray).course().probe(), filter, ray.length, |slot, limit| {
            is_blocked = self.store.placed(slot).cast_ray_any(ray);
            if is_blocked { STOP } else { limit }
        });
        is_blocked
    }

    pub(super) fn first_hit(&self, query: &Query<'_, D>, filter: &Filter<'_>) -> Option<WorldHit<D>> {
        let first = Cell::new(None);
        self.visit_for(query, filter, |slot, limit| self.improve_hit(query, slot, limit, &first));
        first.get()
    }

    /// Keeps the hit on one collider if it beats the best so far, and returns the limit from then on.
    #[inline(always)]
    pub(super) fn improve_hit(
        &self,
        query: &Query<'_, D>,
        slot: usize,
        limit: f32,
        best: &Cell<Option<WorldHit<D>>>,
    ) -> f32 {
        match query.hit(&self.store.placed(slot), limit) {
            Some(hit) if beats(hit.distance, slot, best.get()) => {
                best.set(Some(hit.on(self.store.info(slot))));
                hit.distance
            }
            _ => limit,
        }
    }

    pub(super) fn all_hits(&self, query: &Query<'_, D>, filter: &Filter<'_>, hits: &mut Vec<WorldHit<D>>) {
        hits.clear();
        self.visit_for(query, filter, |slot, limit| {
            let (target, info) = (self.store.placed(slot), self.store.info(slot));
            match query {
                Query::Ray(ray) => target.each_ray_hit(*ray, &mut |hit| hits.push(hit.on(info))),
                _ => hits.extend(query.hit(&target, limit).map(|hit| hit.on(info))),
            }
            limit
        });
        hits.sort_unstable_by_key(|hit| {
            (hit.distance.abs().to_bits(), hit.collider.id, hit.triangle, hit.part, hit.cell)
        });
    }

    #[inline]
    fn visit_for(&self, query: &Query<'_, D>, filter: &Filter<'_>, visit: impl FnMut(usize, f32) -> f32) {
        let course @ Course { centre, half, limit, .. } = query.course();
        match query {
            Query::Ray(_) | Query::Cast(..) => self.visit(course.probe(), filter, limit, visit),
            _ => self.visit((centre, |slack| Vicinity::new(centre, half + slack)), filter, limit, visit),
        }
    }

    /// `probe` is as [`Forest::visit`](super::index::Forest::visit) takes it.
    #[inline(always)]
    pub(crate) fn visit<P: Probe<D>>(
        &self,
        probe: (D::Vector, impl FnOnce(D::Vector) -> P),
        filter: &Filter<'_>,
        limit: f32,
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        self.index.get(&self.store).visit(probe, filter.layers, limit, &mut |slot, limit| {
            if filter.passes(&self.store, slot) { visit(slot, limit) } else { limit }
        });
    }
}
