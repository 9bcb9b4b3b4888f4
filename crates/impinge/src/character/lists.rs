//! The working memory of moves, which each thread keeps so that a move allocates nothing.

use std::cell::Cell;
use std::mem::take;

use super::contact::Contact;
use super::outfit::Wardrobe;
use super::sheets::{Shelves, Source};
use super::skin::Cover;
use super::solids::Solid;
use super::steer::Normals;
use crate::convex::DVec3;

pub struct Lists {
    pub shelves: Shelves,
    pub touched: Vec<Contact>,
    pub ahead: Vec<Contact>,
    pub passed: Vec<u32>,
    pub covers: Vec<Cover>,
    pub walls: Vec<DVec3>,
    pub normals: Normals,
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
    wardrobe: Wardrobe,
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
            normals: Normals::new(),
        };
        let borrowing = Borrowing { sources: list(), solids: list() };
        Self(Box::new(Kept { lists, borrowing, wardrobe: Wardrobe::default() }))
    }

    #[inline(always)]
    pub fn open(&mut self) -> (&mut Wardrobe, (&mut Lists, Borrowing<'static>)) {
        let Kept { lists, borrowing, wardrobe } = &mut *self.0;
        (wardrobe, (lists, take(borrowing)))
    }

    #[inline(always)]
    pub fn give_back(mut self, borrowing: Borrowing<'static>) {
        self.0.borrowing = borrowing;
        KEPT.set(Some(self));
    }

    /// Lends the list of normals alone.
    pub fn with_normals<R>(job: impl FnOnce(&mut Normals) -> R) -> R {
        let mut loan = Self::take();
        let result = job(&mut loan.0.lists.normals);
        KEPT.set(Some(loan));
        result
    }
}
