//! The convex hull of points in a plane, by Andrew's monotone chain and exact turns.

use robust::{Coord, orient2d};

use crate::convex::{DVec3, largest_axis};

/// The corners of the hull of some of the points, anticlockwise around `normal`, with none on a straight side.
pub fn ring(points: &[DVec3], mut chosen: Vec<u32>, normal: DVec3) -> Vec<u32> {
    // Dropping a coordinate is the one projection that does not round.
    let dropped = largest_axis(normal.abs());
    let flat = |index: u32| {
        let point = points[index as usize];
        Coord { x: point[(dropped + 1) % 3], y: point[(dropped + 2) % 3] }
    };
    chosen.sort_unstable_by(|a, b| {
        flat(*a).x.total_cmp(&flat(*b).x).then(flat(*a).y.total_cmp(&flat(*b).y)).then(a.cmp(b))
    });
    let mut ring = Vec::new();
    for _ in 0..2 {
        let start = ring.len();
        for &next in &chosen {
            while let [.., a, b] = ring[start..]
                && orient2d(flat(a), flat(b), flat(next)) <= 0.0
            {
                ring.pop();
            }
            ring.push(next);
        }
        ring.pop();
        chosen.reverse();
    }
    if normal[dropped] < 0.0 {
        ring.reverse();
    }
    ring
}
