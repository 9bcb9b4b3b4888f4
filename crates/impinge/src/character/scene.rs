//! The world as one character sees it.

use std::cell::Cell;

use super::nearby::Nearby;
use super::sheets::Source;
use super::solids::Solid;
use crate::aabb::Aabb;
use crate::convex::{Axes, Convex, Core, DVec3, lift, lower, magnitude, unit};
use crate::frame::Frame;
use crate::query::Scope;
use crate::ray::Ray;
use crate::shape::{Concave, Form, Placed};
use crate::space::Vector;
use crate::tolerance::character::DRIFT;
use crate::world::store::Class;
use crate::world::{Finds, World, region};
use crate::{ColliderInfo, Dim, Filter, LayerMask};

/// Which of the colliders that block a character count.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    All,
    /// All but the one-way ones.
    TwoWay,
    /// The one in this slot.
    Only(u32),
    /// All but the one in this slot and those that move with it.
    Unlike(u32),
}

/// What the code that is not generic asks of a world.
pub trait Scene {
    /// Adds the solids and the sources of sheets around [`Nearby::room`].
    fn gather<'w>(&'w self, choice: Choice, nearby: &mut Nearby<'w>);
    /// Whether a ray meets nothing, one-way colliders aside.
    fn is_clear(&self, from: DVec3, direction: DVec3, length: f64) -> bool;
    /// How far a collider has just moved.
    fn latest_motion(&self, slot: u32) -> DVec3;
    /// The shortest way out of the concave solid that holds the character's centre, where it started.
    fn way_out_of_shell(&self, skin: f64) -> Option<DVec3>;
}

pub struct View<'w, D: Dim> {
    pub world: &'w World<D>,
    slot: usize,
    pub filter: Filter<'static>,
    /// Bounds around all that it has been asked about.
    pub looked: Cell<Aabb<D>>,
}

impl<'w, D: Dim> View<'w, D> {
    #[inline]
    pub fn new(world: &'w World<D>, slot: usize, blocked_by: LayerMask) -> Self {
        let filter = Filter::new(blocked_by).skipping(world.store.info(slot).id);
        let filter = world.store.extras(slot).owner.map_or(filter, |owner| filter.skipping_owner(owner));
        Self { world, slot, filter, looked: Cell::new(Aabb::empty()) }
    }

    /// Whether the collider in a slot stops the character.
    #[inline(always)]
    pub fn is_blocked_by(&self, slot: usize) -> bool {
        let store = &self.world.store;
        self.filter.passes(store, slot) && !store.classes[slot].has(Class::DISABLED)
    }

    fn look_at(&self, bounds: Aabb<D>) -> Aabb<D> {
        self.looked.set(self.looked.get().union(&bounds));
        bounds
    }

    #[inline]
    pub fn is_chosen(&self, choice: Choice, slot: usize) -> bool {
        let store = &self.world.store;
        match choice {
            Choice::All => true,
            Choice::TwoWay => !store.classes[slot].has(Class::ONE_WAY),
            Choice::Only(only) => slot == only as usize,
            Choice::Unlike(other) => {
                let (owner, motion) = (store.extras(other as usize).owner, self.latest_motion(other));
                let noise =
                    DRIFT * magnitude(motion) + 4.0 * f64::from(f32::EPSILON) * magnitude(lift(store.position(slot)));
                let own = self.latest_motion(slot as u32);
                let keeps_pace = own != DVec3::ZERO && magnitude(own - motion) <= noise;
                slot != other as usize && !keeps_pace && (owner.is_none() || store.extras(slot).owner != owner)
            }
        }
    }

