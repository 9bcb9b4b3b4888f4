//! How deep two cores are in each other, by growing a polytope inside their difference (van den Bergen).

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::f64x4;

use super::difference::{Difference, Vertex};
use super::quad::Quad;
use super::simplex::Simplex;
use super::{DVec3, Gap, across, larger, smaller, unit};
use crate::lanes::*;

/// Only shapes that are almost equally deep in many directions need them all. The best way out so far then stands.
const MAX_VERTICES: usize = 127;
/// In the plane, a side is a triangle whose third corner is infinitely far along Z.
const APEX: u8 = MAX_VERTICES as u8;

/// The normals and heights of four facets. One that is gone, or not yet there, is infinitely high.
type Planes = [[f64; 4]; 4];
const NO_PLANES: Planes = [[0.0; 4], [0.0; 4], [0.0; 4], [f64::INFINITY; 4]];
const MAX_FACETS: usize = 256;

struct Polytope {
    vertices: ArrayVec<Vertex, MAX_VERTICES>,
    /// Each facet's corners, anticlockwise from outside.
    facets: ArrayVec<[u8; 3], MAX_FACETS>,
    planes: ArrayVec<Planes, { MAX_FACETS / 4 }>,
    /// The facet that is nearest to the origin, and its height.
    lowest: (usize, f64),
    planar: bool,
    /// For each corner, the higher corners that it has an edge to on the rim of the facets being replaced, as bits.
    rim: [[u64; 2]; MAX_VERTICES + 1],
}

/// Room for the facets that a vertex is above, and for the edges around them.
struct Lists {
    seen: [u8; MAX_FACETS + 4],
    rim: [[u8; 2]; 256],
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
    let mut polytope = Polytope {
        vertices: ArrayVec::new(),
        facets: ArrayVec::new(),
        planes: ArrayVec::new(),
        lowest: (0, f64::INFINITY),
        planar,
        rim: [[0; 2]; MAX_VERTICES + 1],
    };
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
    let mut lists = Lists { seen: [0; MAX_FACETS + 4], rim: [[0; 2]; 256] };
    loop {
        let (normal, height) = polytope.plane(polytope.lowest.0);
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
        if settled || !polytope.grow(simd, vertex, difference.noise * 0.01, &mut lists) {
            break;
        }
    }
    // If the search was cut short, the lowest facet says nothing of the way out.
    let exit = way_out * if (depth - floor).abs() <= difference.accuracy { floor } else { depth };
    let on_a = if threshold.is_some() { DVec3::ZERO } else { polytope.on_a(simd, exit, difference.accuracy) };
    Gap { distance: -depth, normal: -way_out, point_a: centre + on_a }
}

/// Apart, since few searches need it.
#[simd]
fn lowest<S: Simd>(simd: S, difference: &Difference, direction: DVec3) -> Vertex {
    difference.lowest(simd, direction)
}

impl Polytope {
    /// Makes the facets of the first triangle or tetrahedron.
    #[inline(always)]
    fn close(&mut self) {
        let planar = self.planar;
        let at = |index: usize| self.vertices[index].at;
        let above = if planar { DVec3::Z } else { at(3) - at(0) };
        if (at(1) - at(0)).cross(at(2) - at(0)).dot(above) < 0.0 {
            self.vertices.swap(0, 1);
        }
        let top = if planar { APEX } else { 3 };
        for corners in [[0, 1, top], [1, 2, top], [2, 0, top], [0, 2, 1]].into_iter().take(self.vertices.len()) {
            self.set_facet(self.facets.len(), corners);
        }
    }

    /// Fills a place that is free, or the next.
    #[inline(always)]
    fn set_facet(&mut self, place: usize, corners: [u8; 3]) {
        let at = |corner: usize| self.vertices[usize::from(corners[corner])].at;
        let area = (at(1) - at(0)).cross(if corners[2] == APEX { DVec3::Z } else { at(2) - at(0) });
        // With no area this is NaN, which is never the lowest and never seen. The root and the quotient run together.
        let inverse = area.length() * (1.0 / area.length_squared());
        let (normal, height) = (area * inverse, area.dot(at(0)) * inverse);
        if place == self.facets.len() {
            self.facets.push(corners);
            self.planes.extend((self.planes.len() == place / 4).then_some(NO_PLANES));
        }
        self.facets[place] = corners;
        self.set_plane(place, normal, height);
        self.lowest =
            (select_unpredictable(height < self.lowest.1, place, self.lowest.0), smaller(height, self.lowest.1));
    }

    #[inline(always)]
    fn set_plane(&mut self, place: usize, normal: DVec3, height: f64) {
        let rows = self.planes[place / 4].iter_mut();
        rows.zip([normal.x, normal.y, normal.z, height]).for_each(|(row, number)| row[place % 4] = number);
    }

    #[inline(always)]
    fn plane(&self, place: usize) -> (DVec3, f64) {
        let ([x, y, z, height], lane) = (&self.planes[place / 4], place % 4);
        (DVec3::new(x[lane], y[lane], z[lane]), height[lane])
    }

