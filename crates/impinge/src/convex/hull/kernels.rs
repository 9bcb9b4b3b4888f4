//! A hull's vertices and planes, sixteen at a time.

use glam::Vec3;

use crate::convex::DVec3;
use crate::convex::quick::Entry;
use crate::lanes::*;
use crate::space::{D3, Vector, most};
use crate::tolerance;

pub type Points = [Row; 3];

/// The points with `normal . point <= height`.
#[derive(Clone, Copy, Debug)]
pub struct Planes {
    normal: Points,
    height: Row,
}

/// Spare lanes repeat the first item, and so lose every tie.
fn row<T>(items: &[T], number: impl Fn(&T) -> f64) -> Row {
    Row(std::array::from_fn(|lane| number(items.get(lane).unwrap_or(&items[0])) as f32))
}

pub fn pack_points(points: &[DVec3]) -> Vec<Points> {
    points.chunks(LANES).map(|points| [0, 1, 2].map(|axis| row(points, |point| point[axis]))).collect()
}

pub fn pack_planes(planes: &[(DVec3, f64)]) -> Vec<Planes> {
    let pack = |planes: &[(DVec3, f64)]| Planes {
        normal: [0, 1, 2].map(|axis| row(planes, |plane| plane.0[axis])),
        height: row(planes, |plane| plane.1),
    };
    planes.chunks(LANES).map(pack).collect()
}

#[inline(always)]
pub fn plane(blocks: &[Planes], index: usize) -> (Vec3, f32) {
    let (Planes { normal: [x, y, z], height }, lane) = (&blocks[index / LANES], index % LANES);
    (Vec3::new(x.0[lane], y.0[lane], z.0[lane]), height.0[lane])
}

/// The highest score in each lane so far, and the block that it came from.
struct Highest<S: Simd> {
    score: Floats<S>,
    block: Floats<S>,
}

impl<S: Simd> Highest<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { score: Floats::splat(simd, f32::NEG_INFINITY), block: Floats::splat(simd, 0.0) }
    }

    #[inline(always)]
    fn offer(&mut self, simd: S, block: usize, score: Floats<S>) {
        let higher = score.simd_gt(self.score);
        self.block = higher.select(Floats::splat(simd, block as i32 as f32), self.block);
        self.score = higher.select(score, self.score);
    }

    /// The winner's index and score.
    #[inline(always)]
    fn winner(&self) -> (usize, f32) {
        let lane = self.score.simd_eq(self.score.reduce_max()).to_bitmask().trailing_zeros() as usize % LANES;
        (self.block[lane] as i32 as usize * LANES + lane, self.score[lane])
    }
}

/// The index of a point that is furthest along a direction.
#[inline(always)]
pub fn furthest<S: Simd>(simd: S, blocks: &[Points], direction: Vec3) -> usize {
    let (direction, mut highest) = (Wide::<S, D3>::splat(simd, direction), Highest::new(simd));
    // Most hulls are small, and every step of a search waits for this answer.
    if let [only] = blocks {
        let heights = Wide::load(simd, only).dot(direction);
        return heights.simd_eq(heights.reduce_max()).to_bitmask().trailing_zeros() as usize % LANES;
    } else if let [first, second] = blocks {
        let (low, high) = (Wide::load(simd, first).dot(direction), Wide::load(simd, second).dot(direction));
        let top = low.most(high).reduce_max();
        return (low.simd_eq(top).to_bitmask() | high.simd_eq(top).to_bitmask() << LANES).trailing_zeros() as usize
            % (2 * LANES);
    }
    for (block, points) in blocks.iter().enumerate() {
        highest.offer(simd, block, Wide::load(simd, points).dot(direction));
    }
    highest.winner().0
}

#[inline(always)]
pub fn entry<S: Simd>(simd: S, blocks: &[Planes], from: Vec3, direction: Vec3, size: f32) -> Entry<Vec3> {
    let (start, heading) = (Wide::<S, D3>::splat(simd, from), Wide::<S, D3>::splat(simd, direction));
    let (never, always) = (Floats::splat(simd, f32::NEG_INFINITY), Floats::splat(simd, f32::INFINITY));
    let (mut enter, mut leave, mut least_below) = (Highest::new(simd), always, always);
    for (block, planes) in blocks.iter().enumerate() {
        let normal = Wide::load(simd, &planes.normal);
        let (below, rising) = (planes.height.load(simd) - normal.dot(start), normal.dot(heading));
        let (crossing, level) = (below / rising, rising.simd_eq(0.0));
        enter.offer(simd, block, rising.simd_lt(0.0).select(crossing, never));
        let never_in = level & below.simd_lt(0.0);
        leave = leave.least(rising.simd_gt(0.0).select(crossing, never_in.select(never, always)));
        least_below = least_below.least(below);
    }
    let (plane, distance) = enter.winner();

    let [x, y, z] = &blocks[plane / LANES].normal;
    let normal = Vec3::new(x.0[plane % LANES], y.0[plane % LANES], z.0[plane % LANES]);
    // Rounding must not let a ray through a hull that has no thickness.
    let closing = most(-Vector::dot(normal, direction), 1e-3 * Vector::max_element(direction.abs()));
    let slack = tolerance::BOUNDS_SLACK * (size + Vector::max_element(from.abs()));
    let meets = (distance - leave.reduce_min()) * closing <= slack;
    Entry { meets, distance, normal, starts_inside: least_below.reduce_min() > 0.0 }
}

/// How far a point is above the plane that it is furthest above.
#[inline(always)]
pub fn height<S: Simd>(simd: S, blocks: &[Planes], point: Vec3) -> f32 {
    let (point, mut highest) = (Wide::<S, D3>::splat(simd, point), Floats::splat(simd, f32::NEG_INFINITY));
    for planes in blocks {
        highest = highest.most(Wide::load(simd, &planes.normal).dot(point) - planes.height.load(simd));
    }
    highest.reduce_max()
}
