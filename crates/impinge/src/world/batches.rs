//! Many queries in one call. Each refills a list with one answer a query, and on an error leaves it as it was.

use super::queries::{Finds, Query};
use super::{ColliderInfo, Dim, Filter, World, WorldHit};
use crate::pose::Pose;
use crate::ray::Ray;
use crate::shape::Shape;
use crate::{Result, limits, parallel};

/// How many queries are worth handing to another thread.
const JOB: usize = 256;
/// Rays go together, and gain from larger jobs.
const RAY_JOBS: [usize; 2] = [512, 2048];

fn ray_job(rays: usize) -> usize {
    (rays / (4 * parallel::threads())).clamp(RAY_JOBS[0], RAY_JOBS[1])
}

impl<D: Dim> World<D> {
    /// [`cast_ray`](Self::cast_ray) for each ray.
    pub fn cast_rays<'a>(&self, rays: &[Ray<D>], filter: impl Into<Filter<'a>>, hits: &mut Vec<Option<WorldHit<D>>>) {
        let filter = filter.into();
        self.answer(rays, hits, ray_job(rays.len()), |rays, hits| D::first_ray_hits(self, rays, &filter, hits));
    }

    /// [`cast_ray_any`](Self::cast_ray_any) for each ray.
    pub fn cast_rays_any<'a>(&self, rays: &[Ray<D>], filter: impl Into<Filter<'a>>, blocked: &mut Vec<bool>) {
        let filter = filter.into();
        self.answer(rays, blocked, ray_job(rays.len()), |rays, blocked| D::blocked_rays(self, rays, &filter, blocked));
    }

    /// [`cast_shape`](Self::cast_shape) for each pose and motion.
    pub fn cast_shapes<'a>(
        &self,
        shape: &Shape<D>,
        casts: &[(Pose<D>, D::Vector)],
        filter: impl Into<Filter<'a>>,
        hits: &mut Vec<Option<WorldHit<D>>>,
    ) -> Result<()> {
        let filter = filter.into();
        casts.iter().try_for_each(|&(pose, motion)| Query::cast(shape, pose, motion).map(drop))?;
        self.answer(casts, hits, JOB, |casts, hits| D::first_cast_hits(self, shape, casts, &filter, hits));
        Ok(())
    }

    pub(super) fn first_cast_hits(
        &self,
        shape: &Shape<D>,
        casts: &[(Pose<D>, D::Vector)],
        filter: &Filter<'_>,
        hits: &mut [Option<WorldHit<D>>],
    ) {
        hits.fill(None);
        let query = |&(pose, motion): &_| Query::cast(shape, pose, motion).expect("it has been checked");
        self.improve_hits(casts.iter().map(query), filter, hits);
    }

    /// [`closest_point`](Self::closest_point) for each point.
    pub fn closest_points<'a>(
        &self,
        points: &[D::Vector],
        max_distance: f32,
        filter: impl Into<Filter<'a>>,
        hits: &mut Vec<Option<WorldHit<D>>>,
    ) -> Result<()> {
        let filter = filter.into();
        let check = |&point: &_| Query::near_point(point, max_distance);
        self.check_and_answer(points, hits, check, |query| D::first_hit(self, &query, &filter))
    }

    /// [`overlaps_any`](Self::overlaps_any) for each pose.
    pub fn overlaps_any_each<'a>(
        &self,
        shape: &Shape<D>,
        poses: &[Pose<D>],
        filter: impl Into<Filter<'a>>,
        answers: &mut Vec<bool>,
    ) -> Result<()> {
        let filter = filter.into();
        let check = |&pose: &_| shape.at(pose).map(Finds::Overlapping);
        self.check_and_answer(poses, answers, check, |finds| self.finds_any(&finds, &filter))
    }

    /// [`overlaps`](Self::overlaps) for each pose. Each collider comes with its pose's index, in order of both.
    pub fn overlaps_each<'a>(
        &self,
        shape: &Shape<D>,
        poses: &[Pose<D>],
        filter: impl Into<Filter<'a>>,
        found: &mut Vec<(usize, ColliderInfo)>,
    ) -> Result<()> {
        self.list_each(poses.iter().map(|&pose| shape.at(pose).map(Finds::Overlapping)), &filter.into(), found)
    }

    /// [`containing`](Self::containing) for each point. Each collider comes with its point's index, in order of both.
    pub fn containing_each<'a>(
        &self,
        points: &[D::Vector],
        filter: impl Into<Filter<'a>>,
        found: &mut Vec<(usize, ColliderInfo)>,
    ) -> Result<()> {
        let queries = points.iter().map(|&point| limits::coordinates("point", point).map(Finds::Containing));
        self.list_each(queries, &filter.into(), found)
    }

    fn list_each<'a>(
        &self,
        queries: impl Iterator<Item = Result<Finds<'a, D>>> + Clone,
        filter: &Filter<'_>,
        found: &mut Vec<(usize, ColliderInfo)>,
    ) -> Result<()> {
        queries.clone().try_for_each(|finds| finds.map(drop))?;
        found.clear();
        for (index, finds) in queries.flatten().enumerate() {
            let start = found.len();
            D::each_found(self, &finds, filter, &mut |slot| {
                found.push((index, self.store.info(slot)));
                true
            });
            found[start..].sort_unstable_by_key(|(_, collider)| collider.id);
        }
        Ok(())
    }

    fn check_and_answer<T: Sync, Q, A: Clone + Default + Send>(
        &self,
        inputs: &[T],
        answers: &mut Vec<A>,
        check: impl Fn(&T) -> Result<Q> + Sync,
        answer: impl Fn(Q) -> A + Sync,
    ) -> Result<()> {
        inputs.iter().try_for_each(|input| check(input).map(drop))?;
        self.answer(inputs, answers, JOB, |inputs, answers| {
            answers
                .iter_mut()
                .zip(inputs)
                .for_each(|(place, input)| *place = check(input).map(&answer).unwrap_or_default());
        });
        Ok(())
    }

    fn answer<T: Sync, A: Clone + Default + Send>(
        &self,
        inputs: &[T],
        answers: &mut Vec<A>,
        job: usize,
        answer: impl Fn(&[T], &mut [A]) + Sync,
    ) {
        answers.resize(inputs.len(), A::default());
        self.index.get(&self.store);
        parallel::each_chunk_mut(answers, job, |start, answers| answer(&inputs[start..][..answers.len()], answers));
    }
}
