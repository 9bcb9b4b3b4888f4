//! The colliders of a world, in one array for each way that they are read.

use super::clock::Clock;
use super::column::Column;
use super::lazy::clone_by_field;
pub use super::records::*;
use super::{Collider, ColliderId, ColliderInfo, room};
use crate::frame::Frame;
use crate::pose::Pose;
use crate::shape::{Form, Geometry, Placed, Shape};
use crate::space::Vector;
use crate::{Error, Result, limits};

/// The slot that never holds a collider. It fills spare lanes.
pub const NOBODY: u32 = 0;
/// About how many colliders fit a core's cache.
pub const CACHED: usize = 16_384;

#[derive(Debug)]
pub struct Store<D: Geometry> {
    pub clock: Clock,
    pub positions: Column<D>,
    /// The position at the last update, if the collider has moved since.
    pub previous: Column<D>,
    /// Half the extents of the bounds, with [`PADDED`] and [`OFF_CENTRE`] in their signs.
    pub halves: Column<D>,
    /// From the position to the middle of the bounds. Only as long as the last slot that needs it.
    pub offsets: Column<D>,
    /// The slots that have been measured since an update last refitted the trees, unless there are too many to list.
    pub measured: Vec<u32>,
    pub has_measured_many: bool,
    pub tags: Vec<Tag>,
    pub classes: Vec<Class>,
    pub solids: Vec<Solid>,
    pub bodies: Vec<Body<D>>,
    /// Only as long as the last slot that needs it.
    extras: Vec<Extras<D>>,
    /// How the last update saw the colliders that have since been removed or relabelled. Their exits carry this.
    pub formers: Vec<ColliderInfo>,
    pub free: Vec<u32>,
    pub len: usize,
    /// How many colliders are swept.
    pub swept: usize,
    /// How many are [`Kind::Aligned`].
    aligned: usize,
}
clone_by_field!(Store<D: Geometry> { clock, positions, previous, halves, offsets, measured, has_measured_many, tags, classes, solids, bodies, extras, formers, free, len, swept, aligned });

impl<D: Geometry> Store<D> {
    pub fn new() -> Self {
        let mut store = Self {
            clock: Clock::new(),
            positions: Column::new(),
            previous: Column::new(),
            halves: Column::new(),
            offsets: Column::new(),
            measured: Vec::new(),
            has_measured_many: false,
            tags: Vec::new(),
            classes: Vec::new(),
            solids: Vec::new(),
            bodies: Vec::new(),
            extras: Vec::new(),
            formers: Vec::new(),
            free: Vec::new(),
            len: 0,
            swept: 0,
            aligned: 0,
        };
        store.add_slot();
        store
    }

    /// What an empty slot holds.
    fn no_shape() -> Shape<D> {
        Shape(Form::Ball { radius: 0.0 })
    }

    pub fn add_slot(&mut self) -> usize {
        let slot = self.tags.len();
        [&mut self.positions, &mut self.previous, &mut self.halves].into_iter().for_each(|column| column.reach(slot));
        room::push(&mut self.tags, Tag { generation: 0, stamp: self.clock.appeared(), user_data: 0 });
        room::push(&mut self.classes, Class::NONE);
        room::push(&mut self.solids, Solid { rotor: D::NO_ROTOR, core: [0.0; 4] });
        room::push(&mut self.bodies, Body { shape: Self::no_shape(), born: 0, jumps: 0, former: 0 });
        slot
    }

