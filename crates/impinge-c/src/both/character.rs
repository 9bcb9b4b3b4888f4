//! Characters.

use std::mem::offset_of;

use impinge::generic::{Character, Movement};
use impinge::{ColliderId, LayerMask};

use super::answers::HitN;
use super::shape::ShapeN;
use super::world::WorldN;
use super::{D, VecN, Vector};
use crate::common::{Id, Layers, MAX_MOVEMENT_HITS, checked_id};
use crate::pointer::{In, Out, Versioned, field, given};
use crate::scratch::scratch;
use crate::status::{Result, Status, guard};

/// Moves one convex collider without passing into anything. It holds its settings and what it last stood on.
#[derive(Clone)]
pub struct CharacterN {
    inner: Character<D>,
    last_move: Option<Movement<D>>,
}

/// How a character moves. Start from impingeN_character_settings(). A length of -1 follows the collider's height.
#[repr(C)]
pub struct CharacterSettingsN {
    /// The size of this struct.
    pub size: u32,
    /// Not 0 to slide along everything alike, with no slope limit, steps or snapping: for games seen from above.
    pub is_floating: u32,
    /// The layers that stop it.
    pub blocked_by: Layers,
    /// The direction against gravity.
    pub up: VecN,
    /// The steepest ground that it stands on, in radians.
    pub max_slope: f32,
    /// The highest step that it walks up.
    pub step_height: f32,
    /// How far down it follows the ground rather than leave it.
    pub snap_distance: f32,
    /// The gap that it keeps from everything.
    pub skin: f32,
}

const BY_HEIGHT: f32 = -1.0;

impl Versioned for CharacterSettingsN {
    const NAME: &str = "the settings";
}

impl CharacterSettingsN {
    fn apply(&self, character: &mut Character<D>) {
        let length = |length: f32| (length != BY_HEIGHT).then_some(length);
        (character.up, character.blocked_by) = (self.up.into(), LayerMask::from_bits(self.blocked_by));
        (character.max_slope, character.is_floating) = (self.max_slope, self.is_floating != 0);
        character.step_height = length(self.step_height);
        character.snap_distance = length(self.snap_distance);
        character.skin = length(self.skin);
    }
}

/// What a character's move did.
#[repr(C)]
pub struct MovementN {
    /// Where the collider ends up.
    pub position: VecN,
    /// How far its ground carried it.
    pub carried: VecN,
    /// How far its ground turned about up, in radians.
    pub turned: f32,
    /// Whether a wall or too steep a slope stopped or turned it.
    pub wall: bool,
    /// Whether its head met something.
    pub ceiling: bool,
    /// Whether it is squeezed between colliders with no way out.
    pub crushed: bool,
    /// What it stands on. In the air and on too steep a slope, ground.found is false.
    pub ground: HitN,
    /// How many hits there are.
    pub hit_count: u32,
    /// The first surfaces that stopped, turned or pushed it, in order.
    pub hits: [HitN; MAX_MOVEMENT_HITS],
}

impl MovementN {
    /// It is large and mostly zeros, so it is cleared and filled in where it lies, and not built and copied.
    #[inline(never)]
    fn write(movement: &Movement<D>, result: &Out<Self>) -> Result {
        const NAME: &str = "movement";
        result.put_zeros(NAME)?;
        field!(result, position).put(NAME, movement.position.into())?;
        field!(result, carried).put(NAME, movement.carried.into())?;
        field!(result, turned).put(NAME, movement.turned)?;
        field!(result, wall).put(NAME, movement.wall)?;
        field!(result, ceiling).put(NAME, movement.ceiling)?;
        field!(result, crushed).put(NAME, movement.crushed)?;
        if let Some(ground) = &movement.ground {
            field!(result, ground).put(NAME, HitN::on_ground(ground))?;
        }
        let hits = movement.hits().iter().take(MAX_MOVEMENT_HITS);
        field!(result, hit_count).put(NAME, hits.len() as u32)?;
        result.at(offset_of!(Self, hits)).put_all(NAME, hits.map(|&hit| HitN::in_world(Some(hit))))
    }
}

/// One move of a crowd.
#[repr(C)]
pub struct MoveN {
    /// Who moves. Each move of a call needs a character of its own.
    pub character: Out<CharacterN>,
    /// Its collider.
    pub id: Id,
    /// The motion that it wants.
    pub motion: VecN,
}

/// The default settings. On a screen whose Y runs down, up has a Y of -1.
#[unsafe(export_name = symbol!(character_settings))]
pub extern "C" fn character_settings(up: VecN, blocked_by: Layers) -> CharacterSettingsN {
    let defaults = Character::<D>::new(Vector::Y, LayerMask::NONE);
    CharacterSettingsN {
        size: size_of::<CharacterSettingsN>() as u32,
        is_floating: 0,
        blocked_by,
        up,
        max_slope: defaults.map_or(0.0, |character| character.max_slope),
        step_height: BY_HEIGHT,
        snap_distance: BY_HEIGHT,
        skin: BY_HEIGHT,
    }
}

/// A character. Each move checks its settings.
#[unsafe(export_name = symbol!(character_new))]
pub extern "C" fn character_new(settings: In<CharacterSettingsN>, result: Out<Option<Box<CharacterN>>>) -> Status {
    guard(|| {
        result.create(|| {
            let settings = settings.versioned()?;
            let mut inner = Character::new(settings.up, LayerMask::NONE)?;
            settings.apply(&mut inner);
            Ok(CharacterN { inner, last_move: None })
        })
    })
}

