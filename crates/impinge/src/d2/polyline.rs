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
    /// The first and the last of them.
    first: u32,
    last: u32,
}

impl Polyline {
    pub fn new(points: Vec<Vec2>) -> Result<Self> {
        let bounds =
            |ends: &[Vec2]| if ends[0] == ends[1] { Aabb::empty() } else { Aabb::of_points([ends[0], ends[1]]) };
        let tree = Tree::new(&points.windows(2).map(bounds).collect::<Vec<_>>());
        let mut segments = (0..points.len().saturating_sub(1)).filter(|at| points[*at] != points[at + 1]);
        let first = segments.next().ok_or(Error::BadShape("a polyline needs two points that differ"))? as u32;
        let last = segments.next_back().map_or(first, |last| last as u32);
        Ok(Self { points, tree, first, last })
    }

    #[inline]
    fn ends(&self, segment: u32) -> [DVec3; 2] {
        [lift(self.points[segment as usize]), lift(self.points[segment as usize + 1])]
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
        let closed = self.points.first() == self.points.last();
        self.tree.visit(&Path::ray(lower(origin), lower(direction)), ray.length, &mut |segment, length| {
            let [from, to] = self.ends(segment).map(|end| end - origin);
            let (from_side, to_side) = (direction.cross(from).z, direction.cross(to).z);
            // A ray through a shared point hits the lower segment only.
            let is_shared =
                (from_side == 0.0 && segment != self.first) || (to_side == 0.0 && closed && segment == self.last);
            if from_side * to_side > 0.0 || is_shared {
                return length;
            }
            let along = |point: DVec3| point.dot(direction) / direction.length_squared();
            let (distance, normal) = if from_side == to_side {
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
