//! The working memory of moves, which each thread keeps so that a move allocates nothing.

use std::cell::Cell;
use std::mem::take;

use super::contact::{Contact, Cover};
use super::sheets::{Shelves, Source};
use super::solids::Solid;
use super::steer::Slopes;
use crate::convex::{DVec3, across};

pub struct Lists {
    pub shelves: Shelves,
    pub touched: Vec<Contact>,
    pub ahead: Vec<Contact>,
    pub passed: Vec<u32>,
    pub covers: Vec<Cover>,
    pub walls: Vec<DVec3>,
}

/// The lists whose items borrow from a world. They are empty between moves.
#[derive(Default)]
pub struct Borrowing<'w> {
    pub sources: Vec<Source<'w>>,
    pub solids: Vec<Solid<'w>>,
}

impl Borrowing<'_> {
    /// Empty lists in the same memory.
    #[inline(always)]
    pub fn recycled(self) -> Borrowing<'static> {
        fn recycled<T, U>(mut list: Vec<T>) -> Vec<U> {
            list.clear();
            list.into_iter().map(|_| unreachable!()).collect()
        }
        Borrowing { sources: recycled(self.sources), solids: recycled(self.solids) }
    }
}

/// A thread's lists, out on loan.
pub struct Loan(Box<Kept>);

struct Kept {
    lists: Lists,
    borrowing: Borrowing<'static>,
    bearings: Bearings,
}

/// What follows from `up` and the slope limit, which most of a game's characters share.
pub struct Bearings {
    settings: [u64; 4],
    pub slopes: Slopes,
    /// Two directions across `up`.
    pub sideways: [DVec3; 2],
}

impl Bearings {
    #[inline(always)]
    fn settings(up: DVec3, max_slope: f32) -> [u64; 4] {
        [up.x.to_bits(), up.y.to_bits(), up.z.to_bits(), max_slope.to_bits().into()]
    }

    #[cold]
    fn new(up: DVec3, max_slope: f32) -> Self {
        let slopes = Slopes::new(up, max_slope);
        let right = across(slopes.up);
        Self { settings: Self::settings(up, max_slope), slopes, sideways: [right, slopes.up.cross(right)] }
    }
}

thread_local! {
    static KEPT: Cell<Option<Loan>> = const { Cell::new(None) };
}

impl Loan {
    #[inline]
    pub fn take() -> Self {
        KEPT.take().unwrap_or_else(Self::new)
    }

    #[cold]
    fn new() -> Self {
        fn list<T>() -> Vec<T> {
            Vec::with_capacity(64)
        }
        let lists = Lists {
            shelves: Shelves::default(),
            touched: list(),
            ahead: list(),
            passed: list(),
            covers: list(),
            walls: list(),
        };
        let borrowing = Borrowing { sources: list(), solids: list() };
        Self(Box::new(Kept { lists, borrowing, bearings: Bearings::new(DVec3::Y, 0.0) }))
    }

    #[inline(always)]
    pub fn open(&mut self, up: DVec3, max_slope: f32) -> (&Bearings, (&mut Lists, Borrowing<'static>)) {
        let Kept { lists, borrowing, bearings } = &mut *self.0;
        let settings = Bearings::settings(up, max_slope);
        if (0..4).any(|place| bearings.settings[place] != settings[place]) {
            *bearings = Bearings::new(up, max_slope);
        }
        (bearings, (lists, take(borrowing)))
    }

    #[inline(always)]
    pub fn give_back(mut self, borrowing: Borrowing<'static>) {
        self.0.borrowing = borrowing;
        KEPT.set(Some(self));
    }
}
