//! The convex hull of points in space, by Quickhull (Barber, Dobkin and Huhdanpaa) and exact orientations.

use robust::{Coord3D, orient3d};

use crate::convex::DVec3;

/// One triangle of a hull.
pub struct Triangle {
    /// Anticlockwise from outside.
    pub corners: [u32; 3],
    /// The triangle across the edge that starts at each corner.
    pub neighbours: [u32; 3],
}

struct Growing {
    triangle: Triangle,
    /// Points above it that no other triangle has claimed.
    outside: Vec<u32>,
    removed: bool,
}

/// How far `point` is above a triangle, times twice its area. The sign is exact.
fn height(points: &[DVec3], corners: [u32; 3], point: u32) -> f64 {
    let at = |index: u32| {
        let DVec3 { x, y, z } = points[index as usize];
        Coord3D { x, y, z }
    };
    -orient3d(at(corners[0]), at(corners[1]), at(corners[2]), at(point))
}

/// The first of the candidates with the highest score.
fn best(candidates: impl Iterator<Item = u32>, score: impl Fn(u32) -> f64) -> (u32, f64) {
    candidates.fold((0, 0.0), |best, index| Some((index, score(index))).filter(|new| new.1 > best.1).unwrap_or(best))
}

/// Four of the sorted points that are far apart, and the heights that each adds: zero where the points span no more.
pub fn spanning(points: &[DVec3]) -> ([u32; 4], [f64; 3]) {
    let (all, from_first) = (0..points.len() as u32, |index: u32| points[index as usize] - points[0]);
    let (b, square) = best(all.clone(), |index| from_first(index).length_squared());
    let (c, area_square) = best(all.clone(), |index| from_first(b).cross(from_first(index)).length_squared());
    let (d, volume) = best(all, |index| height(points, [0, b, c], index).abs());
    let ratio = |over: f64, under: f64| if over > 0.0 { over / under } else { 0.0 };
    ([0, b, c, d], [square.sqrt(), ratio(area_square, square).sqrt(), ratio(volume, area_square.sqrt())])
}

/// The triangles around points, four of which make a tetrahedron.
pub fn quickhull(points: &[DVec3], [a, b, c, d]: [u32; 4]) -> Vec<Triangle> {
    let (a, b) = if height(points, [a, b, c], d) > 0.0 { (b, a) } else { (a, b) };
    let first = [([a, b, c], [1, 2, 3]), ([b, a, d], [0, 3, 2]), ([c, b, d], [0, 1, 3]), ([a, c, d], [0, 2, 1])];
    let grow = |(corners, neighbours)| Growing {
        triangle: Triangle { corners, neighbours },
        outside: Vec::new(),
        removed: false,
    };
    let mut all: Vec<Growing> = first.into_iter().map(grow).collect();
    claim(points, &mut all, 0..points.len() as u32);

    // For each corner of the rim, the new triangle whose base starts there.
    let mut starting_at = vec![0; points.len()];
    let (mut seen, mut orphans) = (Vec::new(), Vec::new());
    let mut next = 0;
    while next < all.len() {
        let Growing { triangle, outside, .. } = &all[next];
        if !outside.is_empty() {
            let (eye, _) = best(outside.iter().copied(), |index| height(points, triangle.corners, index));
            let first_new = all.len();
            all[next].removed = true;
            seen.push(next);
            while let Some(index) = seen.pop() {
                orphans.append(&mut std::mem::take(&mut all[index].outside));
                let Triangle { corners, neighbours } = all[index].triangle;
                for edge in 0..3 {
                    let new = all.len() as u32;
                    let beyond = &mut all[neighbours[edge] as usize];
                    if beyond.removed {
                        continue;
                    }
                    if height(points, beyond.triangle.corners, eye) > 0.0 {
                        beyond.removed = true;
                        seen.push(neighbours[edge] as usize);
                        continue;
                    }
                    let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
                    for back in (0..3).filter(|back| beyond.triangle.corners[*back] == to) {
                        beyond.triangle.neighbours[back] = new;
                    }
                    starting_at[from as usize] = new;
                    all.push(grow(([from, to, eye], [neighbours[edge], 0, 0])));
                }
            }
            for index in first_new..all.len() {
                let following = starting_at[all[index].triangle.corners[1] as usize];
                all[index].triangle.neighbours[1] = following;
                all[following as usize].triangle.neighbours[2] = index as u32;
            }
            claim(points, &mut all[first_new..], orphans.drain(..).filter(|point| *point != eye));
        }
        next += 1;
    }
    compact(all)
}

/// Gives each point to the first triangle that it is above, and forgets those that are above none.
fn claim(points: &[DVec3], triangles: &mut [Growing], unclaimed: impl Iterator<Item = u32>) {
    for point in unclaimed {
        if let Some(below) = triangles.iter_mut().find(|below| height(points, below.triangle.corners, point) > 0.0) {
            below.outside.push(point);
        }
    }
}

fn compact(all: Vec<Growing>) -> Vec<Triangle> {
    let mut renumbered = Vec::with_capacity(all.len());
    all.iter().fold(0, |count, growing| {
        renumbered.push(count);
        count + u32::from(!growing.removed)
    });
    let kept = all.into_iter().filter(|growing| !growing.removed).map(|growing| growing.triangle);
    kept.map(|triangle| Triangle { neighbours: triangle.neighbours.map(|old| renumbered[old as usize]), ..triangle })
        .collect()
}
