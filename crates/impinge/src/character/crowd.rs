//! Many characters in one call.

use super::{Character, Movement};
use crate::world::World;
use crate::{ColliderId, Dim, Result, limits};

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
        for (character, &(id, motion)) in characters.iter().zip(moves) {
            character.check_move(world, id, motion)?;
        }
        movements.clear();
        for (character, &(id, motion)) in characters.iter_mut().zip(moves) {
            movements.push(character.move_and_slide(world, id, motion)?);
        }
        Ok(())
    }
}
