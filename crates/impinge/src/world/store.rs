//! The colliders of a world, in one array for each way that they are read.

use super::clock::{Clock, Stamp};
use super::lazy::clone_by_field;
use super::{Collider, ColliderId, ColliderInfo};
use crate::frame::Frame;
use crate::pose::Pose;
use crate::shape::{Form, Geometry, Placed, Shape};
use crate::space::{Rotor, Space, Vector};
use crate::{Error, Layer, Result, limits};

/// The slot that never holds a collider. It fills spare lanes.
pub const NOBODY: u32 = 0;

/// All that a collider's bounds are made from. Each axis has four numbers, so that one load fetches them.
#[derive(Clone, Copy, Debug)]
pub struct Span<D: Space>(pub D::Axes<[f32; 4]>);

impl<D: Space> Span<D> {
    pub const POSITION: usize = 0;
    /// The position at the last update, if the collider has moved since.
    pub const PREVIOUS: usize = 1;
    /// From the position to the middle of the bounds.
    pub const OFFSET: usize = 2;
    /// Half the extents of the bounds. Negated if the bounds must be padded, as all but an aligned box's must.
    pub const HALF: usize = 3;

    #[inline]
    pub fn get(&self, field: usize) -> D::Vector {
        D::Vector::from_fn(|axis| self.0[axis][field])
    }

    #[inline]
    pub fn set(&mut self, field: usize, vector: D::Vector) {
        for axis in 0..D::AXES {
            self.0[axis][field] = vector[axis];
        }
    }
}

/// What setters and events read.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    /// Odd while the slot holds a collider.
    pub generation: u32,
    pub stamp: Stamp,
    pub user_data: u64,
}

/// Which test a collider's pairs take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A ball or a capsule.
    Round,
    /// An unrotated box: its bounds are its shape.
    Aligned,
    Box,
    Other,
}

/// What every candidate pair reads.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub layer: Layer,
    pub kind: Kind,
    pub flags: u8,
}

impl Class {
    pub const SWEPT: u8 = 1;
    pub const TRIGGER: u8 = 1 << 1;
    pub const DISABLED: u8 = 1 << 2;
    pub const OWNED: u8 = 1 << 3;
    pub const ONE_WAY: u8 = 1 << 4;
    /// It has a scale or an offset.
    pub const FITTED: u8 = 1 << 5;
    /// It has an entry in [`Store::formers`].
    pub const ALTERED: u8 = 1 << 6;
    /// Any of these means that it has an entry in [`Store::extras`].
    const EXTRAS: u8 = Self::OWNED | Self::ONE_WAY | Self::FITTED;

    #[inline]
    pub fn has(self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn set(&mut self, flag: u8, on: bool) {
        self.flags = if on { self.flags | flag } else { self.flags & !flag };
    }
}

/// What the wide pair tests read.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub rotor: Rotor,
    /// A rounded box's scaled half extents, and in the last place its radius.
    pub core: [f32; 4],
}

/// What is seldom read.
#[derive(Clone, Debug)]
pub struct Body<D: Geometry> {
    pub shape: Shape<D>,
    /// The frame in which it was inserted.
    pub born: u64,
    /// How many times it has been teleported.
    pub jumps: u32,
    /// Its place in [`Store::formers`].
    former: u32,
}

/// What most colliders do without.
#[derive(Clone, Copy, Debug)]
pub struct Extras<D: Space> {
    pub scale: D::Vector,
    pub offset: D::Vector,
    pub offset_rotor: Rotor,
    pub one_way: Option<D::Vector>,
    pub owner: Option<u64>,
}

impl<D: Space> Extras<D> {
    const NONE: Self =
        Self { scale: D::Vector::ONE, offset: D::Vector::ZERO, offset_rotor: D::NO_ROTOR, one_way: None, owner: None };

    /// Checks a user's collider.
    pub fn of(collider: &Collider<D>) -> Result<Self>
    where
        D: Geometry,
    {
        if let Some(normal) = collider.one_way {
            let longest = limits::coordinates("the one-way normal", normal)?.abs().max_element();
            limits::require(longest > 0.0, "the one-way normal", longest, "non-zero")?;
        }
        let extras = Self {
            scale: limits::scale(collider.scale)?,
            offset: limits::coordinates("offset", collider.offset.position)?,
            offset_rotor: D::rotor(collider.offset.rotation)?,
            one_way: collider.one_way,
            owner: collider.owner,
        };
        if extras.is_fitted() {
            let fit = extras.fit()?;
            limits::coordinates("the scaled offset", fit.origin)?;
            Placed { shape: &collider.shape, frame: fit }.check()?;
        }
        Ok(extras)
    }

    fn is_fitted(&self) -> bool {
        self.scale != D::Vector::ONE || self.offset != D::Vector::ZERO || self.offset_rotor != D::NO_ROTOR
    }

    /// The shape's frame within its object.
    fn fit(&self) -> Result<Frame<D>> {
        Frame::new(D::Vector::ZERO, D::NO_ROTOR).scaled(self.scale).child(&Frame::new(self.offset, self.offset_rotor))
    }
}

