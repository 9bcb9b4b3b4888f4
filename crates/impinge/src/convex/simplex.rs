//! The point of up to four vertices' hull that is nearest to the origin.
//!
//! Which face or edge holds it cannot be predicted, so each lane tries one face and one of its edges.

use arrayvec::ArrayVec;
use fearless_simd::f64x4;

use super::difference::Vertex;
use super::quad::Quad;
use super::{DVec3, larger, smaller};
use crate::lanes::*;

/// Each lane's face, as places in [`Simplex::held`]. Its edge is from the first corner to the second.
const FACES: [[usize; 3]; 4] = [[3, 0, 1], [3, 1, 2], [3, 2, 0], [2, 0, 1]];

/// The vertices whose hull holds the nearest point so far.
#[derive(Clone, Copy)]
pub struct Simplex {
    slots: [Vertex; 4],
    /// Three vertices' slots, which may repeat, and then that of the newest.
    held: [usize; 4],
    /// How far the nearest point is from the first of those towards the second, and towards the third.
    shares: [f64; 2],
    /// If the origin is inside all four, the square of how deep it is.
    depth_square: f64,
}

impl Simplex {
    /// Of one vertex, at the origin.
    pub const ORIGIN: Self = Self {
        slots: [Vertex { at: DVec3::ZERO, on_a: DVec3::ZERO }; 4],
        held: [0; 4],
        shares: [0.0; 2],
        depth_square: 0.0,
    };

    /// The simplex of a triangle, and its nearest point.
    #[inline(always)]
    pub fn of_triangle<S: Simd>(simd: S, [a, b, c]: [Vertex; 3]) -> (Self, DVec3) {
        let mut simplex = Self { slots: [a, b, b, b], held: [0, 1, 1, 1], ..Self::ORIGIN };
        let nearest = simplex.add(simd, c, None, 0.0);
        (simplex, nearest)
    }

    /// As [`Self::add`], for a search that has added so many `before`. The first two need far less work.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, before: usize, vertex: Vertex, shift: Option<DVec3>, noise: f64) -> DVec3 {
        if before > 1 {
            return self.add(simd, vertex, shift, noise);
        }
        let apex = if let Some(shift) = shift { vertex.at + shift } else { vertex.at };
        if before == 0 {
            self.slots[0] = vertex;
            return apex;
        }
        let edge = vertex.at - self.slots[0].at;
        let share = smaller(larger(apex.dot(edge) / edge.length_squared(), 0.0), 1.0);
        (self.slots[1], self.held, self.shares) = (vertex, [1, 0, 0, 1], [share, 0.0]);
        apex - edge * share
    }

    /// Adds a vertex, drops those that the nearest point does not need, and gives that point. It is zero if the origin
    /// is more than `noise` deep inside. With a `shift`, all vertices count as moved by that.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, vertex: Vertex, shift: Option<DVec3>, noise: f64) -> DVec3 {
        let [a, b, c, _] = self.held;
        let free = (!(1_u32 << a | 1 << b | 1 << c)).trailing_zeros() as usize % 4;
        let (a, b, c, new) = (self.slots[a % 4].at, self.slots[b % 4].at, self.slots[c % 4].at, vertex.at);
        (self.slots[free], self.held[3]) = (vertex, free);

        let mut apex = Quad::of(simd, [new, new, new, c]);
        let (edge, other) = (apex.minus(Quad::of(simd, [a, b, c, a])), apex.minus(Quad::of(simd, [b, c, a, b])));
        if let Some(shift) = shift {
            apex = apex.minus(Quad::splat(simd, -shift));
        }
        // An edge with no length gives NaN, and so its start.
        let (zero, one, share) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0), apex.dot(edge) / edge.dot(edge));
        let share = share.simd_gt(zero).select(share, zero);
        let share = share.simd_lt(one).select(share, one);
        let on_edge = apex.minus(edge.times(share));

        let normal = edge.cross(other);
        let (area, height, sideways) = (normal.dot(normal), normal.dot(apex), normal.cross(apex));
        let (first, second, inverse) = (other.dot(sideways), -edge.dot(sideways), one / area);
        let is_over = first.simd_gt(zero) & second.simd_gt(zero) & (first + second).simd_lt(area);
        // Unlike a weighted sum of the corners, this points the right way however short it is.
        let (on_face, face_square) = (normal.times(height * inverse), height * height * inverse);

        // The last face is wound the other way from the first three.
        let sides = height.simd_gt(zero).to_bitmask() ^ 0b1000;
        if (sides + 1) & 0b1110 | (face_square.simd_gt(noise * noise).to_bitmask() ^ 0b1111) == 0 {
            self.depth_square = face_square.reduce_min();
            return DVec3::ZERO;
        }
        let squares = is_over.select(face_square, on_edge.dot(on_edge));
        let point = on_face.or_else(is_over, on_edge);
        let (lane, nearest) = point.least_by(squares);
        let [apex, end, third] = FACES[lane];
        let third = std::hint::select_unpredictable(is_over.to_bitmask() >> lane & 1 == 1, third, end);
        self.held = [self.held[apex], self.held[end], self.held[third], self.held[apex]];
        self.shares = [is_over.select(first * inverse, share)[lane], is_over.select(second * inverse, zero)[lane]];
        nearest
    }

    /// Whether the origin is known to be more than so deep inside.
    #[inline(always)]
    pub fn is_deeper_than(&self, depth: f64) -> bool {
        self.depth_square > depth * depth
    }

    /// The first three vertices, which may repeat.
    #[inline(always)]
    pub fn triangle(&self) -> [DVec3; 3] {
        [self.vertex(0).at, self.vertex(1).at, self.vertex(2).at]
    }

    #[inline(always)]
    fn vertex(&self, place: usize) -> &Vertex {
        &self.slots[self.held[place] % 4]
    }

    /// Each vertex once.
    #[inline]
    pub fn vertices(&self) -> ArrayVec<Vertex, 4> {
        let is_new = |place: &usize| (0..*place).all(|earlier| self.vertex(earlier).at != self.vertex(*place).at);
        (0..4).filter(is_new).map(|place| *self.vertex(place)).collect()
    }

    /// The nearest point, unshifted, as a blend of the vertices. If the origin is inside, it is where that is.
    #[inline(always)]
    pub fn blend(&self, shift: DVec3) -> Vertex {
        let [a, b, c, d] = [self.vertex(0), self.vertex(1), self.vertex(2), self.vertex(3)];
        let [mut u, mut v, mut w] = [self.shares[0], self.shares[1], 0.0];
        if self.depth_square > 0.0 {
            let [origin, b, c, d] = [-shift - a.at, b.at - a.at, c.at - a.at, d.at - a.at];
            let inverse = 1.0 / b.dot(c.cross(d));
            [u, v, w] = [c.cross(d), d.cross(b), b.cross(c)].map(|area| origin.dot(area) * inverse);
        }
        Vertex {
            at: a.at + (b.at - a.at) * u + (c.at - a.at) * v + (d.at - a.at) * w,
            on_a: a.on_a + (b.on_a - a.on_a) * u + (c.on_a - a.on_a) * v + (d.on_a - a.on_a) * w,
        }
    }
}
