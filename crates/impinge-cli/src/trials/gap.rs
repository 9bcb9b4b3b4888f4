//! Where on its route the player gets out.

use impinge::d3::{ShapeHit, Vec3};

use super::arena::SCENERY;
use super::{Arena, Stage};
use crate::failure::Result;

/// The widest opening that counts as one, in the player's heights.
const WIDEST: f32 = 10.0;

pub struct Gap {
    /// How the player passes it, in words.
    pub how: &'static str,
    /// Of the player's centre.
    pub centre: Vec3,
    /// The model's parts beside it.
    pub parts: Vec<u32>,
}

impl Gap {
    /// The hole that it falls into; or else the later of the last narrows and the last jump; or else the route's end.
    pub fn find(arena: &Arena, route: &[Stage]) -> Result<Self> {
        let (player, last) = (&arena.player, &route[route.len() - 1].path);
        let end = last[last.len() - 1];
        let gap = |how, centre, hits: &[ShapeHit]| {
            let mut parts: Vec<u32> = hits.iter().filter_map(|hit| arena.part_of(hit)).collect();
            parts.dedup();
            Self { how, centre, parts }
        };
        let nearest = |point| arena.world.closest_point(point, f32::INFINITY, SCENERY);
        let jump = route.iter().rposition(|stage| stage.is_jump);
        if arena.is_over_model(end, 0.0) && jump != Some(route.len() - 1) {
            return Ok(gap("falls out", last[0], nearest(last[0] - player.half())?.as_slice()));
        }
        let narrows = last_narrows(arena, &route[jump.map_or(0, |jump| jump + 1)..])?;
        let hurdle = jump.map(|jump| highest_below(arena, &route[jump].path)).transpose()?.flatten();
        // Narrows where the jump lands are only the sides of what it went over.
        let is_apart = |at: Vec3| hurdle.is_none_or(|(over, _)| at.distance(over) > player.height);
        Ok(match (narrows.filter(|(centre, _)| is_apart(*centre)), hurdle) {
            (Some((centre, sides)), _) => gap("walks out", centre, &sides),
            (None, Some((centre, below))) => gap("jumps out", centre, &[below]),
            (None, None) => gap("walks off", end, nearest(end)?.as_slice()),
        })
    }
}

/// Goes back along the route to where it has something on both sides, and on while that does not open up again.
fn last_narrows(arena: &Arena, route: &[Stage]) -> Result<Option<(Vec3, [ShapeHit; 2])>> {
    let (player, mut narrowest) = (&arena.player, None::<(f32, Vec3, [ShapeHit; 2])>);
    for pair in route.iter().flat_map(|stage| stage.path.windows(2)).rev() {
        let Some(aside) = player.up.cross(pair[1] - pair[0]).try_normalize() else { continue };
        let side = |sign: f32| arena.cast(pair[1], aside * (sign * WIDEST * player.height));
        let is_wall = |hit: &ShapeHit| hit.normal.dot(player.up) < player.character.max_slope.cos();
        let sides = side(1.0)?.filter(is_wall).zip(side(-1.0)?.filter(is_wall));
        let width = sides.map_or(f32::INFINITY, |(left, right)| left.distance + right.distance);
        match (narrowest, sides) {
            (Some((least, ..)), _) if width > least + 2.0 * player.height => break,
            (Some((least, ..)), _) if width >= least => {}
            (_, sides) => narrowest = sides.map(|sides| (width, pair[1], sides.into())),
        }
    }
    Ok(narrowest.map(|(_, centre, sides)| (centre, sides)))
}

/// The highest part of the model that a jump passes over.
fn highest_below(arena: &Arena, path: &[Vec3]) -> Result<Option<(Vec3, ShapeHit)>> {
    let (up, mut below) = (arena.player.up, Vec::new());
    for &centre in path {
        let hit = arena.cast(centre, up * (arena.bottom - centre.dot(up)))?;
        below.extend(hit.filter(|hit| arena.part_of(hit).is_some()).map(|hit| (centre, hit)));
    }
    Ok(below.into_iter().max_by(|a, b| a.1.point.dot(up).total_cmp(&b.1.point.dot(up))))
}
