//! Everywhere that a player can get to, by walking and then by jumping.

use std::collections::{HashSet, VecDeque};

use impinge::d3::Vec3;
use indicatif::ProgressBar;

use super::Arena;
use super::arena::Runner;
use crate::console::rounded_point;
use crate::failure::{Failure, Result};

const HEADINGS: u8 = 8;
/// Away from walls and edges, it jumps from one place in so many each way.
const JUMP_SPACING: f32 = 3.0;
/// A walk that slides keeps on for this many cells, so that it can work its way into a tight gap.
const SLIDE: f32 = 3.0;
/// Far more than a walk, a jump or a fall takes.
const MOST_FRAMES: u32 = 20_000;

#[derive(Clone, Copy)]
pub struct Limits {
    /// The side of a cell. One place in each is explored.
    pub resolution: f32,
    pub jump: f32,
    pub speed: f32,
    pub places: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// It stops pushing where the ground ends, to fall into any hole.
    Walk,
    RunningJump,
    /// It pushes only from near the top of the jump, to get onto what is overhead.
    StandingJump,
}

#[derive(Clone, Copy)]
struct Action {
    heading: u8,
    style: Style,
    frames: u32,
}

struct Place {
    centre: Vec3,
    /// The place that it was first reached from, and how.
    from: Option<(u32, Action)>,
}

/// Where an action led.
struct Outcome {
    runner: Runner,
    action: Action,
    is_grounded: bool,
    /// Whether it met a wall or an edge.
    was_hindered: bool,
}

/// One action on the way out.
pub struct Stage {
    pub is_jump: bool,
    /// Of the centre, from start to end.
    pub path: Vec<Vec3>,
}

pub struct Exploration {
    /// The centres of all the places that it stood in.
    pub places: Vec<Vec3>,
    /// `None` if it is enclosed.
    pub route: Option<Vec<Stage>>,
}

struct Explorer<'a> {
    arena: &'a mut Arena,
    limits: Limits,
    places: Vec<Place>,
    cells: HashSet<[i64; 3]>,
    jump_cells: HashSet<[i64; 3]>,
    /// Places to walk from; and places to jump from, each with its headings as bits.
    walks: VecDeque<(u32, Runner)>,
    jumps: VecDeque<(u32, Runner, u8)>,
}

/// Walks wherever it can before any jump, so a route has no more jumps than it needs.
pub fn explore(arena: &mut Arena, feet: Vec3, limits: Limits, progress: &ProgressBar) -> Result<Exploration> {
    let (cells, jump_cells, walks, jumps) = Default::default();
    let mut explorer = Explorer { arena, limits, places: Vec::new(), cells, jump_cells, walks, jumps };
    let start = explorer.land(feet)?;
    explorer.add(start.clone(), None)?;
    let route = explorer.search(progress)?.map(|last| explorer.replay(start, last)).transpose()?;
    Ok(Exploration { places: explorer.places.iter().map(|place| place.centre).collect(), route })
}

