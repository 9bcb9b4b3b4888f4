//! The triangles around each character, kept from one move to the next.
//!
//! This only saves work. What a move finds never depends on which further triangles are here, nor on where they were
//! last measured, so a clone, a loaded game or another thread gets the same bits.

use std::cell::Cell;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::trays::{Block, Tray};
use crate::character::contact::Contact;
use crate::character::outfit::same_bits;
use crate::convex::DVec3;
use crate::d3::mesh::Body;
use crate::lanes::*;

/// How many blocks, and from how many surfaces, are kept for one character.
const BLOCKS: usize = 6;
const SOURCES: usize = 6;
/// How many characters a thread keeps them for. Being prime, it suits slots that are any distance apart.
const CHARACTERS: usize = 1021;

/// A surface as it stands, or a character's body, bit for bit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Key {
    pub stamp: u64,
    pub slot: u32,
    pub part: u32,
    pub basis: [Vec3; 3],
    pub origin: Vec3,
    pub scale: Vec3,
    pub radius: f32,
}

impl Key {
    /// The part of a surface that is no compound's child.
    pub const WHOLE: u32 = u32::MAX;

    #[inline(always)]
    pub fn of_body(&Body { basis, half, radius, .. }: &Body, least_skin: f64) -> Self {
        Self { stamp: least_skin.to_bits(), basis, scale: half, radius, ..Self::zeroed() }
    }
}

/// What is kept for one character.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stock {
    /// The character's, and then its sources'.
    keys: [Key; 1 + SOURCES],
    /// How many of them hold.
    known: u32,
    trays: u16,
    /// How many triangles go to a tray.
    lanes: u16,
    /// It has every triangle that matters while the centre stays within these corners.
    range: [[f64; 3]; 2],
    /// What they are measured from. NaN if they were too many to keep.
    origin: Vec3,
    /// Where the character was when they were gathered.
    filled_at: Vec3,
    blocks: [Block; BLOCKS],
}

/// What a character last found among its stock, and nothing else.
#[derive(Clone)]
pub struct LastTouch {
    /// All else that it followed from. NaN if there is none.
    pub state: [f64; 5],
    pub contacts: ArrayVec<Contact, 6>,
    pub kept: usize,
    pub least_gap: f64,
    /// The tray that last stopped a ray.
    pub stopper: Cell<usize>,
}

impl LastTouch {
    #[inline(always)]
    pub fn note(&mut self, state: [f64; 5], contacts: &[Contact], kept: usize, least_gap: f64) {
        if contacts.len() <= self.contacts.capacity() {
            (self.state, self.kept, self.least_gap) = (state, kept, least_gap);
            self.contacts.clear();
            contacts.iter().for_each(|contact| self.contacts.push(*contact));
        }
    }
}

/// One thread's stocks.
#[derive(Default)]
pub struct Shelves {
    /// As plain zeros, which take no memory until they are used.
    stocks: Vec<u64>,
    last_touches: Vec<LastTouch>,
    overflow: Vec<Block>,
}

impl Shelves {
    /// Characters share a shelf if there are too many, or if they never use one.
    #[inline(always)]
    pub fn shelf(&mut self, slot: Option<usize>) -> Shelf<'_> {
        let (place, needed) = slot.map_or((0, 1), |slot| (slot % CHARACTERS, CHARACTERS));
        if self.last_touches.len() < needed {
            self.make_room(needed);
        }
        let stocks: &mut [Stock] = bytemuck::pod_align_to_mut(&mut self.stocks).1;
        let (stock, last_touch) = (&mut stocks[place], &mut self.last_touches[place]);
        Shelf { stock, last_touch, overflow: &mut self.overflow, trays: 0, has_overflowed: false }
    }

    #[cold]
    fn make_room(&mut self, characters: usize) {
        self.stocks = vec![0; (characters * size_of::<Stock>() + align_of::<Stock>()) / size_of::<u64>()];
        self.last_touches.resize(
            characters,
            LastTouch {
                state: [f64::NAN; 5],
                contacts: ArrayVec::new(),
                kept: 0,
                least_gap: 0.0,
                stopper: Cell::new(0),
            },
        );
        self.overflow.reserve(64);
    }
}

