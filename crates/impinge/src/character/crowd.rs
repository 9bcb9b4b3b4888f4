//! Many characters in one call.

use super::{Character, Movement};
use crate::aabb::Aabb;
use crate::world::{Finds, World};
use crate::{ColliderId, Dim, Filter, LayerMask, Result, limits, parallel};

/// How many moves are worth handing to another thread.
const JOB: usize = 32;

impl<D: Dim> Character<D> {
    /// Moves a crowd: `characters[i]` moves the collider of `moves[i]` by its motion. Refills `movements` with one
    /// result each. On an error, nobody has moved.
    ///
    /// The results are those of [`move_and_slide`](Self::move_and_slide) on each in turn, on any number of threads.
    pub fn move_crowd(
        characters: &mut [Self],
        world: &mut World<D>,
        moves: &[(ColliderId, D::Vector)],
        movements: &mut Vec<Movement<D>>,
    ) -> Result<()> {
        let is_matched = moves.len() == characters.len();
        limits::require(is_matched, "the number of moves", moves.len() as f32, "the number of characters")?;
        let mut layers = LayerMask::NONE;
        for (character, &(id, motion)) in characters.iter().zip(moves) {
            layers = layers.with(world.store.classes[character.check_move(world, id, motion)?].layer);
        }
        movements.clear();
        movements.extend(moves.iter().map(|(id, _)| Movement::at_rest(world, id.index())));

        // Threads work each move out as if it came first. It stands if none of the crowd was or now is in its way.
        if moves.len() > JOB && parallel::threads() > 1 {
            let (world, characters) = (&*world, &*characters);
            parallel::each_chunk_mut(movements, JOB, |first, movements| {
                for ((movement, character), &(id, motion)) in
                    movements.iter_mut().zip(&characters[first..]).zip(&moves[first..])
                {
                    D::stride(world, character, motion, movement);
                    if !character.is_alone(world, id, &movement.looked.0, layers) {
                        movement.looked.0 = Aabb::empty();
                    }
                }
            });
        }
        for ((movement, character), &(id, motion)) in movements.iter_mut().zip(characters).zip(moves) {
            world.asking_about(character.blocked_by, |world| {
                let stands = !movement.looked.0.is_empty() && world.store.position(id.index()) == movement.start;
                if !(stands && character.is_alone(world, id, &movement.looked.0, layers)) {
                    *movement = Movement::at_rest(world, id.index());
                    D::stride(world, character, motion, movement);
                }
            });
            character.apply(world, movement)?;
        }
        Ok(())
    }

    /// Whether nothing on the crowd's layers blocks it within these bounds, or carries it.
    fn is_alone(&self, world: &World<D>, id: ColliderId, bounds: &Aabb<D>, crowd: LayerMask) -> bool {
        let layers = self.blocked_by & crowd;
        let ground = self.memory.and_then(|memory| world.info(memory.ground?.id));
        let mut is_alone = !ground.is_some_and(|ground| layers.contains(ground.layer));
        if is_alone && layers != LayerMask::NONE {
            D::each_found(world, &Finds::Near(*bounds), &Filter::new(layers).skipping(id), &mut |_| {
                is_alone = false;
                false
            });
        }
        is_alone
    }
}
