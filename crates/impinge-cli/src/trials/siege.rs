//! Players who walk at a model from all sides.

use impinge::d3::{MeshData, Vec3};
use indicatif::ProgressBar;

use super::Arena;
use super::crossing::{Triangle, crosses};
use crate::failure::Result;

/// How far before the model a walker starts, and how far it goes in all, at most, in its own heights.
const RUN_UP: f32 = 8.0;
const LONGEST_WALK: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// A part blocked it, and it was still against the model at the end.
    Held,
    /// A part blocked it, and it slid along to an end or an opening.
    SlidOff,
    /// It met nothing but openings and low steps.
    Unhindered,
    /// Its centre crossed a triangle.
    GotThrough,
}

pub struct Walk {
    /// Of its centre.
    pub path: Vec<Vec3>,
    pub fate: Fate,
    /// The first part that blocked it.
    pub stopped_by: Option<u32>,
}

/// Sends each walker from a ring around the model straight at a point of its surface. The arena needs a floor.
pub fn besiege(arena: &mut Arena, model: &MeshData, walkers: u32, progress: &ProgressBar) -> Result<Vec<Walk>> {
    const GOLDEN: f32 = 0.618_034;
    let triangles: Vec<Triangle> = model.triangles().map(|corners| corners.map(Vec3::from)).collect();
    let (targets, player) = (targets(arena, &triangles, walkers), &arena.player);
    let ring = player.level(arena.bounds.size()).length() * 0.5 + player.height;
    let middle =
        player.level(arena.bounds.centre()) + player.up * (arena.bottom + 0.01 * player.height) + player.half();
    let walks = targets.into_iter().enumerate().map(|(walker, target)| {
        let outward = arena.player.heading((walker as f32 * GOLDEN).fract());
        let start = middle + outward * ring;
        let heading = arena.player.level(target - start).normalize_or(-outward);
        let mut walk = walk(arena, start, heading, -2.0 * ring * heading.dot(outward))?;
        if crosses(&walk.path, &triangles) {
            walk.fate = Fate::GotThrough;
        }
        progress.inc(1);
        Ok(walk)
    });
    walks.collect()
}

/// Points spread evenly over the area that faces a walker.
fn targets(arena: &Arena, triangles: &[Triangle], count: u32) -> Vec<Vec3> {
    let player = &arena.player;
    let mut total = 0.0;
    let weight = |[a, b, c]: &Triangle| {
        let (normal, is_in_reach) =
            ((*b - *a).cross(*c - *a), a.min(*b).min(*c).dot(player.up) < arena.bottom + player.height);
        total += f64::from(if is_in_reach { player.level(normal).length() } else { 0.0 } + 1e-3 * normal.length());
        total
    };
    let sums: Vec<f64> = triangles.iter().map(weight).collect();
    let target = |walker: u32| {
        let share = (f64::from(walker) + 0.5) / f64::from(count);
        let [a, b, c] = triangles[sums.partition_point(|sum| *sum < share * total).min(triangles.len() - 1)];
        let [across, along] = [0.754_878, 0.569_84].map(|stride: f32| ((walker as f32 + 0.5) * stride).fract());
        a.lerp(b.lerp(c, across), along.sqrt())
    };
    (0..count).map(target).collect()
}

fn walk(arena: &mut Arena, start: Vec3, heading: Vec3, distance: f32) -> Result<Walk> {
    let (height, pace) = (arena.player.height, 0.25 * arena.player.radius);
    let skipped = arena.cast(start, heading * distance)?.map_or(0.0, |hit| (hit.distance - RUN_UP * height).max(0.0));
    let mut runner = arena.runner(start + heading * skipped);
    let (mut path, mut stopped_by, mut is_blocked) = (vec![runner.centre], None, false);
    let end = (distance - skipped).min(LONGEST_WALK * height);
    for _ in 0..(3.0 * end / pace) as usize {
        let (before, moved) = (runner.centre, arena.advance(&mut runner, heading * pace, 1.0 / 60.0)?);
        is_blocked = moved.wall;
        if is_blocked && stopped_by.is_none() {
            let walls = moved.hits().iter().filter(|hit| hit.normal.dot(heading) < 0.0);
            let steepest = walls.min_by(|a, b| a.normal.dot(arena.player.up).total_cmp(&b.normal.dot(arena.player.up)));
            stopped_by = steepest.and_then(|hit| arena.part_of(hit));
        }
        path.push(runner.centre);
        if (is_blocked && runner.centre == before) || (runner.centre - path[0]).dot(heading) >= end {
            break;
        }
    }
    let fate = match stopped_by {
        None => Fate::Unhindered,
        Some(_) if is_blocked => Fate::Held,
        Some(_) => Fate::SlidOff,
    };
    Ok(Walk { path, fate, stopped_by })
}
