//! Data that is brought up to date by whoever first reads it, through a shared reference.

use std::sync::{Mutex, OnceLock, PoisonError};

/// Holds a value that is either fresh or stale. Reading a fresh one takes no lock, and a stale one keeps its memory.
#[derive(Debug, Default)]
pub struct Lazy<T> {
    /// A fresh value that its owner has declared so. That takes no atomic operation.
    settled: Option<Box<T>>,
    fresh: OnceLock<Box<T>>,
    stale: Mutex<Option<Box<T>>>,
}

impl<T: Default> Lazy<T> {
    #[inline]
    pub fn is_fresh(&self) -> bool {
        self.settled.is_some() || self.fresh.get().is_some()
    }

    /// The value, after `refresh` has run on it if it was stale.
    #[inline]
    pub fn get(&self, refresh: impl FnOnce(&mut T)) -> &T {
        if let Some(value) = &self.settled {
            return value;
        }
        self.fresh.get_or_init(|| {
            let mut value = self.stale.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            refresh(&mut value);
            value
        })
    }

    /// Makes the value stale, and lends it out.
    #[inline]
    pub fn spoil(&mut self) -> &mut T {
        let stale = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        stale.get_or_insert_with(|| self.settled.take().unwrap_or_else(|| Self::take_fresh(&mut self.fresh)))
    }

    #[inline(never)]
    fn take_fresh(fresh: &mut OnceLock<Box<T>>) -> Box<T> {
        fresh.take().unwrap_or_default()
    }

    /// Declares the value up to date as it is.
    #[inline]
    pub fn settle(&mut self) {
        if let Some(value) = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            self.settled = Some(value);
        }
    }
}

/// Working memory. A clone starts without any, and `clone_from` keeps what is there.
#[derive(Debug, Default)]
pub struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

/// Derives a `Clone` whose `clone_from` reuses the memory of every field, which the standard derive does not.
macro_rules! clone_by_field {
    ($name:ident $(<$space:ident: $bound:path>)? { $($field:ident),* }) => {
        impl $(<$space: $bound>)? Clone for $name $(<$space>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_by_field;
