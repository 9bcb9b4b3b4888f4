//! An array that C++ can read.

use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

/// A boxed slice with a fixed layout.
#[repr(C)]
pub struct List<T> {
    items: NonNull<T>,
    count: usize,
}

impl<T> List<T> {
    fn raw(&self) -> *mut [T] {
        ptr::slice_from_raw_parts_mut(self.items.as_ptr(), self.count)
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = Box::leak(items.into_iter().collect::<Box<[T]>>());
        Self { count: items.len(), items: NonNull::from(items).cast() }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T: Clone> Clone for List<T> {
    fn clone(&self) -> Self {
        self.iter().cloned().collect()
    }
}

impl<T> Deref for List<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        // SAFETY: the list owns the slice that `from_iter` leaked.
        unsafe { &*self.raw() }
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`.
        unsafe { &mut *self.raw() }
    }
}

impl<T> Drop for List<T> {
    fn drop(&mut self) {
        // SAFETY: as in `deref`.
        drop(unsafe { Box::from_raw(self.raw()) });
    }
}

// SAFETY: a list owns its items, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for List<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for List<T> {}
