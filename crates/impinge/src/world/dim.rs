//! The way into the work of worlds and characters for each dimension.

use super::index::Forest;
use super::queries::{Finds, Query};
use super::store::Store;
use super::{Collider, ColliderId, Events, Filter, World, WorldHit};
use crate::Result;
use crate::character::{Character, Movement, room, stride};
use crate::compiled_here::compiled_here;
use crate::pose::Pose;
use crate::ray::Ray;
use crate::shape::{Geometry, Shape};
use crate::space::{D2, D3, Rotor};

compiled_here! {
    /// A dimension that has worlds: [`D2`] or [`D3`]. Use it as a bound to write code once for both.
    pub trait Dim: Geometry {}

    fn update(world: &mut World<Self>, events: &mut Events<Self>) = World::run_update;
    fn refresh(forest: &mut Forest<Self>, store: &Store<Self>, changed: Option<&[u32]>) = Forest::refresh;
    fn copy(world: &mut World<Self>, source: &World<Self>) = World::copy_from;
    fn add(world: &mut World<Self>, collider: Collider<Self>) -> Result<ColliderId> = World::add;
    fn take(world: &mut World<Self>, slot: usize) -> Collider<Self> = World::take;
    fn wake(world: &mut World<Self>, slot: usize) = World::wake;
    fn place(world: &mut World<Self>, slot: usize, position: Self::Vector, rotor: Rotor) = World::place;
    fn note_if_leap(world: &mut World<Self>, slot: usize, position: Self::Vector, rotor: Rotor) = World::note_if_leap;
    fn jump(world: &mut World<Self>, slot: usize, position: Self::Vector, rotor: Rotor) = World::jump;
    fn reshape(world: &mut World<Self>, slot: usize, collider: Collider<Self>) -> Result<()> = World::reshape;
    fn apply_staged(world: &mut World<Self>) = World::apply_staged;
    fn blend(world: &mut World<Self>, next: &World<Self>, share: f32) = World::blend;
    fn first_hit(world: &World<Self>, query: &Query<'_, Self>, filter: &Filter<'_>) -> Option<WorldHit<Self>> = World::first_hit;
    fn all_hits(world: &World<Self>, query: &Query<'_, Self>, filter: &Filter<'_>, hits: &mut Vec<WorldHit<Self>>) = World::all_hits;
    fn blocks_ray(world: &World<Self>, ray: Ray<Self>, filter: &Filter<'_>) -> bool = World::blocks_ray;
    fn first_ray_hits(world: &World<Self>, rays: &[Ray<Self>], filter: &Filter<'_>, hits: &mut [Option<WorldHit<Self>>]) = World::first_ray_hits;
    fn first_cast_hits(world: &World<Self>, shape: &Shape<Self>, casts: &[(Pose<Self>, Self::Vector)], filter: &Filter<'_>, hits: &mut [Option<WorldHit<Self>>]) = World::first_cast_hits;
    fn blocked_rays(world: &World<Self>, rays: &[Ray<Self>], filter: &Filter<'_>, blocked: &mut [bool]) = World::blocked_rays;
    fn each_found(world: &World<Self>, finds: &Finds<'_, Self>, filter: &Filter<'_>, found: &mut dyn FnMut(usize) -> bool) = World::each_found;
    fn stride(world: &World<Self>, character: &Character<Self>, motion: Self::Vector, movement: &mut Movement<Self>) = stride::stride;
    fn room(world: &World<Self>, character: &Character<Self>, id: ColliderId, shape: &Shape<Self>) -> Result<Option<Self::Vector>> = room::room;
}