#[derive(Debug)]
pub struct Store<D: Geometry> {
    pub clock: Clock,
    pub spans: Vec<Span<D>>,
    pub tags: Vec<Tag>,
    pub classes: Vec<Class>,
    pub solids: Vec<Solid>,
    pub bodies: Vec<Body<D>>,
    /// Only as long as the last slot that needs it.
    extras: Vec<Extras<D>>,
    /// How the last update saw the colliders that have since been removed or relabelled. Their exits carry this.
    formers: Vec<ColliderInfo>,
    free: Vec<u32>,
    pub len: usize,
    /// How many colliders are swept.
    pub swept: usize,
}
clone_by_field!(Store<D: Geometry> { clock, spans, tags, classes, solids, bodies, extras, formers, free, len, swept });

impl<D: Geometry> Store<D> {
    pub fn new() -> Self {
        let mut store = Self {
            clock: Clock::new(),
            spans: Vec::new(),
            tags: Vec::new(),
            classes: Vec::new(),
            solids: Vec::new(),
            bodies: Vec::new(),
            extras: Vec::new(),
            formers: Vec::new(),
            free: Vec::new(),
            len: 0,
            swept: 0,
        };
        store.add_slot();
        store
    }

    /// What an empty slot holds.
    fn no_shape() -> Shape<D> {
        Shape(Form::Ball { radius: 0.0 })
    }

    fn add_slot(&mut self) -> usize {
        self.spans.push(Span(D::axes(|_| [0.0; 4])));
        self.tags.push(Tag { generation: 0, stamp: self.clock.appeared(), user_data: 0 });
        self.classes.push(Class { layer: Layer::new(0), kind: Kind::Other, flags: 0 });
        self.solids.push(Solid { rotor: D::NO_ROTOR, core: [0.0; 4] });
        self.bodies.push(Body { shape: Self::no_shape(), born: 0, jumps: 0, former: 0 });
        self.tags.len() - 1
    }

    pub fn insert(&mut self, collider: Collider<D>) -> Result<usize> {
        let (position, rotor) = (limits::coordinates("position", collider.position)?, D::rotor(collider.rotation)?);
        let extras = Extras::of(&collider)?;
        limits::count("colliders", self.len + 1, limits::MAX_COLLIDERS)?;

        let slot = self.free.pop().map_or_else(|| self.add_slot(), |slot| slot as usize);
        let (generation, stamp) = (self.tags[slot].generation + 1, self.clock.appeared());
        self.tags[slot] = Tag { generation, stamp, user_data: collider.user_data };
        self.spans[slot].set(Span::<D>::POSITION, position);
        self.solids[slot].rotor = rotor;
        self.bodies[slot] = Body { shape: collider.shape, born: self.clock.frame, jumps: 0, former: 0 };
        let class = &mut self.classes[slot];
        *class = Class { layer: collider.layer, kind: Kind::Other, flags: 0 };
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
        self.tags.get(id.index()).filter(|tag| tag.generation == id.generation()).map(|_| id.index())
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

    #[inline]
    pub fn position(&self, slot: usize) -> D::Vector {
        self.spans[slot].get(Span::<D>::POSITION)
    }

    #[inline]
    pub fn pose(&self, slot: usize) -> Pose<D> {
        Pose { position: self.position(slot), rotation: D::rotation(self.solids[slot].rotor) }
    }

    /// Where it was at the last update, or where it has appeared since.
    #[inline]
    pub fn previous_position(&self, slot: usize) -> D::Vector {
        let has_moved = self.tags[slot].stamp == self.clock.moved();
        self.spans[slot].get(if has_moved { Span::<D>::PREVIOUS } else { Span::<D>::POSITION })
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
            self.extras.resize(self.extras.len().max(slot + 1), Extras::NONE);
            self.extras[slot] = extras;
        }
        self.measure(slot);
    }

    #[inline]
    pub fn placed(&self, slot: usize) -> Placed<'_, D> {
        self.placed_at(slot, self.position(slot))
    }

    /// The collider as it would stand at another position.
    #[inline]
    pub fn placed_at(&self, slot: usize, position: D::Vector) -> Placed<'_, D> {
        let mut frame = Frame::new(position, self.solids[slot].rotor);
        if self.classes[slot].has(Class::FITTED) {
            let fit = self.extras[slot].fit().and_then(|fit| frame.child(&fit));
            frame = fit.expect("the scale was checked when it was set");
        }
        Placed { shape: &self.bodies[slot].shape, frame }
    }

    /// Derives the bounds and the kind, after a change of shape, rotation, scale or offset.
    pub fn measure(&mut self, slot: usize) {
        let placed = self.placed_at(slot, D::Vector::ZERO);
        let (middle, half) = placed.extent();
        let (offset, scale) = (placed.frame.origin + middle, placed.frame.scale);
        let core = placed.shape.rounded_box().filter(|_| self.extras(slot).offset_rotor == D::NO_ROTOR);
        let kind = match core {
            None => Kind::Other,
            Some(_) if !placed.shape.is_box() => Kind::Round,
            Some(_) if self.solids[slot].rotor == D::NO_ROTOR => Kind::Aligned,
            Some(_) => Kind::Box,
        };
        if let Some((core, radius)) = core {
            let side = |axis| if axis < D::AXES { core[axis] * scale[axis] } else { 0.0 };
            self.solids[slot].core = [side(0), side(1), side(2), radius * scale[0]];
        }
        self.classes[slot].kind = kind;
        self.spans[slot].set(Span::<D>::OFFSET, offset);
        self.spans[slot].set(Span::<D>::HALF, if kind == Kind::Aligned { half.abs() } else { -half.abs() });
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
