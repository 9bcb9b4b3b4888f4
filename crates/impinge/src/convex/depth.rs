//! How deep two cores are in each other, by growing a polytope inside their difference (van den Bergen).

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::difference::{Difference, Vertex};
use super::simplex::Simplex;
use super::{DVec3, Gap, across, smaller, unit};
use crate::lanes::*;

/// Only shapes that are almost equally deep in many directions need them all. The best way out so far then stands.
const MAX_VERTICES: usize = 127;
/// In the plane, a side is a triangle whose third corner is infinitely far along Z.
const APEX: u8 = MAX_VERTICES as u8;

struct Facet {
    /// Anticlockwise from outside.
    corners: [u8; 3],
    normal: DVec3,
    height: f64,
}

struct Polytope {
    vertices: ArrayVec<Vertex, MAX_VERTICES>,
    facets: ArrayVec<Facet, { 2 * MAX_VERTICES }>,
    planar: bool,
    /// For each corner, where the edges of the facets that are being replaced lead, as bits.
    leaving: [[u64; 2]; MAX_VERTICES + 1],
}

/// The gap between cores that meet, given a simplex that holds the origin.
///
/// With a `threshold`, it stops once it knows on which side of that the depth is, and only `distance` is set.
pub fn deepest(difference: &Difference, start: &Simplex, threshold: Option<f64>) -> Gap {
    wide!(simd => expand(simd, difference, start, threshold))
}

#[inline(always)]
fn expand<S: Simd>(simd: S, difference: &Difference, start: &Simplex, threshold: Option<f64>) -> Gap {
    let (centre, planar) = (difference.a.centre, difference.a.planar);
    let mut polytope =
        Polytope { vertices: ArrayVec::new(), facets: ArrayVec::new(), planar, leaving: [[0; 2]; MAX_VERTICES + 1] };
    polytope.vertices.extend(start.vertices());

    while polytope.vertices.len() < if planar { 3 } else { 4 } {
        let outward = match &polytope.vertices[..] {
            [a, b] => across(b.at - a.at),
            [a, b, c] => unit((b.at - a.at).cross(c.at - a.at)),
            _ => DVec3::Y,
        };
        let vertex = lowest(simd, difference, -outward);
        if (vertex.at - polytope.vertices[0].at).dot(outward) <= difference.noise {
            return Gap {
                distance: -vertex.at.dot(outward),
                normal: -outward,
                point_a: centre + start.blend(DVec3::ZERO).on_a,
            };
        }
        polytope.vertices.push(vertex);
    }
    polytope.close();

    let (mut depth, mut way_out) = (f64::INFINITY, DVec3::Y);
    let mut floor;
    loop {
        let &Facet { normal, height, .. } = polytope.lowest();
        floor = height;
        if threshold.is_some_and(|threshold| floor > threshold) {
            return Gap { distance: -floor, normal: -normal, point_a: centre };
        }
        let vertex = difference.lowest(simd, -normal);
        let height = vertex.at.dot(normal);
        if height < depth {
            (depth, way_out) = (height, normal);
        }
        let settled = floor.is_nan()
            || depth - floor <= difference.accuracy
            || threshold.is_some_and(|threshold| depth <= threshold);
        if settled || !polytope.grow(vertex, difference.noise * 0.01) {
            break;
        }
    }
    let on_a =
        if threshold.is_some() { DVec3::ZERO } else { polytope.on_a(simd, way_out * floor, difference.accuracy) };
    Gap { distance: -depth, normal: -way_out, point_a: centre + on_a }
}

/// Apart, since few searches need it.
#[simd]
fn lowest<S: Simd>(simd: S, difference: &Difference, direction: DVec3) -> Vertex {
    difference.lowest(simd, direction)
}

impl Polytope {
    /// Makes the facets of the first triangle or tetrahedron.
    fn close(&mut self) {
        let planar = self.planar;
        let at = |index: usize| self.vertices[index].at;
        let above = if planar { DVec3::Z } else { at(3) - at(0) };
        if (at(1) - at(0)).cross(at(2) - at(0)).dot(above) < 0.0 {
            self.vertices.swap(0, 1);
        }
        let top = if planar { APEX } else { 3 };
        for corners in [[0, 1, top], [1, 2, top], [2, 0, top], [0, 2, 1]].into_iter().take(self.vertices.len()) {
            self.add_facet(corners);
        }
    }