    pub fn insert(&mut self, collider: Collider<D>) -> Result<usize> {
        let (position, rotor) = (limits::coordinates("position", collider.position)?, D::rotor(collider.rotation)?);
        let extras = Extras::of(&collider)?;
        limits::count("colliders", self.len + 1, limits::MAX_COLLIDERS)?;

        let slot = self.free.pop().map_or_else(|| self.add_slot(), |slot| slot as usize);
        let (generation, stamp) = (self.tags[slot].generation + 1, self.clock.appeared());
        self.tags[slot] = Tag { generation, stamp, user_data: collider.user_data };
        self.positions[slot] = position;
        self.solids[slot].rotor = rotor;
        // A whole record would be put together on the stack, and stall on its way from there.
        let body = &mut self.bodies[slot];
        (body.shape, body.born, body.jumps, body.former) = (collider.shape, self.clock.frame, 0, 0);
        let class = &mut self.classes[slot];
        *class = Class { layer: collider.layer, ..Class::NONE };
        class.set(Class::SWEPT, collider.is_swept);
        class.set(Class::TRIGGER, collider.is_trigger);
        class.set(Class::DISABLED, !collider.is_enabled);
        self.len += 1;
        self.swept += usize::from(collider.is_swept);
        self.set_extras(slot, extras);
        Ok(slot)
    }

    pub fn remove(&mut self, slot: usize) -> Collider<D> {
        let shape = std::mem::replace(&mut self.bodies[slot].shape, Self::no_shape());
        let collider = self.describe(slot, shape);
        self.remember(slot);
        self.tags[slot].generation = self.tags[slot].generation.wrapping_add(1);
        if !self.classes[slot].has(Class::ALTERED) {
            self.release(slot);
        }
        self.set_kind(slot, Kind::Other);
        self.len -= 1;
        self.swept -= usize::from(collider.is_swept);
        collider
    }

    fn release(&mut self, slot: usize) {
        // A slot whose generations have run out is retired, so that no id ever comes back.
        if self.tags[slot].generation != 0 {
            self.free.push(slot as u32);
        }
    }

    /// Keeps the id, layer and user data that the last update saw, before they change.
    pub fn remember(&mut self, slot: usize) {
        if self.bodies[slot].born != self.clock.frame && !self.classes[slot].has(Class::ALTERED) {
            self.bodies[slot].former = self.formers.len() as u32;
            self.formers.push(self.info(slot));
            self.classes[slot].set(Class::ALTERED, true);
        }
    }

    /// Ends the frame. Every exit has been reported, so removed colliders' slots may be used again.
    pub fn finish_frame(&mut self) {
        while let Some(former) = self.formers.pop() {
            let slot = former.id.index();
            self.classes[slot].set(Class::ALTERED, false);
            if !self.is_alive(slot) {
                self.release(slot);
            }
        }
        self.clock.tick();
    }

    /// Makes sure that the next update looks at an active collider before it may rest.
    #[inline]
    pub fn keep_awake(&mut self, slot: usize) {
        let stamp = &mut self.tags[slot].stamp;
        if *stamp != self.clock.moved() && *stamp != self.clock.appeared() {
            *stamp = self.clock.nearly_idle();
        }
    }

    #[inline]
    pub fn slot(&self, id: ColliderId) -> Option<usize> {
        id.is_among(&self.tags).then_some(id.index())
    }

    #[inline]
    pub fn slot_of(&self, id: ColliderId) -> Result<usize> {
        match self.slot(id) {
            Some(slot) => Ok(slot),
            None => Err(Error::StaleId(id)),
        }
    }

    #[inline]
    pub fn is_alive(&self, slot: usize) -> bool {
        self.tags[slot].generation % 2 == 1
    }

    /// The slots that hold colliders, in the order of their ids.
    pub fn living(&self) -> impl Iterator<Item = usize> {
        (0..self.tags.len()).filter(|&slot| self.is_alive(slot))
    }

    #[inline]
    pub fn info(&self, slot: usize) -> ColliderInfo {
        let Tag { generation, user_data, .. } = self.tags[slot];
        ColliderInfo { id: ColliderId::new(slot, generation), layer: self.classes[slot].layer, user_data }
    }

    /// The collider as the last update saw it.
    #[inline]
    pub fn former_info(&self, slot: usize) -> ColliderInfo {
        let is_altered = self.classes[slot].has(Class::ALTERED);
        if is_altered { self.formers[self.bodies[slot].former as usize] } else { self.info(slot) }
    }