    #[inline(always)]
    fn gather_collider<'s>(&'s self, slot: usize, bounds: &Aabb<D>, nearby: &mut Nearby<'s>) {
        let store = &self.world.store;
        let placed = store.placed(slot);
        let one_way = store.classes[slot].has(Class::ONE_WAY).then(|| self.one_way(slot));
        let (slot, is_wide) = (slot as u32, one_way.is_none() && nearby.is_wide());
        // Most of a level is meshes, and walking the leaves of one would cost more than taking it.
        if is_wide && take_surface(&placed, (slot, None), nearby) {
            return;
        }
        placed.each_leaf(|| convex_of(bounds), Scope::Touching, 0.0, &mut |leaf, limit| {
            if is_wide && take_surface(&leaf.placed, (slot, leaf.part), nearby) {
                return limit;
            }
            nearby.has_shell |= leaf.concave().is_some_and(Concave::is_shell);
            leaf.each_piece(&convex_of(bounds), Scope::Touching, limit, &mut |piece, limit| {
                nearby.solids.push(Solid::new(nearby.figure, piece.convex, slot, piece.label, one_way));
                limit
            })
        });
    }

    /// A one-way collider's direction in the world. It turns and mirrors with the object.
    fn one_way(&self, slot: usize) -> DVec3 {
        let store = &self.world.store;
        let (extras, frame) = (store.extras(slot), Frame::<D>::new(D::Vector::ZERO, store.solids[slot].rotor));
        unit(lift(frame.scaled(extras.scale).rotate(extras.one_way.unwrap_or(D::Vector::ZERO))))
    }
}

/// Makes a mesh or a height field a source of sheets. Returns whether the shape is one.
#[inline(always)]
fn take_surface<'w, D: Dim>(placed: &Placed<'w, D>, (slot, part): (u32, Option<u32>), nearby: &mut Nearby<'w>) -> bool {
    let Form::Concave(concave) = &placed.shape.0 else { return false };
    let Some(surface) = concave.triangles() else { return false };
    nearby.has_shell |= concave.is_shell();
    nearby.sheets.sources.push(Source::new(surface, &placed.frame, slot, part));
    true
}

fn convex_of<D: Dim>(bounds: &Aabb<D>) -> Convex<'static> {
    let half = lift(bounds.size()) * 0.5;
    let core = Core::Box { axes: Axes(DVec3::AXES), half };
    Convex { core, centre: lift(bounds.centre()), radius: 0.0, size: magnitude(half), planar: D::AXES == 2 }
}

impl<D: Dim> Scene for View<'_, D> {
    fn gather<'w>(&'w self, choice: Choice, nearby: &mut Nearby<'w>) {
        let low = nearby.room[0] + nearby.figure.bounds[0] - nearby.margin;
        let high = nearby.room[1] + nearby.figure.bounds[1] + nearby.margin;
        let bounds = self.look_at(Aabb { min: lower(low), max: lower(high) });
        self.world.visit(region(bounds), &self.filter, 0.0, |slot, limit| {
            if self.is_chosen(choice, slot) {
                self.gather_collider(slot, &bounds, nearby);
            }
            limit
        });
    }

    fn is_clear(&self, from: DVec3, direction: DVec3, length: f64) -> bool {
        let classes = &self.world.store.classes;
        let is_two_way = |collider: ColliderInfo| !classes[collider.id.index()].has(Class::ONE_WAY);
        self.look_at(Aabb::of_points([from, from + direction * length].map(lower::<D::Vector>)));
        Ray::new(lower::<D::Vector>(from), lower::<D::Vector>(direction), length as f32)
            .is_ok_and(|ray| !self.world.cast_ray_any(ray, self.filter.with_predicate(&is_two_way)))
    }

    fn latest_motion(&self, slot: u32) -> DVec3 {
        lift(self.world.store.latest_motion(slot as usize))
    }

    fn way_out_of_shell(&self, skin: f64) -> Option<DVec3> {
        let (store, mut holder) = (&self.world.store, None::<usize>);
        let own = store.placed(self.slot);
        self.world.each_found(&Finds::Containing(lower(own.envelope().centre)), &self.filter, &mut |slot| {
            if self.is_chosen(Choice::TwoWay, slot) && !store.bodies[slot].shape.is_convex() {
                holder = Some(holder.map_or(slot, |other| other.min(slot)));
            }
            true
        });
        let contact = store.placed(holder?).contact(&own)?;
        Some(lift(contact.normal) * (f64::from(contact.depth) + skin))
    }
}
