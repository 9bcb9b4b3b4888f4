//! The point of up to four vertices' hull that is nearest to the origin.

use super::DVec3;
use super::difference::Vertex;

/// The fewest vertices whose hull holds the nearest point so far.
#[derive(Clone, Copy, Default)]
pub struct Simplex {
    vertices: [Vertex; 4],
    count: usize,
}

/// A nearest point, and which corners it lies between, as bits.
pub type Nearest = (DVec3, u8);

impl Simplex {
    #[inline(always)]
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.count]
    }

    pub fn of(vertices: &[Vertex]) -> Self {
        let mut simplex = Self::default();
        vertices.iter().for_each(|vertex| simplex.add(*vertex));
        simplex
    }

    /// There must be room.
    #[inline(always)]
    pub fn add(&mut self, vertex: Vertex) {
        self.vertices[self.count] = vertex;
        self.count += 1;
    }

    #[inline(always)]
    pub fn shift(&mut self, motion: DVec3) {
        self.vertices.iter_mut().for_each(|vertex| vertex.at += motion);
    }

    /// Finds the nearest point, which is zero if the origin is inside, and drops the vertices that it does not need.
    #[inline(always)]
    pub fn reduce(&mut self, planar: bool) -> DVec3 {
        let [a, b, c, d] = &self.vertices;
        let (nearest, kept) = match self.count {
            1 => return a.at,
            2 => on_segment(a.at, b.at),
            3 => on_triangle([a.at, b.at, c.at]),
            _ => on_tetrahedron([a.at, b.at, c.at, d.at]),
        };
        // Filling each hole from the end moves at most two vertices.
        for hole in (0..self.count).rev() {
            if kept >> hole & 1 == 0 {
                self.count -= 1;
                self.vertices[hole] = self.vertices[self.count];
            }
        }
        if planar && self.count == 3 { DVec3::ZERO } else { nearest }
    }

    /// The share of each vertex in the nearest point, after [`Self::reduce`].
    #[inline]
    pub fn weights(&self) -> [f64; 3] {
        let [a, b, c, _] = &self.vertices;
        let [u, v, w] = match self.count {
            1 => return [1.0, 0.0, 0.0],
            2 => [b.at.dot(b.at - a.at), a.at.dot(a.at - b.at), 0.0],
            _ => areas([a.at, b.at, c.at]).1,
        };
        let sum = u + v + w;
        if sum > 0.0 { [u, v, w].map(|weight| weight * (1.0 / sum)) } else { [1.0, 0.0, 0.0] }
    }

    /// The point of a's core that the nearest point came from, from a's centre.
    #[inline]
    pub fn on_a(&self) -> DVec3 {
        let ([a, b, c, _], [u, v, w]) = (&self.vertices, self.weights());
        a.on_a * u + b.on_a * v + c.on_a * w
    }
}

#[inline(always)]
pub fn on_segment(a: DVec3, b: DVec3) -> Nearest {
    let edge = b - a;
    let along = -a.dot(edge);
    if b.dot(edge) <= 0.0 {
        (b, 0b10)
    } else if along <= 0.0 {
        (a, 0b01)
    } else {
        (a + edge * (along / edge.length_squared()), 0b11)
    }
}

/// A triangle's normal, and the signed area between the origin and the edge that faces each corner, to one scale.
#[inline(always)]
fn areas([a, b, c]: [DVec3; 3]) -> (DVec3, [f64; 3]) {
    let normal = (b - a).cross(c - a);
    (normal, [normal.dot(b.cross(c - b)), normal.dot(c.cross(a - c)), normal.dot(a.cross(b - a))])
}

#[inline]
pub fn on_triangle(corners: [DVec3; 3]) -> Nearest {
    let (normal, areas) = areas(corners);
    if (areas[0] > 0.0) & (areas[1] > 0.0) & (areas[2] > 0.0) {
        // Unlike a weighted sum of the corners, this points the right way however short it is.
        return (normal * (normal.dot(corners[0]) / normal.length_squared()), 0b111);
    }
    let mut best = (corners[0], 1, f64::INFINITY);
    for (facing, [from, to]) in [[1, 2], [0, 2], [0, 1]].into_iter().enumerate() {
        if areas[facing] <= 0.0 {
            let (point, ends) = on_segment(corners[from], corners[to]);
            if point.length_squared() < best.2 {
                best = (point, (ends & 1) << from | (ends >> 1) << to, point.length_squared());
            }
        }
    }
    (best.0, best.1)
}

fn on_tetrahedron(corners: [DVec3; 4]) -> Nearest {
    let [a, b, c, d] = corners;
    let normals = [(c - b).cross(d - b), (d - a).cross(c - a), (b - a).cross(d - a), (c - a).cross(b - a)];
    let volume = normals[0].dot(b - a);
    let mut best = (DVec3::ZERO, 0b1111, f64::INFINITY);
    for (facing, [i, j, k]) in [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]].into_iter().enumerate() {
        if normals[facing].dot(corners[i]) * volume <= 0.0 {
            let (point, used) = on_triangle([corners[i], corners[j], corners[k]]);
            if point.length_squared() < best.2 {
                best = (point, (used & 1) << i | (used >> 1 & 1) << j | (used >> 2) << k, point.length_squared());
            }
        }
    }
    (best.0, best.1)
}
