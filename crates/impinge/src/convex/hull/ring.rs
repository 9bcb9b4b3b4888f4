//! The convex hull of points in a plane, by Andrew's monotone chain and exact turns.

use robust::{Coord, orient2d};

use super::FEW;
use crate::convex::{DVec3, larger, largest_axis, smaller};

/// A point in the plane, and its index.
type Flat = (Coord<f64>, u32);

/// The corners of the hull of some of the points, anticlockwise around `normal`, with none on a straight side.
pub fn ring(points: &[DVec3], chosen: impl Iterator<Item = u32>, normal: DVec3) -> Vec<u32> {
    // Dropping a coordinate is the one projection that does not round.
    let dropped = largest_axis(normal.abs());
    let (x, y) = ((dropped + 1) % 3, (dropped + 2) % 3);
    let mut flat: Vec<Flat> =
        chosen.map(|at| (Coord { x: points[at as usize][x], y: points[at as usize][y] }, at)).collect();
    if flat.len() > FEW {
        drop_middle(&mut flat);
    }
    flat.sort_unstable_by(|(a, _), (b, _)| a.x.total_cmp(&b.x).then_with(|| a.y.total_cmp(&b.y)));
    let mut ring: Vec<Flat> = Vec::with_capacity(flat.len() + 1);
    for _ in 0..2 {
        let start = ring.len();
        for &next in &flat {
            while let [.., a, b] = ring[start..]
                && orient2d(a.0, b.0, next.0) <= 0.0
            {
                ring.pop();
            }
            ring.push(next);
        }
        ring.pop();
        flat.reverse();
    }
    if normal[dropped] < 0.0 {
        ring.reverse();
    }
    ring.iter().map(|corner| corner.1).collect()
}

/// Drops the points in the box between those that are furthest along the diagonals, which are mostly nearly all.
fn drop_middle(flat: &mut Vec<Flat>) {
    let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let score = |point: Coord<f64>| point.x * x + point.y * y;
        flat.iter().fold(flat[0].0, |best, (next, _)| if score(*next) > score(best) { *next } else { best })
    });
    let (left, right, bottom, top) = (larger(a.x, d.x), smaller(b.x, c.x), larger(a.y, b.y), smaller(c.y, d.y));
    flat.retain(|(at, _)| (at.x <= left) | (at.x >= right) | (at.y <= bottom) | (at.y >= top));
}
