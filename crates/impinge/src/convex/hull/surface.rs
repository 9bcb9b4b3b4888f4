//! From points to the faces, edges and planes around them.

use super::quickhull::{Triangle, quickhull, spanning};
use super::ring::ring;
use crate::convex::{DVec3, across, unit};
use crate::{Error, Result};

/// A convex polygon, or in the plane a side.
#[derive(Clone, Debug)]
pub struct Face {
    pub normal: DVec3,
    pub corners: Vec<u32>,
}

/// The boundary of a hull, by the indices of the points that it was made from.
#[derive(Default)]
pub struct Surface {
    pub faces: Vec<Face>,
    /// Each edge in each direction, with the face beside it: from, to, face.
    pub links: Vec<[u32; 3]>,
    /// The edges between different faces, once each.
    pub edges: Vec<[u32; 2]>,
    pub triangles: Vec<[u32; 3]>,
    /// Planes across sharp edges, where the faces alone would not say exactly where the hull ends: normal and point.
    pub bevels: Vec<(DVec3, u32)>,
    /// Points that do not all lie in one face.
    pub spanning: Vec<u32>,
}

impl Surface {
    /// The hull of sorted points. Those within `flatness` of a plane count as in it.
    pub fn around(points: &[DVec3], planar: bool, flatness: f64) -> Result<Self> {
        let (corners, [_, width, thickness]) = spanning(points);
        let from_first = |corner: usize| points[corners[corner] as usize] - points[0];
        let mut surface = Self::default();
        if !planar && width > 0.0 && thickness > flatness {
            surface.add_polyhedron(points, &quickhull(points, corners), flatness);
            surface.spanning = corners.to_vec();
            return Ok(surface);
        }
        let normal = if planar { DVec3::Z } else { unit(from_first(1).cross(from_first(2))) };
        let ring = ring(points, (0..points.len() as u32).collect(), normal);
        if width == 0.0 || ring.len() < 3 {
            return Err(Error::BadShape("a convex shape needs three points that are not on one line"));
        }
        surface.add_polygon(points, &ring, normal, planar);
        Ok(surface)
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
                    self.faces.push(Face { normal: outward, corners: vec![from, to] });
                } else {
                    self.links.extend([[from, to, 0], [to, from, 1]]);
                    self.bevels.push((outward, from));
                }
            }
            previous = outward;
        }
        if !planar {
            self.faces.push(Face { normal, corners: ring.to_vec() });
            self.faces.push(Face { normal: -normal, corners: ring.iter().rev().copied().collect() });
            let fan = |Face { corners, .. }: &Face| {
                (2..corners.len()).map(|last| [0, last - 1, last].map(|at| corners[at])).collect::<Vec<_>>()
            };
            self.triangles = self.faces.iter().flat_map(fan).collect();
        }
    }

    /// Joins triangles into faces, each grown from the largest triangle left.
    fn add_polyhedron(&mut self, points: &[DVec3], triangles: &[Triangle], flatness: f64) {
        let corners = |index: usize| triangles[index].corners.map(|corner| points[corner as usize]);
        let areas: Vec<DVec3> = (0..triangles.len()).map(corners).map(|[a, b, c]| (b - a).cross(c - a)).collect();
        let mut by_area: Vec<usize> = (0..triangles.len()).collect();
        by_area.sort_by(|a, b| areas[*b].length_squared().total_cmp(&areas[*a].length_squared()));

        let mut face_of = vec![u32::MAX; triangles.len()];
        let mut reached = Vec::new();
        for seed in by_area {
            if face_of[seed] != u32::MAX {
                continue;
            }
            let (face, normal, origin) = (self.faces.len() as u32, unit(areas[seed]), corners(seed)[0]);
            let mut members = Vec::new();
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
            let corners = if members.len() == 3 { members } else { ring(points, members, normal) };
            self.faces.push(Face { normal, corners });
        }

        for (triangle, &face) in triangles.iter().zip(&face_of) {
            self.triangles.push(triangle.corners);
            for edge in 0..3 {
                let (from, to) = (triangle.corners[edge], triangle.corners[(edge + 1) % 3]);
                let other = face_of[triangle.neighbours[edge] as usize];
                self.links.push([from, to, face]);
                if face < other {
                    self.edges.push([from, to]);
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
