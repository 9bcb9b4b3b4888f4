//! From points to the faces, edges and planes around them.

use std::ops::Range;

use super::quickhull::{Triangle, quickhull, spanning};
use super::ring::ring;
use crate::convex::{DVec3, across, unit};
use crate::{Error, Result, tolerance};

/// A convex polygon, or in the plane a side.
#[derive(Clone, Debug)]
pub struct Face {
    pub normal: DVec3,
    /// In the list of all faces' corners.
    pub corners: Range<usize>,
}

/// The boundary of a hull, by the indices of the points that it was made from.
#[derive(Default)]
pub struct Surface {
    pub faces: Vec<Face>,
    pub corners: Vec<u32>,
    /// Each edge in each direction, with the face beside it: from, to, face.
    pub links: Vec<[u32; 3]>,
    /// The edges between different faces, once each.
    pub edges: Vec<[u32; 2]>,
    /// The two faces at each of them, for a polyhedron.
    pub edge_faces: Vec<[u32; 2]>,
    pub triangles: Vec<[u32; 3]>,
    /// Planes across sharp edges, where the faces alone would not say exactly where the hull ends: normal and point.
    pub bevels: Vec<(DVec3, u32)>,
    /// Points that do not all lie in one face.
    pub spanning: Option<[u32; 4]>,
}

/// What lies around some points, before it is given faces.
pub enum Wrap {
    Polygon { ring: Vec<u32>, normal: DVec3 },
    Polyhedron { triangles: Vec<Triangle>, spanning: [u32; 4], flatness: f64 },
}

impl Wrap {
    pub fn around(points: &[DVec3], planar: bool) -> Result<Self> {
        let mut normal = DVec3::Z;
        if !planar {
            let (spanning, [extent, _, thickness]) = spanning(points);
            let flatness = tolerance::COPLANAR * extent;
            if thickness > flatness {
                return Ok(Self::Polyhedron { triangles: quickhull(points, spanning, extent), spanning, flatness });
            }
            let from_first = |corner: usize| points[spanning[corner] as usize] - points[0];
            normal = unit(from_first(1).cross(from_first(2)));
        }
        let ring = ring(points, 0..points.len() as u32, normal);
        if normal == DVec3::ZERO || ring.len() < 3 {
            return Err(Error::BadShape("a convex shape needs three points that are not on one line"));
        }
        Ok(Self::Polygon { ring, normal })
    }

    /// Drops the points that are not its corners. If there were any, its indices no longer hold.
    pub fn keep_corners(&self, points: &mut Vec<DVec3>) -> bool {
        let mut used = vec![false; points.len()];
        match self {
            Self::Polygon { ring, .. } => ring.iter().for_each(|at| used[*at as usize] = true),
            Self::Polyhedron { triangles, .. } => {
                triangles.iter().flat_map(|it| it.corners).for_each(|at| used[at as usize] = true)
            }
        }
        let mut flags = used.iter();
        points.retain(|_| flags.next() == Some(&true));
        points.len() < used.len()
    }
}

impl Surface {
    pub fn new(points: &[DVec3], wrap: &Wrap, planar: bool) -> Self {
        let room = if planar { points.len() } else { 3 * points.len() };
        let mut surface = Self {
            faces: Vec::with_capacity(room),
            corners: Vec::with_capacity(2 * room),
            links: Vec::with_capacity(2 * room),
            edges: Vec::with_capacity(room),
            ..Self::default()
        };
        match wrap {
            Wrap::Polygon { ring, normal } => surface.add_polygon(points, ring, *normal, planar),
            Wrap::Polyhedron { triangles, spanning, flatness } => {
                surface.add_polyhedron(points, triangles, *flatness);
                surface.spanning = Some(*spanning);
            }
        }
        surface
    }

    #[inline]
    fn add_face(&mut self, normal: DVec3, corners: impl IntoIterator<Item = u32>) {
        let start = self.corners.len();
        self.corners.extend(corners);
        self.faces.push(Face { normal, corners: start..self.corners.len() });
    }

