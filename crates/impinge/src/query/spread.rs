//! Choosing the few points of a contact that hold the shapes best.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::convex::{Pressure, larger, smaller};
use crate::tolerance;

/// How many points are held before a choice is made among them.
const ROOM: usize = 40;

/// Points of a contact. When there is no more room, those that matter least give way.
pub struct Pressures(pub ArrayVec<Pressure, ROOM>);

impl Pressures {
    #[inline]
    pub fn add(&mut self, pressure: Pressure) {
        if self.0.is_full() {
            self.keep(ROOM / 2);
        }
        self.0.push(pressure);
    }

    /// Keeps the deepest point first, and then each time the one that is furthest from those kept.
    #[inline(always)]
    pub fn keep(&mut self, most: usize) {
        match &mut self.0[..] {
            [] | [_] => {}
            [first, second] => {
                if second.depth > first.depth {
                    std::mem::swap(first, second);
                }
                let is_near =
                    second.point.distance_squared(first.point) <= tolerance::SAME_POINT * first.depth * first.depth;
                if is_near && second.normal.dot(first.normal) > 1.0 - tolerance::SAME_POINT {
                    self.0.pop();
                }
            }
            _ => self.keep_of_many(most),
        }
    }

    fn keep_of_many(&mut self, most: usize) {
        let points = &mut self.0;
        let deeper = |(best, depth), next: usize| {
            (select_unpredictable(points[next].depth > depth, next, best), larger(points[next].depth, depth))
        };
        let (deepest, _) = (1..points.len()).fold((0, points[0].depth), deeper);
        points.swap(0, deepest);
        let first = points[0];
        // Another normal counts as much as the far side of the contact.
        let reach = |other: &Pressure| other.point.distance_squared(first.point);
        let extent = points.iter().map(reach).fold(first.depth * first.depth, larger);
        let mut nearest = [f64::INFINITY; ROOM];
        for kept in 1..points.len() {
            let (last, mut furthest, mut widest) = (points[kept - 1], kept, -1.0);
            for index in kept..points.len() {
                let Pressure { point, normal, .. } = points[index];
                let apart = point.distance_squared(last.point) + extent * normal.distance_squared(last.normal);
                nearest[index] = smaller(nearest[index], apart);
                furthest = select_unpredictable(nearest[index] > widest, index, furthest);
                widest = larger(nearest[index], widest);
            }
            if kept == most || widest <= tolerance::SAME_POINT * tolerance::SAME_POINT * extent {
                return points.truncate(kept);
            }
            points.swap(kept, furthest);
            nearest.swap(kept, furthest);
        }
    }
}
