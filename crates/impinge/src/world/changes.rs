//! Changing colliders. Each call checks all of its input before it changes anything.

use glam::{Quat, Vec2, Vec3};

use super::store::{Class, Extras, NOBODY};
use super::{Collider, ColliderId, Dim, World, room};
use crate::d3::MeshData;
use crate::pose::{IntoRotation, Pose};
use crate::shape::Shape;
use crate::space::{D2, D3, Rotor, Space, Vector};
use crate::{Error, Layer, Result, limits};

/// Where a collider is teleported to: a position, which keeps its rotation, or a pose.
pub trait Destination<D: Space> {
    #[doc(hidden)]
    fn split(self) -> (D::Vector, Option<D::Rotation>);
}

impl<D: Space> Destination<D> for Pose<D> {
    fn split(self) -> (D::Vector, Option<D::Rotation>) {
        (self.position, Some(self.rotation))
    }
}

impl<V: Into<Vec2>> Destination<D2> for V {
    fn split(self) -> (Vec2, Option<f32>) {
        (self.into(), None)
    }
}

impl<V: Into<Vec3>> Destination<D3> for V {
    fn split(self) -> (Vec3, Option<Quat>) {
        (self.into(), None)
    }
}

/// A batch of moves, held while the rest of it is checked.
#[derive(Debug)]
pub struct Staged<D: Space> {
    pub moves: Vec<(u32, D::Vector)>,
    /// One a move, or none.
    rotors: Vec<Rotor>,
}

impl<D: Space> Default for Staged<D> {
    fn default() -> Self {
        Self { moves: Vec::new(), rotors: Vec::new() }
    }
}

impl<D: Dim> World<D> {
    /// Moves a collider. Giving it the position that it has costs next to nothing, and lets it rest.
    #[inline]
    pub fn set_position(&mut self, id: ColliderId, position: impl Into<D::Vector>) -> Result<()> {
        let (slot, position) = (self.store.slot_of(id)?, limits::coordinates("position", position.into())?);
        self.move_to(slot, position);
        Ok(())
    }

    /// Moves many colliders, or on an error none.
    pub fn set_positions(&mut self, moves: impl IntoIterator<Item = (ColliderId, impl Into<D::Vector>)>) -> Result<()> {
        self.stage(moves, |position, _| Ok(position.into()))
    }

    /// Turns a collider.
    #[inline]
    pub fn set_rotation(&mut self, id: ColliderId, rotation: impl IntoRotation<D>) -> Result<()> {
        let position = self.store.position(self.store.slot_of(id)?);
        self.set_pose(id, Pose { position, rotation: rotation.into_rotation() })
    }

    /// Moves and turns a collider.
    #[inline]
    pub fn set_pose(&mut self, id: ColliderId, pose: impl Into<Pose<D>>) -> Result<()> {
        let pose = pose.into();
        let (slot, position) = (self.store.slot_of(id)?, limits::coordinates("position", pose.position)?);
        D::place(self, slot, position, D::rotor(pose.rotation)?);
        Ok(())
    }

    /// Moves and turns many colliders, or on an error none.
    pub fn set_poses(&mut self, moves: impl IntoIterator<Item = (ColliderId, impl Into<Pose<D>>)>) -> Result<()> {
        self.stage(moves, |pose, rotors| {
            let pose = pose.into();
            rotors.push(D::rotor(pose.rotation)?);
            Ok(pose.position)
        })
    }

    #[inline]
    fn stage<T>(
        &mut self,
        moves: impl IntoIterator<Item = (ColliderId, T)>,
        position_of: impl Fn(T, &mut Vec<Rotor>) -> Result<D::Vector>,
    ) -> Result<()> {
        let (Staged { moves: list, rotors }, moves) = (&mut self.staged.0, moves.into_iter());
        list.clear();
        rotors.clear();
        room::make_room(list, moves.size_hint().0.min(self.store.len));
        let tags = &self.store.tags[..];
        let mut check = |id: ColliderId, place| {
            let position = position_of(place, rotors)?;
            // A quick look, which nearly all pass.
            let is_near = position.abs().fold(|a, b| a + b) < limits::MAX_COORDINATE;
            let position = if is_near { position } else { limits::coordinates("position", position)? };
            if id.is_among(tags) { Ok((id.index() as u32, position)) } else { Err(Error::StaleId(id)) }
        };
        // A loop that cannot end early need not ask whether the list is full.
        let mut fault = None;
        list.extend(moves.map(|(id, place)| {
            check(id, place).unwrap_or_else(|error| {
                fault.get_or_insert(error);
                (NOBODY, D::Vector::ZERO)
            })
        }));
        fault.map_or(Ok(()), Err)?;
        D::apply_staged(self);
        Ok(())
    }

    pub(super) fn apply_staged(&mut self) {
        self.move_staged();
        for index in 0..self.staged.0.rotors.len() {
            self.turn_to(self.staged.0.moves[index].0 as usize, self.staged.0.rotors[index]);
        }
    }

    pub(super) fn place(&mut self, slot: usize, position: D::Vector, rotor: Rotor) {
        self.move_to(slot, position);
        self.turn_to(slot, rotor);
    }

    /// Puts a collider at a position or a pose with no path between: it does not sweep, and neither carries nor
    /// pushes a character.
    pub fn teleport(&mut self, id: ColliderId, destination: impl Destination<D>) -> Result<()> {
        let (slot, (position, rotation)) = (self.store.slot_of(id)?, destination.split());
        let rotor = rotation.map_or(Ok(self.store.solids[slot].rotor), D::rotor)?;
        D::jump(self, slot, limits::coordinates("position", position)?, rotor);
        Ok(())
    }

