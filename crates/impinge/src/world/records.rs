//! What is stored of each collider, grouped by what is read together.

use super::Collider;
use super::clock::Stamp;
use crate::frame::Frame;
use crate::lanes::{Simd, prefetch};
use crate::pose::Pose;
use crate::shape::{Geometry, Placed, Shape};
use crate::space::{Rotor, Space, Vector};
use crate::{Layer, Result, limits};

/// Asks for the records of some slots, ahead of need.
#[inline(always)]
pub fn ask_for<S: Simd, T>(simd: S, records: &[T], slots: &[u32]) {
    for &slot in slots {
        let record = records.as_ptr().wrapping_add(slot as usize);
        prefetch(simd, record, 1);
        // Allocators align to sixteen bytes, so a larger record may end in the next cache line.
        if size_of::<T>() > 16 {
            prefetch(simd, record.wrapping_add(1).wrapping_byte_sub(1), 1);
        }
    }
}

// The signs of a collider's half extents are flags, on these axes.
/// The bounds must be padded against rounding, as all but an aligned box's must.
pub const PADDED: usize = 0;
/// The middle of the bounds is not the position.
pub const OFF_CENTRE: usize = 1;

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
#[repr(align(4))]
pub struct Class {
    pub layer: Layer,
    pub kind: Kind,
    pub flags: u8,
}

impl Class {
    /// Of an empty slot.
    pub const NONE: Self = Self { layer: Layer::new(0), kind: Kind::Other, flags: 0 };

    pub const SWEPT: u8 = 1;
    pub const TRIGGER: u8 = 1 << 1;
    pub const DISABLED: u8 = 1 << 2;
    pub const OWNED: u8 = 1 << 3;
    pub const ONE_WAY: u8 = 1 << 4;
    /// It has a scale or an offset.
    pub const FITTED: u8 = 1 << 5;
    /// It has an entry in `Store::formers`.
    pub const ALTERED: u8 = 1 << 6;
    /// Any of these means that it has an entry in `Store::extras`.
    pub const EXTRAS: u8 = Self::OWNED | Self::ONE_WAY | Self::FITTED;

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
    /// A rounded box's scaled half extents, and in the last place its radius, which is negative if it is off centre.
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
    /// Its place in `Store::formers`.
    pub former: u32,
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
    pub const NONE: Self =
        Self { scale: D::Vector::ONE, offset: D::Vector::ZERO, offset_rotor: D::NO_ROTOR, one_way: None, owner: None };

    /// Checks a user's collider.
    #[inline(always)]
    pub fn of(collider: &Collider<D>) -> Result<Self>
    where
        D: Geometry,
    {
        if collider.scale == D::Vector::ONE && collider.offset == Pose::IDENTITY && collider.one_way.is_none() {
            return Ok(Self { owner: collider.owner, ..Self::NONE });
        }
        Self::of_unusual(collider)
    }

    fn of_unusual(collider: &Collider<D>) -> Result<Self>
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

    pub fn is_fitted(&self) -> bool {
        self.scale != D::Vector::ONE || self.has_offset()
    }

    #[inline]
    pub fn has_offset(&self) -> bool {
        self.offset != D::Vector::ZERO || self.offset_rotor != D::NO_ROTOR
    }

    /// The shape's frame within its object.
    pub fn fit(&self) -> Result<Frame<D>> {
        Frame::new(D::Vector::ZERO, D::NO_ROTOR).scaled(self.scale).child(&Frame::new(self.offset, self.offset_rotor))
    }
}