impl Explorer<'_> {
    /// Short enough to cross a cell in two.
    fn frame_time(&self) -> f32 {
        (0.5 * self.limits.resolution / self.limits.speed).min(1.0 / 20.0)
    }

    fn cell(&self, centre: Vec3, cells: f32) -> [i64; 3] {
        (centre / (self.limits.resolution * cells)).floor().to_array().map(|cell| cell as i64)
    }

    fn is_out(&self, centre: Vec3) -> bool {
        self.is_below(centre) || self.is_beside(centre)
    }

    fn is_below(&self, centre: Vec3) -> bool {
        centre.dot(self.arena.player.up) < self.arena.bottom - self.arena.player.height
    }

    fn is_beside(&self, centre: Vec3) -> bool {
        !self.arena.is_over_model(centre, 0.5 * self.arena.player.radius)
    }

    /// Drops the player to the ground.
    fn land(&mut self, feet: Vec3) -> Result<Runner> {
        let refuse = |why: String| Err(Failure::new(format!("--from {}: {why}", rounded_point(feet))));
        if !self.arena.is_over_model(feet, 0.0) {
            let [min, max] = [self.arena.bounds.min, self.arena.bounds.max].map(rounded_point);
            return refuse(format!("it is outside the model, which reaches from {min} to {max}"));
        }
        let mut runner = self.arena.runner(feet + self.arena.player.half());
        for _ in 0..MOST_FRAMES {
            let moved = self.arena.advance(&mut runner, Vec3::ZERO, 1.0 / 20.0)?;
            if moved.crushed {
                return refuse("the player does not fit there".into());
            } else if self.is_beside(runner.centre) {
                return refuse("the player is pushed or slides out of the model from there".into());
            } else if self.is_below(runner.centre) {
                break;
            } else if moved.ground.is_some() {
                return Ok(runner);
            }
        }
        refuse("there is no ground below it (see --floor)".into())
    }

    fn add(&mut self, runner: Runner, from: Option<(u32, Action)>) -> Result<()> {
        if self.cells.insert(self.cell(runner.centre, 1.0)) {
            if self.places.len() >= self.limits.places {
                let limit = self.limits.places;
                return Err(Failure::new(format!(
                    "the player reaches over {limit} places (see --resolution and --max-places)"
                )));
            }
            self.places.push(Place { centre: runner.centre, from });
            self.walks.push_back((self.places.len() as u32 - 1, runner));
        }
        Ok(())
    }

    /// Returns the place and the action that lead out, if any do.
    fn search(&mut self, progress: &ProgressBar) -> Result<Option<(u32, Action)>> {
        let mut done = 0;
        loop {
            let (place, runner, headings, styles): (_, _, _, &[Style]) = match self.walks.pop_front() {
                Some((place, runner)) => (place, runner, u8::MAX, &[Style::Walk]),
                None => match self.jumps.pop_front() {
                    Some((place, runner, headings)) => {
                        (place, runner, headings, &[Style::RunningJump, Style::StandingJump])
                    }
                    None => return Ok(None),
                },
            };
            let mut hindered = 0;
            for heading in (0..HEADINGS).filter(|heading| headings >> heading & 1 == 1) {
                for &style in styles {
                    let outcome = self.act(runner.clone(), Action { heading, style, frames: MOST_FRAMES }, None)?;
                    if self.is_out(outcome.runner.centre) {
                        return Ok(Some((place, outcome.action)));
                    }
                    hindered |= u8::from(outcome.was_hindered) << heading;
                    if outcome.is_grounded {
                        self.add(outcome.runner, Some((place, outcome.action)))?;
                    }
                }
            }
            if styles == [Style::Walk] {
                let is_spaced = self.jump_cells.insert(self.cell(runner.centre, JUMP_SPACING));
                self.jumps.extend((is_spaced || hindered != 0).then_some((
                    place,
                    runner,
                    if is_spaced { u8::MAX } else { hindered },
                )));
            }
            done += 1;
            if done % 256 == 0 {
                progress.set_length(done + (self.walks.len() + self.jumps.len()) as u64);
                progress.set_position(done);
            }
        }
    }

    /// Carries an action out until it has led somewhere. With `path`, it records the centres and runs all its frames.
    fn act(&mut self, mut runner: Runner, action: Action, mut path: Option<&mut Vec<Vec3>>) -> Result<Outcome> {
        let (player, Limits { resolution, jump, speed, .. }) = (&self.arena.player, self.limits);
        let (start, time, takeoff) = (runner.centre, self.frame_time(), (2.0 * player.gravity() * jump).sqrt());
        let heading = player.heading(f32::from(action.heading) / f32::from(HEADINGS));
        runner.rise = if action.style == Style::Walk { 0.0 } else { takeoff };
        let (mut is_grounded, mut was_hindered, mut frames, mut stalls) = (true, false, 0, 0);
        while frames < action.frames && !self.is_out(runner.centre) {
            let pace = match action.style {
                Style::Walk if is_grounded => 0.51 * resolution,
                Style::RunningJump => speed * time,
                Style::StandingJump if runner.rise <= 0.3 * takeoff => speed * time,
                _ => 0.0,
            };
            let (before, moved) = (runner.centre, self.arena.advance(&mut runner, heading * pace, time)?);
            (is_grounded, frames) = (moved.ground.is_some(), frames + 1);
            was_hindered |= moved.wall || !is_grounded;
            stalls = if runner.centre.distance(before) < 1e-3 * resolution { stalls + 1 } else { 0 };
            if let Some(path) = &mut path {
                path.push(runner.centre);
                continue;
            }
            let cells = runner.centre.distance(start) / resolution;
            let is_new = || cells >= 0.5 && !self.cells.contains(&self.cell(runner.centre, 1.0));
            let has_arrived = match action.style {
                Style::Walk if was_hindered => stalls > 0 || cells >= SLIDE || frames as f32 >= 8.0 * SLIDE || is_new(),
                Style::Walk => cells >= 1.0,
                _ => runner.rise <= 0.0,
            };
            if (is_grounded && has_arrived) || stalls > 30 {
                break;
            }
        }
        Ok(Outcome { runner, action: Action { frames, ..action }, is_grounded, was_hindered })
    }

    /// Goes the whole way out again, in one run.
    fn replay(&mut self, mut runner: Runner, last: (u32, Action)) -> Result<Vec<Stage>> {
        let links: Vec<_> = std::iter::successors(Some(last), |(place, _)| self.places[*place as usize].from).collect();
        let stages = links.into_iter().rev().map(|(_, action)| {
            let mut path = vec![runner.centre];
            runner = self.act(runner.clone(), action, Some(&mut path))?.runner;
            Ok(Stage { is_jump: action.style != Style::Walk && self.limits.jump > 0.0, path })
        });
        stages.collect()
    }
}
