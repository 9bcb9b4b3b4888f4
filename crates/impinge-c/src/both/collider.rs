//! Poses and colliders.

use impinge::Layer;
use impinge::generic::{Collider, Pose};

use super::shape::ShapeN;
use super::{D, RotationN, VecN, Vector, rotation_in, rotation_out};
use crate::common::{DISABLED, SWEPT, TRIGGER};
use crate::pointer::{In, Versioned};
use crate::status::{Failure, Result};

/// A position and a rotation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PoseN {
    /// Where the shape's own origin is.
    pub position: VecN,
    /// How it is turned.
    pub rotation: RotationN,
}

impl From<PoseN> for Pose<D> {
    #[inline]
    fn from(pose: PoseN) -> Self {
        Self::at(pose.position).with_rotation(rotation_in(pose.rotation))
    }
}

impl From<Pose<D>> for PoseN {
    fn from(pose: Pose<D>) -> Self {
        Self { position: pose.position.into(), rotation: rotation_out(pose.rotation) }
    }
}

/// The unrotated pose at a position.
#[unsafe(export_name = symbol!(pose))]
pub extern "C" fn pose(position: VecN) -> PoseN {
    Pose::at(position).into()
}

/// A shape on a layer, and where it stands. Start from impingeN_collider().
/// A point of the shape is at position + rotation * (scale * (offset * point)).
#[repr(C)]
pub struct ColliderN {
    /// The size of this struct.
    pub size: u32,
    /// From 0 to 63.
    pub layer: u32,
    /// What it looks like. The world keeps its own share of it.
    pub shape: In<ShapeN>,
    /// Any number, such as the object's address. Events and hits carry it.
    pub user_data: u64,
    /// Colliders of one owner never pair. 0 is none.
    pub owner: u64,
    /// Where its object is.
    pub position: VecN,
    /// How its object is turned.
    pub rotation: RotationN,
    /// How its object is stretched. A negative factor mirrors it.
    pub scale: VecN,
    /// Where the shape stands within its object.
    pub offset: PoseN,
    /// Unless it is zero, the collider blocks only characters that come from where this local direction points.
    pub one_way: VecN,
    /// Any of IMPINGE_TRIGGER, IMPINGE_SWEPT and IMPINGE_DISABLED.
    pub flags: u32,
}

impl Versioned for ColliderN {
    const NAME: &str = "the collider";
}

/// An enabled, solid collider at the origin.
#[unsafe(export_name = symbol!(collider))]
pub extern "C" fn collider(shape: In<ShapeN>, layer: u32) -> ColliderN {
    let origin = PoseN::from(Pose::IDENTITY);
    ColliderN {
        size: size_of::<ColliderN>() as u32,
        layer,
        shape,
        user_data: 0,
        owner: 0,
        position: origin.position,
        rotation: origin.rotation,
        scale: Vector::ONE.into(),
        offset: origin,
        one_way: VecN::default(),
        flags: 0,
    }
}

impl ColliderN {
    #[inline(always)]
    pub(super) fn checked(&self) -> Result<Collider<D>> {
        if self.flags & !(TRIGGER | SWEPT | DISABLED) != 0 {
            return Err(Failure::unknown("flags", self.flags));
        }
        let mut collider = Collider::new(self.shape.handle("shape")?.0.clone(), Layer::try_new(self.layer)?)
            .with_position(self.position)
            .with_rotation(rotation_in(self.rotation))
            .with_scale(self.scale)
            .with_offset(self.offset)
            .with_user_data(self.user_data);
        collider.owner = (self.owner != 0).then_some(self.owner);
        collider.one_way = Some(self.one_way.into()).filter(|normal| *normal != Vector::ZERO);
        collider.is_trigger = self.flags & TRIGGER != 0;
        collider.is_swept = self.flags & SWEPT != 0;
        collider.is_enabled = self.flags & DISABLED == 0;
        Ok(collider)
    }

    pub(super) fn without_shape(source: &Collider<D>) -> Self {
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        Self {
            user_data: source.user_data,
            owner: source.owner.unwrap_or(0),
            position: source.position.into(),
            rotation: rotation_out(source.rotation),
            scale: source.scale.into(),
            offset: source.offset.into(),
            one_way: source.one_way.unwrap_or_default().into(),
            flags: flag(source.is_trigger, TRIGGER) | flag(source.is_swept, SWEPT) | flag(!source.is_enabled, DISABLED),
            ..collider(In::NULL, source.layer.index() as u32)
        }
    }
}
