//! A world as it is saved: all that decides later events and ids. Trees are built anew, and nothing rests at first.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::pairs::key;
use super::store::Class;
use super::{ColliderId, ColliderInfo, Dim, Leap, World, room};
use crate::pose::Pose;
use crate::saved::{Dimensions, Fault, Placement, Table, require};
use crate::{Layer, LayerMask, LayerMatrix, limits};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
enum Versioned<D: Dim> {
    #[serde(rename = "version_1")]
    One { dimensions: Dimensions<D>, contents: Contents<D> },
    #[serde(rename = "version_2")]
    Two { dimensions: Dimensions<D>, contents: Contents<D>, characters: Characters<D> },
}

/// What the world knows of the characters that move in it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Characters<D: Dim> {
    blocked_by: LayerMask,
    least_girth: f32,
    /// How many moves they have made, and how many they had made after each slot's last.
    moves: u64,
    last_moves: Vec<(u32, u64)>,
    leaps: Vec<Takeoff<D>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Takeoff<D: Dim> {
    slot: u32,
    pose: Pose<D>,
    moves: u64,
    is_old: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Contents<D: Dim> {
    matrix: LayerMatrix,
    /// The sum of all shifts of the origin.
    origin: [f64; 3],
    shapes: Table<D>,
    /// By the index of their ids, from 1.
    slots: Vec<Slot<D>>,
    /// The slots that inserts take, last first.
    free: Vec<u32>,
    /// Colliders as the last update saw them, in the order in which they have been removed or relabelled since.
    formers: Vec<(ColliderId, Layer, u64)>,
    /// The slots that overlapped at the last update, in order.
    pairs: Vec<([u32; 2], Phase)>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Slot<D: Dim> {
    /// Odd if it has a tenant.
    generation: u32,
    tenant: Option<Tenant<D>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Tenant<D: Dim> {
    collider: Placement<D>,
    motion: Motion<D>,
    teleports: u32,
    /// Whether it was inserted since the last update.
    is_new: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
enum Motion<D: Dim> {
    Still,
    /// Since the last update, with no path.
    Appeared,
    /// Since the last update.
    MovedFrom(D::Vector),
    /// In the frame before. It still pushes characters.
    MovedEarlierFrom(D::Vector),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Stayed,
    Entered,
    /// Entered and came out again within a frame.
    Crossed,
}

/// A million times what a shift a frame could add up to in a year.
const MAX_ORIGIN: f64 = 1e25;
/// More than any game makes, and far from overflowing.
const MAX_MOVES: u64 = 1 << 63;
/// What the key of a pair can hold.
const MAX_SLOTS: usize = (1 << 31) - 1;

impl<D: Dim> Serialize for World<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (contents, characters) = (self.save().map_err(ser::Error::custom)?, self.save_characters());
        Versioned::Two { dimensions: Dimensions::default(), contents, characters }.serialize(serializer)
    }
}

impl<'de, D: Dim> Deserialize<'de> for World<D> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let world = match Versioned::deserialize(deserializer)? {
            Versioned::One { contents, .. } => Self::load(contents),
            Versioned::Two { contents, characters, .. } => {
                Self::load(contents).and_then(|world| world.with_characters(characters))
            }
        };
        world.map_err(de::Error::custom)
    }
}

impl<D: Dim> World<D> {
    fn save_characters(&self) -> Characters<D> {
        let takeoff = |&Leap { slot, position, rotor, strides, is_old }| Takeoff {
            slot,
            pose: Pose { position, rotation: D::rotation(rotor) },
            moves: strides,
            is_old,
        };
        let last_moves = (0..).zip(self.leaps.last_strides.iter().copied()).filter(|&(_, moves)| moves > 0).collect();
        let leaps = self.leaps.all().iter().map(takeoff).collect();
        Characters {
            blocked_by: self.leaps.layers,
            least_girth: self.leaps.girth,
            moves: self.leaps.strides,
            last_moves,
            leaps,
        }
    }

    fn with_characters(mut self, characters: Characters<D>) -> Result<Self, Fault> {
        let (Characters { blocked_by, least_girth, moves, last_moves, leaps }, slots) =
            (characters, self.store.tags.len());
        require(moves <= MAX_MOVES, "the count of characters' moves is out of range")?;
        (self.leaps.layers, self.leaps.girth) = (blocked_by, limits::reach("the least girth", least_girth)?);
        self.leaps.strides = moves;
        for (slot, moves) in last_moves {
            require((slot as usize) < slots, "a character's move has no slot")?;
            room::lengthen(&mut self.leaps.last_strides, slot as usize + 1, 0);
            self.leaps.last_strides[slot as usize] = moves;
        }
        for Takeoff { slot, pose, moves, is_old } in leaps {
            require(
                (slot as usize) < slots && self.store.is_alive(slot as usize),
                "a leap names a collider that is missing",
            )?;
            let (position, rotor) =
                (limits::coordinates("an earlier position", pose.position)?, D::rotor(pose.rotation)?);
            self.leaps.add(Leap { slot, position, rotor, strides: moves, is_old });
        }
        Ok(self)
    }