/// A copy of a character, to keep with a world's snapshot.
#[unsafe(export_name = symbol!(character_clone))]
pub extern "C" fn character_clone(character: Option<&CharacterN>, result: Out<Option<Box<CharacterN>>>) -> Status {
    guard(|| result.create(|| Ok(given(character, "character")?.clone())))
}

/// Frees a character. Null is ignored.
#[unsafe(export_name = symbol!(character_free))]
pub extern "C" fn character_free(character: Option<Box<CharacterN>>) {
    drop(character);
}

/// Gives a character other settings.
#[unsafe(export_name = symbol!(character_configure))]
pub extern "C" fn character_configure(character: Option<&mut CharacterN>, settings: In<CharacterSettingsN>) -> Status {
    guard(|| {
        settings.versioned()?.apply(&mut given(character, "character")?.inner);
        Ok(())
    })
}

/// Moves a collider by as much of motion as it can. Call it once a frame, after platforms have moved and before the
/// world's update. Gravity is part of the motion.
#[unsafe(export_name = symbol!(character_move))]
pub extern "C" fn character_move(
    character: Option<&mut CharacterN>,
    world: Option<&mut WorldN>,
    id: Id,
    motion: VecN,
    movement: Out<MovementN>,
) -> Status {
    guard(|| {
        let (character, world) = (given(character, "character")?, &mut given(world, "world")?.inner);
        movement.check("movement")?;
        // A movement is large, so it is read where it lies.
        match character.inner.move_and_slide(world, checked_id(id)?, motion) {
            Ok(ref moved) => MovementN::write(moved, &movement).map(|()| character.last_move = Some(*moved)),
            Err(error) => Err(error.into()),
        }
    })
}

/// What a move would do. It changes nothing.
#[unsafe(export_name = symbol!(character_compute))]
pub extern "C" fn character_compute(
    character: Option<&CharacterN>,
    world: Option<&WorldN>,
    id: Id,
    motion: VecN,
    movement: Out<MovementN>,
) -> Status {
    guard(|| {
        let moved =
            given(character, "character")?.inner.compute(&given(world, "world")?.inner, checked_id(id)?, motion)?;
        MovementN::write(&moved, &movement)
    })
}

/// Makes each move in turn, or on an error none. There are as many movements as moves.
#[unsafe(export_name = symbol!(character_move_crowd))]
pub extern "C" fn character_move_crowd(
    world: Option<&mut WorldN>,
    moves: In<MoveN>,
    count: usize,
    movements: Out<MovementN>,
) -> Status {
    guard(|| {
        let (world, moves) = (&mut given(world, "world")?.inner, moves.items(count, "moves")?);
        if count > 0 {
            movements.check("movements")?;
        }
        let (mut crowd, mut motions) = (scratch!(Character<D>), scratch!((ColliderId, Vector)));
        for mut one in moves.clone() {
            crowd.list.push(one.character.handle("a move's character", &[])?.inner.clone());
            motions.list.push((checked_id(one.id)?, one.motion.into()));
        }
        let mut all = scratch!(Movement<D>);
        Character::move_crowd(&mut crowd.list, world, &motions.list, &mut all.list)?;
        for ((mut one, inner), moved) in moves.zip(crowd.list.drain(..)).zip(&all.list) {
            *one.character.handle("a move's character", &[])? = CharacterN { inner, last_move: Some(*moved) };
        }
        let place = |index: usize| movements.at(index * size_of::<MovementN>());
        all.list.iter().enumerate().try_for_each(|(index, moved)| MovementN::write(moved, &place(index)))
    })
}

/// What is left of a velocity after the character's last move: without what runs into ground, walls and ceilings.
#[unsafe(export_name = symbol!(character_clip_velocity))]
pub extern "C" fn character_clip_velocity(
    character: Option<&CharacterN>,
    velocity: VecN,
    clipped: Out<VecN>,
) -> Status {
    guard(|| {
        let last_move = given(character, "character")?.last_move.as_ref();
        clipped.put("clipped", last_move.map_or(velocity, |moved| moved.clip_velocity(velocity).into()))
    })
}

/// Makes the next move fall through the one-way platforms that the character stands on.
#[unsafe(export_name = symbol!(character_drop_through))]
pub extern "C" fn character_drop_through(character: Option<&mut CharacterN>) -> Status {
    guard(|| {
        given(character, "character")?.inner.drop_through();
        Ok(())
    })
}

/// Whether a collider could take this shape with its feet where they are, as when standing up from a crouch.
#[unsafe(export_name = symbol!(character_has_room))]
pub extern "C" fn character_has_room(
    character: Option<&CharacterN>,
    world: Option<&WorldN>,
    id: Id,
    shape: Option<&ShapeN>,
    answer: Out<bool>,
) -> Status {
    guard(|| {
        let (world, shape) = (&given(world, "world")?.inner, &given(shape, "shape")?.0);
        answer.put("answer", given(character, "character")?.inner.has_room(world, checked_id(id)?, shape)?)
    })
}

/// Gives a collider this shape if it has room, with its feet where they are, and says whether it did.
#[unsafe(export_name = symbol!(character_try_set_shape))]
pub extern "C" fn character_try_set_shape(
    character: Option<&CharacterN>,
    world: Option<&mut WorldN>,
    id: Id,
    shape: Option<&ShapeN>,
    answer: Out<bool>,
) -> Status {
    guard(|| {
        let (world, shape) = (&mut given(world, "world")?.inner, &given(shape, "shape")?.0);
        answer.check("answer")?;
        answer.put("answer", given(character, "character")?.inner.try_set_shape(world, checked_id(id)?, shape)?)
    })
}