    #[inline(always)]
    fn add_facet(&mut self, corners: [u8; 3]) {
        let at = |corner: usize| self.vertices[usize::from(corners[corner])].at;
        let area = (at(1) - at(0)).cross(if corners[2] == APEX { DVec3::Z } else { at(2) - at(0) });
        // With no area this is NaN, which is never the lowest and never seen.
        let normal = area * (1.0 / area.length());
        let height = normal.dot(at(0));
        self.facets.push(Facet { corners, normal, height });
    }

    #[inline(always)]
    fn lowest(&self) -> &Facet {
        let (mut lowest, mut least) = (0, f64::INFINITY);
        for (index, facet) in self.facets.iter().enumerate() {
            lowest = select_unpredictable(facet.height < least, index, lowest);
            least = smaller(facet.height, least);
        }
        &self.facets[lowest]
    }

    /// Replaces the facets that `vertex` is above. False if it cannot, and the polytope is then left as it was.
    #[inline(always)]
    fn grow(&mut self, vertex: Vertex, margin: f64) -> bool {
        // Nothing predicts which facets and edges stay, so each is written down and only then counted or not.
        let (mut seen, mut count) = ([0_u8; 256], 0_u8);
        for (index, facet) in self.facets.iter().enumerate() {
            seen[usize::from(count)] = index as u8;
            count += u8::from(facet.normal.dot(vertex.at) - facet.height > margin);
        }
        let seen = &seen[..count.into()];
        let edges = |index: &u8| {
            let [a, b, c] = self.facets[usize::from(*index)].corners;
            [[b, c], [c, a], [a, b]]
        };
        // The rim is the edges that no other seen facet has the other way round.
        let bit = |corner: u8| (usize::from(corner / 64 % 2), 1_u64 << (corner % 64));
        for index in seen {
            for [from, to] in edges(index) {
                self.leaving[usize::from(from & APEX)][bit(to).0] |= bit(to).1;
            }
        }
        let (mut rim, mut count) = ([[0; 2]; 256], 0_u8);
        for index in seen {
            for [from, to] in edges(index) {
                let is_shared = self.leaving[usize::from(to & APEX)][bit(from).0] & bit(from).1 != 0;
                let is_base = self.planar & (from != APEX) & (to != APEX);
                rim[usize::from(count)] = [from, to];
                count = count.saturating_add(u8::from(!is_shared & !is_base));
            }
        }
        for index in seen {
            edges(index).into_iter().for_each(|[from, _]| self.leaving[usize::from(from & APEX)] = [0; 2]);
        }
        let rim = &rim[..count.into()];
        if rim.is_empty() || rim.len() > self.facets.remaining_capacity() + seen.len() || self.vertices.is_full() {
            return false;
        }
        seen.iter().rev().for_each(|index| _ = self.facets.swap_remove(usize::from(*index)));
        let new = self.vertices.len() as u8;
        self.vertices.push(vertex);
        for edge in rim {
            self.add_facet(match *edge {
                [from, APEX] => [new, from, APEX],
                [APEX, to] => [to, new, APEX],
                [from, to] => [from, to, new],
            });
        }
        true
    }

    /// The point of a's core behind a point of the surface. Several facets may lie in one plane there.
    #[inline(always)]
    fn on_a<S: Simd>(&self, simd: S, point: DVec3, margin: f64) -> DVec3 {
        let (mut on_a, mut least, height) = (DVec3::ZERO, f64::INFINITY, point.length() + margin);
        for facet in self.facets.iter().filter(|facet| facet.height <= height) {
            let corners = facet.corners.map(|corner| {
                let vertex = self.vertices[usize::from(if corner == APEX { facet.corners[0] } else { corner })];
                Vertex { at: vertex.at - point, ..vertex }
            });
            let (simplex, nearest) = Simplex::of_triangle(simd, corners);
            if nearest.length_squared() < least {
                (on_a, least) = (simplex.blend(DVec3::ZERO).on_a, nearest.length_squared());
            }
        }
        on_a
    }
}
