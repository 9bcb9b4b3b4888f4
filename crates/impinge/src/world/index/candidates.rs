//! What a search finds: pairs of colliders whose bounds overlap.

use crate::world::store::Class;

pub type Entries = [u32; 2];

#[derive(Clone, Copy)]
pub struct Candidates<'a> {
    /// Places in `slots` and `classes`.
    pub pairs: &'a [Entries],
    pub slots: [&'a [u32]; 2],
    pub classes: [&'a [Class]; 2],
    /// Whether the layers of every pair are known to meet.
    pub layers_meet: bool,
}

impl<'a> Candidates<'a> {
    /// The slot and the class of each side.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = [(u32, &'a Class); 2]> {
        let [first, second] = [&self.slots[0][..self.classes[0].len()], &self.slots[1][..self.classes[1].len()]];
        self.pairs.iter().map(move |&[a, b]| {
            [(first[a as usize], &self.classes[0][a as usize]), (second[b as usize], &self.classes[1][b as usize])]
        })
    }
}