    /// Fills `seen` with the facets that a point is above, and counts them. Gives the lowest of the others too.
    #[inline(always)]
    fn look<S: Simd>(
        &self,
        simd: S,
        point: DVec3,
        margin: f64,
        seen: &mut [u8; MAX_FACETS + 4],
    ) -> (usize, (usize, f64)) {
        /// The places of a mask's set bits, a byte to each.
        const LANES: [u32; 16] = [
            0, 0, 1, 0x100, 2, 0x200, 0x201, 0x2_0100, 3, 0x300, 0x301, 0x3_0100, 0x302, 0x3_0200, 0x3_0201, 0x302_0100,
        ];
        let (point, mut count) = (Quad::splat(simd, point), 0);
        let (mut least, mut lowest, mut block) =
            (f64x4::splat(simd, f64::INFINITY), f64x4::splat(simd, 0.0), f64x4::splat(simd, 0.0));
        for (first, [x, y, z, height]) in (0_u32..).step_by(4).zip(&self.planes) {
            let normal =
                Quad([f64x4::load_array_ref(simd, x), f64x4::load_array_ref(simd, y), f64x4::load_array_ref(simd, z)]);
            let height = f64x4::load_array_ref(simd, height);
            let is_seen = (normal.dot(point) - height).simd_gt(margin);
            let height = is_seen.select(f64x4::splat(simd, f64::INFINITY), height);
            let is_lower = height.simd_lt(least);
            (least, lowest, block) = (is_lower.select(height, least), is_lower.select(block, lowest), block + 1.0);
            // Nothing predicts which are seen, so all four are written down and only then counted or not.
            let bits = is_seen.to_bitmask() as usize % 16;
            seen[count..count + 4].copy_from_slice(&(LANES[bits] + first * 0x0101_0101).to_le_bytes());
            count += bits.count_ones() as usize;
        }
        let lane = least.simd_eq(least.reduce_min()).to_bitmask().trailing_zeros() as usize % 4;
        (count, (lowest[lane] as i32 as usize * 4 + lane, least[lane]))
    }

    /// Replaces the facets that `vertex` is above. False if it cannot, and the polytope is then left as it was.
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, vertex: Vertex, margin: f64, lists: &mut Lists) -> bool {
        let (seen, lowest) = self.look(simd, vertex.at, margin, &mut lists.seen);
        let seen = &lists.seen[..seen];
        let edges = |place: &u8| {
            let [a, b, c] = self.facets[usize::from(*place)];
            [[b, c], [c, a], [a, b]]
        };
        // The rim is the edges that only one seen facet has.
        let bit = |[from, to]: [u8; 2]| {
            (usize::from(from.min(to) & APEX), usize::from(from.max(to) / 64 % 2), 1 << (from.max(to) % 64))
        };
        for place in seen {
            for edge in edges(place) {
                let (corner, word, bit) = bit(edge);
                self.rim[corner][word] ^= bit;
            }
        }
        let mut count = 0_u8;
        for place in seen {
            for edge @ [from, to] in edges(place) {
                let ((corner, word, bit), is_base) = (bit(edge), self.planar & (from != APEX) & (to != APEX));
                lists.rim[usize::from(count)] = edge;
                count = count.saturating_add(u8::from((self.rim[corner][word] & bit != 0) & !is_base));
                self.rim[corner][word] &= !bit;
            }
        }
        let rim = &lists.rim[..count.into()];
        if rim.is_empty() || rim.len() > self.facets.remaining_capacity() + seen.len() || self.vertices.is_full() {
            return false;
        }
        let new = self.vertices.len() as u8;
        self.vertices.push(vertex);
        self.lowest = lowest;
        for (index, edge) in rim.iter().enumerate() {
            let place = select_unpredictable(index < seen.len(), lists.seen[index].into(), self.facets.len());
            let corners = match *edge {
                [from, APEX] => [new, from, APEX],
                [APEX, to] => [to, new, APEX],
                [from, to] => [from, to, new],
            };
            self.set_facet(place, corners);
        }
        seen.iter().skip(rim.len()).for_each(|place| self.set_plane((*place).into(), DVec3::ZERO, f64::INFINITY));
        true
    }

    /// The point of a's core behind a point of the surface. Several facets may lie in one plane there.
    #[inline(always)]
    fn on_a<S: Simd>(&self, simd: S, point: DVec3, margin: f64) -> DVec3 {
        // A hull's vertices are compared in `f32`, so the point may have been found just below every facet.
        let height = larger(point.length(), self.lowest.1) + margin;
        let (mut on_a, mut least) = (DVec3::ZERO, f64::INFINITY);
        for (_, facet) in self.facets.iter().enumerate().filter(|(place, _)| self.plane(*place).1 <= height) {
            let corners = facet.map(|corner| {
                let vertex = self.vertices[usize::from(if corner == APEX { facet[0] } else { corner })];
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