    fn save(&self) -> Result<Contents<D>, Fault> {
        let (store, mut shapes) = (&self.store, Table::default());
        let slots = (1..store.tags.len()).map(|slot| {
            let tenant = store.is_alive(slot).then(|| self.save_tenant(slot, &mut shapes)).transpose()?;
            Ok(Slot { generation: store.tags[slot].generation, tenant })
        });
        let slots = slots.collect::<Result<_, Fault>>()?;

        let stayed = self.pairs.stayed().map(|pair| (pair, Phase::Stayed));
        let phase = |pair: u64| if pair & key::ENDING == 0 { Phase::Entered } else { Phase::Crossed };
        let mut pairs: Vec<_> = stayed.chain(self.pairs.entered.iter().map(|&pair| (pair, phase(pair)))).collect();
        pairs.sort_by_key(|&(pair, _)| pair);
        Ok(Contents {
            matrix: self.matrix.clone(),
            origin: std::array::from_fn(|axis| self.origin.as_ref().get(axis).copied().unwrap_or(0.0)),
            shapes,
            slots,
            free: store.free.clone(),
            formers: store.formers.iter().map(|former| (former.id, former.layer, former.user_data)).collect(),
            pairs: pairs.into_iter().map(|(pair, phase)| (key::slots(pair).map(|slot| slot as u32), phase)).collect(),
        })
    }

    fn save_tenant(&self, slot: usize, shapes: &mut Table<D>) -> Result<Tenant<D>, Fault> {
        let (clock, tag, body) = (self.store.clock, &self.store.tags[slot], &self.store.bodies[slot]);
        let motion = match tag.stamp {
            stamp if stamp == clock.appeared() => Motion::Appeared,
            stamp if stamp == clock.moved() => Motion::MovedFrom(self.store.previous[slot]),
            stamp if stamp == clock.moved_earlier() => Motion::MovedEarlierFrom(self.store.previous[slot]),
            _ => Motion::Still,
        };
        let collider = Placement::of(&self.store.collider(slot), shapes)?;
        Ok(Tenant { collider, motion, teleports: body.jumps, is_new: body.born == clock.frame })
    }

    fn load(Contents { matrix, origin, shapes, slots, free, formers, pairs }: Contents<D>) -> Result<Self, Fault> {
        require(origin.iter().all(|shift| shift.abs() <= MAX_ORIGIN), "the world's origin is out of range")?;
        limits::count("slots", slots.len(), MAX_SLOTS)?;
        let (mut world, shapes) = (Self::new(matrix), shapes.load()?);
        world.origin = D::axes(|axis| origin[axis]);
        // Colliders that are not new were born in frame 0.
        world.store.clock.tick();
        for Slot { generation, tenant } in slots {
            require(tenant.is_some() == (generation % 2 == 1), "a slot's generation does not fit its contents")?;
            let slot = match tenant {
                Some(Tenant { collider, motion, teleports, is_new }) => {
                    let slot = world.insert(collider.collider(&shapes)?)?.index();
                    let body = &mut world.store.bodies[slot];
                    (body.jumps, body.born) = (teleports, is_new.into());
                    world.load_motion(slot, motion).map(|()| slot)?
                }
                None => world.store.add_slot(),
            };
            world.store.tags[slot].generation = generation;
        }
        world.load_formers(formers)?;
        world.load_free(free)?;
        world.load_pairs(pairs)?;
        Ok(world)
    }

    fn load_motion(&mut self, slot: usize, motion: Motion<D>) -> Result<(), Fault> {
        let (clock, position) = (self.store.clock, self.store.position(slot));
        let (stamp, previous) = match motion {
            Motion::Still => (clock.nearly_idle(), position),
            Motion::Appeared => (clock.appeared(), position),
            Motion::MovedFrom(previous) => (clock.moved(), previous),
            Motion::MovedEarlierFrom(previous) => (clock.moved_earlier(), previous),
        };
        self.store.tags[slot].stamp = stamp;
        self.store.previous[slot] = limits::coordinates("an earlier position", previous)?;
        Ok(())
    }

    fn load_formers(&mut self, formers: Vec<(ColliderId, Layer, u64)>) -> Result<(), Fault> {
        let store = &mut self.store;
        for (id, layer, user_data) in formers {
            let slot = id.index();
            let tag = store.tags.get(slot).filter(|_| slot > 0).ok_or("a former collider has no slot")?;
            let fits = tag.generation.wrapping_sub(id.generation()) <= 1 && store.bodies[slot].born == 0;
            require(fits && !store.classes[slot].has(Class::ALTERED), "a former collider does not fit its slot")?;
            store.classes[slot].set(Class::ALTERED, true);
            store.bodies[slot].former = store.formers.len() as u32;
            store.formers.push(ColliderInfo { id, layer, user_data });
        }
        Ok(())
    }

    fn load_free(&mut self, free: Vec<u32>) -> Result<(), Fault> {
        let store = &mut self.store;
        let is_free = |&slot: &usize| {
            !store.is_alive(slot) && store.tags[slot].generation != 0 && !store.classes[slot].has(Class::ALTERED)
        };
        let mut sorted = free.clone();
        sorted.sort_unstable();
        let is_whole = (0..store.tags.len()).filter(is_free).eq(sorted.into_iter().map(|slot| slot as usize));
        require(is_whole, "the free slots are not the empty ones").map(|()| store.free = free)
    }

    fn load_pairs(&mut self, pairs: Vec<([u32; 2], Phase)>) -> Result<(), Fault> {
        let store = &self.store;
        let was_there = |slot: usize| {
            let is_old = || store.is_alive(slot) && store.bodies[slot].born == 0;
            store.classes.get(slot).is_some_and(|class| class.has(Class::ALTERED) || is_old())
        };
        require(pairs.is_sorted_by(|one, next| one.0 < next.0), "the pairs are out of order")?;
        for ([a, b], phase) in pairs {
            require(
                a < b && was_there(a as usize) && was_there(b as usize),
                "a pair names a collider that is missing",
            )?;
            let pair = key::of(a, b) | if phase == Phase::Crossed { key::ENDING } else { 0 };
            self.pairs.active.push(pair);
            self.pairs.entered.extend((phase != Phase::Stayed).then_some(pair));
        }
        Ok(())
    }
}
