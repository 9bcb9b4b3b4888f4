//! Derives a collider's bounds and kind from its shape, rotation, scale and offset.

use super::store::{Class, Kind, OFF_CENTRE, PADDED, Store};
use crate::frame::Frame;
use crate::shape::Geometry;
use crate::space::{Rotor, Vector};

impl<D: Geometry> Store<D> {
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
        let is_off_centre = offset != D::Vector::ZERO;
        if let Some((core, radius)) = core {
            let side = |axis| if axis < D::AXES { core[axis] * scale[axis] } else { 0.0 };
            let radius = (radius * scale[0]).abs();
            self.solids[slot].core = [side(0), side(1), side(2), if is_off_centre { -radius } else { radius }];
        }
        self.set_kind(slot, kind);
        if offset != self.offsets.get_or_zero(slot) {
            self.offsets.reach(slot);
            self.offsets[slot] = offset;
        }
        self.set_half(slot, half, kind != Kind::Aligned, is_off_centre);
    }

    #[inline(always)]
    pub fn turn(&mut self, slot: usize, rotor: Rotor) {
        let (class, solid) = (&self.classes[slot], &mut self.solids[slot]);
        solid.rotor = rotor;
        if !matches!(class.kind, Kind::Round | Kind::Box) || class.has(Class::FITTED) || rotor == D::NO_ROTOR {
            return self.measure(slot);
        }
        // Looking at the shape would mispredict branches, in a crowd of mixed kinds that all turn each frame.
        let frame = Frame::<D> { origin: D::Vector::ZERO, basis: Frame::<D>::basis_of(rotor), scale: D::Vector::ONE };
        let core = frame.extents_to_world(D::Vector::from_fn(|axis| solid.core[axis]));
        let half = core + D::Vector::splat(solid.core[3]);
        self.set_half(slot, half, true, false);
    }

    #[inline]
    fn set_half(&mut self, slot: usize, half: D::Vector, is_padded: bool, is_off_centre: bool) {
        let is_flagged = |axis| (axis == PADDED && is_padded) || (axis == OFF_CENTRE && is_off_centre);
        let half = half.abs();
        self.halves[slot] = D::Vector::from_fn(|axis| if is_flagged(axis) { -half[axis] } else { half[axis] });
        if !self.has_measured_many {
            self.measured.push(slot as u32);
            self.has_measured_many = self.measured.len() > self.tags.len() / 16;
        }
    }
}
