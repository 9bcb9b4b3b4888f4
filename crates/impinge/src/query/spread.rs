//! Choosing the few points of a contact that hold the shapes best.

use arrayvec::ArrayVec;

use crate::convex::{Pressure, larger, smaller};
use crate::tolerance;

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
    pub fn keep(&mut self, most: usize) {
        let points = &mut self.0;
        if points.len() < 2 {
            return;
        }
        let deepest =
            (1..points.len()).fold(0, |best, next| if points[next].depth > points[best].depth { next } else { best });
        points.swap(0, deepest);
        let first = points[0];
        if let [_, second] = points[..] {
            let is_same =
                second.point.distance_squared(first.point) <= tolerance::SAME_POINT * first.depth * first.depth;
            return points
                .truncate(2 - usize::from(is_same && second.normal.dot(first.normal) > 1.0 - tolerance::SAME_POINT));
        }
        // Another normal counts as much as the far side of the contact.
        let reach = |other: &Pressure| other.point.distance_squared(first.point);
        let extent = points.iter().map(reach).fold(first.depth * first.depth, larger);
        let mut nearest = [f64::INFINITY; ROOM];
        for kept in 1..points.len() {
            let (last, mut furthest) = (points[kept - 1], kept);
            for index in kept..points.len() {
                let Pressure { point, normal, .. } = points[index];
                let apart = point.distance_squared(last.point) + extent * normal.distance_squared(last.normal);
                nearest[index] = smaller(nearest[index], apart);
                furthest = if nearest[index] > nearest[furthest] { index } else { furthest };
            }
            if kept == most || nearest[furthest] <= tolerance::SAME_POINT * tolerance::SAME_POINT * extent {
                return points.truncate(kept);
            }
            points.swap(kept, furthest);
            nearest.swap(kept, furthest);
        }
    }
}
