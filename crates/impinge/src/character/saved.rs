//! A character as it is saved: its settings, and what it remembers of its last move.

use serde::{Deserialize, Serialize};

use super::Character;
use super::memory::{Memory, Sighting};
use super::steps::Ledge;
use crate::pose::Pose;
use crate::query::Label;
use crate::saved::{Fault, require, versioned};
use crate::{ColliderId, Dim, LayerMask, limits};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Contents<D: Dim> {
    up: D::Vector,
    blocked_by: LayerMask,
    max_slope: f32,
    step_height: Option<f32>,
    snap_distance: Option<f32>,
    skin: Option<f32>,
    is_floating: bool,
    drops_through: bool,
    last_move: Option<LastMove<D>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct LastMove<D: Dim> {
    own: Seen<D>,
    ground: Option<Seen<D>>,
    ledge: Option<Edge>,
    was_crushed: bool,
    was_at_step: bool,
    origin: [f64; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Seen<D: Dim> {
    id: ColliderId,
    teleports: u32,
    pose: Pose<D>,
}

#[derive(Serialize, Deserialize)]
struct Edge {
    slot: u32,
    part: Option<u32>,
    triangle: Option<u32>,
    cell: Option<[u32; 2]>,
    height: f64,
    normal: [f64; 3],
}

versioned!(Character<D: Dim>);

impl<D: Dim> Character<D> {
    fn save(&self) -> Result<Contents<D>, Fault> {
        self.check_settings()?;
        let Self { up, blocked_by, max_slope, step_height, snap_distance, skin, is_floating, memory, drops_through } =
            self.clone();
        let last_move = memory.map(LastMove::of);
        Ok(Contents {
            up,
            blocked_by,
            max_slope,
            step_height,
            snap_distance,
            skin,
            is_floating,
            drops_through,
            last_move,
        })
    }

    fn load(contents: Contents<D>) -> Result<Self, Fault> {
        let Contents {
            up,
            blocked_by,
            max_slope,
            step_height,
            snap_distance,
            skin,
            is_floating,
            drops_through,
            last_move,
        } = contents;
        let memory = last_move.map(LastMove::memory).transpose()?;
        let character =
            Self { up, blocked_by, max_slope, step_height, snap_distance, skin, is_floating, memory, drops_through };
        character.check_settings()?;
        Ok(character)
    }
}

impl<D: Dim> LastMove<D> {
    fn of(Memory { own, ground, ledge, was_crushed, was_at_step, origin }: Memory<D>) -> Self {
        let ledge = ledge.map(|Ledge { slot, label: Label { part, triangle, cell }, height, normal }| Edge {
            slot,
            part,
            triangle,
            cell,
            height,
            normal: normal.into(),
        });
        Self { own: Seen::of(own), ground: ground.map(Seen::of), ledge, was_crushed, was_at_step, origin }
    }

    fn memory(self) -> Result<Memory<D>, Fault> {
        let Self { own, ground, ledge, was_crushed, was_at_step, origin } = self;
        let ledge = ledge.map(|Edge { slot, part, triangle, cell, height, normal }| Ledge {
            slot,
            label: Label { part, triangle, cell },
            height,
            normal: normal.into(),
        });
        let is_sound = |ledge: Ledge| ledge.height.is_finite() && ledge.normal.is_normalized();
        require(ledge.is_none_or(is_sound), "a character's ledge needs a finite height and a unit normal")?;
        require(origin.iter().all(|shift| shift.is_finite()), "a character's origin is not finite")?;
        let ground = ground.map(Seen::sighting).transpose()?;
        Ok(Memory { own: own.sighting()?, ground, ledge, was_crushed, was_at_step, origin })
    }
}

impl<D: Dim> Seen<D> {
    fn of(Sighting { id, jumps, position, rotor }: Sighting<D>) -> Self {
        Self { id, teleports: jumps, pose: Pose { position, rotation: D::rotation(rotor) } }
    }

    fn sighting(self) -> Result<Sighting<D>, Fault> {
        let position = limits::coordinates("a remembered position", self.pose.position)?;
        Ok(Sighting { id: self.id, jumps: self.teleports, position, rotor: D::rotor(self.pose.rotation)? })
    }
}
