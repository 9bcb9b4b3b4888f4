//! From a hull's triangles to its faces, edges and planes.

use std::ops::Range;

use glam::Vec2;

use super::quickhull::{Triangle, spanning};
use super::ring::ring;
use crate::convex::{DVec3, larger, largest_axis, unit};
use crate::tolerance;

/// A convex polygon.
#[derive(Clone, Debug)]
pub struct Face {
    pub normal: DVec3,
    /// In the list of all faces' corners.
    pub corners: Range<usize>,
}

/// Where two faces meet.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub ends: [u32; 2],
    pub faces: [u32; 2],
}

/// The boundary of a hull, by the indices of its vertices.
#[derive(Clone, Debug)]
pub struct Surface {
    pub faces: Vec<Face>,
    /// Those of the triangles, and then those of larger faces.
    corners: Vec<u32>,
    triangles: usize,
    /// Each triangle's face, unless each is the face of its own number.
    face_of: Vec<u32>,
    pub edges: Vec<Edge>,
    /// Planes across sharp edges and tips, where faces alone would not say exactly where it ends: normal and point.
    pub bevels: Vec<(DVec3, u32)>,
}

impl Surface {
    fn of(triangles: Vec<[u32; 3]>) -> Self {
        let (count, corners) = (triangles.len(), triangles.into_flattened());
        Self {
            faces: Vec::new(),
            corners,
            triangles: count,
            face_of: Vec::new(),
            edges: Vec::new(),
            bevels: Vec::new(),
        }
    }