    /// Whether the colliders are too many for a core's cache, so that asking for them ahead of need pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.tags.len() > CACHED
    }

    /// Whether bounds alone say which colliders overlap, so that nothing else need be read of them.
    #[inline]
    pub fn is_all_bounds(&self) -> bool {
        self.aligned == self.len && !self.has_pair_rules()
    }

    /// Whether any collider may be swept or have an owner.
    #[inline]
    pub fn has_pair_rules(&self) -> bool {
        self.swept > 0 || !self.extras.is_empty()
    }

    #[inline]
    pub fn set_kind(&mut self, slot: usize, kind: Kind) {
        let before = std::mem::replace(&mut self.classes[slot].kind, kind);
        self.aligned = self.aligned + usize::from(kind == Kind::Aligned) - usize::from(before == Kind::Aligned);
    }

    #[inline]
    pub fn position(&self, slot: usize) -> D::Vector {
        self.positions[slot]
    }

    #[inline]
    pub fn pose(&self, slot: usize) -> Pose<D> {
        Pose { position: self.position(slot), rotation: D::rotation(self.solids[slot].rotor) }
    }

    /// Where it was at the last update, or where it has appeared since.
    #[inline]
    pub fn previous_position(&self, slot: usize) -> D::Vector {
        if self.tags[slot].stamp == self.clock.moved() { self.previous[slot] } else { self.position(slot) }
    }

    /// How far it has moved since the last update or, failing that, in the frame before.
    #[inline]
    pub fn latest_motion(&self, slot: usize) -> D::Vector {
        let is_recent = self.clock.is_recent(self.tags[slot].stamp);
        if is_recent { self.position(slot) - self.previous[slot] } else { D::Vector::ZERO }
    }

    #[inline]
    pub fn extras(&self, slot: usize) -> Extras<D> {
        if self.classes[slot].has(Class::EXTRAS) { self.extras[slot] } else { Extras::NONE }
    }

    pub fn set_extras(&mut self, slot: usize, extras: Extras<D>) {
        let class = &mut self.classes[slot];
        class.set(Class::OWNED, extras.owner.is_some());
        class.set(Class::ONE_WAY, extras.one_way.is_some());
        class.set(Class::FITTED, extras.is_fitted());
        if class.has(Class::EXTRAS) {
            room::lengthen(&mut self.extras, slot + 1, Extras::NONE);
            self.extras[slot] = extras;
        }
        self.measure(slot);
    }

    #[inline(always)]
    pub fn placed(&self, slot: usize) -> Placed<'_, D> {
        self.placed_at(slot, self.position(slot))
    }

    /// The collider as it would stand at another position.
    #[inline(always)]
    pub fn placed_at(&self, slot: usize, position: D::Vector) -> Placed<'_, D> {
        if self.classes[slot].has(Class::FITTED) {
            return self.fitted_at(slot, position);
        }
        Placed { shape: &self.bodies[slot].shape, frame: Frame::new(position, self.solids[slot].rotor) }
    }

    #[inline(never)]
    fn fitted_at(&self, slot: usize, position: D::Vector) -> Placed<'_, D> {
        let (object, extras) = (Frame::new(position, self.solids[slot].rotor), &self.extras[slot]);
        let frame = if extras.has_offset() {
            extras.fit().and_then(|fit| object.child(&fit)).expect("the scale was checked when it was set")
        } else {
            object.scaled(extras.scale)
        };
        Placed { shape: &self.bodies[slot].shape, frame }
    }

    pub fn collider(&self, slot: usize) -> Collider<D> {
        self.describe(slot, self.bodies[slot].shape.clone())
    }

    fn describe(&self, slot: usize, shape: Shape<D>) -> Collider<D> {
        let (class, extras, pose) = (self.classes[slot], self.extras(slot), self.pose(slot));
        Collider {
            shape,
            layer: class.layer,
            position: pose.position,
            rotation: pose.rotation,
            scale: extras.scale,
            offset: Pose { position: extras.offset, rotation: D::rotation(extras.offset_rotor) },
            user_data: self.tags[slot].user_data,
            owner: extras.owner,
            is_trigger: class.has(Class::TRIGGER),
            is_swept: class.has(Class::SWEPT),
            is_enabled: !class.has(Class::DISABLED),
            one_way: extras.one_way,
        }
    }
}