/// The triangles of one move.
pub struct Shelf<'w> {
    stock: &'w mut Stock,
    pub last_touch: &'w mut LastTouch,
    overflow: &'w mut Vec<Block>,
    pub trays: usize,
    has_overflowed: bool,
}

impl Shelf<'_> {
    /// Whether what was kept is of this body and these sources.
    #[inline(always)]
    pub fn is_of<'k>(&self, body: &Key, sources: impl ExactSizeIterator<Item = &'k Key>) -> bool {
        let [own, known @ ..] = &self.stock.keys;
        self.stock.known as usize == 1 + sources.len()
            && usize::from(self.stock.lanes) == tray_lanes()
            && same_bits(own, body)
            && sources.zip(known).all(|(key, known)| same_bits(key, known))
    }

    /// Takes up what was kept, if it serves for everywhere between these corners.
    #[inline(always)]
    pub fn resume(&mut self, origin: Vec3, [low, high]: [DVec3; 2]) -> bool {
        let [least, most] = self.stock.range.map(DVec3::from);
        (self.trays, self.has_overflowed) = (self.stock.trays as usize, false);
        origin == self.stock.origin && low.cmpge(least).all() && high.cmple(most).all()
    }

    /// How much of the stock its trays leave free.
    pub fn spare_share(&self) -> f64 {
        (BLOCKS * LANES).saturating_sub(usize::from(self.stock.trays) * tray_lanes()) as f64 / (BLOCKS * LANES) as f64
    }

    /// Empties it for a character that is now here, and returns how far that has come since the last time.
    pub fn clear(&mut self, centre: Vec3) -> Vec3 {
        (self.trays, self.has_overflowed, self.stock.known) = (0, false, 0);
        self.last_touch.state[0] = f64::NAN;
        centre - std::mem::replace(&mut self.stock.filled_at, centre)
    }

    /// Keeps what it has been filled with, if that fits.
    pub fn keep<'k>(
        &mut self,
        body: &'k Key,
        sources: impl ExactSizeIterator<Item = &'k Key>,
        origin: Vec3,
        range: [DVec3; 2],
    ) {
        if sources.len() <= SOURCES {
            let stock = &mut *self.stock;
            (stock.known, stock.range) = (1 + sources.len() as u32, range.map(Into::into));
            (stock.trays, stock.lanes) = (self.trays.try_into().unwrap_or(u16::MAX), tray_lanes() as u16);
            stock.origin = if self.has_overflowed { Vec3::NAN } else { origin };
            stock.keys.iter_mut().zip([body].into_iter().chain(sources)).for_each(|(known, key)| *known = *key);
        }
    }

    /// One more tray, to be filled.
    #[inline(always)]
    pub fn add<F: Lanes>(&mut self, simd: F::Simd) -> Tray<F, &mut Block> {
        let number = self.trays;
        if number * F::LEN == self.blocks().len() * LANES {
            self.add_block();
        }
        self.trays += 1;
        Tray::of_mut(simd, self.blocks_mut(), number)
    }

    #[cold]
    fn add_block(&mut self) {
        if !std::mem::replace(&mut self.has_overflowed, true) {
            self.overflow.clear();
            self.overflow.extend_from_slice(&self.stock.blocks);
        }
        self.overflow.push(Block::zeroed());
    }

    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        if self.has_overflowed { self.overflow } else { &self.stock.blocks }
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> &mut [Block] {
        if self.has_overflowed { self.overflow } else { &mut self.stock.blocks }
    }
}

#[inline(always)]
fn tray_lanes() -> usize {
    #[inline(always)]
    fn of<S: Simd>(_: S) -> usize {
        Native::<S>::LEN
    }
    wide!(simd => of(simd))
}