    pub(super) fn jump(&mut self, slot: usize, position: D::Vector, rotor: Rotor) {
        self.withdraw(slot);
        self.place(slot, position, rotor);
        self.store.bodies[slot].jumps = self.store.bodies[slot].jumps.wrapping_add(1);
        self.appear(slot);
    }

    /// Gives a collider another shape.
    pub fn set_shape(&mut self, id: ColliderId, shape: Shape<D>) -> Result<()> {
        self.refashion(id, |collider| collider.shape = shape)
    }

    /// Gives a collider another scale.
    pub fn set_scale(&mut self, id: ColliderId, scale: impl Into<D::Vector>) -> Result<()> {
        self.refashion(id, |collider| collider.scale = scale.into())
    }

    /// Gives a collider another offset.
    pub fn set_offset(&mut self, id: ColliderId, offset: impl Into<Pose<D>>) -> Result<()> {
        self.refashion(id, |collider| collider.offset = offset.into())
    }

    /// Gives a collider another owner, or none. Its pairs with that owner's colliders end as if they had parted.
    pub fn set_owner(&mut self, id: ColliderId, owner: Option<u64>) -> Result<()> {
        self.refashion(id, |collider| collider.owner = owner)
    }

    /// Says whether a collider is a trigger.
    pub fn set_trigger(&mut self, id: ColliderId, is_trigger: bool) -> Result<()> {
        let slot = self.store.slot_of(id)?;
        self.store.classes[slot].set(Class::TRIGGER, is_trigger);
        Ok(())
    }

    /// Changes a collider's shape or [`Extras`].
    fn refashion(&mut self, id: ColliderId, change: impl FnOnce(&mut Collider<D>)) -> Result<()> {
        let slot = self.store.slot_of(id)?;
        let mut collider = self.store.collider(slot);
        change(&mut collider);
        D::reshape(self, slot, collider)
    }

    pub(super) fn reshape(&mut self, slot: usize, collider: Collider<D>) -> Result<()> {
        let extras = Extras::of(&collider)?;
        self.store.bodies[slot].shape = collider.shape;
        self.store.set_extras(slot, extras);
        self.touch(slot);
        Ok(())
    }

    /// Moves a collider to another layer.
    pub fn set_layer(&mut self, id: ColliderId, layer: Layer) -> Result<()> {
        let slot = self.store.slot_of(id)?;
        if layer != self.store.classes[slot].layer {
            self.store.remember(slot);
            self.withdraw(slot);
            self.store.classes[slot].layer = layer;
            self.enlist(slot);
        }
        Ok(())
    }

    /// Gives a collider other user data.
    pub fn set_user_data(&mut self, id: ColliderId, user_data: u64) -> Result<()> {
        let slot = self.store.slot_of(id)?;
        self.store.remember(slot);
        self.store.tags[slot].user_data = user_data;
        Ok(())
    }

    /// Enables or disables a collider. It keeps its id, and can be changed either way.
    pub fn set_enabled(&mut self, id: ColliderId, is_enabled: bool) -> Result<()> {
        let slot = self.store.slot_of(id)?;
        if is_enabled == self.store.classes[slot].has(Class::DISABLED) {
            self.withdraw(slot);
            self.store.classes[slot].set(Class::DISABLED, !is_enabled);
            self.appear(slot);
        }
        Ok(())
    }

    /// Makes the point `origin` the new origin, by subtracting it from every position. Nothing sweeps for it.
    pub fn shift_origin(&mut self, origin: impl Into<D::Vector>) -> Result<()> {
        let origin = limits::coordinates("the new origin", origin.into())?;
        for slot in self.store.living() {
            limits::coordinates("a shifted position", self.store.position(slot) - origin)?;
            limits::coordinates("a shifted position", self.store.previous_position(slot) - origin)?;
        }
        for leap in self.leaps.all() {
            limits::coordinates("a shifted position", leap.position - origin)?;
        }
        for slot in 0..self.store.tags.len() {
            if self.store.is_alive(slot) {
                // Rounding can part a pair or make one, so all wake.
                self.touch(slot);
                for column in [&mut self.store.positions, &mut self.store.previous] {
                    column[slot] -= origin;
                }
            }
        }
        self.leaps.shift_origin(origin);
        (0..D::AXES).for_each(|axis| self.origin[axis] += f64::from(origin[axis]));
        Ok(())
    }

    /// How far the origin has been shifted since the world was as `earlier` is.
    pub(crate) fn origin_since(&self, earlier: D::Axes<f64>) -> D::Vector {
        D::Vector::from_fn(|axis| (self.origin[axis] - earlier[axis]) as f32)
    }
}

impl World<D2> {
    /// Fills or clears one tile of a collider whose shape is [`tiles`](Shape::tiles). Other colliders and snapshots
    /// that share the shape keep the tile as it was.
    pub fn set_tile(&mut self, id: ColliderId, cell: [u32; 2], solid: bool) -> Result<()> {
        let slot = self.store.slot_of(id)?;
        self.store.bodies[slot].shape.set_tile(cell, solid)?;
        self.touch(slot);
        Ok(())
    }
}

impl World<D3> {
    /// Gives a mesh collider new vertices, as [`Shape::refit`] does. Unlike a refit of a clone and `set_shape`, it
    /// copies the mesh only if another collider or a snapshot shares it.
    pub fn refit(&mut self, id: ColliderId, data: &MeshData) -> Result<()> {
        let slot = self.store.slot_of(id)?;
        if self.store.classes[slot].has(Class::FITTED) {
            let (bounds, scale) = (data.bounds(), self.store.placed(slot).frame.scale);
            limits::coordinates("the scaled shape's reach", bounds.min.abs().max(bounds.max.abs()) * scale)?;
        }
        self.store.bodies[slot].shape.refit(data)?;
        self.store.measure(slot);
        self.touch(slot);
        Ok(())
    }
}