    fn add_polygon(&mut self, points: &[DVec3], ring: &[u32], normal: DVec3, planar: bool) {
        let mut previous = DVec3::ZERO;
        for (side, &from) in ring.iter().enumerate().cycle().skip(ring.len() - 1).take(ring.len() + 1) {
            let to = ring[(side + 1) % ring.len()];
            let edge = points[to as usize] - points[from as usize];
            let outward = if planar { across(edge) } else { unit(edge.cross(normal)) };
            if previous != DVec3::ZERO {
                self.bevel(previous, outward, normal, from);
                self.edges.push([from, to]);
                if planar {
                    self.links.extend([[from, to, side as u32], [to, from, side as u32]]);
                    self.add_face(outward, [from, to]);
                } else {
                    self.links.extend([[from, to, 0], [to, from, 1]]);
                    self.bevels.push((outward, from));
                }
            }
            previous = outward;
        }
        if !planar {
            self.add_face(normal, ring.iter().copied());
            self.add_face(-normal, ring.iter().rev().copied());
            let fan = |corners: &[u32]| {
                (2..corners.len()).map(|last| [0, last - 1, last].map(|at| corners[at])).collect::<Vec<_>>()
            };
            self.triangles = self.corners.chunks(ring.len()).flat_map(fan).collect();
        }
    }

    /// Joins triangles into faces, each grown from the largest triangle left.
    fn add_polyhedron(&mut self, points: &[DVec3], triangles: &[Triangle], flatness: f64) {
        let corners = |index: usize| {
            let [a, b, c] = triangles[index].corners;
            [points[a as usize], points[b as usize], points[c as usize]]
        };
        let areas: Vec<DVec3> = (0..triangles.len()).map(corners).map(|[a, b, c]| (b - a).cross(c - a)).collect();
        // Lengths sort like their bits, and the index below them settles ties.
        let key = |(index, area): (usize, &DVec3)| u64::from(!(area.length() as f32).to_bits()) << 32 | index as u64;
        let mut by_area: Vec<u64> = areas.iter().enumerate().map(key).collect();
        by_area.sort_unstable();

        let mut face_of = vec![u32::MAX; triangles.len()];
        let (mut reached, mut members) = (Vec::new(), Vec::new());
        for seed in by_area.into_iter().map(|key| key as u32 as usize) {
            if face_of[seed] != u32::MAX {
                continue;
            }
            let (face, normal, origin) = (self.faces.len() as u32, unit(areas[seed]), corners(seed)[0]);
            members.clear();
            face_of[seed] = face;
            reached.push(seed);
            while let Some(index) = reached.pop() {
                members.extend(triangles[index].corners);
                for next in triangles[index].neighbours.map(|next| next as usize) {
                    let level = || corners(next).iter().all(|corner| (*corner - origin).dot(normal).abs() <= flatness);
                    if face_of[next] == u32::MAX && level() && unit(areas[next]).dot(normal) > 0.999 {
                        face_of[next] = face;
                        reached.push(next);
                    }
                }
            }
            match members[..] {
                [a, b, c] => self.add_face(normal, [a, b, c]),
                _ => self.add_face(normal, ring(points, members.iter().copied(), normal)),
            }
        }

        self.triangles = triangles.iter().map(|triangle| triangle.corners).collect();
        self.edge_faces.reserve_exact(3 * triangles.len() / 2);
        for (triangle, &face) in triangles.iter().zip(&face_of) {
            for edge in 0..3 {
                let (from, to) = (triangle.corners[edge], triangle.corners[(edge + 1) % 3]);
                let other = face_of[triangle.neighbours[edge] as usize];
                self.links.push([from, to, face]);
                if face < other {
                    self.edges.push([from, to]);
                    self.edge_faces.push([face, other]);
                    let (left, right) = (self.faces[face as usize].normal, self.faces[other as usize].normal);
                    self.bevel(left, right, points[to as usize] - points[from as usize], from);
                }
            }
        }
    }

    /// Adds a plane across an edge if it is sharp. Turning about `edge` takes the first normal to the second.
    fn bevel(&mut self, first: DVec3, second: DVec3, edge: DVec3, point: u32) {
        if first.dot(second) < -0.8 {
            self.bevels.push((unit(edge.cross(first - second)), point));
        }
    }
}