    #[inline]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.corners.as_chunks().0[..self.triangles]
    }

    #[inline(always)]
    pub fn corners(&self, face: &Face) -> &[u32] {
        &self.corners[face.corners.clone()]
    }

    #[inline(always)]
    pub fn face_of(&self, triangle: u32) -> u32 {
        self.face_of.get(triangle as usize).copied().unwrap_or(triangle)
    }

    #[inline]
    fn add_face(&mut self, normal: DVec3, corners: impl IntoIterator<Item = u32>) {
        let start = self.corners.len();
        self.corners.extend(corners);
        self.faces.push(Face { normal, corners: start..self.corners.len() });
    }

    /// The two sides of a polygon whose corners go anticlockwise around `normal`.
    pub fn flat(points: &[DVec3], ring: &[u32], normal: DVec3) -> Self {
        let fan = |turn: [usize; 2]| {
            (1..ring.len() - 1).map(move |next| [ring[0], ring[next + turn[0]], ring[next + turn[1]]])
        };
        let mut surface = Self::of(fan([0, 1]).chain(fan([1, 0])).collect());
        surface.face_of = (0..surface.triangles).map(|triangle| u32::from(triangle >= ring.len() - 2)).collect();
        let ends = |side: usize| [ring[side % ring.len()], ring[(side + 1) % ring.len()]];
        // The ring is convex only as seen along this axis, so that is the way to move its corners into one plane.
        let axis = largest_axis(normal.abs());
        let outward = |[from, to]: [u32; 2]| {
            let side = points[to as usize] - points[from as usize];
            unit((side - DVec3::AXES[axis] * (side.dot(normal) / normal[axis])).cross(normal))
        };
        for side in 1..=ring.len() {
            let [from, to] = ends(side);
            surface.bevel(outward(ends(side - 1)), outward([from, to]), normal, from);
            surface.edges.push(Edge { ends: [from, to], faces: [0, 1] });
            surface.bevels.push((outward([from, to]), from));
        }
        surface.add_face(normal, ring.iter().copied());
        surface.add_face(-normal, ring.iter().rev().copied());
        surface
    }

    /// The surface of these triangles. Those within `flatness` of one plane make one face.
    pub fn solid(points: &[DVec3], triangles: &[Triangle], flatness: f64) -> Self {
        let mut surface = Self::of(triangles.iter().map(|triangle| triangle.corners).collect());
        let at = |point: u32| points[point as usize];
        let face = |(index, &[a, b, c]): (usize, &[u32; 3])| Face {
            normal: unit((at(b) - at(a)).cross(at(c) - at(a))),
            corners: 3 * index..3 * index + 3,
        };
        surface.faces = surface.triangles().iter().enumerate().map(face).collect();
        let flattest = surface.add_edges(points, triangles);
        let is_level = |&Edge { ends: [from, to], faces: [left, right] }: &Edge| {
            let normal = |face: u32| surface.faces[face as usize].normal;
            let apex =
                |face: u32| triangles[face as usize].corners.iter().fold(from ^ to, |rest, corner| rest ^ corner);
            let rise = |face: u32, other: u32| normal(face).dot(at(apex(other)) - at(from));
            normal(left).dot(normal(right)) > tolerance::LEVEL_FACES
                && larger(rise(left, right), rise(right, left)) >= -flatness
        };
        if flattest > tolerance::LEVEL_FACES && surface.edges.iter().any(is_level) {
            surface.join_faces(points, triangles, flatness);
            surface.bevels.clear();
            surface.add_edges(points, triangles);
        }
        surface
    }

    /// Adds a plane across each end, if these vertices are a needle's.
    #[cold]
    pub fn blunt(&mut self, points: &[DVec3]) {
        let (four, [length, width, _]) = spanning(points);
        if width < tolerance::NEEDLE * length {
            let way = |corner: usize| points[four[corner] as usize] - points[0];
            let along = unit(way(if way(1).length_squared() > way(2).length_squared() { 1 } else { 2 }));
            for normal in [along, -along] {
                let height = |point: &u32| points[*point as usize].dot(normal);
                let tip = (0..points.len() as u32).max_by(|a, b| height(a).total_cmp(&height(b)));
                self.bevels.extend(tip.map(|tip| (normal, tip)));
            }
        }
    }

    /// Whether no two triangles are near one plane, so that no other triangles fit its vertices.
    pub fn is_unique(&self) -> bool {
        self.faces.len() == self.triangles
    }

    /// Joins the faces, which are the triangles, each grown from the largest triangle left.
    fn join_faces(&mut self, points: &[DVec3], triangles: &[Triangle], flatness: f64) {
        let corners = |index: usize| triangles[index].corners.map(|corner| points[corner as usize]);
        // Lengths sort like their bits, and the index below them settles ties.
        let key = |index: usize| {
            let [a, b, c] = corners(index);
            u64::from(!((b - a).cross(c - a).length() as f32).to_bits()) << 32 | index as u64
        };
        let mut by_area: Vec<u64> = (0..triangles.len()).map(key).collect();
        by_area.sort_unstable();

        let singles = std::mem::replace(&mut self.faces, Vec::with_capacity(triangles.len()));
        let mut face_of = vec![u32::MAX; triangles.len()];
        let (mut reached, mut members) = (Vec::new(), Vec::new());
        for seed in by_area.into_iter().map(|key| key as u32 as usize) {
            if face_of[seed] != u32::MAX {
                continue;
            }
            let (face, normal, origin) = (self.faces.len() as u32, singles[seed].normal, corners(seed)[0]);
            members.clear();
            face_of[seed] = face;
            reached.push(seed);
            while let Some(index) = reached.pop() {
                members.extend(triangles[index].corners);
                for next in triangles[index].neighbours.map(|next| next as usize) {
                    let level = || corners(next).iter().all(|corner| (*corner - origin).dot(normal).abs() <= flatness);
                    if face_of[next] == u32::MAX && level() && singles[next].normal.dot(normal) > tolerance::LEVEL_FACES
                    {
                        face_of[next] = face;
                        reached.push(next);
                    }
                }
            }
            match members[..] {
                [_, _, _] => self.faces.push(singles[seed].clone()),
                _ => {
                    ring_around(points, &mut members, normal);
                    self.add_face(normal, members.iter().copied());
                }
            }
        }
        self.face_of = face_of;
    }

    /// Lists the edges between faces, and bevels the sharp ones. Returns the cosine between the faces at the flattest.
    fn add_edges(&mut self, points: &[DVec3], triangles: &[Triangle]) -> f64 {
        // Each edge comes twice. Nothing predicts which time counts, so it is written down and then counted or not.
        let (mut edges, mut count) = (vec![Edge { ends: [0; 2], faces: [0; 2] }; 3 * triangles.len() / 2 + 1], 0);
        for (index, triangle) in (0..).zip(triangles) {
            for (edge, neighbour) in triangle.neighbours.into_iter().enumerate() {
                let faces = [self.face_of(index), self.face_of(neighbour)];
                edges[count] = Edge { ends: triangle.edge(edge), faces };
                count += usize::from(faces[0] < faces[1]);
            }
        }
        edges.truncate(count);
        let mut flattest = -1.0;
        for &Edge { ends: [from, to], faces: [left, right] } in &edges {
            let (left, right) = (self.faces[left as usize].normal, self.faces[right as usize].normal);
            flattest = larger(left.dot(right), flattest);
            self.bevel(left, right, points[to as usize] - points[from as usize], from);
        }
        self.edges = edges;
        flattest
    }

    /// Adds a plane across an edge if it is sharp. Turning about `edge` takes the first normal to the second.
    #[inline(always)]
    fn bevel(&mut self, first: DVec3, second: DVec3, edge: DVec3, point: u32) {
        if first.dot(second) < tolerance::SHARP_EDGE {
            self.bevels.push((unit(edge.cross(first - second)), point));
        }
    }
}

/// Leaves the corners of the hull of some of the points, anticlockwise around `normal`.
pub fn ring_around(points: &[DVec3], chosen: &mut Vec<u32>, normal: DVec3) {
    // Dropping a coordinate is the one projection that does not round.
    let dropped = largest_axis(normal.abs());
    ring(chosen, |at| Vec2::from([1, 2].map(|step| points[at as usize][(dropped + step) % 3] as f32)));
    if normal[dropped] < 0.0 {
        chosen.reverse();
    }
}
