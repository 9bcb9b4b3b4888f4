//! The triangles around each character, kept from one move to the next.
//!
//! This only saves work. What a move finds never depends on which further triangles are here, nor on where they were
//! last measured, so a clone, a loaded game or another thread gets the same bits.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::trays::{Block, Tray};
use crate::character::contact::Contact;
use crate::convex::DVec3;
use crate::d3::D3;
use crate::d3::mesh::Body;
use crate::frame::Frame;
use crate::lanes::*;

/// How many blocks, and from how many surfaces, are kept for one character.
const BLOCKS: usize = 4;
const SOURCES: usize = 6;
/// How many characters a thread keeps them for. Being prime, it suits slots that are any distance apart.
const CHARACTERS: usize = 1021;

/// A surface as it stands, or a character's body, bit for bit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Key([u64; 10]);

impl Key {
    #[inline(always)]
    fn new([one, other]: [u64; 2], [x, y, z]: [Vec3; 3], first: Vec3, second: Vec3, last: f32) -> Self {
        let floats = [
            x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z, first.x, first.y, first.z, second.x, second.y, second.z, last,
        ];
        let [a, b, c, d, e, f, g, h] = bytemuck::cast(floats);
        Self([one, other, a, b, c, d, e, f, g, h])
    }

    #[inline(always)]
    pub fn of_surface(stamp: u64, slot: u32, part: Option<u32>, frame: &Frame<D3>) -> Self {
        Self::new(
            [stamp, u64::from(slot) << 32 | u64::from(part.unwrap_or(u32::MAX))],
            frame.basis,
            frame.origin,
            frame.scale,
            0.0,
        )
    }

    /// `lanes` is how many a tray has, and `reach` how far off a corner may be.
    #[inline(always)]
    pub fn of_body(body: &Body, lanes: usize, reach: f32) -> Self {
        Self::new([reach.to_bits().into(), lanes as u64], body.basis, Vec3::ZERO, body.half, body.radius)
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differing, (own, other)| differing | own ^ other) == 0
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
    trays: u32,
    /// It has every triangle that matters while the centre stays within these corners.
    range: [[f64; 3]; 2],
    /// What they are measured from. NaN if they were too many to keep.
    origin: Vec3,
    _spare: [u32; 3],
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
        self.last_touches
            .resize(characters, LastTouch { state: [f64::NAN; 5], contacts: ArrayVec::new(), kept: 0, least_gap: 0.0 });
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
    pub fn is_of(&self, body: &Key, sources: impl ExactSizeIterator<Item = Key>) -> bool {
        let [own, known @ ..] = &self.stock.keys;
        self.stock.known as usize == 1 + sources.len()
            && own.is(body)
            && sources.zip(known).all(|(key, known)| key.is(known))
    }

    /// Takes up what was kept, if it serves for everywhere between these corners.
    #[inline(always)]
    pub fn resume(&mut self, origin: Vec3, [low, high]: [DVec3; 2]) -> bool {
        let [least, most] = self.stock.range.map(DVec3::from);
        (self.trays, self.has_overflowed) = (self.stock.trays as usize, false);
        origin == self.stock.origin && low.cmpge(least).all() && high.cmple(most).all()
    }

    /// How much of the stock its trays, of so many lanes, leave free.
    pub fn spare_share(&self, lanes: usize) -> f64 {
        (BLOCKS * LANES).saturating_sub(self.trays * lanes) as f64 / (BLOCKS * LANES) as f64
    }

    pub fn clear(&mut self) {
        (self.trays, self.has_overflowed, self.stock.known) = (0, false, 0);
        self.last_touch.state[0] = f64::NAN;
    }

    /// Keeps what it has been filled with, if that fits.
    pub fn keep(&mut self, body: Key, sources: impl ExactSizeIterator<Item = Key>, origin: Vec3, range: [DVec3; 2]) {
        if sources.len() <= SOURCES {
            let stock = &mut *self.stock;
            (stock.known, stock.trays, stock.range) =
                (1 + sources.len() as u32, self.trays as u32, range.map(Into::into));
            stock.origin = if self.has_overflowed { Vec3::NAN } else { origin };
            stock.keys.iter_mut().zip([body].into_iter().chain(sources)).for_each(|(known, key)| *known = key);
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
        Tray::of(simd, &mut self.blocks_mut()[number * F::LEN / LANES], number)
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
