//! The nearest point that is in front of some planes.

use crate::convex::DVec3;
use crate::tolerance::character::PARALLEL_PLANES;

/// The points `p` with `normal.dot(p) >= level`. The normal has any length.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: DVec3,
    pub level: f64,
}

impl Plane {
    #[inline]
    pub fn through_origin(normal: DVec3) -> Self {
        Self { normal, level: 0.0 }
    }

    #[inline]
    fn shortfall(self, point: DVec3) -> f64 {
        self.level - self.normal.dot(point)
    }

    /// Where a line meets it.
    #[inline]
    fn meet(self, from: DVec3, along: DVec3) -> DVec3 {
        from + along * (self.shortfall(from) / self.normal.dot(along))
    }
}

/// The point nearest to `goal` that is behind none of the planes by more than `slack`, if there is one.
///
/// Seidel's method: if the answer for some planes is behind the next, the answer for all lies on that one.
#[inline]
pub fn nearest(goal: DVec3, planes: impl Iterator<Item = Plane> + Clone, slack: f64) -> Option<DVec3> {
    let mut point = goal;
    for (before, first) in planes.clone().enumerate() {
        if first.shortfall(point) > slack {
            point = on_plane(first, goal, planes.clone().take(before), slack)?;
        }
    }
    Some(point)
}

fn on_plane(first: Plane, goal: DVec3, planes: impl Iterator<Item = Plane> + Clone, slack: f64) -> Option<DVec3> {
    let goal = first.meet(goal, first.normal);
    let mut point = goal;
    for (before, second) in planes.clone().enumerate() {
        if second.shortfall(point) > slack {
            let line = first.normal.cross(second.normal);
            if is_rounding(line.length_squared(), first.normal, second.normal) {
                return None;
            }
            point = on_line(second.meet(goal, line.cross(first.normal)), line, planes.clone().take(before), slack)?;
        }
    }
    Some(point)
}

fn on_line(goal: DVec3, line: DVec3, planes: impl Iterator<Item = Plane> + Clone, slack: f64) -> Option<DVec3> {
    let mut point = goal;
    for third in planes.clone() {
        if third.shortfall(point) > slack {
            let rate = third.normal.dot(line);
            if is_rounding(rate * rate, third.normal, line) {
                return None;
            }
            point = third.meet(goal, line);
        }
    }
    planes.into_iter().all(|plane| plane.shortfall(point) <= slack).then_some(point)
}

/// Whether the square of a product of two vectors is as good as zero.
#[inline]
fn is_rounding(square: f64, a: DVec3, b: DVec3) -> bool {
    square <= PARALLEL_PLANES * PARALLEL_PLANES * a.length_squared() * b.length_squared()
}
