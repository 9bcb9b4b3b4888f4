//! Lists that each thread keeps between calls.

use std::cell::Cell;
use std::thread::LocalKey;

/// An empty list that keeps its memory from call to call, so that steady frames do not allocate.
pub(crate) struct Scratch<T: 'static> {
    pub(crate) list: Vec<T>,
    home: &'static LocalKey<Cell<Vec<T>>>,
}

impl<T> Scratch<T> {
    pub(crate) fn take(home: &'static LocalKey<Cell<Vec<T>>>) -> Self {
        Self { list: home.try_with(Cell::take).unwrap_or_default(), home }
    }

    pub(crate) fn filled(mut self, items: impl Iterator<Item = T>) -> Self {
        self.list.extend(items);
        self
    }
}

impl<T> Drop for Scratch<T> {
    fn drop(&mut self) {
        self.list.clear();
        let _ = self.home.try_with(|home| home.set(std::mem::take(&mut self.list)));
    }
}

macro_rules! scratch {
    ($item:ty) => {{
        thread_local!(static HOME: std::cell::Cell<Vec<$item>> = const { std::cell::Cell::new(Vec::new()) });
        $crate::scratch::Scratch::take(&HOME)
    }};
}
pub(crate) use scratch;
