//! Tests of surfaces below the public interface, and the meshes and frames that they share.

mod bodies;
mod cooking;
mod files;
mod height_fields;
mod oracle;
mod presses;
mod rays;

use std::collections::HashMap;

use fastrand::Rng;
use glam::{Quat, Vec3};

use super::*;
use crate::d3::{D3, Hit, Ray, SubMesh};
use crate::frame::Frame;

fn at(origin: Vec3) -> Frame<D3> {
    Frame::new(origin, Quat::IDENTITY.to_array())
}

/// From -1 to 1 along each axis.
fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.f32() * 2.0 - 1.0))
}

fn turned(rng: &mut Rng, origin: Vec3) -> Frame<D3> {
    Frame::new(origin, Quat::from_scaled_axis(vector(rng) * 3.0).to_array())
}

/// Turned, stretched and mirrored.
fn anywhere(rng: &mut Rng) -> Frame<D3> {
    let (origin, scale) = (vector(rng) * 3.0, vector(rng));
    turned(rng, origin).scaled(scale + scale.signum() * 0.5)
}

/// What a ray straight down hits.
fn down(mesh: &Surface, frame: &Frame<D3>, from: [f32; 3]) -> Option<Hit> {
    mesh.cast_ray(frame, Ray::new(from, Vec3::NEG_Y, f32::INFINITY).unwrap())
}

fn cooked(data: &MeshData) -> Mesh {
    Mesh::new(data).unwrap()
}

/// Triangles that share no index.
fn loose(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> MeshData {
    let vertices: Vec<[f32; 3]> = triangles.into_iter().flatten().map(Vec3::into).collect();
    let indices: Vec<_> = (0..vertices.len() as u32 / 3).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    MeshData::new(vertices, indices).unwrap()
}

/// Scattered triangles, of which two in five are needles or have a corner almost on an edge.
fn scattered(rng: &mut Rng, count: usize) -> MeshData {
    loose((0..count).map(|_| {
        let (a, along, aside) = (vector(rng) * 2.0, vector(rng), vector(rng));
        let thin = aside * 0.1_f32.powi(rng.i32(2..7));
        [a, a + along, a + [aside, aside, aside, along + thin, along * 0.4 + thin][rng.usize(..5)]]
    }))
}

fn cube(centre: Vec3, side: f32) -> MeshData {
    let corner = |n: u32| centre + (Vec3::new((n & 1) as f32, (n >> 1 & 1) as f32, (n >> 2) as f32) - 0.5) * side;
    let quads = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let indices: Vec<_> = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    MeshData::new((0..8).map(|n| corner(n).into()).collect::<Vec<_>>(), indices).unwrap()
}

/// A cube of side 2 with a T-junction, which a triangle with no area seals.
fn sealed_cube(centre: Vec3) -> MeshData {
    let mut corners: Vec<_> = cube(centre, 2.0).triangles().map(|corners| corners.map(Vec3::from)).collect();
    let [a, b, c] = corners.swap_remove(0);
    corners.extend([[a, a.midpoint(b), c], [a.midpoint(b), b, c], [a, b, a.midpoint(b)]]);
    loose(corners)
}

fn merged(pieces: &[MeshData]) -> MeshData {
    MeshData::merge(pieces.iter().map(|piece| SubMesh::new("piece", &piece.vertices).with_triangles(&piece.indices)))
        .unwrap()
}

/// A sheet of `side` by `side` cells, laid out as a height field's.
fn sheet(side: u32, mut vertex: impl FnMut(f32, f32) -> [f32; 3]) -> MeshData {
    let vertices: Vec<_> =
        (0..(side + 1).pow(2)).map(|n| vertex((n % (side + 1)) as f32, (n / (side + 1)) as f32)).collect();
    let cells = (0..side * side).map(|n| n + n / side);
    let indices: Vec<_> = cells.flat_map(|n| [[n, n + side + 1, n + side + 2], [n, n + side + 2, n + 1]]).collect();
    MeshData::new(vertices, indices).unwrap()
}

/// A closed, bumpy icosphere of radius about 10.
fn ball(rng: &mut Rng, subdivisions: u32, centre: Vec3) -> MeshData {
    let golden = (1.0 + 5.0_f32.sqrt()) / 2.0;
    let corner = |n: usize| {
        let mut corner = [0.0, [1.0, -1.0][n % 2], [golden, -golden][n / 2 % 2]];
        corner.rotate_left(n / 4);
        Vec3::from(corner).normalize()
    };
    let mut points: Vec<Vec3> = (0..12).map(corner).collect();
    let mut indices: Vec<[u32; 3]> = (0..12 * 12 * 12).map(|n| [n / 144, n / 12 % 12, n % 12]).collect();
    indices.retain(|&[i, j, k]| {
        let [a, b, c] = [i, j, k].map(|n| points[n as usize]);
        i < j.min(k) && a.dot(b).min(b.dot(c)).min(c.dot(a)) > 0.4 && a.dot(b.cross(c)) > 0.1
    });
    for _ in 0..subdivisions {
        let mut middles = HashMap::new();
        let mut middle = |a: u32, b: u32| {
            *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                points.push((points[a as usize] + points[b as usize]).normalize());
                points.len() as u32 - 1
            })
        };
        let quarter = |&[a, b, c]: &[u32; 3]| {
            let (ab, bc, ca) = (middle(a, b), middle(b, c), middle(c, a));
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        };
        indices = indices.iter().flat_map(quarter).collect();
    }
    let vertices: Vec<_> = points.iter().map(|point| (centre + point * (9.9 + 0.2 * rng.f32())).into()).collect();
    MeshData::new(vertices, indices).unwrap()
}

/// A sphere, a capsule or a box, by turns.
fn body(rng: &mut Rng, case: usize, centre: Vec3) -> Body {
    let (size, basis) = (vector(rng).abs() * 0.5 + 0.01, turned(rng, centre).basis);
    let (half, radius) = [(Vec3::ZERO, size.x), (Vec3::Y * size.y, size.x), (size, 0.0)][case % 3];
    Body { centre, basis, half, radius }
}
