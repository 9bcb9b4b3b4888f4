//! A chain of segments.

use super::{Aabb, D2, Hit, Ray, Vec2};
use crate::convex::{Convex, DVec3, Impact, across, lift, lower, smaller, unit};
use crate::frame::Frame;
use crate::query::{Label, Piece, Seams, axes_of, to_local, to_world};
use crate::tree::{Path, Tree};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Polyline {
    pub points: Vec<Vec2>,
    /// Over the segments that have a length.
    pub tree: Tree<D2>,
}

impl Polyline {
    pub fn new(points: Vec<Vec2>) -> Result<Self> {
        if points.iter().all(|point| *point == points[0]) {
            return Err(Error::BadShape("a polyline needs two points that differ"));
        }
        let bounds =
            |ends: &[Vec2]| if ends[0] == ends[1] { Aabb::empty() } else { Aabb::of_points([ends[0], ends[1]]) };
        let tree = Tree::new(&points.windows(2).map(bounds).collect::<Vec<_>>());
        Ok(Self { points, tree })
    }

    #[inline]
    fn ends(&self, segment: u32) -> [DVec3; 2] {
        [lift(self.points[segment as usize]), lift(self.points[segment as usize + 1])]
    }

    /// The segment that goes on from another's start (0) or end (1). Those with no length are passed over.
    #[cold]
    fn neighbour(&self, segment: u32, end: usize) -> Option<u32> {
        let (count, is_closed) = (self.points.len() as u32 - 1, self.points.first() == self.points.last());
        let (before, after) = (0..segment, segment + 1..count);
        let has_length = |other: &u32| self.points[*other as usize] != self.points[*other as usize + 1];
        if end == 1 {
            after.chain(before.filter(|_| is_closed)).find(has_length)
        } else {
            after.filter(|_| is_closed).chain(before).rfind(has_length)
        }
    }

    #[inline]
    pub fn piece(&self, frame: &Frame<D2>, segment: u32) -> Piece<'static> {
        let [from, to] = self.ends(segment);
        let convex = Convex::segment(to_world(frame, from), to_world(frame, to), true);
        Piece { convex, label: Label { triangle: Some(segment), ..Label::default() }, seams: Seams::Sheet { flat: 0 } }
    }

    /// Two segments judge the point that they share alike, so no ray passes between them.
    pub fn trace(&self, frame: &Frame<D2>, ray: Ray, visit: &mut dyn FnMut(Hit, f32) -> f32) {
        let (start, heading) = (lift(ray.origin), lift(ray.direction));
        let (origin, direction) = (to_local(frame, start - lift(frame.origin)), to_local(frame, heading));
        let side = |point: DVec3| direction.cross(point).z;
        let along = |point: DVec3| point.dot(direction) / direction.length_squared();
        self.tree.visit(&Path::ray(lower(origin), lower(direction)), ray.length, &mut |segment, length| {
            let [from, to] = self.ends(segment).map(|end| end - origin);
            let (from_side, to_side) = (side(from), side(to));
            if from_side * to_side > 0.0 {
                return length;
            }
            let runs_within = from_side == to_side;
            if from_side == 0.0 || to_side == 0.0 {
                // At a joint, the lower segment has the hit, unless the ray has come there within one of the two.
                // It then hits the other, if that turns aside.
                let end = usize::from(if runs_within { along(to) < along(from) } else { to_side == 0.0 });
                let gives_way = |other: u32| {
                    let far = self.ends(other)[end] - origin;
                    if side(far) == 0.0 && along(far) < along([from, to][end]) { runs_within } else { other < segment }
                };
                if self.neighbour(segment, end).is_some_and(gives_way) {
                    return length;
                }
            }
            let (distance, normal) = if runs_within {
                (smaller(along(from), along(to)), -heading)
            } else {
                let normal = unit(axes_of(frame).to_world(across((to - from) * lift(frame.scale))));
                (from.cross(to - from).z / (to_side - from_side), normal * -(1f64.copysign(normal.dot(heading))))
            };
            if distance < 0.0 || distance as f32 > length {
                return length;
            }
            let impact =
                Impact { distance: distance + 0.0, point: start + heading * distance, normal, started_inside: false };
            visit(Label { triangle: Some(segment), ..Label::default() }.hit(&impact), length)
        });
    }
}
